// Making formulas, and taking them apart.
import type { FunctionName } from "./functions.ts";
import type { Formula, Operator } from "./model.ts";

export const IT: Formula = { kind: "it" };
export const number = (value: number): Formula => ({ kind: "number", number: value });
export const text = (words: string): Formula => ({ kind: "text", text: words });
export const flag = (on: boolean): Formula => ({ kind: "flag", on });
export const named = ({ label }: { label: string }): Formula => ({ kind: "name", label });
export const list = (of: readonly Formula[]): Formula => ({ kind: "list", of });
export const field = (of: Formula, name: string): Formula => ({ kind: "field", of, field: name });
export const call = (name: FunctionName, ...of: Formula[]): Formula => ({ kind: "call", call: name, of });
export const where = (of: Formula, when: Formula): Formula => ({ kind: "where", of, when });

export const combine = (operator: Operator, left: Formula, right: Formula): Formula => ({
  kind: "operation",
  operator,
  left,
  right,
});

export const not = (when: Formula): Formula => call("not", when);

/** The conditions with one operator between them, if there are any. */
export const joined = (operator: "and" | "or", [first, ...rest]: readonly Formula[]): Formula | undefined =>
  first && rest.reduce((left, right) => combine(operator, left, right), first);

export const allOf = (all: readonly Formula[]): Formula => joined("and", all) ?? flag(true);
export const anyOf = (all: readonly Formula[]): Formula => joined("or", all) ?? flag(false);

/** The conditions that a chain of one operator joins. */
export const chainOf = (operator: "and" | "or", when: Formula): Formula[] =>
  when.kind === "operation" && when.operator === operator
    ? [when.left, when.right].flatMap((side) => chainOf(operator, side))
    : [when];

export const conjuncts = (when: Formula): Formula[] => chainOf("and", when);

/** A source apart from the conditions on it. */
export function splitSource(from: Formula): { source: Formula; needs: Formula[] } {
  if (from.kind !== "where") return { source: from, needs: [] };
  const { source, needs } = splitSource(from.of);
  return { source, needs: [...needs, ...conjuncts(from.when)] };
}

/** The formulas directly inside one, without those in braces. */
export function childrenOf(formula: Formula): readonly Formula[] {
  switch (formula.kind) {
    case "operation":
      return [formula.left, formula.right];
    case "call":
    case "list":
      return formula.of;
    case "field":
      return [formula.of];
    case "where":
      return [formula.of, formula.when];
    case "if":
      return [formula.when, formula.then, formula.otherwise];
    default:
      return [];
  }
}

/** A copy with each of `childrenOf` changed. */
export function withChildren(formula: Formula, change: (child: Formula) => Formula): Formula {
  switch (formula.kind) {
    case "operation":
      return { ...formula, left: change(formula.left), right: change(formula.right) };
    case "call":
    case "list":
      return { ...formula, of: formula.of.map((each) => change(each)) };
    case "field":
      return { ...formula, of: change(formula.of) };
    case "where":
      return where(change(formula.of), change(formula.when));
    case "if":
      return {
        kind: "if",
        when: change(formula.when),
        then: change(formula.then),
        otherwise: change(formula.otherwise),
      };
    default:
      return formula;
  }
}

/** The words of a formula that may hold formulas in braces. */
export function wordsIn(formula: Formula): string {
  if (formula.kind === "link") return `${formula.link.target}#${formula.link.heading ?? ""}`;
  if (formula.kind === "field") return formula.field;
  return formula.kind === "text" ? formula.text : formula.kind === "name" ? formula.label : "";
}

// "{Score}" in "{Score} Save". Not "{}", and braces do not nest.
export const SLOT = /\{([^{}]+)\}/g;

export const hasSlots = (words: string): boolean => words.includes("{");
