// Tables that are looked up by a number of the sheet: a score, a sum of scores, or the level.
import { tablesOf } from "../../data/collections.ts";
import { noteItem } from "../../data/contents.ts";
import type { Item } from "../../data/model.ts";
import { numberIn } from "../../data/read.ts";
import { printLabel } from "../../language/print.ts";
import { amountAt } from "../arithmetic.ts";
import { columnsIn, tablesOfStep } from "../find.ts";
import { AC, HP, LEVEL, MODIFIER, SCORES, thingCalled, XP } from "../hobby.ts";
import type { Clues, Habit, Idea } from "../idea.ts";
import { rowsAsOptions } from "../option-lists.ts";
import { inFormula, mentions, titled, wordsOf } from "../words.ts";

export const isKeyed = ({ rows }: Item): boolean =>
  !!rows &&
  rows.items.length > 2 &&
  rows.items.filter(({ keys }) => !keys).length < 2 &&
  !!rows.items[0]?.keys;

export const cellsUnder = ({ rows }: Item, name: string): string[] =>
  rows?.items.flatMap(({ allCells, keys }) =>
    keys ? (allCells?.find(({ column }) => column === name)?.text.plain ?? "") : [],
  ) ?? [];

/** The formula that a table is looked up by: its first header, or else the score that it stands under. */
export function keyOf({ known }: Clues, table: Item): string | undefined {
  const [header = ""] = columnsIn(table);
  const amount = amountAt(header, known);
  const isOfSheet = known.namedIn(header).some(({ label, group }) => group ?? thingCalled(label));
  if (isOfSheet && amount?.hasNames && !amount.hasDice && !amount.rest) return amount.formula;
  const score = SCORES.test(header) ? known.like(table.label) : undefined;
  return score?.group && inFormula(score.label);
}

/** A column's cell for this character: a number, a formula such as "Con - 4", or text. */
export function cellOf(clues: Clues, table: Item, column: string, key: string): string | undefined {
  const from = rowsAsOptions(clues, table)[0]?.from;
  const cell = `the ${printLabel(column)} in ${from} for ${/[+*/-]/.test(key) ? `(${key})` : key}`;
  const cells = cellsUnder(table, column);
  const isFormula =
    cells.every((each) => amountAt(each, clues.known)?.rest === "") &&
    !cells.some((each) => /d\d/.test(each));
  return (
    from &&
    `${cells.every((each) => numberIn(each) !== undefined) ? "number" : isFormula ? "formula" : "text"}(${cell})`
  );
}

/** A rule for each column of a table. `others` are the tables that may have a column of the same name. */
export function lookupRules(clues: Clues, table: Item, key: string, others: readonly Item[]): string[] {
  const columns = columnsIn(table).slice(1);
  const isLevel = thingCalled(key) === LEVEL;
  return columns.flatMap((column) => {
    const thing = thingCalled(column);
    // A column of bonuses that is named after a value of the sheet is what the score adds to that.
    const adds = !isLevel && !!thing && cellsUnder(table, column).some((each) => /^[+−–-]\d/.test(each));
    const isShared = others.some((other) => other !== table && columnsIn(other).includes(column));
    const own = columns.length === 1 && column.includes(".") ? table.label.replace(/ table$/i, "") : column;
    const name = titled(`${isShared ? `${key} ` : ""}${own}${adds ? " Modifier" : ""}`);
    const isOther =
      !name ||
      (MODIFIER.test(column) && !column.includes(" ")) ||
      /language|#|description|cost|^spell|^\w?\d/i.test(column) ||
      [XP, LEVEL, ...(isLevel ? [] : [HP, AC])].some((each) => each === thing) ||
      (clues.known.like(name) ?? clues.later.like(name));
    const value = !isOther && cellOf(clues, table, column, key);
    return value ? `Set ${printLabel(name)} to ${value}.` : [];
  });
}

/** The step's own tables, and at last the page's. Several that go by level are the classes' own. */
export const lookups: Habit = function* (clues) {
  const { known, note, notebook, units } = clues;
  const all = tablesOf(noteItem(note), notebook).items.filter(isKeyed);
  const byLevel = all.filter((table) => thingCalled(columnsIn(table)[0] ?? "") === LEVEL);
  for (const table of clues.isLast ? all : tablesOfStep(clues).filter(isKeyed)) {
    const key = byLevel.length > 1 && byLevel.includes(table) ? undefined : keyOf(clues, table);
    const isRead = known.reads(`in ${rowsAsOptions(clues, table)[0]?.from} for`);
    const rules = key && !isRead ? lookupRules(clues, table, key, all) : [];
    const names = columnsIn(table).slice(1);
    const covers = units.filter(
      (unit) =>
        /\b(?:table|chart)\b/i.test(wordsOf(unit)) && names.some((name) => mentions(wordsOf(unit), name)),
    );
    const idea: Idea = { rules, summary: `Look up ${names.join(", ")} by ${key}`, covers, reads: [table] };
    if (rules.length > 0) yield [idea];
  }
};
