// What a player waits for, on a phone-sized page with the CPU slowed four times.
import { phone, Table } from "./tests/table.mjs";

const median = (values) => values.sort((one, other) => one - other)[values.length >> 1];
const report = (label, value) => console.log(`${label.padEnd(58)} ${value}`);

async function slowPlayer(table) {
  await table.campaign(phone, { name: "Bench", game: "urban-animal" }).then((gm) => gm.page.close());
  const player = await table.join("Ann");
  await player.send(player.page.getByRole("button", { name: /^Terra/ }));
  const devtools = await player.page.context().newCDPSession(player.page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  return player;
}

/** From a tap on the action's button until the frame that shows its roll in the log. */
async function tapTime({ page }) {
  const times = [];
  for (let tap = 0; tap < 21; ++tap) {
    await page.locator(".commit .button:enabled", { hasText: "Roll" }).waitFor();
    await page.waitForTimeout(200);
    const time = () =>
      new Promise((resolve) => {
        const start = performance.now();
        const watcher = new MutationObserver(() => {
          watcher.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        });
        watcher.observe(document.querySelector(".latest"), { childList: true, subtree: true });
        document.querySelector(".commit .button").click();
      });
    times.push(await page.evaluate(time));
  }
  return median(times);
}

async function panRate({ page }) {
  const board = page.locator(".board");
  await board.locator("canvas").waitFor();
  await board.scrollIntoViewIfNeeded();
  await page.waitForTimeout(3000);
  const box = await board.boundingBox();
  await page.mouse.move(box.x + 5, box.y + 5);
  await page.mouse.down();
  return board.evaluate(async (element, { x, y }) => {
    const [frames, start] = [180, performance.now()];
    for (let frame = 0; frame < frames; ++frame) {
      element.dispatchEvent(
        new PointerEvent("pointermove", { pointerId: 1, clientX: x + 20 + (frame % 30), clientY: y + 5 }),
      );
      await new Promise(requestAnimationFrame);
    }
    return (1000 * frames) / (performance.now() - start);
  }, box);
}

const table = await Table.open({ after: () => {} });
try {
  const player = await slowPlayer(table);
  const loaded = await player.page.evaluate(() =>
    performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0),
  );
  report("A player's first load, with the compendium", `${Math.round(loaded / 1000)} kB`);

  const empty = await tapTime(player);
  report("A tap shows its roll, median of 21", `${Math.round(empty)} ms`);
  for (let batch = 0; batch < 200; ++batch) {
    await Promise.all(Array.from({ length: 50 }, () => table.command("say", { text: "2d6", roll: true })));
  }
  await player.page.reload();
  report("The same after 10,000 lines, as a ratio", ((await tapTime(player)) / empty).toFixed(2));

  const { made: map } = await table.command("add-map", { name: "Field", columns: 24, rows: 16 });
  await table.command("show-map", { map });
  const groups = Array.from({ length: 10 }, (_, row) => ({
    creature: "rat",
    count: 20,
    square: { x: 2, y: 2 + row },
  }));
  await table.command("start-fight", { plan: { name: "Swarm", groups } });
  report("A map with 200 tokens pans at", `${Math.round(await panRate(player))} frames a second`);
} finally {
  await table.close();
}
