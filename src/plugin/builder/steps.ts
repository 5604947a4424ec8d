import { valueText } from "../../characters/sheet.ts";
import { sameName } from "../../notes/names.ts";
import { writesOf } from "../../language/effects.ts";
import type { Sentence, Step } from "../../language/procedure.ts";
import type { Decision, Question, Run, StepResult, Task } from "../../run/model.ts";
import { showFile } from "../vault.ts";
import type { Builder } from "./builder.ts";
import { iconButton, nameBy, walkWithArrows } from "../controls.ts";
import { decisionRow } from "./decision.ts";
import { type Part, partList, redrawing } from "../parts.ts";
import { questionPanel } from "./questions/panel.ts";
import { drawSentences, STALE } from "./step-text.ts";
import { drawSuggested } from "./suggested.ts";
import { isSentenceOf, taskRow } from "./task.ts";

function stepCard(builder: Builder, first: StepResult): Part<StepResult> {
  let { step } = first;
  const el = createEl("li", "rollbook-step");
  const head = el.createDiv("rollbook-step-head");
  const title = head.createEl("h3", "rollbook-step-title");
  title.createSpan({ cls: "rollbook-step-number", text: step.number?.toString() ?? "" });
  title.createSpan({ text: ` ${step.title || (step.number === undefined ? "Introduction" : "")}` });
  nameBy(el, title);
  const open = (): Promise<void> => showFile(builder.source.app, step.place.path, step.place.line);
  iconButton(head, "file-text", "Show this step in its note", open).dataset.column = "step";
  const said = step.sentences.filter(
    ({ text, reading }) => reading !== "text" || !sameName(text.plain, step.title),
  );
  const textEl = el.createDiv("rollbook-step-text");
  const showText = redrawing<readonly Sentence[]>(
    textEl,
    (sentences) => sentences.map((each) => said.indexOf(each)),
    (sentences) => drawSentences(textEl, sentences, builder.source),
  );
  const { standIn } = step;
  if (standIn) {
    const edit = (): Promise<void> => showFile(builder.source.app, standIn.place.path, standIn.place.line);
    iconButton(head, "scroll-text", "Show this step's rules", edit);
    if (standIn.isStale)
      el.createDiv({
        cls: "rollbook-hint mod-warning",
        text: STALE,
      });
  }

  const worked = el.createDiv("rollbook-worked");
  const showWorked = redrawing<readonly (readonly [string, string])[]>(
    worked,
    (pairs) => pairs,
    (pairs) => {
      for (const [label, text] of pairs)
        worked.createSpan({ text: `${label} ` }).createEl("strong", { text });
    },
  );
  const setKeys = step.instructions.flatMap(({ rule }) =>
    rule.kind === "set" || rule.kind === "apply" ? writesOf(rule, builder.now.draft.procedure.scope) : [],
  );

  const byKey = ({ key }: { key: string }): string => key;
  const showDecisions = partList<Decision>(el.createDiv(), byKey, (decision) =>
    decisionRow(builder, decision),
  );
  const showTasks = partList<Task>(el.createDiv(), byKey, (task) => taskRow(builder, task));
  const showSuggested = drawSuggested(el, builder);
  const showQuestion = partList<Question>(el.createDiv("rollbook-open-question"), byKey, () =>
    questionPanel(builder),
  );
  return {
    el,
    update(result) {
      const { state, decisions, tasks } = result;
      step = result.step;
      if (el.dataset.state !== state) el.dataset.state = state;
      const { question, values } = builder.now.draft.run;
      const set = values.filter(
        ({ key }) => setKeys.includes(key) && !decisions.some((each) => each.key === key),
      );
      showWorked(state === "waiting" ? [] : set.map(({ label, value }) => [label, valueText(value)]));
      const asked = state === "asking" && question ? [question] : [];
      showDecisions(decisions.filter(({ key }) => key !== question?.key));
      // A task shows its own sentence.
      showText(
        said.filter((each) => each.reading === "rule" || !tasks.some((task) => isSentenceOf(task, each))),
      );
      showSuggested(result);
      showTasks(tasks);
      showQuestion(asked);
    },
  };
}

const wordings = new WeakMap<Step, string>();

// A step is compiled afresh whenever any note changes. Its card lasts for as long as it reads the same.
function wordingOf({ step }: StepResult): string {
  const sentences = (): unknown =>
    step.sentences.map(({ text, reading }) => [text.plain, text.marks, reading]);
  const wording = wordings.get(step) ?? JSON.stringify([step.number, step.title, sentences()]);
  wordings.set(step, wording);
  return wording;
}

/** Appends the steps, each with its source text, results, tasks and any open question. */
export function drawSteps(parent: HTMLElement, builder: Builder): (run: Run) => void {
  const list = parent.createEl("ol", "rollbook-steps");
  walkWithArrows(list);
  const show = partList(list, wordingOf, (result) => stepCard(builder, result));
  return (run) => show(run.steps);
}
