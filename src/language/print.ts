// Rules as text, which the parser reads back as the same rules.
import { wikiLink } from "../notes/link.ts";
import type { Range } from "../tables/model.ts";
import { type Form, type Piece, ruleForms, type SlotType } from "./forms.ts";
import type { Formula, Name, Operator, Rule } from "./model.ts";
import { formulaIn, RELATIONS } from "./parse-formula.ts";

const series = (parts: readonly string[], last = "and"): string =>
  parts.length > 1 ? `${parts.slice(0, -1).join(", ")} ${last} ${parts.at(-1)}` : parts.join("");

/** Words in quotation marks. */
export const printText = (text: string): string =>
  `"${text.replace(/\{[^{}]*\}|["“”]/g, (found) => (found.length > 1 ? found : '""')).replace(/\s+/g, " ")}"`;

function isPlain(label: string): boolean {
  const read = formulaIn(label);
  return read?.kind === "name" && read.label === label;
}

/** The name of a field, or of a value that a rule makes. */
export const printLabel = (label: string): string => (isPlain(label) ? label : printText(label));

const printName = ({ label, alias }: Name): string =>
  printLabel(label) + (alias ? ` (${printLabel(alias)})` : "");

// How tightly each kind of formula holds together. One that stands in a tighter place needs brackets.
const [WHOLE, FILTER, EITHER, BOTH, TEST, SUM, PRODUCT, PHRASE, OWNED] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const RANKS: Partial<Record<Operator, number>> = {
  or: EITHER,
  and: BOTH,
  "+": SUM,
  "-": SUM,
  "*": PRODUCT,
  "/": PRODUCT,
};
const SPOKEN = /^(?:rows|columns|items|paragraphs|sections|tables|links|fields|options)$/;

function printOperation(
  { operator, left, right }: Extract<Formula, { kind: "operation" }>,
  isNegated = false,
): [string, number] {
  const rank = RANKS[operator];
  if (rank)
    return [
      `${printFormula(left, rank)} ${operator === "*" ? "×" : operator} ${printFormula(right, rank + 1)}`,
      rank,
    ];
  const [words] = RELATIONS.find(([, own, not = false]) => own === operator && not === isNegated) ?? [];
  return [`${printFormula(left, SUM)} ${words} ${printFormula(right, SUM)}`, TEST];
}

function printCall({ call, of }: Extract<Formula, { kind: "call" }>): [string, number] {
  const [first, second] = of;
  const [one, other] = of.map((each) => printFormula(each, OWNED));
  if (call === "characters") return ["the other characters", OWNED];
  if (call === "row") return [`the row of ${one} for ${other}`, PHRASE];
  if (call === "notes") return [`the notes in ${one}`, PHRASE];
  if (call === "tagged") return [`the notes tagged ${one}`, PHRASE];
  if (SPOKEN.test(call)) return [`the ${call} of ${one}`, PHRASE];
  if (!first || second || (call !== "not" && call !== "holds"))
    return [`${call}(${of.map((each) => printFormula(each)).join(", ")})`, OWNED];
  if (call === "holds") return [`${printFormula(first, SUM)} holds`, TEST];
  const hasNegative =
    first.kind === "operation" && RELATIONS.some(([, own, not]) => not && own === first.operator);
  return hasNegative ? printOperation(first, true) : [`not ${printFormula(first, SUM)}`, TEST];
}

function ranked(formula: Formula): [string, number] {
  switch (formula.kind) {
    case "number":
      return [String(formula.number), formula.number < 0 ? PHRASE : OWNED];
    case "dice":
      return [formula.dice, formulaIn(formula.dice)?.kind === "dice" ? OWNED : TEST];
    case "flag":
      return [formula.on ? "yes" : "no", OWNED];
    case "text":
      return [printText(formula.text), OWNED];
    case "link":
      return [wikiLink(formula.link), OWNED];
    case "name":
      return [isPlain(formula.label) ? formula.label : `\`${formula.label}\``, OWNED];
    case "it":
      return ["it", OWNED];
    case "field": {
      const { of } = formula;
      const name = printLabel(formula.field);
      if (of.kind === "call" && of.call === "row")
        return [printFormula(of).replace("the row of", () => `the ${name} in`), PHRASE];
      return [of.kind === "it" ? `its ${name}` : `${printFormula(of, OWNED)}'s ${name}`, OWNED];
    }
    case "list":
      return [
        formula.of.length > 0
          ? `(${formula.of.map((each) => printFormula(each, SUM)).join(", ")})`
          : "nothing",
        OWNED,
      ];
    case "call":
      return printCall(formula);
    case "operation":
      return printOperation(formula);
    case "where":
      return [
        `${printFormula(formula.of, formula.of.kind === "where" ? FILTER : SUM)} where ${printFormula(formula.when, EITHER)}`,
        FILTER,
      ];
    case "if": {
      const { then, when, otherwise } = formula;
      return [
        `${printFormula(then, EITHER)} if ${printFormula(when, EITHER)} otherwise ${printFormula(otherwise)}`,
        WHOLE,
      ];
    }
    case "found":
      return ranked(formula.as);
  }
}

