import type { Drafted, DraftField, Picks } from "../api/types";

/** Every field's value as shown, so that what is done is what the person saw. */
export function valuesOf(fields: DraftField[]): Picks {
  return Object.fromEntries(fields.map((field) => [field.key, field.value]));
}

export function idsOf(field: DraftField): string[] {
  return Array.isArray(field.value) ? field.value : [String(field.value)];
}

/**
 * A change to one field can leave later picks senseless: a target for an action that has none, more dice than
 * are left. This keeps of each what still fits, and gives nothing if all did.
 */
function mend(picks: Picks, draft: Drafted): Picks | undefined {
  const mended = { ...picks };
  for (const { code, field: key } of draft.refusals) {
    if (!(key in picks) || (code !== "bad-pick" && code !== "unknown-field")) continue;
    const field = draft.fields.find((each) => each.key === key);
    if (field?.kind === "picks") {
      mended[key] = idsOf(field).filter((id) => field.choices.some((choice) => choice.id === id));
    } else if (field?.kind === "number" || field?.kind === "split") {
      mended[key] = field.value;
    } else if (field?.kind !== "text" && field?.kind !== "square") {
      delete mended[key];
    }
  }
  return JSON.stringify(mended) === JSON.stringify(picks) ? undefined : mended;
}

/** Asks for the draft of these picks, less those that no longer fit. */
export async function settle<T extends Drafted>(picks: Picks, ask: (picks: Picks) => Promise<T>) {
  for (let triesLeft = 5; ; --triesLeft) {
    const draft = await ask(picks);
    const mended = mend(picks, draft);
    if (!mended || triesLeft === 0) return { picks, draft };
    picks = mended;
  }
}
