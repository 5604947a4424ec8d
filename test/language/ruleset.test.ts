import { expect, test } from "vitest";
import { run } from "../../src/run/run.ts";
import { game, steps } from "../english/reading.ts";
import { block, ruleset, rulesetNote } from "./rulesets.ts";

const PAGE =
  "## 1. Scores\n\nRoll 1d6 for Grit.\n\n## 2. Fortune\n\nFortune favours the bold, so take some.\n\n### Hard mode\n\nSubtract 1 from Grit.\n\n## 3. Speed\n\nYour Speed is 30. Salute the referee.\n";
const withRuleset = (text, page = PAGE, path = "Page.md") =>
  game(undefined, { "Page.md": page, "Page ruleset.md": rulesetNote(text) }, path);
const titles = ({ procedure }) => procedure.steps.map(({ title }) => title);

test("rules stand in for a step, and the page's other steps are read as usual", () => {
  const made = withRuleset(`## Fortune\n${block("Set Luck to Grit + Speed.")}`);
  expect(made.play({ dice: [4] }).sheet).toEqual({ grit: 4, luck: 34, speed: 30 });
  expect(titles(made)).toEqual(["Scores", "Fortune", "Speed"]);
  expect(made.procedure.steps[1].sentences[0].text.plain).toBe("Fortune favours the bold, so take some.");
});

test("a step's title limits none of the rules that stand in for it, though it is an option", () => {
  const page = "## Scout\n\nQuick.\n\n## Levels\n\nGrow.\n";
  const text = `## Calling\n${block("Choose Calling from the sections of [[Page]].")}\n## Levels\n${block("Set Luck to 2.")}`;
  expect(withRuleset(text, page).play({ set: { calling: "Scout" } }).sheet.luck).toBe(2);
});

test("running the ruleset runs its page", () => {
  const { procedure, play } = withRuleset(`## Fortune\n${block("Set Luck to 2.")}`, PAGE, "Page ruleset.md");
  expect([procedure.path, procedure.ruleset, play().sheet.luck]).toEqual(["Page.md", "Page ruleset.md", 2]);
});

test("it can pass over a step, a section, a sentence, or all the others", () => {
  const skip = block("Pass over this step.");
  expect(titles(withRuleset(`## Step 2\n${skip}`))).toEqual(["Scores", "Speed"]);
  expect(withRuleset(`## Hard mode\n${skip}`).play().byHand).not.toContain("Subtract 1 from Grit.");
  expect(withRuleset(block('Pass over "Salute…".')).play().byHand).not.toContain("Salute the referee.");
  const only = withRuleset(`## Speed\n${block("Pass over the other steps.\nSet Speed to 5.")}`).play();
  expect([only.sheet, only.byHand]).toEqual([{ speed: 5 }, []]);
});

test("it can stand in for one sentence, add to a step, and add a step", () => {
  const made = withRuleset(
    `## Scores\n${block("Read this step from the page.\nChange Grit by 10.")}## Name\n${block('Set Name to "Ash".')}## Speed\n${block('Instead of "Salute the referee.":\nChange Speed by 1.')}`,
  );
  expect(made.play({ dice: [2] }).sheet).toMatchObject({ name: "Ash", speed: 31 });
  expect(made.play({ dice: [2] }).sheet.grit).toBeGreaterThan(10);
  expect(titles(made)).toEqual(["Scores", "Name", "Fortune", "Speed"]);
});

test("it can deal with a sentence in a result's note", () => {
  const notes = { "Otter.md": "Add 2 to your Grit.\n", "Stoat.md": "Quick.\n" };
  const page = steps("Roll 1d6 for Grit.", "Choose a kin: [[Otter]] or [[Stoat]].");
  const tasks = (more) => game(page, { ...notes, ...more }).play({ set: { kin: "Otter" } }).byHand;
  expect(tasks({})).toEqual(["Add 2 to your Grit."]);
  expect(tasks({ "Page ruleset.md": rulesetNote(block('Pass over "Add 2 to your Grit."')) })).toEqual([]);
});

test("a step whose words have changed since is marked, whatever its layout", () => {
  const { stamp } = game(PAGE).procedure.steps.find(({ title }) => title === "Speed");
  const isStale = (page) =>
    withRuleset(`## Speed\n${block(`Written for "${stamp}".\nSet Speed to 30.`)}`, page).procedure.steps.at(
      -1,
    ).standIn.isStale;
  expect([PAGE, PAGE.replace("Speed is", "**Speed**\nis"), PAGE.replace("30", "25")].map(isStale)).toEqual([
    false,
    false,
    true,
  ]);
});

test("it works wherever the game's folder is, and not for another game's page of that name", () => {
  const own = rulesetNote(`## Rules\n${block("Pass over the other steps.\nChoose Kin from [[Kin]].")}`);
  const notes = {
    "A/Page.md": PAGE,
    "A/Kin.md": "- Elk\n- Elk calf\n",
    "Games/B/Page.md": PAGE,
    "Games/B/Kin.md": "- Otter\n- Otter pup\n",
    "Games/B/Page ruleset.md": own,
  };
  expect(game(undefined, notes, "Games/B/Page.md").play().sheet.kin).toMatch(/^Otter/);
  expect(game(undefined, notes, "A/Page.md").procedure.ruleset).toBeUndefined();
});

