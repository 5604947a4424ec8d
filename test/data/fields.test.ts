import { describe, expect, it } from "vitest";
import { itemsOf, linksOf, rowFor, sectionsOf } from "../../src/data/collections.ts";
import { fieldsOf } from "../../src/data/fields.ts";
import { labels, open, table } from "./vault.ts";

describe("fields", () => {
  it.each([
    "Hit Die: d8",
    "Hit Die:: d8",
    "**Hit Die :** d8",
    "**Hit Die**: d8",
    "**Hit Die.** d8",
    "_Hit Die._ d8",
    "- **Hit Die** d8",
    "> [!info]\n> Hit Die: d8",
    "**Pace:** 30; **Hit Die:** d8; **Wards:** 2",
    "**Pace** 30, **Hit Die** d8",
    "Pace: 30, Hit Die: d8 | Wards: 2",
    "Sturdy folk [hit die:: d8] of the fens.",
    "**Hit Die:**\nd8",
    "Hit Die: d8\nWardens are sturdy.",
    "---\nhit_die: d8\n---\n",
    table(" | ", "Pace|30", "Hit Die|d8"),
    table("Hit Die|d8", "Pace|30"),
    table("Pace|Hit Die|Wards", "30|d8|2"),
    "## Traits\n### Body\nHit Die: d8",
  ])("are read from %j", (text) => {
    expect(open(text).says("Hit Die")).toBe("d8");
  });

  it("keep a colon in their value, and a wrapped line", () => {
    expect(open("Gear: rope, Spell: Mend,\nLamp").says("Gear")).toBe("rope, Spell: Mend, Lamp");
  });

  it("answer to no synonym, part or example", () => {
    const { says } = open("Swim Speed: 20\nHit Points: 6\n\n> [!example]\n> Pace: 5");
    expect(["Speed", "HP", "Pace"].map((name) => says(name))).toEqual([undefined, undefined, undefined]);
  });

  it("answer without their number, brackets or owner", () => {
    const { says } = open("# Warden\n## Warden Gifts\n### Level 1: Vigil\n## Grit (GRT)\n");
    expect(["Gifts", "Vigil", "Grit", "GRT"].map((name) => says(name))).toEqual([
      "Warden Gifts",
      "Vigil",
      "Grit (GRT)",
      "Grit (GRT)",
    ]);
  });

  it("are the nearest, and refused where two are as near", () => {
    expect(open("Pace: 30\n## Hound\nPace: 50").says("Pace")).toBe("30");
    expect(open("Pace: 30\n\nPace: 30").says("Pace")).toBe("30");
    expect(() => open("## Hound\nPace: 50\n## Hawk\nPace: 80").says("Pace")).toThrow(
      'Warden.md:4: In Warden, Pace could be "50" on line 2 or "80" on line 4. Name the section',
    );
  });

  it("go on into what a row links to, as it now stands", () => {
    const files = {
      "Warden.md": table("Calling|Pace", "[[Scout]]|40", "Monk|30"),
      "Scout.md": "Pace: 1\nDie: d8",
    };
    const { members, says, notebook } = open(files);
    const scout = members().items[0]!;
    expect([says("Pace", scout), says("Die", scout)]).toEqual(["40", "d8"]);
    expect(fieldsOf(scout, notebook).map(({ name }) => name)).toEqual(["Calling", "Pace", "Pace", "Die"]);
    files["Scout.md"] = "Die: d10";
    notebook.forget("Scout.md");
    expect(says("Die", scout)).toBe("d10");
  });

  it("have a link only when they are one", () => {
    const { at, field } = open("Gift: [[Vigil]]\nKit: a [[Lamp]]");
    expect([field(at(), "Gift")?.link?.target, field(at(), "Kit")?.link]).toEqual(["Vigil", undefined]);
  });
});

