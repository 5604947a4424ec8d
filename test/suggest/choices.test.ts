import { expect, test } from "vitest";
import { characters, PAGE } from "./games.ts";

const SCORES =
  "## Abilities\n\nSpread the array 10, 10, 10 over Strength, Dexterity and Constitution, any way round.\n\n";
const CLASS = "## Class\n\nNow pick whichever class you fancy.\n\n";

const distinct = (all, key) => [...new Set(all.flatMap((each) => each[key] ?? []))].sort();
const sections = (texts, marks = "##") =>
  Object.entries(texts)
    .map(([name, text]) => `${marks} ${name}\n\n${text}\n\n`)
    .join("");
const classes = (text) => sections({ Reeve: text("Reeve"), Tinker: text("Tinker"), Drover: text("Drover") });
const SKILLS = "- Climb\n- Haggle\n- Mend\n- Row\n- Swim\n";

test.each([
  "## Choose Frame\n\nIt says how you are built.\n",
  "## Frame\n\nTake your time, then pick one of the usual frames for your hero.\n",
])("a step's title names a pick that the hobby has no word for: %j", (step) => {
  const all = characters({
    [PAGE]: SCORES + step,
    "Frames.md": sections({ Lean: "Speed: 40", Broad: "Speed: 20", Plain: "Speed: 30" }),
  });
  expect(distinct(all, "frame")).toEqual(["Broad", "Lean", "Plain"]);
  for (const { frame, speed } of all) expect(speed === 40).toBe(frame === "Lean");
});

test("a title in the plural is no pick without a count", () => {
  const [first] = characters({
    [PAGE]: `${SCORES}## Choose Knacks\n\nTalk them over with the table.\n`,
    "Knacks.md": SKILLS,
  });
  expect([first.knack, first.knacks]).toEqual([undefined, undefined]);
});

test("a count may be a range, and a table's categories are no options", () => {
  const table =
    "| Category | Sample Knacks |\n|-|-|\n| Land | Climb, Mend, Ride |\n| Sea | Row, Swim, Fish |\n";
  const all = characters({
    [PAGE]: `${SCORES}## Knacks\n\nWith care, select 2-3 fitting Knacks that suit you.\n\n${table}`,
  });
  expect(new Set(all.map(({ knacks }) => knacks.length))).toEqual(new Set([2, 3]));
  expect(distinct(all, "knacks")).toEqual(["Climb", "Fish", "Mend", "Ride", "Row", "Swim"]);
});

test("only the first tier of a class's own talents is offered", () => {
  const all = characters({
    [PAGE]: `${SCORES}${CLASS}## Talents\n\nIn due course you select one fitting talent.\n`,
    "Classes.md": classes(
      (name) =>
        `### ${name} talents\n\n| Tier | Talent |\n|-|-|\n| 1 | ${name} Eye |\n| 1 | ${name} Ear |\n| 2 | Late |`,
    ),
  });
  for (const each of all) expect(each.talents).toEqual([expect.stringMatching(`^${each.class} E`)]);
});

test("a talent that changes a number marks it", () => {
  const all = characters({
    [PAGE]: `${SCORES}## Health\n\nYou start with 6 HP.\n\n## Talents\n\nIn due course you select one fitting talent.\n`,
    "Talents.md": sections({ Burly: "Increase your HP by 2.", Quiet: "Few hear you.", Keen: "You see far." }),
  });
  expect(distinct(all, "talents")).toEqual(["Burly", "Keen", "Quiet"]);
  for (const { talents, to_confirm = [] } of all)
    expect(to_confirm.includes("hp")).toBe(talents[0] === "Burly");
});

test("a class that only counts its skills picks them from the game's list", () => {
  const all = characters({
    [PAGE]: SCORES + CLASS,
    "Classes.md": classes((name) => `Skills: ${name === "Reeve" ? "any three" : "2"}`),
    "Skills.md": SKILLS,
  });
  for (const each of all) expect(each.skills).toHaveLength(each.class === "Reeve" ? 3 : 2);
});

