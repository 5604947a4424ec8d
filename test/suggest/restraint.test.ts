// What must not be suggested.
import { expect, test } from "vitest";
import { acceptingAll, characters, opened, PAGE } from "./games.ts";

const SCORES =
  "## Abilities\n\nLuck alone settles Strength, Intelligence and Constitution here: 3d6 apiece.\n\n";
const RACE = `${SCORES}## Race\n\nNow pick whichever race you fancy.\n\n`;
const rulesFor = (notes) => acceptingAll(opened(notes)).text;
const headed = (names, body = "A few words.", marks = "##") =>
  names.map((name) => `${marks} ${name}\n\n${body}\n\n`).join("");
const races = (body) => headed(["Otter", "Heron", "Toad"], body);

test("a step for a later level is passed over", () => {
  const [first] = characters({
    [PAGE]: `${SCORES.replace("## ", "## 1. ")}## 2. Archetype (Level 4)\n\nNow pick whichever archetype you fancy.\n`,
    "Archetypes.md": headed(["Duellist", "Captain", "Brute"]),
  });
  expect([first.archetype, first.tasks]).toEqual([undefined, []]);
});

test.each([
  ["topics", "Races.md", headed(["Birth and Death", "Hit Points by Size", "Elders", "Rivers"])],
  ["tiers", "Races.md", headed(["Tier I", "Tier II", "Tier III"])],
  ["foes", "Bestiary/Races.md", races("Bite: 2")],
  [
    "one group of several",
    "Races.md",
    ["River", "Hill", "Sky"].map((kind) => `## ${kind} Races\n\n- ${kind}kin\n- ${kind}folk\n\n`).join(""),
  ],
])("%s are no options", (_, path, text) => {
  expect(rulesFor({ [PAGE]: RACE, [path]: text })).not.toContain("Choose Race");
});

test("one of so many options is one", () => {
  const page = `${SCORES}## Race\n\nNow pick whichever you fancy of the 3 races.\n`;
  expect(characters({ [PAGE]: page, "Races.md": races() })[0].race).toMatch(/^\w+$/);
});

test("a step with nothing to run stays by hand, with all its words", () => {
  const said = "Your pace is 1 zone, or 2 for the fleet.";
  const [{ tasks }] = characters({ [PAGE]: `${SCORES}## Skills\n\n${said}\n` });
  expect(tasks).toEqual([said]);
});

test("a rule for play is no task beside a step's rules", () => {
  const page = `${RACE}After a parry, make 1 more attack.\n\nYou must also pick 2 sworn foes.\n`;
  const [{ tasks }] = characters({ [PAGE]: page, "Races.md": races() });
  expect(tasks).toEqual(["You must also pick 2 sworn foes."]);
});

test("a sentence is not cut into options", () => {
  const [first] = characters({
    [PAGE]: RACE,
    "Races.md": races("**Languages:** You know either Reed, Croak, or Trade"),
  });
  expect(first.languages).toBeUndefined();
  expect(first.tasks).toEqual(["Languages: You know either Reed, Croak, or Trade"]);
});

test("lore is neither features nor values", () => {
  const lore = (name, at) =>
    `## ${name}\n\n**Life span:** ${at + 2}0 years\n\n**${["Songs", "Tales", "Feasts"][at]}:** Long and loud, late into the night\n\n`;
  const [first] = characters({ [PAGE]: RACE, "Races.md": ["Otter", "Heron", "Toad"].map(lore).join("") });
  expect([first.race, first.features, first.life_span]).toEqual([expect.any(String), undefined, undefined]);
});

test.each([
  ["Friends beside you gain +2 Defense.", "Defense"],
  ["Go in order, so that your last is your Constitution, and stop.", "Last"],
  ["You start with a notion, then shape it as you please.", "Gear"],
])("%j gives no %s", (words, name) => {
  expect(rulesFor({ [PAGE]: `${SCORES}## Last things\n\n${words}\n` })).not.toMatch(
    new RegExp(`Set ${name}|to ${name}\\.`),
  );
});

test("a bonus to a skill is none to the score that it starts like", () => {
  const page = RACE.replace("Strength, Intelligence and Constitution", "STR, INT and CON");
  expect(rulesFor({ [PAGE]: page, "Races.md": races("+2 Intimidation") })).not.toContain("Change INT");
});

test("scores whose dice get more added are marked", () => {
  const page = `${SCORES.replace("3d6 apiece", "roll 2d10, total them, then add 20")}`;
  const [{ strength, to_confirm = [] }] = characters({ [PAGE]: page });
  expect(strength > 21 || to_confirm.includes("strength")).toBe(true);
});

test("a task is kept where the step's own sentences are passed over", () => {
  const said = "Speed: 30 feet, modified by your load.";
  const page = `${SCORES}## Numbers\n\nRoll 1d6 for Luck.\n\n${said} Whatever else is said, pick 2 foes.\n`;
  const [{ speed, to_confirm }] = characters({ [PAGE]: page });
  expect([speed, to_confirm]).toEqual([30, ["speed"]]);
});

test("a field that the page's own formula uses is no value of its own", () => {
  const rules = "```rules\nSet Grit to the Bulk of your Race + 1.\n```\n";
  const [first] = characters({
    [PAGE]: `## 1. Folk\n\nChoose your [[Races|Race]].\n\n## 2. Grit\n\n${rules}`,
    "Races.md": "| Race | Bulk |\n|-|-|\n| Otter | 2 |\n| Heron | 3 |\n| Toad | 4 |\n",
  });
  expect([first.grit > 2, first.bulk]).toEqual([true, undefined]);
});
