// What each score gives: one table of modifiers for all of them, or a table of its own.
import { tablesOf } from "../../data/collections.ts";
import { noteItem, textsOf } from "../../data/contents.ts";
import type { Item } from "../../data/model.ts";
import { keysIn } from "../../data/names.ts";
import { numberIn } from "../../data/read.ts";
import { printLabel } from "../../language/print.ts";
import type { Note } from "../../notes/model.ts";
import { allBlocks } from "../../notes/sections.ts";
import { linesOf } from "../../notes/text.ts";
import { amountAt } from "../arithmetic.ts";
import { columnsIn, placesCalled, tablesOfStep } from "../find.ts";
import { MODIFIER, SCORE_TITLES, SCORES } from "../hobby.ts";
import { type Clues, type Habit, type Idea, some } from "../idea.ts";
import type { KnownValue } from "../known.ts";
import { linkedPaths, recordAt } from "../nearby.ts";
import { rowsAsOptions } from "../option-lists.ts";
import { inFormula, wordsOf } from "../words.ts";
import { cellOf, cellsUnder, isKeyed, keyOf, lookupRules } from "./lookups.ts";

const TITLES = [
  ...SCORE_TITLES,
  ...SCORE_TITLES.map((title) => `${title.replace(/ Scores|s$/, "")} Modifiers`),
  "Ability Score Modifiers",
  "Modifiers",
  "Ability Scores and Modifiers",
];

/** Whether a column holds numbers that run from below nought to above it, as modifiers do. */
function isModifiers(table: Item, column: string): boolean {
  const numbers = cellsUnder(table, column).map(numberIn);
  return (
    [1, -1].some((sign) =>
      numbers.every((each = 0, at) => sign * each >= sign * (numbers[at - 1] ?? each)),
    ) &&
    numbers.every((each) => each !== undefined && Math.abs(each) < 10) &&
    numbers.some((each = 0) => each < 0) &&
    numbers.some((each = 0) => each > 0)
  );
}

/** The tables that are looked up by a number, in the step and wherever the game tells of its scores. */
function keyedTables(clues: Clues): Item[] {
  const { notebook, note, known } = clues;
  const places = [
    noteItem(note),
    ...placesCalled(clues, [...TITLES, ...known.scores.map(({ label }) => label)]),
    ...linkedPaths(clues, clues.blocks).flatMap((path) => recordAt(clues, path) ?? []),
  ];
  const all = new Set([
    ...tablesOfStep(clues),
    ...places.flatMap((place) => tablesOf(place, notebook).items),
  ]);
  return [...all].filter(isKeyed);
}

/** The table that is looked up by this score alone. */
export const tableOfScore = (clues: Clues, { label }: KnownValue): Item | undefined =>
  keyedTables(clues).find((table) => keyOf(clues, table) === inFormula(label));

function ownTable(clues: Clues, score: KnownValue): Idea[] {
  const [table, key] = [tableOfScore(clues, score), inFormula(score.label)];
  if (!table) return [];
  const columns = columnsIn(table).slice(1);
  const main =
    columns.find((column) => isModifiers(table, column)) ?? columns.find((column) => MODIFIER.test(column));
  const value = main && cellOf(clues, table, main, key);
  const rules = [
    ...(value ? [`Set ${printLabel(`${score.label} Modifier`)} to ${value}.`] : []),
    ...lookupRules(clues, table, key, keyedTables(clues)),
  ];
  return rules.length > 0 ? [{ rules, summary: "", reads: [table] }] : [];
}

// "subtract 10 from the score and divide by 2".
const HALVED =
  /(?:subtract(?:ing)? 10\b|[-−–] ?10\b|minus 10\b).{0,60}(?:divid\w+.{0,24}by (?:2|two)|[/÷] ?2)/i;

/** "Modifier = (Score ÷ 3) - 3", in terms of `{Score}`. */
function formulaIn(words: string, { known }: Clues): string[] {
  const [, written] =
    /\b(?:mod|modifier|bonus)(?:es|s)? (?:=|(?:is|are) (?:equal to )?|equals? )(.*)/i.exec(words) ?? [];
  const amount = amountAt(written ?? "", known, (rest) => {
    const [name] = /^(?:\p{L}+ )?(?:score|attribute|ability|stat)\b/iu.exec(rest) ?? [];
    return name ? { formula: "{Score}", length: name.length } : undefined;
  });
  return amount && !amount.isCut && /\{Score\}.*\d/.test(amount.formula) ? [amount.formula] : [];
}

