// The numbers that each option tells in its own words: "Your maximum HP is 8 + Constitution."
import type { Item } from "../../data/model.ts";
import { printLabel } from "../../language/print.ts";
import { sameName } from "../../notes/names.ts";
import type { Amount } from "../arithmetic.ts";
import { AC, thingCalled } from "../hobby.ts";
import { type Clues, type Habit, quoted } from "../idea.ts";
import { sentencesOf } from "../option-text.ts";
import { labelOf, statedIn } from "../statements.ts";
import { CONDITIONAL, wordsOf } from "../words.ts";
import { isDue, onlyFor, recording } from "./columns.ts";

interface Told {
  readonly option: Item;
  readonly label: string;
  readonly amount: Amount;
}

const toldBy = (clues: Clues, option: Item): Told[] =>
  sentencesOf(clues, option)
    .filter(
      (unit) =>
        /^(?:your|you (?:start|begin))\b.*\d/i.test(unit.text.plain) && !CONDITIONAL.test(wordsOf(unit)),
    )
    .flatMap((unit) => statedIn(unit, { ...clues, title: "" }).slice(0, 1))
    .map(({ name, amount }) => ({ option, label: labelOf(name).replace(/^Base /, ""), amount }));

export const optionAmounts: Habit = function* (clues) {
  const { known, later } = clues;
  for (const pick of known.picks) {
    const { options = [] } = pick;
    const all = options.flatMap((option) => toldBy(clues, option));
    for (const label of new Set(all.map((each) => each.label))) {
      const own = options.flatMap(
        (option) => all.find((each) => each.option === option && sameName(each.label, label)) ?? [],
      );
      const thing = thingCalled(label);
      const names = thing?.names ?? [label];
      const isWhole = own.length * 4 >= options.length * 3 && own.every(({ amount }) => !amount.isCut);
      if (!isWhole || thing === AC || (known.like(label) ?? later.like(label)) || !isDue(clues, pick, names))
        continue;
      // Dice that are no number of the sheet, such as damage, are for later.
      const valueOf = ({ amount: { formula, hasDice } }: Told): string =>
        hasDice && thing?.kind !== "number" ? quoted(formula) : formula;
      const rules = [...new Set(own.map(valueOf))].flatMap((value) =>
        onlyFor(
          pick,
          own.filter((each) => valueOf(each) === value).map(({ option }) => option),
          [`Set ${printLabel(label)} to ${value}.`],
        ),
      );
      yield [
        {
          rules,
          summary: `${label} by ${pick.label}`,
          covers: recording(clues, names),
          reads: options.slice(0, 1),
        },
      ];
    }
  }
};
