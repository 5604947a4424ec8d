import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { threeFriends } from "../../characters/table.ts";
import { game, steps } from "../../english/reading.ts";
import { block } from "../../language/rulesets.ts";

const ROLL = "Roll 1d100 once for the party.";
const CLOSEST = steps(ROLL, "The character whose Luck is closest to the roll is chosen.");
const byHand = (outcomes) => outcomes.map(({ run }) => run.tasks.map(({ reason }) => reason).join());

describe("party rules", () => {
  test("one roll serves the whole party, and is written to no property", async () => {
    const table = await threeFriends();
    await table.play(steps(ROLL, "Add the Party Roll to your Wit."));
    expect(new Set(await table.each("wit")).size).toBe(1);
    expect((await table.each("wit"))[0]).toBeGreaterThan(3);
    expect(await table.each("party_roll")).toEqual([undefined, undefined, undefined]);
  });

  test("known() is no for a value that nobody has, and what it guards may name such values", async () => {
    const table = await threeFriends();
    const guarded = "If known(Mana): Change Current Mana by 1 (max Mana).\nOtherwise: Change Wit by 1.";
    await table.play(block(`${guarded}\nSet Luck to Mana if known(Mana) otherwise 7.`));
    expect(await table.each("wit")).toEqual([4, 4, 4]);
    expect(await table.each("luck")).toEqual([7, 7, 7]);
    await expect(table.play(block("If known(Wit): Change Wit by Mana."))).rejects.toThrow(
      "Nothing gives Mana",
    );
    await expect(table.play(block("If not known(Mana): Change Wit by Mana."))).rejects.toThrow(
      "Nothing gives Mana",
    );
  });

  test.each([
    "For each N in range(1, 2): If anyone(Luck > 70 * N): Change Wit by 1.",
    "If anyone(Luck > 70) and anyone(Luck > 500): Change Wit by 1.",
  ])("a rule that looks at the party twice is a task: %s", async (rule) => {
    const outcomes = await (await threeFriends()).preview(block(rule));
    for (const reason of byHand(outcomes)) expect(reason).toMatch(/only once/);
  });

  test("a number that is set for a time goes back when that time ends", async () => {
    const table = await threeFriends();
    await table.play(block("Set Wit to 9 (until the end of the day)."));
    expect(await table.each("wit")).toEqual([9, 9, 9]);
    await table.play(block("End the day."));
    expect(await table.each("wit")).toEqual([3, 3, 3]);
  });

  test("physical dice go to the characters in turn, around the party's own", async () => {
    const table = await threeFriends();
    const page = steps("Add 1d6 to your Wit.", ROLL, "Add 1d4 + Party Roll to your Luck.");
    await table.play(page, { dice: [4, 5, 6, 100, 1, 2, 3] });
    expect(await table.each("wit")).toEqual([7, 8, 9]);
    expect(await table.each("luck")).toEqual([121, 142, 183]);
  });

  test("the closest is singled out by the values as they stand at that step", async () => {
    const table = await threeFriends();
    const page = steps(
      "If your Grit is 1, add 50 to your Luck.",
      ROLL,
      "The character whose Luck is closest is chosen.",
    );
    await table.play(page, { dice: [72] });
    expect(await table.each("chosen")).toEqual([true, undefined, undefined]);
  });

  test("a tie is one question, among the tied alone", async () => {
    const table = await threeFriends();
    const { question } = await table.start(CLOSEST, { dice: [60] });
    expect(question.options.map(({ label }) => label)).toEqual(["Bram", "Cade"]);
    await expect(table.start(CLOSEST, { dice: [60], set: { chosen: "Ash" } })).rejects.toThrow(
      "not an option",
    );
    await table.play(CLOSEST, { dice: [60], answers: { [question.key]: { picks: ["Cade"] } } });
    expect(await table.each("chosen")).toEqual([undefined, undefined, true]);
  });

  test("a state passes to whoever is singled out next", async () => {
    const table = await threeFriends();
    await table.play(CLOSEST, { dice: [1] });
    await table.play(CLOSEST, { dice: [99] });
    expect(await table.each("chosen")).toEqual([undefined, undefined, true]);
  });

  test("nobody is singled out while one character's value is not a number", async () => {
    const table = await threeFriends();
    table.set("Bram", "luck", "plenty");
    const outcomes = await table.preview(`${CLOSEST}3. If you are chosen, add 1 to your Wit.\n`, {
      dice: [20],
    });
    expect(outcomes.flatMap(({ changes }) => changes)).toEqual([]);
    expect(byHand(outcomes)[0]).toMatch(/Bram: "plenty" .* is not a number.*Chosen is not known/);
  });

  const WITHIN = steps(
    ROLL,
    "The character whose Omen holds the roll is marked.",
    "If you are marked, add 2 to your Wit. Everyone else adds 1 to their Wit.",
  );
  test.each([
    [10, [5, 4, 4]],
    [11, [4, 5, 4]],
    [95, [4, 4, 5]],
    [50, [3, 3, 3]],
  ])("with ranges in the notes, a roll of %i gives %j", async (roll, wits) => {
    const table = await threeFriends();
    for (const [name, range] of Object.entries({ Ash: "1-10", Bram: "11–25", Cade: "90+" }))
      table.set(name, "omen", range);
    await table.play(WITHIN, { dice: [roll] });
    expect(await table.each("wit")).toEqual(wits);
  });

  test("a number is not taken for a range unless the page lays them out", async () => {
    const table = await threeFriends();
    const outcomes = await table.preview(steps(ROLL, "The character whose Luck holds the roll is marked."));
    expect(byHand(outcomes)[0]).toContain("as a range");
  });

  test("ranges that are laid out do not depend on the party's order", async () => {
    const table = await threeFriends();
    const page = steps(
      ROLL,
      "Lay the party's Grit end to end as ranges.",
      "The character whose Grit range holds the roll is marked.",
    );
    const property = fc.asyncProperty(
      fc.integer({ min: 1, max: 8 }),
      fc.shuffledSubarray(["Ash", "Bram", "Cade"], { minLength: 3 }),
      async (roll, names) => {
        const outcomes = await table.preview(page, { dice: [roll] }, names);
        const marked = outcomes.filter(({ changes }) => changes.length > 0).map(({ saved }) => saved.name);
        expect(marked).toEqual(["Ash", "Bram", "Bram", "Cade", "Cade", "Cade"].slice(roll - 1, roll));
      },
    );
    await fc.assert(property, { numRuns: 15 });
  });

  test('"they" are whoever was singled out, and never the whole party by mistake', async () => {
    const table = await threeFriends();
    await table.play(`${CLOSEST.trim()} They add 2 to their Wit. Their Luck is 0.`, { dice: [41] });
    expect([await table.each("wit"), await table.each("luck")]).toEqual([
      [3, 5, 3],
      [20, 0, 80],
    ]);
    for (const sentence of [
      "A random character adds 2 to their Wit.",
      "Choose a character. Add 2 to their Wit.",
      "Pick whoever looks the most tired. They add 2 to their Wit.",
      "The character whose Luck is closest to the roll is chosen and adds 2 to their Wit.",
    ]) {
      const outcomes = await table.preview(steps(ROLL, sentence), { auto: true });
      expect(outcomes.flatMap(({ changes }) => changes.filter(([key]) => key === "wit"))).toEqual([]);
      expect(byHand(outcomes)[0]).not.toBe("");
    }
  });
});