/** Modifiers that are listed and in no table, as "4, 5: -2". They are retyped as one formula. */
function listedIn({ blocks }: Note): string[] {
  const lines = allBlocks(blocks).flatMap(textsOf).flatMap(linesOf);
  const bands = lines.flatMap(({ plain }) => {
    const [, keys = "", value = ""] = /^([\d ,–-]+): *([+−–-]?\d)\s*$/.exec(plain) ?? [];
    const top = keysIn(keys)?.at(-1)?.high;
    return top === undefined ? [] : { top, value: numberIn(value) ?? 0 };
  });
  const isRising = bands.every(
    ({ top, value }, at) => top > (bands[at - 1]?.top ?? 0) && value > (bands[at - 1]?.value ?? -10),
  );
  const tests = bands.map(({ top, value }, at) =>
    at < bands.length - 1 ? `${value} if {Score} <= ${top}` : value,
  );
  return bands.length > 3 && isRising && (bands[0]?.value ?? 0) < 0 ? [tests.join(" otherwise ")] : [];
}

export const modifiers: Habit = function* (clues) {
  const { known, units, title } = clues;
  const { scores } = known;
  const [first] = scores;
  if (!first?.group || known.named(`${first.label} Modifier`) || known.areBonuses) return;
  const isAbout = (words: string): boolean =>
    MODIFIER.test(words) && (SCORES.test(words) || /\bmodifiers$/i.test(words));
  const isLater = clues.laterTitles.some(isAbout);
  if (!isAbout(title) && !clues.isLast && (isLater || !clues.isFresh(first))) return;

  const covers = units.filter(
    (unit) =>
      MODIFIER.test(wordsOf(unit)) &&
      !/\dd\d/.test(wordsOf(unit)) &&
      (isAbout(title) || /\b(?:note|record|write|determine|find|calculate|look|fill)\b/i.test(wordsOf(unit))),
  );
  const each = (value: string): string[] => [
    `For each Score in ${inFormula(first.group ?? "")}:`,
    `  Set {Score} Modifier to ${value}.`,
  ];
  const shared = keyedTables(clues).flatMap((table): Idea[] => {
    const [key = "", ...columns] = columnsIn(table);
    const column = columns.find(
      (one) => isModifiers(table, one) && (MODIFIER.test(one) || columns.length === 1),
    );
    const from =
      column &&
      !keyOf(clues, table) &&
      (SCORES.test(key) || /^(?:\d*d\d+|roll|value|total|result)$/i.test(key)) &&
      rowsAsOptions(clues, table)[0]?.from;
    return from
      ? [
          {
            rules: each(`number(the ${printLabel(column)} in ${from} for {Score})`),
            summary: "Look up each score's modifier",
            covers,
            reads: [table],
          },
        ]
      : [];
  });
  const own = scores.flatMap((score) => ownTable(clues, score));
  const summary = `Look up what ${some(scores.map(({ label }) => label))} give`;
  const together = {
    rules: own.flatMap(({ rules }) => rules),
    summary,
    covers,
    reads: own.flatMap(({ reads = [] }) => reads),
  };
  const texts = [
    clues.note,
    ...[...placesCalled(clues, TITLES)].flatMap(({ passage }) => passage?.note ?? []),
  ];
  const formulas = [
    ...(texts.some(({ text }) => HALVED.test(text)) ? ["floor(({Score} - 10) / 2)"] : []),
    ...texts.flatMap(listedIn),
    ...clues.pageUnits.flatMap((unit) => formulaIn(wordsOf(unit), clues)),
  ];
  yield [
    ...(own.length * 2 > scores.length ? [together] : []),
    ...shared,
    ...formulas.map((formula) => ({
      rules: each(formula),
      summary: "Work out each score's modifier",
      covers,
    })),
  ];
};
