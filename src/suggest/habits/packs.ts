// The things that each option starts with, where it lists them after a sentence and under no label that all share.
import { itemsOf, sectionsOf } from "../../data/collections.ts";
import type { Item } from "../../data/model.ts";
import { printLabel } from "../../language/print.ts";
import { GEAR, thingCalled } from "../hobby.ts";
import type { Clues, Habit } from "../idea.ts";
import { ifClear, type KnownValue } from "../known.ts";
import { sentencesOf } from "../option-text.ts";
import { CONDITIONAL, inFormula, thingsIn, wordsOf } from "../words.ts";
import { columnsOf, isDue, recording } from "./columns.ts";
import { listRules } from "./lists.ts";

const isLead = (words: string): boolean =>
  (/\b(?:start|begin)s?(?: \w+)? with\b|\bpack\b/i.test(words) ||
    thingsIn(words).some(({ thing }) => thing === GEAR)) &&
  !/\b(?:choose|pick|select|one of|roll)\b/i.test(words) &&
  !CONDITIONAL.test(words);

/** The option itself, or the section of it, whose items are the list that it starts with. */
function packOf(clues: Clues, option: Item): Item | undefined {
  const { notebook } = clues;
  const { next } = sentencesOf(clues, option).find((unit) => unit.next && isLead(wordsOf(unit))) ?? {};
  return [...sectionsOf(option, notebook).items, option].find((each) => {
    const items = ifClear(() => itemsOf(each, notebook).items) ?? [];
    return next?.kind === "list" && items[0]?.line === next.line && items.length === next.items.length;
  });
}

function rulesFor(clues: Clues, pick: KnownValue): string[] {
  const { label, options = [] } = pick;
  const cells = options.flatMap((option) => {
    const value = packOf(clues, option);
    const part = value === option ? "" : `'s ${printLabel(value?.label ?? "")}`;
    return value ? { option, value, formula: `${inFormula(label)}${part}` } : [];
  });
  return [...new Set(cells.length * 2 > options.length ? cells.map(({ formula }) => formula) : [])].flatMap(
    (formula) =>
      listRules(
        clues,
        { pick, name: "", formula, cells: cells.filter((each) => each.formula === formula) },
        GEAR,
      ),
  );
}

export const packs: Habit = function* (clues) {
  for (const pick of clues.known.picks) {
    const isLabelled = columnsOf(clues, pick).some(({ name }) => thingCalled(name) === GEAR);
    const rules = isLabelled || !isDue(clues, pick, GEAR.names) ? [] : rulesFor(clues, pick);
    const summary = `what each ${pick.label} starts with`;
    if (rules.length > 0 && !clues.known.reads(rules.join("\n")))
      yield [{ rules, summary, covers: recording(clues, GEAR.names), reads: pick.options?.slice(0, 1) }];
  }
};
