export const minutesInADay = 24 * 60;

export function clockText(minutes: number) {
  const hour = Math.floor((minutes % minutesInADay) / 60);
  return `Day ${Math.floor(minutes / minutesInADay) + 1}, ${hour}:${String(minutes % 60).padStart(2, "0")}`;
}
