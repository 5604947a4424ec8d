// `dice: [[Note]]`: a note's blocks or lines as a table of equal rows.
import type { Block, Extent, Note, Text } from "../../notes/model.ts";
import { propertiesLength } from "../../notes/properties.ts";
import { allBlocks } from "../../notes/sections.ts";
import { joinText, linesOf, plainText } from "../../notes/text.ts";
import type { Table } from "../../tables/model.ts";
import { only } from "../../tables/range.ts";
import { extentAround } from "../../tables/rows.ts";
import { tableOfRows } from "./sets.ts";

interface Part extends Extent {
  readonly text: Text;
}

function textOf(block: Block): Text {
  if ("text" in block) return block.text;
  if (block.kind === "quote") return joinText(block.blocks.map(textOf), "\n");
  if (block.kind === "code" || block.kind === "divider")
    return plainText("value" in block ? block.value : "");
  const entries =
    block.kind === "list"
      ? block.items.map(({ blocks }) => joinText(blocks.map(textOf), "\n"))
      : linesIn(block).map(({ text }) => text);
  return joinText(entries, "; ");
}

/** The block's kinds, as Obsidian's index names them. */
function kindsOf(block: Block, note: Note): string[] {
  if (block.kind === "heading") return ["heading", `heading-${block.depth}`];
  if (block.kind === "grid") return [block.html ? "html" : "table"];
  if (block.kind === "quote") return [block.callout ? "callout" : "blockquote"];
  return [note.text.startsWith("$$", block.start) ? "math" : block.kind];
}

function linesIn(block: Block): Part[] {
  if (block.kind === "grid") return block.rows.map((row) => ({ ...row, text: joinText(row.cells, " | ") }));
  if (block.kind === "list" || block.kind === "quote") return [];
  return linesOf(textOf(block)).map((text) => ({ ...block, text }));
}

function propertiesOf({ text }: Note): Part {
  const end = propertiesLength(text);
  const lines = text.slice(0, end).trim().split(/\r?\n/);
  return { start: 0, end, line: 1, endLine: lines.length, text: plainText(lines.slice(1, -1).join("; ")) };
}

function partsOf(note: Note, filters: readonly string[]): Part[] {
  if (filters.includes("line")) return allBlocks(note.blocks).flatMap(linesIn);
  const blocks = note.blocks
    .filter((block) => filters.length === 0 || kindsOf(block, note).some((kind) => filters.includes(kind)))
    .map((block) => ({ ...block, text: textOf(block) }));
  const items = (filters.includes("listItem") ? allBlocks(note.blocks) : [])
    .flatMap((block) => (block.kind === "list" ? block.items : []))
    .map((item) => ({ ...item, text: joinText(item.blocks.slice(0, 1).map(textOf)) }));
  return [...(filters.includes("yaml") ? [propertiesOf(note)] : []), ...blocks, ...items];
}

/** The note's blocks of the kinds in `filters`, or of any kind, or its lines. Undefined if it has none. */
export function tableOfNote(note: Note, filters: readonly string[]): Table | undefined {
  const rows = partsOf(note, filters)
    .filter(({ text }) => text.plain)
    .map((part, at) => ({ ...extentAround([part]), ranges: only(at + 1), cells: [part.text] }));
  const { path, name } = note;
  return rows[0] && { ...tableOfRows({ ...extentAround(rows), path, name }, rows), ref: path };
}
