// The skills that each option names in a sentence: "Years on the river left you trained in Rowing and Haggling."
import type { Item } from "../../data/model.ts";
import { printLabel } from "../../language/print.ts";
import { SKILLS } from "../hobby.ts";
import { type Clues, type Habit, quoted, series, task } from "../idea.ts";
import { sentencesOf } from "../option-text.ts";
import { optionsFor } from "../options.ts";
import { CONDITIONAL, mentions, wordsOf } from "../words.ts";
import { columnsOf, onlyFor, thingGiven } from "./columns.ts";

const TRAINED = /\b(?:trained|training|proficien\w+|skilled) (?:in|with)\b(.*)|\bgains? the (.*) skills?\b/i;
const UNSURE = /\b(?:or|not|no|may|can|choose|choice|one|any|checks?|rolls?)\b|\d/i;

/** What follows the word for training, in each of an option's sentences that leaves nothing open. */
const trainingOf = (clues: Clues, option: Item): string =>
  sentencesOf(clues, option)
    .map(wordsOf)
    .filter((words) => !UNSURE.test(words) && !CONDITIONAL.test(words))
    .flatMap((words) => TRAINED.exec(words)?.slice(1).filter(Boolean) ?? [])
    .join(", ");

export const namedSkills: Habit = function* (clues) {
  for (const pick of clues.known.picks.filter(clues.isFresh)) {
    const { options = [] } = pick;
    const told = options.map((option) => trainingOf(clues, option));
    const isLabelled = columnsOf(clues, pick).some(({ name }) => thingGiven(name) === SKILLS);
    if (isLabelled || told.filter(Boolean).length * 2 <= options.length) continue;
    const [{ items = [], source } = {}] = optionsFor(clues, SKILLS.names, undefined, false);
    const list = printLabel(clues.known.like("Skills")?.label ?? "Skills");
    const rules = options.flatMap((option, at) => {
      const own = items.map(({ label }) => label).filter((name) => mentions(told[at] ?? "", name));
      const rule = `Add ${series(own.map(quoted))} to ${list} (no duplicates).`;
      return onlyFor(
        pick,
        [option],
        [own.length > 0 ? rule : task(`Note the skills of your ${pick.label}.`)],
      );
    });
    if (source && rules.some((rule) => rule.includes(": Add ")))
      yield [{ rules, summary: `the ${pick.label}'s skills`, reads: [source] }];
  }
};
