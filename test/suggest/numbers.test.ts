import { expect, test } from "vitest";
import { atOnce } from "../../src/notes/paced.ts";
import { characters, opened, PAGE } from "./games.ts";

const SCORES =
  "## Abilities\n\nLuck alone settles Strength, Dexterity and Constitution here: 3d6 apiece.\n\n";
const made = (steps, notes = {}) => characters({ [PAGE]: SCORES + steps, ...notes });
const CLASS = "## Class\n\nAnd so to pick whichever class you fancy.\n\n";
const classes = (reeve, others) => ({
  "Classes/Reeve.md": reeve,
  "Classes/Tinker.md": others,
  "Classes/Drover.md": others,
});

test("points are shared among the names that a sentence announces, wrapped or not", () => {
  const list =
    "- Haggling: getting a price\n  down.\n- Poaching: snares.\n- Sculling: boats.\n- Witching: herbs.";
  const page = `## Stats\n\nFolk get 9 points to distribute over these abilities:\n\n${list}\n\n## Rest\n\nDone.`;
  for (const { haggling, poaching, sculling, witching } of characters({ [PAGE]: page }))
    expect(haggling + poaching + sculling + witching).toBe(9);
});

test("a formula in brackets, or in a note on derived numbers, gives its value", () => {
  const notes = { "Derived Stats.md": "Your **Lift** is equal to twice your Strength score.\n" };
  for (const each of made("## Sheet\n\nJot down **Stride** (5 + Dexterity).\n", notes))
    expect(each).toMatchObject({ stride: 5 + each.dexterity, lift: 2 * each.strength });
});

test("a table that goes by a score is looked up", () => {
  const table = "| Strength | Sacks |\n| --- | --- |\n| 3–8 | 1 |\n| 9–12 | 2 |\n| 13–18 | 4 |\n";
  for (const { strength, sacks } of made(`## Load\n\nSee the chart for sacks.\n\n${table}`))
    expect(sacks).toBe(strength < 9 ? 1 : strength < 13 ? 2 : 4);
});

test("a step that only names hit points takes them from their note", () => {
  const notes = { "Hit Points.md": "Newcomers start with 1d4 + 20 hit points.\n" };
  for (const each of made("## Hit points\n\nWork out your hit points.\n", notes))
    expect([21, 22, 23, 24]).toContain(each.hit_points);
});

test("a step that is only a link is read from its note", () => {
  const [first] = characters({
    [PAGE]: "Take these steps in turn.\n\n1. [[Purse]]\n2. [[Looks]]\n",
    "Purse.md": "Every newcomer begins their travels holding 40 silver pieces, tucked in a boot.\n",
    "Looks.md": "Dream them up.\n",
  });
  expect(first.silver_pieces).toBe(40);
});

test.each([
  ["the step scales it", "## Hit points\n\nThrow your class's die.\n\nThen multiply it by 3.\n", {}],
  ["a score adds to it", "", { "Attributes.md": "## Constitution\n\nAdded to hit points.\n" }],
])("a class's number is marked to confirm where %s", (_, step, notes) => {
  const all = made(CLASS + step, { ...classes("- Hit Dice: 1d8\n", "- Hit Dice: 1d4\n"), ...notes });
  for (const each of all) expect(each.to_confirm.join()).toMatch(/hp|hit_points/);
});

test("a minimum is no value", () => {
  const [first] = made("## Hit points\n\nAsk the referee.\n\nThe minimum HP is 1.\n");
  expect(first.hp ?? first.hit_points).toBeUndefined();
});

test("a change in a class's first level is made, and one in a later level is not", () => {
  const levels = (first) => `| Level | Features |\n| --- | --- |\n| 1 | ${first} |\n| 2 | +5 Strength |\n`;
  const all = characters({
    [PAGE]: `## Abilities\n\nSpread the array 10, 10, 10 over Strength, Dexterity and Constitution, any way round.\n\n${CLASS}`,
    ...classes(levels("+1 Strength, Oath"), levels("Patter")),
  });
  expect(new Set(all.map((each) => `${each.class} ${each.strength}`))).toEqual(
    new Set(["Reeve 11", "Tinker 10", "Drover 10"]),
  );
});

