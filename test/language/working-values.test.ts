// Values that `Let` and loops make, which are kept off the sheet.
import { expect, test } from "vitest";
import { ruleset } from "./rulesets.ts";

const played = (rules, seed = "test") => ruleset(rules).play({ seed }).sheet;

test.each([
  'Leave "Add your armour." to the player (may change Total).',
  'Leave "Add your armour." to the player (gives Total).',
  'Leave "Weigh your armour." to the player (gives Weight).\nChange Total by Weight.',
])("what is made from one in doubt is marked: %s", (rule) =>
  expect(played(`Let Total be 1.\n${rule}\nSet Guard to Total + 5.`).to_confirm).toContain("guard"),
);

test("a pick into a working list closes what the list has", () => {
  const rules =
    'Let Had be nothing.\nChoose 1 A from "x" or "y" into Had.\nChoose 1 B from "x" or "y" into Had.';
  for (const seed of "abcdefgh")
    expect(played(`${rules}\nAdd Had to Marks.`, seed).marks.sort()).toEqual(["x", "y"]);
});

test("one turn of a loop is not in doubt for what another has read", () => {
  const sheet = played(`Roll 3 for each of Brawn and Wits as Scores.
Leave "Train hard." to the player (may change Brawn).
For each Score in Scores: Set {Score} Bonus to {Score} + 1d1.`);
  expect(sheet.to_confirm).toEqual(["brawn", "brawn_bonus"]);
});
