// The numbers that a step states, in its sentences or in a table of formulas.
import { wordCount } from "../../data/lines.ts";
import { speaksOfLater } from "../../english/outline/timing.ts";
import type { Unit } from "../../english/outline/units.ts";
import { printLabel } from "../../language/print.ts";
import { sameName } from "../../notes/names.ts";
import { type Amount, continued, isChangedLater, isSum, type Lookup, roundedUp } from "../arithmetic.ts";
import { AC, HP, INITIATIVE, MONEY, SCORES, thingCalled } from "../hobby.ts";
import { blank, type Clues, type Habit, type Idea, isOfOption, task } from "../idea.ts";
import { isLine, saidIn } from "../lines.ts";
import { labelOf, type Stated, statedIn } from "../statements.ts";
import { CONDITIONAL, mentions, thingsIn, wordsOf } from "../words.ts";
import { columnFor, fieldLookup } from "./columns.ts";
import { keepsSome } from "./score-methods.ts";

// "You start at level 1", "a first-level character begins with".
const FIRST_LEVEL =
  /\b(?:start|begin)\w*\b.{0,30}\b(?:(?:1st|first)[ -]level|level (?:1|one))\b|\b(?:(?:1st|first)[ -]level|level (?:1|one)) (?:character|pc)/i;

// What is worked out in play, or counts other things.
const NO_VALUE = /^(?:Number Of|An?) |\b(?:Checks?|Tests?|Per|Tier|Level \d+|Result|Costs?)\b/;
// "Guard = Grace", "Guard: 8 + Grace", "Load: Might x2". Not "Climb: Might/Grace".
const SUM =
  /=|: .{0,30}(?:[\p{L}\d)] ?[+×*/-] ?[\d(]|[\p{L}\d)] ?[+×*] ?\p{L}| x ?\d|\d - |\b(?:plus|minus|half|modifier|bonus)\b)/iu;
// A figure that is not everyone's.
const HEDGED = /\b(?:most|usual(?:ly)?|typical(?:ly)?|normal(?:ly)?|standard|general(?:ly)?|except)\b/i;

const isLimit = (label: string): boolean => /^Max(?:imum)? /.test(label);

/** Whether the sheet has the value already. "Base Mana" is not the Mana that is made from it, nor is Stress its limit. */
function isTaken(label: string, { formula }: Amount, { known, later }: Clues): boolean {
  const same = known.like(label) ?? later.like(label);
  if (!same || (sameName(same.label, `Base ${label}`) && formula.includes(same.label))) return false;
  return thingCalled(label) === HP || !isLimit(label) || isLimit(same.label) || !!known.named(label);
}

/** Whether a number may have this name. A formula may use that of another thing, as in "Save = 5 + Level". */
function isFree(label: string, { amount }: Stated, clues: Clues): boolean {
  const thing = thingCalled(label);
  const isNumber =
    !thing || thing.kind === "number" || isSum(amount) || (amount.hasNames && /score|fact/.test(thing.kind));
  const isForPlay = NO_VALUE.test(label) || (thing === INITIATIVE && amount.hasDice);
  // A figure gives way to what each option states.
  const isOptions = !!thing && !amount.hasNames && !amount.hasDice && !!columnFor(clues, thing);
  const isGroup = SCORES.test(label) && /s$|^(?:Each|Every|All)\b/.test(label);
  // Much that grows with the level alone is a feature's own.
  const isFeature =
    !thing &&
    String(amount.formula.match(/\p{Lu}\p{L}+/gu)) === "Level" &&
    !/\b(?:Bonus|Save|Points)/.test(label);
  return (
    !!label &&
    isNumber &&
    thing !== AC &&
    !isForPlay &&
    !isOptions &&
    !isGroup &&
    !isFeature &&
    !isTaken(label, amount, clues)
  );
}

