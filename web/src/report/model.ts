// The parts of lab::Job and lab::Report (src/lab) that the page shows.
export interface Cell {
  text: string;
  value?: number;
  interval?: [number, number];
}

export interface Table {
  title: string;
  columns: string[];
  rows: Cell[][];
  chart: "none" | "bars" | "curves" | "heat";
}

export interface Source {
  name: string;
  document: Record<string, unknown>;
}

export interface Study {
  job: { sources: Source[]; changes: string[] };
  report: { title: string; tables: Table[]; notes: string[]; warnings: string[]; builds: Source[] };
}
