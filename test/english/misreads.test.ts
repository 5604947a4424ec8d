// Pages that invite a wrong value. Each value is right, or else left to the player.
import { describe, expect, test } from "vitest";
import { game, plainest, sampleNotes, sheetOf, steps } from "./reading.ts";

const SCORES = "Roll 1d20 in order for Brawn, Grace and Wits.";
const BANDS = {
  "Modifiers.md": "| Score | Modifier |\n|-|-|\n| 1-9 | -1 |\n| 10-15 | +1 |\n| 16-20 | +4 |\n",
};
const after = (sentence) => game(steps(SCORES, sentence), BANDS).play({ dice: [10, 18, 5] });

describe("a limit after a modifier", () => {
  test("is on the modifier where the sum starts above it", () => {
    expect(after("Your Guard is 13 + your Grace modifier (max 2).").sheet.guard).toBe(15);
  });

  test("is on the total where it is too high for a modifier", () => {
    expect(after("Your Guard is 13 + your Grace modifier (max 16).").sheet.guard).toBe(16);
  });

  test.each([
    "Your Guard is 1d8 + your Grace modifier (max 2).",
    "Your Guard is 10 + your Wits modifier (min 0).",
    "Your Guard is 13 + your Grace modifier, to a maximum of 2.",
  ])("is otherwise for the player: %s", (sentence) => {
    const { sheet, byHand } = after(sentence);
    expect([sheet.guard ?? undefined, byHand]).toEqual([undefined, [sentence]]);
  });
});

test.each([
  ["Roll 1d6 for Luck. Roll 1d6 for Fate. Reroll 1s.", ["luck", "fate"]],
  [`${SCORES} Give one a +2 and two a +1.`, ["brawn", "grace", "wits"]],
])("an unread sentence doubts the rolls before it: %s", (step, doubted) => {
  expect(sheetOf(steps(step, "Your Speed is 5.")).to_confirm).toEqual(doubted);
});

describe("gear", () => {
  test.each([
    "You get a bonus of 3 to Grace.",
    "You receive a penalty to Wits.",
    "You start with 2 points in Brawn.",
    "You start with four courage.",
    "You start with (a) a net or (b) a bow and a quiver.",
  ])("is not what this gives: %s", (sentence) => {
    const { sheet, byHand } = after(sentence);
    expect([sheet.gear, byHand]).toEqual([undefined, [sentence]]);
  });

  test("is told from a number by its plural", () => {
    expect(after("You start with four Courage and two Torches.").sheet).toMatchObject({
      courage: 4,
      gear: ["two Torches"],
    });
  });

  test("keeps the commas inside one thing", () => {
    const [rule] = plainest("Add a net and a bolt of silk, wool, or linen to your Pack.").match(/".*"/);
    expect(rule).toBe('"net" and "bolt of silk, wool, or linen"');
  });
});

describe("options", () => {
  test("are not cut from a sentence", () => {
    const page = `## 1. Scores\n\n${SCORES}\n\n## 2. Choose your kin\n\nKin shape your looks, colour your speech, and fix your size.\n`;
    expect(sheetOf(page).kin ?? undefined).toBeUndefined();
  });

  test("are not the headers of a table of levels", () => {
    const callings =
      "Seers roll `1d4-1` for luck.\n\n| Level | Signs | Rites | Aid |\n|-|-|-|-|\n| 1 | 0 | 2 | 3 |\n| 2 | 1 | 2 | 4 |\n| 3 | 1 | 3 | 5 |\n";
    expect(
      sheetOf(steps("Choose a calling."), [], { "Callings.md": callings }).calling ?? undefined,
    ).toBeUndefined();
  });
});

test("six steps with blocks are no table", () => {
  const names = ["Grit", "Hope", "Coin", "Fame", "Luck", "Zeal"];
  const page = steps(
    ...names.map((name) => `**${name}.**\n   \`\`\`rules\n   Roll 1d6 for ${name}.\n   \`\`\``),
  );
  expect(Object.keys(sheetOf(page))).toEqual(names.map((name) => name.toLowerCase()));
});

describe("text from a PDF", () => {
  test("may break a line anywhere", () => {
    const page = steps(
      "Roll 1d6 for your home: 1-2 fen, 3-4\n   high moor, 5-6 old\n   town.",
      "If you are from the old town, roll 1d4\n   for your street: 1-2 low, 3-4 high.",
    );
    expect(sheetOf(page, [6, 1])).toMatchObject({ home: "old town", street: "low" });
  });

  test("may have ligatures", () => {
    expect(after("Your Reﬂex is 10 + your Grace modiﬁer.").sheet.reflex).toBe(14);
  });

  test("still has one rule on each line that has no full stop", () => {
    expect(sheetOf(steps("Roll 1d6 for your starting Grit\n   Speed: 30\n   Your Luck is 2"), [4])).toEqual({
      grit: 4,
      speed: 30,
      luck: 2,
    });
  });
});