describe("answers", () => {
  const EITHER = steps("Add 1 to either Grit or Wit.");

  test("a typed answer is for everyone, unless it names a character", async () => {
    const table = await threeFriends();
    await table.play(EITHER, { set: { "value to raise": "Wit", "bram: Value to raise": "grit" } });
    expect([await table.each("grit"), await table.each("wit")]).toEqual([
      [1, 3, 3],
      [4, 3, 4],
    ]);
  });

  test("an answer that nobody asks for is an error", async () => {
    const table = await threeFriends();
    await expect(table.start(EITHER, { auto: true, set: { mood: "sunny" } })).rejects.toThrow(
      'asked for "mood"',
    );
  });

  test("the answers of a run give it again, a question at a time", async () => {
    const table = await threeFriends();
    const page = `${CLOSEST}3. Add 1d6 to your Health.\n4. Add 1 to either Grit or Wit.\n`;
    const asked = [];
    let now = await table.start(page, { dice: [60, 6] });
    for (let question; (question = now.question);) {
      asked.push(question.name);
      const answers = { ...now.answers, [question.key]: { picks: [question.options[0].label] } };
      now = await table.start(page, { answers });
    }
    expect(asked).toEqual(["Chosen", "Ash: Value to raise", "Bram: Value to raise", "Cade: Value to raise"]);
    expect(now.dice[0]).toMatchObject({ sides: 100, face: 60 });
  });
});