/** Whether the rest of an amount's sentence may change it, or says that it is not everyone's. */
function isUnsure(amount: Amount, words: string, { known }: Clues): boolean {
  const { isCut, hasExtras, hasDice, hasNames, rest } = amount;
  // An example, or the next formula, may name a score too.
  const own = rest.replace(/\((?:e\.g|note|not)\b.*|;.*|, [^,]*=.*/i, "");
  return (
    isCut ||
    hasExtras ||
    isChangedLater(amount) ||
    CONDITIONAL.test(rest) ||
    (hasDice && keepsSome(rest)) ||
    known.namedIn(own).some(({ group }) => group) ||
    (!hasNames && HEDGED.test(words))
  );
}

function ideaOf(
  stated: Stated,
  words: string,
  clues: Clues,
  covers: readonly Unit[],
  isDoubtful: boolean,
): Idea[] {
  const { name, amount } = stated;
  const thing = thingCalled(name);
  const coin =
    thing === MONEY ? thingsIn(amount.rest.slice(0, 24)).find((each) => each.thing === MONEY) : undefined;
  const label = labelOf(coin?.name ?? name);
  if (!isFree(label, stated, clues)) return [];
  // The first figure of a formula that cannot be read is no use to the player.
  if (amount.isCut && !amount.hasDice && (!amount.hasNames || /^ ?[×*x] ?\S/.test(amount.rest))) {
    return [{ rules: [blank(words, label)], summary: `Leave ${label} to the player`, covers }];
  }
  const [, least] = /\bmin(?:imum)?\.?(?: of)? (\d+)/i.exec(amount.rest.slice(0, 40)) ?? [];
  const floor = least ?? (thing === HP && amount.hasNames && amount.hasDice ? "1" : undefined);
  const about = [
    words,
    ...clues.units.map(wordsOf),
    ...clues.pageUnits.map(wordsOf).filter((each) => /\b(?:always|all)\b/i.test(each)),
  ];
  const roundings = about.map((each) => /\bround\w* (?:\w+ )?(up|down)\b/i.exec(each)?.[1]);
  const formula = roundings.find(Boolean) === "up" ? roundedUp(amount.formula) : amount.formula;
  const rule = `Set ${printLabel(label)} to ${formula}${floor ? ` (min ${floor})` : ""}.`;
  const isShort = isDoubtful || isUnsure(amount, words, clues);
  const level = /\bLevel\b/.test(formula) && !clues.known.like("Level") ? ["Set Level to 1."] : [];
  const isAll = !/\b(?:buy|spend|purchase|choose|pick)\b/i.test(words);
  const summary = `${amount.hasDice ? "Roll" : "Set"} ${label}: ${formula}`;
  return [
    {
      rules: [...level, rule, ...(isShort ? [task(words, [label])] : [])],
      summary,
      covers,
      isPartial: !isAll && !isShort,
    },
  ];
}

/** Reads a pick's field within an amount, and the level before any rule has set it. */
const lookupFor =
  (clues: Clues): Lookup =>
  (words) => {
    const [level] = clues.later.like("Level")
      ? []
      : (/^(?:character )?(?:level|lvl)\b(?![ -]?\d)/i.exec(words) ?? []);
    return level ? { formula: "Level", length: level.length } : fieldLookup(clues)(words);
  };

/** Whether a sentence holds for every new character. */
function isForAll(words: string, { known }: Clues): boolean {
  // "Wardens roll 1d8" holds for those alone.
  const isOfOne = known.picks.some(({ options = [] }) =>
    options.some(
      ({ label, passage }) =>
        (passage ?? words.includes(":")) &&
        mentions(words.slice(0, label.length + 4), label.replace(/^The /, "")),
    ),
  );
  return (
    !isOfOne &&
    (!speaksOfLater(words.replace(/(\d) \((?!.*\blevel).*/i, "$1")) || /\b(?:start|begin)/i.test(words))
  );
}

// A condition that comes after the start, as in "starts at 30, or 20 if laden", only leaves it in doubt.
const isConditional = (words: string): boolean =>
  CONDITIONAL.test(
    words.replace(/\bunless\b.*|\b(?:starts|begins) at \d.*|, (?:which|used) .*,| \+ .*/i, ""),
  );

/** What a sentence or line states. A line counts only if it is a start, or its block has arithmetic. */
function statedBy(unit: Unit, all: readonly Unit[], clues: Clues): Stated[] {
  const words = wordsOf(unit);
  if (isConditional(words) || !isForAll(words, clues)) return [];
  const stated = statedIn(unit, clues, lookupFor(clues));
  if (!isLine(unit)) return stated;
  const isStart = /^starting /i.test(words);
  const hasSums = (each: Unit): boolean =>
    each.start === unit.start && SUM.test(wordsOf(each)) && clues.known.namedIn(wordsOf(each)).length > 0;
  return stated.filter(
    ({ name, amount }) =>
      (isStart || all.some(hasSums)) &&
      words.startsWith(name) &&
      wordCount(labelOf(name)) < 4 &&
      !/^an? /i.test(name) &&
      (amount.hasNames ? !/^, \p{Lu}/u.test(amount.rest) : (isStart || !!thingCalled(name)) && !amount.isCut),
  );
}

/** "Add your Might", after a sentence that the page's own reading has made a roll of. */
function addedTo(unit: Unit, clues: Clues): Idea[] {
  const { known, done, isFresh } = clues;
  const { previous } = unit;
  const [stated] =
    previous && done.has(previous) && /^(?:then )?add /i.test(wordsOf(unit)) ? statedIn(previous, clues) : [];
  const value = stated && known.like(stated.name);
  const amount = stated && continued(stated.amount, wordsOf(unit), known);
  const [, more] = amount && !amount.isCut ? amount.formula.split(`${stated.amount.formula} + `) : [];
  if (!more || !value || !isFresh(value) || known.rulesOn(value).length > 1 || known.reads(`+ ${more}`))
    return [];
  return [
    { rules: [`Change ${printLabel(value.label)} by ${more}.`], summary: `add ${more}`, covers: [unit] },
  ];
}

export const amounts: Habit = function* (clues) {
  const { known, later, done } = clues;
  const all = saidIn(clues).filter((each) => !done.has(each) && !isOfOption(each, clues));
  const passed = new Set<string>();
  for (const [at, unit] of all.entries()) {
    const words = wordsOf(unit);
    if (FIRST_LEVEL.test(words) && !isConditional(words) && !known.like("Level") && !later.like("Level"))
      yield [
        {
          rules: ["Set Level to 1."],
          summary: "Start at level 1",
          covers: /\d\D+\d/.test(words) ? [] : [unit],
        },
      ];
    if (!done.has(unit)) yield addedTo(unit, clues);
    for (const stated of statedBy(unit, all, clues)) {
      const { name, amount: first } = stated;
      if (!isFree(labelOf(name), stated, clues)) continue;
      let amount = first;
      const covers = [unit];
      for (const next of all.slice(at + 1, at + 4)) {
        const isNear = next.previous === covers.at(-1) || (next.isListed && next.parent === unit.parent);
        const longer =
          isNear && /^\p{L}/u.test(wordsOf(next)) ? continued(amount, wordsOf(next), known) : undefined;
        if (!longer) break;
        amount = longer;
        covers.push(next);
      }
      // A number that has several amounts has each for some characters only.
      const rivals = all
        .slice(at + 1)
        .filter((other) => thingCalled(name) !== MONEY && mentions(wordsOf(other), name))
        .flatMap((other) => statedBy(other, all, clues))
        .filter((other) => sameName(other.name, name) && other.amount.formula !== first.formula);
      if (rivals.length > 1) passed.add(name);
      if (!passed.has(name)) yield ideaOf({ ...stated, amount }, words, clues, covers, rivals.length > 0);
    }
  }
};
