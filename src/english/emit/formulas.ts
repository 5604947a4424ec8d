// A sentence's formulas and conditions in the language.
import { cached } from "../../data/cached.ts";
import { keysIn } from "../../language/effects.ts";
import {
  call,
  combine,
  field,
  flag,
  IT,
  list,
  named,
  number,
  text,
  withChildren,
} from "../../language/formula.ts";
import { type Bounds, type Formula, THINGS } from "../../language/model.ts";
import { answersTo, type Context, type Finder, resultIds, type Value } from "../../language/values.ts";
import { ifKnown, refuse } from "../bind/model.ts";
import {
  CHOSEN,
  isComparison,
  isFact,
  literal,
  nameOfFact,
  type Operation,
  partsOf,
  resultIn,
  thingNeeded,
  withParts,
} from "../formula.ts";
import { GEAR } from "../grammar/grants.ts";
import { isMethod } from "../grammar/methods.ts";
import { lineOf, type Stated } from "../lookup/facts.ts";
import { findModifiers, NO_MODIFIERS } from "../lookup/modifiers.ts";
import { carriedFact, factOf, factsOfAll, hasThing } from "../lookup/results.ts";
import type { Name, Terms } from "../model.ts";
import { readAmount } from "../passage.ts";
import type { Definition } from "../scope.ts";
import { type Book, definitionOf, found, sought, valueOf } from "./book.ts";

const ROUNDING = { up: "ceil", down: "floor" } as const;
const MAX_FACT_DEPTH = 20;
const AMONG_THINGS: Partial<Finder> = { reads: () => [THINGS] };

/** What cannot be worked out, which makes its rule a task. */
export const unknown = (reason: string, book: Book, as: Formula = text("?")): Formula =>
  sought(as, book, () => refuse(reason));

/** A rule's least and most. */
export const boundsOf = ({ min, max, round }: Terms, book: Book): Bounds => ({
  min: min && emitFormula(min, { ...book, round }),
  max: max && emitFormula(max, { ...book, round }),
});

/** A fact that is a number or a formula. */
export function amountOf(fact: Stated, book: Book): Formula {
  const { depth = 0 } = book;
  const [line, note] = [lineOf(fact), book.notebook.note(fact.path)];
  const amount = line && depth < MAX_FACT_DEPTH && readAmount(note, line, book);
  if (!amount)
    refuse(
      `The ${fact.title} in ${note.name}${line ? `, "${line.plain}",` : ""} is not understood as a number.`,
    );
  const inner = { ...book, round: amount.terms.round ?? book.round, depth: depth + 1 };
  const total = emitFormula(amount.to, inner);
  const { min, max } = boundsOf({ ...amount.terms, round: inner.round }, inner);
  const floored = min ? call("max", total, min) : total;
  return max ? call("min", floored, max) : floored;
}

/** The amount that the notes state about the character's `of`. */
function emitFact(name: Name, of: Definition, book: Book): Formula {
  const as = field(valueOf(of, book), literal(name.label));
  const amounts = (): Formula[] =>
    (book.depth ? [] : factsOfAll(name, of, book)).flatMap(
      (fact) => ifKnown(() => amountOf(fact, book)) ?? [],
    );
  const reads = (): string[] => [of.key, ...keysIn(amounts(), book.scope)];
  const isDice = /\b(?:die|dice)$/i.test(name.label);
  const find = (context: Context): Value => context.evaluate(amountOf(factOf(name, of, context, book), book));
  return sought(isDice ? call("roll", as) : as, book, find, { reads });
}

/** The modifier of a score, by the game's table. */
export function modifierOf(of: Definition, book: Book): Formula {
  const find = (context: Context): number => {
    const score = numberIn(of, context, book);
    const bands = findModifiers(book.notebook, book.note, of.group?.name);
    const band = bands.find(({ ranges }) => ranges.some(({ low, high }) => low <= score && score <= high));
    return (
      band?.modifier ??
      refuse(bands.length > 0 ? `The table of modifiers has no row for ${score}.` : NO_MODIFIERS)
    );
  };
  return sought(named({ label: `${of.label} modifier` }), book, find, { reads: () => [of.key] });
}

