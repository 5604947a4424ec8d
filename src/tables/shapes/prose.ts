import type { Span, Text } from "../../notes/model.ts";
import { extentIn, sliceText } from "../../notes/text.ts";
import { type Fit, fitRows, hasWide } from "../fit.ts";
import type { Row } from "../model.ts";
import { labelOfRun } from "../name.ts";
import { edgesOf, follows, isWide, LOW_END, OR } from "../range.ts";
import { draftOf } from "../rows.ts";
import { afterProse, lastWords, type Setting } from "../setting.ts";
import { LOOKED_UP, ROLLING } from "../words.ts";
import { areAmounts, areSteps, looksRandom } from "./plain.ts";
import {
  chainFrom,
  clauseEnd,
  REACH,
  maskedPlain,
  type ProseKey,
  proseKeysIn,
  type Run,
  SEPARATOR,
  withoutAsides,
} from "./prose-keys.ts";
import { mayHoldSeries, readSeries } from "./series.ts";

/** An entry of a run: all of it, and its result alone. */
interface Entry extends Span {
  readonly key: ProseKey;
  readonly result: Span;
}

/** The span without the separators at its ends. */
function trimmed(plain: string, from: number, to: number): Span {
  const start =
    from + (/^[\s,;:]*(?:(?:or|and)\s+)?/.exec(plain.slice(from, Math.min(to, from + 12)))?.[0].length ?? 0);
  const tail = Math.max(start, to - 12);
  return { start, end: tail + (SEPARATOR.exec(plain.slice(tail, to))?.index ?? 0) };
}

// What follows the last entry and belongs to the sentence: ", then add 2", " - If you roll".
const TAIL =
  /[,;]? (?:and )?then\b|[,;] (?:and |but )?(?:if|unless|otherwise|rerolling|adding|ignoring|depending)\b| [-*>] (?=\p{Lu})/u;

/** Where the number of the next step starts, if steps were pasted as one line and the clause ends in one. */
function nextStepIn(plain: string, from: number, end: number): number {
  const { 1: number, index = -1 }: Partial<RegExpExecArray> = / (\d\d?)$/.exec(plain.slice(from, end)) ?? {};
  const isStep = (step: number, text: string): boolean =>
    new RegExp(`(?:^|\\s)${step}\\. \\p{Lu}`, "u").test(text);
  const [before, after] = [plain.slice(Math.max(0, from - REACH), from), plain.slice(end, end + REACH)];
  return number && (isStep(Number(number) - 1, before) || isStep(Number(number) + 1, after)) ? index : -1;
}

/** Where the last entry ends. It gives way to a clause that follows, and to the label of another run. */
function lastEnd(plain: string, chain: readonly ProseKey[], last: ProseKey): number {
  const end = clauseEnd(plain, last.end, Math.min(plain.length, last.end + REACH));
  const entry = withoutAsides(plain.slice(last.end, end));
  const earlier = plain.slice(chain[0]?.end, last.start);
  // Where semicolons or lines part the entries, a comma is inside the last one.
  const tail = /[;\n]/.test(earlier) ? entry.replace(/,(?= (?:if|unless|otherwise))/g, "_") : entry;
  const cuts = [
    nextStepIn(plain, last.end, end),
    last.style === "on" ? -1 : tail.slice(2).search(TAIL) + 2,
    earlier.includes(";") ? entry.search(/;[^;:]*:/) : entry.indexOf(";"),
    entry.search(/,[^,:]*: \(?\d/),
  ];
  return last.end + Math.min(entry.length, ...cuts.filter((cut) => cut > 1));
}

// Before the first result of "you are a dwarf (1-2) or an elf (3-4)".
const OPENING = /^.*(?:[:(—]|[.!?;,]\s|\n|\b(?:is|are|be|for|get|between|either|whether)\s|[dD]\d+\)?\s)/s;

function entriesOf(plain: string, chain: readonly ProseKey[], floor: number): Entry[] {
  const leading = chain.map((key, at) => {
    const result = trimmed(plain, key.end, chain[at + 1]?.start ?? lastEnd(plain, chain, key));
    return { key, result, start: key.start, end: result.end };
  });
  const [first] = chain;
  const isEmpty = (entry?: Entry): boolean => !entry || entry.result.end <= entry.result.start;
  const mayTrail = first?.style === "bracketed" || first?.style === "on";
  const endsBare = /^(?:[.,;)]?\s*$|[.;)]\s)/.test(
    plain.slice(chain.at(-1)?.end, (chain.at(-1)?.end ?? 0) + 3),
  );
  const opensBare =
    first?.style === "bracketed" && /^(?:[,;]| or )/.test(plain.slice(first.end, first.end + 4));
  if (!first || !mayTrail || !(endsBare || opensBare)) return leading.some(isEmpty) ? [] : leading;

  const from = Math.max(floor, first.start - 80);
  const before = plain.slice(from, first.start).trimEnd();
  const opening =
    from + (before.includes(":") ? before.lastIndexOf(":") : (OPENING.exec(before)?.[0].length ?? 0));
  const trailing = chain.map((key, at) => {
    const result = trimmed(plain, chain[at - 1]?.end ?? opening, key.start);
    return { key, result, start: result.start, end: key.end };
  });
  return trailing.some(isEmpty) ? [] : trailing;
}

