// Folds each qualifier into the rule that it belongs to. One that finds none is left to the player.
import { allOf, call, combine, IT, number } from "../../language/formula.ts";
import type { Formula } from "../../language/model.ts";
import { namedWrites, partsIn, writesOfAll } from "../effects.ts";
import { isSame } from "../formula.ts";
import { isMethod } from "../grammar/methods.ts";
import { listName } from "../grammar/names.ts";
import { factId } from "../lookup/facts.ts";
import type { AmendRule, AssignRule, Name, Rule, SetRule, Terms } from "../model.ts";
import { Scope } from "../scope.ts";
import { joinTerms, overlay, takesTerms } from "../terms.ts";
import { entriesOf, leaveToPlayer, remove } from "./entries.ts";
import type { Bound, Entry, Leaf } from "./model.ts";

function amendLeaf(target: Leaf, terms: Terms, when: readonly Formula[]): void {
  const { rule } = target;
  if (!takesTerms(rule, terms) || rule.kind === "amend" || rule.kind === "lead") return;
  const own = when.filter((each) => !target.when.includes(each));
  target.rule =
    own.length > 0
      ? { ...rule, variants: [...(rule.variants ?? []), { when: allOf(own), terms }] }
      : { ...rule, terms: overlay(rule.terms, terms) };
}

const nameOfRule = (rule: Rule): Name | undefined =>
  rule.kind === "assign" ? rule.group : "name" in rule ? rule.name : undefined;

/** Whether a rule makes what `name` speaks of. */
function makes({ rule }: Leaf, name: Name, scope: Scope): boolean {
  const own = nameOfRule(rule);
  const keys = [scope.find(listName(name)) ?? [], scope.group(name)?.members ?? []]
    .flat()
    .map(({ key }) => key);
  const owner = rule.kind === "take" ? rule.of?.label : "";
  return (
    namedWrites(rule, scope).some((key) => keys.includes(key)) ||
    (!!own && factId(own.label, owner) === factId(name.label, owner))
  );
}

const isRule = ({ rule }: Leaf): boolean => !["amend", "lead", "task", "group"].includes(rule.kind);

function targetsOf(entry: Entry<AmendRule>, all: readonly Entry[], scope: Scope): Entry[] {
  const { target, terms } = entry.rule;
  const takes = (each: Entry): boolean => isRule(each) && takesTerms(each.rule, terms);
  // A cap on one score is no cap on the roll that makes them all.
  const isForAllScores = ({ rule }: Entry): unknown =>
    rule.kind === "assign" && target && scope.find(target)?.group;
  if (target) return all.filter((each) => takes(each) && makes(each, target, scope) && !isForAllScores(each));
  const before = all.slice(0, all.indexOf(entry)).filter(({ bound }) => bound.part === entry.bound.part);
  // A bare modifier or bound is about the last thing said, even if that was not understood.
  const isSaid = (each: Entry): boolean =>
    isRule(each) || (each.rule.kind === "task" && /\broll|\d/i.test(each.bound.unit.text.plain));
  const nearest = before.findLast(terms.modifier || terms.min || terms.max || terms.round ? isSaid : takes);
  return before.filter((each) => each.bound === nearest?.bound && takes(each));
}

/** After "Roll for Luck. Roll for Fate.", the rolls that a bare "Drop the lowest" may or may not be for. */
function rollsInQuestion(
  { bound, rule: { target, terms } }: Entry<AmendRule>,
  all: readonly Entry[],
): Entry[] {
  const units = target || !terms.keep ? [] : [bound.unit.previous?.previous, bound.unit.previous];
  const isRoll = ({ rule }: Entry): boolean =>
    takesTerms(rule, terms) && partsIn({ rule }).some(({ kind }) => kind === "dice");
  const rolls = units.map((unit) => all.filter((each) => each.bound.unit === unit && isRoll(each)));
  return rolls.every(({ length }) => length > 0) ? rolls.flat() : [];
}

function foldAmendments(bounds: readonly Bound[], scope: Scope): void {
  const all = entriesOf(bounds);
  for (const entry of entriesOf(bounds, "amend")) {
    const { rule, when, bound } = entry;
    const { terms } = rule;
    const unsure = writesOfAll(rollsInQuestion(entry, all), scope);
    const targets = unsure.length > 0 ? [] : targetsOf(entry, all, scope);
    for (const target of targets) amendLeaf(target, terms, when);
    if (unsure.length > 0)
      leaveToPlayer(bound, "It is not clear which of the rolls before it are meant.", scope, unsure);
    else if (targets.length > 0 || terms.ideas || Object.keys(terms).length === 0) remove(entry);
    else leaveToPlayer(bound, "No rule was found for it to change.", scope);
  }
}