const numberIn = (of: Definition, context: Context, book: Book): number =>
  Number(context.evaluate(combine("+", valueOf(of, book), number(0))));

function emitName(name: Name, book: Book): Formula {
  const reference = book.scope.resolve(name);
  if (reference?.kind === "modifier") return modifierOf(reference.of, book);
  if (reference?.kind === "fact") return emitFact({ label: reference.name }, reference.of, book);
  if (reference?.kind === "carried") {
    const find = (context: Context): Value => {
      const fact = carriedFact(reference.table, reference.column, context, book);
      return fact ? context.evaluate(amountOf(fact, book)) : 0;
    };
    return sought(named(name), book, find, AMONG_THINGS);
  }
  const of = reference?.of ?? book.scope.findByPart(name) ?? definitionOf(name, book);
  const value = valueOf(of, book);
  return of.kind === "number" ? value : found(value, book, (context) => numberIn(of, context, book));
}

/** Where cases compare numbers, no more than one of them may fit. */
function emitCases(cases: Extract<Formula, { kind: "if" }>, book: Book): Formula {
  const chain = withChildren(cases, (part) => emitFormula(part, book));
  const testsIn = (rest: Formula): Formula[] =>
    rest.kind === "if" ? [rest.when, ...testsIn(rest.otherwise)] : [];
  const tests = testsIn(cases).filter(isComparison);
  if (tests.length < 2 || !isComparison(cases.when)) return chain;
  return found(chain, book, (context) =>
    tests.filter((test) => context.evaluate(emitCondition(test, book)) === true).length > 1
      ? refuse("More than one of its cases fits this character.")
      : context.evaluate(chain),
  );
}

/** A sentence's formula, with each of its names bound. */
export function emitFormula(formula: Formula, book: Book): Formula {
  const [result, thing] = [resultIn(formula), thingNeeded(formula)];
  if (formula.kind === "name") return emitName(formula, book);
  if (formula.kind === "if") return emitCases(formula, book);
  if (isFact(formula)) return emitFact(nameOfFact(formula), definitionOf(formula.of, book), book);
  if (result && formula.kind === "operation") return emitIs(formula, result, book);
  if (thing) return emitHas(thing, book);
  if (isComparison(formula)) return emitCompare(formula, { ...book, round: undefined });
  if (formula === CHOSEN) return emitChose(book);
  if (formula.kind === "list") return unknown("None of its cases fits this character.", book);
  if (formula === IT) refuse("It does not say which number is meant.");
  const isRounded = formula.kind === "call" && (formula.call === "floor" || formula.call === "ceil");
  const bound = withChildren(formula, (part) =>
    emitFormula(part, isRounded ? { ...book, round: undefined } : book),
  );
  const isDivision = formula.kind === "operation" && formula.operator === "/";
  return isDivision && book.round ? call(ROUNDING[book.round], bound) : bound;
}

/** A group's members. With no name, it is the page's scores. */
export function emitGroup(name: Name | undefined, book: Book): Formula {
  const { scope } = book;
  const group = scope.group(name);
  const isNamed = group && !scope.named(group.name.label) && scope.groupNamed(group.name.label) === group;
  return isNamed ? named(group.name) : list((group?.members ?? []).map((each) => valueOf(each, book)));
}

