// What a step only names, or no step gives, made as the note or section about it says.
import { noteItem } from "../../data/contents.ts";
import { type Item, textItem } from "../../data/model.ts";
import { speaksOfLater } from "../../english/outline/timing.ts";
import { contentOf, type Unit } from "../../english/outline/units.ts";
import { madeBy } from "../../language/effects.ts";
import { linksIn } from "../../notes/text.ts";
import { linked, placesCalled } from "../find.ts";
import {
  DERIVED_TITLES,
  HP,
  INITIATIVE,
  MONEY,
  SCORE_TITLES,
  SCORES,
  SLOTS,
  SPEED,
  type Thing,
  thingCalled,
} from "../hobby.ts";
import { type Clues, forNow, type Habit, type Idea, isOfOption } from "../idea.ts";
import { rulesAmong } from "../known.ts";
import { leaving } from "../left-out.ts";
import { mentions, thingsIn, wordsOf } from "../words.ts";
import { amounts } from "./amounts.ts";
import { scores } from "./scores.ts";

const MAX_PLACES = 3;

/** Something to look for, and the habit that would make it. */
interface Topic {
  readonly titles: readonly string[];
  readonly habit: Habit;
  readonly isNamedIn: (words: string) => boolean;
  readonly isMadeBy: (idea: Idea) => boolean;
}

function cluesAt(clues: Clues, { label, passage, section }: Item): Clues[] {
  if (!passage || (passage.note === clues.note && section?.heading?.start === clues.start)) return [];
  const { note, blocks } = passage;
  const units = forNow(contentOf(note, blocks).units);
  const own = { note, blocks, units, title: label, start: section?.heading?.start ?? -1 };
  return [{ ...clues, ...own, done: new Set(), laterTitles: [], isLast: false, isIntro: false }];
}

/** An idea from another place, with its sentence there as evidence. `covers` are the step's own sentences. */
function citing(idea: Idea, { note: { path } }: Clues, covers: readonly Unit[]): Idea {
  const said = (idea.covers ?? [])
    .slice(0, 1)
    .map(({ text, line }) => ({ ...textItem(text.plain), path, line }));
  return { ...idea, covers, reads: [...said, ...(idea.reads ?? [])] };
}

/** The topic's ideas from the first place that has any, then a task for what else that place does to the values. */
function* borrowed(clues: Clues, { titles, habit, isNamedIn, isMadeBy }: Topic): Generator<readonly Idea[]> {
  const naming = clues.units.filter((unit) => isNamedIn(wordsOf(unit)) && !/\d/.test(wordsOf(unit)));
  const isAsked =
    isNamedIn(clues.title) ||
    naming.some((unit) => /^(?:roll|calculate|determine|work out)\b/i.test(wordsOf(unit)));
  if (!(clues.isLast || (isAsked && !clues.isIntro && !clues.laterTitles.some(isNamedIn)))) return;
  const links = clues.units.flatMap(({ text }) => linksIn(text)).filter(({ label }) => isNamedIn(label));
  const places = new Set([
    ...links.flatMap((link) => linked(clues, link) ?? []),
    ...placesCalled(clues, titles),
  ]);
  for (const there of [...places].flatMap((place) => cluesAt(clues, place)).slice(0, MAX_PLACES)) {
    const [ideas] = [...habit(there)].map((each) => each.filter(isMadeBy)).filter((each) => each.length > 0);
    if (!ideas) continue;
    const before = new Set(clues.known.values);
    yield ideas.map((idea) => citing(idea, there, naming.slice(0, 1)));
    // Only the rest of the same section is about the same way of making them.
    const covered = ideas.flatMap(({ covers = [] }) => covers);
    const rest = there.units.filter(
      (unit) => !covered.includes(unit) && unit.headings.at(-1) === covered[0]?.headings.at(-1),
    );
    const made = clues.known.values.filter((value) => !before.has(value));
    const rules = leaving(there, rest, []).filter((line) =>
      made.some(({ label }) => mentions(line.split("(may change ")[1] ?? "", label)),
    );
    if (rules.length > 0) yield [{ rules, summary: "" }];
    return;
  }
}

export const scoresElsewhere: Habit = (clues) =>
  clues.known.scores.length + clues.later.scores.length > 0
    ? []
    : borrowed(clues, {
        titles: [...SCORE_TITLES, "Generating Ability Scores"],
        habit: scores,
        isNamedIn: (words) => SCORES.test(words) && !/\b(?:modifiers?|derived|secondary)\b/i.test(words),
        isMadeBy: () => true,
      });

/** Only hit points and money are rolled. A figure that follows from nothing may be anyone's, unless it is a start. */
function numberTopic(thing: Thing): Topic {
  const isMadeBy = ({ rules, covers = [] }: Idea): boolean => {
    const [made] = rulesAmong(rules.join("\n")).flatMap(madeBy);
    const isStart = covers.some((unit) =>
      /\b(?:start|begin|new character|(?:first|1st)[ -]level)/i.test(wordsOf(unit)),
    );
    const isSure = /d\d/.test(rules[0] ?? "")
      ? isStart && [HP, MONEY].includes(thing)
      : isStart || / to .*\p{Lu}/u.test(rules[0] ?? "");
    return (
      rules.length === 1 &&
      /^Set /.test(rules[0] ?? "") &&
      thingCalled(made?.name.label ?? "") === thing &&
      isSure
    );
  };
  const isNamedIn = (words: string): boolean => thingsIn(words).some((each) => each.thing === thing);
  return {
    titles: thing.names.flatMap((name) => [name, `Starting ${name}`]),
    habit: amounts,
    isNamedIn,
    isMadeBy,
  };
}

/** The numbers that follow from the scores, wherever the page or a note on such numbers gives their formulas. */
export const derivedElsewhere: Habit = function* (clues) {
  if (!clues.isLast || clues.known.scores.length === 0) return;
  const hasScore = (words: string): boolean =>
    /\b[A-Z]{3}\b/.test(words) || clues.known.namedIn(words).some(({ group }) => group);
  const places = [noteItem(clues.note), ...placesCalled(clues, DERIVED_TITLES)].slice(0, MAX_PLACES);
  const isDerived = ({ rules: [rule = "", ...doubts] }: Idea): boolean =>
    /^Set /.test(rule) &&
    !/d\d|roll\(/.test(rule) &&
    doubts.length === 0 &&
    clues.known.namedIn(rule.replace(/.*? to /, "")).some(({ group }) => group);
  for (const there of places.flatMap((place) => cluesAt(clues, place))) {
    // What an option's section says is that option's own.
    const units = there.units.filter((unit) => !isOfOption(unit, there) && !speaksOfLater(wordsOf(unit)));
    const done = new Set(units.filter((unit) => !hasScore(wordsOf(unit))));
    for (const ideas of amounts({ ...there, units, done }))
      yield ideas.filter(isDerived).map((idea) => citing(idea, there, []));
  }
};

export const numbersElsewhere: Habit = function* (clues) {
  const { known, later } = clues;
  for (const thing of [HP, MONEY, SPEED, INITIATIVE, SLOTS]) {
    const [name = ""] = thing.names;
    if (!(known.like(name) ?? later.like(name))) yield* borrowed(clues, numberTopic(thing));
  }
};
