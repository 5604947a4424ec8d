import { describe, expect, test } from "vitest";
import { game, sheetOf, steps } from "./reading.ts";

const KIN = "Roll 1d4 for your Kin: 1-2 otter, 3 heron, 4 half-otter.";
const SCORES = "Roll 1d6 for each of Brawn, Wits and Grace, in order.";

describe("finding the steps", () => {
  test.each(
    Object.entries({
      "a numbered list": "1. Roll 1d6 for Grit.\n2. Your Pace is your Grit + 1.\n",
      "Step headings":
        "## Step 1: Grit\n\nRoll 1d6 for Grit.\n\n## Step 2: Pace\n\nYour Pace is your Grit + 1.\n",
      "plain headings": "# Heroes\n\n## Grit\n\nRoll 1d6.\n\n## Pace\n\nYour Pace is your Grit + 1.\n",
      "bold lines": "**Step 1: Grit**\nRoll 1d6 for Grit.\n\n**Step 2: Pace**\nYour Pace is your Grit + 1.\n",
      "one pasted line": "Do this. 1. Roll 1d6 for Grit. 2. Your Pace is your Grit + 1.",
      "a pasted line that starts with its number": "1. Roll 1d6 for Grit. 2. Your Pace is your Grit + 1.",
      "an overview":
        "1. Roll for [Grit](#grit).\n2. Work out your [Pace](#pace).\n\n## Grit\n\nRoll 1d6 for Grit.\n\n## Pace\n\nYour Pace is your Grit + 1.\n",
    }),
  )("%s", (_, page) => {
    const { play, procedure } = game(page);
    const { sheet, dice, byHand } = play({ dice: [4] });
    expect([sheet, dice.length, byHand]).toEqual([{ grit: 4, pace: 5 }, 1, []]);
    expect(procedure.steps.flatMap(({ number }) => number ?? [])).toEqual([1, 2]);
  });
});

describe("what must not run", () => {
  test.each([
    "For example, increase your Brawn by 2.",
    "At 3rd level, increase your Brawn by 2.",
    "At 3rd level you grow. Increase your Brawn by 2.",
    "\n\n   > [!example]\n   > Increase your Brawn by 2.",
  ])("%s is text", (sentence) => {
    const { sheet, byHand } = game(steps(`${SCORES} ${sentence}`)).play({ dice: [3, 3, 3] });
    expect([sheet.brawn, sheet.to_confirm, byHand]).toEqual([3, undefined, []]);
  });

  test("sections for later and optional rules", () => {
    const page = `## Scores\n\n${SCORES}\n\n## Pace\n\nYour Pace is 2.\n\n### Optional Rule: Fate\n\nYour Fate is 3.\n\n## Advancement\n\nIncrease your Brawn by 1.\n`;
    expect(sheetOf(page, [3, 3, 3])).toEqual({ brawn: 3, wits: 3, grace: 3, pace: 2 });
  });

  test.each([
    "The GM may increase your Brawn by 2.",
    "If the moon is full, increase your Brawn by 2.",
    "If you are a badger, increase your Brawn by 2.",
    "If the GM agrees, you are a giant. Increase your Brawn by 2.",
    "You may want one of these:\n   - Increase your Brawn by 2.",
    "Pick your poison.\n   - Giants: increase your Brawn by 2.",
  ])("%s is a task that puts the value in doubt", (sentence) => {
    const { sheet } = game(steps(SCORES, "Your Load is your Brawn × 2.", sentence)).play({ dice: [3, 3, 3] });
    expect(sheet).toMatchObject({ brawn: 3, load: 6, to_confirm: ["brawn", "load"] });
  });

  test("an unread sentence says where understanding stopped", () => {
    const [sentence] = game(steps("Roll 1d6 for Grit in the dark.", SCORES)).procedure.sentences;
    expect(sentence.text.plain.slice(sentence.stoppedAt)).toBe("dark.");
  });

  test("a numbered step is never passed over", () => {
    expect(game(steps(SCORES, "Your hero's hat.")).play().byHand).toEqual(["Your hero's hat."]);
  });
});

