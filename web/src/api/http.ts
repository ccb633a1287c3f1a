import type { Problem } from "./types";

export class Refused extends Error {
  constructor(readonly problem: Problem) {
    const faults = problem.faults.map(
      ({ line, problem, cure }) => `${line ? `Line ${line}: ` : ""}${problem} ${cure}`,
    );
    super(faults.length > 0 ? faults.join("\n") : problem.reason);
  }
}

/** No answer came from Fray, so the request may or may not have been acted on. */
export class Unreachable extends Error {
  constructor() {
    super("The table cannot be reached. Check that Fray is running, and that this device is on its network.");
  }
}

const patience = { json: 15_000, file: 300_000 };

export async function send(key: string, method: string, path: string, body?: object): Promise<Response> {
  const isFile = body instanceof Blob;
  const response = await fetch(path, {
    method,
    headers: {
      Authorization: `Bearer ${key}`,
      ...(body && !isFile && { "Content-Type": "application/json" }),
    },
    body: isFile ? body : JSON.stringify(body),
    signal: AbortSignal.timeout(path.includes("/commands/") ? patience.json : patience.file),
  }).catch(() => {
    throw new Unreachable();
  });
  if (response.ok) return response;
  // A proxy whose server is down answers in its own words.
  throw await response.json().then(
    (problem: Problem) => new Refused(problem),
    () => new Unreachable(),
  );
}
