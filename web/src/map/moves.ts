import { signal } from "@preact/signals";
import type { Drafted, Picks, Square } from "../api/types";
import type { Drafting } from "../draft/use-draft";
import { api, command, view } from "../table/session";
import { toast } from "../ui/feedback";

/** The action that this seat is choosing. The map can fill its target and its square. */
export const openTurn = signal<{ fighter: string; drafting: Drafting<Drafted> } | undefined>(undefined);

export function squareOf(pick: unknown): Square {
  const [x = 0, y = 0] = String(pick).split(",").map(Number);
  return { x, y };
}

export function squareField(draft: Drafted | undefined) {
  return draft?.fields.find((field) => field.kind === "square");
}

/** Makes a fighter the target of the open action, if it can be. */
export function aimAt(fighter: string) {
  const turn = openTurn.value;
  const field = turn?.drafting.draft?.fields.find(({ kind }) => kind === "target");
  const possible = field?.value !== fighter && field?.choices.some(({ id }) => id === fighter);
  if (field && possible) turn?.drafting.pick(field.key, fighter);
  return possible;
}

/** A dragged token moves within its open action if that has a square. If not, the action "move" does it now. */
export async function moveTo(id: string, { x, y }: Square) {
  const turn = openTurn.value;
  const planned = turn?.fighter === id ? squareField(turn.drafting.draft) : undefined;
  if (planned) return turn?.drafting.pick(planned.key, `${x},${y}`);

  const fighter = view.value.gm && turn?.fighter !== id ? undefined : id;
  const picks: Picks = fighter ? { action: "move" } : { action: "move", target: id };
  const draft = await api().draft({ fighter, picks });
  const field = draft.fields[0]?.value === "move" ? squareField(draft) : undefined;
  if (!field) return toast("It cannot move just now. Choose an action that moves, then drag it.", "warn");
  await command("act", { fighter, picks: { ...picks, [field.key]: `${x},${y}` } });
}