describe("what asks nothing", () => {
  test.each([
    "When you were small, you fell in the mill race.",
    "They picked you, every time that sides were drawn.",
  ])("a row's story holds back no reward: %s", (story) => {
    const page = `${steps("Roll 1d2 for your past.")}\n| d2 | Past |\n|-|-|\n| 1 | **Mill.** ${story} Add a rope to your gear. |\n| 2 | Farm |\n`;
    const { sheet, byHand } = game(page).play({ dice: [1] });
    expect([sheet.gear, byHand]).toEqual([["rope"], []]);
  });

  test.each(["See Chapter 4: Knacks, for details.", "You might want to pick a theme first."])(
    "%s",
    (advice) => {
      expect(after(`Your Luck is 2. ${advice}`).byHand).toEqual([]);
    },
  );

  test("an earlier chapter is outside the steps", () => {
    const page = `# Kin\n\n- Gift: +1 Brawn\n\n# Making a hero\n\n${steps(SCORES, "Your Luck is 2.")}`;
    expect(game(page).play().byHand).toEqual([]);
  });
});

test("a row is found by its whole name before the name without its brackets", () => {
  const { play } = game(undefined, sampleNotes(), "Deep Backgrounds/Deep Backgrounds.md");
  const { sheet } = play({
    dice: [50, 12, 5, 3, 2, 1],
    set: { ancestry: "Human", feat: "Assurance (Athletics) skill feat" },
  });
  expect(sheet.trained_skills).toEqual(["Athletics"]);
});

describe("a pick", () => {
  const notes = {
    "Skills.md": "- Riding\n- Sailing\n- Tracking\n",
    "Arms.md": "## Light\n### Knife\n### Sling\n## Heavy\n### Maul\n### Pike\n",
    "Pasts.md": "| d4 | 1-2 | 3-4 |\n|-|-|-|\n| 1-2 | cook | monk |\n| 3-4 | spy | smith |\n",
  };
  const sheet = (sentence) => sheetOf(steps(SCORES, sentence), [], notes);

  test("of a plural with no count is for the player, and one with a count is made", () => {
    expect(sheet("Choose your [[Skills|skills]].").skills ?? []).toEqual([]);
    expect(sheet("Choose two [[Skills|skills]].").skills).toHaveLength(2);
  });

  test("of one kind takes that kind's section", () => {
    expect(sheet("Choose a heavy weapon from [[Arms]].").heavy_weapon).toMatch(/Maul|Pike/);
  });

  test.each([
    "Roll 2d6 for your first talent.",
    "Each character begins with between 2 and 4 skills.",
    "Characters are given 3 Tags to start with.",
    "Add Starting Experience to Skills.",
  ])("is neither a number nor gear: %s", (sentence) => {
    const { values, byHand } = game(steps(SCORES, sentence), notes).play();
    expect(values.filter(({ value }) => value.kind !== "blank")).toHaveLength(3);
    expect(byHand).toEqual([sentence]);
  });
});

test("a die is not dropped from dice that a note gives", () => {
  const page = steps(
    "Choose a calling: [[Knight]] or [[Seer]].",
    "Roll your Hit Die, dropping the lowest, for HP.",
  );
  const { sheet, byHand } = game(page, { "Knight.md": "Hit Die: d10\n", "Seer.md": "Hit Die: d4\n" }).play();
  expect([sheet.hp, byHand.length]).toEqual([undefined, 1]);
});

describe("steps that are not the page's", () => {
  const OWN = "## Stats\nYour Guard is 10.\n## Money\nYour Gold is 5.\n";
  const STEPS = "### Step 1: Guard\nYour Guard is 14.\n### Step 2: Luck\nYour Luck is 3.\n";

  const underHeading = (title) =>
    game(`${OWN}## ${title}\n${STEPS}`, {}, "Character Creation.md").play().sheet.luck;

  test.each(["Levelling up", "Character Creation Example"])("those under %s do not run", (title) =>
    expect(underHeading(title)).toBeUndefined(),
  );

  test.each(["Creation and Advancement", "Steps (with optional rules)", "The Steps, with examples"])(
    "those under %s are the page's own",
    (title) => expect(underHeading(title)).toBe(3),
  );

  test("a worked example's do not run", () =>
    expect(sheetOf(`${OWN}## Worked Example: a thief\n${STEPS}`)).toEqual({ guard: 10, gold: 5 }));
});

test("sentences with commas list no options", () => {
  const Paths =
    "The three paths are: [[The Ash]], [[The Elm]], and [[The Oak]]. Each has branches, or sub-paths.";
  const { sheet, byHand } = game(steps("Choose a [[Paths|Path]]."), { "Paths.md": Paths }).play();
  expect([sheet.path ?? undefined, byHand.length]).toEqual([undefined, 1]);
});

test("a choice in place of a roll for money is not dropped", () => {
  const sentence = "Roll 2d6 x 10, or choose a travel kit.";
  const { sheet, byHand } = game(`## 1. Starting Gold\n${sentence}\n## 2. Guard\nYour Guard is 3.`).play();
  expect([sheet.gold ?? undefined, byHand]).toEqual([undefined, [sentence]]);
});

test("a list of another length than its sentence says is not what is bought", () => {
  const page = (count) =>
    `1. You have 3 points to distribute among the ${count} guilds:\n   - Ash\n   - Elm\n   - Oak\n`;
  const shared = ({ ash = 0, elm = 0, oak = 0 }) => ash + elm + oak;
  expect([shared(sheetOf(page("three"))), shared(sheetOf(page("six")))]).toEqual([3, 0]);
});

test("two pools of points are two values", () => {
  const page = steps("Your Mana Pool is 10.", "Your Vigour is Stamina Pool + 1.", "Your Luck Pool is 3.");
  const { sheet } = game(page).play();
  expect(sheet).toMatchObject({ mana_pool: 10, luck_pool: 3 });
  expect(sheet.vigour ?? null).toBeNull();
});
