import { expect, test } from "vitest";
import { amountAt } from "../../src/suggest/arithmetic.ts";
import { Known } from "../../src/suggest/known.ts";
import { characters, GAME, PAGE } from "./games.ts";

const SCORES =
  "## Abilities\n\nLuck alone settles Strength, Dexterity and Constitution here: 3d6 apiece.\n\n";
const distinct = (all, key) => [...new Set(all.map((each) => each[key]))].sort();

test("a folder of classes gives options, requirements, hit points, languages and a level row", () => {
  const all = characters(GAME);
  expect(distinct(all, "class")).toEqual(["Drover", "Reeve", "Tinker"]);
  for (const each of all) {
    const isReeve = each.class === "Reeve";
    expect(each.constitution_modifier).toBe(each.constitution < 9 ? -1 : each.constitution < 13 ? 0 : 1);
    expect(each.strength).toBeGreaterThanOrEqual(isReeve ? 9 : 3);
    expect(each.hit_points).toBeGreaterThanOrEqual(Math.max(1, 1 + each.constitution_modifier));
    expect(each.hit_points).toBeLessThanOrEqual((isReeve ? 8 : 4) + each.constitution_modifier);
    expect(each.languages.includes("Court")).toBe(isReeve);
    expect(each.attack_bonus).toBe(isReeve ? 1 : 0);
    expect(each.silver_pieces % 10).toBe(0);
    expect(each.to_confirm).toBeUndefined();
  }
});

test("the classes of another game in the vault are not offered", () => {
  const notes = Object.fromEntries(Object.entries(GAME).map(([path, text]) => [`Other/${path}`, text]));
  const [first] = characters({ ...notes, [`Mine/${PAGE}`]: GAME[PAGE] }, `Mine/${PAGE}`);
  expect(first.strength).toBeGreaterThan(2);
  expect(first.class).toBeUndefined();
});

test("what one option's section says holds for that option alone", () => {
  const option = (name, hp) => `### ${name}\n\n- HP: ${hp}\n- Speed: 30 feet\n\n`;
  const page = `${SCORES}## Class\n\nAnd so to pick whichever class you fancy.\n\n${option("Reeve", "1d2+10")}${option("Tinker", "1d2")}${option("Drover", "1d2")}`;
  for (const each of characters({ [PAGE]: page })) expect(each.hp > 10).toBe(each.class === "Reeve");
});

test("a people's sure change is made, one for rolls is not, and an open one marks the scores", () => {
  const all = characters({
    [PAGE]: `## Abilities\n\nSpread the array 10, 10, 10 over Strength, Dexterity and Constitution, any way round.\n\n## Race\n\nNow pick whichever race you fancy.\n`,
    "Races.md":
      "## Troll\n\n+2 Strength, -1 Dexterity.\n\n## Sprite\n\n+2 to Dexterity checks.\n\n## Human\n\nIncrease any ability score by 1.\n",
  });
  expect(distinct(all, "race")).toEqual(["Human", "Sprite", "Troll"]);
  for (const { race, strength, dexterity, to_confirm = [] } of all) {
    expect([strength, dexterity]).toEqual(race === "Troll" ? [12, 9] : [10, 10]);
    expect(to_confirm.includes("strength")).toBe(race === "Human");
  }
});

test("money among a background's things goes to the purse", () => {
  const kit = (name, coins) => `## ${name}\n\n**Equipment:** rope, lamp and ${coins} gp\n\n`;
  const all = characters({
    [PAGE]: `${SCORES}## Background\n\nNow pick whichever background you fancy.\n`,
    "Backgrounds.md": kit("Miller", 5) + kit("Carter", 9) + kit("Cook", 9),
  });
  for (const each of all)
    expect(each).toMatchObject({ gear: ["rope", "lamp"], gp: each.background === "Miller" ? 5 : 9 });
});

test("a table that is rolled only at times stays a task", () => {
  const table = (name) => `## ${name}\n\n| d2 | ${name} |\n| --- | --- |\n| 1 | One |\n| 2 | Other |\n\n`;
  const hedge = "If you were born at midnight, roll on the Curse table.";
  const [first] = characters({
    [PAGE]: `${SCORES}## Looks\n\n${hedge}\n\n${table("Hair")}${table("Curse")}`,
  });
  expect(first.hair).toMatch(/One|Other/);
  expect(first.curse).toBeUndefined();
  expect(first.tasks).toContain(hedge);
});