test("a ruleset whose page is gone says so", () => {
  expect(() => game(undefined, { "R.md": rulesetNote("") }, "R.md")).toThrow(
    'R.md:2: This ruleset is for "Page"',
  );
});

test("Windows line ends, tabs and curly quotation marks change nothing", () => {
  const rules = 'Set Kin to "otter".\nIf Kin is "otter":\n  Set Swim to 2 × 3.\n';
  const typed = rules.replaceAll('"otter"', "“otter”").replace("  ", "\t").replaceAll("\n", "\r\n");
  expect(ruleset(typed).play().sheet).toEqual({ kin: "otter", swim: 6 });
});

test("on a page, a line of the language is exact, and any other is English", () => {
  const page = `1. Roll 1d6 for Grit.\n\n${block("Set Grit Score to Grit + 1.\nSet Luck to 1.\nAdd two to your Luck.\nSet Hit Points to 4.\nSet Wounds to HP.")}`;
  expect(game(page).play({ dice: [3] }).sheet).toEqual({
    grit: 3,
    grit_score: 4,
    luck: 3,
    hit_points: 4,
    wounds: 4,
  });
});

test("a working value in a loop is the one of its own turn", () => {
  const rules =
    "Assign 1 and 1 to A and B.\nChange B by 4.\nFor each S in Scores:\n  Let Twice be {S} * 2.\n  Set {S} Save to Twice + 1.";
  expect(ruleset(rules).play().sheet).toEqual({ a: 1, b: 5, a_save: 3, b_save: 11 });
});

test("dice that a formula needs on the way are rolled once", () => {
  const notes = { "T.md": "| Score | Pay |\n|-|-|\n| 1-3 | 10 |\n| 4-6 | 20 |\n" };
  const { sheet, dice } = ruleset("Set Pay to the Pay in [[T]] for 1d6.\nSet Twice to Pay * 2.", notes).play({
    dice: [5],
  });
  expect([sheet, dice.length]).toEqual([{ pay: 20, twice: 40 }, 1]);
});

test("an option that is closed to the character shows why, and one that never fits is left out", () => {
  const notes = {
    "T.md":
      "| Trade | Needs | Open |\n|-|-|-|\n| Smith | Minimum Grit 9 | yes |\n| Cook | None | yes |\n| King | None | no |\n",
  };
  const { question } = ruleset(
    'Set Grit to 5.\nChoose Trade from [[T]] where its Needs holds and its Open is "yes".',
    notes,
  ).play({ auto: false });
  expect(question.options.map(({ label, closed }) => [label, closed])).toEqual([
    ["Smith", "Minimum Grit 9"],
    ["Cook", undefined],
  ]);
});

test("a value's test and counter follow the finished sheet", () => {
  const { values } = ruleset(
    "Set Grit to 5.\nSet Most to 9.\nTest Grit by rolling 1d20 + Grit - 7 at least Most.\nTrack Grit up to Most.\nChange Grit by 1.",
  ).play();
  expect(values[0]).toMatchObject({
    test: { formula: "1d20 + 6 - 7", atLeast: 9 },
    counter: { max: 9, maxKey: "most" },
  });
});

test("a name that starts with a number finds its own row", () => {
  const notes = { "T.md": "| Item | Cost |\n|-|-|\n| 50' Rope | 1 |\n| 10' Pole | 2 |\n" };
  expect(ruleset('Set Cost to the Cost in [[T]] for "10\' Pole".', notes).play().sheet).toEqual({ cost: 2 });
});

test("the page's sentences know what a written rule picks", () => {
  const page =
    "## Kin\n\nBe whatever you like.\n\n## Speed\n\nYour Speed is your Kin's Pace. If you are an otter, add 5 to your Speed.\n";
  const notes = {
    "Kin/Otter.md": "Pace: 20\n",
    "Kin/Vole.md": "Pace: 10\n",
    "Page ruleset.md": rulesetNote(`## Kin\n${block('Choose Kin from the notes in "Kin".')}`),
  };
  expect(game(page, notes).play({ set: { kin: "Otter" } }).sheet).toEqual({ kin: "Otter", speed: 25 });
});

test("a second name stands for its value at the start of a longer name", () => {
  const rules =
    'Assign 14 to Grace (Gra).\nFor each Score in Scores: Set {Score} Modifier to 3.\nSet Guard to formula("11 + Gra modifier (max 2)").';
  expect(ruleset(rules).play().sheet.guard).toBe(13);
});

test("values that a loop makes can be shown together", () => {
  const { procedure, notebook } = ruleset(
    'For each Knack in "Ride" and "Swim":\n  Set {Knack} to 1.\n  Group {Knack} as Knacks.',
  );
  const { values } = run(procedure, { seed: "a" }, notebook);
  expect(values.map(({ group }) => group)).toEqual(["Knacks", "Knacks"]);
});

test("passing over a sentence keeps a written task in the same words, and its marks", () => {
  const rules = [
    "Read this step from the page.",
    'Pass over "Salute the referee."',
    'Leave "Salute the referee." to the player (may change Speed).',
  ];
  const { byHand, sheet } = withRuleset(`## Speed\n${block(rules.join("\n"))}`).play();
  expect(byHand.filter((task) => task.startsWith("Salute"))).toHaveLength(1);
  expect(sheet.to_confirm).toContain("speed");
});
