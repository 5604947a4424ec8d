import type { Grid, Text } from "../notes/model.ts";
import { plainText, sliceText } from "../notes/text.ts";
import { runsIn } from "../tables/find.ts";
import type { Row, Table } from "../tables/model.ts";
import { type Entry, layoutOf } from "./grids.ts";
import { isNothing, itemOf, saysOnly, unmarked } from "./item.ts";
import type { Cell, Collection, Item } from "./model.ts";
import { keysIn } from "./names.ts";

const RESTRICTING_COLUMN =
  /^(?:restrictions?|(?:open|available|restricted|limited) to|only(?: for)?|required \w+|requirements?|who)$/i;
const NARROWING_COLUMN =
  /^(?:then|next|sub.*|kinds?|types?|variety|notes?|details?|(?:further|second|follow-up) roll|)$/i;
// " (roll 1d4: 1-2 hill dwarf, …", ", then d6 for the kind: 1 …". Not "Sword (1d8)".
const SUB_TABLE = /(?:^|\s*[(,.:;–—-]\s*)(?:then )?(?:roll )?(?:an? )?\d*d\d+[\p{L} ]{0,24}[:(]\s*1\b/iu;
const ANYONE = /^(?:any|all|anyone|everyone|everybody|anybody)\b/i;

/** How to tell words that restrict: `restricts` beside a name, and `surely` in a column that is about anything. */
export interface Restricting {
  readonly restricts: (text: Text) => boolean;
  readonly surely: (text: Text) => boolean;
}

const PLAINLY: Restricting = {
  restricts: saysOnly,
  surely: ({ plain }) => /^[^.,;]{1,40} only\.?$/i.test(plain),
};

/** A row as a record, labelled by the cell at `labelAt`. */
export function itemOfRow(
  allCells: readonly Cell[],
  labelAt: number,
  path: string,
  row?: Row,
  { restricts, surely } = PLAINLY,
): Item {
  const { column: heading = "", text: written = plainText("") } = allCells[labelAt] ?? {};
  const inner = allCells.map(({ column, text }, i) => {
    const mayNarrow =
      i === labelAt
        ? (SUB_TABLE.exec(text.plain)?.index ?? 0) > 0
        : NARROWING_COLUMN.test(column) && SUB_TABLE.test(text.plain);
    return mayNarrow ? runsIn(text, path)[0]?.table : undefined;
  });
  const kindsAt = inner.findIndex(Boolean);
  const kinds = inner[kindsAt];
  const label = kindsAt === labelAt ? sliceText(written, 0, SUB_TABLE.exec(written.plain)?.index) : written;
  const more = { row, keys: row?.ranges, allCells, text: written, ...(kinds && { kinds }) };
  const item = itemOf(label, path, more, restricts);
  let { only } = item;
  const cells = allCells.filter(({ column, text }, i) => {
    if (i === labelAt || i === kindsAt) return false;
    const isRestricting = RESTRICTING_COLUMN.test(column);
    if (isRestricting && (isNothing(text) || ANYONE.test(text.plain))) return false;
    const words = isRestricting && !restricts(text) ? { ...text, plain: `${text.plain} only` } : text;
    if (!(isRestricting ? restricts : surely)(words)) return true;
    only = words;
    return false;
  });
  // "Background & Gear" over "Baker: flour, honey" is two columns in one.
  const [, second] = heading.split(/ (?:&|and) /);
  if (!second || !item.detail || /\.\s/.test(item.detail.plain)) return { ...item, only, cells };
  const packed = { column: second, text: item.detail };
  return { ...item, only, detail: undefined, cells: [packed, ...cells], allCells: [...allCells, packed] };
}

/** The cells of a random table's row. */
export const cellsOfRow = ({ columns }: Table, { cells }: Pick<Row, "cells">): Cell[] =>
  cells.map((text, i) => ({ column: columns[i] ?? "", text }));

function itemsOfEntries(entries: readonly Entry[], path: string): Item[] {
  const keys = entries.map(({ cells }) => keysIn(cells[0]?.text.plain ?? ""));
  const isKeyed = keys.filter(Boolean).length * 2 > keys.length;
  return entries.map(({ cells, group }, i) => {
    const item = itemOfRow(cells, isKeyed && cells.length > 1 ? 1 : 0, path);
    return unmarked({ ...item, cells: item.cells.filter((cell) => cell !== cells[0]), group, keys: keys[i] });
  });
}

/** The rows of a table that is not rolled. */
export function rowsOfGrid(grid: Grid, path: string, name: string): Collection {
  const { rows, across } = layoutOf(grid);
  const [items, others] = [itemsOfEntries(rows, path), itemsOfEntries(across, path)];
  return { name, place: { path, line: grid.line }, items, others };
}

/** The rows of a random table. If it is all of a grid, they keep what the grid says besides: keys and upper headers. */
export function rowsOfTable(table: Table, name: string, grid?: Grid): Collection {
  const entries = grid ? layoutOf(grid).rows : [];
  const byText = new Map(entries.flatMap((entry) => entry.cells.map(({ text }) => [text, entry] as const)));
  const left = new Set(entries);
  const items = table.rows.map((row) => {
    const item = unmarked(itemOfRow(cellsOfRow(table, row), 0, table.path, row));
    const entry = row.cells[0] && byText.get(row.cells[0]);
    if (entry) left.delete(entry);
    // Where one line holds several rows, its other cells are theirs.
    const isOwn = entry && entry.cells.length <= row.cells.length + (table.keys ? 2 : 1);
    if (!isOwn) return item;
    return { ...item, group: entry.group, allCells: [...entry.cells, ...(item.allCells ?? [])] };
  });
  const others = [...left].map(({ cells }) => itemOfRow(cells, Math.min(1, cells.length - 1), table.path));
  return { name, place: { path: table.path, line: table.line }, items, table, others };
}
