// The ways that the numbers of some named scores are made.
import { openerOf, type Unit } from "../../english/outline/units.ts";
import { type Amount, amountAt, amountsIn, continued, isChangedLater } from "../arithmetic.ts";
import { MODIFIER, SCORES, thingCalled } from "../hobby.ts";
import { type Clues, type Idea, series, some, task } from "../idea.ts";
import { isLine } from "../lines.ts";
import { CONDITIONAL, COUNT, countOf, mentions, thingsIn, titled, titlesOver, wordsOf } from "../words.ts";
import { arrayIn, baseIn, sidesIn } from "./score-arrays.ts";
import { nameOf } from "./score-names.ts";
import { hasPoints, sharing } from "./score-points.ts";

// "drop the lowest", "keep the two highest", "the total of the highest three dice".
const DROPS = new RegExp(
  String.raw`\b(?:drop|discard|remov|ignor)\w* (?:the )?(?:(${COUNT}) )?(?:low(?:est)?|smallest)\b(?: (${COUNT})\b)?`,
  "i",
);
const KEEPS = new RegExp(
  String.raw`\b(?:(${COUNT}) (?:highest|best)|(?:highest|best) (${COUNT})|(?:(?:keep|tak|us|not|record)\w* the|the(?= \w+ (?:die|of the \w+ dice)\b)) (highest|lowest))\b`,
  "i",
);
/** Whether some words say which of a roll's dice count. */
export const keepsSome = (words: string): boolean => DROPS.test(words) || KEEPS.test(words);
const FREELY = /\b(?:assign|arrang|distribut|allocat|any order|as you (?:like|wish|see fit))/i;
const IN_ORDER = /\b(?:in (?:the following |this |that )?order|in a row|down the line)\b/i;

/** The dice of a sentence, with what it or the next one says about keeping some or adding to them. */
function diceOf(unit: Unit, next: Unit | undefined, { known }: Clues): Amount | undefined {
  const words = wordsOf(unit);
  const more = next && !/\dd\d/.test(wordsOf(next)) && !CONDITIONAL.test(wordsOf(next)) ? wordsOf(next) : "";
  const both = `${words} ${more}`;
  const [drops, keeps] = [DROPS.exec(both), KEEPS.exec(both)];
  const suffix = drops
    ? `dl${countOf(drops[1] ?? drops[2] ?? "1")}`
    : keeps && (keeps[3] ? `k${keeps[3][0]?.toLowerCase()}1` : `kh${countOf(keeps[1] ?? keeps[2] ?? "1")}`);
  const said = amountsIn(words, known).find(({ hasDice }) => hasDice);
  // One die that is not rolled is a rating, or the name of a system.
  if (!said || (!/^(?:[2-9]|\d\d)d/.test(said.formula) && !/\broll/i.test(words))) return undefined;
  // Dice that say which score goes up, or by how much, are no scores.
  if (/\badd\w* (?:a )?\+?1\b|\bsubtract 1\b|\bre-?roll/i.test(suffix ? "" : both)) return undefined;
  const amount = continued(said, more, known) ?? said;
  return suffix ? { ...amount, formula: amount.formula.replace(/\b\d+d\d+\b/, `$&${suffix}`) } : amount;
}

export const isNamedIn = (words: string, written: string): boolean =>
  nameOf(written)
    .split(/ \(|\)/)
    .some((name) => name && mentions(words, name));

/**
 * The dice that each score is given by name, as in "Brawn: 3d6" or "3d6 for Brawn and Grace; then 2d6+6 for Wits".
 * A score that is given none, or two, has nothing.
 */
