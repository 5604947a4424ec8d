import { describe, expect, test } from "vitest";
import { GUILD_NOTES, list, table } from "../../run/spend/shops.ts";
import { game, steps } from "../reading.ts";

const ATTRIBUTES = { "Attributes.md": list("Might", "Speed", "Wits") };
const bought = (page, notes, set) => game(page, notes).play({ set });

describe("points shared among scores", () => {
  test.each([
    ["Distribute 7 points among your attributes (max 4 each).", ATTRIBUTES],
    ["Divide 7 points between Might, Speed and Wits. None may be higher than 4.", {}],
    ["Divide 7 points between your attributes. None may be higher than 4.", ATTRIBUTES],
    ["You have 7 points. Distribute them among your attributes, to a maximum of 4.", ATTRIBUTES],
    ["Spend 7 points on your attributes (maximum 4):\n   - Might\n   - Speed\n   - Wits", {}],
  ])("%s", (sentence, notes) => {
    const { play } = game(steps(sentence, "Your Guard is your Might + Speed."), notes);
    const { sheet, byHand } = play({ set: { 1: "Might 4, Wits 3" } });
    expect(sheet).toMatchObject({ might: 4, speed: 0, wits: 3, guard: 4 });
    expect(byHand).toEqual([]);
    expect(() => play({ set: { 1: "Might 5" } })).toThrow("may not pass rank 4");
    expect(() => play({ set: { 1: "Might 4, Wits 4" } })).toThrow("1 short");
    const random = play().sheet;
    expect(random.might + random.speed + random.wits).toBe(7);
  });

  test("they start where the page says, and must reach a minimum", () => {
    const { play } = game(
      steps(
        "All attributes start at 1.",
        "Distribute 4 points among your attributes. Each attribute must be at least 2.",
      ),
      ATTRIBUTES,
    );
    expect(play({ set: { 2: "Might 3, Speed 2, Wits 2" } }).sheet).toMatchObject({
      might: 3,
      unspent_attribute_points: 0,
    });
    expect(() => play({ set: { 2: "Might 5" } })).toThrow("Speed must be at least 2");
    expect(Math.min(...["might", "speed", "wits"].map((key) => play().sheet[key]))).toBe(2);
  });

  test("they can be the manual way, beside a rolled one", () => {
    const page = steps(
      "Random characters roll 1d6 for each attribute.",
      "Manual characters distribute 7 points among their attributes.",
    );
    const { play } = game(page, ATTRIBUTES);
    expect(play({ set: { method: "manual", 2: "Might 5, Wits 2" } }).sheet).toMatchObject({
      might: 5,
      speed: 0,
    });
    expect(play({ dice: [6, 5, 4] }).sheet).toEqual({ method: "random", might: 6, speed: 5, wits: 4 });
  });

  test("two pools of plain points are kept apart", () => {
    const page = steps(
      "Distribute 5 points among your attributes.",
      "Distribute 3 points among your skills.",
    );
    const { sheet } = bought(
      page,
      { ...ATTRIBUTES, "Skills.md": list("Swim", "Run", "Runecraft") },
      { 1: "Might 1", 2: "Run 1, Runecraft 2" },
    );
    expect(sheet).toMatchObject({
      unspent_attribute_points: 4,
      unspent_skill_points: 0,
      run: 1,
      runecraft: 2,
    });
  });

  test("a later bonus that takes a score past its cap is a task", () => {
    const page = steps(
      "Distribute 4 points among your attributes. No attribute may exceed 4.",
      "Add 1 to your Might.",
    );
    expect(bought(page, ATTRIBUTES, { 1: "Might 4" }).sheet.to_confirm).toEqual(["might"]);
  });
});

