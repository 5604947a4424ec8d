// A click on dice or a table in a procedure's own page: it runs that rule, knowing the earlier clicks.
import type { Span, Text } from "../notes/model.ts";
import type { Notebook } from "../notes/notebook.ts";
import { joinText, plainText } from "../notes/text.ts";
import { hasDice, keysIn } from "../language/effects.ts";
import { allInstructions, type Instruction, type Procedure } from "../language/procedure.ts";
import { type Answer, type Answers, type Decision, decisionsOf, type Question, type Run } from "./model.ts";
import { effectsOf, optionsOf, tablesOf } from "./needs/effects.ts";
import { type Needs, needsOf } from "./needs/needs.ts";
import { type DiceSource, type Rolled, rolledOf } from "./request.ts";
import { run } from "./run.ts";
import { portable } from "./tables/text.ts";
import { isTableRoll } from "./trace.ts";

/** The results of earlier clicks in one note, by decision key. It is plain data, and starts as `{}`. */
export type Earlier = Readonly<Record<string, { readonly answer: Answer; readonly result: string }>>;

/** Where the click was, as an offset in the note's text: on dice, or on the table that starts there. */
export interface Click {
  readonly path: string;
  readonly on: "dice" | "table";
  readonly offset: number;
}

export type InPlace =
  /** `given`: the earlier results that it depends on, as "Kin: otter". `earlier` is for the next click. */
  | {
      readonly kind: "rolled";
      readonly rolled: Rolled;
      readonly given: readonly string[];
      readonly earlier: Earlier;
    }
  /** Pass the reply to `withAnswer`, and click again. */
  | { readonly kind: "question"; readonly question: Question };

/** The earlier results, with the reply to a question. */
export const withAnswer = (earlier: Earlier, { key }: Question, picks: readonly string[]): Earlier => ({
  ...earlier,
  [key]: { answer: { picks }, result: picks.join(", ") },
});

function isRoll({ rule }: Instruction): boolean {
  if (rule.kind === "set" || rule.kind === "assign")
    return hasDice(rule.kind === "set" ? rule.to : rule.scores);
  return rule.kind === "pick" && rule.by !== "choice" && optionsOf(rule).length > 0;
}

function clickedIn(procedure: Procedure, { path, on, offset }: Click): Instruction[] {
  const holds = ({ start, end }: Span): boolean => start <= offset && offset < end;
  const rolls = allInstructions(procedure).filter(isRoll);
  const ofTable = rolls.filter(({ rule }) =>
    tablesOf(rule).some((table) => table.path === path && holds(table)),
  );
  if (on === "table") return ofTable.slice(0, 1);
  const isInRow = ofTable.some(({ rule }) => tablesOf(rule).some((table) => table.rows.some(holds)));
  const ofSentence = rolls.filter(({ sentence }) => sentence.place.path === path && holds(sentence));
  return isInRow ? [] : ofSentence.length > 0 ? ofSentence : ofTable.slice(0, 1);
}

/** The conditional rolls that follow from these: in their step, or narrowing their result, and needing nothing new. */
function followersOf(
  clicked: readonly Instruction[],
  needs: Needs,
  procedure: Procedure,
  notebook: Notebook,
): Instruction[] {
  const all = allInstructions(procedure);
  const written = (each: Instruction): string[] => [...effectsOf(each, procedure, notebook).own.writes];
  const made = new Set(clicked.flatMap(written));
  const known = new Set(["method", ...[...needs.only].flatMap(written)]);
  const step = procedure.steps.find(({ instructions }) =>
    instructions.some((each) => clicked.includes(each)),
  );
  return all.slice(all.findLastIndex((each) => clicked.includes(each)) + 1).filter((each) => {
    const { rule, when } = each;
    const isNear = step?.instructions.includes(each) || (rule.kind === "pick" && !!rule.narrows);
    if (!isNear || when.length === 0 || !isRoll(each) || rule.kind !== "pick" || rule.optional) return false;
    const reads = [...effectsOf(each, procedure, notebook).own.reads];
    const follows =
      reads.some((key) => made.has(key)) && reads.every((key) => made.has(key) || known.has(key));
    if (follows) for (const key of written(each)) made.add(key);
    return follows;
  });
}

