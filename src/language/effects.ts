// What a rule is made of, and which values it reads and writes, by their keys.
import { childrenOf, hasSlots, splitSource, wordsIn } from "./formula.ts";
import { type Formula, type Name, PARTY_ROLL, rangeOf, type Rule, SUCCESSFUL, SYMBOLS } from "./model.ts";
import { slotsIn } from "./parse-formula.ts";
import { type Definition, keyOf, type Scope } from "./scope.ts";

/** Among the keys that a rule reads or writes: only running it can tell which. */
export const ANY = "*any";

const inSlots = (words: string): Formula[] =>
  hasSlots(words) ? slotsIn(words).flatMap(({ formula }) => formula ?? []) : [];

/** A formula and all that it holds, outermost first. */
export const partsOf = (formula: Formula): Formula[] => [
  formula,
  ...[...childrenOf(formula), ...inSlots(wordsIn(formula))].flatMap(partsOf),
];

const isFormula = (field: unknown): field is Formula =>
  typeof field === "object" && !!field && "kind" in field;

/** A rule's own formulas, without those of the rules that it holds. */
export const formulasOf = (rule: Rule): Formula[] => [
  ...Object.values(rule).filter(isFormula),
  ...("name" in rule ? inSlots(rule.name?.label ?? "") : []),
  ...("text" in rule ? inSlots(rule.text ?? "") : []),
];

/** The rules that a rule holds. */
export const rulesIn = (rule: Rule): readonly Rule[] =>
  rule.kind === "if" ? [...rule.then, ...(rule.otherwise ?? [])] : rule.kind === "each" ? rule.then : [];

export const hasDice = (formula: Formula): boolean =>
  partsOf(formula).some((part) => part.kind === "dice" || (part.kind === "call" && part.call === "roll"));

const NUMERIC = /^(?:[-+*/]|floor|ceil|round|abs|min|max|sum|count|roll|number|formula|picks)$/;

/** What a formula gives, as far as its form shows. */
export function kindOf(formula: Formula): Definition["kind"] {
  if (formula.kind === "operation") return NUMERIC.test(formula.operator) ? "number" : "flag";
  if (formula.kind === "call") return NUMERIC.test(formula.call) ? "number" : "any";
  if (formula.kind === "dice" || formula.kind === "number") return "number";
  return formula.kind === "flag" ? "flag" : formula.kind === "list" ? "list" : "any";
}

/** A value that a rule makes. */
export interface Made {
  readonly name: Name;
  readonly kind: Definition["kind"];
  readonly isLocal?: boolean;
}

/** The values that a rule itself makes. */
export function madeBy(rule: Rule): Made[] {
  const numbers = (names: readonly Name[]): Made[] => names.map((name) => ({ name, kind: "number" }));
  switch (rule.kind) {
    case "set":
      return [{ name: rule.name, kind: kindOf(rule.to), isLocal: rule.local }];
    case "pick":
      return [
        { name: rule.name, kind: rule.count ? "list" : "entry", isLocal: rule.local ?? !!rule.into },
        ...(rule.into ? [{ name: rule.into, kind: "list" as const }] : []),
      ];
    case "ask":
      return [{ name: rule.name, kind: rule.answer === "text" ? "entry" : rule.answer, isLocal: rule.local }];
    case "add":
      return [{ name: rule.name, kind: "list" }];
    case "buy":
      return rule.ranks ? [] : [{ name: rule.into ?? rule.name, kind: "list" }];
    case "apply":
      return rule.name ? [{ name: rule.name, kind: "any" }] : [];
    case "leave":
      return rule.fills ? [{ name: rule.fills, kind: "any" }] : [];
    case "assign":
      return numbers(rule.names);
    case "check":
      return [...numbers(SYMBOLS.map((label) => ({ label }))), { name: SUCCESSFUL, kind: "flag" }];
    case "party":
      if (rule.does === "roll") return numbers([PARTY_ROLL]);
      if (rule.does === "ranges") return [{ name: rangeOf(rule.value), kind: "entry" }];
      return rule.does === "end" ? [] : [{ name: rule.name, kind: "flag" }];
    default:
      return [];
  }
}

/** The values that a rule names, and that must be there already. */
export function neededBy(rule: Rule): Name[] {
  if (rule.kind === "change" || rule.kind === "remove" || rule.kind === "test" || rule.kind === "track")
    return rule.name ? [rule.name] : [];
  if (rule.kind === "buy") return [rule.budget];
  if (rule.kind === "check") return [rule.ability];
  if (rule.kind === "group") return [...rule.names];
  if (rule.kind === "pick") return rule.narrows ? [rule.narrows] : [];
  return rule.kind === "party" && "value" in rule ? [rule.value] : [];
}

/** The keys that a name stands for: its value's, or those of its group's members. */
export function keysOf({ label }: Name, scope: Scope): string[] {
  if (hasSlots(label) || label.startsWith("*")) return [hasSlots(label) ? ANY : label];
  const value = scope.named(label);
  return value ? [value.key] : (scope.groupNamed(label)?.members.map(({ key }) => key) ?? [keyOf(label)]);
}

/** The keys that some formulas may read. `THINGS` among them stands for every list. */
export const keysIn = (formulas: readonly Formula[], scope: Scope): string[] =>
  formulas.flatMap(partsOf).flatMap((part) => {
    if (part.kind === "found") return part.reads();
    if (part.kind === "call") return part.call === "formula" || part.call === "holds" ? [ANY] : [];
    return part.kind === "name" ? keysOf(part, scope) : [];
  });

/** The keys of the numbers that a rule sells ranks in. */
export function ranksSoldBy(rule: Rule, scope: Scope): string[] {
  if (rule.kind !== "buy" || !rule.ranks) return [];
  const keys = keysIn([splitSource(rule.from).source], scope);
  return keys.length > 0 ? keys : [ANY];
}

/** The keys that a rule makes or changes by name, with those of the rules that it holds. */
export function writesOf(rule: Rule, scope: Scope): string[] {
  const changes = rule.kind === "change" || rule.kind === "remove" || rule.kind === "buy";
  return [
    ...[...madeBy(rule).map(({ name }) => name), ...(changes ? neededBy(rule) : [])].flatMap((name) =>
      keysOf(name, scope),
    ),
    ...ranksSoldBy(rule, scope),
    ...("among" in rule && rule.among ? keysIn([rule.among], scope) : []),
    ...rulesIn(rule).flatMap((each) => writesOf(each, scope)),
  ];
}

/** The keys that a rule may read, with those of the rules that it holds. */
export const readsOf = (rule: Rule, scope: Scope): string[] => [
  ...keysIn(formulasOf(rule), scope),
  ...neededBy(rule).flatMap((name) => keysOf(name, scope)),
  ...rulesIn(rule).flatMap((each) => readsOf(each, scope)),
];
