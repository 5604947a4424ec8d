import type { Grid, Text } from "../notes/model.ts";
import { cellAt, type Cells, cellsOf, isBlank, transpose } from "../tables/shapes/sheet.ts";
import { cached } from "./cached.ts";
import { isNothing } from "./item.ts";
import { isStressed } from "./lines.ts";
import type { Cell } from "./model.ts";
import { keysIn } from "./names.ts";

/** A row of a table, and the sub-heading that it stands under. */
export interface Entry {
  readonly cells: readonly Cell[];
  readonly group?: string;
}

/** A pipe or HTML table under its true header, upright and unfolded. */
export interface Layout {
  /** What a lone cell above the header says. */
  readonly title?: string;
  readonly header: readonly Text[];
  readonly hasTwoHeaders?: boolean;
  readonly rows: readonly Entry[];
  /** Its columns as rows, where it can be read that way too. */
  readonly across: readonly Entry[];
}

type Column = Omit<Cell, "text">;

const isFilled = ({ plain }: Text): boolean => plain !== "";
const isKey = ({ plain }: Text): boolean => keysIn(plain) !== undefined;
/** Whether a cell starts with a number or a die. */
export const isFigure = ({ plain }: Text): boolean => /^[+−–<≤-]?d?\d/.test(plain);
const isAllStressed = (row: readonly Text[] = []): boolean => row.filter(isFilled).every(isStressed);

/** Whether the first of some rows heads the others: it alone is bold, or it has words over columns of figures. */
function heads([row = [], ...body]: Cells): boolean {
  if (body.length === 0 || row.filter(isFilled).length < 2 || isKey(cellAt(row, 0))) return false;
  if (isAllStressed(row) && !body.every(isAllStressed)) return true;
  const overFigures = transpose(body).map((column, at) => {
    const written = column.filter((cell) => !isNothing(cell));
    return written.length > 1 && written.every(isFigure) ? cellAt(row, at) : undefined;
  });
  const names = overFigures[0] ? [overFigures[0]] : overFigures.filter((cell) => cell !== undefined);
  const isEnough = row.length > 2 || overFigures[0] !== undefined;
  return isEnough && names.length > 0 && names.every((cell) => !isNothing(cell) && !isFigure(cell));
}

/** The header rows, upper first, and the rest. */
function splitHeader(grid: Grid): { upper: readonly Text[]; header: readonly Text[]; body: Cells } {
  const cells = cellsOf(grid);
  const [top = [], next = []] = cells;
  if (grid.rows[0]?.cells.every(isBlank) && !heads(cells)) return { upper: [], header: [], body: cells };
  const spans = top.some((cell, at) => at > 0 && !isFilled(cell) && isFilled(cellAt(top, at - 1)));
  // A cell that spans both rows is the same text in each.
  const spansDown = top.some((cell, at) => isFilled(cell) && cell === next[at]);
  const fillsGaps =
    !isFilled(cellAt(next, 0)) && top.every((cell, at) => isFilled(cell) || isFilled(cellAt(next, at)));
  const isTwoRows = spansDown || (spans && (fillsGaps || heads(cells.slice(1))));
  if (isTwoRows) return { upper: top, header: next, body: cells.slice(2) };
  return { upper: [], header: top, body: cells.slice(1) };
}

function columnsOf(upper: readonly Text[], header: readonly Text[], width: number): Column[] {
  let over = "";
  return Array.from({ length: width }, (_, at) => {
    const [above = "", own = ""] = [upper, header].map((row) => cellAt(row, at).plain.replace(/\s+/g, " "));
    over = above || over;
    return own && over && own !== over ? { column: own, over } : { column: own || above };
  });
}

/** How many columns a table has before it starts again beside itself. */
function foldOf(columns: readonly Column[]): number {
  const names = columns.map(({ column, over }) => `${over ?? ""}|${column}`);
  const width = columns[0]?.column ? names.indexOf(names[0] ?? "", 1) : -1;
  return width > 0 && names.every((name, at) => name === names[at % width]) ? width : names.length;
}

function entriesOf(columns: readonly Column[], body: Cells): Entry[] {
  const width = foldOf(columns);
  const entries: Entry[] = [];
  const isLone = (row: readonly Text[]): boolean => width > 1 && !row.slice(1).some(isFilled);
  const stressesLabels = body.some((row) => !isLone(row) && isStressed(cellAt(row, 0)));
  let group: string | undefined;
  for (let start = 0; start < columns.length; start += width) {
    for (const [at, whole] of body.entries()) {
      const row = whole.slice(start, start + width);
      const first = cellAt(row, 0);
      const repeatsHeader = width > 1 && row.every(({ plain }, i) => plain === columns[i]?.column);
      if (row.every(isBlank) || repeatsHeader) continue;
      // Unless it stands out, a name with empty cells is a sub-heading only in a table that opens with one.
      const mayHead =
        (isStressed(first) && !stressesLabels) || (width > 2 && (at === 0 || group !== undefined));
      if (isLone(row) && !isKey(first) && mayHead && at < body.length - 1)
        group = first.plain.replace(/:$/, "");
      else entries.push({ group, cells: row.map((text, i) => ({ column: "", ...columns[i], text })) });
    }
  }
  return entries;
}

/** A table's rows, however it is laid out. */
export const layoutOf = cached((grid: Grid): Layout => {
  const { upper, header, body } = splitHeader(grid);
  const title = upper.filter(isFilled).length === 1 ? upper[0]?.plain : undefined;
  const rows = entriesOf(columnsOf(title ? [] : upper, header, (body[0] ?? header).length), body);
  const [side = [], ...columns] = transpose(header.length > 0 ? [header, ...body] : body);
  const turned = (): Entry[] => entriesOf(columnsOf([], side, side.length), columns);
  const isOnItsSide =
    columns.length > 2 && !side.some(isKey) && columns.every((column) => isKey(cellAt(column, 0)));
  const isRising = new Set(columns.map((column) => cellAt(column, 0).plain)).size === columns.length;
  // "Lineage | Level 1 | Level 3" lists lineages, where "Level | 1 | 3" lists levels.
  const namesRows =
    isFilled(cellAt(side, 0)) && columns.every((each) => /^\p{L}/u.test(cellAt(each, 0).plain));
  if (isOnItsSide && isRising && side.length > 1 && !namesRows)
    return { title, header: side, rows: turned(), across: rows };
  return {
    title,
    header,
    hasTwoHeaders: upper.length > 0 && !title,
    rows,
    across: header[0]?.plain === "" || (isOnItsSide && namesRows) ? turned() : [],
  };
});

/** The names of a table's columns. */
export const columnNames = (grid: Grid): string[] =>
  layoutOf(grid).rows[0]?.cells.map(({ column }) => column) ?? [];
