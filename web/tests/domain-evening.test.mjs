// What Domain's evening adds: four phones declare at once, and the GM resolves Effect.
import assert from "node:assert/strict";
import { test } from "node:test";
import { laptop, Table } from "./table.mjs";

test("a first evening of Domain", async (t) => {
  const table = await Table.open(t);
  const gm = await table.campaign(laptop, { name: "The toll road", game: "domain" });
  const log = gm.page.getByRole("log", { name: "Log", exact: true });
  const phones = {};

  await t.test("three take ready-made characters and one builds", async () => {
    for (const hero of ["Brann", "Isolde", "Wren"]) {
      const player = await table.join(`${hero}'s player`);
      await player.within(2, () =>
        player.send(player.page.getByRole("button", { name: new RegExp(`^${hero}`) })),
      );
      phones[hero] = player;
    }
    const builder = await table.join("Di");
    await builder.click("Build a character");
    await builder.type("Name", "Źdźisław 李");
    const steps = builder.page.getByRole("group", { name: "Steps" }).getByRole("button");
    for (let step = 1; step < (await steps.count()); ++step) {
      await builder.click("Next");
      await (step < 3
        ? builder.inspectAtBothSizes(`domain-builder-${step}`)
        : builder.inspect(`domain-builder-${step}`));
    }
    await builder.send("Finish");
    await builder.sees("Level up or edit");
    await builder.inspectAtBothSizes("domain-sheet");
    await builder.click("Table");
    phones["Źdźisław 李"] = builder;
  });

  await t.test("a player rolls a skill from the sheet", async () => {
    const { Brann } = phones;
    await Brann.click("Characters");
    await Brann.click(Brann.page.getByRole("button", { name: /^Brann/ }));
    await Brann.click(Brann.page.locator(".sheet").getByRole("button", { name: /^Finesse/ }));
    await Brann.send("Roll Finesse");
    await gm.sees(/Brann · /, log);
    await Brann.dialogsClose();
    await Brann.click("Table");
  });

  await t.test("a fight that would drag is offered the brisk preset", async () => {
    await gm.click("Encounters");
    await gm.click("New encounter");
    for (let count = 0; count < 4; ++count) await gm.click("Add Brann");
    await gm.sees("Use brisk");
    await gm.inspect("domain-encounter");
    await gm.send("Use brisk");
    assert.equal((await table.view()).prep.settings.options.preset, "brisk");
    await gm.send("Start the fight");
    await gm.send("Roll initiative");
  });

  await t.test("each declares in secret, splitting Power and Combat Dice", async () => {
    const { Brann, Isolde, Wren } = phones;
    await Brann.within(5, async () => {
      await Brann.click("3", Brann.page.getByRole("group", { name: "Power to Block" }));
      await Brann.click("1", Brann.page.getByRole("group", { name: "Combat Dice to Block" }));
      await Brann.inspect("declare");
      await Brann.commit();
    });
    await Isolde.sees("Ready", Isolde.card("Brann"));
    assert.equal(await Isolde.page.getByText(/Brann will/).count(), 0);
    for (const player of [Isolde, Wren]) await player.commit();
  });

  await t.test("the GM sees who is not ready, declares for them, and resolves Effect", async () => {
    await gm.click("Act for Źdźisław 李");
    await gm.sees("Źdźisław 李 declares");
    await gm.inspect("declare");
    await gm.commit();
    await gm.within(1, () => gm.send(gm.page.getByRole("button", { name: /^Resolve/ })));
    await phones.Brann.inspect("revise");
    await gm.inspect("revise");
    await phones.Isolde.click("Log");
    await phones.Isolde.sees("Brann will Block");
    const effect = log.getByText("Round 2");
    // Once the plans are shown, each in turn may revise. Here all keep theirs.
    for (let steps = 0; (await table.view()).scene.round === 1; ++steps) {
      assert(steps < 50, "Effect never ended");
      const { question } = (await table.view()).scene;
      await (question ? table.command("answer", { question: question.id }) : table.command("advance"));
    }
    await effect.waitFor();
    await gm.sees(/ · Dodge/, log);
    await gm.inspect("effect");
  });

  table.assertNoErrors();
});