describe("members", () => {
  it.each([
    "Kit: rope, lamp and awl",
    "Kit: rope, lamp, or awl.",
    "Kit: rope and lamp and awl",
    "**Kit:** 1. rope 2. lamp 3. awl",
    "**Kit (d6):** 1-3 rope, 4-5 lamp, 6 awl",
    "***Kit***\n\n- rope\n- lamp - it burns for hours\n- awl*",
    "- Kit:\n  - rope\n  - lamp\n  - awl",
    "## Kit\nrope, lamp, awl",
    "## Kit\nTake these, if you can, from home.\n### 1. rope\n### (2) lamp\n### awl",
    "## Kit\n**rope:** Long.\n\n**lamp:** Bright.\n\n**awl:** Sharp.",
    "---\nkit: [rope, lamp, awl]\n---\n",
  ])("are read from %j", (text) => {
    const { at, field, members } = open(text);
    expect(labels(members(field(at(), "Kit")))).toEqual(["rope", "lamp", "awl"]);
  });

  it("are not cut inside brackets, links, numbers or an earlier part", () => {
    const { at, field, members } = open(
      "Kit: bow and arrows, axe (d6, slow), [[Salt, fine]], 1,000 beads\nGifts: None",
    );
    expect(labels(members(field(at(), "Kit")))).toEqual([
      "bow and arrows",
      "axe (d6, slow)",
      "Salt, fine",
      "1,000 beads",
    ]);
    expect(labels(members(field(at(), "Gifts")))).toEqual([]);
  });

  it("are refused where there are two lists, which are still items in groups", () => {
    const { at, members, notebook } = open("**Near**\n- Fen\n\n**Far**\n- Peak");
    expect(members).toThrow(/Warden.md:1: Warden has 2 lists: "Near" \(line 2\), "Far" \(line 5\)/);
    expect(itemsOf(at(), notebook).items.map(({ group }) => group)).toEqual(["Near", "Far"]);
  });

  it("are refused where labelled lines stand before sections", () => {
    expect(open("Author: Ash\nEdition: 2\n## Scout\n## Monk").members).toThrow(/both items .* and sections/);
  });

  it("are sections found by their number", () => {
    const { at, notebook, says } = open("# Warden\n## Level 1: Vigil\n## 2nd Level\n## (3) Oath");
    const all = sectionsOf(at(), notebook);
    expect([1, 2, 3, "Oath"].map((key) => rowFor(all, key)?.label)).toEqual([
      "Vigil",
      "2nd Level",
      "Oath",
      "Oath",
    ]);
    expect(says("Level", all.items[0])).toBe("1");
  });

  it("are a linked list's, but a link to prose is a list of one", () => {
    const { at, field, members, notebook } = open({
      "Warden.md": "Rites: [[Rites]]\nTongues: [[Trade]]\n\nSee [[Rites]].",
      "Rites.md": "- Mend\n- Ward",
      "Trade.md": "## History\n## Script",
    });
    expect(["Rites", "Tongues"].map((name) => labels(members(field(at(), name))))).toEqual([
      ["Mend", "Ward"],
      ["Trade"],
    ]);
    expect(labels(linksOf(at(), notebook))).toEqual(["Rites", "Trade"]);
  });
});

it("takes paragraphs that open with a bold name as items, each with its own fields", () => {
  const { members, says } = open(
    "**Adze (2 gp)**\n**Use:** hewing\n\n**Awl**\n\n**Use:** holes **Weight:** 1\n",
  );
  expect(labels(members())).toEqual(["Adze (2 gp)", "Awl"]);
  expect(members().items.map((item) => says("Use", item))).toEqual(["hewing", "holes"]);
});

it("takes bold names over lines with different labels as captions", () => {
  const { members } = open("**War**\n\n**Brawl:** fists\n\n**Peace**\n\n**Talk:** words\n");
  expect(labels(members())).toEqual(["Brawl", "Talk"]);
});

describe("entries that are told in prose", () => {
  it.each([
    "**Keen Eye**\nYou see far.\n\n**Iron Gut**\nYou eat anything.",
    "**Keen Eye**\n\nYou see far.\n\n**Iron Gut**\n\nYou eat anything.",
    "> **Keen Eye**\n> You see far.\n\n> **Iron Gut**\n>\n> You eat anything.",
    "> [!note] Keen Eye\n> You see far.\n\n> [!example] Wren\n> She did.\n\n> [!tip]- Iron Gut\n> You eat anything.",
  ])("are the items of %j", (text) => {
    const { at, notebook } = open(text);
    const { items } = itemsOf(at(), notebook);
    expect(items.map(({ label, text }) => `${label}: ${text?.plain}`)).toEqual([
      "Keen Eye: You see far.",
      "Iron Gut: You eat anything.",
    ]);
  });

  it("are none where names in bold only caption lists", () => {
    const { at, notebook } = open("**Common**\n- Ash\n\n**Rare**\n- Yew");
    expect(labels(itemsOf(at(), notebook))).toEqual(["Ash", "Yew"]);
  });
});
