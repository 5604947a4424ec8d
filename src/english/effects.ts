// What each rule reads and writes, by the keys of the values.
import { formulasOf, hasDice, type Made, madeBy, writesOf as writtenBy } from "../language/effects.ts";
import { flag } from "../language/formula.ts";
import type { Formula } from "../language/model.ts";
import type { Leaf } from "./bind/model.ts";
import { CHOSEN, isFact, isSame, partsOf } from "./formula.ts";
import { isMeasure } from "./grammar/names.ts";
import { columnName } from "./lookup/listing.ts";
import type { AdjustRule, Name, PickRule, PlainRule, Rule, Terms } from "./model.ts";
import { Scope } from "./scope.ts";
import { keysSold } from "./spend/model.ts";
import { listingsOf } from "./terms.ts";

const keysOf = (scope: Scope, ...names: readonly (Name | undefined)[]): string[] =>
  names.flatMap((name) => (name && scope.find(name)?.key) ?? []);
const membersOf = (scope: Scope, group?: Name): string[] =>
  scope.group(group)?.members.map(({ key }) => key) ?? [];

export const isPlain = (rule: Rule): rule is PlainRule =>
  /^(?:ask|forbid|party|check|announce)$/.test(rule.kind);

/** Whether a rule ends a state, which something else must have given. */
export const isLeaving = (rule: Rule): boolean => rule.kind === "state" && isSame(rule.to, flag(false));

function kindPicked({ name, source }: PickRule): Made["kind"] {
  const mayBeNumber = source?.kind === "missing" && name && (name.link?.target === "" || isMeasure(name));
  return source?.kind === "text" || mayBeNumber ? "any" : "entry";
}

/** The values that a rule makes, or the list that it adds to. */
export function madeIn(rule: Rule): Made[] {
  const one = (name: Name | undefined, kind: Made["kind"]): Made[] => (name ? [{ name, kind }] : []);
  if (isPlain(rule)) return madeBy(rule);
  if (rule.kind === "set") return one(rule.name, "number");
  if (rule.kind === "mark" || rule.kind === "state")
    return isLeaving(rule) ? [] : one(rule.name, rule.to.kind === "flag" ? "flag" : "entry");
  if (rule.kind === "add") return one(rule.terms.into, "list");
  if (rule.kind !== "pick" && rule.kind !== "take") return [];
  const { into, count } = rule.terms;
  return one(into ?? rule.name, (into ?? count) ? "list" : rule.kind === "pick" ? kindPicked(rule) : "any");
}

/** The changes that a rule may make. */
export const changesOf = (rule: Rule): readonly AdjustRule[] =>
  rule.kind === "adjust" ? [rule] : "changes" in rule ? rule.changes : [];

/** The values that a rule makes or changes by name. */
export function namedWrites(rule: Rule, scope: Scope): string[] {
  if (rule.kind === "written") return writtenBy(rule.rule, scope);
  if (rule.kind === "shop") return [rule.budget.key, ...new Set(keysSold(rule.offers))];
  if (rule.kind === "assign") return keysOf(scope, ...(rule.targets ?? []));
  if (rule.kind === "swap" || rule.kind === "require") return membersOf(scope, rule.group);
  if (rule.kind === "adjust" && rule.terms.count) return membersOf(scope, rule.name);
  return keysOf(scope, ...[...madeIn(rule), ...changesOf(rule)].map(({ name }) => name));
}

/** The `namedWrites` of several rules. */
export const writesOfAll = (leaves: readonly Leaf[], scope: Scope): string[] =>
  leaves.flatMap(({ rule }) => namedWrites(rule, scope));

/** As `namedWrites`, with the values that the columns of a picked row fill. */
export function writesOf(rule: Rule, scope: Scope): string[] {
  const name = rule.kind === "pick" ? rule.name : undefined;
  const cells = listingsOf(rule)[0]?.items[0]?.cells ?? [];
  const columns = cells.map(({ column }) => name && columnName(name, column));
  return [...namedWrites(rule, scope), ...keysOf(scope, ...columns)];
}

const inTerms = ({ min, max, die, count, modifier, ideas }: Terms): Formula[] =>
  partsOf(min, max, die, count, modifier, ideas);

function inRule(rule: Rule): Formula[] {
  if (isPlain(rule)) return partsOf(...formulasOf(rule));
  if (rule.kind === "add") return rule.things.filter(isFact);
  if (rule.kind === "limit" || rule.kind === "offer")
    return partsOf(rule.kind === "limit" ? rule.limit : rule.funds);
  if (rule.kind === "set") return [...partsOf(rule.to), ...inTerms(rule.terms)];
  const changes = changesOf(rule).flatMap(({ amount, terms }) => [...partsOf(amount), ...inTerms(terms)]);
  return rule.kind !== "adjust" && "terms" in rule ? inTerms(rule.terms) : changes;
}

/** Every part of the formulas in a rule, its variants and the conditions that it stands under. */
export function partsIn({ rule, when = [] }: { rule: Rule; when?: readonly Formula[] }): Formula[] {
  const variants = ("variants" in rule && rule.variants) || [];
  return [
    ...partsOf(...when),
    ...inRule(rule),
    ...variants.flatMap((each) => [...partsOf(each.when), ...inTerms(each.terms)]),
  ];
}

/** Whether a rule or its conditions name the value with this key. */
export const reads = (leaf: Leaf, key: string, scope: Scope): boolean =>
  partsIn(leaf).some((part) => part.kind === "name" && scope.find(part)?.key === key);

/**
 * Whether an instruction waits until all the steps are done, so that it reads final values: a choice
 * whose count or eligibility is a number on the sheet, and a Set without dice under such a condition.
 */
export function isLate({ rule, when }: Leaf): boolean {
  const conditions = partsOf(...when);
  const readsNumbers = (parts: readonly Formula[]): boolean => parts.some(({ kind }) => kind === "name");
  return (
    conditions.includes(CHOSEN) ||
    (rule.kind === "pick" && rule.terms.method === "choice" && readsNumbers(partsIn({ rule, when }))) ||
    ((rule.kind === "mark" || (rule.kind === "set" && !hasDice(rule.to))) && readsNumbers(conditions))
  );
}
