import type { Span, Text } from "../../notes/model.ts";
import { sliceText, trimText } from "../../notes/text.ts";
import { ORDERS } from "../grammar/vocabulary.ts";

// A full stop after one of these ends no sentence: "p. 9", "e.g. Dex".
const ABBREVIATION = /(?:^|[\s(])(?:pp?|pg|ex|e\.g|i\.e|vs|cf|approx|mr|mrs|dr|st)\.$/i;
// A line that ends in one of these goes on.
const UNFINISHED = /(?:[,:&+=(-]|\b(?:a|an|the|and|or|of|to|for|your|their|in|on|with|by|is|are|from))\s*$/i;
/** Characters. A line under this length was ended on purpose, as a title is. */
const SHORT_LINE = 20;
const BREAK = /[()]|[.!?]["”’']?(?=\s|$)|\n/g;

// "Hit Die: d10", "speed: 30".
const LABELLED = /^[^\n.:]{1,30}: /;
const OPENS_SENTENCE = /^(?:You|Your|The|Each|Every|All|An?|If)\b/;

/** Whether a line break ends a sentence that has no full stop. Where text is wrapped, the sentence goes on to one. */
function endsLine(plain: string, index: number): boolean {
  const before = plain.slice(Math.max(0, index - 200), index).replace(/^[^]*\n/, "");
  const after = plain.slice(index + 1, index + 400);
  const isWrapped = /[.!?]$/.test(plain.slice(-1)) || /[.!?](?:\s|$)/.test(after);
  const isLower = /^\p{Ll}/u.test(after);
  if (
    LABELLED.test(after) &&
    (!isWrapped || (!isLower && (LABELLED.test(before) || !UNFINISHED.test(before.slice(-12)))))
  )
    return true;
  if (isLower || UNFINISHED.test(before.slice(-12))) return false;
  return (
    !isWrapped ||
    before.length < SHORT_LINE ||
    OPENS_SENTENCE.test(after) ||
    ORDERS.has(/^\p{L}*/u.exec(after)?.[0].toLowerCase() ?? "")
  );
}

function endsSentence(plain: string, index: number, mark: string): boolean {
  if (mark === "\n") return endsLine(plain, index);
  const before = plain.slice(Math.max(0, index - 12), index + 1);
  const after = plain.slice(index + mark.length, index + mark.length + 8).trimStart();
  const isMeasure = /\b(?:etc|ft|min|max|lbs?)\.$/i.test(before) && !/^\p{Lu}/u.test(after);
  return !ABBREVIATION.test(before) && !isMeasure;
}

/** Where each sentence of a text is. None ends inside brackets, a link, or one of `whole`. */
export function sentenceSpans(text: Text, whole: readonly Span[] = []): Span[] {
  const { plain } = text;
  const unbroken = [...whole, ...text.marks.filter(({ kind }) => kind === "link")].sort(
    (a, b) => a.start - b.start,
  );
  const spans: Span[] = [];
  let start = 0;
  let depth = 0;
  let next = 0;
  const lastBracket = plain.lastIndexOf(")");
  for (const { 0: mark, index } of plain.matchAll(BREAK)) {
    const isBracket = mark === "(" || mark === ")";
    if (isBracket) depth = Math.max(0, depth + (mark === "(" && index < lastBracket ? 1 : -1));
    while ((unbroken[next]?.end ?? Infinity) <= index) next++;
    const closesAside =
      mark === ")" && /[.!?]/.test(plain[index - 1] ?? "") && /^\s*\(/.test(plain.slice(start, start + 4));
    const isEnd = depth === 0 && (isBracket ? closesAside : endsSentence(plain, index, mark));
    if (!isEnd || (unbroken[next]?.start ?? Infinity) <= index) continue;
    spans.push({ start, end: index + mark.length });
    start = index + mark.length;
  }
  return [...spans, { start, end: plain.length }].filter((span) =>
    /[\p{L}\p{N}]/u.test(plain.slice(span.start, span.end)),
  );
}

/** The sentences of a text. */
export const sentencesOf = (text: Text): Text[] =>
  sentenceSpans(text).map(({ start, end }) => trimText(sliceText(text, start, end)));