describe("timed changes", () => {
  test("end with their own period, and take back only what they added", async () => {
    const table = await threeFriends();
    await table.play(
      steps(
        "Add 5 to your Grit (max 7) until the end of the scene.",
        "Add 10 to your Grit until the end of the session.",
        "Add 100 to your Grit.",
        "You are hasted until the end of the scene.",
      ),
    );
    expect(await table.each("grit")).toEqual([116, 117, 117]);
    await table.play(steps("The scene ends."));
    expect(await table.each("grit")).toEqual([111, 112, 113]);
    expect(await table.each("hasted")).toEqual([undefined, undefined, undefined]);
    for (let time = 0; time < 2; time++) await table.play(steps("The session ends."));
    expect(await table.each("grit")).toEqual([101, 102, 103]);
  });

  test("can end in the run that made them", async () => {
    const table = await threeFriends();
    await table.play(
      steps("Add 2 to your Grit for this scene.", "Add your Grit to your Wit.", "The scene ends."),
    );
    await table.play(steps("The scene ends."));
    expect([await table.each("grit"), await table.each("wit")]).toEqual([
      [1, 2, 3],
      [6, 7, 8],
    ]);
  });

  test("can be given their end by a later sentence, if it is clear which are meant", async () => {
    const table = await threeFriends();
    const [unclear] = await table.preview(
      steps("Add 1 to Grit. Add 1 to Wit. This lasts until the end of the day."),
    );
    expect(unclear.run.tasks).toHaveLength(1);
    await table.play(steps("Add 1 to Grit. Add 1 to Wit. These bonuses end with the day."));
    expect(await table.each("wit")).toEqual([4, 4, 4]);
    await table.play(steps("The day ends."));
    expect([await table.each("grit"), await table.each("wit")]).toEqual([
      [1, 2, 3],
      [3, 3, 3],
    ]);
  });

  test("a state with no end lasts until a rule ends it", async () => {
    const table = await threeFriends();
    await table.play(steps("If your Grit is 2, you become weary."));
    await table.play(steps("The session ends.", "If you are weary, lose 1 Wit.", "You are no longer weary."));
    expect(await table.each("wit")).toEqual([3, 2, 3]);
    expect(await table.each("weary")).toEqual([undefined, undefined, undefined]);
  });
});

describe("what cannot be done is left to the player", () => {
  test("a change to a value that one character lacks", async () => {
    const table = await threeFriends();
    table.set("Ash", "fame", 1);
    table.set("Bram", "fame", "3/9");
    const outcomes = await table.play(steps("Add 1 to your Fame."));
    expect(await table.each("fame")).toEqual([2, "3/9", undefined]);
    expect(byHand(outcomes).map(Boolean)).toEqual([false, true, true]);
  });

  test("a change to one of two properties with the same meaning", async () => {
    const table = await threeFriends();
    table.set("Ash", "current_health", 4);
    const [ash] = await table.preview(steps("Reduce your current Health by 1."), {}, ["Ash"]);
    expect([ash.changes, ash.run.tasks.length]).toEqual([[], 1]);
  });

  test.each(["Spend 5 gold.", "You gain a level."])(
    "%s, which means something else in creation",
    async (sentence) => {
      const table = await threeFriends();
      table.set("Ash", "gold", 50);
      const [ash] = await table.preview(steps(sentence), { auto: true }, ["Ash"]);
      expect([ash.changes, ash.run.tasks.length]).toEqual([[], 1]);
    },
  );

  test("the rounding of a fraction", async () => {
    const outcomes = await (await threeFriends()).preview(steps("Set Health to Health / 2."));
    expect(byHand(outcomes).map((reason) => reason.includes("how to round"))).toEqual([true, false, true]);
  });

  test("a sentence about the session that is not understood", async () => {
    const table = await threeFriends();
    const outcomes = await table.preview(
      steps("Add 1 to your Wit. At the end of each session, halve your Luck twice."),
    );
    expect(outcomes[0].run.tasks.map(({ text }) => text)).toEqual([expect.stringContaining("halve")]);
  });

  test("a page for saved characters, when it is used to make one", () => {
    const { sheet, byHand: tasks } = game(steps("Run this on characters with Luck.", ROLL)).play();
    expect([sheet.party_roll, tasks.length]).toEqual([undefined, 1]);
  });
});

test("a choice between two values works in creation too", () => {
  const page = steps("Set Grit to 1.", "Set Wit to 1.", "Add 2 to either Grit or Wit.");
  expect(game(page).play({ set: { 3: "Wit" } }).sheet).toEqual({ grit: 1, wit: 3 });
});