/** Tables read "otter → river otter", and numbers "Grit 12, Wits 9". */
function textOf(decisions: readonly Decision[], notebook: Notebook): Text {
  const parts = decisions.map(({ name, result, traces: [trace] }) => {
    if (trace && isTableRoll(trace)) return portable(trace.text, trace.table.path, notebook);
    return plainText(decisions.length > 1 && trace ? `${name} ${result}` : result);
  });
  const areNumbers = decisions.every(({ traces: [trace] }) => trace && !isTableRoll(trace));
  const areAlike = decisions.every(
    ({ name, place }) => name === decisions[0]?.name && place === decisions[0].place,
  );
  return joinText(parts, areNumbers || areAlike ? ", " : " → ");
}

/** What gives the decision's result again. */
const answerOf = ({ dice, result }: Decision): Answer =>
  dice.length > 0 ? { faces: dice.map(({ face }) => face) } : { picks: [result] };

/**
 * Runs the rule that was clicked, and the conditional rolls that follow from it. It gives a question where an
 * earlier result is missing, and nothing where the click is on no rule's roll, which is then a plain one.
 */
export function rollInPlace(
  compiled: Procedure,
  click: Click,
  earlier: Earlier,
  source: DiceSource,
  notebook: Notebook,
): InPlace | undefined {
  if (compiled.faults.length > 0) return undefined;
  const [first, ...others] = clickedIn(compiled, click);
  if (!first) return undefined;
  const clicked = [first, ...others];
  // An earlier result was rolled at the table, so it can be named whatever the page allows.
  const procedure = { ...compiled, allows: { reroll: true, select: true } };
  const all = allInstructions(procedure);
  const reads = clicked.flatMap((each) => [...effectsOf(each, compiled, notebook).own.reads]);
  const needs = needsOf(reads, all.slice(0, all.indexOf(first)), compiled, notebook);

  const seed = String(source.random.below(2 ** 30));
  const stored = Object.fromEntries(Object.entries(earlier).map(([key, { answer }]) => [key, answer]));
  const before = run(
    procedure,
    { seed, only: needs.only, answers: { method: { picks: ["random"] }, ...stored } },
    notebook,
  );
  const used = decisionsOf(before).filter(({ key }) => key !== "method" && !needs.idle.has(key));
  const missing = used.find(({ key, by, result }) => by === "dice" && earlier[key]?.result !== result);
  const needed = missing ? missing.question?.() : before.question;
  if (missing ?? needed) return needed && { kind: "question", question: needed };

  const only = new Set([...needs.only, ...clicked, ...followersOf(clicked, needs, compiled, notebook)]);
  const settled = new Set(decisionsOf(before).map(({ key }) => key));
  const runWith = (answers: Answers): Run => {
    const made = run(procedure, { seed, only, answers, dice: source.dice }, notebook);
    const { question } = made;
    if (!question || question.place !== first.sentence.place || Object.hasOwn(answers, question.key))
      return made;
    // The click is the yes to an optional roll.
    const answer = question.kind === "confirm" ? { picks: ["yes"] } : stored[question.key];
    return answer ? runWith({ ...answers, [question.key]: answer }) : made;
  };
  const after = runWith(before.answers);
  const fresh = decisionsOf(after).filter(({ key, by }) => by === "dice" && !settled.has(key));
  const given = used.map(({ name, result }) => `${name}: ${result}`);
  if (fresh.length > 0) {
    const traces = fresh.flatMap((decision) => decision.traces);
    const [opener, other] = traces;
    const total = opener && (isTableRoll(opener) || !other) ? opener.total : undefined;
    const rolled = rolledOf(textOf(fresh, notebook), traces, { total, path: click.path });
    source.dice?.splice(0, rolled.dice.length);
    const results = fresh.map(
      (decision) => [decision.key, { answer: answerOf(decision), result: decision.result }] as const,
    );
    return { kind: "rolled", rolled, given, earlier: { ...earlier, ...Object.fromEntries(results) } };
  }
  if (after.question) return { kind: "question", question: after.question };

  const tested = keysIn(first.when, compiled.scope);
  // The rule is for other results than these. A table can still be rolled for its own sake.
  const other =
    click.on === "dice" && first.when.length > 0 && after.tasks.length === 0
      ? used.findLast(({ key }) => tested.includes(key))?.question?.()
      : undefined;
  return (
    other && {
      kind: "question",
      question: { ...other, prompt: `This roll is not for ${given.join(", ")}. ${other.prompt}` },
    }
  );
}
