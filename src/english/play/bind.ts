// A sentence in play on its page: whom and what it speaks of, and whether its names mean something.
import { sameCoin } from "../../data/coins.ts";
import { attempt, RollbookError } from "../../error.ts";
import { hasDice } from "../../language/effects.ts";
import type { Formula } from "../../language/model.ts";
import type { Link } from "../../notes/model.ts";
import { type Bound, type Inheritance, type Leaf, type Page, refuse, type Setting } from "../bind/model.ts";
import { is, resultIn } from "../formula.ts";
import { areInitials } from "../lookup/facts.ts";
import type { AdjustRule, Name, Rule } from "../model.ts";
import type { Unit } from "../outline/units.ts";
import { type Definition, Scope } from "../scope.ts";
import { amountsOf } from "../spend/budget.ts";
import { sourceKind } from "../terms.ts";
import { type Doing, madeInPlay, type PlayRule, stateOf } from "./model.ts";

/** The states that a party rule gives to some characters and not to the rest. */
const singling = new WeakSet<Definition>();

/** The state of those whom a rule singles out, or is for: who "they" are, and "everyone else" is not. */
function singledBy({ rule, when }: Leaf, scope: Scope): Name | undefined {
  const last = when.at(-1);
  const state = (rule.kind === "play" && stateOf(rule)) || resultIn(last);
  const definition = state && scope.find(state);
  return definition && singling.has(definition) ? state : undefined;
}

// "They gain 2", "Then add 2 to their Grit"; not "Each character adds 2 to their Grit", "There is".
const PRONOUN =
  /^(?:(?!\b(?:you|every\w*|each|all|characters?|players?|if|unless)\b).)*?\b(?:they|their|he|she|his|her)\b/i;
// "A random character", which on a page of creation is a method.
const ANY_ONE = /\b(?:a|one) random (?:character|player|pc)\b/i;
// "Spend 5 gold" and "You gain a level", which in creation give a budget and a thing; not "You may spend 1 Advantage".
const FOR_CREATION = /^(?:you (?:must )?)?(?:spend \d|gain a level\b)/i;

/** What holds for a sentence that means something else in play, as one may that is about a single character. */
export function underPronoun(
  unit: Unit,
  from: Inheritance,
  boundOf: (unit: Unit) => Bound | undefined,
  { scope }: Page,
): Inheritance | undefined {
  if (!scope.isForPlay || from.blocked) return undefined;
  const unclear = { when: from.when, blocked: "It is not clear which of the characters it is about." };
  if (FOR_CREATION.test(unit.words.plain))
    return { when: from.when, blocked: 'Say which number changes, as in "Reduce your Gold by 5".' };
  if (ANY_ONE.test(unit.words.plain)) return unclear;
  if (!PRONOUN.test(unit.words.plain)) return undefined;
  const earlier = unit.previous ?? unit.parent;
  const bound = earlier && boundOf(earlier);
  const last = bound?.reading === "rule" ? bound.leaves.at(-1) : undefined;
  if (!last) return unclear;
  const { rule, when } = last;
  if (rule.kind === "play" ? rule.does === "others" : sourceKind(rule) === "characters") return unclear;
  const state = singledBy(last, scope);
  if (state) return { when: rule.kind === "play" && stateOf(rule) ? [...when, is(state)] : when };
  return when.length === 0 ? undefined : unclear;
}

const RECEIVING = /\b(?:gets?|gains?|receives?|earns?)\b/i;
const REPLACING = /\b(?:(?:re)?sets?|becomes?|equals?|is|are|goes|returns?)\b|[=:]/i;

/**
 * What a rule for a new character means for a saved one. "You get 100 XP" adds to what is there, under the name that
 * the character has for it, and "Mark 2 HP" could mean anything.
 */
export function inPlay(rule: Rule, { page, unit }: Setting): Rule {
  const { scope } = page;
  if (!scope.isForPlay || unit.role === "block") return rule;
  if (/\b(?:is|are) (?:immune|exempt|unaffected)\W*$/i.test(unit.text.plain))
    return refuse("It does not say from what.");
  if (rule.kind !== "set" || !rule.name) return rule;
  const { label } = rule.name;
  const isGain = rule.terms.onTop ?? RECEIVING.test(unit.text.plain);
  const known =
    scope.find(rule.name) ??
    (isGain
      ? amountsOf(page).find((each) => sameCoin(each.label, label) || areInitials(each.label, label))
      : undefined);
  if (known?.kind !== "number") return rule;
  if (isGain) return { ...rule, name: { label: known.label }, terms: { ...rule.terms, onTop: true } };
  return REPLACING.test(unit.text.plain) || hasDice(rule.to)
    ? rule
    : refuse('Say which number changes and how, as in "Add 100 to your XP".');
}

