import { describe, expect, test } from "vitest";
import { ruleset } from "./rulesets.ts";

test("a link with no words of its own is called by its heading", () => {
  const notes = {
    "Ranger.md": "![](Knacks.md#Keen%20Eye) [[Knacks#Archer]]\n",
    "Knacks.md": "# Keen Eye\n# Archer\n",
  };
  const { play } = ruleset('Set Knacks to join(the links of [[Ranger]], "/").', notes);
  expect(play().sheet.knacks).toBe("Keen Eye/Archer");
});

describe("data as people write it", () => {
  const notes = {
    "Fates.md": "## Scars\n\n| Scar | Story |\n|-|-|\n| Burnt | fire |\n| Lame | a fall |\n",
    "Sabre.md": "**Feature:** ***Keen:*** +1 to hit\n\n**Uses:** Riding, Tracking.\n\n**Base:** Wits x2\n",
  };
  const sheet = (rules) => ruleset(rules, notes).play().sheet;

  test("a table with no caption answers to its section's name", () => {
    expect(sheet("Choose Scar from [[Fates#Scars#Scars]].").scar).toMatch(/Burnt|Lame/);
  });

  test("a label straight after another is part of its value", () => {
    expect(sheet("Set Edge to text([[Sabre]]'s Feature).").edge).toBe("Keen: +1 to hit");
  });

  test("a list's full stop is no part of its last member", () => {
    expect(sheet("Add [[Sabre]]'s Uses to Skills.").skills).toEqual(["Riding", "Tracking"]);
  });

  test("x2 doubles", () => {
    expect(sheet("Set Wits to 7.\nSet Lore to formula([[Sabre]]'s Base).").lore).toBe(14);
  });
});

test("a table has one name, whichever record was asked for it first", () => {
  const notes = {
    "Arts.md": "# 5. Fine Arts\n\n| Art | Tool |\n|-|-|\n| Song | lute |\n| Dance | shoes |\n",
  };
  const names = ["[[Arts]]", "[[Arts#5. Fine Arts]]"].map(
    (link) => ruleset(`Set Title to name(first(the tables of ${link})).`, notes).play().sheet.title,
  );
  expect(names).toEqual(["Arts", "Arts"]);
});

test("an empty text within braces is empty", () => {
  const rules = 'Set Grit to 0.\nSet Blow to "1d6{"+" if Grit > 0 otherwise ""} ""hard""".';
  expect(ruleset(rules).play().sheet.blow).toBe('1d6 "hard"');
});

test("a callout with a title is an item, though it is the only one", () => {
  const notes = { "Heron.md": "It wades.\n\n> [!tip] Patience\n> Wait a turn.\n" };
  expect(ruleset("Add the items of [[Heron]] to Gifts.", notes).play().sheet.gifts).toEqual([
    expect.stringContaining("Patience"),
  ]);
});

test("a callout that holds its section's list is still found by its title", () => {
  const notes = { "Heron.md": "> [!tip] Patience\n> Wait a turn.\n>\n> Luck, Grit\n" };
  const rules =
    'Add the items of [[Heron]] to Gifts.\nSet Gift to text(the row of (the items of [[Heron]]) for "Patience").';
  expect(ruleset(rules, notes).play().sheet).toEqual({ gifts: ["Luck", "Grit"], gift: "Wait a turn." });
});

test("a task's marker is no part of an item's name", () => {
  const notes = { "Kit.md": "- [*] Rope\n- [x] Chalk\n- [?] Lamp\n- [2] Nails\n" };
  const { sheet } = ruleset("Add the items of [[Kit]] to Gear.", notes).play();
  expect(sheet.gear).toEqual(["Rope", "Chalk", "Lamp", "[2] Nails"]);
});

test("a link reaches the second of two like headings, through the one above it or by number", () => {
  const notes = {
    "Birds.md": "## Heron\n\nIt wades.\n\n### Heron\n\nGrit: 4\n\n## Crow\n\nGrit: 1\n\n## Crow\n\nGrit: 2\n",
  };
  const rules = "Set Near to [[Birds#Heron#Heron]]'s Grit.\nSet Far to [[Birds#Crow-1]]'s Grit.";
  expect(ruleset(rules, notes).play().sheet).toEqual({ near: 4, far: 2 });
});
