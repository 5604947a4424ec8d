import type { Limiter } from "./limits.ts";
import type { GridRow, Span, Text } from "./model.ts";
import {
  extentIn,
  joinText,
  plainText,
  positionIn,
  replaceText,
  sliceText,
  sliceTrimmed,
  trimText,
} from "./text.ts";

/** A line that opens an HTML table: "<table>", "<center><table border=1>". */
export const HTML_TABLE = /^\s*(?:<[^<>]*>\s*){0,4}<table\b/i;

/** The HTML table at `start` as one line, and what follows it on its last. One that is left open ends at a heading. */
export function takeHtmlTable(
  lines: readonly Text[],
  start: number,
): { source: Text; after: Text; next: number } | undefined {
  if (!HTML_TABLE.test(lines[start]?.plain ?? "")) return undefined;
  const own: Text[] = [];
  let after = plainText("");
  let depth = 0;
  for (let line; (line = lines[start + own.length]) && !/^#+ /.test(line.plain);) {
    const tags = /table/i.test(line.plain) ? [...line.plain.matchAll(/<(\/?)table\b[^<>]*>/gi)] : [];
    const last = tags.find((tag) => (depth += tag[1] ? -1 : 1) <= 0);
    const end = last && last.index + last[0].length;
    own.push(sliceText(line, 0, end));
    if (end === undefined) continue;
    after = sliceText(line, end);
    break;
  }
  return { source: trimText(joinText(own, " ")), after, next: start + own.length };
}

interface Part extends Span {
  readonly tag: string;
  readonly attributes: string;
  /** Where its content starts. */
  readonly inner: number;
}

/** The outermost table's own opening tags, each reaching to the next of its tags. */
function partsOf(html: string): Part[] {
  let depth = 0;
  const tags = [...html.matchAll(/<(\/?)(table|caption|thead|tbody|tfoot|tr|th|td)\b([^<>]*)>/gi)].filter(
    ([, closing, name]) => (name?.toLowerCase() !== "table" ? depth : closing ? depth-- : ++depth) === 1,
  );
  return tags.map(({ 0: whole, 1: closing = "", 2: name = "", 3: attributes = "", index }, order) => ({
    tag: closing + name.toLowerCase(),
    attributes,
    start: index,
    inner: index + whole.length,
    end: tags[order + 1]?.index ?? html.length,
  }));
}

const spanOf = ({ attributes }: Part, name: "colspan" | "rowspan"): number =>
  (attributes && Number(new RegExp(`${name}\\s*=\\s*["']?(\\d+)`, "i").exec(attributes)?.[1])) || 1;

/**
 * The caption and rows of an HTML table. A cell that spans rows is in each of them, and one that spans
 * columns is followed by empty cells. A table that starts with a numbered row gets an empty header.
 */
export function readHtmlTable(
  source: Text,
  inline: (source: Text) => Text,
  limit: Limiter,
): { caption?: Text; rows: GridRow[] } {
  const content = ({ inner, end }: Part): Text =>
    inline(replaceText(sliceTrimmed(source, inner, end), /\s{2,}|\t/g, () => " "));
  const parts = partsOf(source.plain);
  const groups: { start: number; end: number; cells: Part[] }[] = [];
  for (const part of parts) {
    const isCell = part.tag === "td" || part.tag === "th";
    if (part.tag === "tr" || (isCell && groups.length === 0))
      groups.push({ start: part.start, end: part.end, cells: [] });
    const row = groups.at(-1);
    if (row && isCell) row.cells.push(part);
    if (row && (isCell || /^\/t[rdh]$/.test(part.tag))) row.end = isCell ? part.end : part.inner;
  }

  const hanging: ({ cell: Text; lastRow: number } | undefined)[] = [];
  const rows = groups.map((group, index): GridRow => {
    const extent = extentIn(source, group);
    const cells: Text[] = [];
    const takeHanging = (): void => {
      for (let above; (above = hanging[cells.length]) && above.lastRow >= index;) cells.push(above.cell);
    };
    for (const part of group.cells) {
      takeHanging();
      const width = spanOf(part, "colspan");
      limit("columns", cells.length + width, extent.line);
      for (let column = 0; column < width; column += 1) {
        const cell = column === 0 ? content(part) : plainText("", positionIn(source, part.end));
        hanging[cells.length] = { cell, lastRow: index + spanOf(part, "rowspan") - 1 };
        cells.push(cell);
      }
    }
    takeHanging();
    return { start: extent.start, end: extent.end, line: extent.line, endLine: extent.endLine, cells };
  });

  const [first] = rows;
  const headed =
    parts.some(({ tag }) => tag === "thead") || groups[0]?.cells.every(({ tag }) => tag === "th");
  // "1", "01-50" and "2 or less" start a row; "1d6" and "2W6" start a header.
  if (first && !headed && /^[<≤]?\d+(?![\p{L}\d])/u.test(first.cells[0]?.plain ?? "")) {
    const cells = first.cells.map((cell) => sliceText(cell, 0, 0));
    rows.unshift({ ...extentIn(source, { start: 0, end: 1 }), cells });
  }
  const caption = parts.find(({ tag }) => tag === "caption");
  return { caption: caption && content(caption), rows };
}
