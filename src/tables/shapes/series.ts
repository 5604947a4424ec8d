import type { Text } from "../../notes/model.ts";
import { sliceText, trimText } from "../../notes/text.ts";
import { labelOfRun } from "../name.ts";
import { draftOf } from "../rows.ts";
import { afterProse, type Setting } from "../setting.ts";
import { countWords } from "../words.ts";
import { fitCounted, numberRows } from "./plain.ts";
import { clauseEnd, REACH, type Run, withoutAsides } from "./prose-keys.ts";

// The colon of "Roll 1d4 for hair:" or "Hair (d4):".
const AFTER_DIE = /\b1?[dD](\d\d?)\b[^.:;\n\d]{0,40}:\s*/g;
const LONGEST_SERIES_ENTRY = 5;

export const mayHoldSeries = ({ plain }: Text): boolean => plain.search(AFTER_DIE) >= 0;

/** Entries with no keys, as many as the die just before them has faces: `Hair (d4): black, brown, red or grey`. */
export function readSeries(text: Text, plain: string, outer: Setting): Run[] {
  return [...text.plain.matchAll(AFTER_DIE)].flatMap(({ 0: lead, 1: faces, index }) => {
    const start = index + lead.length;
    const end = clauseEnd(plain, start, Math.min(plain.length, start + REACH));
    const series = withoutAsides(plain.slice(start, end));
    const entries = [
      ...series
        .replace(series.includes(" / ") ? / \/ /g : /,? or (?=[^,;]*$)/, ({ length }) => ",".repeat(length))
        .matchAll(/[^,;]+/g),
    ];
    // "and" joins things that are all taken or all rolled for.
    const isSeries = entries.every(
      ([entry]) => countWords(entry) <= LONGEST_SERIES_ENTRY && !/^\s*(?:\d|and\b)/.test(entry),
    );
    if (entries.length < 3 || entries.length !== Number(faces) || !isSeries || /\beach\b/i.test(lead))
      return [];
    const cells = entries.map(({ 0: entry, index: at }) => [
      trimText(sliceText(text, start + at, start + at + entry.length)),
    ]);
    const fit = fitCounted(numberRows(cells), afterProse(outer, text, start));
    const label = labelOfRun(text.plain.slice(Math.max(0, start - REACH), start));
    return fit ? [{ start, end, draft: { ...draftOf("prose", fit), label } }] : [];
  });
}
