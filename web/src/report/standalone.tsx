// The page that the lab's --html writes: one file, with its data in it.
import { render } from "preact";
import "../styles/fonts.css";
import "../styles/theme.css";
import "../styles/base.css";
import "./report.css";
import { Curves } from "./curves";
import type { Cell, Study, Table } from "./model";

function shading(table: Table, cell: Cell, column: number, longest: number) {
  if (cell.value === undefined) return undefined;
  if (table.chart === "heat") return { background: `hsl(215 80% 55% / ${55 * cell.value}%)` };
  if (table.chart !== "bars" || column !== 1) return undefined;
  const length = (100 * cell.value) / (longest || 1);
  return { background: `linear-gradient(90deg, hsl(215 80% 55% / 35%) ${length}%, transparent 0)` };
}

function TableView({ table }: { table: Table }) {
  const longest = Math.max(...table.rows.map((row) => row[1]?.value ?? 0));
  const kind = (column: number) =>
    table.rows.some((row) => row[column]?.value !== undefined) ? "number" : undefined;
  const kinds = table.columns.map((_, column) => kind(column));
  return (
    <section class="card">
      <h2>{table.title}</h2>
      {table.chart === "curves" && <Curves table={table} />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div class="scrolling" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {table.columns.map((heading, column) => (
                <th key={column} class={kinds[column]}>
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.map((row, at) => (
              <tr key={at}>
                {row.map((cell, column) => (
                  <td key={column} class={kinds[column]} style={shading(table, cell, column, longest)}>
                    {cell.text}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

const { job, report }: Study = JSON.parse(document.getElementById("data")?.textContent ?? "");
document.title = report.title;
render(
  <main class="report">
    <h1>{report.title}</h1>
    {job.changes.length > 0 && <p>With {job.changes.join(", ")}.</p>}
    {[...report.warnings, ...report.notes].map((note) => (
      <p key={note}>{note}</p>
    ))}
    {report.tables.map((table) => (
      <TableView key={table.title} table={table} />
    ))}
    {[...report.builds, ...job.sources].map((source, at) => (
      <details key={at} class="card">
        <summary>{source.name}</summary>
        <pre>{JSON.stringify(source.document, null, 2)}</pre>
      </details>
    ))}
    <p class="muted">
      Made with Fray. To run it again, give this file to <code>fray rerun</code>.
    </p>
  </main>,
  document.body,
);
