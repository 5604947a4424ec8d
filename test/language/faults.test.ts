import { describe, expect, test } from "vitest";
import { tryingOut } from "../../src/run/run.ts";
import { ruleset } from "./rulesets.ts";

const NOTES = {
  "Trades/Cooper.md": "Hit Die: d6\nTools: adze, hoop\nWage: 3/5\n",
  "Trades/Miller.md": "Hit Die: d8\nWage: 4\n",
  "Lists.md":
    "## Signs\n\n| d2 | Sign |\n|-|-|\n| 1 | Moth |\n| 2 | Oak |\n\n## Ranks\n\n| Level | Title |\n|-|-|\n| 1 | Novice |\n",
};
const TRADE = 'Choose Trade from the notes in "Trades".';

describe("a fault names its line and what would work, and nothing is rolled", () => {
  test.each([
    ["Set Grit to Luk + 1.\nSet Luck to 2.", 7, 'Nothing gives Luk. Did you mean "Luck"?'],
    ["Roll Sign on [[Lisst#Signs]].", 7, 'There is no note named "Lisst". Did you mean "Lists"?'],
    ["Roll Sign on [[Lists#Sings]].", 7, 'Lists has no heading "Sings".'],
    [
      'Choose Trade from the notes in "Trade Guilds".',
      7,
      'There is no folder named "Trade Guilds". Did you mean "Trades"?',
    ],
    [`${TRADE}\nAdd Trade's Tools to Gear.`, 8, '"Miller" (Trades/Miller.md:1) has no Tools.'],
    [`${TRADE}\nSet HP to Trade's Hit Die + 1.`, 8, "is not a number. Write roll(…) to roll its dice."],
    [`${TRADE}\nSet Pay to Trade's Wage * 2.`, 8, '"3/5" (Trades/Cooper.md:3) is not a number.'],
    [
      `${TRADE}\nIf Trade is "Cooper": Set Guild to 1.\nSet Dues to Guild * 2.`,
      9,
      'Test "known(Guild)" first.',
    ],
    ["Let Pool be nothing.\nChoose Gift from Pool.", 8, "Pool has nothing to pick."],
    ["Set Title to the Title in [[Lists#Ranks]] for 2.", 7, "has no row for 2."],
    [`${TRADE}\nLet All be (the rows of [[Lists#Signs]]) and Trade.`, 8, "To join lists, write (A, B)."],
    [
      'Choose Pick from [[Lists#Signs]] or [[Lists#Ranks]] where its Sign is "Oak".',
      7,
      'write "the rows of"',
    ],
    ['Choose 2 Arts from "Song" or "Tale".\nAssign 2d6 to Arts.', 8, "Arts is a list, and no number."],
    [
      'Add "Oak" to Marks.\nAdd 2 to Marks.',
      8,
      'Marks is no number. To list one, write "Add text(…) to Marks".',
    ],
    ['Set Title to "Novice".\nChange Title by 1.', 8, "Title is no number."],
    ["Set Grit to 1.\nIf Grit: Set Luck to 1.", 8, "1 is no condition."],
    ["Set Grit to 1.\nIf Grit is 1 or 2: Set Luck to 1.", 8, 'write: NAME is in ("a", "b")'],
    ["Let Gold be max(1,500).", 7, "Write 1500, or put a space after each comma."],
    ["Set Grit to flor(3 / 2).", 7, 'There is no function "flor". Did you mean "floor"?'],
    ["Set Grit to 2 (most 3).", 7, "In brackets, this rule takes: min VALUE; max VALUE"],
    ["Chose Sign from [[Lists#Signs]].", 7, 'Did you mean "Choose"?'],
    ["Set Grit to 1.\nOtherwise: Set Grit to 2.", 8, '"Otherwise" must follow an "If"'],
    ["For each N in range(1, 2):\n  Set Grit to N.", 8, "Grit would be set again for each one."],
    ["For each N in range(1, 2):\n  Let A be 1.\n  Let B bee 2.", 9, 'Expected "be"'],
    ["For each N in range(1, 1000): For each M in range(1, 1000): Let A be 1.", 7, "may have 10000 turns"],
    [
      "Let A be range(1, 1000).\nLet B be A where count(A where count(A where it > 0) > 0) > 0.",
      8,
      "1,000,000 members",
    ],
    ['Add "a" to Bag.\nFor each N in range(1, 60): Add Bag to Bag.', 8, "1,000,000 members"],
    ['Let A be "ab".\nFor each N in range(1, 60): Let A be "{A}{A}".', 8, "10,000 characters"],
    [`Let Deep be ${"(".repeat(200)}1${")".repeat(200)}.`, 7, "deep, which is the limit"],
  ])("%s", (rules, line, words) => {
    const { play } = ruleset(rules, NOTES);
    expect(() => play({ auto: false })).toThrow(`Page ruleset.md:${line}: `);
    expect(() => play({ auto: false })).toThrow(words);
  });
});

test("what the player made up has no fields, so its rule is a task", () => {
  const { play } = ruleset(
    `${TRADE.slice(0, -1)} (or your own).\nSet HP to roll(Trade's Hit Die).\nSet Half to HP / 2.`,
    NOTES,
  );
  const { values, byHand } = play({ set: { trade: "Ratcatcher" } });
  expect(values.map(({ value }) => value.kind)).toEqual(["entry", "blank", "blank"]);
  expect(byHand).toContain("Work out HP.");
});

test("a number that many others are made from is worked out once", () => {
  const rules = Array.from({ length: 40 }, (_, n) => `Set V${n + 1} to V${n} + V${n}.`);
  expect(ruleset(["Set V0 to 1.", ...rules].join("\n")).play().sheet.v40).toBe(2 ** 40);
});

test("a number that is picked from a written list is a number", () => {
  expect(ruleset("Choose Level from 1, 2 or 3 (usually 2).").play().sheet.level).toBe(2);
});

test("the trial goes through every option that a rule uses, and only samples those that are listed", () => {
  const many = Array.from({ length: 40 }, (_, at) => `- Charm ${at}\n`).join("");
  const tries = (rules) => {
    const { procedure, notebook } = ruleset(rules, { "Charms.md": many });
    return [...tryingOut(procedure, notebook)].length;
  };
  expect(tries("Choose Charm from [[Charms]].")).toBeLessThan(10);
  expect(tries("Choose Charm from [[Charms]].\nSet Rank to number(Charm).")).toBe(40);
});

test("a refused answer names its rule's line once", () => {
  const { play } = ruleset('Choose Creed from "Law" or "Luck".');
  expect(() => play({ set: { creed: "Loot" } })).toThrow(/^Page ruleset\.md:7: "Loot" is not/);
});

test("a condition that no note of a folder meets is a fault", () => {
  const { play } = ruleset('Choose Trade from the notes in "Trades" where it mentions "Smith".', NOTES);
  expect(play).toThrow("has nothing to pick that meets the condition");
});

test("an invisible character changes nothing", () => {
  const { play } = ruleset("Set \u200bGrit to 2.\nIf Grit is 2: Set Luck to 3.");
  expect(play().sheet).toMatchObject({ grit: 2, luck: 3 });
});

test("a thousand may have its comma", () => {
  expect(ruleset("Set Gold to 2 * 1,000.").play().sheet.gold).toBe(2000);
});

test("a fault says what the character that met it had picked", () => {
  const rules = `${TRADE}\nLet Pool be nothing.\nIf Trade is "Miller": Choose Gift from Pool.`;
  expect(() => ruleset(rules, NOTES).play()).toThrow("It came up where Trade is Miller.");
});