function isTable(fit: Fit, chain: readonly ProseKey[], before: string, setting: Setting): boolean {
  const { rows, exact, asked } = fit;
  const style = chain[0]?.style;
  const isRanged = hasWide(rows);
  const clause = lastWords(setting);
  // The run opens a sentence, or comes straight after a colon, a bracket or its die.
  const isOpened =
    /(?:^|[\n:.!?(—–-]|[dD]\d+\)?,?) ?$/.test(before.slice(-12)) || style === "on" || style === "bracketed";
  if (style === "numbered")
    return asked
      ? exact && !areSteps(rows, setting)
      : isOpened && setting.isAboutRolling() && looksRandom(fit, setting);
  const isParted = chain.some(({ parting }, at) => at > 0 && parting > 0);
  if (asked && exact)
    return (
      isOpened ||
      style === "marked" ||
      (isRanged ? isParted || rows.length > 2 : rows.length > 3 && fit.direct)
    );
  if (asked) return isOpened && (isRanged || rows.length > 3) && (style !== "on" || rows.length > 2);
  if (!exact || !isOpened || areAmounts(rows) || (LOOKED_UP.test(clause) && !ROLLING.test(clause)))
    return false;
  if (fit.dieFrom !== "ranges") return isRanged || rows.length > 3;
  const isModifiers = rows.every(({ cells }) => /^[-+−–]?\d/.test(cells[0]?.plain ?? ""));
  return (
    isRanged &&
    !isModifiers &&
    (ROLLING.test(setting.leadIn) || (rows.length > 2 && setting.leadIn.endsWith(":")))
  );
}

function readRun(
  text: Text,
  plain: string,
  chain: readonly ProseKey[],
  floor: number,
  outer: Setting,
): (Run & Pick<Fit, "exact">) | undefined {
  const entries = entriesOf(plain, chain, floor);
  const [start, end] = [entries[0]?.start, entries.at(-1)?.end];
  if (start === undefined || end === undefined) return undefined;
  const before = text.plain.slice(Math.max(0, start - REACH), start);
  const setting = afterProse(outer, text, start);
  const rows = entries.map((entry): Row => {
    const cells = [sliceText(text, entry.result.start, entry.result.end)];
    return { ...extentIn(text, entry), ranges: entry.key.ranges, cells };
  });
  const fit = fitRows(rows, setting);
  if (!fit || !isTable(fit, chain, before, setting)) return undefined;
  const label = labelOfRun(text.plain.slice(Math.max(floor, start - REACH), start));
  return { start, end, exact: fit.exact, draft: { ...draftOf("prose", fit), label } };
}

/** The chain without the numbers at its end that the sentence may simply go on to: "4 elm, then add 5". */
function withoutStrays(chain: readonly ProseKey[]): readonly ProseKey[] {
  const isSure = (key: ProseKey, at: number): boolean =>
    isWide(key.ranges) || (key.parting === 2 && follows(key.ranges, chain[at - 1]?.ranges ?? []));
  return chain.slice(0, chain.map(isSure).lastIndexOf(true) + 1);
}

