import type { Mark, Text } from "../notes/model.ts";
import { joinText, linesOf, sliceText, sliceTrimmed, trimText } from "../notes/text.ts";

/** A label, and what follows it. */
export interface Labelled {
  readonly label: Text;
  readonly rest: Text;
}

export const MAX_LABEL_WORDS = 6;
// The "Elf" of "Elf: ...", "Elf:: ...", "Elf - ..." and "Elf. ...".
const LABEL_ENDS = [
  /^([^:()]+?(?:\([^()]*\))?)\s*::?(?:\s+|$)/,
  /^([^:()]+?(?:\([^()]*\))?)\s+[-–—]\s+/,
  /^([^.:()]{4,}?)\.\s+(?=\p{Lu})/u,
];

export const wordCount = (text: string): number => text.split(/\s+/).length;

/** How many characters in bold a text opens with. */
export const boldLength = ({ marks }: Text): number =>
  marks.find(({ kind, start }) => kind === "strong" && start === 0)?.end ?? 0;

/** A short label in bold or before a colon, dash or full stop, and what follows it. */
export function splitLabel(text: Text): Labelled | undefined {
  const cut = (end: number, from: number): Labelled | undefined => {
    const label = sliceTrimmed(text, 0, end);
    return label.plain && wordCount(label.plain) <= MAX_LABEL_WORDS
      ? { label, rest: sliceTrimmed(text, from) }
      : undefined;
  };
  const bold = boldLength(text);
  const labelled = text.plain.slice(0, bold).replace(/[\s:.]{1,9}$/, "");
  const [after = ""] = /^\s*(?:::?|[-–—.]\s)?\s*/.exec(text.plain.slice(bold)) ?? [];
  const rest = text.plain.slice(bold + after.length);
  const isApart = /\S/.test(after) || labelled.length < bold || !/^[\p{Ll},(]/u.test(rest);
  if (labelled && rest && isApart) return cut(labelled.length, bold + after.length);
  for (const pattern of LABEL_ENDS) {
    const match = pattern.exec(text.plain.slice(0, 120));
    const found = match && cut(match[1]?.length ?? 0, match[0].length);
    if (found) return found;
  }
  return undefined;
}

const isStress = ({ kind }: Mark): boolean => kind === "strong" || kind === "emphasis";

/** Whether all of a text is in bold or italics. */
export const isStressed = ({ plain, marks }: Text): boolean =>
  marks.some((mark) => isStress(mark) && mark.start === 0 && /^[\s:*†]*$/.test(plain.slice(mark.end)));

/** The text with `_` for each character of a link, and for each between brackets. */
function masked({ plain, marks }: Text): string {
  const links = marks.filter(({ kind }) => kind === "link");
  const letters = links.length > 0 ? plain.split("") : undefined;
  for (const { start, end } of links) letters?.fill("_", start, end);
  let depth = 0;
  return (letters?.join("") ?? plain).replace(/[()]|[^()]+/g, (run) => {
    depth = Math.max(0, depth + Number(run === "(") - Number(run === ")"));
    return depth > 0 && run !== "(" ? "_".repeat(run.length) : run;
  });
}

/** The text between the matches of a global pattern. Matches in brackets and links do not count. */
export function splitAt(text: Text, pattern: RegExp): Text[] {
  let start = 0;
  const parts = [...masked(text).matchAll(pattern)].map(({ 0: found, index }) => {
    const part = sliceTrimmed(text, start, index);
    start = index + found.length;
    return part;
  });
  return [...parts, sliceTrimmed(text, start)].filter(({ plain }) => plain);
}

const BETWEEN_PARTS = /,(?:\s+(?:and|or)\b|(?!\d{3}\b))|[;\n]|\sand\s(?=[^,]*$)/g;

/** The parts of a list that has commas, semicolons or line breaks: "Aldric, Berta and Edda". Not "bow and arrows". */
export const splitList = (text: Text): Text[] =>
  splitAt(text, text.plain.includes(",") ? BETWEEN_PARTS : /[;\n]/g);

/** The parts of text that is known to be a list: as `splitList`, and also "a and b" and "a, b or c". */
export function splitSeries(written: Text): Text[] {
  // The full stop of the line is no part of its last member, as that of "50 ft." is.
  const text = /\p{L}{4}\.$|\)\.$/u.test(written.plain) ? sliceText(written, 0, -1) : written;
  const parts = splitAt(text, /[,;](?:\s+(?:and|or)\s|(?!\d{3}\b))|[\n•·]/g);
  const last = parts.at(-1);
  const before = text.plain.trimEnd().slice(0, -(last?.plain.length ?? 0));
  if (!last || /(?:\b(?:and|or)\s|[\n•·])\s*$/.test(before.slice(-12))) return parts;
  const joined = splitAt(last, /\sand\s/g);
  return [...parts.slice(0, -1), ...(joined.length > 1 ? joined : splitAt(last, /\sor\s/g))];
}

