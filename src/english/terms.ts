import { combine } from "../language/formula.ts";
import type { Listing } from "./lookup/listing.ts";
import type { Rule, Source, Terms } from "./model.ts";

type Field = keyof Terms;

const BOUNDS: readonly Field[] = ["min", "max", "round"];
const DICE: readonly Field[] = ["method", "die", "keep", "bestOf", "modifier"];
const SOURCE: readonly Field[] = ["from", "options", "column", "table", "each", "ideas", "about"];
const FILTERS: readonly Field[] = ["ignore", "only", "limit", "distinct", "others", "custom"];
const OUTCOME: readonly Field[] = ["count", "into", "optional", "unlessKnown", "last"];

const FIELDS: Partial<Record<Rule["kind"], readonly Field[]>> = {
  pick: [...BOUNDS, ...DICE, ...SOURCE, ...FILTERS, ...OUTCOME],
  set: [...BOUNDS, ...DICE, "each", "onTop"],
  adjust: [...BOUNDS, "count", "distinct", "until", "optional"],
  add: ["into"],
  take: ["min", "max", "method", "into"],
  assign: [...BOUNDS, ...DICE, "count", "order"],
  require: ["raise"],
  lead: ["into", "from", "last", "about"],
};

/** The rules that have terms. */
type QualifiedRule = Extract<Rule, { terms: Terms }>;

/** Whether every field of `terms` means something to this kind of rule. */
export function takesTerms(rule: Rule, terms: Terms): rule is QualifiedRule {
  const [fields, given] = [FIELDS[rule.kind], Object.keys(terms) as Field[]];
  return rule.kind === "amend" || (!!fields && given.every((field) => fields.includes(field)));
}

/** `later` laid over `terms`. Modifiers add up, and ignored rows gather. */
export function overlay(terms: Terms, later: Terms): Terms {
  const { modifier: left, ignore } = terms;
  return {
    ...terms,
    ...later,
    ...(left && later.modifier && { modifier: combine("+", left, later.modifier) }),
    ...(ignore && later.ignore && { ignore: [...ignore, ...later.ignore] }),
  };
}

const GATHERING: readonly string[] = ["modifier", "ignore", "method"];

/** The terms of one sentence together, or nothing if two of them disagree. */
export function joinTerms(...parts: readonly (Terms | undefined)[]): Terms | undefined {
  let joined: Terms = {};
  for (const part of parts) {
    const clash = Object.entries(part ?? {}).some(([field, value]) => {
      const before: unknown = joined[field as Field];
      return (
        before !== undefined && !GATHERING.includes(field) && JSON.stringify(before) !== JSON.stringify(value)
      );
    });
    // "Twice and keep the best" is not a count with a kept die.
    const isBestOf = part?.keep?.count === 1 && joined.count;
    if (clash || isBestOf) return undefined;
    joined = overlay(joined, part ?? {});
  }
  return joined;
}

/** The rules with `terms` on each, or nothing unless all of them take these terms. */
export function qualify(rules: readonly Rule[], terms: Terms | undefined): Rule[] | undefined {
  if (!terms) return undefined;
  if (Object.keys(terms).length === 0) return [...rules];
  const qualified: Rule[] = [];
  for (const rule of rules) {
    const joined = takesTerms(rule, terms) ? joinTerms(rule.terms, terms) : undefined;
    if (!joined) return undefined;
    qualified.push({ ...(rule as QualifiedRule), terms: joined });
  }
  return qualified;
}

/** Where a rule's entries are, if it is a pick. */
export const sourceKind = (rule: Rule | undefined): Source["kind"] | undefined =>
  rule?.kind === "pick" ? rule.source?.kind : undefined;

/** The tables and lists that a rule picks from. */
export const listingsOf = (rule: Rule | undefined): readonly Listing[] =>
  rule?.kind === "pick" && rule.source?.kind === "listings" ? rule.source.listings : [];

/** The source that is just this table or list. */
export const among = (listing: Listing): Source => ({ kind: "listings", listings: [listing] });
