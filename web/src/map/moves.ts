import { signal } from "@preact/signals";
import type { Drafted, FighterCard, Picks, Square } from "../api/types";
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

/**
 * A dragged token fills the square that its open action asks for. If there is none, it takes the action "move":
 * as a plan while all declare, and otherwise at once. Any other token is moved by the GM's word.
 */
export async function moveTo(id: string, { x, y }: Square) {
  const own = openTurn.value?.fighter === id ? openTurn.value.drafting : undefined;
  const asked = squareField(own?.draft);
  if (asked && asked.group !== "More") return own?.pick(asked.key, `${x},${y}`);

  const { gm, scene } = view.value;
  const isPlaced = scene.fighters.some((each) => each.id === id && each.square);
  const fighter = gm && !(own && isPlaced) ? undefined : id;
  const start: Picks = fighter ? { action: "move" } : { action: "move", target: id };
  const draft = await api().draft({ fighter, picks: start });
  const field = draft.fields[0]?.value === "move" ? squareField(draft) : undefined;
  if (!field) return toast("It cannot move just now.", "warn");
  const picks = { ...start, [field.key]: `${x},${y}` };
  const planned =
    fighter && (scene.phase === "gathering" || (await api().draft({ fighter, picks })).refusals.length > 0);
  if (own && planned) own.replace(picks);
  else await command("act", { fighter, picks });
}

export async function placeAll(fighters: FighterCard[], corner: Square) {
  const across = Math.ceil(Math.sqrt(fighters.length));
  const stride = Math.max(...fighters.map(({ size }) => size));
  for (const [index, { id }] of fighters.entries()) {
    await moveTo(id, {
      x: corner.x + (index % across) * stride,
      y: corner.y + Math.floor(index / across) * stride,
    });
  }
}