test("the list that an option starts with goes to its gear", () => {
  const pack = (title, thing) =>
    `Some words.\n\n## ${title}\n\nYou set out with this pack:\n\n- ${thing}\n- Bread\n`;
  const all = made(CLASS, classes(pack("Regalia", "Staff"), pack("Bundle", "Twine")));
  for (const each of all) expect(each.gear).toEqual([each.class === "Reeve" ? "Staff" : "Twine", "Bread"]);
});

test("options in groups are offered, and their groups are not", () => {
  const group = (title, names) =>
    `### ${title} Backgrounds\n\n${names.map((name) => `#### ${name}\n\n- Tool: knife\n\n`).join("")}`;
  const step = `## Background\n\nNow pick whichever background you fancy.\n\n`;
  const notes = { "Backgrounds.md": group("Town", ["Cook", "Clerk"]) + group("Field", ["Mower", "Carter"]) };
  expect(new Set(made(step, notes).map(({ background }) => background))).toEqual(
    new Set(["Cook", "Clerk", "Mower", "Carter"]),
  );
});

test("a step that nothing carries out stays a task", () => {
  expect(made("## Choose a saint\n\nThe parish has many.\n")[0].tasks).toContain("Choose a saint");
});

test("a list of scores after a colon is no formula", () => {
  const [first] = made(
    "## Recap\n\nHeroes (PCs) have three measures: Strength (STR), Dexterity and Constitution.\n",
  );
  expect(Object.keys(first).join()).not.toMatch(/measures/);
});

test("the index of a folder lists no options", () => {
  const notes = {
    "Skills/Skills.md": "- [[Skill chart]]\n- [[Skills]]\n",
    "Skills/Skill chart.md": "To come.\n",
  };
  const [first] = made("## Skills\n\nChoose a skill that suits the way your hero has lived.\n", notes);
  expect(first.skills ?? []).toEqual([]);
  expect(first.tasks).not.toEqual([]);
});

test("an instruction among an option's gear goes to the player", () => {
  const pack = (line) => `Words.\n\n**Starting Gear**\n\n- Bread\n- ${line}\n`;
  const notes = classes(pack("Roll 1d6 on the Hats table"), pack("Twine"));
  const [best] = atOnce(opened({ [PAGE]: SCORES + CLASS, ...notes }).suggest("Class"));
  expect(best.leftOut.map(({ text }) => text)).toEqual(["Roll 1d6 on the Hats table"]);
  for (const each of made(CLASS, notes)) {
    const isReeve = each.class === "Reeve";
    expect(each.gear).toEqual(isReeve ? ["Bread"] : ["Bread", "Twine"]);
    expect(each.tasks).toEqual(isReeve ? ["Roll 1d6 on the Hats table"] : []);
  }
});

test("a number's name leaves out who has it", () => {
  const [first] = made(
    "## Nerve\n\nPCs have maximum Pluck value equal to their Strength.\n\nYour stats are Strength, Dexterity and Constitution.\n",
  );
  expect(first.maximum_pluck).toBe(first.strength);
  expect(first.stats).toBeUndefined();
});

test("a catalogue has no steps and no peoples to play", () => {
  const entries = (names) => names.map((name) => `### ${name}\n\n- AC: 12\n- Move: 30\n\n`).join("");
  const page = `${SCORES}## Race\n\nPick whichever race you fancy.\n\n## Spells\n\n${entries(["1. Doze", "2. Glow"])}`;
  const notes = { [PAGE]: page, "Monsters.md": entries(["Dwarf", "Elf", "Ooze"]) };
  expect(opened(notes).steps.map(({ key }) => key)).not.toContain("Doze");
  for (const { race, strength } of characters(notes)) {
    expect(race ?? "").not.toMatch(/Dwarf|Elf|Ooze/);
    expect(strength).toBeGreaterThan(2);
  }
});

test("where two steps have one number, rules go to the one that they were suggested for", () => {
  const purse = "Every newcomer begins their travels holding 40 silver pieces, tucked in a boot.";
  const page = `## 1. Pace\n\nYour Pace is 5.\n\n## 2. Age\n\nYour Age is 20.\n\n## 1. Purse\\*\n\n${purse}\n`;
  expect(characters({ [PAGE]: page })[0]).toMatchObject({ pace: 5, age: 20, silver_pieces: 40 });
});

