// Things on a page that look like a pick's options or a value's name, and are not. Each leaves a task.
import { describe, expect, test } from "vitest";
import { game, sheetOf, steps } from "../reading.ts";

const FIRST = "Your Pace is 5.";
const titled = (title, text) => `## 1. Pace\n\n${FIRST}\n\n## 2. ${title}\n\n${text}\n`;

/** Expects a task, and no value but the Pace and those that are `allowed`. */
function expectTask(page, notes = {}, allowed = []) {
  const { sheet, byHand } = game(page, notes).play();
  const given = Object.keys(sheet).filter((key) => sheet[key] !== null && sheet[key]?.length !== 0);
  expect(given.filter((key) => key !== "to_confirm")).toEqual(["pace", ...allowed]);
  expect(byHand).not.toEqual([]);
}

function expectKins(page, notes = {}) {
  const { play } = game(page, notes);
  const kins = Array.from({ length: 20 }, (_, seed) => play({ seed: `${seed}` }).sheet.kin);
  expect([...new Set(kins)].sort()).toEqual(["Heron", "Otter"]);
}

const KINS = "| d2 | Kin |\n|-|-|\n| 1 | Otter |\n| 2 | Heron |\n";
const CHOOSE = steps(FIRST, "Choose a kin.");

describe("a worked example", () => {
  const before = (example, ...rules) =>
    `## Steps\n\n${steps(FIRST, ...rules)}\n## Worked Example\n\n${example}\n`;

  test.each(["### Choose a Kin\n\n- Tall\n- Wet", KINS])("has no options: %j", (example) =>
    expectTask(before(example, "Choose a kin.")),
  );

  test.each([
    { "Kin.md": `Many live here.\n\n## Example\n\n${KINS}` },
    { "Kin.md": "Many live here.\n\n> [!example]\n> - Tall\n> - Wet\n" },
    { "Example of Play.md": "## Kin\n\n- Tall\n- Wet\n" },
  ])("in another note has none: %j", (notes) => expectTask(CHOOSE, notes));

  test.each([
    "### Otter\n\nHit Points: 9\n\n### Heron\n\nHit Points: 8",
    "| Kin | Hit Points |\n|-|-|\n| Otter | 9 |\n| Heron | 8 |",
  ])("states nothing about a result: %j", (example) =>
    expectTask(before(example, "Choose a kin: Otter or Heron.", "Take your kin's Hit Points."), {}, ["kin"]),
  );

  test("does not hide the note that has the options", () =>
    expectKins(before("### Kin\n\n- Tall\n- Wet", "Choose a kin."), { "Kin.md": KINS }));

  test("is used where a link leads into it", () =>
    expectKins(before(KINS, "Choose a kin from [[#Worked Example]].")));
});

describe("under a pick's title or name, the options", () => {
  const NONE = [
    ["the terms of a rule", "- **Cost:** Nothing at all.\n- **Prerequisites:** There are none."],
    ["remarks on the pick", "- **Changing:** Your kin is for life.\n- **Mixing:** Any kin may wed."],
    ["sentences about each", "- Otters are quick.\n- Herons are tall."],
    ["sentences that open with a name", "- *Otters* swim well.\n- *Herons* fly well."],
    ["things to do", "- Read the list\n- Write down traits"],
    ["a list under another label", "Consider:\n\n- Looks\n- Habits"],
    ["what it brings", "Your kin gives you:\n\n- Size\n- Lifespan"],
    ["a line under another label", "See also: Callings, Skills, Gear"],
    ["the parts of an article", "### Overview\n\nOld.\n\n### History\n\nLong."],
    ["the rows of another table", "| Poor Kin | Better Kin |\n|-|-|\n| Bird | Heron |\n| Beast | Otter |"],
    ["the pieces of a wrapped sentence", "Kins differ in:\nsize, age, and how\nthey like to eat.\nAsk about"],
  ];

  test.each(NONE)("of a step are not %s", (_, text) => expectTask(titled("Choose a Kin", text)));
  test.each(NONE)("of a note are not %s", (_, text) => expectTask(CHOOSE, { "Kin.md": text }));

  test("of a note are not numbers with labels", () =>
    expectTask(CHOOSE, { "Kin.md": "- Novice: +1\n- Veteran: +3" }));

  test.each([
    "- **Otter:** A quick kin.\n- **Heron:** A kin of waders.",
    "The options are:\n\n- Otter\n- Heron",
    "Kins:\n\n- Otter\n- Heron",
    "Swimmers:\n\n- Otter\n\nWaders:\n\n- Heron",
    "| Name | Home |\n|-|-|\n| Otter | Holt |\n| Heron | Nest |",
  ])("are found in %j", (text) => expectKins(CHOOSE, { "Kin.md": text }));
});

test("a list in the step may have numbers", () =>
  expectKins(titled("Choose a Kin", "Each has a stride.\n\n- Otter: 20 feet\n- Heron: 30 feet")));

test("a plural in capitals has no count either", () => expectTask(titled("CHOOSE SKILLS", "- Swim\n- Fly")));

test("a second order is not a second thing to choose", () => {
  const { procedure } = game(steps("Select a motto and calculate final statistics."));
  expect(procedure.sentences.map(({ reading }) => reading)).toEqual(["by-hand"]);
});

test("a row's page number is no value", () => {
  const notes = { "Kin.md": "| d2 | Kin | Page |\n|-|-|-|\n| 1 | Otter | 3 |\n| 2 | Heron | 4 |\n" };
  expect(sheetOf(steps("Roll on [[Kin]]."), [2], notes)).toEqual({ kin: "Heron" });
});

describe("a number", () => {
  test.each([
    "Roll 2d6 × 10 credits for further purchases.",
    "For supplies, roll 3d6 gold.",
    "Roll 3d6 × 10 for equipment.",
    "Your Gear is 50 gp.",
    "Formula: 10 + 2",
    "The default is 10.",
    "Base: 10",
    "Standard: 30 feet",
    "Unarmoured: 10",
  ])("has no name in: %s", (sentence) => expectTask(steps(FIRST, sentence)));

  test.each([
    ["Starting Equipment", "Roll 3d6 × 10 gp."],
    ["Going shopping", "Roll 3d6 silver pieces."],
    ["Overview", "Roll 3d6."],
  ])("is not named by the title %s", (title, text) => expectTask(titled(title, text)));

  test.each([
    ["Starting Money", "Roll 1d6 × 10 gp.", "money"],
    ["Last things", "Roll 1d6 × 10 silver for your purse.", "purse"],
    ["Last things", "Base Speed: 30", "base_speed"],
  ])("under %s is named in: %s", (title, text, key) =>
    expect(sheetOf(titled(title, text), [3])[key]).toBe(30),
  );
});

test("a title picks from none of several tables that come after the step's other picks", () =>
  expectTask(
    titled(
      "Pick Your Kin",
      `Pick a look and a smell that suit you both.\n\n${KINS}\n${KINS.replace("Otter", "Musky")}`.replaceAll(
        "| Kin |",
        "| |",
      ),
    ),
  ));
