import { describe, expect, it } from "vitest";
import { about, odds, roll, table } from "./notes.ts";

const rolled = (cell: string, faces: number[], header = "Result", top = "") =>
  roll({ "A.md": top + table([cell, "Nothing"], header) }, "[[A]]", [1, ...faces]);
const result = (...given: Parameters<typeof rolled>) => rolled(...given).text.plain;

describe("an amount", () => {
  it.each([
    ["A band of 2d6 outlaws", [3, 4], "A band of 7 outlaws"],
    ["1d4 smugglers and 1d6 mules attack", [3, 5], "3 smugglers and 5 mules attack"],
    ["A crowd of 1d10 looks on", [7], "A crowd of 7 looks on"],
    ["1d4 rolls of linen, 1d6” wide", [2, 5], "2 rolls of linen, 5” wide"],
    ["You can't speak for 1d4 days", [2], "You can't speak for 2 days"],
    ["Save or fall ill. Roll 1d4: 1-3 Pox, 4 Ague", [4], "Save or fall ill. Ague"],
    ["Lost for 1d4 $\\times$ 1d6 days", [2, 5], "Lost for 10 days"],
    ["1d4 attack dogs", [2], "2 attack dogs"],
    ["Kobolds (2d4) with spears (1d6)", [3, 4], "Kobolds (7) with spears (1d6)"],
    ["You find 1d6 × 1,000 cp", [4], "You find 4,000 cp"],
    ["A pit 1d4 × 10' deep: 2d6 damage", [3], "A pit 30' deep: 2d6 damage"],
    ["Take 1d6 damage, and lie dazed for 1d4 rounds", [3], "Take 1d6 damage, and lie dazed for 3 rounds"],
    ["A ring, worth 2d6", [1, 1], "A ring, worth 2"],
    ["2d4", [3, 4], "7"],
    ["1d4 (`dice: 1d4`) rats", [3], "3 rats"],
    ["2d4 (5) 250 gp rings", [3, 4], "7 250 gp rings"],
    ["Add 1d6 hours, and +1d4 guards", [3, 4], "Add 3 hours, and +4 guards"],
    ["1d4 holy/unholy symbols", [3], "3 holy/unholy symbols"],
    ["A storm. Roll a d8 for its heading.", [3], "A storm. Roll a d8 (rolled 3) for its heading."],
    ["A swarm (1d3+1 HD)", [2], "A swarm (3 HD)"],
    ["A hydra, 1d4+4HD", [2], "A hydra, 6HD"],
    ["+d6 Health and +d6 Sanity", [2, 5], "+2 Health and +5 Sanity"],
    ["Start with +d4 HP and a sabre (d8)", [2], "Start with +2 HP and a sabre (d8)"],
    ["You can gather 1d6 herbs", [2], "You can gather 2 herbs"],
    ["1d4 healing potions", [2], "2 healing potions"],
    ["Lame for 1d6 days and sore each night", [2], "Lame for 2 days and sore each night"],
    ["`dice: 1d4`+1 rats", [2], "3 rats"],
    ["Roll a d6, on a 1 the rope frays", [2], "Roll a d6 (rolled 2), on a 1 the rope frays"],
    ["7 (2d6) rats", [1, 2], "3 rats"],
    ["2d6 × 100 (700) gp", [1, 2], "300 gp"],
    ["You find {2d6} coins", [1, 2], "You find 3 coins"],
    ["[[1d6]] rats and [[/r 1d4]] bats", [6, 1], "6 rats and 1 bats"],
    ["`dice:2d6\\|avg\\|text(7)` (`2d6`) rats", [1, 2], "3 rats"],
    ["`encounter: 1d6: Bone Rat, 2: [[Warden]], Crow`", [5], "5 Bone Rat, 2 Warden, Crow"],
  ])("is rolled in %s", (cell, faces, text) => expect(result(cell, faces)).toBe(text));

  it("is in brackets after one creature only in a table of encounters", () => {
    expect(result("Ogre (1d6)", [4], "Encounter")).toBe("Ogre (4)");
    expect(result("Ant, Fire (1d6)", [4], "Encounter")).toBe("Ant, Fire (4)");
    expect(result("Raiders (level 2) (2d4, mounted)", [4, 1], "Encounter")).toBe(
      "Raiders (level 2) (5, mounted)",
    );
    expect(result("Falchion (1d6)", [], "Find")).toBe("Falchion (1d6)");
  });

  it.each([
    "Longsword (1d8)",
    "2d8 sword",
    "Disadvantage on D20 Tests",
    "A bonus of 1d4",
    "Thunderclap (2d8)",
    "Roll 1d20 to hit",
    "Once healed, roll 2d6.",
    "Add 1d4 to the next check",
    "Ogre: 4 HD, slam (2d6)",
    "It deals 2d6 points",
    "Lose 1d4 STR",
    "1d4 STR damage",
    "Gain 1d4 stress",
    "A troll (30HP / 2d6 claws)",
    "HD 4, Att 1 x touch (1d6 + energy drain)",
    "Walls take damage (1d6 points)",
    "They pay 1d4+1 x 10% more",
    "Fighter, 1d8 HD",
    "It burns for a number of d6s",
    "Costs 1d6 coins/night",
    "A fire starts. Roll d6 twice.",
    "You regain 2d10 hit points",
    "You can summon 1d4 rats",
    "It eats 1d4 rations per day",
    "Roll 1d6 for each friend",
    "Highest of 2d4 skills",
    "Recibe 4d10 de daño",
    "Spells have a 10% chance of failing",
    "A 10% chance of rain each day",
  ])("is not in %s", (cell) => expect(result(cell, [])).toBe(cell));

  it("is not a converted note's damage", () => {
    expect(result("Take `dice:2d6\\|avg\\|text(7)` (`2d6`) fire damage", [])).toBe("Take 2d6 fire damage");
    expect(result("Take 2d6 (`dice: 2d6`) fire damage", [])).toBe("Take 2d6 fire damage");
  });

  it("takes names from its note, and stays with a warning where there is none", () => {
    expect(result("1d6 + danger jackals", [4], "Night", "danger:: 3\n\n")).toBe("7 jackals");
    expect(result("`dice: 1d6 + danger`", [4], "Night", "---\ndanger: 2\n---\n")).toBe("6");
    expect(rolled("1d6 + danger jackals", []).unfollowed[0].reason).toContain('named "danger"');
  });
});

