import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Drafted, Pick, Picks } from "../api/types";
import { reasonOf } from "../ui/feedback";
import { settle } from "./picks";

export interface Drafting<T extends Drafted> {
  /** Shows a pick at once, before the server has answered. */
  draft?: T;
  picks: Picks;
  error?: string;
  pick: (key: string, value: Pick) => void;
  replace: (picks: Picks) => void;
  /** The draft once the server has answered the latest pick. */
  settled: () => Promise<T | undefined>;
}

interface State<T> {
  picks: Picks;
  draft?: T;
  error?: string;
}

/** Keeps a person's picks, and asks the server for their draft whenever they or `version` change. */
export function useDraft<T extends Drafted>(
  ask: (picks: Picks) => Promise<T>,
  start: Picks,
  version: unknown,
): Drafting<T> {
  const [state, setState] = useState<State<T>>({ picks: start });
  const latest = useRef<{ picks: Picks; answer?: Promise<T | undefined> }>({ picks: start });

  const replace = (picks: Picks) => {
    const earlier = latest.current.answer;
    const request: typeof latest.current = { picks };
    latest.current = request;
    const answer = async () => {
      // One question at a time, so that quick typing skips those in between.
      await earlier;
      if (latest.current !== request) return undefined;
      const settled = await settle(picks, ask);
      request.picks = settled.picks;
      if (latest.current === request) setState(settled);
      return settled.draft;
    };
    request.answer = answer().catch((error) => {
      if (latest.current === request) setState((old) => ({ ...old, picks, error: reasonOf(error) }));
      return undefined;
    });
  };

  const pick = (key: string, value: Pick) => {
    const picks = { ...latest.current.picks, [key]: value };
    setState(({ draft }) => ({
      picks,
      draft: draft && {
        ...draft,
        fields: draft.fields.map((field) => (field.key === key ? { ...field, value } : field)),
      },
    }));
    replace(picks);
  };

  useLayoutEffect(() => replace(latest.current.picks), [version]);

  return { ...state, pick, replace, settled: async () => latest.current.answer };
}
