import type { Span, Text } from "../../notes/model.ts";
import type { Draft, Range } from "../model.ts";
import { edgesOf, follows, isWide, OR, parseRanges, RANGE } from "../range.ts";

/** A table in running text. Its span is in the text's `plain`, and covers the entries alone. */
export interface Run extends Span {
  readonly draft: Draft;
}

/** How many characters around a run are read with it. It keeps the reading of a long paragraph linear. */
export const REACH = 800;

/** The text with what is in brackets blanked out. */
export const withoutAsides = (text: string): string =>
  text.replace(/\([^()]*\)/g, ({ length }) => "_".repeat(length));

/** A number in running text that may be a row's key. Its span has any words and marks that belong to it. */
export interface ProseKey extends Span {
  readonly ranges: readonly Range[];
  /** How it is set apart: `1-2 ash`, `1-2: ash`, `1. ash`, `(1-2) ash`, `on a 1-2, ash`. */
  readonly style: "bare" | "marked" | "numbered" | "bracketed" | "on";
  /** What parts it from the entry before: 2 for punctuation or a style of its own, 1 for "or" or "and" alone. */
  readonly parting: 0 | 1 | 2;
  /** How many brackets are open around it. */
  readonly depth: number;
}

// "1-50 man", "1: ash", "(1-2) ash", "ash (1-2)", "on a 5 or 6, elm". Not "2d6", "1st", "1.5" or "10%".
const KEY = new RegExp(
  String.raw`(\b(?:on|if you roll|sur|co[nm]|bei) (?:an? |u[nm] |einer )?(?:(?:roll|result) of (?:an? )?)?)?(\(|\[)?(${RANGE}(?:(?: (?!and)${OR} |,(?=\d))\d+(?![-–\d])|(?:, \d+){1,9}(?=\s?[:=)])){0,9})` +
    String.raw`(?![\p{L}\d%'’"″/]|[.,:]\d|[- ]in[- ]\d)(\)|\])?(\s?(?::|[-=]>|[=→]|[-–—](?=\s|\p{L})|\.(?=\s)))?`,
  "giu",
);
const STARTS_WORD = /^[\s([,;:|—]?$/;

/** What ends an entry before the next key: a comma, "; or ", a line break. */
export const SEPARATOR = /(\s*[,;.|/•·\n]|\s[-–—]\s)?\s*(\b(?:or|and|but|while)\s+)?$/i;

function partingAt(plain: string, start: number): ProseKey["parting"] {
  const [, punctuation, word] = SEPARATOR.exec(plain.slice(Math.max(0, start - 12), start)) ?? [];
  return punctuation ? 2 : word ? 1 : 0;
}

/** The text with the numbers and punctuation inside its links and code blanked out, so that they end no entry. */
export function maskedPlain({ plain, marks }: Text): string {
  let masked = "";
  for (const { kind, start, end } of marks) {
    const inside =
      kind === "strong" || kind === "emphasis" || start < masked.length ? "" : plain.slice(start, end);
    if (/\p{L}/u.test(inside))
      masked += plain.slice(masked.length, start) + inside.replace(/[\d.,;:!?()]/g, "_");
  }
  return masked + plain.slice(masked.length);
}

/** The keys that a text may have, in order. */
export function proseKeysIn(plain: string): ProseKey[] {
  const keys: ProseKey[] = [];
  let [depth, counted] = [0, 0];
  for (const match of plain.matchAll(KEY)) {
    const { 0: whole, 1: words = "", 2: open, 3: numbers = "", 4: close, 5: mark, index } = match;
    const isBracketed = open !== undefined && close !== undefined;
    // In "roll on (1: ash, 2: elm)", the word and the bracket belong to the whole run.
    const opensRun = open !== undefined && !isBracketed;
    const on = !opensRun && words !== "";
    const start = index + (opensRun ? words.length + 1 : 0);
    for (; counted < start; counted++) {
      if (plain[counted] === "(") depth += 1;
      else if (plain[counted] === ")" && depth > 0) depth -= 1;
    }
    const ranges = parseRanges(numbers);
    if (!ranges || /^[-+–−]/.test(numbers) || !STARTS_WORD.test(plain.charAt(start - 1))) continue;

    // A bracket that closes a wider aside, and a full stop after anything but a list's number, are not the key's.
    const closesAside = close !== undefined && !open && depth > 0;
    const isStop = mark?.endsWith(".") && (isBracketed || on);
    const unowned = (closesAside ? 1 : 0) + (closesAside || isStop ? (mark?.length ?? 0) : 0);
    const isNumbered = !closesAside && (close !== undefined || mark === ".");
    const style = on
      ? "on"
      : isBracketed
        ? "bracketed"
        : isNumbered
          ? "numbered"
          : mark && !closesAside
            ? "marked"
            : "bare";
    const parting = style === "bare" ? partingAt(plain, start) : 2;
    keys.push({ start, end: index + whole.length - unowned, ranges, style, parting, depth });
  }
  return keys;
}

// The stop of "St. Oswin", "p. 44" or "10 ft. pole" ends no sentence. That of "4-6 no. Then" does.
const ABBREVIATED =
  /(?:^|[\s(])(?:(?:[Ss]t|Mrs?|Dr|Mt|vs|e\.g|i\.e)\.\s.|(?:pp?|pg|[Nn]o|approx)\.\s\d)$|\.\s\p{Ll}$/u;
const LONGEST_ENTRY = 600;

/** Where the sentence, line or bracket that is open at `from` ends, up to `limit`. */
export function clauseEnd(plain: string, from: number, limit = plain.length): number {
  let depth = 0;
  for (let at = from; at < limit; at++) {
    const sign = plain.charAt(at);
    if ("([".includes(sign)) depth += 1;
    else if (")]".includes(sign) && --depth < 0) return at;
    if (depth > 0 || at === from || !"\n.!?".includes(sign)) continue;
    const after = plain.slice(at + 1, at + 3);
    if (sign === "\n" && !/^\p{Ll}/u.test(after) && /\p{L}/u.test(plain.slice(from, at))) return at;
    if (sign === "\n" || !/^(?:\s|$)/.test(after)) continue;
    if (sign !== ".") return at + 1;
    if (!ABBREVIATED.test(plain.slice(Math.max(0, at - 8), at + 3))) return at;
  }
  return limit;
}

const MOST_KEYS_PASSED = 12;

/** How surely a number that follows on from the last key is the next one, and not a count in its entry. */
const sureness = ({ parting, ranges }: ProseKey): number => parting + (isWide(ranges) ? 2 : 0);

/** Whether the keys could be one author's in one run. A colon or an "on a" may be left out, but not a bracket. */
const isAlike = (a: ProseKey, b: ProseKey): boolean =>
  a.style === b.style ||
  [a, b].every(({ style }) => style === "bare" || style === "marked") ||
  (a.style === "on" && b.style === "bare" && b.parting === 2 && isWide(b.ranges));

/** The index of the key of the entry after that of `keys[at]`. */
function nextKey(plain: string, keys: readonly ProseKey[], at: number, first: ProseKey): number | undefined {
  const key = keys[at] ?? first;
  const limit = Math.min(plain.length, key.end + LONGEST_ENTRY);
  const end = clauseEnd(plain, key.end, limit);
  const [low, lowest] = [edgesOf(key.ranges).low, edgesOf(first.ranges).low];
  let best: { index: number; key: ProseKey } | undefined;
  // A key that leaves a gap or overlaps, which counts only if none follows on.
  let astray: number | undefined;
  for (let index = at + 1, next; index <= at + MOST_KEYS_PASSED && (next = keys[index]); index++) {
    if (next.start > limit || next.depth < key.depth) break;
    const between = plain.slice(key.end, next.start);
    // A number straight after a key is a count, as in "3-4 2 goblins".
    if (next.depth > key.depth || !between.trim() || !isAlike(key, next)) continue;
    const own = edgesOf(next.ranges).low;
    const startsAgain = own <= lowest && (next.style !== "bare" || /:\s*$/.test(between));
    if (startsAgain || (best && next.parting === 2 && follows(next.ranges, best.key.ranges))) break;

    if (next.start > end) {
      // An entry may be a sentence, or several if its key is marked.
      const opens =
        key.style === "bare" ? !/\w/.test(plain.slice(end, next.start)) : /[.!?\n]\s*$/.test(between);
      const isNext =
        opens &&
        (next.style === key.style || isWide(next.ranges)) &&
        plain[end] !== ")" &&
        follows(next.ranges, key.ranges);
      if (isNext && (!best || sureness(best.key) < 2)) return index;
    } else if (follows(next.ranges, key.ranges)) {
      if (astray !== undefined && isWide(keys[astray]?.ranges ?? [])) break;
      if (!best || sureness(next) > sureness(best.key)) best = { index, key: next };
    } else if (next.style === key.style && next.parting > 0 && own > low && key.style !== "numbered")
      astray ??= index;
  }
  return best?.index ?? astray;
}

/** The keys of the run that starts with `keys[from]`. */
export function chainFrom(plain: string, keys: readonly ProseKey[], from: number): ProseKey[] {
  const chain: ProseKey[] = [];
  for (let at: number | undefined = from, key; at !== undefined && (key = keys[at]);) {
    chain.push(key);
    at = nextKey(plain, keys, at, chain[0] ?? key);
  }
  return chain;
}