describe("a table of costs by score", () => {
  const costs = [0, 1, 2, 3, 4, 5, 7, 9].map((cost, i) => [i + 8, cost]);
  const LAYOUTS = {
    down: table("Score | Cost", ...costs.map((pair) => pair.join(" | "))),
    folded: table(
      "Score | Cost | Score | Cost",
      ...[0, 1, 2, 3].map((i) => [...costs[i], ...costs[i + 4]].join(" | ")),
    ),
    across: table(
      `Score | ${costs.map(([score]) => score).join(" | ")}`,
      `Point Cost | ${costs.map(([, cost]) => cost).join(" | ")}`,
    ),
  };
  const page = (grid, before = "Name your character.") =>
    `## 1. First\n\n${before}\n\n## 2. Scores\n\nYou have 18 points to spend on your attributes. The cost of each score is shown in the table below.\n\n${grid}`;

  test.each(Object.entries(LAYOUTS))("%s", (_, grid) => {
    const { play } = game(page(grid), ATTRIBUTES);
    expect(play({ set: { 2: "Might 15, Speed 14" } }).sheet).toMatchObject({
      might: 15,
      speed: 14,
      wits: 8,
      unspent_attribute_points: 2,
    });
    expect(() => play({ set: { 2: "Might 16" } })).toThrow("no cost for 16");
  });

  test("prices the score before a bonus", () => {
    const { sheet } = bought(page(LAYOUTS.down, "Add 2 to your Might."), ATTRIBUTES, { 2: "Might 17" });
    expect(sheet).toMatchObject({ might: 17, unspent_attribute_points: 9 });
  });

  test("gives points back for a score below the free one", () => {
    const { play } = game(
      page(table("Score | Cost", "8 | -2", "9 | -1", "10 | 0", "11 | 1", "12 | 20")),
      ATTRIBUTES,
    );
    expect(play({ set: { 2: "Might 12, Wits 8" } }).sheet).toMatchObject({
      speed: 10,
      wits: 8,
      unspent_attribute_points: 0,
    });
    expect(() => play({ set: { 2: "Wits 7" } })).toThrow("cannot be lowered that far");
  });

  test("is left to the player if its costs may be totals or steps", () => {
    const { sheet, tasks } = bought(page(table("Rank | Cost", "1 | 1", "2 | 3", "3 | 6")), ATTRIBUTES, {});
    expect(sheet.might).toBeUndefined();
    expect(tasks.map(({ reason }) => reason)).toContain("It is not clear what Attributes cost.");
  });
});

describe("gear", () => {
  const GOLD = "You start with 40 gold.";
  const SHELVES = {
    table: table("Item | Weight | Cost", "Rope | 2 | 5 gp", "Mail | 9 | 30 gp"),
    "coin in the header": table("Name | Price (gp)", "Rope | 5", "Mail | 30"),
    "no header": "All prices are in gold pieces.\n\n" + table(" | ", "Rope | 5", "Mail | 30"),
    list: "## Tools\n\n- Rope: 5 gp\n\n## Protection\n\n- Mail (30 gp)\n",
    line: "Rope (5 gp), Mail (30 gp), Lamp (8 gp)\n",
  };

  test.each(Object.entries(SHELVES))("is read from a price list: %s", (_, shelf) => {
    const { sheet, byHand } = bought(
      steps(GOLD, "Buy gear from [[Stores]] with your gold."),
      { "Stores.md": shelf },
      { 2: "Rope, Mail" },
    );
    expect([sheet.gold, sheet.gear, byHand]).toEqual([5, ["Rope", "Mail"], []]);
  });

  test.each([
    [[`${GOLD} Spend it on equipment.`, "Name your character."], 1],
    [[GOLD, "Purchase any items that you can afford from the Marketplace."], 2],
    [
      [
        "Roll 1d1 × 40 for your starting gold. You may use this to buy additional equipment if you like.",
        "Name your character.",
      ],
      1,
    ],
    [[GOLD, "**Buy equipment.** See the [[Marketplace]]."], 2],
  ])("%j", (all, step) => {
    expect(bought(steps(...all), { "Marketplace.md": SHELVES.table }, { [step]: "Mail" }).sheet.gold).toBe(
      10,
    );
  });

  test("counts as carried", () => {
    const page = steps(GOLD, "Buy armour with your gold.", "Your Guard is 10 + your Armour bonus.");
    const notes = { "Armour.md": table("Armour | Bonus | Cost", "Hide | +1 | 10 gp", "Mail | +3 | 30 gp") };
    expect(
      [bought(page, notes, { 2: "Mail" }), bought(page, notes, { 2: "" })].map(({ sheet }) => sheet.guard),
    ).toEqual([13, 10]);
  });

  const MIXED = table("Item | Cost", "Sword | 10 gp", "Torch | 5 sp", "Ship | varies");

  test("in another coin is left to the player", () => {
    const { play } = game(steps(GOLD, "Buy equipment with your gold."), { "Equipment.md": MIXED });
    expect(() => play({ set: { 2: "Torch" } })).toThrow(
      "priced in sp, and no rate says what that is in Gold",
    );
    expect(() => play({ set: { 2: "Ship" } })).toThrow("no plain price");
    expect(play().sheet).toMatchObject({ gold: 30, equipment: ["Sword"], to_confirm: ["gold"] });
  });

  test.each([
    ["in its note", "", "1 gp = 10 sp = 100 cp\n\n"],
    ["on the page", " Ten silver pieces make one gold piece.", ""],
  ])("in another coin is bought at the rate %s, with change", (_, here, there) => {
    const { sheet, byHand } = bought(
      steps(GOLD, `Buy equipment with your gold.${here}`),
      { "Equipment.md": there + MIXED },
      { 2: "Torch 3" },
    );
    expect([sheet.gold, byHand]).toEqual([38.5, []]);
  });

  test("with no price list, the money is still given", () => {
    const { sheet, tasks } = bought(
      steps("You have 200cr to spend on equipment.", "Name your character."),
      {},
      {},
    );
    expect([sheet.cr, tasks[0].reason]).toEqual([
      200,
      "Rollbook found no prices for equipment. If this is a purchase, link to its price list.",
    ]);
  });

  test("with two purses and no word on which, it is left to the player", () => {
    const { readingOf } = game(steps("You start with 40 gold and 9 silver.", "Buy equipment."), {
      "Equipment.md": table("Item | Cost", "Rope | 5"),
    });
    expect(readingOf("Buy")).toBe("by-hand");
  });
});

