// A number that the game, somewhere else, has a score add to. It is marked to confirm, so that it is never silently short.
import { speaksOfLater } from "../../english/outline/timing.ts";
import type { Unit } from "../../english/outline/units.ts";
import { placesCalled } from "../find.ts";
import { AC, IN_PLAY, LEVEL, MONEY, SCORE_TITLES, thingCalled, XP } from "../hobby.ts";
import { type Clues, type Habit, task } from "../idea.ts";
import { isAmount, type KnownValue } from "../known.ts";
import { sentencesOf } from "../option-text.ts";
import { mentions, thingsIn, titlesOver, wordsOf } from "../words.ts";

const MAX_PLACES = 2;
const ADDS = /[\p{L}\d)] ?\+ ?\p{L}|\b(?:add(?:s|ed|ing)?|plus|modif\w+|bonus)\b/iu;

/** The sentences that add something, and name a value or stand under its name: on the page, or where it or the scores are told of. */
function sentencesOn(clues: Clues, value: KnownValue): Unit[] {
  const names = thingCalled(value.label)?.names ?? [value.label];
  const places = [...placesCalled(clues, names)].slice(0, MAX_PLACES);
  const scores = [...placesCalled(clues, SCORE_TITLES)].slice(0, MAX_PLACES);
  const isUnder = (unit: Unit, title: string): boolean =>
    names.some((name) => mentions(titlesOver(unit, title)[0] ?? "", name));
  const isOn = (title: string) => (unit: Unit) =>
    ADDS.test(wordsOf(unit)) && (isUnder(unit, title) || clues.known.namedIn(wordsOf(unit)).includes(value));
  return [
    ...clues.units.filter(isOn(clues.title)),
    ...clues.pageUnits.filter(isOn("")),
    ...places.flatMap((place) => sentencesOf(clues, place).filter(isOn(place.label))),
    ...scores.flatMap((place) => sentencesOf(clues, place).filter(isOn(""))),
  ];
}

export const addedScores: Habit = function* (clues) {
  const { known, isFresh } = clues;
  const hasScore = (words: string): boolean =>
    known.namedIn(words).some(({ group }) => group) ||
    thingsIn(words).some(({ thing, name }) => thing.kind === "score" && /^\p{Lu}/u.test(name));
  const isAdding = (words: string, value: KnownValue): boolean =>
    hasScore(words) &&
    !speaksOfLater(words) &&
    words
      .split(/,? and /)
      .some(
        (clause, _, all) =>
          ADDS.test(clause) &&
          !IN_PLAY.test(clause) &&
          (all.length === 1 || known.namedIn(clause).includes(value)),
      );
  for (const value of known.values.filter((each) => isFresh(each) && isAmount(each) && !each.group)) {
    const isApart = [AC, LEVEL, XP, MONEY, undefined].includes(thingCalled(value.label));
    if (isApart || known.rulesOn(value).some((rule) => hasScore(rule) || rule.includes("(may change")))
      continue;
    const words = sentencesOn(clues, value)
      .map((unit) => {
        const [title = ""] = titlesOver(unit, "");
        return known.named(title)?.group ? `${title}: ${wordsOf(unit)}` : wordsOf(unit);
      })
      .find((each) => isAdding(each, value));
    if (words) yield [{ rules: [task(words, [value.label])], summary: "" }];
  }
};
