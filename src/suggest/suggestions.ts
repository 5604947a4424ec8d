// A step's suggestions: rules that have passed their trial, with what shows the user whether they are right.
import { plural, valueText } from "../characters/sheet.ts";
import { contentOf, type Unit } from "../english/outline/units.ts";
import type { Sentence } from "../language/procedure.ts";
import { DIRECTIVES } from "../language/ruleset.ts";
import { keyOf } from "../language/scope.ts";
import type { Note } from "../notes/model.ts";
import { sameName } from "../notes/names.ts";
import type { Paced } from "../notes/paced.ts";
import type { Run } from "../run/model.ts";
import { givenBy, isLostIn } from "./as-written.ts";
import { addingTo, type Composed, composing, textOf } from "./compose.ts";
import { clipped, type Clues, evidenceOf, forNow, type Idea, some } from "./idea.ts";
import { Known, type KnownValue, rulesAmong } from "./known.ts";
import type { Checked, Evidence, Suggestion } from "./model.ts";
import { isMisread, plainestOf, upsets } from "./rereading.ts";
import { PASS, PASS_THE_REST, READ, type Written } from "./ruleset-text.ts";
import type { Planned, Setup } from "./setup.ts";
import { noteOfStep } from "./steps.ts";
import { type StepsTrial, tryingAnswer, tryingSteps } from "./trial.ts";
import { wordsOf } from "./words.ts";

const MAX_FAILED_IDEAS = 8;
const MAX_TYPED_FAULTS = 5;

/** The steps that a trial of `rules` runs: all that are decided, and the earlier ones that are read in part. */
function around({ plan }: Setup, step: Planned, rules: string, withOffered = false): Written[] {
  return plan.map((each, at) => {
    const isEarlier = at < plan.indexOf(step) || withOffered;
    const offered =
      withOffered && (each.state === "open" || each.state === "read") ? each.offered : undefined;
    const read = isEarlier && plainestOf(each).length > 0 ? READ : undefined;
    return { heading: each.key, rules: each === step ? rules : (each.rules ?? offered ?? read) };
  });
}

function knownIn({ page }: Setup, steps: readonly Planned[]): Known {
  const known = new Known(page.notebook, page.note.path);
  for (const step of steps) {
    const isRead = step.rules?.includes(READ) ?? true;
    if (isRead && !step.rules?.includes('Pass over "')) known.add(plainestOf(step).join("\n"));
    known.add(step.rules ?? step.offered ?? "");
    if (isRead) known.include(givenBy(page, step).values);
  }
  return known;
}

/** What the steps before this one make. */
export const knownBefore = (setup: Setup, step: Planned): Known =>
  knownIn(setup, setup.plan.slice(0, setup.plan.indexOf(step)));

const ownNote = ({ page }: Setup, { onPage }: Planned): Note | undefined =>
  onPage && noteOfStep(page, onPage);

function unitsOf(setup: Setup, step: Planned): Unit[] {
  const note = ownNote(setup, step);
  return forNow(note ? contentOf(note, note.blocks).units : (step.onPage?.units ?? []));
}

/** A step that is kept in its own note has had none of its sentences read. */
function sentencesOf(setup: Setup, step: Planned): readonly Sentence[] {
  const { path } = ownNote(setup, step) ?? {};
  if (path === undefined) return step.sentences;
  return unitsOf(setup, step).map(({ text, start, end, line }) => ({
    text,
    start,
    end,
    place: { path, line },
    reading: "by-hand",
    plainest: [],
  }));
}

function cluesOf(setup: Setup, step: Planned): Clues {
  const { plan, page } = setup;
  const after = plan.slice(plan.indexOf(step) + 1).filter(({ state }) => state !== "passed over");
  const known = knownBefore(setup, step);
  const earlier = new Set(known.values);
  const own = ownNote(setup, step);
  return {
    notebook: page.notebook,
    note: own ?? page.note,
    page: page.note,
    title: step.onPage ? step.title : "",
    start: own ? -1 : (step.onPage?.outline.start ?? -1),
    blocks: own?.blocks ?? step.onPage?.blocks ?? [],
    units: unitsOf(setup, step),
    done: new Set(),
    known,
    later: knownIn(setup, after),
    laterTitles: after.flatMap(({ onPage, title }) => (onPage ? title : [])),
    laterWords: after
      .flatMap((each) => unitsOf(setup, each))
      .map(wordsOf)
      .join(" "),
    pageUnits: page.notebook.remember(`sentences of ${page.note.path}`, () =>
      forNow(contentOf(page.note, page.note.blocks).units),
    ),
    isFresh: (value) => !earlier.has(value),
    isIntro: step.onPage?.outline.kind === "intro",
    isLast: step.kind === "values",
  };
}

