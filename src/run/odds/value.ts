import { RollbookError } from "../../error.ts";
import type { Notebook } from "../../notes/notebook.ts";
import { writesOf } from "../../language/effects.ts";
import { allInstructions, type Procedure } from "../../language/procedure.ts";
import type { Chance } from "../chance.ts";
import type { RunInput, Value } from "../model.ts";
import { effectsOf } from "../needs/effects.ts";
import { needsOf } from "../needs/needs.ts";
import type { Odds } from "./model.ts";
import { Steps, tally } from "./outcomes.ts";
import { runNeeds, underAuto } from "./runs.ts";

const THIRD_RESULT = new Error("three or more results");

function outcomeOf(value: Value | undefined): string {
  switch (value?.kind) {
    case undefined:
      return "none";
    case "blank":
      return "left to the player";
    case "number":
      return String(value.number);
    case "flag":
      return value.on ? "yes" : "no";
    case "entry":
      return value.entry.label;
    case "list":
      return value.entries
        .map(({ label }) => label)
        .sort()
        .join(", ");
  }
}

/** The keys of the values that a typed answer is for, by name or by step number. */
function answeredKeys(name: string, { scope, steps }: Procedure): string[] {
  const step = steps.find(({ number }) => number === Number(name));
  if (step) return step.instructions.flatMap(({ rule }) => writesOf(rule, scope));
  const named = scope.find({ label: name.replaceAll("_", " ") });
  // An answer under another name, such as a swap's, may be for anything.
  return (named ? [named] : scope.definitions).map(({ key }) => key);
}

/**
 * The exact odds of a value when the procedure runs automatically, after the answers in `set`. Only the
 * instructions that the value depends on are run. Throws past the work limit, and where any run would.
 */
export function valueOdds(
  procedure: Procedure,
  name: string,
  notebook: Notebook,
  set: RunInput["set"] = {},
): Odds {
  const { scope, title } = procedure;
  const wanted = scope.find({ label: name.replaceAll("_", " ") });
  if (!wanted) {
    const names = scope.definitions.map(({ key }) => key).join(", ");
    throw new RollbookError(`${title} makes no value named "${name}".${names && ` It makes: ${names}.`}`);
  }
  const answered = Object.keys(set).flatMap((each) => answeredKeys(each, procedure));
  const all = allInstructions(procedure);
  const maySwap = answered.some((key) => scope.definitions.some((each) => each.key === key && each.group));
  const needs = needsOf([wanted.key, ...answered], maySwap ? all : underAuto(all), procedure, notebook);
  const steps = new Steps();
  // A row that says to roll again can do so without end, so all from a third result on is one outcome.
  const recurs = [...needs.only].some((each) => {
    const { own, inRows } = effectsOf(each, procedure, notebook);
    return inRows.recurs && own.writes.has(wanted.key);
  });
  return tally((chance) => {
    const chanceOf = (key: string): Chance => {
      if (recurs && key === `${wanted.key}#3`) throw THIRD_RESULT;
      return chance;
    };
    try {
      const { values } = runNeeds(procedure, needs, chanceOf, steps, notebook, set);
      return outcomeOf(values.find(({ key }) => key === wanted.key)?.value);
    } catch (error) {
      if (error !== THIRD_RESULT) throw error;
      return THIRD_RESULT.message;
    }
  }, steps);
}
