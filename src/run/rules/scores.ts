// Assign and Swap.
import { parseFormula } from "../../dice/parse.ts";
import { describeRoll } from "../../dice/roll.ts";
import { diceIn } from "../../data/read.ts";
import type { AssignRule, Formula } from "../../language/model.ts";
import type { Definition } from "../../language/scope.ts";
import type { Chance } from "../chance.ts";
import { type Amount, asAmount, asList, describe, numberOf, wordsOf } from "../convert.ts";
import { type Asking, Refusal } from "../decisions.ts";
import { bounded, evaluate, evaluateNumber, filled, listOf } from "../evaluate.ts";
import { faultIn, type Frame } from "../frame.ts";
import { findValue, groupNamed, targetNamed } from "../names.ts";
import { askChoice, rollNumber } from "../questions.ts";

interface Score {
  readonly total: number;
  readonly reason: string;
}

/** The numbers of the sheet that a list names, as the rules alone make them. */
export function scoresIn(
  among: Formula,
  frame: Frame,
): { label: string; member: Definition; score: number }[] {
  return listOf(among, frame).picks.map((picked) => {
    const member = picked.value ?? findValue(picked.entry.label, frame);
    if (!member) throw faultIn(frame, `${describe(picked)} is no number of the sheet.`);
    return { label: member.label, member, score: frame.state.sheet.ruled(member) };
  });
}

const sum = (scores: readonly { total: number }[]): number =>
  scores.reduce((all, { total }) => all + total, 0);

function bestSet(amounts: readonly Amount[], count: number, name: string, frame: Frame): Score[] {
  const { decisions } = frame.state;
  const key = decisions.key(`${name.toLowerCase()}_sets`);
  const sets = decisions.roll(key, (chance) =>
    Array.from({ length: Math.min(count, 100) }, () =>
      amounts.map((dice) => chance.roll(parseFormula(String(dice)))),
    ),
  );
  const options = sets.map((set, i) => ({
    label: `Set ${i + 1}`,
    detail: `${set.map(({ total }) => total).join(", ")} (total ${sum(set)})`,
  }));
  const result = options.map(({ detail }) => detail).join("; ");
  decisions.record(frame, { key, name, by: "dice", result, traces: sets.flat() });
  // Which set is best is the player's to judge. The automatic answer goes by the total.
  const sums = sets.map(sum);
  const best = (): string[] => [`Set ${sums.indexOf(Math.max(...sums)) + 1}`];
  const [pick] = askChoice(frame, `${key}?`, "Set of scores", { options, least: 1, most: 1 }, best);
  const chosen = sets[options.findIndex(({ label }) => label === pick)] ?? [];
  return chosen.map((roll) => ({ total: roll.total, reason: describeRoll(roll) }));
}

function arranged(scores: Score[], targets: readonly Definition[], name: string, frame: Frame): Score[] {
  const { decisions } = frame.state;
  const totals = scores.map(({ total }) => total);
  const labels = targets.map(({ label }) => label);
  const sorted = (all: readonly number[]): string => [...all].sort((a, b) => b - a).join(", ");
  const asking: Asking = {
    key: decisions.key(`assign_${targets[0]?.key}`),
    name,
    prompt: `Assign your ${name}`,
    most: targets.length,
    ask: () => ({ kind: "assign", scores: totals, targets: labels }),
    fits: (part) => /^[+-]?\d+$/.test(part),
    check: (picks) =>
      sorted(picks.map(Number)) === sorted(totals)
        ? picks.map((pick) => String(Number(pick)))
        : new Refusal(`${name} must use each of ${sorted(totals)} once, in the order ${labels.join(", ")}.`),
  };
  const shuffled = (chance: Chance): string[] => {
    const left = [...totals];
    return totals.map(() => String(left.splice(chance.among(left.length), 1)));
  };
  const { picks } = decisions.decide(asking, frame, shuffled, {
    describe: (all) => labels.map((label, i) => `${label} ${all[i]}`).join(", "),
  });
  const left = new Set(scores);
  return picks.flatMap(
    (pick) => scores.find((each) => each.total === Number(pick) && left.delete(each)) ?? [],
  );
}

/** One amount for each of the scores: the members of a list, or the same dice for all. */
function amountsOf(rule: AssignRule, count: number, frame: Frame): Amount[] {
  const value = evaluate(rule.scores, frame);
  const amounts =
    typeof value === "object"
      ? asList(value, frame).picks.map(
          (each) => numberOf(each, frame) ?? diceIn(wordsOf(each)) ?? asAmount(each, frame),
        )
      : Array<Amount>(count).fill(asAmount(value, frame));
  if (amounts.length !== count) throw faultIn(frame, `It has ${amounts.length} scores for ${count} values.`);
  return amounts.map((amount) => bounded(amount, rule, frame));
}

export function assign(rule: AssignRule, frame: Frame): void {
  const { sheet } = frame.state;
  const targets = rule.names.flatMap(
    ({ label }) => groupNamed(label, frame)?.members ?? targetNamed(filled(label, frame), "number", frame),
  );
  const name = targets[0]?.group?.name.label ?? "Scores";
  const amounts = amountsOf(rule, targets.length, frame);
  const scores = rule.sets
    ? bestSet(amounts, evaluateNumber(rule.sets, frame), name, frame)
    : targets.map(({ key, label }, i): Score => {
        const amount = amounts[i] ?? 0;
        if (typeof amount === "number") return { total: amount, reason: `Assigned: ${amount}` };
        return rollNumber(frame, key, rule.free ? `Score ${i + 1}` : label, amount);
      });
  const isByHand = targets.every(({ key }) => sheet.override(key) !== undefined);
  const given = rule.free && !isByHand ? arranged(scores, targets, name, frame) : scores;
  for (const [i, { total, reason }] of given.entries())
    if (targets[i]) sheet.set(targets[i], total, [reason]);
}

export function swap({ among }: { among: Formula }, frame: Frame): void {
  const { sheet, decisions } = frame.state;
  const all = scoresIn(among, frame);
  const [scores, targets] = [all.map(({ score }) => score), all.map(({ label }) => label)];
  const named = (label: string): (typeof all)[number] | undefined =>
    all.find(({ member }) => member === frame.scope.find({ label }));
  const asking: Asking = {
    key: decisions.key("swap"),
    name: "Swap",
    prompt: "Swap two scores, or keep them",
    most: 2,
    mayBeEmpty: true,
    ask: () => ({ kind: "swap", scores, targets }),
    fits: (part) => !!named(part),
    check: (picks) => {
      if (picks.length === 0 || /^no?$/i.test(picks.join())) return [];
      const [first, second, ...more] = picks.map(named);
      return first && second && first !== second && more.length === 0
        ? [first.label, second.label]
        : new Refusal(`Swap takes two of ${targets.join(", ")}, or "no".`);
    },
  };
  const isByHand = all.every(({ member }) => sheet.override(member.key) !== undefined);
  const { picks } = decisions.decide(asking, frame, () => [], {
    own: isByHand ? (decisions.answerTo(asking, frame) ?? []) : undefined,
    describe: (pair) => pair.join(" and ") || "none",
  });
  const [first, second] = picks.map(named);
  if (!first || !second) return;
  sheet.change(first.member, { apply: () => second.score, why: `swapped with ${second.label}` });
  sheet.change(second.member, { apply: () => first.score, why: `swapped with ${first.label}` });
}
