import { describe, expect, test } from "vitest";
import { game } from "../../english/reading.ts";
import { list, table } from "./shops.ts";

const block = (...lines) => `## 1. Buy\n\n\`\`\`rules\n${lines.join("\n")}\n\`\`\`\n`;

const NOTES = {
  "Stores.md": [
    "## Arms",
    table(
      "Weapon | Cost | Weight",
      "Club | 5 sp | 3",
      "Sword | 10 gp | 4",
      "Pike | 6 gp | 9",
      "Fist | — | 0",
    ),
    "## Armour",
    table("Armour | Cost (gp)", "Hide | 8", "Mail | 30"),
    "## Sundries",
    list("Rope: 1 gp", "Chalk: 2 cp"),
  ].join("\n\n"),
  "Skills.md": list("Swim", "Climb", "Hide in Shadows"),
  "Tricks.md": table(
    "Trick | Cost | Needs",
    "Feint | 2 | —",
    "Disarm | 3 | Feint, Swim 2",
    "Vow | 1 | a patron",
  ),
  "Costs.md": table("Score | Cost", "8 | 0", "9 | 1", "10 | 3"),
};
const RATE = 'rate "1 gp = 10 sp = 100 cp"';
const shop = (...lines) => {
  const { play } = game(block("Set Gold to 40.", "Set Points to 10.", "Set Might to 5.", ...lines), NOTES);
  return { play, buy: (picks) => play({ set: { 1: picks } }).sheet };
};

describe("things", () => {
  test("several rules with one budget are one shop, with change at the stated rate", () => {
    const { play, buy } = shop(
      `Buy Weapons from [[Stores#Arms]] with Gold at its Cost (${RATE}).`,
      "Buy Armour from [[Stores#Armour]] into Gear with Gold at its Cost (at most 1).",
    );
    expect(buy("Club 3, Mail")).toMatchObject({ gold: 8.5, weapons: ["Club (×3)"], gear: ["Mail"] });
    expect(() => buy("Hide, Mail")).toThrow("at most 1 of these Armour");
    expect(play({ auto: false }).question).toMatchObject({ key: "buy:gold", left: 40 });
  });

  test.each(["its Cost", "2 × its Cost", "max(1, its Cost)"])(
    "a price of %s never takes one coin for another",
    (price) => {
      const { buy } = shop(`Buy Weapons from [[Stores#Arms]] with Gold at ${price}.`);
      expect(() => buy("Club")).toThrow("priced in sp, and no rate says what that is in Gold");
      expect(() => buy("Fist")).toThrow("no plain price");
    },
  );

  test("a price is any formula of the ware's fields", () => {
    const { buy } = shop(
      `Buy Weapons from [[Stores#Arms]] with Gold at 2 × its Cost + its Weight (${RATE}).`,
    );
    expect(buy("Club").gold).toBe(36);
  });

  test("a weight is no coin, so a price needs its number", () => {
    const notes = { "Loads.md": table("Load | Weight", "Tent | 5 lb") };
    const buy = (price) =>
      game(block("Set Room to 9.", `Buy Loads from [[Loads]] with Room at ${price}.`), notes).play({
        set: { 1: "Tent" },
      });
    expect(() => buy("its Weight")).toThrow("no rate says what that is in Room");
    expect(buy("number(its Weight)").sheet.room).toBe(4);
  });

  test("wares() reads a whole note of price lists", () => {
    const { buy } = shop(`Buy Gear from wares([[Stores]]) with Gold at its Price (${RATE}).`);
    expect(buy("Sword, Hide, Chalk").gold).toBe(21.98);
  });

  test("a closed ware says why, and a condition follows the purchases", () => {
    const { buy } = shop(
      "Buy Weapons from [[Stores#Arms]] where its Weight is at most Might and count(Armour) = 0 with Gold at its Cost.",
      "Buy Armour from [[Stores#Armour]] with Gold at its Cost.",
    );
    expect(() => buy("Pike")).toThrow("only where its Weight");
    expect(buy("Sword, Hide").gold).toBe(22);
    expect(() => buy("Hide, Sword")).toThrow("Sword cannot be bought");
  });

  test("a rule under a condition joins the shop only where that holds", () => {
    const { buy } = shop(
      "Buy Armour from [[Stores#Armour]] with Gold at its Cost.",
      "If Might > 9: Buy Weapons from [[Stores#Arms]] with Gold at its Cost.",
    );
    expect(() => buy("Sword")).toThrow("Sword");
  });

  test("an automatic answer buys what is usual first, and no more of those", () => {
    const { play } = shop(
      `Buy Weapons from [[Stores#Arms]] with Gold at its Cost (${RATE}; usually 1).`,
      'Buy Armour from [[Stores#Armour]] with Gold at its Cost (at most 1; usually ("Mail", "Hide")).',
    );
    for (const seed of "abcdefgh") {
      const { weapons, armour, gold } = play({ seed }).sheet;
      expect([weapons.length, armour, gold >= 0]).toEqual([1, ["Mail"], true]);
    }
  });
});

