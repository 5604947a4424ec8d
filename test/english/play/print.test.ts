import { expect, test } from "vitest";
import { parseInline } from "../../../src/notes/parse.ts";
import { readingsOf } from "../../../src/english/bind/readings.ts";
import { game, steps } from "../reading.ts";

const rulesOf = (sentence) => readingsOf(parseInline(sentence)).candidates[0]?.rules;

test.each([
  [
    "This is for characters made with [[Making]], after [[Dawn]].",
    "Run this on characters with [[Making]] and [[Dawn]].",
  ],
  ["Run this on any character who has Luck and Grit.", "Run this on characters with Luck and Grit."],
  [
    "The player whose Luck is nearest to the result becomes cursed; the GM breaks ties.",
    "The character whose Luck is closest to the roll is cursed.",
  ],
  [
    "Lay everyone's Fame end to end, starting at 1, to give each a range.",
    "Lay the party's Fame end to end as ranges.",
  ],
  [
    "The cursed character loses 2 Grit, and all other characters lose 1 Wit.",
    "If you are cursed, change Grit by -2. If someone else is cursed, change Wit by -1.",
  ],
  ["Everyone else adds 1 to Grit.", "For everyone else, change Grit by 1."],
  ["If the roll matches your Luck exactly, add 1 to Wit.", "If Luck is exactly Party Roll, change Wit by 1."],
  ["You are hasted for this scene.", "You become hasted until the end of the scene."],
  ["You stop being weary.", "You are no longer weary."],
  ["That bonus ends with the scene.", "This lasts until the end of the scene."],
  ["Both bonuses last for this day.", "These changes last until the end of the day."],
  ["Ask the GM for the Award (min 1, max 30).", "Ask for Award (min 1; max 30)."],
  ["Announce that the gate opens.", "Announce that the gate opens."],
  ["The GM can spend 3 threats to increase your Dread by 1.", "You may spend 3 Threat to change Dread by 1."],
  ["You may spend a Triumph to find a way out.", "You may spend 1 Triumph to find a way out."],
])("%s", (sentence, plain) => {
  expect(rulesOf(sentence)).toBeDefined();
  expect(plain.split(/(?<=\.) /).flatMap(rulesOf)).toEqual(rulesOf(sentence));
});

test("what follows a trade is part of it, and never runs for free", () => {
  const [trade, ...rest] = rulesOf("You may spend 1 Advantage to add 1 to Grit and set Dread to 0.");
  expect([trade.words, rest]).toEqual(["add 1 to Grit and set Dread to 0", []]);
});

test("a page knows the values of the procedures that it names, with no character", () => {
  const notes = {
    "Making.md": steps("Roll 1d2 for your kin: 1 otter, 2 badger.", "Roll 1d6 for Grit."),
    "Dawn.md":
      "Run this on characters made with [[Making]], after [[Page]].\n\n" +
      steps("Roll 1d6 for the party.", "You become awake."),
  };
  const page = steps(
    "If you are awake, add 1 to Grit.",
    "If you are an otter, add 2 to Grit.",
    "Add the Party Roll to Grit.",
  );
  const { readingOf } = game(`Run this on characters with [[Dawn]].\n\n${page}`, notes);
  expect(["If you are awake", "If you are an otter", "Add the Party"].map(readingOf)).toEqual([
    "rule",
    "rule",
    "by-hand",
  ]);
});

test("a page that does not say whom it is for, or names a missing note, says so", () => {
  const reasonOf = (sentence) => game(steps(sentence)).procedure.sentences[0].reason;
  expect(reasonOf("Run this on characters made with [[Nowhere]].")).toContain(
    '"Nowhere" is not in the vault',
  );
  expect(reasonOf("Ask for your Mood (min 0).")).toContain("Run this on characters made with");
});
