// An assistant's answer: headings with `rules` blocks. Nothing else in it is read.
import { titleId } from "../english/lookup/search.ts";
import { DIRECTIVES } from "../language/ruleset.ts";
import type { Paced } from "../notes/paced.ts";
import { type AnswerLine, withTaskAt } from "./faulty-lines.ts";
import type { TextFault } from "./model.ts";
import { type AnswerFault, reporting } from "./report.ts";
import { PASS, PASS_THE_REST, READ, type Written } from "./ruleset-text.ts";
import type { Planned, Setup } from "./setup.ts";
import { MAX_FAULTS, type StepsTrial, tryingAnswer } from "./trial.ts";

const MAX_LENGTH = 200_000;
const MAX_ROUNDS = 12;

/** The rules under one heading. */
interface Part {
  readonly heading: string;
  readonly lines: AnswerLine[];
}

/** A chat may wrap the whole answer in a longer fence, so this goes by lines and not by Markdown. */
function partsOf(answer: string): Part[] {
  const parts: Part[] = [];
  let heading = "Before you begin";
  let margin: number | undefined;
  for (const [at, text] of answer.split(/\r\n?|\n/).entries()) {
    if (margin === undefined) {
      heading =
        /^\s*#{1,6}\s(.*)/
          .exec(text)?.[1]
          ?.replace(/[*_`<>[\]#\\%]/g, "")
          .trim() || heading;
      margin = /^(\s*)(?:`{3,}|~{3,})\s*rules\s*$/i.exec(text)?.[1]?.length;
      if (margin !== undefined && parts.at(-1)?.heading !== heading) parts.push({ heading, lines: [] });
    } else if (/```|~~~/.test(text)) margin = undefined;
    else if (text.trim() && !DIRECTIVES.stamp.test(text.trim()))
      parts
        .at(-1)
        ?.lines.push({ text: text.slice(Math.min(margin, text.search(/\S/))).trimEnd(), line: at + 1 });
  }
  return parts;
}

function stepFor(heading: string, plan: readonly Planned[]): Planned | undefined {
  const number = Number(/^step (\d+)\b/i.exec(heading)?.[1]);
  return (
    plan.find(({ key }) => key === heading) ??
    plan.find(({ title }) => titleId(title) === titleId(heading)) ??
    plan.find(({ onPage }) => onPage?.outline.number === number)
  );
}

/** The answer's steps in its own order. Each other step follows the one that it followed. */
function planWith(
  { plan, page }: Setup,
  parts: readonly Part[],
  sources: Map<string, AnswerLine[]>,
): Planned[] {
  const isRest = ({ text }: { text: string }): boolean => DIRECTIVES.whole.test(text.trim());
  const isWhole = parts.some(({ lines }) => lines.some(isRest));
  for (const { heading, lines } of parts) {
    const step = stepFor(heading, plan);
    const key = step?.kind === "rest" ? "More rules" : (step?.key ?? heading);
    const isPass = ({ text }: AnswerLine): boolean => step?.kind === "rest" && DIRECTIVES.skip.test(text);
    const own = [...(sources.get(key) ?? []), ...lines.filter((line) => !isRest(line) && !isPass(line))];
    if (own.length > 0) sources.set(key, own);
  }
  const place = { path: page.note.path, line: 1 };
  const all = [...sources].map(([key, lines]): Planned => {
    const step = plan.find((each) => each.key === key);
    const offered = lines.map(({ text }) => text).join("\n");
    if (!step) return { key, title: key, kind: "added", place, sentences: [], state: "open", offered };
    return step.state === "saved" ? step : { ...step, state: "open", rules: undefined, offered };
  });
  let at = 0;
  for (const step of plan) {
    // The answer is tried without the sections that are no steps, so it is saved without them.
    const isPassed = step.rules === undefined && (step.kind === "rest" || (isWhole && step.kind === "page"));
    const offered = isPassed ? (step.kind === "rest" ? PASS_THE_REST : PASS) : undefined;
    if (sources.has(step.key)) at = all.findIndex(({ key }) => key === step.key) + 1;
    else if (step.kind === "values") all.push({ ...step, offered });
    else if (step.kind !== "added" || step.rules)
      all.splice(at++, 0, { ...step, offered, ...(isPassed && { state: "open" }) });
  }
  return all;
}

const writtenOf = (plan: readonly Planned[]): Written[] =>
  plan.map(({ key, rules, offered, onPage }) => ({
    heading: key,
    rules: rules ?? offered ?? (onPage && READ),
  }));

/** A fault for a name that a faulty line was to give says nothing new. */
function isKnockOn({ reason }: AnswerFault, before: readonly AnswerFault[]): boolean {
  const [, name] = /^Nothing gives (.+?)(?: to this character|\.)/.exec(reason) ?? [];
  const gives = (text = ""): boolean => text.includes("{") || text.includes(` ${name}`);
  return !!name && before.some(({ source }) => gives(source?.text));
}

/** Tries the answer out again and again, each time with the lines that failed as tasks, so that no fault hides another. */
function* mending(
  setup: Setup,
  start: readonly Planned[],
  sources: Map<string, AnswerLine[]>,
): Paced<{ plan: readonly Planned[]; faults: AnswerFault[]; trial: StepsTrial }> {
  const faults: AnswerFault[] = [];
  for (let [plan, round] = [start, 1]; ; round++) {
    const trial = yield* tryingAnswer(setup.page, writtenOf(plan));
    // A line that cannot be read gives no names, so the other lines' faults may be its doing.
    const unread = trial.faults.filter(({ stoppedAt }) => stoppedAt !== undefined);
    const found = (unread.length > 0 ? unread : trial.faults).map(({ reason, place }): AnswerFault => {
      const { heading = "", line = 0 } = trial.lineIn(place) ?? {};
      const isOwn = plan.some(({ key, offered }) => key === heading && offered);
      const source = isOwn ? sources.get(heading)?.[line - 1] : undefined;
      return { heading, source, reason: source ? reason : `${place.path}:${place.line}: ${reason}` };
    });
    const isNew = (fault: AnswerFault): boolean =>
      !faults.some(({ reason }) => reason === fault.reason) && !isKnockOn(fault, faults);
    faults.push(...found.filter(isNew));
    if (!found.some(({ source }) => source)) return { plan, faults, trial };

    const numbers = trial.procedure.scope.definitions.flatMap(({ kind, label }) =>
      kind === "number" || kind === "any" ? label : [],
    );
    for (const { heading, source } of found) {
      const lines = sources.get(heading) ?? [];
      const at = source ? lines.indexOf(source) : -1;
      if (at >= 0) sources.set(heading, round < MAX_ROUNDS ? withTaskAt(lines, at, numbers) : []);
    }
    plan = plan.map((step) => {
      const lines = step.offered && sources.get(step.key);
      return lines ? { ...step, offered: lines.map(({ text }) => text).join("\n") || undefined } : step;
    });
  }
}

/** The steps with the answer's rules on offer. A line that has a fault is on offer as a task for the player. */
export function* readingAnswer(
  setup: Setup,
  answer: string,
): Paced<{ plan: readonly Planned[]; faults: TextFault[]; report: string }> {
  const parts = answer.length > MAX_LENGTH ? [] : partsOf(answer);
  if (parts.length === 0) {
    const reason =
      answer.length > MAX_LENGTH
        ? `An answer may have ${MAX_LENGTH.toLocaleString("en")} characters.`
        : "The answer has no block that starts with ```rules. Each step needs one, under a heading.";
    return { plan: setup.plan, faults: [{ reason }], report: reason };
  }
  const sources = new Map<string, AnswerLine[]>();
  const { plan, faults, trial } = yield* mending(setup, planWith(setup, parts, sources), sources);
  const listed = faults.slice(0, MAX_FAULTS).sort((a, b) => (a.source?.line ?? 0) - (b.source?.line ?? 0));
  return {
    plan: plan.filter(({ kind, offered, rules }) => kind !== "added" || (offered ?? rules)),
    faults: listed.map(({ source, reason }) => ({ reason, line: source?.line })),
    report: yield* reporting(setup.page, answer, listed, trial.runs),
  };
}