describe("a chance in a row", () => {
  it.each([
    ["A chest, with a 25% chance of 1d4 gems", [25, 3], "A chest, with 3 gems"],
    ["A chest, with a 25% chance of 1d4 gems", [26], "A chest"],
    ["50% 1d6 gems; 20% 1d4 rings", [51, 20, 2], "2 rings"],
    ["2-in-6: a key", [3], "nothing"],
    ["A mule (10% chance of a saddle)", [11], "A mule"],
    ["A 30% chance of rain, otherwise fog", [31], "A 30% chance (no) of rain, otherwise fog"],
  ])("is taken in %s", (cell, faces, text) => expect(result(cell, faces)).toBe(text));

  it("has exact odds", () => {
    const files = { "A.md": table(["A chest, and a 25% chance of a key", "Dust"]) };
    expect(odds(files, "[[A]]")).toEqual(about({ "A chest, and a key": 0.125, "A chest": 0.375, Dust: 0.5 }));
  });
});

describe("a table that is named without a link", () => {
  const from = (path: string, gems: string, top = "", faces = [1, 2]) =>
    roll(
      { [path]: top + table(["Roll on the Gems table", "Dust"]), [gems]: table(["Jet", "Opal"]) },
      "[[A]]",
      faces,
    );

  it.each([
    ["Game/Places/A.md", "Game/Loot/gems.md"],
    ["Places/A.md", "Random Tables/Gem Table.md"],
  ])("is found from %s in %s", (path, gems) => expect(from(path, gems).text.plain).toBe("Opal"));

  it("is only suggested in what may be another game", () => {
    expect(from("One/A.md", "Other/Gems.md", "", [1]).unfollowed[0].reason).toContain(
      "Other/Gems.md, link to it",
    );
  });

  it("is found in a top folder that the note links to", () => {
    expect(from("One/A.md", "Other/Gems.md", "See [[Gems]].\n\n").text.plain).toBe("Opal");
  });
});

it("warns of a row whose letters were lost to another encoding", () => {
  expect(rolled("Caf\uFFFD", []).unfollowed[0].reason).toContain("UTF-8");
});

describe("a row that points to a table of its note", () => {
  const rest = `\n## Gems\n\n${table(["Jet", "Opal"])}\n## Prices\n\n- Rope\n- Lamp\n`;
  const from = (cell: string, faces: number[]) =>
    roll({ "A.md": `## Finds\n\n${table([cell, "Dust"])}${rest}` }, "[[A#Finds]]", [1, ...faces]).text.plain;

  it.each([
    ["Gems Table", "Opal"],
    ["A glint. Roll Gems.", "A glint. Opal."],
    ["Slips, but must roll on the Gems table", "Slips, but Opal"],
    ["A stone (see the gems table)", "A stone (Opal)"],
    ["You must roll on the Gems table, then flee", "Opal, then flee"],
  ])("rolls it for %s", (cell, text) => expect(from(cell, [2])).toBe(text));

  it.each([
    "Gem table",
    "Roll Prices",
    "See the Prices table",
    "If it dies, see the Gems table",
    "See the Finds table",
  ])("stays as %s", (cell) => expect(from(cell, [])).toBe(cell));
});
