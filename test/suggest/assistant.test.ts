import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { plainValues } from "../../src/characters/sheet.ts";
import { atOnce } from "../../src/notes/paced.ts";
import { call, vaultWith } from "../cli/harness.ts";
import { GAME, opened, PAGE } from "./games.ts";

const section = (heading, rules) => `## ${heading}\n\n\`\`\`rules\n${rules}\n\`\`\`\n`;
const briefOf = (notes, path = PAGE) => atOnce(opened(notes, path).brief());
const answered = (answer, notes = GAME) => atOnce(opened(notes).withAnswer(answer));
const CLASS = 'Choose Class from the notes in "Classes" where gives(it, "Hit Dice").';
const PRIVATE = {
  "Health.md": "The doctor said that my blood pressure is 140.\n",
  "Career/Class reunion.md": "I start the new job on 3 May.\n",
  "Sessions/Night 4.md": "Her secret: she rolled 1d20 and lied about it.\n",
};

/** The setup with the answer's own rules accepted for every step that has some. */
function accepted(answer) {
  const { setup: start } = answered(answer);
  return start.steps.reduce((setup, { key }) => {
    const [first] = atOnce(setup.suggest(key, 1));
    return first?.from === "answer" ? setup.accept(first) : setup.passOver(key);
  }, start);
}

describe("the brief", () => {
  test("has the page, the classes' fields and the language", () => {
    const brief = briefOf(GAME);
    for (const part of ["tucked in a boot", "[[Reeve#Advancement]]", "Hit Dice | 1d8", "# The rule language"])
      expect(brief).toContain(part);
  });

  test("holds nothing of the vault's private notes, not even their names", () => {
    expect(briefOf({ ...GAME, ...PRIVATE })).not.toMatch(/blood pressure|new job|secret|reunion|Night 4/);
  });

  test("follows links through several notes, and leaves out a translation", () => {
    const brief = briefOf(
      {
        "en/Heroes.md": "1. Pick one of the [[Packs]].\n",
        "en/Packs.md": "| Pack | Holds |\n| --- | --- |\n| Scout | [[Sling]] |\n",
        "Wares/Sling.md": "Range: 40 paces\n",
        "fr/Heroes.md": "1. Lancez 3d6.\n",
        "fr/Packs.md": "Une fronde fait 1d4.\n",
      },
      "en/Heroes.md",
    );
    expect(brief).toContain("Range: 40 paces");
    expect(brief).not.toContain("fronde");
  });

  test("of a long book keeps its size, and drops story before a starting number", () => {
    const story = "The tide came in over the old sea wall, and nobody on the quay could say why. ".repeat(8);
    const tales = Array.from({ length: 900 }, (_, at) => `## Tale ${at}\n\n${story}\n`);
    const brief = briefOf({
      [PAGE]: "1. Work out your **Grit** as [[Rules]] says.\n",
      "Rules.md": `${tales.join("\n")}\n## Last words\n\n${story}You start with 7 Grit. ${story}\n`,
    });
    expect(brief).toContain("You start with 7 Grit.");
    expect(brief.length).toBeLessThan(280_000);
  });
});

