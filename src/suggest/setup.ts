// Setting up a page: its steps, what is suggested for each, and the ruleset that the decisions come to.
import { compiling, compilingAfresh } from "../english/compile.ts";
import { arrange, stampOfStep } from "../english/outline/stand-ins.ts";
import { outline } from "../english/outline/steps.ts";
import { RollbookError } from "../error.ts";
import type { Sentence } from "../language/procedure.ts";
import {
  findRuleset,
  readRuleset,
  type Ruleset,
  rulesetPath,
  type RulesetStep,
} from "../language/ruleset.ts";
import { noteName } from "../notes/link.ts";
import type { Note } from "../notes/model.ts";
import type { Notebook } from "../notes/notebook.ts";
import type { Paced } from "../notes/paced.ts";
import { findSection } from "../notes/sections.ts";
import { execute } from "../run/execute.ts";
import type { Run } from "../run/model.ts";
import { findingTables } from "../tables/find.ts";
import { readingAnswer } from "./answer.ts";
import { type Given, givingByStep } from "./as-written.ts";
import { briefing } from "./brief.ts";
import type { Checked, SetupStep, Source, StepState, Suggestion, TextFault } from "./model.ts";
import { addedTo, headOf, PASS, PASS_THE_REST, READ, rulesetText, rulesOf } from "./ruleset-text.ts";
import { sourcesOf } from "./sources.ts";
import { type PageStep, type Parts, partsOf } from "./steps.ts";
import { checking, suggesting } from "./suggestions.ts";
import { compiled, makingTrials } from "./trial.ts";

const [REST, VALUES] = ["The rest of the page", "Other values"];

/** The page that is being set up. It is the same after every decision. */
export interface Page extends Parts {
  readonly notebook: Notebook;
  readonly note: Note;
  readonly heading?: string;
  readonly ruleset?: Ruleset;
  /** Where the ruleset is, or will be saved. */
  readonly path: string;
  /** The start of a new ruleset's text. */
  readonly head: string;
  /** What each step gives with no ruleset, by where it starts. */
  readonly given: ReadonlyMap<number, Given>;
}

/** A step, with what only this folder needs. */
export interface Planned extends SetupStep {
  readonly onPage?: PageStep;
  readonly saved?: RulesetStep;
  /** What a pasted answer has for it. */
  readonly offered?: string;
}

/** The saved ruleset's steps among the page's, in the order that they run in. */
function withSaved(steps: readonly Planned[], { note, heading, ruleset }: Page): Planned[] {
  if (!ruleset) return [...steps];
  const blocks = (heading ? findSection(note, heading) : note)?.blocks ?? [];
  const all = steps.map((step): Planned =>
    ruleset.isWhole && step.kind !== "values" ? { ...step, state: "saved", rules: PASS } : step,
  );
  let after = 0;
  for (const { own, outline: claim, isOnPage } of arrange(outline(note, blocks), note, ruleset)) {
    if (!own) continue;
    const fresh = steps.find(({ key, onPage }) =>
      isOnPage ? onPage?.outline.start === claim.start : !onPage && key === claim.title,
    );
    const rules = rulesOf(own);
    const at = all.findIndex(({ key }) => key === fresh?.key);
    const place = { path: ruleset.note.path, line: own.heading?.line ?? 1 };
    const key = all.some((step) => step.key === claim.title) ? `${claim.title} ${place.line}` : claim.title;
    const step = fresh ?? { key, title: claim.title, kind: "added", place, sentences: [], state: "saved" };
    const decided = rules !== READ ? { state: "saved", rules } : own.stamp ? { state: "by hand" } : {};
    all.splice(at < 0 ? after : at, at < 0 ? 0 : 1, { ...step, ...decided, saved: own } as Planned);
    after = (at < 0 ? after : at) + 1;
  }
  return all;
}

