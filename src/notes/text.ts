import { cached } from "./cached.ts";
import type { Anchor, Extent, Link, Mark, Span, Text } from "./model.ts";

const NOWHERE: Anchor = { at: 0, offset: 0, line: 1 };
const NO_MARKS: readonly Mark[] = [];

/** Text with no formatting. It is placed at `position`, or else nowhere in particular. */
export function plainText(plain: string, position?: Omit<Anchor, "at">): Text {
  const anchor = position ? { at: 0, offset: position.offset, line: position.line } : NOWHERE;
  return { plain, marks: NO_MARKS, anchors: [anchor] };
}

/** The index of the last anchor at or before `index`. */
function anchorBefore(anchors: readonly Anchor[], index: number): number {
  let low = 0;
  for (let high = anchors.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if ((anchors[middle]?.at ?? 0) <= index) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Where the character at `index` of `text.plain` is in the note. */
export function positionIn(text: Text, index: number): { offset: number; line: number } {
  const { at, offset, line } = text.anchors[anchorBefore(text.anchors, index)] ?? NOWHERE;
  return { offset: offset + index - at, line };
}

/** Where a span of `text.plain` is in the note. */
export function extentIn(text: Text, { start, end }: Span): Extent {
  const first = positionIn(text, start);
  const last = end > start ? positionIn(text, end - 1) : { ...first, offset: first.offset - 1 };
  return { start: first.offset, end: last.offset + 1, line: first.line, endLine: last.line };
}

/** Where all of a text is in its note. */
export const extentOfText = (text: Text): Extent => extentIn(text, { start: 0, end: text.plain.length });

const placedMark = (mark: Mark, start: number, end: number): Mark =>
  mark.kind === "link" ? { start, end, kind: "link", link: mark.link } : { start, end, kind: mark.kind };

const FEW_MARKS = 32;
/** How far the marks reach, up to each of them. */
const reachOf = cached((marks: readonly Mark[]): Anchor[] => {
  let furthest = 0;
  return marks.map(({ end }) => ({ ...NOWHERE, at: (furthest = Math.max(furthest, end)) }));
});

/** The marks that overlap a stretch, cut to it. Among many, a search skips those that all end before it. */
function marksIn(marks: readonly Mark[], from: number, to: number): readonly Mark[] {
  if (marks.length === 0) return marks;
  const first = marks.length > FEW_MARKS ? anchorBefore(reachOf(marks), from) : 0;
  const cut: Mark[] = [];
  for (let at = first, mark; (mark = marks[at]) && mark.start < to; at++) {
    const start = Math.max(mark.start, from);
    const end = Math.min(mark.end, to);
    if (start < end) cut.push(placedMark(mark, start - from, end - from));
  }
  return cut;
}

const within = (index: number, length: number): number =>
  index < 0 ? Math.max(0, length + index) : Math.min(index, length);

/** The part from `start` to `end`, as `String.slice` counts them. Marks are cut to fit. */
export function sliceText(text: Text, start: number, end = text.plain.length): Text {
  const { length } = text.plain;
  const from = within(start, length);
  const to = Math.max(from, within(end, length));
  if (from === 0 && to === length) return text;

  let next = anchorBefore(text.anchors, from);
  const { at, offset, line } = text.anchors[next] ?? NOWHERE;
  const first = { at: 0, offset: offset + from - at, line };
  const anchors = [first];
  for (let each; (each = text.anchors[++next]) && each.at < to;)
    anchors.push({ at: each.at - from, offset: each.offset, line: each.line });
  return { plain: text.plain.slice(from, to), marks: marksIn(text.marks, from, to), anchors };
}

/** The part from `start` to `end`, without white space at either end. */
export function sliceTrimmed(text: Text, start: number, end = text.plain.length): Text {
  const part = text.plain.slice(start, end);
  return sliceText(text, start + part.length - part.trimStart().length, start + part.trimEnd().length);
}

/** The text without white space at either end. */
export const trimText = (text: Text): Text => sliceTrimmed(text, 0);

/** The parts in a row. A string is placed where the part before it ends, or else where the next one starts. */
export function joinText(parts: readonly (Text | string)[], separator = ""): Text {
  if (parts.length === 1 && typeof parts[0] === "object") return parts[0];
  let plain = "";
  const marks: Mark[] = [];
  const anchors: Anchor[] = [];
  parts.forEach((part, index) => {
    if (index > 0) plain += separator;
    const shift = plain.length;
    plain += typeof part === "string" ? part : part.plain;
    if (typeof part === "string") return;
    for (const anchor of part.anchors) {
      if (anchor === NOWHERE) continue;
      if (anchors.at(-1)?.at === anchor.at + shift) anchors.pop();
      anchors.push({ at: anchor.at + shift, offset: anchor.offset, line: anchor.line });
    }
    for (const mark of part.marks) marks.push(placedMark(mark, mark.start + shift, mark.end + shift));
  });
  const [first = NOWHERE] = anchors;
  if (first === NOWHERE) anchors.push(NOWHERE);
  else if (first.at > 0) anchors.unshift({ at: 0, offset: first.offset, line: first.line });
  return { plain, marks, anchors };
}

/** The text with each match of `pattern`, which must be global, replaced. The rest keeps its place and marks. */
export function replaceText(text: Text, pattern: RegExp, by: (match: RegExpExecArray) => string): Text {
  if (text.plain.search(pattern) < 0) return text;
  const bare = { plain: text.plain, marks: NO_MARKS, anchors: text.anchors };
  const parts: Text[] = [];
  // From old indexes to new ones.
  const moves: Anchor[] = [NOWHERE];
  let done = 0;
  let growth = 0;
  for (const match of text.plain.matchAll(pattern)) {
    const replacement = by(match);
    if (replacement === match[0]) continue;
    parts.push(sliceText(bare, done, match.index), plainText(replacement, positionIn(text, match.index)));
    done = match.index + match[0].length;
    growth += replacement.length - match[0].length;
    moves.push({ at: done, offset: done + growth, line: 1 });
  }
  if (parts.length === 0) return text;

  const moved = (index: number): number => {
    const before = anchorBefore(moves, index);
    const { at, offset } = moves[before] ?? NOWHERE;
    return Math.min(offset + index - at, moves[before + 1]?.offset ?? Infinity);
  };
  const marks = text.marks.map((mark) => placedMark(mark, moved(mark.start), moved(mark.end)));
  return {
    ...joinText([...parts, sliceText(bare, done)]),
    marks: marks.filter(({ start, end }) => start < end),
  };
}

/** The text's lines, without their line ends. */
export function linesOf(text: Text): Text[] {
  if (!text.plain.includes("\n")) return [text];
  let start = 0;
  return text.plain.split("\n").map(({ length }) => sliceText(text, start, (start += length + 1) - 1));
}

/** The links that stay in the vault, in order. */
export function linksIn(text: Text): Link[] {
  return text.marks.flatMap((mark) => (mark.kind === "link" ? [mark.link] : []));
}