/** What one character got from the rules: first the results that they build on, then each value with its working. */
function exampleOf(runs: readonly Run[], made: readonly KnownValue[], used: readonly KnownValue[]): string[] {
  const linesOf = ({ values }: Run): string[] =>
    [...used, ...made].flatMap((each) => {
      const { label, value, reasons } = values.find((one) => sameName(one.label, each.label)) ?? {};
      const working =
        value?.kind === "number" && made.includes(each)
          ? reasons?.filter((why) => !/^Set /.test(why)).join("; ")
          : "";
      return value ? clipped(`${label}: ${valueText(value)}${working ? ` (${working})` : ""}`, 160) : [];
    });
  return [...new Set(runs.map(linesOf).reduce((a, b) => (b.length > a.length ? b : a), []))];
}

/** What the rules leave to the player. Words with a formula in them are shown as the trial's characters got them. */
function leftBy(step: Planned, rules: string, trial: StepsTrial): string[] {
  const lines = rules.split("\n");
  const filled = trial.runs
    .flatMap(({ tasks }) => tasks)
    .filter(({ place }) => {
      const at = trial.lineIn(place);
      return at?.heading === step.key && /\bLeave "[^"]*\{/.test(lines[at.line - 1] ?? "");
    });
  const written = rulesAmong(rules).flatMap((rule) => (rule.kind === "leave" ? (rule.text ?? "") : []));
  return [...written.filter((text) => !text.includes("{")), ...new Set(filled.map(({ text }) => text))];
}

function described(
  setup: Setup,
  step: Planned,
  rules: string,
  trial: StepsTrial,
  from: Suggestion["from"],
  ideas: readonly Idea[] = [],
): Suggestion {
  const known = knownBefore(setup, step);
  const used = known.picks.filter(({ label }) => rules.includes(label));
  const all = rulesAmong(rules);
  const changed = all.flatMap(
    (rule) => (rule.kind === "change" && rule.name && known.named(rule.name.label)) || [],
  );
  const made = [...new Set([...known.add(rules), ...changed])].filter(({ label }) =>
    trial.runs.some(({ values }) => values.some((each) => each.key === keyOf(label))),
  );
  const left = all.filter((rule) => rule.kind === "leave");
  const said = ({ text, line }: { text: { plain: string }; line: number }): Evidence => ({
    text: text.plain,
    place: { path: ownNote(setup, step)?.path ?? step.place.path, line },
  });
  const evidence = ideas.flatMap(({ covers = [], reads = [] }) => [
    ...covers.map(said),
    ...reads.map(evidenceOf),
  ]);
  const isPassed = rules
    .split("\n")
    .every((line) => DIRECTIVES.skip.test(line) || DIRECTIVES.whole.test(line));
  const gives =
    made.length > 0
      ? `Give ${some(
          made.map(({ label }) => label),
          7,
        )}`
      : left.length > 0
        ? `Leave ${plural(left.length, "task")} to the player`
        : "Run these rules";
  return {
    step: step.key,
    kind: isPassed ? "pass over" : "rules",
    from,
    rules,
    summary: isPassed
      ? "Pass over this step"
      : ideas
          .map(({ summary }) => summary)
          .filter(Boolean)
          .join("; ") || gives,
    evidence: [...new Map(evidence.map((each) => [each.text, each])).values()],
    example: exampleOf(trial.runs, made, used),
    leftOut: leftBy(step, rules, trial).map((text) => ({
      text,
      place: sentencesOf(setup, step).find((each) => each.text.plain.includes(text))?.place ?? step.place,
    })),
    mayChange: [...new Set(left.flatMap(({ doubts = [] }) => doubts.map(({ label }) => label)))],
  };
}