test("a talent in a class's own table marks the number that it changes", () => {
  const all = characters({
    [PAGE]: `${SCORES}${CLASS}## Health\n\nYou start with 6 HP.\n\n## Talents\n\nIn due course you select one fitting talent.\n`,
    "Classes.md": classes(
      (name) =>
        `### ${name} talents\n\n| Tier | Talent | Effect |\n|-|-|-|\n| 1 | Burly | Increase max HP by 2. |\n| 1 | Quiet | Unheard |`,
    ),
  });
  for (const { talents, to_confirm = [] } of all)
    expect(to_confirm.includes("hp")).toBe(talents[0] === "Burly");
});

test("the skills that a class's sentence names are had, unless it offers a choice", () => {
  const all = characters({
    [PAGE]: SCORES + CLASS,
    "Classes.md": classes(
      (name) => `The river left you trained in Row ${name === "Reeve" ? "or" : "and"} Swim.`,
    ),
    "Skills.md": SKILLS,
  });
  for (const each of all) expect(each.skills ?? []).toEqual(each.class === "Reeve" ? [] : ["Row", "Swim"]);
});

test("a free skill is had, and a suggested one is not", () => {
  const [first] = characters({
    [PAGE]: SCORES + CLASS,
    "Classes.md": classes(() => "Free Skill: Mend\n\nSuggested Skills: Row, Swim"),
  });
  expect(first.skills).toEqual(["Mend"]);
});

test.each([
  [
    "+2 Strength or Dexterity",
    [
      [12, 10, 10],
      [10, 12, 10],
    ],
  ],
  [
    "+2 Strength, and one other ability score of your choice increases by 1.",
    [
      [12, 11, 10],
      [12, 10, 11],
    ],
  ],
  [
    "+1 to two different abilities",
    [
      [11, 11, 10],
      [11, 10, 11],
      [10, 11, 11],
    ],
  ],
  ["+1 to all stats", [[11, 11, 11]]],
  ["+1 Strength, +2 on saves against poison", [[11, 10, 10]]],
  ["+2 Dexterousness", [[10, 10, 10]]],
])("%s is placed by the player", (words, results) => {
  const all = characters({ [PAGE]: SCORES + CLASS, "Classes.md": classes(() => `Bonus: ${words}`) });
  const made = all.map(({ strength, dexterity, constitution }) => [strength, dexterity, constitution].join());
  expect(new Set(made)).toEqual(new Set(results.map(String)));
  expect(distinct(all, "to_confirm")).toEqual([]);
});

test.each([
  "+2 Strength or Dexterity (not the one that your people raises)",
  "**Hill kind**\n\n- +2 Strength\n\n**Fen kind**\n\n- +2 Dexterity",
  "Choose one:\n\n- +2 Strength\n- +2 Dexterity",
])("%j only marks the scores", (words) => {
  const [first] = characters({ [PAGE]: SCORES + CLASS, "Classes.md": classes(() => words) });
  expect(first).toMatchObject({ strength: 10, dexterity: 10, to_confirm: ["strength", "dexterity"] });
});

test("an option that gives a number its own figure marks it", () => {
  const all = characters({
    [PAGE]: `${SCORES}${CLASS}## Luck\n\nYou start with 3 Luck.\n`,
    "Classes.md": classes((name) =>
      name === "Reeve" ? "Alas, your Luck is forever 0." : "An honest trade.",
    ),
  });
  for (const each of all) expect(each.luck === 3 && !each.to_confirm).toBe(each.class !== "Reeve");
});

test("a step's own figure for one option marks the number for that option", () => {
  const all = characters({
    [PAGE]: `${SCORES}${CLASS}## Luck\n\nYou start with 3 Luck. Any Reeve makes do on 1.\n`,
    "Classes.md": classes(() => "An honest trade."),
  });
  for (const each of all) expect(each.luck === 3 && !each.to_confirm).toBe(each.class !== "Reeve");
});

test("a task that names a field does not keep it off the sheet", () => {
  const page = `${SCORES}${CLASS.trimEnd()} Gain the class's Free Skill at rank 0.\n\n## Free Skill\n\nThink it over.\n`;
  const [first] = characters({ [PAGE]: page, "Classes.md": classes(() => "Free Skill: Mend\n\nSpeed: 30") });
  expect(first.skills).toEqual(["Mend"]);
});