function diceByName(
  units: readonly Unit[],
  written: readonly string[],
  clues: Clues,
): { unit: Unit; formula: string }[][] {
  const clauses = units.flatMap((unit) => {
    const words = wordsOf(unit);
    const parts =
      /^[^:]{1,40}:[^;]*$/.test(words) && words.match(/d\d/g)?.length === 1
        ? [words]
        : words.split(/;| (?=\(?\d*d\d)/);
    return (CONDITIONAL.test(words) ? [] : parts).flatMap((part) => {
      const [, label, after = part] = /^([^:]{1,40}): (.*)/.exec(part) ?? [];
      const amount = /d\d/.test(after) ? amountAt(after.trim(), clues.known) : undefined;
      const names =
        label && !amount?.rest.replace(/\W/g, "") ? label : /^ for .*/.exec(amount?.rest ?? "")?.[0];
      return amount?.hasDice && names && !keepsSome(words) ? { unit, formula: amount.formula, names } : [];
    });
  });
  const few = clauses.filter(({ names }) => !written.every((name) => isNamedIn(names, name)));
  return written.map((name) => few.filter(({ names }) => isNamedIn(names, name)));
}

/** A rule for each score's own value, and their group. */
export const oneByOne = (
  written: readonly string[],
  values: readonly string[],
  group = "Scores",
): string[] => [
  ...written.map((name, at) => `Set ${nameOf(name)} to ${values[at]}.`),
  `Group ${series(written.map((name) => nameOf(name).replace(/ \(.*/, "")))} as ${group}.`,
];

/** The scores that a way of making them is for. */
interface Wanted {
  readonly written: readonly string[];
  /** "Brawn (BRN) and Wits", as a rule lists them. */
  readonly names: string;
  /** A few of them, for a summary. */
  readonly listed: string;
  readonly group: string;
  /** All the words of the step. */
  readonly all: string;
}

/** Numbers or dice to arrange, in one sentence, or else in its list or the sentences that follow it. */
function arranged(
  unit: Unit,
  units: readonly Unit[],
  { written, names, listed, group, all }: Wanted,
): Idea[] {
  const [words, size] = [wordsOf(unit), written.length];
  const items = units.filter(({ parent }) => parent === unit);
  const onward = units.filter((each) => each.start >= unit.start && openerOf(each) === openerOf(unit));
  const runs = [
    [unit],
    items,
    ...(/\d/.test(words) && !/d\d/.test(words)
      ? [onward.slice(0, 4), onward.slice(0, 3), onward.slice(0, 2)]
      : []),
  ];
  const isTold = /\p{L}{3}/u.test(words) || /\barray/i.test(titlesOver(unit, "")[0] ?? "");
  const found = (isTold ? runs : [])
    .map((run) => ({
      run,
      array: arrayIn(run.map((each) => wordsOf(each).replace(/\.$/, "")).join(", "), size, all),
    }))
    .filter(({ array }) => array)
    .sort((a, b) => b.run.length - a.run.length)[0];
  const sides = found ? undefined : sidesIn(words, size);
  const numbers = series((found?.array ?? sides ?? []).map(String));
  const rules = [
    `Assign ${numbers} to ${names} as ${group}.`,
    ...(sides ? [`Test ${group} by rolling "1d{number(it)}".`] : []),
  ];
  const summary = sides
    ? `Give ${listed} a die each, kept as its number of sides`
    : `Assign ${numbers} to ${listed}`;
  return numbers ? [{ rules, summary, covers: found?.run }] : [];
}

/** One roll for all the scores, in order or to arrange. */
function rolled(
  unit: Unit,
  next: Unit | undefined,
  { written, names, listed, group, all }: Wanted,
  clues: Clues,
): Idea[] {
  const words = wordsOf(unit);
  const said = isLine(unit) && !SCORES.test(words) ? undefined : diceOf(unit, next, clues);
  // A d20 near a score is nearly always a test of it.
  if (!said || said.hasNames || /d20\b/.test(said.formula)) return [];
  const thrown = amountsIn(words, clues.known).flatMap(({ formula, hasDice }) => (hasDice ? formula : []));
  if (new Set(thrown).size > 1 && written.some((name) => isNamedIn(words, name))) return [];
  // "Roll 8d8, and assign them" is one die for each of eight scores.
  const isPool =
    written.length > 4 && said.formula.startsWith(`${written.length}d`) && !/\beach\b|\btimes\b/.test(words);
  const dice = isPool ? said.formula.replace(/^\d+/, "1") : said.formula;
  const isLookedUp = /\b(?:table|chart)\b/i.test(said.rest) && !MODIFIER.test(said.rest);
  const doubts =
    isChangedLater(said) || isLookedUp || /\bre-?roll/i.test(said.rest) ? [task(words, [group])] : [];
  const ways = [
    {
      rules: [`Roll ${dice} for each of ${names} as ${group}.`, ...doubts],
      summary: `Roll ${dice} for ${listed}`,
    },
    {
      rules: [`Assign ${dice} to ${names} as ${group}.`, ...doubts],
      summary: `Roll ${dice} and arrange ${listed}`,
    },
  ];
  return FREELY.test(all) && !IN_ORDER.test(words) ? ways.reverse() : ways;
}

/** Whether a sentence may say how these scores are made, and not how something else is. */
function isAbout(unit: Unit, { written, all }: Wanted, clues: Clues): boolean {
  const words = wordsOf(unit);
  const [title = ""] = titlesOver(unit, "");
  if (thingCalled(title || clues.title)?.kind === "list" && !written.some((name) => isNamedIn(all, name)))
    return false;
  if (/\b(?:for|determine) your starting (?!abilit|attribute|stat|score)/i.test(words)) return false;
  const isOther = thingsIn(`${title}. ${words}`).some(
    ({ thing, name }) => /number|pick/.test(thing.kind) && !written.includes(name),
  );
  const isNamed = SCORES.test(words) || written.every((name) => words.includes(name));
  return (
    !/^\W*(?:if|optional)|\b(?:checks?|tests?|(?:action|attack) rolls?)\b/i.test(words) &&
    (isNamed || !isOther)
  );
}

/** Each way of making the scores that these sentences offer, in their order. `called` names a second group. */
export function methodsIn(
  units: readonly Unit[],
  written: readonly string[],
  clues: Clues,
  called?: string,
): Idea[] {
  const names = written.map(nameOf);
  const all = units.map(wordsOf).join(" ");
  const group = called ?? (/\battributes?\b/i.test(`${clues.title} ${all}`) ? "Attributes" : "Scores");
  const listed = some(names.map((name) => name.replace(/ \(.*/, "")));
  const wanted: Wanted = { written, names: series(names), listed, group, all };
  const restating = units.filter(
    (unit) => !/\d|\bmay\b/.test(wordsOf(unit)) && (FREELY.test(wordsOf(unit)) || keepsSome(wordsOf(unit))),
  );
  const own = diceByName(units, written, clues);
  if (own.every(({ length }) => length > 0)) {
    const rules = oneByOne(
      written,
      own.map(([first]) => first?.formula ?? ""),
      group,
    );
    return [
      { rules, summary: `Roll ${listed}`, covers: [...own.flat().map(({ unit }) => unit), ...restating] },
    ];
  }
  // Dice that are some scores' own are not for all.
  const forSome =
    new Set(own.flat().map(({ formula }) => formula)).size > 1 ? own.flat().map(({ unit }) => unit) : [];
  const methods = units.flatMap((unit, at): Idea[] => {
    if (forSome.includes(unit) || !isAbout(unit, wanted, clues)) return [];
    const shared = sharing(clues, wordsOf(unit), names, group, all);
    const [ways = []] = [
      arranged(unit, units, wanted),
      shared ? [{ rules: shared, summary: `Share out points among ${listed}` }] : [],
      rolled(unit, units[at + 1], wanted, clues),
    ].filter(({ length }) => length > 0);
    return ways.map((idea: Idea) => ({ ...idea, covers: [unit, ...(idea.covers ?? []), ...restating] }));
  });
  const opening = units.find(
    (unit) =>
      SCORES.test(wordsOf(unit)) &&
      /\b(?:all|each|every)\b/i.test(wordsOf(unit)) &&
      baseIn(wordsOf(unit)) !== undefined,
  );
  if (methods.length === 0 && opening && !called && !hasPoints(all)) {
    const start = baseIn(wordsOf(opening));
    const rules = [
      `Roll ${start} for each of ${series(names)} as ${group}.`,
      task(`Raise and lower your ${group.toLowerCase()} as this step says.`, [group]),
    ];
    return [{ rules, summary: `Start ${listed} at ${start}`, covers: [opening] }];
  }
  // The methods that are not taken are no tasks.
  const covers = methods.flatMap((each) => each.covers ?? []);
  // Scores that the page's own reading has set are in no group yet.
  const isSet = written.some((name) => clues.known.named(titled(name)));
  const grouping = isSet ? oneByOne(written, [], group).slice(-1) : [];
  // Points have limits that may have been missed, so any other way comes first.
  const isBought = ({ rules }: Idea): number => Number(rules.some((rule) => rule.startsWith("Buy")));
  return methods
    .sort((a, b) => isBought(a) - isBought(b))
    .map((each) => ({
      ...each,
      rules: [...each.rules, ...grouping],
      covers: [...(each.covers ?? []), ...covers],
    }));
}
