// Lists that Markdown does not see: steps pasted as one paragraph, and lines that start with "a)" or "•".
import type { Block, Grid, Heading, List, ListItem, Note, Paragraph, Span, Text } from "../../notes/model.ts";
import { extentOfText, linksIn, sliceText, trimText } from "../../notes/text.ts";

function paragraphsOf(part: Text): Paragraph[] {
  const text = trimText(part);
  return text.plain ? [{ kind: "paragraph", text, ...extentOfText(text) }] : [];
}

// "… done. 2. Roll", "Step 2: Roll", "2) Roll". Not "increases by 1. To".
const NUMBERED = /(^|\n|[.:!?)-]\s)(?=((?:Step )?(\d+)[.):]\s+)[\p{Lu}"])/gu;
const LETTERED = /(^|\s)((?:>\s*)?\(?([a-z])\)\s+)/g;
// A dash starts an item only after the end of a sentence, so "young - middle aged" is left alone.
const BULLETED = /(^|\n|[.:!?]\s)((?:[•◦▪–-]|:(?= ))\s+)/g;
const DIVIDER = /\s-{3,}(?:\s|$)/;

/** Where a list's markers are, if their labels count up as `nth` does. The groups are what comes before, the marker and its label. */
function markersIn({ plain }: Text, pattern: RegExp, nth?: (index: number) => string): Span[] {
  const markers: Span[] = [];
  for (const { 1: before = "", 2: marker = "", 3: label, index } of plain.matchAll(pattern)) {
    const start = index + before.length;
    if (label === nth?.(markers.length)) markers.push({ start, end: start + marker.length });
  }
  return markers;
}

/** The text before the markers, and their list. A numbered one may have lists in its items. */
function listOf(text: Text, markers: readonly Span[], ordered = false): Block[] {
  const inner = ordered ? subLists : paragraphsOf;
  const items = markers.map((marker, i): ListItem => {
    const part = trimText(sliceText(text, marker.end, markers[i + 1]?.start));
    return { ...extentOfText(part), ...(ordered && { number: i + 1 }), blocks: inner(part) };
  });
  const start = markers[0]?.start ?? 0;
  return [
    ...inner(sliceText(text, 0, start)),
    { kind: "list", ordered, items, ...extentOfText(sliceText(text, start)) },
  ];
}

function subLists(text: Text): Block[] {
  const divider = DIVIDER.exec(text.plain);
  if (divider) {
    const before = sliceText(text, 0, divider.index);
    const after = sliceText(text, divider.index + divider[0].length);
    return [...subLists(before), { kind: "divider", ...extentOfText(after) }, ...paragraphsOf(after)];
  }
  const lettered = markersIn(text, LETTERED, (i) => String.fromCharCode(97 + i));
  // "(a) a spear or (b) a bow" is one sentence, and no list of things to have.
  const isChoice = lettered.some(({ start }) =>
    /\bor $/.test(text.plain.slice(Math.max(0, start - 4), start)),
  );
  const markers = lettered.length > 1 && !isChoice ? lettered : markersIn(text, BULLETED);
  return markers.length > 0 ? listOf(text, markers) : paragraphsOf(text);
}

/** The steps in a block that was pasted as one line. If that starts with "1.", it is a list of one item. */
function pastedSteps(block: Block): Block[] | undefined {
  const isList = block.kind === "list" && block.ordered;
  const [only, other] = isList ? block.items.flatMap((item) => item.blocks) : [block];
  if (other || only?.kind !== "paragraph") return undefined;
  const first = isList ? [{ start: 0, end: 0 }] : [];
  const markers = [...first, ...markersIn(only.text, NUMBERED, (i) => String(first.length + i + 1))];
  return markers.length > 1 ? listOf(only.text, markers, true) : undefined;
}

// Under "Effect" or "Result", the rows are stages of a track, and not all of them apply.
const ORDERS_COLUMN = /^(?:what to do|what you do|do this|instructions?|procedure|task)$/i;

/** A table whose first column is "Step" and counts from 1, beside a title or what to do, as a numbered list. */
function stepsOf(grid: Grid): Block {
  const [header, ...rows] = grid.rows;
  const isNumbered =
    !!header?.cells.some(({ plain }) => ORDERS_COLUMN.test(plain)) &&
    rows.every(({ cells }, i) => Number(cells[0]?.plain) === i + 1);
  const isTitled = rows.every(({ cells }, i) => cells[0]?.plain.startsWith(`${i + 1}. `));
  if (!/^step$/i.test(header?.cells[0]?.plain ?? "") || rows.length < 2 || !(isNumbered || isTitled))
    return grid;
  const items = rows.map(({ cells, ...extent }, i) => ({
    ...extent,
    number: i + 1,
    blocks: cells
      .map((cell, at) => (at > 0 ? cell : sliceText(cell, `${i + 1}. `.length)))
      .flatMap(paragraphsOf),
  }));
  const { start, end, line, endLine } = grid;
  return { kind: "list", ordered: true, items, start, end, line, endLine };
}

/** Bullets that open with "Step 1:", "Step 2:" and so on, as a numbered list. */
function bulletedSteps(list: List): Block {
  const items = list.items.flatMap((item, i): ListItem[] => {
    const [first, ...rest] = item.blocks;
    const text = first?.kind === "paragraph" ? first.text : undefined;
    const [prefix, number] = /^Step (\d+) ?[:.)–—-] +(?=\S)/i.exec(text?.plain ?? "") ?? [];
    return text && prefix && Number(number) === i + 1
      ? [{ ...item, number: i + 1, blocks: [...paragraphsOf(sliceText(text, prefix.length)), ...rest] }]
      : [];
  });
  return items.length > 1 && items.length === list.items.length ? { ...list, ordered: true, items } : list;
}

