// Finding names, counts and series in a sentence, whatever words lie between them.
import { splitLabel } from "../data/lines.ts";
import { openerOf, type Unit } from "../english/outline/units.ts";
import { printLabel } from "../language/print.ts";
import { cachedByText } from "../notes/cached.ts";
import type { Text } from "../notes/model.ts";
import { nameId } from "../notes/names.ts";
import { ALL_NAMES, type Thing, thingCalled } from "./hobby.ts";

const COUNTS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

/** A pattern for a whole number, in figures or as a word. */
export const COUNT = String.raw`(?:\d+|${COUNTS.join("|")})`;

export const countOf = (word: string): number =>
  /\d/.test(word) ? Number(word) : COUNTS.indexOf(word.toLowerCase());

/** A sentence on one line, with plain signs. */
export const wordsOf = ({ words }: Pick<Unit, "words">): string => plainly(words.plain);

export const plainly = cachedByText((words): string =>
  words
    .replace(/\s+/g, " ")
    .replace(/[‘’]/g, "'")
    .replace(/\$?\\times\$?/g, "×")
    .replace(/[−–](?= ?\d)/g, "-"),
);

/** What a sentence stands under, nearest first: its paragraph's label, its caption, its headings and its step's title. */
export function titlesOver(unit: Unit, title: string): string[] {
  const { text } = openerOf(unit);
  const bold = text.marks.find(({ kind, start }) => kind === "strong" && start === 0);
  const label = bold ? text.plain.slice(0, bold.end) : splitLabel(text)?.label.plain;
  const headings = unit.headings.map((heading) => heading.text.plain).reverse();
  return [label, unit.caption?.plain, ...headings, title].flatMap(
    (each) => each?.replace(/[\s.:]+$/, "") || [],
  );
}

const stemsIn = cachedByText((words): string => ` ${nameId(words.replace(/['’]s\b/g, ""))} `);

const spacedId = cachedByText((name): string => ` ${nameId(name)} `);

/** Whether the words hold this whole name, in the singular or the plural. */
export const mentions = (words: string, name: string): boolean => stemsIn(words).includes(spacedId(name));

/** The first stem of each of some names. Words that have none of these mention none of the names. */
export const firstStems = (names: readonly string[]): string[] =>
  names.map((name) => nameId(name).split(" ")[0] ?? "");

/** The stems of some words. */
export const stemsOf = cachedByText(
  (words): ReadonlySet<string> => new Set(stemsIn(words).trim().split(" ")),
);

/** A sentence that holds only for some characters, or at some times. */
export const CONDITIONAL =
  /\b(?:if|unless|when(?! (?:you )?(?:(?:creat|mak|generat|roll)\w* (?:a|an|your|up)|begin|start)\b)|whenever|while|optional(?:ly)?|alternatively|instead|otherwise|against|versus|vs)\b/i;

export interface Mention {
  readonly thing: Thing;
  /** As it is written. */
  readonly name: string;
  readonly start: number;
  readonly end: number;
}

const LONGEST = Math.max(...ALL_NAMES.map((name) => name.split(" ").length));
const IDS = new Set(ALL_NAMES.map(nameId));
const FIRSTS = new Set([...IDS].map((id) => id.split(" ")[0]));

/** The hobby's things that some words name, each by its longest name. */
export const thingsIn = cachedByText((words): readonly Mention[] => {
  const all = [...words.matchAll(/\p{L}[\p{L}\d]*/gu)];
  const found: Mention[] = [];
  for (const [at, { 0: word, index: start }] of all.entries()) {
    if (start < (found.at(-1)?.end ?? 0) || !FIRSTS.has(nameId(word))) continue;
    const names = all.slice(at, at + LONGEST).map((last) => words.slice(start, last.index + last[0].length));
    const name = names.findLast((each) => /^[\p{L}\d -]+$/u.test(each) && IDS.has(nameId(each)));
    const thing = name && thingCalled(name);
    if (thing) found.push({ thing, name, start, end: start + name.length });
  }
  return found;
});

/** The stretches in bold, and the labels of links. */
export const markedIn = ({ plain, marks }: Text): string[] =>
  marks.flatMap(({ kind, start, end }) =>
    kind === "strong" || kind === "link" ? plain.slice(start, end).replace(/[\s.:,]+$/, "") : [],
  );

const SHORT = String.raw`\p{Lu}[\p{L}'-]*(?: \p{Lu}[\p{L}'-]*){0,2}(?: ?\([^()]{1,24}\))?`;
// "Warrior, Cleric, or Thief" and "Strength (STR) and Will (WIL)".
const SERIES = new RegExp(String.raw`${SHORT}(?:(?:, (?:and |or )?| and | or | & | ?/ ?)${SHORT})+`, "gu");

/** Each run of capitalised names in some words. */
export const seriesIn = (words: string): string[][] =>
  [...words.matchAll(SERIES)].map(([run]) => run.split(/, (?:and |or )?| and | or | & | ?\/ ?/));

/** Words as the name of a value: "item slots" is Item Slots. */
export const titled = (words: string): string =>
  (words.length > 5 && words === words.toUpperCase() ? words.toLowerCase() : words)
    .replace(/['’]/g, "")
    .replace(/\s*\(.*\)|[^\p{L}\p{N} -]+/gu, " ")
    .replace(/^[\d\s-]+|[\s-]+$/g, "")
    .replace(/\s+/g, " ")
    .replace(/(?:^| )\p{Ll}/gu, (letter) => letter.toUpperCase());

/** A value's name within a formula, where quotation marks would make it text. */
export const inFormula = (label: string): string => (printLabel(label) === label ? label : `\`${label}\``);
