// A first evening: one GM on a laptop and five phones. Each step has a budget of clicks.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, laptop, Table } from "./table.mjs";

const markup = "<img src=x onerror=alert(1)>";
const health = (fighter) => fighter.gauges[0].value;

async function build(player, name) {
  await player.click("Build a character");
  await player.type("Name", name);
  const random = player.page.waitForResponse((answer) =>
    answer.request().postData()?.includes('"random":true'),
  );
  await player.click("Random");
  await random;
  await player.sees(name, player.page.locator(".sheet"));
}

test("a first evening of Urban Animal", async (t) => {
  const table = await Table.open(t);
  const gm = await table.arrive(laptop);
  const log = gm.page.getByRole("log", { name: "Log", exact: true });
  const phones = {};

  /** Everyone else passes. */
  const turnOf = async (name) => {
    for (;;) {
      const awaited = (await table.view()).scene.fighters.find((fighter) => fighter.awaited);
      if (awaited.name === name) return;
      await table.command("act", { fighter: awaited.id, picks: { action: "pass" } });
    }
  };

  await t.test("a new campaign", async () => {
    await gm.within(4, async () => {
      await gm.click("New campaign");
      await gm.type("Name", "The old shack");
      await gm.click("Urban Animal");
      await gm.inspect("new-campaign");
      await gm.click("Create");
    });
    await gm.sees("The table is set");
    [{ id: table.id }] = await table.call("GET", "/api/campaigns");
    await gm.inspectAtBothSizes("empty-table");
  });

  await t.test("players scan a code; two take ready-made characters and two build", async () => {
    await gm.click("Show the join code");
    assert.match(await gm.page.getByLabel("Link", { exact: true }).inputValue(), /^http:\/\/fray\.test/);
    await gm.inspect("invite");
    await gm.click("Close");
    for (const name of ["Ann", "Bo", "Cy", markup]) phones[name] = await table.join(name);
    await phones.Ann.inspect("who-will-you-play");
    for (const [player, hero] of [
      [phones.Ann, "Terra"],
      [phones.Bo, "Raidoth"],
    ]) {
      await player.within(2, () =>
        player.send(player.page.getByRole("button", { name: new RegExp(`^${hero}`) })),
      );
    }

    await build(phones.Cy, "Źdźisław 李");
    const sheet = () => phones.Cy.page.locator(".sheet").innerText();
    await phones.Cy.inspect("builder");
    const built = await sheet();
    await phones.Cy.page.goBack();
    await phones.Cy.click("Build a character");
    assert.equal(await sheet(), built, "Back loses no work");
    await phones.Cy.click(phones.Cy.page.getByRole("button", { name: /Stats/ }));
    await phones.Cy.inspectAtBothSizes("builder-stats");
    await phones.Cy.send("Finish");
    await phones.Cy.sees("Level up or edit");
    await phones.Cy.inspectAtBothSizes("sheet");
    await phones.Cy.click("Table");

    await build(phones[markup], markup);
    await phones[markup].send("Finish");
    await phones[markup].sees("Level up or edit");
    await phones[markup].click("Table");
    await gm.card(markup).waitFor();
    assert.equal(await gm.page.locator("img[src=x]").count(), 0);
    await gm.inspect("party");
  });

  await t.test("homebrew: the tiger copied into a new beast", async () => {
    await gm.within(8, async () => {
      await gm.click("Homebrew");
      await gm.click("New entry");
      await gm.type("A creature, spell or item to start from", "tiger");
      await gm.click(gm.page.getByRole("button", { name: /^Tiger Creature/ }));
      await gm.type("Name", "Ravel cat");
      await gm.type("Health", "77");
      await gm.inspectAtBothSizes("homebrew-editor");
      await gm.send("Save");
    });
    await gm.sees("Ravel cat");
    await gm.inspectAtBothSizes("homebrew");
    const { entries } = await table.call("GET", `/api/campaigns/${table.id}/compendium`);
    assert.equal(entries.find(({ name }) => name === "Ravel cat").fields.health, 77);
  });

  await t.test("a save, then Luck, then 3 damage", async () => {
    await gm.click("Table");
    await gm.within(3, async () => {
      await gm.click(gm.card("Terra"));
      await gm.sees("Call for a roll");
      await gm.inspectAtBothSizes("fighter");
      await gm.click(gm.page.getByRole("button", { name: /^Dexterity/ }));
      await gm.send("Roll Dexterity");
    });
    await gm.dialogsClose();
    await gm.sees(/Terra · Dexterity/, log);
    await gm.within(3, async () => {
      await gm.click(gm.card("Terra"));
      await gm.click("Add Luck to a roll");
      await gm.commit();
    });
    await gm.dialogsClose();
    await gm.sees(/Luck/, log);
    const before = health(await table.fighter("Terra"));
    await gm.within(3, async () => {
      await gm.click(gm.card("Terra"));
      await gm.click("Damage");
      await gm.type("Damage", "3");
      await gm.inspect("damage");
      await gm.commit();
    });
    assert.equal(health(await table.fighter("Terra")), before - 3);
  });

  await t.test("three rats and a hidden tiger, with the party's chance to win", async () => {
    await gm.dialogsClose();
    await gm.within(10, async () => {
      await gm.click("Encounters");
      await gm.inspect("encounters");
      await gm.click("New encounter");
      for (const name of ["Rat", "Rat", "Rat", "Tiger"]) await gm.click(`Add ${name}`);
      await gm.click("Hide Tiger");
      await gm.sees(/simulated fights with the basic tactic/, gm.region("Estimate"));
    });
    await gm.inspectAtBothSizes("encounter");
    await gm.send("Start the fight");
    await gm.sees("Before the fight");
  });

  await t.test("initiative: two type real dice, and the tiger shows on no phone", async () => {
    for (const player of [phones.Ann, phones.Bo]) {
      await player.click("More");
      await player.click("Settings");
      await player.send(player.page.getByLabel("I roll real dice"));
      await player.click("Table");
    }
    await gm.within(2, () => gm.send("Roll initiative"));
    const typeFace = async (player, face) => {
      await player.region("Question").waitFor();
      await player.inspect("real-dice");
      await player.send(face, player.region("Question"));
    };
    await Promise.all([typeFace(phones.Ann, "20"), typeFace(phones.Bo, "1")]);
    // The others' dice are random, and one who ties with them is asked to roll again.
    for (let { scene } = await table.view(); scene.question; { scene } = await table.view()) {
      await table.command("answer", { question: scene.question.id });
    }
    await gm.sees("Round 1");
    await gm.card("Tiger").waitFor();
    for (const player of Object.values(phones)) {
      await player.card("Rat").waitFor();
      assert.doesNotMatch(
        await player.page.locator(".roster, .latest").allInnerTexts().then(String),
        /^Tiger$/m,
      );
    }
    const { seats } = await table.view();
    await table.command("set-seat", { seat: seats.find(({ name }) => name === "Bo").id, real_dice: false });
  });

  await t.test("a turn misses; it hits anyway, for 2", async () => {
    await turnOf("Terra");
    const { Ann } = phones;
    await Ann.sees("Terra's turn");
    await Ann.within(3, async () => {
      await Ann.click(Ann.choice("Razor"));
      await Ann.click(Ann.choice("Rat 2"));
      await Ann.inspect("turn");
      await Ann.commit();
    });
    await Ann.send("1", Ann.region("Question"));
    await Ann.sees("Dexterity", Ann.page.locator(".latest .working", { hasText: "Failure" }));
    await Ann.inspect("result");
    const { seats } = await table.view();
    await table.command("set-seat", { seat: seats.find(({ name }) => name === "Ann").id, real_dice: false });

    await gm.within(4, async () => {
      await gm.click(log.getByRole("button", { name: /^Change: Terra, To hit/ }));
      await gm.inspect("amend-roll");
      await gm.send("It succeeds anyway");
      await gm.dialogsClose();
      await gm.click(log.getByRole("button", { name: /^Change: Terra, Damage/ }));
      await gm.type("Make the total", "2");
      await gm.send("Set");
    });
    assert.equal(health(await table.fighter("Rat 2")), 3);
  });

  await t.test("a monster takes its suggested action, and the GM takes it back", async () => {
    await turnOf("Rat");
    await gm.sees("Rat's turn", gm.region("Action"));
    const before = await table.view();
    await gm.within(1, () => gm.commit());
    await gm.sees(/^Rat attacks/, log);
    await gm.within(1, () => gm.send(gm.page.getByRole("button", { name: /^Undo: Rat attacks/ })));
    assert.deepEqual((await table.view()).scene.fighters, before.scene.fighters);
  });

  await t.test("a wrong target, seen turns later", async () => {
    await gm.within(3, async () => {
      await gm.click(log.getByRole("button", { name: /^Change: Terra attacks Rat 2/ }));
      await gm.click(gm.choice("Rat 3", await gm.top()));
      await gm.inspect("amend-action");
      await gm.commit();
    });
    assert.equal(health(await table.fighter("Rat 2")), 5);
    await gm.sees(/^Terra attacks Rat 3/, log);
  });

  await t.test("a hurt hero becomes a rat and changes back", async () => {
    const before = health(await table.fighter("Terra"));
    for (const change of ["there", "back"]) {
      await turnOf("Terra");
      await phones.Ann.sees("Terra's turn");
      await phones.Ann.within(2, async () => {
        await phones.Ann.click(phones.Ann.choice("Change form"));
        await phones.Ann.sees("Its own body");
        await phones.Ann.commit();
      });
      await turnOf("Rat");
      assert.equal(health(await table.fighter("Terra")) === before, change === "back");
    }
  });

  await t.test("the laptop dies; a phone catches up, and a double tap is one attack", async () => {
    await turnOf("Raidoth");
    const { Bo } = phones;
    await Bo.sees("Raidoth's turn");
    table.assertNoErrors();
    await table.kill();
    await Bo.sees("Offline");
    await Bo.inspect("offline");
    await table.start();
    for (const person of table.people) {
      await person.page.getByText("Offline").waitFor({ state: "detached" });
      person.errors = person.errors.filter((error) => !error.includes("ERR_CONNECTION"));
    }
    await Bo.page.locator(".commit .button").dblclick();
    await gm.sees(/^Raidoth attacks/, log);
    assert.equal(await log.getByText(/^Raidoth attacks/).count(), 1);
  });

  await t.test("a fifth player joins in mid-fight, and a rat leaves", async () => {
    const awaited = async () => (await table.view()).scene.fighters.find((fighter) => fighter.awaited).name;
    await turnOf("Terra");
    const late = await table.join("Di");
    await late.send(late.page.getByRole("button", { name: /^Mara/ }));
    await gm.card("Mara").waitFor();
    await gm.within(3, async () => {
      await gm.click(gm.card("Rat 2"));
      await gm.click("Remove from the scene");
      await gm.commit();
    });
    await late.card("Rat 2").waitFor({ state: "detached" });
    assert.equal(await awaited(), "Terra");
  });

  await t.test("Enraged and its ruling are one tap away", async () => {
    const target = (await table.fighter("Terra")).id;
    await table.command("act", { picks: { action: "add-condition", target, condition: "enraged" } });
    await phones.Bo.within(1, () =>
      phones.Bo.click(phones.Bo.page.locator(".conditions button", { hasText: "Enraged" })),
    );
    await phones.Bo.sees("Fray's ruling", await phones.Bo.top());
    await phones.Bo.inspect("entry");
    await phones.Bo.click("Close");
    await gm.inspect("fight");
  });

  await t.test("XP, a level, and a printed sheet", async () => {
    await gm.send("Leave the fight");
    await gm.within(8, async () => {
      await gm.click("Award XP");
      await gm.type("XP for each", "5000");
      await gm.commit();
    });
    const { Bo } = phones;
    const subtitle = async () =>
      (await table.view()).characters.find(({ name }) => name === "Raidoth").subtitle;
    const before = await subtitle();
    await Bo.within(8, async () => {
      await Bo.click("Characters");
      await Bo.click(Bo.page.getByRole("button", { name: /^Raidoth/ }));
      await Bo.click("Level up or edit");
      await Bo.click(Bo.page.getByRole("button", { name: /Levels/ }));
      await Bo.inspect("level-up");
      await Bo.send("Finish");
    });
    await eventually(async () => (await subtitle()) !== before);
    await Bo.sees("Level up or edit");
    await Bo.page.emulateMedia({ media: "print" });
    assert(await Bo.page.locator(".sheet").isVisible());
    assert(await Bo.page.getByRole("navigation").isHidden());
    if (process.env.SCREENSHOTS)
      await Bo.page.pdf({ path: `${process.env.SCREENSHOTS}/sheet.pdf`, format: "A4" });
  });

  await t.test("next week: a wiped phone gets its seat back, and the old one loses it", async () => {
    await gm.click("Settings");
    await gm.inspectAtBothSizes("settings");
    await gm.click("Move Ann to a new phone");
    await gm.click("Show the code");
    const link = await gm.page.getByLabel("Link", { exact: true }).inputValue();
    const wiped = await table.arrive(laptop, link);
    await wiped.sees("Terra", wiped.region("Action"));
    await phones.Ann.sees("You are not at this table");
  });

  table.assertNoErrors();
});