describe("ranks", () => {
  const SKILLS = "Buy ranks in Skills from [[Skills]] with Points at New Rank (max 3; at most 1 at rank 3).";

  test("each is priced by its own rank, and later rules read them all", () => {
    const { buy } = shop(SKILLS, "Set Speed to Swim + Climb.");
    expect(buy("Swim 3")).toEqual({ gold: 40, points: 4, might: 5, swim: 3, climb: 0, speed: 3 });
    expect(() => buy("Swim 4")).toThrow("may not pass rank 3");
  });

  test("a table of costs ends where it has no row", () => {
    const cost = (rank) => `the Cost in [[Costs]] for ${rank}`;
    const { buy } = shop(
      `Buy ranks in Scores from "Wits" or "Grace" with Points at ${cost("New Rank")} - ${cost("(New Rank - 1)")} (starting at 8).`,
    );
    expect(buy("Wits 10")).toMatchObject({ wits: 10, grace: 8, points: 7 });
    expect(() => buy("Wits 11")).toThrow("no row for 11");
  });

  test("prerequisites are read from a field, and one that cannot be tested is a task", () => {
    const { play, buy } = shop(
      SKILLS,
      "Buy Tricks from [[Tricks]] with Points at its Cost (once each; requiring its Needs).",
    );
    expect(() => buy("Feint, Disarm")).toThrow("it needs Swim 2");
    expect(buy("Disarm, Feint, Swim 2").points).toBe(2);
    expect(play({ set: { 1: "Vow" } }).byHand).toEqual(["Vow requires a patron."]);
  });
});

test.each([
  ["Buy Weapons from [[Stores#Arms]] with Gold at its Prize.", "has no Prize"],
  ["Buy ranks in Skills from [[Skills]] with Points at its Cost.", "has no Cost"],
  ['Buy Weapons from [[Stores#Arms]] with Gold at its Cost (rate "ten to one").', "is no rate"],
  ["Buy ranks in Skills from [[Skills]] with Points at 1 (max Swimm).", "Nothing gives Swimm"],
  ["Buy Weapons from [[Stores#Arms]] with Silver at its Cost.", "Nothing gives Silver"],
])("a fault names its line: %s", (line, cause) => {
  expect(() => shop(line).play()).toThrow(new RegExp(`Page.md:7: .*${cause}`));
});

