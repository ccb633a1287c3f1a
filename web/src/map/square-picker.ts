import { signal } from "@preact/signals";
import type { Square } from "../api/types";

export const mapIsShown = signal(false);
/** What waits for a tap on the map. */
export const squareWanted = signal<((square: Square) => unknown) | undefined>(undefined);
