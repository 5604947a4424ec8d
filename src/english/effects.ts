// What each rule reads and writes, by the keys of the values.
import { hasDice, writesOf as writtenBy } from "../language/effects.ts";
import type { Formula } from "../language/model.ts";
import type { Leaf } from "./bind/model.ts";
import { CHOSEN, isFact, partsOf } from "./formula.ts";
import { columnName } from "./lookup/listing.ts";
import type { Name, Rule, Terms } from "./model.ts";
import { changesOf, madeInPlay } from "./play/model.ts";
import { Scope } from "./scope.ts";
import { keysSold } from "./spend/model.ts";
import { listingsOf } from "./terms.ts";

const keysOf = (scope: Scope, ...names: readonly (Name | undefined)[]): string[] =>
  names.flatMap((name) => (name && scope.find(name)?.key) ?? []);
const membersOf = (scope: Scope, group?: Name): string[] =>
  scope.group(group)?.members.map(({ key }) => key) ?? [];

/** The values that a rule makes or changes by name. */
export function namedWrites(rule: Rule, scope: Scope): string[] {
  if (rule.kind === "written") return writtenBy(rule.rule, scope);
  if (rule.kind === "shop") return [rule.budget.key, ...new Set(keysSold(rule.offers))];
  if (rule.kind === "assign") return keysOf(scope, ...(rule.targets ?? []));
  if (rule.kind === "swap" || rule.kind === "require") return membersOf(scope, rule.group);
  if (rule.kind === "adjust" && rule.terms.count) return membersOf(scope, rule.name);
  if ("changes" in rule) return rule.changes.flatMap((change) => namedWrites(change, scope));
  if (rule.kind === "play") return keysOf(scope, ...madeInPlay(rule).map(({ name }) => name));
  return keysOf(scope, targetOf(rule));
}

/** The one value that a rule makes or changes, or the list that it adds to. */
export function targetOf(rule: Rule): Name | undefined {
  if (rule.kind === "lead" || rule.kind === "amend" || rule.kind === "group") return undefined;
  return ("terms" in rule ? rule.terms.into : undefined) ?? ("name" in rule ? rule.name : undefined);
}

/** As `namedWrites`, with the values that the columns of a picked row fill. */
export function writesOf(rule: Rule, scope: Scope): string[] {
  const name = rule.kind === "pick" ? rule.name : undefined;
  const cells = listingsOf(rule)[0]?.items[0]?.cells ?? [];
  const columns = cells.map(({ column }) => name && columnName(name, column));
  return [...namedWrites(rule, scope), ...keysOf(scope, ...columns)];
}

const formulasOfTerms = ({ min, max, die, count, modifier, ideas }: Terms): (Formula | undefined)[] => [
  min,
  max,
  die,
  count,
  modifier,
  ideas,
];

function formulasOf(rule: Rule): (Formula | undefined)[] {
  if (rule.kind === "set") return [rule.to];
  if (rule.kind === "adjust") return [rule.amount];
  if (rule.kind === "add") return rule.things.filter(isFact);
  if (rule.kind === "limit") return [rule.limit];
  if (rule.kind === "offer") return [rule.funds];
  if (rule.kind !== "play") return [];
  return rule.does === "roll" ? [rule.dice] : rule.does === "run" ? Object.values(rule.formulas ?? {}) : [];
}

/** Every part of the formulas in a rule, its variants and the conditions that it stands under. */
export const partsIn = ({ rule, when = [] }: { rule: Rule; when?: readonly Formula[] }): Formula[] => [
  ...partsOf(...when, ...formulasOf(rule), ...("terms" in rule ? formulasOfTerms(rule.terms) : [])),
  ...(("variants" in rule && rule.variants) || []).flatMap((each) =>
    partsOf(each.when, ...formulasOfTerms(each.terms)),
  ),
  ...(rule.kind === "play" ? changesOf(rule) : []).flatMap((change) => partsIn({ rule: change })),
];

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
