// A pick by rolling on a table.
import { itemOfRow } from "../../data/rows.ts";
import { RollbookError } from "../../error.ts";
import { combine, named } from "../../language/formula.ts";
import type { Formula } from "../../language/model.ts";
import { labelsOf, madeUp, type Picked, pickedOf, Unknown } from "../../language/values.ts";
import { claimsOf } from "../../tables/lookup.ts";
import type { Row, Table } from "../../tables/model.ts";
import type { Asking } from "../decisions.ts";
import { evaluateAmount } from "../evaluate.ts";
import { faultIn, type Frame } from "../frame.ts";
import { decisionKey } from "../names.ts";
import type { Option } from "../model.ts";
import { type Choice, choiceQuestion, optionNamed } from "../questions.ts";
import { rollTable } from "../tables/roll.ts";
import { covers, NoOpenRow, rowChances, type TableOptions } from "../tables/rows.ts";
import { describeTrace, type TableRoll } from "../trace.ts";
import {
  choiceOf,
  columnIn,
  ignores,
  type Offer,
  overridden,
  type Picking,
  shown,
  untried,
  whyClosed,
} from "./options.ts";

type Throw = Pick<TableOptions, "die" | "modifier" | "total">;

/** The die to throw and what is added to it: "1d20 + 2" is a d20 with a modifier. Without dice, it is the total. */
function throwOf(die: Formula, frame: Frame): Throw {
  const isSum = die.kind === "operation" && (die.operator === "+" || die.operator === "-");
  const added = isSum ? evaluateAmount(die.right, frame) : undefined;
  const rest = isSum && typeof added === "number" ? throwOf(die.left, frame) : undefined;
  if (isSum && rest?.die)
    return { ...rest, modifier: (rest.modifier ?? 0) + Number(added) * (die.operator === "+" ? 1 : -1) };
  const whole = evaluateAmount(die, frame);
  return typeof whole === "string" ? { die: whole, modifier: 0 } : { total: whole };
}

/** Which of two rows for one total is meant is the player's to say. Any other fault in a table stops the run. */
function rollUnlessClaimedTwice(table: Table, roll: () => TableRoll): TableRoll {
  try {
    return roll();
  } catch (error) {
    const overlaps =
      error instanceof RollbookError &&
      !(error instanceof NoOpenRow) &&
      claimsOf(table).some(({ low, rival }) => rival && rival.high >= low);
    throw overlaps ? new Unknown(error.reason) : error;
  }
}

function optionsOf(picking: Picking, table: Table, byRow: (row: Row) => Picked | undefined): TableOptions {
  const { rule, definition, frame } = picking;
  const own: Formula = { kind: "dice", dice: table.die };
  const usual = table.adds ? combine("+", own, named({ label: table.adds })) : own;
  const thrown = throwOf(rule.die ?? usual, frame);
  const { total } = thrown;
  if (total !== undefined && !table.rows.some(({ ranges }) => covers(ranges, total)))
    throw faultIn(frame, `${table.name} has no row for ${total}.`);
  return {
    ...thrown,
    column: columnIn(table, picking),
    closed(row, rolled) {
      const picked = byRow(row);
      return ignores(rule, rolled) ? "ignored" : picked && whyClosed(picked, picking);
    },
    ownsRow(row) {
      const picked = rule.applies && byRow(row);
      if (!picked || picked.item?.kinds || !picked.item?.detail) return !!picked && !!picked.item?.kinds;
      const passages = frame.state.procedure.reader.rulesIn(picked, rule, definition, frame);
      return passages.some(({ instructions }) => instructions.some((each) => each.rule.kind === "again"));
    },
  };
}

/**
 * Rolls for one result, and gives what it came to with the reason. `picks` are the table's rows, and `taken` those
 * that may not come up again.
 */
export function rollOnce(
  picking: Picking,
  table: Table,
  picks: readonly Picked[],
  taken: Set<Row> | undefined,
): [results: Picked[], why: string] {
  const { rule, definition, frame } = picking;
  const { decisions, notebook, tasks, input } = frame.state;
  const byRow = (row: Row): Picked | undefined => picks[table.rows.indexOf(row)];
  const options = optionsOf(picking, table, byRow);
  const [key, name] = [decisions.key(decisionKey(definition)), definition.label];
  const rollable = options.total === undefined;

  // Most rolls are never selected, so the options are worked out only when they are asked for.
  let known: Choice<Offer> | undefined;
  const choice = (): Choice<Offer> =>
    (known ??= choiceOf(
      { ...picking, into: undefined, definition: { ...definition, unique: false } },
      picks,
      1,
    ));
  const withChances = (): Option[] => {
    const chances = [...rowChances(table, options)];
    return choice().options.map((offer) => ({
      ...shown(offer),
      chance: chances.reduce(
        (sum, [row, own]) => sum + (byRow(row)?.entry.label === offer.label ? own : 0),
        0,
      ),
    }));
  };
  const question = (): Asking => choiceQuestion(key, name, choice(), withChances);
  const asking: Asking = {
    key,
    name,
    ask: () => question().ask(),
    check: (all) => question().check(all),
    fits: (part) => question().fits(part),
  };
  const tried = input.tried && rollable ? untried(picking, choice())[0]?.label : undefined;
  const [label = tried] = overridden(picking) ?? decisions.answerTo(asking, frame, rule.by === "dice") ?? [];
  const selected = label === undefined ? undefined : optionNamed(choice(), label)?.picked;
  if (label !== undefined && !selected) {
    decisions.record(frame, { key, name, by: "player", result: label, rollable: true }, asking);
    return [[madeUp(label)], "chosen"];
  }
  const row = selected?.item?.row;
  const thrown = { ...options, taken, ...(row && { total: undefined, row, closed: undefined }) };
  const roll = decisions.roll(key, (chance) =>
    rollUnlessClaimedTwice(table, () => rollTable(table, chance, notebook, thrown)),
  );
  const results = roll.results.map(({ table: from, row: own, cells }) => {
    const written = from === table ? byRow(own) : undefined;
    if (written && cells.every((cell, i) => cell === own.cells[i])) return written;
    const labelAt = Math.max(0, written ? own.cells.findIndex((cell) => cell === written.item?.text) : 0);
    const all = cells.map((text, i) => ({ column: from.columns[i] ?? "", text }));
    return pickedOf(itemOfRow(all, labelAt, from.path, own), notebook);
  });
  const result = labelsOf(results).join(", ");
  const made = { key, name, by: row ? "player" : "dice", result, traces: [roll], rollable } as const;
  decisions.record(frame, made, rollable ? asking : undefined);
  for (const { reason, place } of roll.unfollowed)
    tasks.add(frame, { words: `${name}: ${result}`, place, reason });
  return [results, row ? "chosen" : (describeTrace(roll).at(0)?.replace(/ → .*/s, "") ?? "")];
}
