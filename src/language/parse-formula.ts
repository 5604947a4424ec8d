// Names and formulas. Each function gives nothing, and leaves on the cursor what it wanted, where it cannot read one.
import { tryFormula } from "../dice/parse.ts";
import { cachedByText } from "../notes/cached.ts";
import { readWikiLink } from "../notes/link.ts";
import { call, combine, field, flag, IT, list, named, number, SLOT, text, where } from "./formula.ts";
import { FUNCTIONS, isFunction } from "./functions.ts";
import type { Formula, Operator } from "./model.ts";
import { nearest } from "./nearest.ts";
import { Cursor, tokenize } from "./tokens.ts";

/** The words that end a name. They count only in lower case. */
export const KEYWORDS: ReadonlySet<string> = new Set(
  `and as at be by does for from has holds if in into is mentions not of on once or otherwise sets the to until up where
  with`.split(/\s+/),
);

/** A name: words from one that is not in lower case up to a keyword or `stop`, or any words in backticks. */
function readName(cursor: Cursor, stop?: string): string | undefined {
  const quoted = cursor.take("quoted");
  const first = cursor.peek();
  if (quoted !== undefined || first?.kind !== "word" || /^\p{Ll}/u.test(first.text))
    return quoted ?? cursor.want("a name that starts with a capital");
  const words: string[] = [];
  for (let next = cursor.peek(); next?.kind === "word" || next?.kind === "number"; next = cursor.peek()) {
    if (KEYWORDS.has(next.text) || next.text === stop) break;
    words.push(next.text);
    cursor.at++;
  }
  return words.join(" ");
}

/** A name where no text could stand, so that quotation marks can hold it too. */
export const readLabel = (cursor: Cursor, stop?: string): string | undefined =>
  cursor.take("text") ?? readName(cursor, stop);

const isSeparator = (cursor: Cursor): boolean =>
  [", and", ", or", ",", "and", "or"].some((words) => cursor.skip(words));

/** `first`, and whatever `read` gives after each comma, "and" or "or". */
export function readSeries<T>(cursor: Cursor, first: T, read: () => T | undefined): T[] {
  const all = [first];
  for (;;) {
    const next = cursor.attempt(() => (isSeparator(cursor) ? read() : undefined));
    if (next === undefined) return all;
    all.push(next);
  }
}

function readBracketed(cursor: Cursor): Formula | undefined {
  if (cursor.skip(")")) return list([]);
  const inner = readFormulas(cursor);
  return inner && cursor.need(")") ? inner : undefined;
}

function readCall(cursor: Cursor, name: string): Formula | undefined {
  if (!isFunction(name)) return cursor.complain(unknownFunction(name));
  cursor.at += 2;
  const of: Formula[] = [];
  while (!cursor.skip(")")) {
    const part = (of.length === 0 || cursor.need(",") || cursor.want('")"')) && readFormula(cursor);
    if (!part) return undefined;
    of.push(part);
  }
  const [least, most] = FUNCTIONS[name];
  if (of.length >= least && of.length <= most) return call(name, ...of);
  return cursor.complain(`${name}() takes ${most > least ? "at least " : ""}${least}, and has ${of.length}.`);
}

const unknownFunction = (name: string): string =>
  `There is no function "${name}".${nearest(name, Object.keys(FUNCTIONS), "The functions are")}`;

/** What follows "the": `notes in X`, `row of X for Y`, `rows of X`, `Cost in X for Y`. */
function readPhrase(cursor: Cursor): Formula | undefined {
  const operand = (): Formula | undefined => readOwned(cursor);
  const row = (): Formula | undefined => {
    const of = operand();
    const key = of && cursor.need("for") && operand();
    return key ? call("row", of, key) : undefined;
  };
  if (cursor.skip("other characters")) return call("characters");
  if (cursor.skip("row of")) return row();
  const word = cursor.peek()?.text ?? "";
  const isPlain = cursor.peek()?.kind === "word" && /^\p{Ll}/u.test(word);
  const name = cursor.skip("notes in") ? "notes" : cursor.skip("notes tagged") ? "tagged" : undefined;
  if (name ?? isPlain) {
    const which = name ?? word;
    if (!isFunction(which) || FUNCTIONS[which][0] !== 1) return cursor.complain(unknownFunction(word));
    const of = (name ?? (cursor.skip(word) && cursor.need("of"))) && operand();
    return of ? call(which, of) : undefined;
  }
  const column = readLabel(cursor);
  const found = column !== undefined && cursor.need("in") && row();
  return found ? field(found, column) : undefined;
}

function readPrimary(cursor: Cursor): Formula | undefined {
  const token = cursor.peek();
  if (cursor.skip("(")) return readBracketed(cursor);
  if (cursor.skip("the")) return readPhrase(cursor);
  if (cursor.skip("it")) return IT;
  if (cursor.skip("nothing")) return list([]);
  if (cursor.skip("yes") || cursor.skip("no")) return flag(token?.text === "yes");
  if (cursor.skip("its")) {
    const name = readLabel(cursor);
    return name === undefined ? undefined : field(IT, name);
  }
  switch (token?.kind) {
    case "number":
      // "1,000" is one number, and "100,200" may be two.
      if (/,/.test(token.text) && !/,0/.test(token.text))
        return cursor.complain(`Write ${token.text.replaceAll(",", "")}, or put a space after each comma.`);
      return number(Number(cursor.take("number")?.replaceAll(",", "")));
    case "text":
      return text(cursor.take("text") ?? "");
    case "dice":
      if (!tryFormula(token.text)) return cursor.complain(`"${token.text}" cannot be rolled.`);
      return { kind: "dice", dice: cursor.take("dice") ?? "" };
    case "link": {
      const link = readWikiLink(token.text);
      return link && cursor.take("link") ? { kind: "link", link } : cursor.want("a link");
    }
    case "word":
      if (!/^\p{Ll}/u.test(token.text)) return named({ label: readName(cursor) ?? "" });
      return cursor.peek(1)?.text === "(" ? readCall(cursor, token.text) : cursor.want(A_VALUE);
    case "quoted":
      return named({ label: cursor.take("quoted") ?? "" });
    default:
      return cursor.want(A_VALUE);
  }
}

