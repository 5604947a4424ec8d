// The part of a procedure that a value or a roll depends on.
import { nameId } from "../../notes/names.ts";
import type { Notebook } from "../../notes/notebook.ts";
import { ANY, writesOf } from "../../language/effects.ts";
import { HELD, type Rule, THINGS } from "../../language/model.ts";
import type { Instruction, Procedure } from "../../language/procedure.ts";
import { type Effects, effectsOf, optionsOf } from "./effects.ts";

export interface Needs {
  /** The instructions that can change any of the values, or what those are made from. */
  readonly only: Set<Instruction>;
  /** The keys of scores that are rolled along with the needed ones, and change nothing. */
  readonly idle: Set<string>;
}

/** Whether each score is rolled for itself, so that the others make no difference to it. */
const isInOrder = (rule: Rule): boolean => rule.kind === "assign" && !rule.free && !rule.sets;

/** The values that may already hold one of the entries of a pick without repeats. */
function holdersOf(rule: Rule, all: readonly Effects[][]): string[] {
  const labels = optionsOf(rule).map(({ entry }) => ` ${nameId(entry.label)} `);
  return all.flatMap((effects) => {
    const said = ` ${effects.flatMap(({ texts }) => texts.map(nameId)).join(" ")} `;
    return labels.some((label) => said.includes(label)) ? effects.flatMap(({ writes }) => [...writes]) : [];
  });
}

/** What the values with these keys need, from `among` the procedure's instructions. */
export function needsOf(
  keys: Iterable<string>,
  among: readonly Instruction[],
  procedure: Procedure,
  notebook: Notebook,
): Needs {
  const { scope } = procedure;
  const holdsEntries = new Set(
    scope.definitions.flatMap(({ kind, key }) => (kind === "number" || kind === "flag" ? [] : key)),
  );
  const all = among.map((each) => Object.values(effectsOf(each, procedure, notebook)));
  const needed = new Set(keys);
  const only = new Set<Instruction>();
  const together = new Set<string>();
  // A set's iterator also visits what is added on the way.
  for (const key of needed) {
    if (key === THINGS) for (const each of holdsEntries) needed.add(each);
    for (const instruction of among) {
      const { own, inRows } = effectsOf(instruction, procedure, notebook);
      const isIn = ({ writes }: Effects): boolean =>
        writes.has(key) || writes.has(ANY) || (key === ANY && writes.size > 0);
      const isByRow = isIn(inRows);
      if (!isByRow && !isIn(own)) continue;
      only.add(instruction);
      for (const read of [...own.reads, ...(isByRow ? inRows.reads : [])]) needed.add(read);
      for (const holder of own.reads.has(HELD) ? holdersOf(instruction.rule, all) : [])
        if (holdsEntries.has(holder)) needed.add(holder);
      if (instruction.rule.kind !== "assign") continue;
      for (const score of writesOf(instruction.rule, scope))
        (isInOrder(instruction.rule) ? together : needed).add(score);
    }
  }
  return { only, idle: new Set(needed.has(ANY) ? [] : [...together].filter((key) => !needed.has(key))) };
}
