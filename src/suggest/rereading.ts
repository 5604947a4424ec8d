// Rules bring new names, which can change how the page's own sentences are read.
import type { Procedure, Sentence } from "../language/procedure.ts";
import type { Paced } from "../notes/paced.ts";
import { READ } from "./ruleset-text.ts";
import type { Planned, Setup } from "./setup.ts";
import { tryingSteps } from "./trial.ts";

export const plainestOf = ({ sentences }: Planned): string[] => sentences.flatMap(({ plainest }) => plainest);

/** The page with all that is decided, and with `rules` for one step. One reading serves until the next decision. */
function* readWith({ page, plan }: Setup, step: Planned, rules?: string): Paced<Procedure> {
  const written = plan.map((each) => ({
    heading: each.key,
    rules: (each === step ? rules : each.rules) ?? (plainestOf(each).length > 0 ? READ : undefined),
  }));
  const key = `${page.path} read with ${JSON.stringify(written)}`;
  return (yield* page.notebook.rememberPaced(key, () => tryingSteps(page, written, 0))).procedure;
}

/** Each of a step's rules as it is written, and as a procedure has it. */
function pairsOf({ sentences, place }: Planned, { steps }: Procedure): [Sentence, Sentence | undefined][] {
  const now = steps.flatMap((step) => step.sentences).filter((each) => each.place.path === place.path);
  return sentences
    .filter(({ reading }) => reading === "rule")
    .map((written) => [written, now.find(({ start }) => start === written.start)]);
}

/** Whether what earlier steps have gained would change how one of this step's sentences is read. */
export function* isMisread(setup: Setup, step: Planned): Paced<boolean> {
  const isAfterRules = setup.plan.slice(0, setup.plan.indexOf(step)).some(({ rules }) => rules);
  if (!isAfterRules || plainestOf(step).length === 0) return false;
  return pairsOf(step, yield* readWith(setup, step)).some(
    ([written, now]) => now?.plainest.join() !== written.plainest.join(),
  );
}

/** Whether `rules` turn a sentence that runs into a task: in an earlier step, or in their own if that `isKept`. */
export function* upsets(
  setup: Setup,
  step: Planned,
  rules: string,
  tried: Procedure,
  isKept: boolean,
): Paced<boolean> {
  const steps = setup.plan.slice(0, setup.plan.indexOf(step) + Number(isKept));
  const tasksIn = (procedure: Procedure): number =>
    steps.flatMap((each) => pairsOf(each, procedure)).filter(([, now]) => now?.reading === "by-hand").length;
  // A trial leaves out the later steps, which may be all that such a sentence lacks.
  if (tasksIn(tried) === 0) return false;
  return tasksIn(yield* readWith(setup, step, rules)) > tasksIn(yield* readWith(setup, step));
}