/** A roll with a rule's keeping, modifier, rounding and best-of. */
export function emitRoll(roll: Formula, { keep, modifier, round, bestOf }: Terms, book: Book): Formula {
  const [only, other] = partsOf(roll).filter((part) => part.kind === "dice");
  const { end, count = 0 } = keep ?? {};
  const kept = count > 0 ? `k${end?.[0]}${count}` : `d${end === "highest" ? "l" : "h"}${-count}`;
  const own = withParts(roll, (part) => keep && part === only && { ...only, dice: only.dice + kept });
  const one = emitFormula(modifier ? combine("+", own, modifier) : own, { ...book, round });
  if (keep && (other || !/^\d*d\d+$/.test(only?.dice ?? "")))
    return unknown("It is not clear which dice are kept.", book, one);
  return bestOf ? call("max", ...Array<Formula>(Math.min(bestOf, 100)).fill(one)) : one;
}

function emitIs(condition: Operation, result: Name, book: Book): Formula {
  const { scope } = book;
  const state = scope.find(result);
  if (state?.kind === "flag") return valueOf(state, book);
  // An enemy or another ancestry may have the same results as the character's own, which is picked first.
  const usual = isMethod(condition) ? scope.find({ label: "Method" }) : scope.ownersOf(result)[0];
  const meant = (condition.left.kind === "name" ? scope.find(condition.left) : undefined) ?? usual;
  if (!meant) return flag(false);
  const ids = resultIds(result);
  const as = combine(meant.kind === "list" ? "has" : "=", valueOf(meant, book), text(literal(result.label)));
  const reads = (): string[] => [meant.key, ...scope.ownersOf(result).map(({ key }) => key)];
  const find = (context: Context): boolean =>
    !!context.picks(meant)?.some((picked) => answersTo(picked, ids));
  return found(as, book, find, { reads });
}

function emitHas(thing: Name, book: Book): Formula {
  const value = book.scope.find(thing);
  const as = combine("has", named(GEAR), text(literal(thing.label)));
  if (!value || value.kind === "list")
    return sought(as, book, (context) => hasThing(thing, context), AMONG_THINGS);
  const name = valueOf(value, book);
  if (value.kind === "flag") return name;
  return sought(call("known", name), book, (context) => {
    const picks = context.picks(value);
    return picks ? picks.length > 0 : Number(context.evaluate(name)) > 0;
  });
}

function emitCompare({ left, operator: comparison, right }: Operation, book: Book): Formula {
  const bound = emitFormula(right, book);
  const test = combine(comparison, emitFormula(left, book), bound);
  const of = left.kind === "name" ? (book.scope.find(left) ?? book.scope.findByPart(left)) : undefined;
  if (of?.kind !== "entry") return test;
  return found(test, book, (context) => {
    const label = context.picks(of)?.[0]?.entry.label ?? "";
    if (!/^\d+\+$/.test(label)) return context.evaluate(test);
    // "8+" is at least 8, so it settles only what holds for all such numbers or for none.
    const [least, limit] = [parseInt(label), Number(context.evaluate(bound))];
    if (limit < least || (limit === least && (comparison === ">=" || comparison === "<")))
      return context.evaluate(combine(comparison, number(least), bound));
    refuse(`"${label}" may or may not be ${comparison} ${limit}.`);
  });
}

/** That the option which was last added to a pool was taken from it. */
function emitChose(book: Book): Formula {
  const picks = book.placed.flatMap(
    ({ rule }) =>
      (rule.kind === "pick" && rule.source?.kind === "pool" && rule.name && book.top.find(rule.name)) || [],
  );
  const wasChosen = (context: Context): boolean => {
    const taken = picks.flatMap((each) => context.picks(each) ?? []);
    const meant = context.made.find(({ isOpen }) => !isOpen) ?? context.made[0];
    return !!meant && taken.some(({ broader }) => broader?.ids[0] === meant.ids[0]);
  };
  const all = list(picks.map((each) => valueOf(each, book)));
  return sought(combine("has", all, text("this option")), book, wasChosen, AMONG_THINGS);
}

const conditionsIn = cached((_: Book["scope"]) => cached(emitFormula));

/** Rules that share a condition share its formula too, so that it is tested once. */
export const emitCondition = (condition: Formula, book: Book): Formula =>
  conditionsIn(book.scope)(condition, book);