const A_VALUE = "a number, dice, text in quotation marks, a link, or a name that starts with a capital";

/** A value and the fields that are taken from it: `Class's Saves's Poison`. */
function readOwned(cursor: Cursor): Formula | undefined {
  let formula = cursor.attempt(() => readPrimary(cursor));
  while (formula && cursor.take("owner")) {
    const name = readLabel(cursor);
    formula = name === undefined ? undefined : field(formula, name);
  }
  return formula;
}

function readSigned(cursor: Cursor): Formula | undefined {
  cursor.skip("+");
  if (!cursor.skip("-")) return readOwned(cursor);
  const of = readOwned(cursor);
  return of && (of.kind === "number" ? number(-of.number || 0) : combine("-", number(0), of));
}

const chain =
  (operators: readonly Operator[], read: (cursor: Cursor) => Formula | undefined) =>
  (cursor: Cursor): Formula | undefined => {
    let left = read(cursor);
    for (let operator; left && (operator = operators.find((each) => cursor.skip(each)));) {
      const right = read(cursor);
      left = right && combine(operator, left, right);
    }
    return left;
  };

/** Arithmetic, with no comparison in it. */
export const readSum = chain(["+", "-"], chain(["*", "/"], readSigned));

/** Each way to compare, with whether it is negated. The printer uses the first for an operator. */
export const RELATIONS: readonly (readonly [string, Operator, boolean?])[] = [
  ["is at least", ">="],
  ["is at most", "<="],
  ["is more than", ">"],
  ["is less than", "<"],
  ["is not in", "in", true],
  ["is in", "in"],
  ["is not", "=", true],
  ["is", "="],
  ["has", "has"],
  ["does not have", "has", true],
  ["mentions", "mentions"],
  ["does not mention", "mentions", true],
  ...(["<=", ">=", "<", ">", "="] as const).map((sign) => [sign, sign] as const),
];

function readComparison(cursor: Cursor): Formula | undefined {
  if (cursor.skip("not")) {
    const of = cursor.attempt(() => readComparison(cursor));
    return of && call("not", of);
  }
  const left = readSum(cursor);
  if (left && cursor.skip("holds")) return call("holds", left);
  const relation = left && RELATIONS.find(([words]) => cursor.skip(words));
  if (!left || !relation) return left;
  const right = readSum(cursor);
  const test = right && combine(relation[1], left, right);
  return test && relation[2] ? call("not", test) : test;
}

const readCondition = chain(["or"], chain(["and"], readComparison));

function readFilters(cursor: Cursor, of: Formula | undefined): Formula | undefined {
  let formula = of;
  while (formula && (cursor.skip("where") || cursor.skip(", where"))) {
    const when = readCondition(cursor);
    formula = when && where(formula, when);
  }
  return formula;
}

/** What `read` gives, or one of two such: `A if CONDITION otherwise B`. */
export function readEither(
  cursor: Cursor,
  read: (cursor: Cursor) => Formula | undefined,
): Formula | undefined {
  const then = read(cursor);
  if (!then || !cursor.skip("if")) return then;
  const when = readCondition(cursor);
  const otherwise =
    when &&
    (cursor.skip(", otherwise") || cursor.need("otherwise")) &&
    cursor.attempt(() => readEither(cursor, read));
  return otherwise ? { kind: "if", when, then, otherwise } : undefined;
}

/** One whole formula. */
export const readFormula = (cursor: Cursor): Formula | undefined =>
  readEither(cursor, () => readFilters(cursor, readCondition(cursor)));

/** A formula, or a list of them with a comma after the first. */
export function readFormulas(cursor: Cursor): Formula | undefined {
  const first = readFormula(cursor);
  const all = first && cursor.peek()?.text === "," ? readSeries(cursor, first, () => readSum(cursor)) : [];
  return all.length > 1 ? readFilters(cursor, list(all)) : first;
}

/** Things, where "and" and "or" join a list: `"a", "b" or "c"`, `[[Spells]] where its Level is 1`. */
export function readThings(cursor: Cursor): Formula | undefined {
  const first = readSum(cursor);
  const all = first ? readSeries(cursor, first, () => readSum(cursor)) : [];
  return readFilters(cursor, all.length > 1 ? list(all) : first);
}

/** The formula that is all of `written`, if there is one. */
export const formulaIn = cachedByText((written): Formula | undefined => {
  const cursor = new Cursor(tokenize(written));
  const formula = readFormulas(cursor);
  return cursor.peek() ? undefined : formula;
});

/** What stands in each pair of braces, with its formula if it is one. */
export const slotsIn = (words: string): { written: string; formula?: Formula }[] =>
  [...words.matchAll(SLOT)].map(([, written = ""]) => ({ written, formula: formulaIn(written) }));
