import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { eventually, laptop, Person, program, Table } from "./table.mjs";

/** A floor plan of 20 by 12 squares, drawn by the browser. */
async function floorPlan(page) {
  const base64 = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 1000, height: 600 });
    const context = canvas.getContext("2d");
    const paint = (colour, ...box) => {
      context.fillStyle = colour;
      context.fillRect(...box.map((squares) => squares * 50));
    };
    paint("#5f7f55", 0, 0, 20, 12);
    paint("#b3a58a", 0, 5, 9, 2);
    paint("#3b2f28", 7.8, 0.8, 11.4, 10.4);
    paint("#c9a979", 8, 1, 5.9, 10);
    paint("#c9a979", 14.1, 1, 4.9, 10);
    paint("#c9a979", 7, 5, 8, 2);
    return canvas.toDataURL().split(",")[1];
  });
  return { name: "shack 20x12.png", mimeType: "image/png", buffer: Buffer.from(base64, "base64") };
}

/** Where a square is on the screen, while the whole map is shown. */
async function pointOf({ page }, x, y) {
  const box = await page.locator(".board").boundingBox();
  const side = Math.min(box.width / 20, box.height / 12);
  return [box.x + box.width / 2 + (x - 9.5) * side, box.y + box.height / 2 + (y - 5.5) * side];
}

async function drag(person, from, to) {
  const { mouse } = person.page;
  person.clicks += 1;
  await mouse.move(...(await pointOf(person, ...from)));
  await mouse.down();
  await mouse.move(...(await pointOf(person, ...to)), { steps: 4 });
  await mouse.up();
}

function colourAt(person, point) {
  return person.page.locator(".board canvas").evaluate((canvas, [x, y]) => {
    const box = canvas.getBoundingClientRect();
    return [...canvas.getContext("2d").getImageData(x - box.x, y - box.y, 1, 1).data];
  }, point);
}

test("a map: its grid, fog, tokens and areas", async (t) => {
  const table = await Table.open(t);
  const gm = await table.campaign(laptop, { name: "The old shack", game: "urban-animal", sample: true });
  const player = await table.join("Ann");
  await player.send(player.page.getByRole("button", { name: /^Terra/ }));

  await gm.within(12, async () => {
    await gm.click("Map");
    await gm.inspect("maps");
    gm.clicks += 2;
    await gm.page.getByLabel("Choose a picture").setInputFiles(await floorPlan(gm.page));
    await gm.sees("20 × 12");
    await gm.inspectAtBothSizes("fit-the-grid");
    await gm.click("Put it on the table");
    await gm.dialogsClose();
    await gm.click("Add fog");
    await drag(gm, [14, 1], [18, 10]);
    await eventually(async () => (await table.view()).map.fog.replaceAll("0", "").length === 50);
    await gm.click("See it as a player");
  });
  const isFloor = async (person, x, y) => (await colourAt(person, await pointOf(person, x, y)))[0] > 150;
  await gm.sees("Back to the GM's view");
  await eventually(async () => (await isFloor(gm, 10, 3)) && !(await isFloor(gm, 16, 3)));
  await gm.inspect("shared-screen");
  await gm.click("Back to the GM's view");

  for (const [side, square, name] of [
    ["Party", [3, 5], "Raidoth"],
    ["Beasts", [9, 4], "Rat"],
  ]) {
    await gm.click(`Place: ${side}`);
    await gm.sees("Tap a square");
    await gm.page.mouse.click(...(await pointOf(gm, ...square)));
    await gm.page.getByText(`Place: ${side}`).waitFor({ state: "detached" });
    assert((await table.fighter(name)).square);
  }

  const rat = (await table.view()).scene.fighters.find(({ name, awaited }) => /^Rat/.test(name) && !awaited);
  await player.card(rat.name).waitFor();
  await drag(gm, [rat.square.x, rat.square.y], [16, 8]);
  await player.card(rat.name).waitFor({ state: "detached" });
  assert.deepEqual((await table.fighter(rat.name)).square, { x: 16, y: 8 });

  await gm.click("Areas");
  await gm.click("Cone");
  await gm.page.locator(".board").focus();
  for (const key of ["ArrowDown", "Space", "ArrowRight", "ArrowRight", "ArrowDown", "Space"]) {
    await gm.page.keyboard.press(key);
  }
  await eventually(async () => (await table.view()).map.areas[0]?.shape === "cone");
  await gm.click("Move and pan");
  await gm.inspect("map");
  await player.inspect("map");
  table.assertNoErrors();
});

