// Lines of text as rules. A line means the same wherever it stands.
import type { Place } from "../error.ts";
import type { Span } from "../notes/model.ts";
import { plainText } from "../notes/text.ts";
import { kindOf } from "./effects.ts";
import { describeForm, type Form, type Piece, ruleForms, ruleOpeners, type SlotType } from "./forms.ts";
import { number } from "./formula.ts";
import type { Name, Rule, Said } from "./model.ts";
import { nearest } from "./nearest.ts";
import {
  readEither,
  readFormula,
  readFormulas,
  readLabel,
  readSeries,
  readSum,
  readThings,
} from "./parse-formula.ts";
import { Cursor, tokenize } from "./tokens.ts";

/** What is wrong with a rule, and what would work. */
export interface Fault {
  readonly reason: string;
  readonly place: Place;
  /** The index in the line's text where reading stopped. */
  readonly stoppedAt?: number;
}

export interface Line extends Said {
  readonly indent: number;
}

/** A line, with those that are indented under it and any `Otherwise` after it. It has a rule or a fault. */
export interface Statement extends Span {
  readonly lines: readonly Line[];
  readonly rule?: Rule;
  readonly fault?: Fault;
}

type Fields = Record<string, unknown>;

const MAX_LINE = 2_000;

/** A name that a rule makes, with any short form: `Strength (STR)`. */
function readTarget(cursor: Cursor, stop?: string): Name | undefined {
  const label = readLabel(cursor, stop);
  const alias = cursor.attempt(() => {
    const short = cursor.skip("(") && /^\p{Lu}/u.test(cursor.peek()?.text ?? "") && readLabel(cursor);
    return short && cursor.skip(")") ? short : undefined;
  });
  return label === undefined ? undefined : { label, ...(alias && { alias }) };
}

function readRange(cursor: Cursor): { low: number; high: number } | undefined {
  const low = cursor.take("number");
  const high = cursor.skip("-") ? cursor.take("number") : low;
  return low && high ? { low: Number(low), high: Number(high) } : cursor.want("a range such as 3-5");
}

function readSlot(type: SlotType, cursor: Cursor, stop?: string): unknown {
  const series = <T>(read: () => T | undefined): T[] | undefined => {
    const first = read();
    return first && readSeries(cursor, first, read);
  };
  switch (type) {
    case "name":
      return readTarget(cursor, stop);
    case "names":
      return series(() => readTarget(cursor, stop));
    case "formula":
      return readFormulas(cursor);
    case "sum":
      return readEither(cursor, readSum);
    case "things":
      return readThings(cursor);
    case "either":
      return readEither(cursor, readThings);
    case "count": {
      if (cursor.peek()?.kind === "number") return number(Number(cursor.take("number")));
      const count = cursor.skip("(") && readFormula(cursor);
      return count && cursor.need(")") ? count : cursor.want("a count, as a number or in brackets");
    }
    case "text":
      return cursor.take("text") ?? cursor.want("text in quotation marks");
    case "label":
      return readLabel(cursor, stop);
    case "word":
      return cursor.take("word") ?? cursor.want("a word");
    case "ranges":
      return series(() => readRange(cursor));
  }
}

/** Takes a rule's first word, which is in lower case after "If …,". */
const opens = (cursor: Cursor, word: string): boolean => cursor.skip(word) || cursor.skip(word.toLowerCase());

function readPieces(pieces: readonly Piece[], cursor: Cursor): Fields | undefined {
  const fields: Fields = {};
  for (const [at, piece] of pieces.entries()) {
    const next = pieces[at + 1];
    if (typeof piece === "string") {
      if (!opens(cursor, piece)) return cursor.want(`"${piece}"`);
    } else if ("optional" in piece) {
      Object.assign(
        fields,
        cursor.attempt(() => readPieces(piece.optional, cursor)),
      );
    } else {
      fields[piece.field] = readSlot(piece.type, cursor, typeof next === "string" ? next : undefined);
      if (fields[piece.field] === undefined) return undefined;
    }
  }
  return fields;
}

function readForm(forms: readonly Form[], cursor: Cursor, isEnd: () => boolean): Fields | undefined {
  for (const { pieces, fixed, qualifiers } of forms) {
    const fields = cursor.attempt(() => {
      const own = readPieces(pieces, cursor);
      if (own && qualifiers.length > 0 && cursor.skip("(")) {
        const ends = (): boolean => /^[;,)]$/.test(cursor.peek()?.text ?? "") || !!cursor.want('")"');
        do {
          const more = readForm(qualifiers, cursor, ends);
          const all = qualifiers.map((each) => describeForm(each.pieces)).join("; ");
          if (!more) return cursor.complain(`In brackets, this rule takes: ${all}.`);
          Object.assign(own, more);
        } while (cursor.skip(";") || cursor.skip(","));
        cursor.skip(")");
      }
      return own && isEnd() ? { ...fixed, ...own } : undefined;
    });
    if (fields) return fields;
  }
  return undefined;
}

