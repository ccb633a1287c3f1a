import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { laptop, Person, program, Table } from "./table.mjs";

test("a sweep's report draws its curves, and names in it stay text", async (context) => {
  const table = await Table.open(context);
  const page = join(table.folder, "sweep.html");
  const side = "</script><img src=x onerror=alert(1)>";
  const flags = ["--vary", "Terra.dexterity=2..8", "--set", `Terra.side=${side}`, "--fights", "300"];
  execFileSync(program, ["sweep", "../bench/fights/ua-duel.toml", ...flags, "--seed", "1", "--html", page]);

  const reader = new Person(await table.browser.newPage(laptop));
  table.people.push(reader);
  await reader.page.goto(pathToFileURL(page).href);
  await reader.sees(side);
  assert.equal(await reader.page.locator("polyline").count(), 2);
  assert.equal(await reader.page.locator("tbody tr").count(), 7);
  assert.equal(await reader.page.locator("img").count(), 0);
  await reader.inspectAtBothSizes("report");
  table.assertNoErrors();
});