function planned(page: Page, sentences: readonly Sentence[]): Planned[] {
  const { path } = page.note;
  const stepOf = (key: string, kind: SetupStep["kind"], line: number): Planned => ({
    key,
    title: key,
    kind,
    place: { path, line },
    sentences: [],
    state: kind === "values" ? "read" : "open",
  });
  const own = page.steps.map((onPage): Planned => {
    const { title, line } = onPage.outline;
    // In a numbered step, a table is rolled though no word is said of it.
    const grids =
      onPage.outline.kind === "numbered" ? onPage.blocks.filter(({ kind }) => kind === "grid") : [];
    const said = sentences.filter(
      ({ start, end }) =>
        onPage.units.some((unit) => unit.start < end && start < unit.end) ||
        grids.some((grid) => grid.start <= start && start < grid.end),
    );
    const state = said.some(({ reading }) => reading === "by-hand") ? "open" : "read";
    return { ...stepOf(onPage.key, "page", line), title, sentences: said, state, onPage };
  });
  const rest = page.rest[0] ? [stepOf(REST, "rest", page.rest[0].line)] : [];
  return withSaved([...rest, ...own, stepOf(VALUES, "values", 1)], page);
}

/**
 * A page at one moment of its setting up. It never changes: each decision gives a new one, and undo is `before`.
 * Nothing is saved until the caller writes `text` to `path`. The generators are paced work, for `atOnce` or
 * `Notebook.settlePaced`. When a note changes, open the page again.
 */
export class Setup {
  private constructor(
    readonly page: Page,
    readonly plan: readonly Planned[],
    /** As it was before the last decision. */
    readonly before?: Setup,
  ) {}

  /** Starts on a page, a section of it, or the page of a ruleset. With `isEvery`, no section is set aside as no step. */
  static *open(notebook: Notebook, asked: string, section?: string, isEvery = false): Paced<Setup> {
    const own = readRuleset(notebook.note(asked), notebook);
    const [note, heading] = own ? [notebook.note(own.path), own.heading] : [notebook.note(asked), section];
    const ruleset = own ?? findRuleset(notebook, asked, section);
    const path = ruleset?.note.path ?? rulesetPath(note.path, heading);
    const head = headOf(note.path, heading, notebook.vault.resolve(noteName(note.path), path) === note.path);
    yield* findingTables(note);
    const parts = partsOf(note, heading, isEvery);
    const only = parts.rest.length > 0 ? parts.steps.map((step) => step.outline) : undefined;
    const key = `${note.path}#${heading ?? ""} as written for ${path}, ${isEvery}`;
    const { sentences, given } = yield* notebook.rememberPaced(key, function* () {
      // With a ruleset, the page is read as if it had none.
      const asWritten = ruleset
        ? yield* compiled(notebook, path, head, note.path, heading, only)
        : {
            procedure: yield* (only ? compilingAfresh : compiling)(notebook, note.path, heading, [], only),
            notebook,
          };
      return { sentences: asWritten.procedure.sentences, given: yield* givingByStep(asWritten) };
    });
    const page = { notebook, note, heading, ruleset, path, head, given, ...parts };
    return new Setup(page, planned(page, sentences));
  }

  /** In the order that they run in. */
  get steps(): readonly SetupStep[] {
    return this.plan;
  }

  /** Where the ruleset is, or will be saved. */
  get path(): string {
    return this.page.path;
  }

  /** The ruleset's text when this was opened. A caller that finds another text there must not write. */
  get savedText(): string | undefined {
    return this.page.ruleset?.note.text;
  }

  /** The ruleset with all that is decided. */
  get text(): string {
    const { ruleset, head } = this.page;
    // Once the other steps are passed over, a step that is to be read must say so.
    const isWhole = this.plan.some(({ state, rules }) => state !== "saved" && rules?.includes(PASS_THE_REST));
    const written = this.plan.map(({ key, state, rules, onPage, saved }) => {
      const stamp = onPage ? `\nWritten for "${stampOfStep(onPage.outline)}".` : "";
      const isDecided = state !== "saved" && rules !== undefined;
      const read = isWhole && onPage && !saved && state !== "saved" ? READ : undefined;
      return { heading: key, saved, rules: isDecided ? rules + stamp : read };
    });
    return ruleset ? addedTo(ruleset, written) : rulesetText(head, written);
  }

