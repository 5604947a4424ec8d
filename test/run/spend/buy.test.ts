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