describe("lists of wares", () => {
  const SKILLS = steps("You have 10 points to spend.", "Skills cost 1 point per rank.");

  test.each([
    `## Skill changes\n\n- Skills in use\n  - Body skills: Swim, Climb\n- New skills\n  - Ride: for horses, camels and worse\n- Skills removed\n  - Pilot - Space, Hacking`,
    `## House rules\n\nThe following skills are available: Swim, Climb.\n\nThese skills are not available: Pilot - Space, Hacking.\n\nSome skills are new, and cost no more:\n\n- Ride`,
    `## Skills\n\n${list("Swim", "Climb", "Ride", "Hacking")}\n### Banned\n\n- Hacking`,
  ])("follow what the page adds and leaves out: %j", (more) => {
    const { play } = game(`${SKILLS}\n${more}\n`);
    expect(play({ set: { 2: "Swim 1, Climb 1, Ride 2" } }).sheet.points).toBe(6);
    expect(() => play({ set: { 2: "Hacking 1" } })).toThrow("not available in this game");
  });

  test("leave out those that a sentence says are not available", () => {
    const { play } = game(`${SKILLS}3. Swim and Ride are not available.\n`, {
      "Skills.md": list("Swim", "Climb", "Ride"),
    });
    expect(play({ set: { 2: "Climb 2" } }).sheet.points).toBe(8);
    expect(() => play({ set: { 2: "Ride 1" } })).toThrow("not available in this game");
  });

  test("a step's typed answer goes to its shop before a question of free text", () => {
    const page = steps("You have 10 points to spend.", "Choose your teacher. Skills cost 1 point per rank.");
    expect(bought(page, { "Skills.md": list("Swim", "Climb") }, { 2: "Swim 2, Old Meg" }).sheet).toEqual({
      points: 8,
      swim: 2,
      teacher: "Old Meg",
    });
  });

  test("may be headings, or a tree of nested items", () => {
    const notes = {
      "Skills.md": "## Swim\n\nIn water.\n\n## Climb\n\nOn walls.\n",
      "Tricks.md": "- Feint (2 points)\n  - Disarm (3 points)\n- Dodge (1 point)\n",
    };
    const { play } = game(`${SKILLS}3. Buy tricks with your points.\n`, notes);
    expect(play({ set: { 2: "Climb 2", 3: "Feint, Disarm" } }).sheet.points).toBe(3);
    expect(() => play({ set: { 2: "", 3: "Disarm" } })).toThrow("it needs Feint");
  });

  test("a row's rules are run, and a prerequisite that cannot be tested is a task", () => {
    const notes = {
      "Feats.md": table(
        "Feat | Cost | Prerequisite | Effect",
        "Burly | 2 | Grit 3+ | +1 Grit",
        "Sworn | 2 | an oath to a lord | —",
        "Titan | 2 | Grit 9 | —",
      ),
    };
    const { play } = game(steps("Your Grit is 3.", "You have 9 points to spend on feats."), notes);
    expect(play({ set: { 2: "Burly, Sworn" } })).toMatchObject({
      sheet: { grit: 4 },
      byHand: ["Sworn requires an oath to a lord."],
    });
    expect(play().sheet.feats).toEqual(["Burly"]);
  });

  test("a budget comes from its table, or from a result's note", () => {
    const notes = {
      "Hero Points.md": table("Tier | Hero Points", "1 | 10", "2 | 25"),
      "Skills.md": list("Swim", "Climb"),
    };
    const page = steps(
      "**Tier.** Ask around.",
      "Skills cost 2 hero points per rank. No skill may exceed your tier + 1.",
    );
    expect(bought(page, notes, { 1: "2", 2: "Swim 3" }).sheet).toMatchObject({ tier: 2, hero_points: 19 });
    const kin = {
      ...notes,
      "Kin.md": list("[[Elf]]", "[[Imp]]"),
      "Elf.md": "**Starting XP:** 30\n",
      "Imp.md": "**Starting XP:** 20\n",
    };
    expect(
      bought(steps("Choose your [[Kin]].", "Skills cost 2 XP per rank."), kin, { 1: "Imp", 2: "Swim 1" })
        .sheet.xp,
    ).toBe(18);
  });

  test("a class whose list is missing leaves the shop to the player", () => {
    const { play } = game(
      steps("Choose your [[Guilds|Guild]].", "Distribute 3 ranks among your guild skills."),
      { ...GUILD_NOTES, "Seer.md": "Odd people." },
    );
    expect(play({ set: { 1: "Seer" } }).tasks[0].reason).toBe("No note gives the Skills of Seer.");
  });
});