// What a site generator puts above a page, where Obsidian sees no properties: TOML, or YAML after a blank line.
const FRONT_MATTER = /^\s*(?:\+{3}\s[^]*?\n\+{3}|---\s+(?:[a-z_-]+:.*\n\s*)+---)/;

/** The blocks of a note without such front matter, which may run on into its first paragraph. */
export function withoutFrontMatter({ text }: Note, blocks: readonly Block[]): readonly Block[] {
  const end = FRONT_MATTER.exec(text)?.[0].length;
  if (!end) return blocks;
  return blocks.flatMap((block) => {
    if (block.start >= end) return block;
    const isCut = block.kind === "paragraph" && block.end > end;
    return isCut ? paragraphsOf(sliceText(block.text, block.text.plain.lastIndexOf("+++") + 3)) : [];
  });
}

/** Whether a block is a table of contents: bullets that are nothing but links to the note's own headings. */
function isContents(block: Block): boolean {
  if (block.kind === "list")
    return !block.ordered && block.items.every(({ blocks }) => blocks.every(isContents));
  const [link] = block.kind === "paragraph" ? linksIn(block.text) : [];
  return block.kind === "paragraph" && link?.target === "" && link.label === block.text.plain;
}

/** The blocks, with such lists made into real ones, and without a table of contents. */
export function layOut(blocks: readonly Block[], mayHoldSteps = false): Block[] {
  return blocks.flatMap((block): Block[] => {
    if (block.kind === "list" && block.items.length > 2 && isContents(block)) return [];
    if (block.kind === "grid" && mayHoldSteps) return [stepsOf(block)];
    if (block.kind === "list" && !block.ordered && mayHoldSteps) return [bulletedSteps(block)];
    const steps = mayHoldSteps ? pastedSteps(block) : undefined;
    return steps ?? (block.kind === "paragraph" ? subLists(block.text) : [block]);
  });
}

/** The headings of the highest level that has more than one. */
export function firstLevelOfSeveral(headings: readonly Heading[]): Heading[] {
  const levels = [1, 2, 3, 4, 5, 6, 7].map((level) => headings.filter(({ depth }) => depth === level));
  return levels.find(({ length }) => length > 1) ?? [];
}
