import { expect, test } from "vitest";
import { characters, PAGE } from "./games.ts";

const made = (step, notes = {}) =>
  characters({ [PAGE]: `${step}\n\n## Looks\n\nDream them up.\n`, ...notes });
const FOUR = "## Stats\n\nFolk are measured by Might, Grace, Wits and Heart.\n\n";
const sorted = ({ might, grace, wits, heart }) => [might, grace, wits, heart].sort((a, b) => b - a);

test.each([
  ["Put +2 in one stat, +1 in two others, and -1 in the last.", [2, 1, 1, -1]],
  ["Pick one to be 4. Pick another to be 3. The other two are 2.", [4, 3, 2, 2]],
  ["The usual spread:\n\n- One at 3\n- Two at 1\n- One at 0", [3, 1, 1, 0]],
  ["Every stat starts at 2, come what may. Add 1 to two stats of your choice.", [3, 3, 2, 2]],
  ["| Array | Values |\n| --- | --- |\n| Even | 2, 1, 1, 1 |", [2, 1, 1, 1]],
  ["Assign d10, d8, d6 and d6 however you please.", [10, 8, 6, 6]],
])("numbers are arranged: %j", (words, numbers) => {
  for (const each of made(FOUR + words)) expect(sorted(each)).toEqual(numbers);
});

test("a limit on points is no array", () => {
  const words = "Newcomers get 6 points to spread about. Only one stat may be 3, and the rest 2 at best.";
  for (const each of made(FOUR + words)) expect(sorted(each).reduce((sum, score) => sum + score)).toBe(6);
});

test("numbers for too few scores are no array", () => {
  expect(made(`${FOUR}Put 3 in one stat and 2 in another.`)[0].might).toBeUndefined();
});

test.each([
  ["| Score | Cost |\n| --- | --- |\n| 1 | 0 |\n| 2 | 2 |\n| 3 | 5 |\n| 4 | 9 |"],
  ["All start at 1, come what may. A step up costs its new rating."],
])("points buy scores at their prices: %j", (prices) => {
  for (const each of made(`${FOUR}Newcomers get 9 points to spread about.\n\n${prices}`)) {
    const spent = sorted(each).reduce((sum, score) => sum + [0, 2, 5, 9][score - 1], 0);
    expect(spent + each.unspent_points).toBe(9);
  }
});

test("points whose prices are not understood buy nothing", () => {
  const words = "Newcomers get 9 points to spread about. A step costs 1 point at first, and 2 points later.";
  expect(made(FOUR + words)[0].might).toBeUndefined();
});

test("each score may have its own dice", () => {
  const list = "- Might (MGT): 1d2 × 5\n- Bulk (BLK): (1d2 + 6) × 5\n- Wits (WTS): 1d2 × 5";
  for (const { might, bulk } of made(`## Characteristics\n\n${list}`)) {
    expect([5, 10]).toContain(might);
    expect([35, 40]).toContain(bulk);
  }
});

test("a second group is rolled as its own step says", () => {
  const saves =
    "## Roll saves\n\nFolk have three Saves: Dread, Chill and Rot.\n\nThrow two six-sided dice, add them up, then add 30.";
  for (const { might, rot } of made(`${FOUR}Throw 3d6 apiece.\n\n${saves}`)) {
    expect(might).toBeLessThan(19);
    expect(rot).toBeGreaterThan(31);
  }
});

test("unusual names are found under a title in another note", () => {
  const names = ["Vim", "Moxie", "Lore", "Poise"].map((name) => `### ${name}\n\nIt matters.\n\n`).join("");
  const step = "## Attributes\n\nNewcomers get 12 points to spread about (min 1, max 5).";
  for (const { vim, moxie, lore, poise } of made(step, { "Core.md": `## The Four Attributes\n\n${names}` }))
    expect(vim + moxie + lore + poise).toBe(12);
});

test("the labels of derived numbers are no scores", () => {
  const step =
    "## Finish\n\nWork out these statistics:\n\n- HP: by size\n- Initiative: 2d10\n- Speed: by size";
  expect(made(step)[0].hp).toBeUndefined();
});

test("a row that is chosen gives the scores", () => {
  const table =
    "| Mould | Might | Grace | Wits |\n| --- | --- | --- | --- |\n| Ox | 9 | 4 | 5 |\n| Fox | 4 | 6 | 8 |";
  for (const { mould, might } of made(
    `## Attributes\n\nSelect a mould to get all your attributes.\n\n${table}`,
  ))
    expect(might).toBe(mould === "Ox" ? 9 : 4);
});

test("an option gives the scores that no step makes", () => {
  const book = (might) => `**Might:** ${might}\n**Grace:** 1\n**Wits:** 0\n`;
  const notes = { "Playbooks/Ox.md": book(3), "Playbooks/Fox.md": book(2), "Playbooks/Owl.md": book(2) };
  for (const { playbook, might } of made("## Playbook\n\nPick whichever playbook you fancy.", notes))
    expect(might).toBe(playbook === "Ox" ? 3 : 2);
});
