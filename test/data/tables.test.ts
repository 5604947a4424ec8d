import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { columnsOf, itemsOf, rowFor, rowsOf, tablesOf } from "../../src/data/collections.ts";
import { labels, open, table } from "./vault.ts";

function cell(text: string, key: number | string, name: string) {
  const { members, field } = open(text);
  const row = rowFor(members(), key);
  return row && field(row, name)?.label;
}

const html = (...rows: string[]) => `<table>${rows.map((row) => `<tr>${row}</tr>`).join("\n")}</table>\n`;

describe("a table's rows", () => {
  const GRIT = table("Grit|Bonus", "5 or less|-1", "6–12|None", "13–15|+1", "18+|+3");

  it("are found by range, and not in a gap", () => {
    expect([2, 6, 15, 30, 16].map((key) => cell(GRIT, key, "Bonus"))).toEqual([
      "-1",
      "None",
      "+1",
      "+3",
      undefined,
    ]);
    expect(cell(table("Grit|Bonus", "3-8|-1", "9-12|0", "13-18|+1"), 20, "Bonus")).toBeUndefined();
    expect(cell(GRIT, "13-15", "Bonus")).toBe("+1");
  });

  it("are found by ordinal, and never by another cell's number", () => {
    const levels = table("Level|Wards|Title", "1st|3|Novice", "2nd|1|Adept");
    expect([cell(levels, 1, "Title"), cell(levels, "2nd", "Title"), cell(levels, 3, "Title")]).toEqual([
      "Novice",
      "Adept",
      undefined,
    ]);
  });

  it("are found by a whole name, without footnote marks", () => {
    const arms = table("Arm|Cost (sp)†", "Pikes*|4", "Half-pike|2", "Net (weighted)|7");
    expect(["pike", "net", "half"].map((key) => cell(arms, key, "Cost"))).toEqual(["4", "7", undefined]);
  });

  it("are refused where two claim a key", () => {
    expect(() => cell(table("Arm|Cost", "Net (small)|1", "Net (large)|2"), "Net", "Cost")).toThrow(
      /Warden.md:4: .*line 3.*line 4/,
    );
  });

  it("have two headers, the second written as a row", () => {
    const text = table(" |Saves| |Slots| ", "Level|Fear|1|1|2", "1|12|9|2|—", "2|11|8|3|1");
    expect(["Fear", "Saves Fear", "Slots 1", "2"].map((name) => cell(text, 2, name))).toEqual([
      "11",
      "11",
      "3",
      "1",
    ]);
    expect(() => cell(text, 2, "1")).toThrow(/could be "8".* or "3"/);
  });

  it.each([
    ['<th rowspan="2">Level</th><th colspan="2">Slots</th>', "<th>1</th><th>2</th>"],
    ['<th>Level</th><th colspan="2">Slots</th>', "<th></th><th>1</th><th>2</th>"],
  ])("have two headers in HTML: %s", (upper, lower) => {
    const text = html(upper, lower, "<td>1</td><td>2</td><td>0</td>", "<td>2</td><td>4</td><td>1</td>");
    expect([cell(text, 2, "Slots 1"), cell(text, 2, "Level")]).toEqual(["4", "2"]);
  });

  it("keep the first row under an empty header, unless it is one", () => {
    expect(labels(open(table(" | ", "Rope|2", "Lamp|5", "Tent|9")).members())).toEqual([
      "Rope",
      "Lamp",
      "Tent",
    ]);
    expect(cell(table(" | ", "**Ware**|**Cost**", "Rope|2", "Lamp|5"), "Lamp", "Cost")).toBe("5");
  });

  it("are read from a table on its side", () => {
    expect(cell(table("Grit|3-8|9-12|13-18", "Bonus|-1|0|+1"), 14, "Bonus")).toBe("+1");
    const text = table(" |Scout|Monk", "Die|d8|d6", "Pace|40|30");
    const { at, notebook } = open(text);
    expect([cell(text, "Monk", "Die"), cell(text, "Die", "Monk")]).toEqual(["d6", "d6"]);
    expect(labels(columnsOf(at(), notebook))).toEqual(["Scout", "Monk"]);
  });

  it("are unfolded", () => {
    expect(labels(open(table("Ware|Cost|Ware|Cost", "Awl|1|Cap|3", "Bag|2| | ")).members())).toEqual([
      "Awl",
      "Bag",
      "Cap",
    ]);
  });

  it("stand under sub-headings, which are no rows", () => {
    const { members, says } = open(table("Arm|Cost", "*Light*| ", "Dirk|1", "*Heavy*| ", "Maul|6", "Rock| "));
    expect(members().items.map((row) => `${says("Group", row)} ${row.label}`)).toEqual([
      "Light Dirk",
      "Heavy Maul",
      "Heavy Rock",
    ]);
  });

  it("line up with a random table's, whose unrolled rows are found by name", () => {
    const rows = open(table("d4|Tongue", "—|Trade", "1-3|Marsh", "4|Peak (trolls only)")).members();
    expect(rows.items.map(({ row }) => row)).toEqual(rows.table?.rows);
    expect([2, 4, "Trade"].map((key) => rowFor(rows, key)?.label)).toEqual(["Marsh", "Peak", "Trade"]);
    expect(rows.items[1]?.only?.plain).toBe("trolls only");
  });

  it("give the same cells in any layout", () => {
    const bonuses = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 3, maxLength: 8 });
    fc.assert(
      fc.property(bonuses, (all) => {
        const keys = all.map((_, i) => `${i * 3 + 3}-${i * 3 + 5}`);
        const layouts = [
          table("Grit|Bonus", ...all.map((each, i) => `${keys[i]}|${each}`)),
          table(`Grit|${keys.join("|")}`, `Bonus|${all.join("|")}`),
          html("<th>Grit</th><th>Bonus</th>", ...all.map((each, i) => `<td>${keys[i]}</td><td>${each}</td>`)),
        ];
        for (const text of layouts)
          expect(all.map((_, i) => cell(text, i * 3 + 4, "Bonus"))).toEqual(all.map(String));
      }),
      { seed: 1, numRuns: 25 },
    );
  });
});

