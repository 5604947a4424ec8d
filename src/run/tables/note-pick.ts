// A random note, by tag or by folder.
import { RollbookError } from "../../error.ts";
import { indexBy } from "../../notes/cached.ts";
import { noteName } from "../../notes/link.ts";
import type { Text } from "../../notes/model.ts";
import { foldText } from "../../notes/names.ts";
import type { Notebook } from "../../notes/notebook.ts";
import { plainText } from "../../notes/text.ts";
import type { RollOn } from "../../tables/calls/model.ts";
import { giveCalls } from "../../tables/calls/read.ts";
import type { Row, Table } from "../../tables/model.ts";
import { only } from "../../tables/range.ts";
import { NOWHERE, tableOfRows } from "./sets.ts";

/** A link to a note or, with `filters`, a call for one of its blocks. */
function rowOfNote(path: string, at: number, filters?: readonly string[]): Row {
  const link = { target: path.replace(/\.md$/i, ""), label: noteName(path) };
  const span = { start: 0, end: link.label.length };
  const cell: Text = { ...plainText(link.label), marks: [{ kind: "link", ...span, link }] };
  const rolls: RollOn[] = filters ? [{ source: { kind: "blocks", path, filters } }] : [];
  const reading = { calls: filters ? [{ kind: "tables" as const, ...span, rolls }] : [], bare: !!filters };
  return giveCalls({ ...NOWHERE, ranges: only(at + 1), cells: [cell] }, [reading]);
}

/** A row for each note but the one that asks. */
function tableOfNotes(name: string, paths: string[], from: string, filters?: readonly string[]): Table {
  const others = paths.filter((path) => path !== from).sort();
  if (others.length === 0)
    throw new RollbookError(`There is no ${paths.length > 0 ? "other " : ""}note in ${name}.`);
  const rows = others.map((path, at) => rowOfNote(path, at, filters));
  return { ...tableOfRows({ ...NOWHERE, path: from, name }, rows), shape: "list", ref: name };
}

/** The notes with a tag, or with one nested in it. Throws if there are none. */
export function tableOfTag(
  tag: string,
  from: string,
  notebook: Notebook,
  filters?: readonly string[],
): Table {
  return notebook.remember(`notes tagged ${tag}|${from}|${filters?.join()}`, () => {
    const isWanted = (each: string): boolean => `${foldText(each)}/`.startsWith(`${foldText(tag)}/`);
    const paths = notebook.vault.paths().filter((path) => notebook.vault.summary(path).tags?.some(isWanted));
    return tableOfNotes(`#${tag}`, paths, from, filters);
  });
}

/** The notes in a folder such as `Monsters/`, at any depth. Throws unless that means one folder with notes. */
export function tableOfFolder(folder: string, from: string, notebook: Notebook): Table {
  return notebook.remember(`notes in ${folder}|${from}`, () => {
    const wanted = foldText(`/${folder.replace(/^\.?\//, "")}`);
    const byPlace = indexBy(notebook.vault.paths(), (path) => {
      const whole = foldText(`/${path}`);
      return whole.includes(wanted) ? [whole.slice(0, whole.indexOf(wanted) + 1)] : [];
    });
    if (byPlace.size > 1 && !byPlace.has("/"))
      throw new RollbookError(`Several folders are named ${folder}. Give the whole path.`);
    return tableOfNotes(folder, byPlace.get("/") ?? [...byPlace.values()].flat(), from);
  });
}