describe("near misses", () => {
  test("an unread price or limit puts the purchases in doubt", () => {
    const page = steps(
      "You have 9 points to spend.",
      "Skills cost 1 point per rank. Elvish skills are cheaper. No skill may outshine the teacher's maximum.",
    );
    const { sheet, byHand } = bought(page, { "Skills.md": list("Swim", "Climb") }, { 2: "Swim 2" });
    expect(byHand).toHaveLength(2);
    expect(sheet.to_confirm).toEqual(["points", "swim"]);
  });

  test("a point does not buy a rank where the price was not understood", () => {
    const { sheet } = bought(
      steps(
        "Distribute 9 points among your attributes. The price doubles past the third.",
        "Name your character.",
      ),
      ATTRIBUTES,
      {},
    );
    expect(sheet.might).toBeUndefined();
  });

  test("scores with a price and no start are not taken to be 0", () => {
    const { sheet, tasks } = bought(
      steps("You have 90 XP to spend.", "Attributes cost 10 XP times the new rank."),
      ATTRIBUTES,
      {},
    );
    expect([sheet.might, sheet.xp, tasks[0].reason]).toEqual([undefined, 90, "Nothing gives Might."]);
  });

  test("two prices for the same goods are not both run", () => {
    const { readingOf } = game(
      steps("You have 9 points to spend.", "Skills cost 1 point per rank. A skill costs 2 points per rank."),
      { "Skills.md": list("Swim", "Climb") },
    );
    expect(readingOf("A skill")).toBe("by-hand");
  });

  test("a tree that its list does not show is a task", () => {
    const { tasks } = bought(
      steps("You have 9 points to spend.", "Buy charms with your points, in order."),
      { "Charms.md": table("Charm | Cost", "Ward | 2", "Hex | 3") },
      {},
    );
    expect(tasks[0].reason).toBe("The list of Charms does not say which come first.");
  });

  test("a row of a table of offers that is not understood is a task, and the others run", () => {
    const page = `## 1. Points\n\nYou have 9 points to spend.\n\n${table("Purchase | Cost", "Skill | 2 per rank", "Noble birth | 5")}\n## 2. Name\n\nName your character.\n`;
    const { sheet, tasks } = bought(page, { "Skills.md": list("Swim", "Climb") }, { 1: "Swim 2" });
    expect([sheet.points, sheet.to_confirm]).toEqual([5, ["points"]]);
    expect(tasks[0].text).toBe("Noble birth costs 5");
  });

  test.each([
    ["If you are a seer, spend your points.", "—"],
    ["Seers spend their points as they like.", "—"],
    ["Spend your points.", "Seers only"],
    ["Spend your points.", "Add 1 to your points"],
  ])("a row of offers is not run for a knight under %j with the note %j", (lead, note) => {
    const offers = table("Purchase | Cost | Notes", `Skill | 2 per rank | ${note}`);
    const page = `## 1. Start\n\nChoose a calling: Knight or Seer. You have 9 points.\n\n## 2. Buy\n\n${lead}\n\n${offers}`;
    expect(bought(page, { "Skills.md": list("Swim", "Climb") }, { calling: "Knight" }).sheet.points).toBe(9);
  });

  test("a kind with no list is not taken for one bonus", () => {
    const { sheet } = bought(
      steps("You have 9 XP to spend.", "Raise any Off-Duty Trade for 2 XP per rank."),
      {},
      {},
    );
    expect(sheet).toEqual({ xp: 9, to_confirm: ["xp"] });
  });

  test.each(["Defense costs 2 XP per rank.", "Skills cost 1/2 times the new rank."])(
    "goods or a price that no list or rule settles are a task: %s",
    (sentence) => {
      const page = steps("You have 9 XP to spend.", `Name your character. ${sentence}`);
      expect(bought(page, { "Skills.md": list("Swim", "Climb") }, {}).byHand).toContain(sentence);
    },
  );

  test("a price is not put on the goods of an offer that was not understood", () => {
    const page = steps(
      "You have 9 XP to spend.",
      "You may spend favours owed to your family on skills. Each costs 1.",
    );
    expect(game(page, { "Skills.md": list("Swim", "Climb") }).readingOf("Each")).toBe("by-hand");
  });

  test("flaws with a value are not taken to cost it", () => {
    const { readingOf } = game(
      steps("You have 9 points to spend.", "Buy flaws with your points."),
      GUILD_NOTES,
    );
    expect(readingOf("Buy")).toBe("by-hand");
  });

  test("sentences that only look like prices keep their own meaning", () => {
    const page = steps(
      "Roll 3d6 for each of your attributes. No attribute may exceed 15.",
      "Luck: 2",
      "Your Guard starts at 4.",
    );
    const { sheet } = game(page, ATTRIBUTES).play({ dice: [6, 6, 6] });
    expect(sheet).toMatchObject({ might: 15, luck: 2, guard: 4 });
  });
});