test.each([
  ["15 minus the better of your STR and CON", "15 - max(Strength Modifier, Constitution Modifier)", false],
  ["your Constitution", "Constitution", false],
  ["twice your STR score", "2 * Strength", false],
  ["half your Strength, rounded up", "ceil(Strength / 2)", false],
  ["STR or 10, whichever is higher", "max(Strength, 10)", false],
  ["10 + STR or CON, whichever is higher", "10 + max(Strength Modifier, Constitution Modifier)", false],
  ["3d6x10 coins", "3d6 * 10", false],
  ["10 + CON + your helm's rating", "10 + Constitution Modifier", true],
  ["1d6 per level", "1d6", true],
  ["1d10) then add 10", "1d10", true],
])("%s is %s", (words, formula, isCut) => {
  const known = new Known(undefined, "");
  known.add(
    "Roll 3d6 for each of Strength and Constitution.\nFor each Score in Scores: Set {Score} Modifier to 0.",
  );
  expect(amountAt(words, known)).toMatchObject({ formula, isCut });
});

test("a later level's change is not made, and one for a kind of a people only marks its score", () => {
  const races = ["Troll", "Sprite", "Human"].map(
    (name) =>
      `## ${name}\n\nYour Strength score increases by 1.\n\n### Elder\n\nAt 9th level, you grow. Your Dexterity score increases by 4.\n\n### Marsh-born\n\nYour Constitution score increases by 2.\n\n`,
  );
  const [first] = characters({
    [PAGE]: `## Abilities\n\nSpread the array 10, 10, 10 over Strength, Dexterity and Constitution, any way round.\n\n## Race\n\nNow pick whichever race you fancy.\n`,
    "Races.md": races.join(""),
  });
  expect(first).toMatchObject({
    strength: 11,
    dexterity: 10,
    constitution: 10,
    to_confirm: ["constitution"],
  });
});

test("a score is only the die that the page keeps", () => {
  const page = `${SCORES.trimEnd()} The lowest of the three dice is what you write down.\n`;
  for (const { strength } of characters({ [PAGE]: page })) expect(strength).toBeLessThanOrEqual(6);
});

test("scores with dice of their own keep them", () => {
  const page =
    "## Abilities\n\nWe use Strength, Dexterity and Wisdom.\n\nBy custom it is 2d2 for Strength and Dexterity; then 2d2+20 for Wisdom.\n";
  for (const { strength, wisdom } of characters({ [PAGE]: page }))
    expect([strength < 5, wisdom > 20]).toEqual([true, true]);
});

test("a list of skills in a cell is no formula, and what is forbidden is no gear", () => {
  const table =
    "| Career | Uses |\n|-|-|\n| Spy | Dexterity, Strength |\n| Monk | Constitution, Strength |\n";
  const page = `${SCORES}## Careers\n\nNo score may begin with a rating over 18.\n\n${table}`;
  const [{ spy, gear }] = characters({ [PAGE]: page });
  expect([spy, gear]).toEqual([undefined, undefined]);
});

test("a class's own links say which subclasses it may take", () => {
  const notes = {
    [PAGE]: `${SCORES}## Class\n\nNow pick whichever class you fancy.\n\n## Subclass\n\nThen pick whichever subclass suits it.\n`,
    "Classes/Reeve.md": "Be a [[Bailiff]] or a [[Warden]].\n",
    "Classes/Tinker.md": "Be a [[Smith]] or a [[Cooper]].\n",
    "Classes/Drover.md": "Be a [[Herder]] or a [[Carter]].\n",
  };
  for (const name of ["Bailiff", "Warden", "Smith", "Cooper", "Herder", "Carter"])
    notes[`Subclasses/${name}.md`] = "A way of life.\n";
  for (const each of characters(notes)) expect(notes[`Classes/${each.class}.md`]).toContain(each.subclass);
});