/** Rules from the user or an assistant, as a suggestion if they pass their trial. */
export function* checking(
  setup: Setup,
  step: Planned,
  typed: string,
  from: Suggestion["from"] = "typed",
): Paced<Checked> {
  const rules = typed.replace(/\r\n?/g, "\n").trimEnd();
  const lines = rules.split("\n");
  // A fence would end the block, and spill the rest into the note.
  const fence = lines.findIndex((line) => /```|~~~/.test(line));
  if (fence >= 0) return { faults: [{ reason: "Rules cannot hold ``` or ~~~.", line: fence + 1 }] };
  if (!rules.trim()) return { faults: [{ reason: "Write a rule, or pass over the step." }] };
  const written = around(setup, step, rules, true);
  const trial = yield* from === "answer"
    ? tryingAnswer(setup.page, written)
    : tryingSteps(setup.page, written, MAX_TYPED_FAULTS);
  const faults = trial.faults.map(({ reason, place }) => {
    const { heading, line } = trial.lineIn(place) ?? {};
    const where = heading ? `In "${heading}"` : `${place.path}:${place.line}`;
    return heading === step.key ? { reason, line } : { reason: `${where}: ${reason}` };
  });
  return faults.length > 0 ? { faults } : { suggestion: described(setup, step, rules, trial, from) };
}

/** The idea that has the first fault, or that leaves one of its values blank. */
function culpritOf(step: Planned, { ideas, lines }: Composed, trial: StepsTrial): Idea | undefined {
  const own = new Set(lines.flatMap((line, at) => (/(?:^\s*|: )Leave "/.test(line) ? [] : at + 1)));
  const stuck = trial.runs
    .flatMap(({ tasks }) => tasks.filter(({ fills, doubts }) => fills ?? doubts.length > 0))
    .map(({ place }) => trial.lineIn(place))
    .find((at) => at?.heading === step.key && own.has(at.line) && !/^Write /.test(lines[at.line - 1] ?? ""));
  const [fault] = trial.faults;
  const at = fault ? trial.lineIn(fault.place) : stuck;
  const line = at?.heading === step.key ? lines[at.line - 1] : undefined;
  return ideas.find(({ rules }) => line && rules.includes(line)) ?? (fault && ideas.at(-1));
}

/** The best rules that pass their trial. Each idea that fails joins `banned`. */
function* best(
  setup: Setup,
  step: Planned,
  sentences: readonly Sentence[],
  banned: Set<string>,
): Paced<{ suggestion: Suggestion; rivalled: readonly Idea[] } | undefined> {
  const given = givenBy(setup.page, step);
  // A step that is read from its title alone says too little to be kept for that.
  let isKept = given.isDone && plainestOf(step).length > 0 && !(yield* isMisread(setup, step));
  for (let failed = 0; failed < MAX_FAILED_IDEAS; failed++) {
    const clues = cluesOf(setup, step);
    const composed: Composed = yield* isKept
      ? addingTo(given, clues, sentences, banned)
      : composing(clues, sentences, banned);
    const rules = composed.lines.join("\n");

    if (!composed.isNew && (isKept || !(yield* isMisread(setup, step)))) return undefined;
    if (!rules && given.values.length === 0) return { suggestion: passingOver(setup, step), rivalled: [] };
    const trial = yield* tryingSteps(setup.page, around(setup, step, rules), 1, step.key);
    const isUpset = trial.faults.length === 0 && (yield* upsets(setup, step, rules, trial.procedure, isKept));
    const culprit = isUpset ? composed.ideas.at(-1) : culpritOf(step, composed, trial);
    if (culprit) banned.add(textOf(culprit));
    else if (trial.faults.length > 0 || isUpset) break;
    else if (!isKept && isLostIn(trial.runs, given)) isKept = true;
    else return { ...composed, suggestion: described(setup, step, rules, trial, "vault", composed.ideas) };
  }
  return undefined;
}

function passingOver({ page }: Setup, { key, kind }: Planned): Suggestion {
  const rest = kind === "rest" ? page.rest : [];
  const titles = some(rest.map(({ title }) => title));
  return {
    step: key,
    kind: "pass over",
    from: "vault",
    rules: kind === "rest" ? PASS_THE_REST : PASS,
    summary: kind === "rest" ? `Pass over the sections that are no steps: ${titles}` : "Pass over this step",
    evidence: rest.map(({ title, line }) => ({ text: title, place: { path: page.note.path, line } })),
    example: [],
    leftOut: [],
    mayChange: [],
  };
}

/** What a pasted answer has for the step, then the best rules, then those with one idea changed for its runner-up. */
export function* suggesting(setup: Setup, step: Planned, most: number): Paced<Suggestion[]> {
  const found: Suggestion[] = [];
  const offered = step.offered && (yield* checking(setup, step, step.offered, "answer")).suggestion;
  if (offered) found.push(offered);
  if (found.length >= most || step.kind === "added") return found;
  if (step.kind === "rest") return offered ? found : [passingOver(setup, step)];

  const banned = new Set<string>();
  const first = yield* best(setup, step, sentencesOf(setup, step), banned);
  if (first) found.push(first.suggestion);
  for (const idea of first?.rivalled.slice(0, most - found.length) ?? []) {
    const other = yield* best(setup, step, sentencesOf(setup, step), new Set([...banned, textOf(idea)]));
    if (other && !found.some(({ rules }) => rules === other.suggestion.rules)) found.push(other.suggestion);
  }
  return found;
}