describe("several tables", () => {
  const BLADES = table("Arm|Cost", "Dirk|1", "Sabre|8");

  it("are named by caption or heading", () => {
    const { at, members, notebook } = open(
      `## Arms\n**Blades**\n\n${BLADES}### Tack\n${table("Gear|Load", "Bit|1", "Saddle|5")}`,
    );
    expect(labels(tablesOf(at(), notebook))).toEqual(["Blades", "Tack"]);
    expect(labels(members(at("Warden#Blades")))).toEqual(["Dirk", "Sabre"]);
    expect(() => rowsOf(at(), notebook)).toThrow(/2 tables: "Blades" \(line 4\), "Tack"/);
  });

  it("count as one where their columns agree", () => {
    const { at, notebook } = open(
      `## Blades\n${BLADES}## Bows\n${table("Arm|Cost", "Yew bow|9", "Sling|1")}`,
    );
    expect(rowsOf(at(), notebook).items.map(({ group }) => group)).toEqual([
      "Blades",
      "Blades",
      "Bows",
      "Bows",
    ]);
  });

  it("give the columns beside two random tables that share a grid", () => {
    const grid = table(
      "Free Art|d2|Knack|d3|Lore",
      "Song|1|Climb|1|Herbs",
      " |2|Swim|2|Stars",
      " | | |3|Tides",
    );
    const { at, notebook } = open(grid);
    expect(labels(tablesOf(at(), notebook))).toEqual(["Knack", "Lore"]);
    expect(labels(itemsOf(rowFor(columnsOf(at(), notebook), "Free Art")!, notebook))).toEqual(["Song"]);
  });

  it("give a column as a list", () => {
    const { at, notebook } = open(table("Given|Family", "Ash|Reed", "Bo| "));
    expect(labels(itemsOf(rowFor(columnsOf(at(), notebook), "Family")!, notebook))).toEqual(["Reed"]);
  });
});

it("keeps a table upright whose columns are called Level 1, Level 3 and Level 5", () => {
  const text = table("Kin|Level 1|Level 3|Level 5", "Fen|Reeds|Mist|Flood", "Crag|Scree|Echo|Quake");
  expect(labels(open(text).members())).toEqual(["Fen", "Crag"]);
  expect([cell(text, "Crag", "Level 3"), cell(text, 5, "Fen")]).toEqual(["Echo", "Flood"]);
});