describe("what is not understood about buying stays with the player", () => {
  const after = (...sentences) =>
    game(steps(`You have 30 Karma to spend. ${sentences.join(" ")}`), GUILD_NOTES);

  test("a price under an unknown label is not that of the item before", () => {
    const items = list("Buy ranks in skills.", "**Songs.** Each costs 5 Karma.").replaceAll("- ", "   - ");
    const { readingOf } = game(`1. You have 30 Karma to spend:\n${items}`, GUILD_NOTES);
    expect(readingOf("Each costs")).toBe("by-hand");
  });

  test("a limit is a task even where nothing was found on sale", () =>
    expect(after("Songs must be learned from a living teacher.").readingOf("Songs")).toBe("by-hand"));

  test("a remark that gives something is not passed over", () =>
    expect(after("A flaw costs 2 Karma, which gives you a free drink.").readingOf("A flaw")).toBe("by-hand"));
});

test.each(["Might may not exceed 1.", "If you are a seer, no attribute may exceed 4."])(
  "a limit for some wares or characters is a task that marks the scores: %s",
  (limit) => {
    const page = steps(
      "Choose a calling: Knight or Seer.",
      `Distribute 9 points among your attributes. ${limit}`,
    );
    const { sheet, byHand } = bought(page, ATTRIBUTES, { calling: "Seer" });
    expect(byHand).toEqual([limit]);
    expect(sheet.to_confirm).toContain("might");
  },
);