  /** The first step, after the one with this key, that is open or has a suggestion. */
  *next(after?: string): Paced<SetupStep | undefined> {
    for (const step of this.plan.slice(this.plan.findIndex(({ key }) => key === after) + 1))
      if (step.state === "open" || (step.state === "read" && (yield* this.suggest(step.key, 1)).length > 0))
        return step;
    return undefined;
  }

  /** Up to `most` suggestions for a step, best first. They build on what the steps before it have come to. */
  *suggest(key: string, most = 4): Paced<readonly Suggestion[]> {
    const step = this.step(key);
    return step.state === "saved" ? [] : yield* suggesting(this, step, most);
  }

  /** Tries out rules that the user has typed or changed for a step. */
  *check(key: string, rules: string): Paced<Checked> {
    return yield* checking(this, this.step(key), rules);
  }

  /** The tables, folders and fields that a suggestion reads, each with what it could read instead. */
  *sources(suggestion: Suggestion): Paced<Source[]> {
    return yield* sourcesOf(this, this.step(suggestion.step), suggestion.rules);
  }

  /** Only rules that the user has typed can take the place of saved ones. */
  accept({ step, kind, rules, from }: Pick<Suggestion, "step" | "kind" | "rules" | "from">): Setup {
    return this.decide(step, kind === "rules" ? "accepted" : "passed over", rules, from === "typed");
  }

  /** The step is read from the page, and what is not understood stays a task for the player. */
  leaveByHand(key: string): Setup {
    return this.decide(key, "by hand", this.step(key).onPage && READ);
  }

  passOver(key: string): Setup {
    const { kind } = this.step(key);
    return this.decide(
      key,
      "passed over",
      kind === "page" ? PASS : kind === "rest" ? PASS_THE_REST : undefined,
    );
  }

  /** A character made by the page as it now stands. It throws for a fault in the ruleset. */
  *sample(seed = "sample"): Paced<Run> {
    const { procedure, notebook } = yield* compiled(this.page.notebook, this.path, this.text);
    for (const { reason, place } of procedure.faults) throw new RollbookError(reason, place);
    return execute(procedure, { seed, auto: true }, notebook);
  }

  /** What would keep `text` from running, such as a value that a step needs and a changed step no longer gives. */
  *faults(): Paced<TextFault[]> {
    const { page, path, text } = this;
    const { faults } = yield* page.notebook.rememberPaced(`faults of ${path} as ${text}`, function* () {
      return { faults: (yield* makingTrials(yield* compiled(page.notebook, path, text))).faults };
    });
    return faults.map(({ reason, place }) => ({
      reason,
      line: place.path === this.path ? place.line : undefined,
    }));
  }

  /** What an assistant needs to write the rules: the page, the vault's data and the language's reference. */
  *brief(): Paced<string> {
    return yield* briefing(this);
  }

  /**
   * Reads an assistant's answer. In the new setup, its rules are each step's first suggestion, and its own steps are
   * added. `report` has the faults, worded to be sent back.
   */
  *withAnswer(answer: string): Paced<{ setup: Setup; faults: readonly TextFault[]; report: string }> {
    const { plan, faults, report } = yield* readingAnswer(this, answer);
    return { setup: new Setup(this.page, plan, this), faults, report };
  }

  private step(key: string): Planned {
    const step = this.plan.find((each) => each.key === key);
    if (!step) throw new RollbookError(`${this.page.note.name} has no step "${key}".`);
    return step;
  }

  private decide(key: string, state: StepState, rules: string | undefined, isTyped = false): Setup {
    const step = this.step(key);
    if (step.state === "saved" && !isTyped)
      throw new RollbookError(
        `The ruleset has rules for "${step.title}" already. Edit them in ${this.path}.`,
      );
    const plan = this.plan.map((each) => (each === step ? { ...step, state, rules } : each));
    return new Setup(this.page, plan, this);
  }
}
