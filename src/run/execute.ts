// One pass through a procedure's instructions.
import { RollbookError } from "../error.ts";
import { madeBy, ranksSoldBy, rulesIn } from "../language/effects.ts";
import { hasSlots } from "../language/formula.ts";
import type { Formula, Rule } from "../language/model.ts";
import type { Procedure, Step } from "../language/procedure.ts";
import { keyOf, newDefinition, type Scope } from "../language/scope.ts";
import { savedPick } from "../language/values.ts";
import { cached } from "../notes/cached.ts";
import type { Notebook } from "../notes/notebook.ts";
import { contextOf } from "./context.ts";
import { Decisions, Halt } from "./decisions.ts";
import { evaluate } from "./evaluate.ts";
import type { Frame, State } from "./frame.ts";
import type { Run, RunInput, StepResult } from "./model.ts";
import { perform } from "./perform.ts";
import { givenOf } from "./saved-characters.ts";
import { Sheet } from "./sheet.ts";
import { finishSpending } from "./spend/buy.ts";
import { Tasks } from "./tasks.ts";
import { sheetValues } from "./values.ts";

/** Rows and sections inside each other. */
const MAX_NESTING = 50;

/** The keys of the values that a rule makes, with those of the rules that it holds. */
const keysMadeBy = cached((rule: Rule, scope: Scope): readonly string[] => {
  const own = madeBy(rule).flatMap(({ name }) =>
    hasSlots(name.label) ? [] : (scope.named(name.label)?.key ?? keyOf(name.label)),
  );
  return [...own, ...ranksSoldBy(rule, scope), ...rulesIn(rule).flatMap((inner) => keysMadeBy(inner, scope))];
});

/** The instructions that have not run, and the values that they still have to make. */
class Agenda {
  readonly waiting: Frame[] = [];
  private readonly makers = new Map<string, number>();

  expect({ instruction, scope }: Frame, by: 1 | -1): void {
    for (const key of keysMadeBy(instruction.rule, scope))
      this.makers.set(key, (this.makers.get(key) ?? 0) + by);
  }

  isComing(key: string): boolean {
    return (this.makers.get(key) ?? 0) > 0;
  }

  /** Runs an instruction now, or keeps it until the end if it needs what is still to come. */
  attempt(frame: Frame, mayWait = true): boolean {
    const { sheet, input, locals } = frame.state;
    const wait = (): boolean => !this.waiting.push({ locals, ...frame });
    if (mayWait && !input.character && frame.instruction.isLate) return wait();
    this.expect(frame, -1);
    if (frame.depth === 0) sheet.reads = new Set();
    sheet.order = frame.order;
    sheet.place = frame.instruction.sentence.place;
    if (perform(frame)) return true;
    this.expect(frame, 1);
    return wait();
  }

  /** Runs what was kept, until nothing waits. Those that wait for each other are left to the player. */
  finish(): void {
    while (this.waiting.length > 0) {
      const round = this.waiting.splice(0);
      if (!round.map((frame) => this.attempt(frame, false)).includes(true)) this.makers.clear();
    }
  }
}

/** A saved character's properties are the values that a procedure starts from. */
function loadCharacter({ input, sheet, procedure, notebook }: State): void {
  const path = input.path ?? procedure.path;
  for (const [key, value] of Object.entries(input.character ?? {})) {
    const { label, kind } = givenOf(key, value);
    const definition =
      procedure.scope.named(key) ?? procedure.scope.find({ label }) ?? newDefinition(label, kind);
    if (typeof value === "number" || typeof value === "boolean") sheet.set(definition, value);
    else sheet.write(definition).picks = [value].flat().map((text) => savedPick(text, notebook, path));
  }
}

/** As `run`, without first looking for faults. */
export function execute(procedure: Procedure, input: RunInput, notebook: Notebook): Run {
  const agenda = new Agenda();
  const decisions = new Decisions(input, procedure);
  const sheet = new Sheet(input, (key) => agenda.isComing(key));
  const tasks = new Tasks(decisions, sheet, procedure);
  const enter: State["enter"] = ({ instructions, scope }, outer) => {
    if (outer.depth >= MAX_NESTING)
      throw new RollbookError(
        `Rows and sections lead to each other more than ${MAX_NESTING} deep, which is the limit.`,
      );
    const shared = { ...outer, scope, tested: new Map(), made: [], depth: outer.depth + 1 };
    const inner = instructions.map((instruction): Frame => ({ ...shared, instruction }));
    for (const frame of inner) agenda.expect(frame, 1);
    for (const frame of inner) agenda.attempt(frame);
  };
  const [locals, spent] = [new Map(), { members: 0, turns: 0 }];
  const state: State = { procedure, notebook, input, sheet, decisions, tasks, locals, enter, ...spent };

  // The procedure's own instructions share these.
  const [{ scope }, outer, tested, made] = [procedure, {}, new Map<Formula, boolean>(), []];
  const frames = procedure.steps
    .flatMap((step) =>
      step.instructions
        .filter((instruction) => input.only?.has(instruction) ?? true)
        .map((instruction) => ({ step, instruction })),
    )
    .map(({ step, instruction }, order): Frame => ({
      state,
      scope,
      outer,
      tested,
      made,
      depth: 0,
      step,
      instruction,
      order,
    }));
  loadCharacter(state);
  for (const frame of frames) agenda.expect(frame, 1);

  let halt: Halt | undefined;
  let reached: Step | undefined;
  try {
    for (const frame of frames) {
      if (reached && reached !== frame.step && !agenda.waiting.some(({ step }) => step === reached))
        decisions.given.finishStep(reached);
      reached = frame.step;
      agenda.attempt(frame);
    }
    reached = undefined;
    agenda.finish();
    finishSpending(state);
    if (frames[0]) input.inspect?.(frames[0]);
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
    halt = error;
  }

  const open = (): string[] => {
    const [first] = halt || input.character || input.only || input.tried ? [] : frames;
    if (first)
      for (const { order, sentence, ...why } of procedure.reader.leftovers(contextOf(first, evaluate)))
        tasks.add(frames[order] ?? first, { ...why, words: sentence.text.plain, place: sentence.place });
    return [...tasks.byStep.values()].flat().flatMap(({ done, doubts }) => (done ? [] : doubts));
  };
  const values = sheetValues(state, frames[0], open);
  if (!halt) decisions.given.finish(procedure.steps);
  const frontier = reached ? procedure.steps.indexOf(reached) : Infinity;
  const steps = procedure.steps.map((step, i): StepResult => ({
    step,
    state: step === halt?.step ? "asking" : i > frontier ? "waiting" : "done",
    decisions: decisions.byStep.get(step) ?? [],
    tasks: tasks.byStep.get(step) ?? [],
  }));
  // Answers that the run has not come to yet are kept for when it does.
  const answers = Object.entries({ ...(halt && input.answers), ...decisions.answers }).filter(
    ([, answer]) => Object.keys(answer).length > 0,
  );
  return {
    steps,
    values,
    tasks: steps.flatMap((step) => step.tasks),
    question: halt?.question,
    answers: Object.fromEntries(answers),
    refused: decisions.refused,
    dice: decisions.dice,
  };
}