test("a step that points at its own list takes that one", () => {
  const step =
    "## Choose your vice\n\nChoose a vice from the list, and say who feeds it.\n\n- Dice\n- Drink\n- Duels\n";
  const all = characters({ [PAGE]: SCORES + step, "Vice.md": "- Brag\n- Hide\n- Quit\n" });
  expect(distinct(all, "vice")).toEqual(["Dice", "Drink", "Duels"]);
});

test.each([
  "Follow these steps:\n\n1. [[Abilities]]\n2. [[Purse]]\n",
  "Follow these steps:\n\n| Step | Ask |\n|-|-|\n| 1. [[Abilities]] | How able? |\n| 2. [[Purse]] | How rich? |\n",
])("steps that each have a note of their own are followed: %j", (page) => {
  const notes = {
    [PAGE]: page,
    "Abilities.md": SCORES,
    "Purse.md": "You start with 1d2+40 gold. Pick a purse.\n",
  };
  const [{ strength, gold }] = characters(notes);
  expect([strength > 2, gold > 40]).toEqual([true, true]);
});

const FOLK = `${SCORES}## Race\n\nNow pick whichever race you fancy.\n`;
const folk = (name) => `## ${name}\n\nHome: the ${name} hills\n\nTemper: mild\n\n`;

test.each([
  [`${["Otter", "Heron", "Toad", "Vole"].map(folk).join("")}## Loose Ends\n\nStill to do.\n`],
  ["- [Races](/all)\n- [[Otter]]\n- [[Heron]]\n- [[Toad]]\n- [[Vole]]\n"],
])("what is unlike the options around it is none: %#", (Races) => {
  const all = characters({ [PAGE]: FOLK, "Races.md": Races });
  expect(distinct(all, "race")).toEqual(["Heron", "Otter", "Toad", "Vole"]);
});

test("the sections beside one on the pick itself are not its options", () => {
  const parts = `## Race\n\nYour people.\n\n${["Faith", "Habit", "Manner"].map(folk).join("")}`;
  const [first] = characters({ [PAGE]: `${FOLK}\nSee the [[Parts|race parts]].\n`, "Parts.md": parts });
  expect(first.race).toBeUndefined();
});

test("an option's change to a save that is on the sheet is made", () => {
  const races = ["Otter", "Heron", "Toad"].map(
    (name) => `${folk(name)}${name === "Toad" ? "Luck Save +2\n\n" : ""}`,
  );
  const all = characters({
    [PAGE]: `${FOLK}\n## Luck\n\nYour Luck Save is 10.\n`,
    "Races.md": races.join(""),
  });
  for (const { race, luck_save } of all) expect(luck_save).toBe(race === "Toad" ? 12 : 10);
});

test("each column that a step's title names is rolled for itself, and marks what it may change", () => {
  const rows = ["| 1 | Luck +1 | Luck -1 |", "| 2 | Keen eyes | Weak eyes |"].join("\n");
  const step = `## Your gift and flaw\n\nRoll the die twice, my friend.\n\n| d2 | Gift | Flaw |\n|-|-|-|\n${rows}\n`;
  const all = characters({
    [PAGE]: `${SCORES}${step}\n## Luck\n\nOn the first day you start with 3 Luck.\n`,
  });
  expect(new Set(all.map(({ gift, flaw }) => gift + flaw)).size).toBe(4);
  for (const { gift, flaw, luck, to_confirm = [] } of all)
    if (!to_confirm.includes("luck")) expect(luck).toBe(3 + (gift === "Luck +1") - (flaw === "Luck -1"));
});

test("a bonus to all saves marks those on the sheet", () => {
  const races = ["Otter", "Heron", "Toad"].map(
    (name) => `${folk(name)}${name === "Toad" ? "+2 bonus to all saves\n\n" : ""}`,
  );
  const all = characters({
    [PAGE]: `${FOLK}\n## Luck\n\nYour Luck Save is 10.\n`,
    "Races.md": races.join(""),
  });
  for (const { race, to_confirm } of all)
    expect(to_confirm).toEqual(race === "Toad" ? ["luck_save"] : undefined);
});

