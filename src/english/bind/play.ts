// A sentence in play on its page: whom and what it speaks of, and whether its names mean something.
import { sameCoin } from "../../data/coins.ts";
import { attempt, RollbookError } from "../../error.ts";
import { hasDice } from "../../language/effects.ts";
import { allOf, call, not } from "../../language/formula.ts";
import type { Formula } from "../../language/model.ts";
import type { Link } from "../../notes/model.ts";
import { changesOf } from "../effects.ts";
import { is, resultIn } from "../formula.ts";
import { areInitials } from "../lookup/facts.ts";
import type { AdjustRule, Name, Rule, RuleOf } from "../model.ts";
import type { Unit } from "../outline/units.ts";
import { type Definition, Scope } from "../scope.ts";
import { amountsOf } from "../spend/budget.ts";
import { sourceKind } from "../terms.ts";
import { type Bound, type Inheritance, type Leaf, type Page, refuse, type Setting } from "./model.ts";

/** The state of those whom a rule singles out, or is for: who "they" are, and "everyone else" is not. */
function singledBy({ rule, when }: Leaf, scope: Scope): Name | undefined {
  const state = stateOf(rule) ?? resultIn(when.at(-1));
  return state && scope.find(state)?.isSingling ? state : undefined;
}

const stateOf = (rule: Rule): Name | undefined =>
  (rule.kind === "party" || rule.kind === "state") && "name" in rule ? rule.name : undefined;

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
  if (sourceKind(rule) === "characters") return unclear;
  const state = singledBy(last, scope);
  if (state) return { when: stateOf(rule) ? [...when, is(state)] : when };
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
export function placeLasting(rule: RuleOf<"lasts">, isForAll: boolean, { before }: Setting): Rule {
  const { until, all } = rule;
  const timed = (change: AdjustRule): AdjustRule => ({ ...change, terms: { until, ...change.terms } });
  const changing = before.filter((leaf) => changesOf(leaf.rule).length > 0);
  const hasOthers = before.some(
    (leaf) => !changing.includes(leaf) && !/^(?:lead|assume)$/.test(leaf.rule.kind) && !isForPlay(leaf.rule),
  );
  if (!isForAll || hasOthers || (all ? changing.length === 0 : changing.length !== 1))
    return { kind: "task", reason: "It is not clear which changes it is about.", doubts: [] };
  for (const leaf of changing) {
    if (leaf.rule.kind === "adjust") leaf.rule = timed(leaf.rule);
    if ("changes" in leaf.rule) leaf.rule = { ...leaf.rule, changes: leaf.rule.changes.map(timed) };
  }
  return rule;
}

/** The changes for everyone but those in a state, or but those whom the rule before singled out. */
export function placeOthers(
  { state, then }: RuleOf<"others">,
  when: readonly Formula[],
  { page, before }: Setting,
): Leaf[] {
  const last = state ? undefined : before.at(-1);
  const singled = is(
    state ?? (last && singledBy(last, page.scope)) ?? refuse("The condition before it was not understood."),
  );
  const own = [
    ...when.filter((each) => each !== last?.when.at(-1)),
    allOf([call("anyone", singled), not(singled)]),
  ];
  return then.map((rule) => ({ rule, when: own }));
}

/** Whether a rule can stand only on a page for saved characters, so that no creation page reads differently. */
export const isForPlay = (rule: Rule): boolean =>
  /^(?:party|check|announce|state|others|lasts|trade)$/.test(rule.kind) ||
  (rule.kind === "ask" && rule.answer === "number") ||
  (rule.kind === "either" && (!!rule.optional || rule.changes.some(({ terms }) => terms.until)));

/** The notes whose values are being fetched, so that two which name each other come to an end. */
const fetching = new Set<string>();

/** The values that a linked procedure makes. Throws `Unknown` if it cannot be read. */
export function linkedValues(link: Link, { notebook, note, valuesOf }: Page): readonly Definition[] {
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

/** Adds what saved characters are said to have to the scope. */
export function assume(names: readonly Name[], page: Page): void {
  const { scope } = page;
  scope.isForPlay = true;
  const valuesFor = (name: Name): Definition[] =>
    name.link
      ? linkedValues(name.link, page).filter(({ isPassing }) => !isPassing)
      : [scope.define(name, "number")];
  for (const theirs of names.flatMap(valuesFor)) {
    const ours = scope.define(theirs, theirs.kind);
    ours.isPassing = false;
    ours.label = theirs.label;
    ours.isSingling ??= theirs.isSingling;
    ours.shelf ??= theirs.shelf;
    ours.listing ??= theirs.listing;
    if (theirs.group && !ours.group) scope.defineGroup(theirs.group.name, theirs.group.members);
    for (const item of theirs.listing?.items ?? []) scope.addResult(item, ours);
  }
}