describe("an answer", () => {
  test("has each fault named by its line, and that line offered as a task", () => {
    const answer = `Here you are!\n${section("Purse", "Set Silver to 2d6.")}${section("Hit Points", "Set HP to Vim + 1.")}`;
    const { setup, faults, report } = answered(answer);
    expect(faults).toEqual([{ line: 10, reason: expect.stringContaining("Nothing gives Vim") }]);
    expect(report).toContain("Set HP to Vim + 1.");
    expect(atOnce(setup.suggest("Purse"))[0]).toMatchObject({ from: "answer", rules: "Set Silver to 2d6." });
    expect(atOnce(setup.suggest("Hit Points"))[0].leftOut).toMatchObject([{ text: "Set HP to Vim + 1." }]);
  });

  test("gets all its faults in one round, and none that only follows from another", () => {
    const rules = [
      CLASS,
      "Let Base be 2 +* 3.",
      "Set Guard to Base + 1.",
      "Set Pace to Class's Stride.",
      "Set Twice to Pace * 2.",
      'If Class is "Tinker": Set HP to Class\'s Hit Dice + 1.',
    ];
    const { faults } = answered(section("Class", rules.join("\n")));
    expect([...new Set(faults.map(({ line }) => rules[line - 4]))]).toEqual([rules[1], rules[3], rules[5]]);
  });

  test("is told each value's range, and which are on only some sheets", () => {
    const rules = `${CLASS}\nSet HP to max(roll(Class's Hit Dice)).\nIf Class is "Reeve": Set Seal to 1.`;
    const { report } = answered(section("Class", rules));
    expect(report).toContain("- hp: 4 to 8\n");
    expect(report).toMatch(/- seal: 1 \(\d of \d+ characters\)/);
  });

  test("is shown the game's notes that it asks for, and no others", () => {
    const asking = 'Show [[Reeve#Advancement]]\nShow [[Health]]\nShow "Career"\nShow "Classes"\n';
    const { report } = answered(section("Purse", "Set Silver to 1.") + asking, { ...GAME, ...PRIVATE });
    expect(report).toContain("| 2 | 900 | +3");
    expect(report).toContain("Trade, Whistle");
    expect(report).toContain("The game's notes have no [[Health]].");
    expect(report).not.toMatch(/blood pressure|new job/);
  });

  test("is shown little of what those notes only link to", () => {
    const names = Array.from({ length: 30 }, (_, at) => `Heron ${at}`);
    const gifts = (name) =>
      Array.from({ length: 20 }, (_, at) => `- **Gift ${at}:** ${name} starts with +${at} hit points.\n`);
    const notes = {
      ...GAME,
      ...Object.fromEntries(names.map((name) => [`${name}/${name}.md`, gifts(name).join("")])),
      [PAGE]: `${GAME[PAGE]}\nSee [[Birds]].\n`,
      "Birds.md": names.map((name) => `- [[${name}]]\n`).join(""),
    };
    const { report } = answered(`${section("Purse", "Set Silver to 1.")}Show [[Birds]]\n`, notes);
    expect(report).toContain("Heron 29");
    expect(report.length).toBeLessThan(12_000);
  });

  test("is told how many faults are on how many lines", () => {
    const { faults, report } = answered(section("Class", `${CLASS}\nSet Pace to Class's Stride.`));
    expect(faults.length).toBeGreaterThan(1);
    expect(report).toContain(`Rollbook found ${faults.length} faults on 1 line.`);
  });

  test("with any lines broken still runs, and gives no number that is wrong and not in doubt", () => {
    const lines = [
      "Assign 4 and 4 to Might and Wits.",
      "For each Score in Scores:",
      "  Set {Score} Bonus to {Score} - 1.",
      "  Change {Score} by 1.",
      "Let Base be Might * 2.",
      "If Wits > 2:",
      "  Set Guard to Base + Might Bonus.",
      "Otherwise: Set Guard to 1.",
      "Change Guard by 3.",
      "Set Purse to 9.",
      'Buy ranks in Arts from "Song" with Purse at 2 (max 3).',
      "Change 2 of Scores by 2.",
    ];
    const sheetOf = (all) => {
      const setup = accepted(section("Abilities", all.join("\n")));
      expect(atOnce(setup.faults())).toEqual([]);
      return plainValues(atOnce(setup.sample()));
    };
    const whole = sheetOf(lines);
    expect(whole).toMatchObject({ might: 7, purse: 3, song: 3 });
    const damage = fc.constantFrom(
      (line) => line.replace(/(\d)([^\d]*)$/, "$1 + Vim$2"),
      (line) => line.replace(/[.:]$/, " ((("),
    );
    fc.assert(
      fc.property(fc.dictionary(fc.nat(lines.length - 1).map(String), damage, { maxKeys: 3 }), (broken) => {
        const { to_confirm: doubted = [], ...values } = sheetOf(
          lines.map((line, at) => broken[at]?.(line) ?? line),
        );
        for (const [key, value] of Object.entries(values))
          if (typeof value === "number" && !doubted.includes(key))
            expect([key, value]).toEqual([key, whole[key]]);
      }),
      { numRuns: 40 },
    );
  });

  test("with a fault is saved from the command line only despite it", async () => {
    const vault = vaultWith({
      ...GAME,
      "answer.txt": section("Purse", "Set Silver to 5.\nSet Gold to Vim."),
    });
    const saved = `${vault}/Character Creation ruleset.md`;
    expect((await call(vault, "suggest", PAGE, "--from", "answer.txt", "--accept")).code).toBe(1);
    expect(fs.existsSync(saved)).toBe(false);
    await call(vault, "suggest", PAGE, "--from", "answer.txt", "--accept", "--despite-faults");
    expect(fs.readFileSync(saved, "utf8")).toMatch(
      /Set Silver to 5\.\nLeave "Set Gold to Vim\." .*gives Gold/,
    );
  });
});

test.each(["", section("The rest of the page", "Pass over this step.")])(
  "an answer is saved as it was tried, without the sections that are no steps: %j",
  (more) => {
    const book =
      "## Making a character\n\nYou start with some luck.\n\nIt helps.\n\n## Storms\n\nYour Luck is 1.\n";
    const notes = { "Book.md": `${book}\n## Tides\n\nThey come and go.\n` };
    const answer = section("Making a character", "Set Luck to 4.") + more;
    const { setup: start, faults } = atOnce(opened(notes, "Book.md").withAnswer(answer));
    const setup = start.steps.reduce((each, { key }) => {
      const [first] = atOnce(each.suggest(key, 1));
      return first?.from === "answer" ? each.accept(first) : each;
    }, start);
    expect([faults, plainValues(atOnce(setup.sample()))]).toEqual([[], { luck: 4 }]);
  },
);
