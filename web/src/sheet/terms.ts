import type { Stat, Term } from "../api/types";

function labelled(label: string, value: number) {
  return `${label} ${value}`.trim();
}

/** "+ Dexterity 6 − Prone 3", after `start`. Terms apply from left to right, so a factor brackets a sum. */
export function termsText(terms: Term[], start = "") {
  let text = start;
  let isSum = false;
  for (const { label, value, operation } of terms) {
    if (operation === "add") {
      isSum = text !== "";
      text += isSum
        ? ` ${value < 0 ? "−" : "+"} ${labelled(label, Math.abs(value))}`
        : labelled(label, value);
    } else if (operation === "times" || operation === "divide") {
      text = `${isSum ? `(${text})` : text} ${operation === "times" ? "×" : "÷"} ${labelled(label, value)}`;
      isSum = false;
    } else {
      text = `${text || 0}, ${operation === "at-least" ? "at least" : "at most"} ${value}`;
      isSum = true;
    }
  }
  return text;
}

/** Where a number comes from, or nothing if it is only itself. */
export function sourcesOf(stat: Stat) {
  const text = termsText(stat.terms);
  return text === String(stat.value) || text === labelled(stat.label, stat.value) ? "" : text;
}
