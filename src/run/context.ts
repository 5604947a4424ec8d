// A run as the functions of a page's reader see it.
import { type Formula, THINGS } from "../language/model.ts";
import { type Context, Unknown, type Value } from "../language/values.ts";
import type { Chance } from "./chance.ts";
import type { Frame } from "./frame.ts";
import { askChoice, atRandom } from "./questions.ts";

export function contextOf(frame: Frame, evaluate: (formula: Formula, frame: Frame) => Value): Context {
  const { state, it, made, standIn } = frame;
  const { sheet, notebook, decisions } = state;
  return {
    notebook,
    run: state,
    it,
    made,
    evaluate: (formula) => evaluate(formula, frame),
    picks(of) {
      if (standIn?.of === of) return [standIn.picked];
      const slot = sheet.read(of);
      const { narrower } = slot ?? {};
      if (narrower?.blank !== undefined)
        throw new Unknown(`${narrower.definition.label} is not known yet.`, narrower.definition.label);
      return slot?.base === undefined ? [...(narrower?.picks ?? []), ...sheet.picks(of)] : undefined;
    },
    lists() {
      const lists = [];
      for (const { definition: of, picks, order } of sheet.slots.values())
        if (picks && !of.isLocal) lists.push({ of, picks, order });
      return lists;
    },
    needThings() {
      sheet.reads.add(THINGS);
      if (sheet.missingThings) throw new Unknown(sheet.missingThings);
    },
    choose({ key, name, prompt, options, usual, optional, custom }) {
      const choice = { options, least: optional ? 0 : 1, most: 1, custom, prompt };
      const draw = (chance: Chance): string[] => atRandom({ ...choice, options: usual }, chance);
      return askChoice(frame, decisions.key(key), name, choice, draw)[0];
    },
  };
}