describe("how far a condition reaches", () => {
  test.each([
    "If you are an otter, increase your Brawn by 1 and your Wits by 1.",
    "Otters gain +1 Brawn and +1 Wits.",
    "If you are an otter:\n   - Increase your Brawn by 1.\n   - +1 Wits",
    "Apply these.\n   - If you are an otter, increase your Brawn by 1. Increase your Wits by 1.",
    "Apply these.\n   - Otter: +1 Brawn, +1 Wits",
  ])("%s", (sentence) => {
    const page = steps(KIN, SCORES, sentence);
    expect(sheetOf(page, [1, 3, 3, 3])).toMatchObject({ brawn: 4, wits: 4 });
    expect(sheetOf(page, [4, 3, 3, 3])).toMatchObject({ kin: "half-otter", brawn: 3, wits: 3 });
  });

  test("a heading that names a result covers its section", () => {
    const page = `## Scores\n\n${SCORES}\n\n## Kin\n\nChoose your kin.\n\n### Otter\n\nIncrease your Grace by 2.\n\n### Heron\n\nIncrease your Wits by 2.\n`;
    expect(sheetOf(page, [3, 3, 3], {}, { kin: "heron" })).toMatchObject({ kin: "Heron", wits: 5, grace: 3 });
  });

  test("a condition is tested once, before its rules change what it tests", () => {
    expect(
      sheetOf(
        steps(SCORES, "If your Brawn is 3 or less, increase your Brawn by 2 and reduce your Wits by 1."),
        [3, 3, 3],
      ),
    ).toMatchObject({ brawn: 5, wits: 2 });
  });

  test("otherwise covers what the conditions before it do not", () => {
    const page = steps(
      KIN,
      "If you are an otter, your Pace is 3. If you are a heron, your Pace is 5. Otherwise, your Pace is 4.",
    );
    expect([1, 3, 4].map((face) => sheetOf(page, [face]).pace)).toEqual([3, 5, 4]);
  });
});

describe("sentences that amend each other", () => {
  test("a qualifier fills a field of the rule before it", () => {
    expect(sheetOf(steps("Roll 3d6 for Grit. Keep the two lowest dice. Add 10."), [6, 1, 2]).grit).toBe(13);
  });

  test("a value with a formula for each use is a value for each", () => {
    const page = steps(SCORES, "Your Aim is 1 + Brawn (for melee) or Grace (for missile).");
    expect(sheetOf(page, [2, 3, 4])).toMatchObject({ melee_aim: 3, missile_aim: 5 });
  });

  test("a qualifier with no rule is a task", () => {
    expect(game(steps(KIN, "Round down.")).readingOf("Round")).toBe("by-hand");
  });

  test("a preamble that restates a later rule adds nothing, and one that disagrees is a task", () => {
    const page = (bonus) =>
      `If you make your hero at random, your Fate increases by ${bonus}.\n\n${steps("Your Fate is 3 (manual) or 5 (random).", KIN)}`;
    expect(sheetOf(page(2))).toMatchObject({ fate: 5, method: "random" });
    expect(sheetOf(page(1))).toMatchObject({ fate: 5, to_confirm: ["fate"] });
  });

  test("two different formulas for one value are both left to the player", () => {
    expect(sheetOf(steps("Your Pace is 3.", "Your Pace is 4."))).toEqual({});
  });
});

describe("finding a table by its name", () => {
  const table = (word) => `| d4 | Quirk |\n|-|-|\n| 1-4 | ${word} |\n`;
  const page = steps("Roll for your Quirk.", "Your Pace is 2.");

  test("the page's own folder comes before the rest of the vault", () => {
    const notes = {
      "Ours/Page.md": page,
      "Ours/Tables/Quirks.md": table("hums"),
      "Theirs/Quirks.md": table("spits"),
    };
    expect(game(undefined, notes, "Ours/Page.md").play().sheet.quirk).toBe("hums");
  });

  test("a match in another folder is confirmed, and never taken on its own", () => {
    const { play } = game(
      undefined,
      { "Ours/Page.md": page, "Theirs/Quirks.md": table("spits") },
      "Ours/Page.md",
    );
    expect(play().sheet.quirk).toBeUndefined();
    const { question } = play({ auto: false });
    expect(play({ answers: { [question.key]: { picks: [question.options[0].label] } } }).sheet.quirk).toBe(
      "spits",
    );
  });

  test("a missing table leaves a task with its die rolled, and no number", () => {
    const { sheet, tasks } = game(steps("Roll 1d100 for your [[Quirks|Quirk]].", "Your Pace is 2.")).play({
      dice: [37],
    });
    expect([sheet, tasks[0].rolled.total, tasks[0].reason]).toEqual([
      { pace: 2 },
      37,
      'The note "Quirks" is not in the vault.',
    ]);
  });
});