/** A formula, in brackets if it stands `within` something that holds tighter. */
export function printFormula(formula: Formula, within = WHOLE): string {
  const [text, rank] = ranked(formula);
  return rank < within ? `(${text})` : text;
}

function printThings(things: Formula, last?: string): string {
  if (things.kind === "found") return printThings(things.as, last);
  if (things.kind === "where")
    return `${printThings(things.of, last)} where ${printFormula(things.when, EITHER)}`;
  const parts = things.kind === "list" && things.of.length > 1 ? things.of : [things];
  return series(
    parts.map((each) => printFormula(each, SUM)),
    last,
  );
}

const SLOTS: Record<SlotType, (value: never, field: string) => string> = {
  name: printName,
  names: (names: Name[]) => series(names.map(printName)),
  formula: (formula: Formula) => printFormula(formula),
  sum: (formula: Formula) => printFormula(formula, SUM),
  things: (things: Formula, field) => printThings(things, field === "from" ? "or" : "and"),
  either: (things: Formula) => printThings(things),
  count: (count: Formula) =>
    /^\d+$/.test(printFormula(count)) ? printFormula(count) : `(${printFormula(count)})`,
  text: printText,
  label: printLabel,
  word: (word: string) => word,
  ranges: (ranges: Range[]) =>
    series(ranges.map(({ low, high }) => (low === high ? `${low}` : `${low}-${high}`))),
};

type Fields = Readonly<Record<string, unknown>>;

function printPieces(pieces: readonly Piece[], fields: Fields): string | undefined {
  const parts = pieces.map((piece) => {
    if (typeof piece === "string") return piece;
    if ("optional" in piece) return printPieces(piece.optional, fields) ?? "";
    const value = fields[piece.field];
    return value === undefined ? undefined : SLOTS[piece.type](value as never, piece.field);
  });
  return parts.includes(undefined) ? undefined : parts.filter(Boolean).join(" ");
}

function printForm({ pieces, fixed, qualifiers }: Form, fields: Fields): string | undefined {
  const fits = Object.entries(fixed).every(([field, value]) => fields[field] === value);
  const own = fits ? printPieces(pieces, fields) : undefined;
  const more = own ? qualifiers.flatMap((each) => printForm(each, fields) ?? []) : [];
  return more.length > 0 ? `${own} (${more.join("; ")})` : own;
}

function printBlock(head: string, rules: readonly Rule[]): string[] {
  const [first = "", ...more] = rules.flatMap(linesOf);
  if (more.length === 0 && !/^(?:If|For) /.test(first)) return [`${head}: ${first}`];
  return [`${head}:`, ...[first, ...more].map((line) => `  ${line}`)];
}

function linesOf(rule: Rule): string[] {
  if (rule.kind === "each")
    return printBlock(`For each ${printName(rule.name)} in ${printThings(rule.of)}`, rule.then);
  if (rule.kind !== "if") {
    const fields: object = rule;
    return [
      `${ruleForms().reduce<string | undefined>((found, form) => found ?? printForm(form, fields as Fields), undefined)}.`,
    ];
  }
  const { when, then, otherwise = [] } = rule;
  const own = printBlock(`If ${printFormula(when, EITHER)}`, then);
  const [first, second] = otherwise;
  if (first?.kind !== "if" || second) return first ? [...own, ...printBlock("Otherwise", otherwise)] : own;
  const [head = "", ...rest] = linesOf(first);
  return [...own, `Otherwise i${head.slice(1)}`, ...rest];
}

/** A rule as one line, or as several if it holds others. */
export const printRule = (rule: Rule): string => linesOf(rule).join("\n");
