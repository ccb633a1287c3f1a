import { useEffect, useState } from "preact/hooks";
import { reasonOf } from "./feedback";

export interface Loaded<T> {
  /** The latest that has come, which may be for earlier inputs. */
  value?: T;
  error?: string;
  stale: boolean;
}

/** Loads again whenever `inputs` change. An answer to earlier inputs never replaces a later one. */
export function useLoaded<T>(load: () => Promise<T>, inputs: unknown): Loaded<T> {
  const wanted = JSON.stringify(inputs);
  const [got, setGot] = useState<{ value?: T; error?: string; inputs?: string }>({});
  useEffect(() => {
    let current = true;
    load().then(
      (value) => current && setGot({ value, inputs: wanted }),
      (error) => current && setGot({ error: reasonOf(error), inputs: wanted }),
    );
    return () => {
      current = false;
    };
  }, [wanted]);
  return { value: got.value, error: got.error, stale: got.inputs !== wanted };
}