/** Under a method, "choose your race" changes how the page's own rule for it is done. */
function foldMethods(bounds: readonly Bound[], scope: Scope): void {
  const all = entriesOf(bounds);
  const usual = all.filter(
    ({ rule, when }) => !when.some(isMethod) && /^(?:pick|set|take|assign)$/.test(rule.kind),
  );
  for (const entry of all) {
    const { rule, when } = entry;
    if (!when.some(isMethod) || (rule.kind !== "pick" && (rule.kind !== "assign" || rule.array))) continue;
    const name = nameOfRule(rule) ?? { label: "scores" };
    const isPick = rule.kind === "pick";
    const targets = usual.filter(
      (each) => makes(each, name, scope) && (isPick || each.rule.kind === "assign"),
    );
    const { method, custom, order, die, keep } = rule.terms;
    const terms = isPick
      ? { method, ...(custom && { custom }) }
      : { ...(order && { order }), ...(die && { die, keep }) };
    if (targets.some((each) => !takesTerms(each.rule, terms) || (isPick && each.rule.kind === "assign"))) {
      leaveToPlayer(entry.bound, `It is not clear how this changes the rule for ${name.label}.`, scope);
    } else if (targets.length > 0) {
      for (const target of targets) amendLeaf(target, terms, when);
      remove(entry);
    }
  }
}

export const hasScores = ({ terms, array }: AssignRule): boolean => !!terms.die || !!array;

/** "Roll 3d6 six times. Assign them in order to…" is one rule, and so is a minimum with its remedy. */
function joinHalves(step: readonly Bound[], scope: Scope, remedies: readonly Entry[]): void {
  const last = new Map<Rule["kind"], Entry>();
  for (const entry of entriesOf(step)) {
    const { rule, when, bound } = entry;
    const first = last.get(rule.kind);
    if (rule.kind === "require" && remedies.includes(entry)) {
      const required = first?.rule.kind === "require" ? first.rule.scores : [];
      if (first && rule.scores.every((score) => required.includes(score))) amendLeaf(first, rule.terms, when);
      else leaveToPlayer(bound, "It does not match the minimums before it.", scope);
      remove(entry);
    } else if (rule.kind === "assign" && !hasScores(rule) && first?.rule.kind === "assign") {
      const terms = joinTerms(first.rule.terms, rule.terms);
      if (when.length > first.when.length) amendLeaf(first, rule.terms, when);
      else if (terms)
        first.rule = { ...rule, ...first.rule, targets: rule.targets ?? first.rule.targets, terms };
      else continue;
      remove(entry);
    } else if (rule.kind === "set" && rule.to === IT) {
      const to = first?.rule.kind === "set" && otherHalf(first.rule);
      if (to) entry.rule = { ...rule, to };
      else leaveToPlayer(bound, "It is not clear what was halved.", scope);
    } else last.set(rule.kind, entry);
  }
}

/** What is left of an amount that was halved and rounded down. */
function otherHalf({ to, terms }: SetRule): Formula | undefined {
  const [half] = to.kind === "call" && to.call === "floor" ? to.of : terms.round === "down" ? [to] : [];
  return half?.kind === "operation" && isSame(half, combine("/", half.left, number(2)))
    ? call("ceil", half)
    : undefined;
}

/** Makes the sentences that amend each other into whole rules. */
export function foldQualifiers(steps: readonly Bound[][], scope: Scope): void {
  const bounds = steps.flat();
  const remedies = entriesOf(bounds, "require").filter(({ rule }) => rule.terms.raise);
  foldMethods(bounds, scope);
  foldAmendments(bounds, scope);
  for (const step of steps) joinHalves(step, scope, remedies);
  for (const entry of entriesOf(bounds, "pick")) {
    const { rule } = entry;
    if (!rule.isUncounted || [rule, ...(rule.variants ?? [])].some(({ terms }) => terms.count)) continue;
    const reason = `It does not say how many to take for ${rule.name?.label}.`;
    entry.rule = { ...rule, source: { kind: "missing", reason } };
  }
}