describe("a ware in two rules follows the one that sells it", () => {
  const HEAVY = 'Buy Heavy from [[Stores#Armour]] where it is "Mail" with Gold at its Cost';
  const LIGHT = 'Buy Light from [[Stores#Armour]] where it is "Hide" with Gold at its Cost';

  test("into its list", () => {
    const sheet = shop(`${HEAVY}.`, `${LIGHT}.`).buy("Hide, Mail");
    expect(sheet).toMatchObject({ heavy: ["Mail"], light: ["Hide"], gold: 2 });
  });

  test("in whether it is sold once", () => {
    expect(shop(`${HEAVY} (once each).`, `${LIGHT}.`).buy("Hide 2").light).toEqual(["Hide (×2)"]);
    expect(() => shop(`${HEAVY}.`, `${LIGHT} (once each).`).buy("Hide 2")).toThrow("you have it already");
  });

  test("in what is usually bought", () => {
    expect(shop(`${HEAVY} (usually 0).`, `${LIGHT} (usually 1).`).play().sheet.gold).toBe(32);
    expect(shop(`${HEAVY} (usually 2).`, `${LIGHT} (usually 0).`).play().sheet.gold).toBe(10);
    expect(shop(`${HEAVY} (usually 0).`, `${LIGHT}.`).play().sheet.gold).toBe(32);
  });

  test("in where it starts, and what selling it gives", () => {
    const { buy } = shop(
      'Buy ranks in Arts from [[Skills]] where it is "Swim" with Points at 1 (starting at 2).',
      'Buy ranks in Arts from [[Skills]] where it is "Climb" with Points at 3 (starting at 5; down to 4).',
    );
    expect(buy("Swim 3")).toMatchObject({ swim: 3, climb: 5, points: 9 });
    expect(buy("Climb 4")).toMatchObject({ swim: 2, climb: 4, points: 13 });
  });
});

describe("among the rules of one shop", () => {
  const ARMOUR = "Buy Armour from [[Stores#Armour]] with Gold at its Cost.";
  const NO_ARMS = [
    "Let Allowed be [[Stores#Arms]] where its Weight > 20.",
    "Buy Arms from Allowed with Gold at 1.",
  ];

  test("one with nothing for this character sells nothing", () => {
    expect(shop(...NO_ARMS, ARMOUR).buy("Hide")).toMatchObject({ armour: ["Hide"], gold: 32 });
    const { sheet, byHand } = shop(...NO_ARMS).play();
    expect([sheet.gold, byHand]).toEqual([40, []]);
  });

  test.each([
    ["Buy Arms from the sections of [[Skills]] with Gold at 1.", "nothing in the list of Arms"],
    ["Buy Arms from the rows of [[Stores]] with Gold at 1.", "has 2 tables"],
    ["Buy Arms from [[Stores#Arms]] with Gold at its Price.", "has no Price"],
    ["Buy Arms from [[Stores#Arms]] where its Reach > 1 with Gold at 1.", "has no Reach"],
    ["Buy Arms from [[Stores#Arms]] with Gold at 1 (max its Stock).", "has no Stock"],
    ["If Might: Buy Arms from [[Stores#Arms]] with Gold at 1.", "is no condition"],
  ])("a fault is on its own line: %s", (rule, reason) => {
    expect(() => shop(ARMOUR, rule).play()).toThrow(new RegExp(`:8: .*${reason}`));
  });
});

test("ranks start at 0 in a group too, but wait for a rule that gives them", () => {
  const rules = [
    'Buy ranks in Arts from "Song" and "Tale" with Points at 1.',
    "Group Song and Tale as Arts.",
  ];
  expect(shop(...rules).buy("Song 2")).toMatchObject({ song: 2, tale: 0, points: 8 });
  expect(shop(...rules, "Set Song to 3.").buy("Song 4")).toMatchObject({ song: 4, points: 9 });
});

test("a qualifier takes one of two values without brackets", () => {
  const { buy } = shop(
    'Buy ranks in Arts from [[Skills]] with Points at 1 (max 1 if it is "Swim" otherwise 3; min 0).',
  );
  expect(buy("Climb 3").climb).toBe(3);
  expect(() => buy("Swim 2")).toThrow("may not pass rank 1");
  const usual = shop('Choose Art from [[Skills]] (usually "Swim" if Might > 9 otherwise "Climb").');
  expect(usual.play().sheet.art).toBe("Climb");
});
