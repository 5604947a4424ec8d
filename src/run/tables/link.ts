// Which table a link or a name means.
import { RollbookError } from "../../error.ts";
import type { Link, Note } from "../../notes/model.ts";
import { nameId, sameName } from "../../notes/names.ts";
import type { Notebook } from "../../notes/notebook.ts";
import { byName, nearest } from "../../notes/resolve.ts";
import { blocksAt, findSection, linksOf, sections } from "../../notes/sections.ts";
import { findTables, tablesBy } from "../../tables/find.ts";
import { tablesAt } from "../../tables/locate.ts";
import type { Table } from "../../tables/model.ts";
import { isWithin } from "../../tables/rows.ts";
import { findChanceLines, withChanceLines } from "./chance-lines.ts";
import { eachTable } from "./sets.ts";

/** A link leads to no table. A name that is not found is a plain `RollbookError`: it may be in a book. */
export class BrokenLink extends RollbookError {}
/** Its note, heading or block is not there at all. */
export class MissingTarget extends BrokenLink {}

const titleId = (title: string): string =>
  nameId(title).replace(/ sub ?table$|\bsub ?(?=table)|\b(?:the|table|chart) | (?:table|chart)$/g, "");

function theOne(
  tables: readonly Table[],
  title: string,
  advice = "Link to the heading or block of one.",
): Table | undefined {
  if (tables.length <= 1) return tables[0];
  const some = tables.slice(0, 6).map(({ name, ref }) => `${name} (${ref})`);
  const list = some.join(", ") + (tables.length > some.length ? ", …" : "");
  throw new RollbookError(`"${title}" could mean ${tables.length} tables: ${list}. ${advice}`);
}

/** All that a link to this note could mean. A plain list gives way to lines with chances. */
function rollableAt(note: Note, link: Link): Table[] {
  const [tables, blocks = []] = [tablesAt(note, link), blocksAt(note, link)];
  const lines = findChanceLines(note).filter((each) => blocks.some((block) => isWithin(each, block)));
  const kept = lines.length > 0 ? tables.filter((table) => findTables(note).includes(table)) : tables;
  return withChanceLines(kept, lines);
}

/** "Type A" is short for a heading "Type A (18,000 gp)", unless the note has a heading or table of just that name. */
function withWholeHeading(note: Note, link: Link): Link {
  const { heading } = link;
  if (heading === undefined || findSection(note, heading) || tablesAt(note, link).length > 0) return link;
  const titles = sections(note).map((section) => section.heading?.text.plain ?? "");
  const [whole, other] = titles.filter((title) => sameName(title.replace(/ \(.*|: .*/, ""), heading));
  return whole && !other ? { ...link, heading: whole } : link;
}

/** Tables under one heading that are rolled at once. */
const MAX_TOGETHER = 50;

/** How a link that holds several tables is taken. */
export interface Choosing {
  /** The name of one of them or of its column, or `each`. */
  readonly column?: string;
  /** Those under a heading are all rolled. */
  readonly together?: boolean;
}

/** The one table that a link to this note means, or the set of them. Throws if it means none, or several. */
function tableIn(note: Note, asked: Link, { column, together }: Choosing = {}): Table {
  const link = withWholeHeading(note, asked);
  const { heading, block, label } = link;
  const all = rollableAt(note, link);
  const title = titleId(heading ?? note.name);
  const likely = [
    all.filter(({ name }) => titleId(name) === titleId(label)),
    all.filter(({ name }) => titleId(name) === title),
    all.filter(({ headings }) => titleId(headings.at(-1) ?? note.name) === title),
  ];
  const [withIt, another] = all.filter(({ columns }) =>
    columns.some((name) => column && sameName(name, column)),
  );
  if (withIt && !another) return withIt;
  const meant = likely.find(({ length }) => length === 1) ?? all;
  // Columns of ranges for one column of results are alternatives.
  const share = all.some(
    (table, at) =>
      table.rows[0] && all[at + 1]?.rows.some(({ cells }) => cells[0] === table.rows[0]?.cells[0]),
  );
  const isChosen =
    column !== undefined && (column === "each" || all.some(({ name }) => sameName(name, column)));
  const isAll = together && heading !== undefined && meant.length > 1 && !share && all.length <= MAX_TOGETHER;
  if (all.length > 1 && (isAll || (isChosen && (meant.length > 1 || column === "each" || share))))
    return eachTable(heading ?? note.name, note.path, all);
  const table = theOne(meant, heading ?? note.name, share ? "Name one as the column." : undefined);
  if (table) return table;
  const part = block === undefined ? heading && `heading "${heading}"` : `block ^${block}`;
  if (!blocksAt(note, link)) throw new MissingTarget(`${note.path} has no ${part}.`);
  throw new BrokenLink(`${note.path} has no table or list${part ? ` at its ${part}` : ""}.`);
}

/** The note that a link means, seen from `from`. With no `from`, the link is as typed, and must mean one note. */
export function noteOf(link: Link, from: string, notebook: Notebook): Note {
  const note = from ? notebook.follow(link, from) : notebook.note(notebook.find(link.target));
  if (!note) throw new MissingTarget(`There is no note named "${link.target}".`);
  return note;
}

/** What a link means, seen from `from`. */
export function tableOfLink(link: Link, from: string, notebook: Notebook, choosing?: Choosing): Table {
  const note = noteOf(link, from, notebook);
  // A set is made once, so that a table that leads back to itself is known for the same.
  const key = JSON.stringify(["table at", note.path, link.heading, link.block, link.label, choosing]);
  return notebook.remember(key, () => tableIn(note, link, choosing));
}

/** What a table may be called, best first. "Table F" is short for "Table F: Forest". */
const TITLES: readonly ((table: Table) => string[])[] = [
  ({ name }) => [titleId(name)],
  ({ headings }) => [titleId(headings.at(-1) ?? "")],
  ({ headings }) => [titleId(headings.at(-1)?.split(/:| [-–—] | \(/, 1)[0] ?? "")],
  ({ columns }) => (columns.length === 1 ? columns.map(titleId) : []),
];

/** Whether a note is likely of the same game: under the same top folder, one that it links to, or one of tables. */
function isNear(other: string, note: Note, notebook: Notebook): boolean {
  const topOf = (path = ""): string => path.slice(0, path.indexOf("/") + 1);
  const top = topOf(other);
  return (
    other.startsWith(topOf(note.path)) ||
    /^\W*\d*\W*(?:random |roll ?)?(?:table|oracle|generator)s?\/$/i.test(top) ||
    linksOf(note.blocks).some((link) => notebook.pathOf(link, note.path)?.startsWith(top || other))
  );
}

/** A table by its name alone: in the same note, or else the nearest note of that title. */
export function tableNamed(name: string, path: string, notebook: Notebook): Table {
  const wanted = titleId(name);
  const note = notebook.note(path);
  const found = TITLES.map((titles) => tablesBy(note, titles, wanted));
  const table = theOne(found.find(({ length }) => length > 0) ?? [], name);
  if (table) return table;
  const section = { target: "", heading: name, label: name };
  if (tablesAt(note, section).length > 0) return tableIn(note, section);
  const titled = notebook.remember("notes by title", () => byName(notebook.vault.paths(), titleId));
  const other = nearest(titled.get(wanted) ?? [], path);
  if (other && isNear(other, note, notebook))
    return tableIn(notebook.note(other), { target: name, label: name });
  const hint = other ? ` If it is the one in ${other}, link to it.` : "";
  throw new RollbookError(`This note has no table named "${name}".${hint}`);
}
