// A field across all of a pick's options, and rules that hold for only some of them.
import { fieldOf } from "../../data/fields.ts";
import type { Item } from "../../data/model.ts";
import { diceIn, isPlainNumber } from "../../data/read.ts";
import { printLabel } from "../../language/print.ts";
import { cached, cachedByText } from "../../notes/cached.ts";
import { amountAt, type Lookup } from "../arithmetic.ts";
import { HIT_DIE, type Thing, thingCalled } from "../hobby.ts";
import { blank, type Clues, quoted } from "../idea.ts";
import { ifClear, type KnownValue } from "../known.ts";
import type { Home } from "../nearby.ts";
import { sharedFields } from "../option-lists.ts";
import { CONDITIONAL, inFormula, mentions, plainly, thingsIn, wordsOf } from "../words.ts";

/** One field across a pick's options. */
export interface Column {
  readonly pick: KnownValue;
  readonly name: string;
  /** `Class's Hit Dice`. */
  readonly formula: string;
  readonly cells: readonly { readonly option: Item; readonly value: Item }[];
}

/** The options of a pick stay one list until a note changes. */
const readFrom = cached((options: readonly Item[], home: Home) => ({
  shared: sharedFields(home, options, 0.5),
  cellsOf: cachedByText((name) =>
    options.flatMap((option) => {
      const value = ifClear(() => fieldOf(option, name, home.notebook));
      return value ? [{ option, value }] : [];
    }),
  ),
}));

export function columnOf(home: Home, pick: KnownValue, name: string): Column {
  const cells = readFrom(pick.options ?? [], home).cellsOf(name);
  return { pick, name, formula: `${inFormula(pick.label)}'s ${printLabel(name)}`, cells };
}

/** The fields that most of a pick's options have. */
export const columnsOf = (home: Home, pick: KnownValue): Column[] =>
  readFrom(pick.options ?? [], home).shared.map((name) => columnOf(home, pick, name));

/** The first field of any pick that is this thing. */
export const columnFor = (clues: Clues, thing: Thing): Column | undefined =>
  clues.known.picks.flatMap((pick) => columnsOf(clues, pick)).find(({ name }) => thingCalled(name) === thing);

/** Rules that hold only for some of a pick's options. */
export function onlyFor(
  { label, options = [] }: KnownValue,
  own: readonly Item[],
  rules: readonly string[],
  field?: string,
): string[] {
  if (own.length === 0 || own.length === options.length) return own.length > 0 ? [...rules] : [];
  const names = own.map((each) => quoted(each.label));
  const test = field
    ? `gives(${inFormula(label)}, ${quoted(field)})`
    : `${inFormula(label)} is ${names.length > 1 ? `in (${names.join(", ")})` : names[0]}`;
  return rules.length === 1 && !/^(?:If|For)/.test(rules[0] ?? "")
    ? [`If ${test}: ${rules[0]}`]
    : [`If ${test}:`, ...rules.map((line) => `  ${line}`)];
}

/** Reads "your class's hit die" or "the Archetype's base HP" within an amount. */
export const fieldLookup =
  (clues: Clues): Lookup =>
  (words) => {
    const owner = clues.known.picks
      .map(({ label }) => label)
      .find((label) => words.toLowerCase().startsWith(label.toLowerCase()));
    const lead = (owner ? /^.+?(?:'s?)? (?:base |starting )?/.exec(words)?.[0] : "") ?? "";
    const [{ thing, start, end } = { thing: undefined, start: 1, end: 0 }] = thingsIn(
      words.slice(lead.length, 60),
    );
    const column = thing && start === 0 && (owner ?? thing === HIT_DIE) ? columnFor(clues, thing) : undefined;
    if (!column || column.cells.length !== column.pick.options?.length) return undefined;
    const isDice = column.cells.every(({ value }) => diceIn(value.label));
    return isDice || column.cells.every(({ value }) => isPlainNumber(value.label))
      ? { formula: isDice ? `roll(${column.formula})` : column.formula, length: lead.length + end, isDice }
      : undefined;
  };

/** Whether this is the step for something of a pick's: the one that names it, else the pick's own, else the last. */
export function isDue(clues: Clues, pick: KnownValue, names: readonly string[]): boolean {
  const isIn = (words: string): boolean => names.some((name) => mentions(words, name));
  if (clues.isLast || isIn(clues.title)) return true;
  const isHere = clues.isFresh(pick) || clues.units.some((unit) => isIn(wordsOf(unit)));
  return isHere && !clues.laterTitles.some(isIn);
}

/** The sentences that only tell the player to write these things down. */
export const recording = ({ units }: Clues, names: readonly string[]): Clues["units"] =>
  units.filter(
    (unit) =>
      names.some((name) => mentions(wordsOf(unit), name)) &&
      !/\d|\b(?:may|buy|spend|additional)\b/.test(wordsOf(unit)) &&
      !CONDITIONAL.test(wordsOf(unit)),
  );

/** A number that each option states in its own way. Dice and plain numbers are read from the field, and formulas retyped. */
export function numberRules(
  clues: Clues,
  { pick, name, formula, cells }: Column,
  label: string,
  set: (value: string) => string,
): string[] {
  const own = cells.map(({ option }) => option);
  if (cells.every(({ value }) => isPlainNumber(value.label))) return onlyFor(pick, own, [set(formula)], name);
  if (cells.every(({ value }) => diceIn(value.label)))
    return onlyFor(pick, own, [set(`roll(${formula})`)], name);
  return byOption(
    clues,
    pick,
    cells.map(({ option, value }) => [option, value.text?.plain ?? value.label]),
    label,
    set,
  );
}

/** A rule for each formula that most options' words come to, and a task for the words of the others. */
export function byOption(
  clues: Clues,
  pick: KnownValue,
  words: readonly (readonly [Item, string])[],
  label: string,
  set: (value: string) => string,
): string[] {
  const groups = new Map<string, Item[]>();
  for (const [option, own] of words) {
    // "Your base speed is 30 feet."
    const amount = amountAt(plainly(own).replace(/^your [\p{L} ]{1,30} is /iu, ""), clues.known);
    // "Strength, Constitution" is a list, and no amount.
    if (amount && !/^,/.test(amount.rest) && (!amount.isCut || /^ per (?:\w+ )?level\W*$/i.test(amount.rest)))
      groups.set(amount.formula, [...(groups.get(amount.formula) ?? []), option]);
  }
  const others = words.filter(([option]) => ![...groups.values()].some((own) => own.includes(option)));
  if (others.length * 2 > words.length) return [];
  return [
    ...[...groups].flatMap(([formula, own]) => onlyFor(pick, own, [set(formula)])),
    ...others.flatMap(([option, own]) => onlyFor(pick, [option], [blank(`${label}: ${own}`, label)])),
  ];
}