test("chat, the compendium, notes and the dark theme", async (t) => {
  const table = await Table.open(t);
  const gm = await table.campaign(
    { ...laptop, colorScheme: "dark" },
    { name: "The toll bridge", game: "domain", sample: true },
  );
  const [ann, bo] = [await table.join("Ann"), await table.join("Bo")];
  const say = async (person, text) => {
    await person.type("Message", text);
    await person.send("Send");
  };

  for (const player of [ann, bo]) await player.click("Log");
  await ann.page.getByLabel("Who sees it").selectOption("Only to the GM");
  await say(ann, "I pocket the gem");
  await say(gm, "/r 3d1+4 for the <b>toll</b>");
  await gm.sees("I pocket the gem");
  await bo.sees("<b>toll</b>", bo.page.locator(".dice-line", { hasText: "7" }));
  assert.equal(await bo.page.getByText("I pocket the gem").count(), 0);
  await ann.inspect("chat");

  await gm.page.evaluate(() =>
    addEventListener("copy", (event) => {
      window.copied = event.clipboardData.getData("text/plain");
    }),
  );
  await gm.click("Copy as Markdown");
  await gm.click("The latest lines");
  const copied = await gm.page.evaluate(() => window.copied);
  assert.match(copied, /### Round 1/);
  assert.doesNotMatch(copied, /pocket/);
  await gm.inspect("dark-fight");

  await gm.click("Rules");
  await gm.type("Search rules and rulings", "BLEED");
  assert.match(await gm.page.locator(".entry").first().innerText(), /^Bleed/);
  await gm.inspectAtBothSizes("compendium");
  await gm.click("How to play");
  await gm.inspect("primer");
  await gm.click("Close");

  await gm.click("Notes");
  await gm.click("New note");
  await gm.type("Title", "The ferryman");
  await gm.click(gm.page.getByLabel("Everyone may read it"));
  await gm.send("Save");
  await bo.click("More");
  await bo.click("Notes");
  await bo.sees("The ferryman");
  await bo.inspect("notes");
  table.assertNoErrors();
});

test("a character and a campaign go out as files and come back", async (t) => {
  const table = await Table.open(t);
  const gm = await table.campaign(laptop, { name: "Rats", game: "urban-animal", sample: true });
  const saved = async (button, name) => {
    const [download] = await Promise.all([gm.page.waitForEvent("download"), gm.click(button)]);
    await download.saveAs(join(table.folder, name));
    return join(table.folder, name);
  };

  await gm.click("Characters");
  await gm.inspectAtBothSizes("characters");
  await gm.click(gm.page.getByRole("button", { name: /^Terra/ }));
  await gm.page.getByLabel("Choose a portrait").setInputFiles(await floorPlan(gm.page));
  await gm.page.locator(".sheet img").waitFor();
  await gm.click("More for this character");
  const character = await saved("Export as a file", "terra.toml");
  await gm.click("Characters");
  const renamed = Buffer.from(readFileSync(character, "utf8").replace('"Terra"', '"Terra\'s twin"'));
  await gm.page
    .getByLabel("Import")
    .setInputFiles({ name: "twin.toml", mimeType: "text/plain", buffer: renamed });
  await gm.sees("Terra's twin", gm.page.locator(".sheet"));

  await gm.click("Settings");
  const campaign = await saved("Export", "rats.fray");
  await gm.click("Home");
  await gm.page.getByLabel("Import").setInputFiles(campaign);
  await gm.card("Terra's twin").waitFor();
  assert.equal((await table.call("GET", "/api/campaigns")).length, 2);

  const page = join(table.folder, "terra.html");
  execFileSync(program, ["sheet", character, "--html", page]);
  const reader = new Person(await table.browser.newPage(laptop));
  table.people.push(reader);
  await reader.page.goto(pathToFileURL(page).href);
  await reader.sees("Armor Class");
  await reader.inspectAtBothSizes("sheet-file");
  table.assertNoErrors();
});
