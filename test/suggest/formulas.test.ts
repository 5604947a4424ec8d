import { expect, test } from "vitest";
import { characters, PAGE } from "./games.ts";

const SCORES = "## Attributes\n\nSpread the array 7, 7, 7 over Might, Grace and Wits, any way round.\n\n";
const made = (steps, notes = {}) => characters({ [PAGE]: SCORES + steps, ...notes });

test.each([
  ["## Sheet\n\n```\nGuard = 10 + (Might × 2)\n```", { guard: 24 }],
  [
    "## Sheet\n\n| Stat | For | Formula |\n| --- | --- | --- |\n| Guard | Blows | 20 - Grace / 2 |",
    { guard: 17 },
  ],
  ["## Sheet\n\n| Pool | Starting value |\n| --- | --- |\n| Renown | 3 |", { renown: 3 }],
  ["## Sheet\n\n- _Guard_ turns blows aside. It is equal to Grace + Wits.", { guard: 14 }],
  ["## Sheet\n\n### Guard\n\nIt turns blows aside.\n\n**Formula:** `3 + Grace`", { guard: 10 }],
  ["## Sheet\n\n$$\\text{Guard} = \\lceil \\frac{\\text{Wits}}{2} \\rceil + 3$$", { guard: 7 }],
  ["## Sheet\n\nGuard = Might + Grace, divided by 4", { guard: 3 }],
  ["## Sheet\n\nGuard = the average of Might, Grace and Wits, doubled", { guard: 14 }],
  ["## Sheet\n\nMana is equal to one fifth of Wits.", { mana: 1 }],
  ["## Sheet\n\nNear Defense = 1 + Might, Far Defense = 2 + Grace.", { near_defense: 8, far_defense: 9 }],
  ["## Health\n\nTo calculate it, add your Might and Grace together and multiply by 2.", { health: 28 }],
  ["## Burdens\n\nYou can carry as many things as 10 + your Might.", { carrying_capacity: 17 }],
  ["## Sheet\n\nOn the first day your Stress and Doom both start at 2.", { stress: 2, doom: 2 }],
])("a number is given: %j", (step, values) => {
  const [first] = made(step);
  expect(first).toMatchObject(values);
  expect(first.to_confirm).toBeUndefined();
});

test.each([
  ["a term is not known", "## Sheet\n\nHealth = 5 + Pedigree + Might"],
  ["another score is named after it", "## Sheet\n\nHealth starts at 10, and grows along with Might."],
  ["it is not everyone's", "## Health\n\nIt starts at 10 for most folk."],
  ["it has two formulas", "## Sheet\n\n- Tall folk: Health = 9 + Might\n- Short folk: Health = 6 + Might"],
])("a number is marked where %s", (_, step) => {
  expect(made(step)[0].to_confirm).toContain("health");
});

test.each([
  [
    "each kind has its own",
    ["Small", "Tall", "Huge"].map((kind, at) => `### ${kind}\n\nHealth = ${at + 1} + Might\n\n`).join(""),
  ],
  ["it is an example's", "For example:\n\n```\nHealth = 3 + Might\n```"],
  ["it is regained", "After a meal you regain Health equal to your Might."],
  ["it is only counted", "You have three health tracks."],
])("no number is given where %s", (_, words) => {
  expect(made(`## Sheet\n\n${words}`)[0].health).toBeUndefined();
});

test("another note gives the formulas for a sheet, and not those for play", () => {
  const combat =
    "## Order\n\nYour **Initiative** is your Grace + Wits.\n\n## Holds\n\nEscape Number = 8 + Might\n";
  const [first] = made("## Looks\n\nDream them up.", { "Combat.md": combat });
  expect(first.initiative).toBe(14);
  expect(first.escape_number).toBeUndefined();
});

test("a formula reads the game's table of levels", () => {
  const levels = "| Level | Proficiency Bonus |\n| --- | --- |\n| 1 | +2 |\n| 2 | +2 |\n| 3 | +3 |\n";
  const [first] = made("## Sheet\n\nGuard = Grace + proficiency bonus", { "Advancement.md": levels });
  expect(first.guard).toBe(9);
});

test("a number that one option states for itself is marked for that option", () => {
  const kin = (words) => `Folk of the marsh.\n\n${words}\n`;
  const notes = {
    "Species/Golem.md": kin("Its Sanity is always 0."),
    "Species/Otter.md": kin("It swims."),
    "Species/Heron.md": kin("It wades."),
  };
  const steps =
    "## Species\n\nPick whichever species you fancy.\n\n## Sheet\n\nOn the first day Sanity starts at 10.";
  for (const { species, to_confirm = [] } of made(steps, notes))
    expect(to_confirm.includes("sanity")).toBe(species === "Golem");
});