test("a change to a score is marked where it shares its line with a bonus to rolls", () => {
  const own = {
    Otter: "+2 Dexterity, +1 damage with spears",
    Heron: "+2 to Strength checks",
    Toad: "Warty.",
  };
  const Races = Object.entries(own).map(([name, words]) => `${folk(name)}${words}\n\n`);
  for (const { race, to_confirm } of characters({ [PAGE]: FOLK, "Races.md": Races.join("") }))
    expect(to_confirm).toEqual(race === "Otter" ? ["dexterity"] : undefined);
});

test("a rule on rerolling does not hide the dice before it", () => {
  const [{ strength }] = characters({ [PAGE]: `${SCORES}A hopeless set may be rerolled.\n` });
  expect(strength).toBeGreaterThan(2);
});

test("in a step of several sections, the scores and their start are those of one section", () => {
  const labels = (names) => names.map((name) => `*${name}* counts for much in this hard land.\n\n`).join("");
  const scores = `${labels(["Wits", "Sinew", "Grace"])}Those are your 3 attributes, as every reader knows. On a base of 1, distribute 6 points.`;
  const page = `## 1. Basics\n\n### Kit\n\nFolk begin with 4 keepsakes.\n\n${labels(["Rope", "Lamp"])}### Attributes\n\n${scores}\n\n## 2. Name\n\nPick a name.\n`;
  for (const { wits, sinew, grace } of characters({ [PAGE]: page })) expect(wits + sinew + grace).toBe(9);
});

test("a table is rolled as often as its sentence says", () => {
  const table = "| d4 | Tie |\n|-|-|\n| 1 | Aunt |\n| 2 | Barge |\n| 3 | Creed |\n| 4 | Dog |\n";
  const page = `${SCORES}## Ties\n\nDear reader, roll on the Ties table three times to learn the three things that matter most.\n\n${table}`;
  for (const { tie } of characters({ [PAGE]: page })) expect(tie).toHaveLength(3);
});

const KINS = "## Race\n\nSettle on whichever race you like, so pick now.\n\n";

test("a bonus to a score is marked, whatever word comes before it", () => {
  const table = "| Race | Bonus |\n|-|-|\n| Otter | +1 Dexterity |\n| Heron | a +2 Strength |\n\n";
  for (const { race, to_confirm } of characters({ [PAGE]: KINS + table + SCORES }))
    expect(to_confirm).toEqual(race === "Heron" ? ["strength"] : undefined);
});

test("what a sentence says of one option holds for no other", () => {
  const kins = "### Otter\nSpeed: 3\n\n### Heron\nSpeed: 4\n\n";
  const scores = `${SCORES.trim()} Herons roll 2d4 for each of these abilities, poor things.\n\n`;
  const gear = "## Equipment\n\nHerons start with stilts, 2d6 x 10 scales - or so.\n";
  for (const each of characters({ [PAGE]: KINS + kins + scores + gear })) {
    expect(each.to_confirm).toContain("strength");
    if (each.race === "Otter") expect(each.gear ?? []).not.toContain("stilts");
  }
});

test("a class that no step names is offered only if the steps pick nothing of the kind", () => {
  const kins = "### Otter\nSpeed: 3\n\n### Heron\nSpeed: 4\n\n";
  const named = Object.fromEntries(
    ["Fighter", "Thief", "Cleric"].map((name) => [
      `Classes/${name}.md`,
      "Hit Dice: 1d6\nArmor: any\nWeapons: any\n",
    ]),
  );
  expect(characters({ ...named, [PAGE]: SCORES })[0].class).toBeDefined();
  expect(characters({ ...named, [PAGE]: KINS + kins + SCORES })[0].class).toBeUndefined();
});

test.each(["and keep whichever of them you like best", "at most, to learn the things that matter"])(
  "rolling twice %s gives one result and a task",
  (rest) => {
    const table = "| d4 | Tie |\n|-|-|\n| 1 | Aunt |\n| 2 | Barge |\n| 3 | Creed |\n| 4 | Dog |\n";
    const sentence = `Dear reader, roll on the Ties table twice ${rest}.`;
    const [{ tie, tasks }] = characters({ [PAGE]: `${SCORES}## Ties\n\n${sentence}\n\n${table}` });
    expect([typeof tie, tasks]).toEqual(["string", [sentence]]);
  },
);
