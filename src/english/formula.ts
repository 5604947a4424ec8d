// How the grammar says things in the language's formulas, before their names are bound. `it` is the character:
//   you are an elf         it is "elf"                  the hit die of your class   Class's Hit Die
//   your kin is otter      Kin is "otter"               you have a shield           it has "shield"
// Beside a number, `it` is the number that was last spoken of.
import { call, childrenOf, combine, IT, list, number, text, withChildren } from "../language/formula.ts";
import type { Comparison, Formula } from "../language/model.ts";
import type { Range } from "../tables/model.ts";
import type { Fact, LeadRule, Name, Rule, SetRule } from "./model.ts";

/** Words of a page, with nothing in them that the language would work out. */
export const literal = (words: string): string => words.replaceAll("{", "(").replaceAll("}", ")");

/** A name with all that its sentence says of it. */
export const mention = (name: Name): Formula & Name => ({ ...name, kind: "name" });

/** A thing as the language writes it. */
export const thingAs = ({ label, link }: Name): Formula =>
  link ? { kind: "link", link: { ...link, label } } : text(literal(label));

function thingIn(formula: Formula): Name | undefined {
  if (formula.kind === "link") return { label: formula.link.label, link: formula.link };
  return formula.kind === "text" ? { label: formula.text } : undefined;
}

export const fact = (of: Name, { label, link }: Name): Fact => ({
  kind: "field",
  of: mention(of),
  field: label,
  ...(link && { link }),
});
export const isFact = (part: Formula | Name): part is Fact => "field" in part;
export const nameOfFact = ({ field: label, link }: Fact): Name => ({ label, link });

/** That the character has this result, perhaps as its value `of`, or took this option. */
export const is = (result: Name, of?: Name): Formula => combine("=", of ? mention(of) : IT, thingAs(result));

/** That it is among the character's things, or is a value that has been given. */
export const has = (thing: Name): Formula => combine("has", IT, thingAs(thing));

/** That the option which was last added to a pool was taken from it. */
export const CHOSEN: Formula = call("picks", IT);

/** The result that an `is` asks for. */
export const resultIn = (when?: Formula): Name | undefined =>
  when?.kind === "operation" && when.operator === "=" ? thingIn(when.right) : undefined;

/** The thing that a `has` asks for. */
export const thingNeeded = (when: Formula): Name | undefined =>
  when.kind === "operation" && when.operator === "has" ? thingIn(when.right) : undefined;

export type Operation = Extract<Formula, { kind: "operation" }>;

/** Whether a condition compares two numbers. */
export const isComparison = (when?: Formula): when is Operation & { operator: Comparison } =>
  when?.kind === "operation" && /^[<=>]/.test(when.operator) && !resultIn(when);

export const negate = (of: Formula): Formula =>
  of.kind === "number" ? number(-of.number) : combine("-", number(0), of);

/** With no `when`, it covers whatever the other cases do not. */
export interface Case {
  readonly when?: Formula;
  readonly then: Formula;
}

/** The amount of the first case that fits, or else nothing: the empty list. */
export const byCases = (cases: readonly Case[]): Formula =>
  cases.reduceRight<Formula>(
    (otherwise, { when, then }) => (when ? { kind: "if", when, then, otherwise } : otherwise),
    cases.find(({ when }) => !when)?.then ?? list([]),
  );

/** An amount that is 0 unless the condition holds. */
export const onlyIf = (when: Formula, then: Formula): Formula =>
  byCases([{ when, then }, { then: number(0) }]);

/** The names in a fact or a test of a result are no numbers, so walks stop there. */
const isWhole = (part: Formula): boolean => isFact(part) || !!resultIn(part) || part === CHOSEN;

/** Some formulas and all that they hold, outermost first. */
export const partsOf = (...all: readonly (Formula | undefined)[]): Formula[] =>
  all.flatMap((part) => (part ? [part, ...(isWhole(part) ? [] : partsOf(...childrenOf(part)))] : []));

/** A copy with each part that `change` gives another for replaced. */
export const withParts = (whole: Formula, change: (part: Formula) => Formula | false | undefined): Formula =>
  change(whole) || (isWhole(whole) ? whole : withChildren(whole, (part) => withParts(part, change)));

/** The rule that sets a value. With no name, binding finds one. */
export const setTo = (name: Name | undefined, to: Formula): SetRule => ({
  kind: "set",
  ...(name && { name }),
  to,
  terms: {},
});

/** What a rule lets the player choose to be. */
export const optionIn = (rule?: Rule): Name | undefined =>
  rule?.kind === "ask" && rule.answer === "flag" ? rule.name : undefined;

/** Leads a list whose items are rules. */
export const RULES_BELOW: LeadRule = { kind: "lead", items: "rules", terms: {} };

/** The rule that holds others under a condition. */
export const under = (when: Formula, then: readonly Rule[], otherwise?: readonly Rule[]): Rule[] => [
  { kind: "if", when, then, ...(otherwise && { otherwise }) },
];

/** A rule or a part of one as text, without letter case and without what binding found for it. */
export const gistOf = (part: unknown): string =>
  JSON.stringify(part ?? null, (field, value: unknown) =>
    field === "source" ? undefined : value,
  ).toLowerCase();

export const isSame = (a: unknown, b: unknown): boolean => gistOf(a) === gistOf(b);

function rangeOf(holds: Formula | undefined): (Range & { left: string }) | undefined {
  if (!isComparison(holds) || holds.right.kind !== "number") return undefined;
  const { operator: comparison, right } = holds;
  const gap = comparison.includes("=") ? 0 : 1;
  const low = comparison.includes("<") ? -Infinity : right.number + gap;
  return { left: gistOf(holds.left), low, high: comparison.includes(">") ? Infinity : right.number - gap };
}

/** The numbers that each of two conditions lets through, if they compare the same thing with a plain number. */
export function rangesOf(first?: Formula, second?: Formula): [Range, Range] | [] {
  const [a, b] = [rangeOf(first), rangeOf(second)];
  return a && b && a.left === b.left ? [a, b] : [];
}
