// The runs of a party as one run, which the builder's controls and the terminal's prompts can answer.
import type { Answers, Decision, Question, Run, StepResult } from "../model.ts";
import { PARTY_KEY } from "./participant.ts";

/** The key that one character's decision has among the party's. No note's name holds a slash. */
const keyOf = (name: string, key: string): string => (key.startsWith(PARTY_KEY) ? key : `${name}/${key}`);

/** Those of the party's answers that are for one character, under its own keys. */
export function answersOf(name: string, answers: Answers = {}): Answers {
  const own = Object.entries(answers).filter(
    ([key]) => key.startsWith(`${name}/`) || key.startsWith(PARTY_KEY),
  );
  return Object.fromEntries(own.map(([key, answer]) => [key.replace(`${name}/`, ""), answer]));
}

/** A character's run under the party's keys, with their name before whatever is theirs if `isNamed`. */
function asPart(name: string, run: Run, isNamed: boolean): Run {
  const called = (key: string, text: string): string =>
    isNamed && !key.startsWith(PARTY_KEY) ? `${name}: ${text}` : text;
  const keyed = <T extends { readonly key: string }>(each: T): T => ({ ...each, key: keyOf(name, each.key) });
  const asked = (question: Question): Question => ({
    ...keyed(question),
    name: called(question.key, question.name),
    prompt: called(question.key, question.prompt),
  });
  const decided = ({ question, ...decision }: Decision): Decision => ({
    ...keyed(decision),
    name: called(decision.key, decision.name),
    question: question && (() => asked(question())),
  });
  return {
    ...run,
    steps: run.steps.map((step) => ({
      ...step,
      decisions: step.decisions.map(decided),
      tasks: step.tasks.map((task) => ({
        ...keyed(task),
        text: called(task.key, task.text),
        results: task.results?.map(keyed),
      })),
    })),
    question: run.question && asked(run.question),
    answers: Object.fromEntries(
      Object.entries(run.answers).map(([key, answer]) => [keyOf(name, key), answer]),
    ),
    refused: run.refused.map(keyed),
  };
}

/** One run from each character's. `asking` is the one whose question is open, and `given` the answers so far. */
export function joinRuns(
  members: readonly { readonly name: string; readonly run: Run }[],
  isNamed: boolean,
  asking: string | undefined,
  given: Answers = {},
): Run {
  const parts = members.map(({ name, run }) => asPart(name, run, isNamed));
  const leading = parts[members.findIndex(({ name }) => name === asking)];
  const steps = ((leading ?? parts[0])?.steps ?? []).map(({ step, state }, at): StepResult => ({
    step,
    state,
    decisions: parts.flatMap((part) => part.steps[at]?.decisions ?? []),
    tasks: parts.flatMap((part) => part.steps[at]?.tasks ?? []),
  }));
  const refused = parts.flatMap((part) => part.refused);
  // A waiting run hands back the party's answers as it got them, so the run that used one comes last.
  const answers = parts.flatMap((part) => Object.entries(part.answers));
  const isAsGiven = ([key, answer]: (typeof answers)[number]): boolean => answer === given[key];
  const kept = [...Object.entries(leading ? given : {}), ...answers.filter(isAsGiven)].filter(
    ([key]) => !refused.some((each) => each.key === key),
  );
  return {
    steps,
    values: [],
    tasks: steps.flatMap(({ tasks }) => tasks),
    question: leading?.question,
    answers: Object.fromEntries([...kept, ...answers.filter((entry) => !isAsGiven(entry))]),
    refused,
    dice: steps.flatMap(({ decisions }) => decisions.flatMap(({ dice }) => dice)),
  };
}