/** The entries of a run whose keys count up from the first: "1. a 2. b", "(A) a; or (B) b". */
export function splitRun(text: Text): Labelled[] {
  const keys: RegExpExecArray[] = [];
  for (const match of text.plain.matchAll(/(?:^|\s)(?:\(?(\d+|[a-z])\)|(\d+)\.)(?=\s)/gi)) {
    const key = (match[1] ?? match[2] ?? "").toLowerCase();
    if (key === String(keys.length + 1) || key === String.fromCharCode(97 + keys.length)) keys.push(match);
  }
  if (keys.length < 2 || !/(?:^|[:\n])\s*$/.test(text.plain.slice(0, keys[0]?.index))) return [];
  return keys.map(({ 0: whole, 1: bracketed, 2: dotted, index }, i) => {
    const entry = sliceTrimmed(text, index + whole.length, keys[i + 1]?.index);
    const start = index + whole.search(/\w/);
    return {
      label: sliceText(text, start, start + (bracketed ?? dotted ?? "").length),
      rest: sliceText(entry, 0, /[,;.]?(?:\s(?:or|and))?$/.exec(entry.plain)?.index),
    };
  });
}

/** Where each label of a line starts. Later ones are written as the first is, so "Gear: rope, Spell: Heal" has one. */
function labelStarts({ plain, marks }: Text): number[] {
  const hasColon = ({ end }: Mark): boolean => /^(?::|.\s?:)/.test(plain.slice(end - 1, end + 2));
  const bold = marks.filter(({ kind }) => kind === "strong");
  const [first] = bold;
  if (first?.start === 0) {
    const isLabel = (mark: Mark): boolean =>
      hasColon(first) ? hasColon(mark) : /^ [+−-]?d?\d/.test(plain.slice(mark.end, mark.end + 4));
    // In "**Feature:** **Reliable:** +1", the second label is part of the first one's value.
    const labels = bold
      .filter(isLabel)
      .filter(({ start }, at, all) => at === 0 || !/^\s*:?\s*$/.test(plain.slice(all[at - 1]?.end, start)));
    return isLabel(first) ? labels.map(({ start }) => start) : [0];
  }
  const later = plain.matchAll(/(?:[;|·•]|:\s[+−-]?d?\d[^,:]{0,16}[,.])\s+(?=\p{L}[\p{L}\d ]{0,24}::?\s)/gu);
  return [0, ...[...later].map(({ 0: gap, index }) => index + gap.length)];
}

function labelOfLine(line: Text): Labelled | undefined {
  const stress = line.marks.find((mark) => isStress(mark) && mark.start === 0);
  const [, stressed] = /^(.{1,80}?)\s?[.:]$/.exec(line.plain.slice(0, stress?.end ?? 0).trim()) ?? [];
  if (stress && stressed && stress.end < line.plain.length && line.plain[stress.end] !== ":")
    return { label: sliceText(line, 0, stressed.length), rest: sliceTrimmed(line, stress.end) };
  // "**Hit Die** d8"
  if (stress?.kind === "strong" && !stressed && /^ d\d/.test(line.plain.slice(stress.end, stress.end + 3)))
    return { label: sliceTrimmed(line, 0, stress.end), rest: sliceTrimmed(line, stress.end) };
  const split = splitLabel(line);
  // In plain text, what comes before a full stop is a sentence.
  return split && (stress || !/\.(?:\s|$)/.test(line.plain.slice(0, split.label.plain.length + 1)))
    ? split
    : undefined;
}

function labelsOfLine(line: Text): Labelled[] {
  // Dataview's "[speed:: 30]" and "(speed:: 30)".
  const inline = [...line.plain.matchAll(/[[(]([\p{L}\d _-]{1,40})::([^[\]()]*)[\])]/gu)];
  if (inline.length > 0)
    return inline.map(({ 0: whole, 1: name = "", index }) => ({
      label: sliceTrimmed(line, index + 1, index + 1 + name.length),
      rest: sliceTrimmed(line, index + name.length + 3, index + whole.length - 1),
    }));
  const starts = labelStarts(line);
  const all = starts.map((start, i) => {
    const piece = sliceTrimmed(line, start, starts[i + 1]);
    const hasSeparator = i < starts.length - 1 && /[,;.|·•]$/.test(piece.plain);
    return labelOfLine(hasSeparator ? sliceTrimmed(piece, 0, -1) : piece);
  });
  return all.every((each) => each !== undefined) ? all : [labelOfLine(line) ?? []].flat();
}

/** The labelled values of a paragraph. A value runs on where its line was only wrapped. */
export function labelsIn(paragraph: Text): Labelled[] {
  const found: { label: Text; lines: Text[] }[] = [];
  let open: Text[] | undefined;
  for (const line of linesOf(paragraph).map(trimText)) {
    const labels = labelsOfLine(line);
    for (const { label, rest } of labels) found.push({ label, lines: (open = [rest]) });
    if (labels.length > 0) continue;
    const isUnfinished = /(?:^|[,;:]|\b(?:and|or))$/.test(open?.at(-1)?.plain ?? "");
    if (isUnfinished || /^[\p{Ll}(+]/u.test(line.plain)) open?.push(line);
    else open = undefined;
  }
  return found.map(({ label, lines }) => ({
    label,
    rest: trimText(joinText(lines, lines[0]?.plain ? " " : "\n")),
  }));
}