test("a rulebook's chapter on characters has the steps, and the referee's has none", () => {
  const table = "| d2 | Room |\n| --- | --- |\n| 1 | Empty |\n| 2 | Trap |\n";
  const book = `# Characters\n\n${SCORES}## Looks\n\nDream them up.\n\n# Referee\n\nStock each room. ${"Take your time.\n\n".repeat(4)}${table}`;
  const [first] = characters({ "Marsh.md": book }, "Marsh.md");
  expect(first.strength).toBeGreaterThan(2);
  expect(Object.values(first).join()).not.toMatch(/Empty|Trap/);
});

test("a label before a story is no value, and an outcome table gives no modifiers", () => {
  const table = "| Roll | Adjustment |\n| --- | --- |\n| 1–6 | 0 |\n| 7–12 | -1 |\n| 13–18 | +1 |\n";
  const spells =
    "| Spell | Effect |\n| --- | --- |\n| Sap | The strength of a foe fades for 2 turns |\n| Glow | Light |\n";
  const [first] = made(`## Omens\n\n**Success**: The strength ebbs from you.\n\n${table}\n${spells}`);
  expect(Object.keys(first).join()).not.toMatch(/success|modifier|sap/);
});

test("a table with no header gives all its scores", () => {
  const table =
    "| Strength | Lifting. |\n| --- | --- |\n| Dexterity | Sneaking. |\n| Wits | Plotting. |\n| Charisma | Talking. |\n";
  const [first] = characters({
    [PAGE]: `## Abilities\n\n${table}\nRoll 3d6 apiece, straight down the line.\n\n## Rest\n\nDone.`,
  });
  expect(Object.keys(first)).toEqual(expect.arrayContaining(["strength", "dexterity", "wits", "charisma"]));
});

test("gear for some characters is not given to all", () => {
  const [first] = made("## Gear\n\nCharacters with two ranks in Body start with a hauberk.\n");
  expect(first.gear ?? []).toEqual([]);
  expect(first.tasks).not.toEqual([]);
});

test("money in a pack is rolled once, and a thing that only sounds like an order stays gear", () => {
  const pack = "Words.\n\n**Starting Gear**\n\n- Bed roll\n- Roll 1d2 gold\n- Roll on the Hats table\n";
  for (const { gear, gold, tasks } of made(CLASS, classes(pack, pack))) {
    expect([1, 2]).toContain(gold);
    expect(gear).toEqual(["Bed roll"]);
    expect(tasks).toEqual(["Roll on the Hats table"]);
  }
});

test("a bonus to one of two scores leaves both in doubt", () => {
  const bonus = "Hit Dice: 1d6\nBonus: +2 Strength or Dexterity\n";
  for (const { to_confirm } of made(CLASS, classes(bonus, bonus)))
    expect(to_confirm).toEqual(expect.arrayContaining(["strength", "dexterity"]));
});

test("hit points that are multiplied by something unknown are not given short", () => {
  const hp = "Hit Points: (6 + Constitution) x Rank factor\n";
  for (const each of made(`${CLASS}## Hit Points\n\nLook them up.\n`, classes(hp, hp)))
    expect(each.hit_points ?? each.hp).toBeUndefined();
});

test("dice and modifiers for play are no values", () => {
  const [first] = made(
    "## Blows\n\n- Two-handed: d8 (light) or d10 (heavy)\n- Add ability modifier to damage\n",
  );
  expect(Object.keys(first).join()).not.toMatch(/handed|damage/);
});

test("a class's catalogue of talents is not put on the sheet", () => {
  const menu = "Hit Dice: 1d6\n\n## Talents\n\n### Haggle\n\n- Cheap ale\n\n### Lurk\n\n- Soft boots\n";
  for (const { talents } of made(CLASS, classes(menu, menu))) expect(talents).toBeUndefined();
});

test("the rows of one pack are not taken for the packs", () => {
  const pack = (name) => `### ${name}\n\n| Thing | Kind |\n| --- | --- |\n| Awl | Tool |\n| Cap | Hat |\n\n`;
  const steps = `## Outfit\n\nChoose a bundle from those below.\n\n${pack("Scout")}${pack("Clerk")}${pack("Smith")}`;
  for (const { bundle } of made(steps)) expect(bundle).toMatch(/Scout|Clerk|Smith/);
});