test("a sentence of rules that every option has goes on the sheet, and one of story does not", () => {
  const [first] = characters({
    [PAGE]: SCORES + CLASS,
    "Classes.md": classes(
      (name) =>
        `**Second Wind:** Once per day a ${name} may roll again.\n\n**Outlook:** A ${name} is fond of long walks by the sea.`,
    ),
  });
  expect([first.second_wind, first.outlook]).toEqual([
    `Once per day a ${first.class} may roll again.`,
    undefined,
  ]);
});

test("lists under headings side by side are one list", () => {
  const all = characters({
    [PAGE]: `${SCORES}## Talents\n\nIn due course you select one fitting talent.\n`,
    "Talents.md": sections({ "Land Talents": "- Climb\n- Mend", "Sea Talents": "- Row\n- Swim" }),
  });
  expect(distinct(all, "talents")).toEqual(["Climb", "Mend", "Row", "Swim"]);
});

test("a class's bonus is made once, to a number that a later step gives as it is written", () => {
  const all = characters({
    [PAGE]: `${SCORES}${CLASS}## Luck\n\nYou start with 3 Luck.\n`,
    "Classes.md": classes(() => "You gain +1 Luck.\n\nYou gain +2 Strength."),
  });
  for (const each of all) expect(each).toMatchObject({ luck: 4, strength: 12 });
});

test("an option's row may give the scores", () => {
  const table = "| Lineage | STR | DEX | CON |\n|-|-|-|-|\n| Fen | 40 | 50 | 60 |\n| Hill | 60 | 50 | 40 |\n";
  const all = characters({
    [PAGE]: `## Lineage\n\nNow pick whichever lineage you fancy.\n\n${table}\n## Name\n\nName them.\n`,
  });
  for (const { lineage, str } of all) expect(str).toBe(lineage === "Fen" ? 40 : 60);
});

test("features under one heading are had, apart from a later level's", () => {
  const all = characters({
    [PAGE]: SCORES + CLASS,
    "Classes.md": classes(
      (name) =>
        `### Features\n\n${sections({ [`${name} Lore`]: "You know it.", Fame: "At 5th level, all know you." }, "####")}`,
    ),
  });
  for (const each of all) expect(each.features).toEqual([`${each.class} Lore`]);
});

test("one of a class's packages is picked, and everybody's kit is added", () => {
  const all = characters({
    [PAGE]: `${SCORES}${CLASS}## Gear\n\n**Basic kit (all characters):**\n\n- Blanket\n- Flint\n`,
    "Classes.md": classes(
      () => "**Equipment (choose one):**\n\n- **Road:** staff, boots\n- **River:** oar, net",
    ),
  });
  expect(new Set(all.map(({ gear }) => gear.toSorted().join()))).toEqual(
    new Set(["Blanket,Flint,boots,staff", "Blanket,Flint,net,oar"]),
  );
});

test("classes in the sub-folders of several kinds are one list", () => {
  const paths = ["Bold/Classes/Reeve", "Bold/Classes/Drover", "Sly/Classes/Tinker", "Sly/Classes/Fence"];
  const notes = Object.fromEntries(paths.map((path) => [`Make/${path}.md`, "Speed: 30\n"]));
  const all = characters({ ...notes, [`Make/${PAGE}`]: SCORES + CLASS }, `Make/${PAGE}`);
  expect(distinct(all, "class")).toEqual(["Drover", "Fence", "Reeve", "Tinker"]);
});

test("a rulebook's steps are the sections that its chapter lists", () => {
  const chapter = `## Character Creation\n\n1. Abilities: your makings.\n2. Knacks: your training.\n\n#${SCORES}### Knacks\n\nWith care, select 2 fitting Knacks that suit you.\n\n${SKILLS}\n`;
  const others = sections({
    Travel: "Walk.\n\nRest.\n\nWalk.",
    Weather: "Rain.\n\nSun.\n\nFog.",
    Towns: "Few.\n\nSmall.\n\nWalled.",
  });
  const [first] = characters({ "Book.md": `# Book\n\n${chapter}${others}` }, "Book.md");
  expect([first.strength, first.knacks.length]).toEqual([10, 2]);
});
