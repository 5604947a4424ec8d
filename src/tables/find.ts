import { cached, indexBy } from "../notes/cached.ts";
import type { Block, Extent, Note, Span, Text } from "../notes/model.ts";
import { noteName } from "../notes/link.ts";
import { atOnce, type Paced } from "../notes/paced.ts";
import { allBlocks } from "../notes/sections.ts";
import { isRolledByColumn } from "./by-column.ts";
import type { Draft, Table } from "./model.ts";
import { nameOf } from "./name.ts";
import { joinParts, joinPieces } from "./parts.ts";
import { isWithin } from "./rows.ts";
import { afterHeading, type Setting, settingOf, settingOfText } from "./setting.ts";
import { readAnyBlock } from "./shapes/any.ts";
import { readProse } from "./shapes/prose.ts";
import { type Found, walking } from "./walk.ts";

export { mayHoldTable } from "./sift.ts";

function tableOf(draft: Draft, path: string, setting: Setting, alone = true, onLine = 1): Table {
  const table = {
    ...draft,
    path,
    ...(isRolledByColumn(draft, setting.leadIn) && { byColumn: true as const }),
    name: nameOf(draft, setting, alone),
    headings: setting.scopes
      .slice(0, -1)
      .map(({ title }) => title)
      .reverse(),
    ref: `${path}:${draft.line}${onLine > 1 ? `:${onLine}` : ""}`,
  };
  delete table.label;
  return table;
}

const tablesByNote = new WeakMap<Note, readonly Table[]>();

/** The note's random tables, in page order. A table inside another's row is left to `runsIn`. */
export const findTables = (note: Note): readonly Table[] =>
  tablesByNote.get(note) ?? atOnce(findingTables(note));

/** As `findTables`, with rests, as a note may be a whole book. */
export function* findingTables(note: Note): Paced<readonly Table[]> {
  const all = tablesByNote.has(note) ? [] : yield* walking(note.blocks, settingOf(note));
  // Other work may have found them meanwhile, and a table is known by its identity.
  const tables = tablesByNote.get(note) ?? tablesOf(joinParts(joinPieces(all)), note);
  tablesByNote.set(note, tables);
  return tables;
}

function tablesOf(found: readonly Found[], note: Note): Table[] {
  const sectionOf = (at: number): number | undefined =>
    found[at] && (found[at].setting.scopes[0]?.heading?.line ?? 0);
  let onLine = 0;
  return found.map(({ draft, setting }, at) => {
    onLine = found[at - 1]?.draft.line === draft.line ? onLine + 1 : 1;
    const alone = sectionOf(at - 1) !== sectionOf(at) && sectionOf(at + 1) !== sectionOf(at);
    return tableOf(draft, note.path, setting, alone, onLine);
  });
}

type KeysOf = (table: Table) => readonly (string | number)[];
const indexesOf = cached((note: Note) => cached((keysOf: KeysOf) => indexBy(findTables(note), keysOf)));

/** The note's tables that have a key, in page order. `keysOf` must be a constant, as its index is kept. */
export const tablesBy = (note: Note, keysOf: KeysOf, key: string | number): readonly Table[] =>
  indexesOf(note)(keysOf).get(key) ?? [];

const linesOf = ({ line, endLine }: Extent): number[] =>
  Array.from({ length: endLine - line + 1 }, (_, at) => line + at);

/** The tables that share a line with an extent, in page order. */
export const tablesOn = (note: Note, extent: Extent): Table[] => [
  ...new Set(linesOf(extent).flatMap((line) => tablesBy(note, linesOf, line))),
];

/** The headings that each block stands under. */
const settingsOf = cached((note: Note): Map<Block, Setting> => {
  let setting = settingOf(note);
  return new Map(
    allBlocks(note.blocks).map((block) => [
      block,
      block.kind === "heading" ? (setting = afterHeading(setting, block)) : setting,
    ]),
  );
});

const asTable = cached((block: Block, note: Note): Table | undefined => {
  const own = tablesOn(note, block).find((table) => table.shape !== "prose" && isWithin(table, block));
  const draft = own ? undefined : readAnyBlock(block);
  return own ?? (draft && tableOf(draft, note.path, settingsOf(note).get(block) ?? settingOf(note)));
});

/** Any list, grid or block of lines as a table, for a link to it. With no ranges, its entries are equally likely. */
export const tableOfBlock = (note: Note, block: Block): Table | undefined => asTable(block, note);

/** The tables that are written inside a row's text. Each span is in `text.plain`, and covers the entries alone. */
export function runsIn(text: Text, path: string): (Span & { table: Table })[] {
  const setting = settingOfText(noteName(path));
  return readProse(text, setting).map(({ draft, start, end }) => ({
    table: tableOf(draft, path, setting),
    start,
    end,
  }));
}
