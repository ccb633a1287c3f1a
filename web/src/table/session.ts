// The campaign that this tab is at: its view and log, kept current over a WebSocket.
import { batch, computed, signal } from "@preact/signals";
import { Refused, Unreachable } from "../api/http";
import { type Access, type CommandBody, type CommandName, campaign } from "../api/routes";
import type { Line, Ping, Receipt, Update, View } from "../api/types";
import { randomId } from "../ui/browser";
import { attempt } from "../ui/feedback";

/** The page keeps only the latest lines, so a long campaign is as quick as a new one. */
const linesKept = 150;
/** The server sends something every 15 seconds. */
const longestSilence = 35_000;

let access: Access = { key: "", campaign: "" };

export const current = signal<View | undefined>(undefined);
export const lines = signal<Line[]>([]);
export const hasOlderLines = signal(false);
export const lastPing = signal<Ping | undefined>(undefined);
export const online = signal(true);
/** Why the server turned this tab away. */
export const shutOut = signal("");

/** For the pages, which are drawn only once there is a view. */
export const view = computed(() => current.value as View);

/** The GM may ask `as` another seat. */
export function api(as = access.as) {
  return campaign({ ...access, as });
}

function apply(update: Update) {
  online.value = true;
  if (update.problem) shutOut.value = update.problem.reason;
  if (update.view) {
    const members = Object.entries({ ...(update.log ? {} : current.value), ...update.view });
    current.value = Object.fromEntries(members.filter(([, member]) => member !== null)) as unknown as View;
  }
  if (update.log) {
    lines.value = update.log.lines;
    hasOlderLines.value = update.log.more;
  }
  if (update.removed || update.lines) {
    const removed = new Set(update.removed);
    const all = [...lines.value.filter((line) => !removed.has(line.id)), ...(update.lines ?? [])];
    hasOlderLines.value ||= all.length > linesKept;
    lines.value = all.slice(-linesKept);
  }
  if (update.ping) lastPing.value = update.ping;
}

/** Stays connected until the function that it gives is called. */
export function sitDown(seat: Access) {
  access = seat;
  const leaving = new AbortController();
  let socket: WebSocket | undefined;
  let timer = 0;

  const hangUp = () => {
    clearTimeout(timer);
    if (socket) socket.onclose = socket.onmessage = null;
    socket?.close();
  };
  const reconnectIn = (delay: number) => {
    clearTimeout(timer);
    timer = setTimeout(connect, delay);
  };
  const connect = () => {
    hangUp();
    if (shutOut.value) return;
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/campaigns/${seat.campaign}/live`);
    socket.onopen = () => socket?.send(JSON.stringify({ key: seat.key, as: seat.as }));
    socket.onmessage = (message) => {
      reconnectIn(longestSilence);
      batch(() => apply(JSON.parse(message.data)));
    };
    socket.onclose = () => {
      online.value = false;
      reconnectIn(1000);
    };
    reconnectIn(10_000);
  };

  // A phone that slept may hold a dead socket and not know it.
  document.addEventListener("visibilitychange", () => document.hidden || connect(), leaving);
  addEventListener("online", connect, leaving);
  connect();
  return () => {
    leaving.abort();
    hangUp();
    current.value = undefined;
    shutOut.value = "";
  };
}

/** Sends a command until there is an answer. Its id makes the repeats act once. */
export async function deliver<Name extends CommandName>(
  name: Name,
  body: CommandBody<Name>,
): Promise<Receipt> {
  const [table, id] = [api(), randomId()];
  for (let triesLeft = 8; ; --triesLeft) {
    try {
      return await table.command(name, id, body);
    } catch (error) {
      const passing =
        error instanceof Unreachable || (error instanceof Refused && error.problem.code === "too-fast");
      if (!passing || triesLeft === 0) throw error;
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

const underWay = new Set<string>();

/** Gives nothing if it was refused, and says why. A second tap while the first is under way does nothing. */
export async function command<Name extends CommandName>(name: Name, body: CommandBody<Name>) {
  const tap = name + JSON.stringify(body);
  if (underWay.has(tap)) return undefined;
  underWay.add(tap);
  return attempt(deliver(name, body)).finally(() => underWay.delete(tap));
}