/** A rule up to the end of its line. `under` are the rules on the lines that are indented under it. */
function readRule(cursor: Cursor, under: readonly Rule[], said: Said): Rule | undefined {
  const body = (): readonly Rule[] | undefined => readBody(cursor, under, said);
  if (opens(cursor, "If")) {
    const when = readFormula(cursor);
    const then = when && body();
    return then && { kind: "if", when, then, said };
  }
  if (opens(cursor, "For each")) {
    const name = readTarget(cursor);
    const of = name && cursor.need("in") && readThings(cursor);
    const then = of && body();
    return then ? { kind: "each", name, of, then, said } : undefined;
  }
  const isEnd = (): boolean => (cursor.skip("."), !cursor.peek() || !!cursor.want("the end of the rule"));
  const fields = readForm(ruleForms(), cursor, isEnd);
  if (fields && under.length > 0)
    return cursor.complain('Only a line that ends in ":" can have lines under it.');
  const rule = fields && ({ ...fields, said } as Rule);
  const isAmount = rule?.kind === "add" && kindOf(rule.things) === "number";
  return isAmount ? { kind: "change", name: rule.name, how: "by", amount: rule.things, said } : rule;
}

function readBody(cursor: Cursor, under: readonly Rule[], said: Said): readonly Rule[] | undefined {
  if (!cursor.skip(",") && !cursor.need(":")) return undefined;
  if (!cursor.peek())
    return under.length > 0 ? under : cursor.want("a rule, here or indented on the next line");
  const rule = cursor.attempt(() => readRule(cursor, under, said));
  return rule && [rule];
}

function faultOf(cursor: Cursor, { text, place }: Line): Fault {
  const { tokens, stuckAt, wanted, complaint } = cursor;
  const [first, stuck] = [tokens[0]?.text ?? "", tokens[stuckAt]];
  const forms = ruleForms().filter(({ pieces }) => pieces[0] === first);
  const found = stuck ? `"${text.plain.slice(stuck.start, stuck.start + 30)}"` : "the end of the line";
  const shown = forms.map(({ pieces }) => describeForm(pieces)).join("; ");
  const isOpener = wanted.has('"Set"');
  const reason = isOpener
    ? `No rule starts with "${stuck?.text ?? ""}".${nearest(stuck?.text ?? "", ruleOpeners(), "A rule starts with")}`
    : `Expected ${[...wanted].join(" or ")}, and found ${found}.${shown && ` Write: ${shown}.`}`;
  return { reason: complaint ?? reason, place, stoppedAt: stuck?.start ?? text.plain.length };
}

const isOtherwise = (line: Line | undefined): boolean => /^otherwise\b/i.test(line?.text.plain ?? "");

/** One line and those under it. An `Otherwise` gives the rules that it holds. */
function parseBranch([line, ...inner]: readonly [Line, ...Line[]]): readonly Rule[] | Fault {
  const { text, place } = line;
  if (text.plain.length > MAX_LINE) return { reason: `A rule may have ${MAX_LINE} characters.`, place };
  const statements = parseLines(inner);
  const under = statements.flatMap(({ rule }) => rule ?? []);
  const fault = statements.find((each) => each.fault)?.fault;
  if (fault) return fault;
  const cursor = new Cursor(tokenize(text.plain));
  const isElse = opens(cursor, "Otherwise") && cursor.peek()?.text !== "if";
  const read = isElse ? readBody(cursor, under, line) : readRule(cursor, under, line);
  return read ? [read].flat() : faultOf(cursor, line);
}

function parseStatement(branches: readonly (readonly [Line, ...Line[]])[]): Rule | Fault {
  let otherwise: readonly Rule[] | undefined;
  for (const [at, branch] of [...branches.entries()].reverse()) {
    const rules = parseBranch(branch);
    if ("reason" in rules) return rules;
    const [rule] = rules;
    const isIf = rule?.kind === "if" && /^(?:otherwise )?if\b/i.test(branch[0].text.plain);
    const stray = at === 0 && isOtherwise(branch[0]) ? branch : otherwise && !isIf && branches[at + 1];
    if (stray)
      return { reason: '"Otherwise" must follow an "If", at the same indent.', place: stray[0].place };
    otherwise = otherwise && isIf ? [{ ...rule, otherwise }] : rules;
  }
  return otherwise?.[0] as Rule;
}

/** The statements that the lines make. */
export function parseLines(lines: readonly Line[]): Statement[] {
  const groups: [Line, ...Line[]][][] = [];
  for (const line of lines) {
    const branches = groups.at(-1);
    const branch = branches?.at(-1);
    if (branch && line.indent > branch[0].indent) branch.push(line);
    else if (branches && isOtherwise(line)) branches.push([line]);
    else groups.push([[line]]);
  }
  return groups.map((branches) => {
    const all = branches.flat();
    const parsed = parseStatement(branches);
    const span = { start: all[0]?.start ?? 0, end: all.at(-1)?.end ?? 0 };
    return { ...span, lines: all, ...("kind" in parsed ? { rule: parsed } : { fault: parsed }) };
  });
}

/** The lines of some rules that start at `place`, and at `offset` in its note. Blank lines and comments are left out. */
export function linesIn(source: string, { path, line: first }: Place, offset = 0): Line[] {
  let next = offset;
  return source.split("\n").flatMap((written, at): Line[] => {
    // Within a callout, each line starts with its marks.
    const [margin = ""] = /^[\s>]*/.exec(written) ?? [];
    const words = written.slice(margin.length).trimEnd();
    const [start, line] = [next + margin.length, first + at];
    next += written.length + 1;
    if (!words || words.startsWith("//")) return [];
    const text = plainText(words, { offset: start, line });
    const indent = margin.replaceAll("\t", "    ").length;
    return [{ text, indent, start, end: start + words.length, place: { path, line } }];
  });
}

/** Some rules on their own, as statements. */
export const parseRules = (source: string, place: Place = { path: "", line: 1 }): Statement[] =>
  parseLines(linesIn(source, place));