describe("rules blocks", () => {
  const block = (text) => `\n\n   %%\n   \`\`\`rules\n   ${text}\n   \`\`\`\n   %%\n`;

  test("one adds rules after the prose", () => {
    expect(sheetOf(steps(SCORES + block("Set Load to Brawn × 2."), KIN), [3]).load).toBe(6);
  });

  test("one stands in for the sentence that it quotes", () => {
    const { sheet, byHand } = game(
      steps(
        SCORES,
        `Double up on Brawn for 1 Load.${block('Instead of "Double up on Brawn for 1 Load.":\n   Set Load to Brawn × 2.')}`,
      ),
    ).play({ dice: [3] });
    expect([sheet.load, byHand]).toEqual([6, []]);
  });

  test.each([
    ["If you are an otter:\n   - Add 2 to Wits, gloomily.", "Add 2 to Wits, gloomily.", "Add 2 to Wits."],
    ["If you swim:\n   - Add 2 to Wits.", "If you swim:", "If you are an otter:"],
    [
      "Fur.\n   - If you are an otter, grin 1 time. Add 2 to Wits.",
      "If you are an otter, grin 1 time.",
      "If you are an otter, add 1 to Grace.",
    ],
  ])("a stand-in keeps the reach of the condition in %j", (step, quotation, rules) => {
    const page = steps(KIN, SCORES, step + block(`Instead of "${quotation}":\n   ${rules}`));
    expect([1, 3].map((kin) => sheetOf(page, [kin, 3, 3, 3]).wits)).toEqual([5, 3]);
  });

  test.each([
    ['Instead of "A sentence that is gone.":', "not in any step"],
    ["Frobnicate the Load.", "cannot be read"],
    ["Set Load to Girth × 2.", "Girth"],
  ])("%s is an error with its line", (text, cause) => {
    const { play } = game(steps(SCORES + block(text), KIN));
    expect(play).toThrow(new RegExp(`^Page.md:5: .*${cause}`));
  });
});

describe("rules in other layouts", () => {
  test("a roll that depends on an earlier choice does not replace it", () => {
    const page = steps("Choose a calling: Seer or Smith.", "Seers also roll on [[Visions]].");
    expect(
      sheetOf(
        page,
        [1],
        { "Visions.md": "| d2 | Vision |\n|-|-|\n| 1 | fire |\n| 2 | flood |\n" },
        { calling: "Seer" },
      ),
    ).toEqual({ calling: "Seer", vision: "fire" });
  });

  test("a described ability in a result's note is kept by its name", () => {
    const scout = "## Knacks\n\n- **Light Foot:** Twigs never snap.\n- **Far Eye:** You have +1 Wits.\n";
    const sheet = sheetOf(
      steps(SCORES, "Choose a calling: [[Scout]] or Smith.", "Take your calling's Knacks."),
      [3, 3, 3],
      { "Scout.md": scout },
      { calling: "Scout" },
    );
    expect(sheet).toMatchObject({ knacks: ["Light Foot", "Far Eye"], to_confirm: ["wits"] });
  });
});

test("bullets that count their steps are steps", () => {
  const { procedure, play } = game(
    "- **Step 1: Grit.** Roll 1d6 for Grit.\n- **Step 2: Mood.** Ponder it.\n",
  );
  expect(procedure.steps.map(({ number, title }) => `${number} ${title}`)).toEqual(["1 Grit", "2 Mood"]);
  expect(play({ dice: [4] }).sheet.grit).toBe(4);
});
