// Rolling for a number.
import { formulaBounds } from "../dice/bounds.ts";
import { parseFormula } from "../dice/parse.ts";
import { describeRoll } from "../dice/roll.ts";
import type { Method } from "../language/model.ts";
import type { Frame } from "./frame.ts";
import { numberQuestion } from "./questions.ts";

/** Rolls for a number, or takes the player's own: within `bounds`, or else within what the dice can give. */
export function rollNumber(
  frame: Frame,
  key: string,
  name: string,
  dice: string,
  by: Method = "dice",
  bounds?: { readonly min?: number; readonly max?: number },
): { total: number; reason: string } {
  const { decisions, sheet } = frame.state;
  const formula = parseFormula(dice);
  const { min, max } = bounds ?? formulaBounds(formula);
  const { picks, roll } = decisions.decide(
    numberQuestion(key, name, min, max),
    frame,
    (chance) => chance.roll(formula),
    { by: by === "choice" && sheet.override(key) !== undefined ? "dice" : by },
  );
  return { total: Number(picks[0]), reason: roll ? describeRoll(roll) : `Chosen: ${picks[0]}` };
}
