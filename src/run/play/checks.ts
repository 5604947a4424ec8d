// Checks with narrative dice.
import { describeNet, printPool, skillPool } from "../../dice/narrative.ts";
import { type CheckRule, SUCCESSFUL, SYMBOLS } from "../../language/model.ts";
import { Unknown } from "../../language/values.ts";
import { evaluateNumber, valueOf } from "../evaluate.ts";
import type { Frame } from "../frame.ts";
import { targetNamed } from "../names.ts";

const EXTRA_DICE = ["difficulty", "challenge", "boost", "setback"] as const;

/** Rolls a check, and leaves each net symbol as a number. A skill that the character lacks has no ranks. */
export function check(rule: CheckRule, frame: Frame): void {
  const { sheet, decisions } = frame.state;
  const [skill, ability] = [targetNamed(rule.skill.label, "number", frame), valueOf(rule.ability, frame)];
  const [rank, score] = [sheet.read(skill) ? sheet.number(skill) : 0, sheet.number(ability)];
  const extra = EXTRA_DICE.flatMap((die) =>
    rule[die] ? [[die, evaluateNumber(rule[die], frame)] as const] : [],
  );
  const pool = { ...skillPool(score, rank), ...Object.fromEntries(extra) };
  const key = decisions.key(`${skill.key}_check`);
  const roll = decisions.roll(key, (chance) => chance.pool?.(pool));
  if (!roll) throw new Unknown(`The pool ${printPool(pool)} cannot be rolled here.`);
  decisions.record(frame, {
    key,
    name: `${skill.label} ${rank} with ${ability.label} ${score}`,
    by: "dice",
    result: `${roll.succeeded ? "Succeeded" : "Failed"}: ${describeNet(roll.net)}`,
    traces: [roll],
  });
  for (const label of SYMBOLS) sheet.set(targetNamed(label, "number", frame), roll.net[label]);
  sheet.set(targetNamed(SUCCESSFUL.label, "flag", frame), roll.succeeded);
}