/** Gives the step's changes so far their end. A change of any other kind among them could not be taken back. */
function placeLasting(rule: Doing<"lasts">, when: readonly Formula[], before: readonly Leaf[]): Leaf[] {
  const { until, all } = rule;
  const timed = (change: AdjustRule): AdjustRule => ({ ...change, terms: { until, ...change.terms } });
  const changing = before.filter(
    ({ rule: each }) => each.kind !== "lead" && (each.kind !== "play" || "changes" in each),
  );
  const rules = changing.flatMap(({ rule: each }): Rule[] =>
    each.kind === "adjust"
      ? [timed(each)]
      : each.kind === "play" && "changes" in each
        ? [{ ...each, changes: each.changes.map(timed) }]
        : [],
  );
  if (when.length > 0 || rules.length !== changing.length || (all ? rules.length === 0 : rules.length !== 1))
    return [
      { rule: { kind: "task", reason: "It is not clear which changes it is about.", doubts: [] }, when },
    ];
  changing.forEach((leaf, at) => (leaf.rule = rules[at] ?? leaf.rule));
  return [{ rule, when }];
}

/** A play rule stands only on a page for saved characters, so that no creation page reads differently. */
export function placePlay(rule: PlayRule, when: readonly Formula[], { page, before }: Setting): Leaf[] {
  if (rule.does === "others" && !rule.state) {
    const last = before.at(-1);
    const state = last && singledBy(last, page.scope);
    return state
      ? [{ rule: { ...rule, state }, when: when.filter((each) => each !== last.when.at(-1)) }]
      : refuse("The condition before it was not understood.");
  }
  for (const { link } of rule.does === "assume" ? rule.names : []) if (link) linkedValues(link, page);
  const isForAnyPage =
    rule.does === "assume" ||
    (rule.does === "either" && !rule.optional && rule.changes.every(({ terms }) => !terms.until));
  if (!page.scope.isForPlay && !isForAnyPage)
    return refuse(
      'It is for saved characters. Start the page with "Run this on characters made with [[…]]".',
    );
  return rule.does === "lasts" ? placeLasting(rule, when, before) : [{ rule, when }];
}

/** The notes whose values are being fetched, so that two which name each other come to an end. */
const fetching = new Set<string>();

/** The values that a linked procedure makes. Throws `Unknown` if it cannot be read. */
function linkedValues(link: Link, { notebook, note, valuesOf }: Page): readonly Definition[] {
  const path = notebook.pathOf(link, note.path) ?? refuse(`The note "${link.target}" is not in the vault.`);
  if (!valuesOf || fetching.has(path)) return [];
  fetching.add(path);
  try {
    // Where notes name each other, this reading lacks some values, so it is not kept as the note's procedure.
    const values = attempt(() =>
      notebook.remember(`values ${path}#${link.heading ?? ""}`, () => valuesOf(path, link.heading)),
    );
    return values instanceof RollbookError ? refuse(values.message) : values;
  } finally {
    fetching.delete(path);
  }
}

function assume(name: Name, page: Page): void {
  const { scope } = page;
  for (const theirs of name.link ? linkedValues(name.link, page) : [scope.define(name, "number")]) {
    if (name.link && theirs.isPassing) continue;
    const ours = scope.define(theirs, theirs.kind);
    ours.isPassing = false;
    if (singling.has(theirs)) singling.add(ours);
    ours.label = theirs.label;
    ours.shelf ??= theirs.shelf;
    ours.listing ??= theirs.listing;
    if (theirs.group && !ours.group) scope.defineGroup(theirs.group.name, theirs.group.members);
    for (const item of theirs.listing?.items ?? []) scope.addResult(item, ours);
  }
}

/** Adds the names that a play rule makes to the scope. */
export function declarePlay(rule: PlayRule, page: Page): void {
  const { scope } = page;
  if (rule.does === "assume") {
    scope.isForPlay = true;
    for (const name of rule.names) assume(name, page);
  }
  for (const { name, kind } of madeInPlay(rule)) {
    const isNew = !scope.find(name);
    const definition = scope.define(name, kind);
    if (isNew && !stateOf(rule)) definition.isPassing = true;
    if (kind === "flag" && rule.does === "run" && rule.rule.kind === "party") singling.add(definition);
  }
}