/** The run that a chain of keys makes. The shorter reading is taken only if it alone fills its die. */
function readChain(
  text: Text,
  plain: string,
  chain: readonly ProseKey[],
  floor: number,
  setting: Setting,
): Run | undefined {
  const whole = readRun(text, plain, chain, floor, setting);
  const sure = withoutStrays(chain);
  const isDoubtful = sure.length > 1 && sure.length < chain.length && !whole?.exact;
  const shorter = isDoubtful ? readRun(text, plain, sure, floor, setting) : undefined;
  return shorter?.exact ? shorter : whole;
}

/** The key counted the other way, so that a run that falls can be followed as one that rises. */
const mirrored = (key: ProseKey): ProseKey => ({
  ...key,
  ranges: key.ranges.map(({ low, high }) => ({ low: -high, high: -low })),
});

// A range, or the word before a second total: "1-3", "4 or 5", "5+", "≤2", "up to 3".
const WIDE = new RegExp(
  String.raw`\d(?: ?(?:[-‐‑‒–—―−~～〜…,]|\.\.|to|through|bis|[aà]|do|до|${OR})-? ?\d|\+(?! ?\d)| ${OR} \p{L}+[:,])|[<≤] ?\d`,
  "u",
);

/** Whether a text has a first key, and a range or the number after it, as every run has. Most prose has neither. */
function mayHoldRun(plain: string): boolean {
  if (!/(?:^|[^\w+/])(?:0*[0-3]|11)(?![\w/])/.test(plain) && !LOW_END.test(plain)) return false;
  const numbers = new Set(plain.match(/\b\d+\b/g)?.map(Number));
  return (
    numbers.size > 1 &&
    ([0, 1, 2, 3, 11].some((low) => numbers.has(low) && numbers.has(low + 1)) ||
      WIDE.test(plain) ||
      LOW_END.test(plain))
  );
}

// The break after "1-2 ash, 3-4" or "2 old, 3 mountain". Not one after a full stop, or before "Elf: 1-3" or a new "1".
const WRAP =
  /([,;)] \d+(?:[-–]\d+)?(?: [^\n.:]{0,80})?)\n(?![^\n.:,]{1,30}:|1\b|\p{Lu}\p{Ll}+ (?:\d*d\d|you|the|an?) )/gu;

/** The tables that are written into a text as runs of entries: `1-50 man, 51-60 dwarf`. */
export function readProse(written: Text, setting: Setting): Run[] {
  if (!/\d/.test(written.plain)) return [];
  const text = written.plain.includes("\n")
    ? { ...written, plain: written.plain.replace(WRAP, "$1 ") }
    : written;
  const hasKeys = mayHoldRun(text.plain);
  if (!hasKeys && !mayHoldSeries(text)) return [];
  const plain = maskedPlain(text);
  const keys = hasKeys ? proseKeysIn(plain) : [];
  const falling = keys.map(mirrored);
  const runs: Run[] = [];
  for (const [at, key] of keys.entries()) {
    const floor = runs.at(-1)?.end ?? 0;
    const { low } = edgesOf(key.ranges);
    if (key.start < floor) continue;
    const mayRise = low <= 3 || low === 11 || key.ranges[0]?.low === -Infinity;
    const chain = mayRise ? chainFrom(plain, keys, at) : [];
    const fall = chain.length > 1 || low > 100 ? [] : chainFrom(plain, falling, at).map(mirrored);
    // "On a 10+ ..., on a 7-9 ..." grades how well something went, and is no table.
    const mayFall = fall.length > 1 && fall.at(-1)?.ranges[0]?.low === 1 && key.ranges[0]?.high !== Infinity;
    const fallen = mayFall ? readRun(text, plain, fall, floor, setting) : undefined;
    const isAsked = fallen?.exact && fallen.draft.dieFrom !== "ranges";
    const run = chain.length > 1 ? readChain(text, plain, chain, floor, setting) : isAsked && fallen;
    if (run) runs.push(run);
  }
  const all = [...runs, ...readSeries(text, plain, setting)].sort((a, b) => a.start - b.start);
  const keyed = new Set(runs);
  const isApart = ({ start, end }: Run, at: number): boolean =>
    (all[at - 1]?.end ?? 0) <= start && (all[at + 1]?.start ?? end) >= end;
  return all.filter((run, at) => keyed.has(run) || isApart(run, at));
}
