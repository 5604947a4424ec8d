// Trying rules out: they are compiled in a ruleset that is held in memory, and make characters.
import { compilingAfresh } from "../english/compile.ts";
import { type Place, RollbookError } from "../error.ts";
import type { Fault } from "../language/parse.ts";
import type { Procedure } from "../language/procedure.ts";
import type { Note, Span } from "../notes/model.ts";
import { Notebook } from "../notes/notebook.ts";
import type { Paced } from "../notes/paced.ts";
import { parseNote } from "../notes/parse.ts";
import type { Run } from "../run/model.ts";
import { areOver, firstTries, PATIENCE, tryNext } from "../run/tries.ts";
import { type Focus, focusFrom } from "./focus.ts";
import { ifClear } from "./known.ts";
import { PASS_THE_REST, rulesetText, type Written } from "./ruleset-text.ts";
import type { Page } from "./setup.ts";

const MAX_FAULTS_OF_A_LINE = 3;
/** Of an assistant's answer. */
export const MAX_FAULTS = 40;

/** The vault with one more note. All else, and all that is remembered of it, is the vault's own. */
class WithRuleset extends Notebook {
  constructor(
    private readonly saved: Notebook,
    private readonly own: Note,
  ) {
    super(saved.vault);
  }

  override note(path: string): Note {
    return path === this.own.path ? this.own : this.saved.note(path);
  }

  override readAhead(paths: Iterable<string>): void {
    this.saved.readAhead(paths);
  }

  override remember<T>(key: string, work: () => T): T {
    return this.saved.remember(key, work);
  }
}

export interface Compiled {
  readonly procedure: Procedure;
  /** The one to run it with. */
  readonly notebook: Notebook;
}

/** The procedure of a ruleset with this text, as if it were saved at `path`. Its sentences are those of `asked`. */
export function* compiled(
  saved: Notebook,
  path: string,
  text: string,
  asked = path,
  heading?: string,
  only?: readonly Span[],
): Paced<Compiled> {
  const notebook = new WithRuleset(saved, parseNote(path, text));
  return { procedure: yield* compilingAfresh(notebook, asked, heading, [], only), notebook };
}

export interface Trial {
  readonly faults: readonly Fault[];
  /** Characters that, between them, took every option. */
  readonly runs: readonly Run[];
}

/** Makes characters until every option has been taken, or there are `most` faults. A rule that fails is a task meanwhile. */
export function* makingTrials({ procedure, notebook }: Compiled, most = 1, focus?: Focus): Paced<Trial> {
  const [faults, runs] = [[...procedure.faults], [] as Run[]];
  const keep = ({ reason, place = { path: procedure.path, line: 1 } }: RollbookError): void => {
    const here = faults.filter((each) => each.place.path === place.path && each.place.line === place.line);
    if (here.length < MAX_FAULTS_OF_A_LINE && !here.some((each) => each.reason === reason))
      faults.push({ reason, place });
  };
  const onFault = (fault: RollbookError): void => {
    keep(fault);
    if (faults.length >= most) throw fault;
  };
  let tries = firstTries(faults.length > 0 ? 0 : PATIENCE);
  while (!areOver(tries) && faults.length < most) {
    const next = tryNext(tries, procedure, notebook, { onFault, ...focus });
    if (next.result instanceof RollbookError) keep(next.result);
    else runs.push(next.result);
    tries = next.tries;
    yield 0;
  }
  return { faults, runs };
}

/** A trial of some steps on their own. `lineIn` tells whose rules a place is in, and on which of their lines. */
export interface StepsTrial extends Trial {
  readonly procedure: Procedure;
  lineIn(place: Place): { heading: string; line: number } | undefined;
}

/**
 * Tries these steps, and no others of the page. With `most` at 0 they are only compiled. The steps before `fresh` have
 * had their trial, so only what the others need of them is run.
 */
export function* tryingSteps(
  page: Page,
  steps: readonly Written[],
  most = 1,
  fresh?: string,
): Paced<StepsTrial> {
  const { notebook, path, head } = page;
  const all = [{ heading: "Only these steps", rules: PASS_THE_REST }, ...steps];
  const ready = yield* compiled(notebook, path, rulesetText(head, all));
  const ends = all.map((_, at) => rulesetText(head, all.slice(0, at + 1)).split("\n").length - 2);
  const lineIn: StepsTrial["lineIn"] = (place) => {
    const at = ends.findIndex((end) => place.line <= end);
    const { heading, rules } = (place.path === path && all[at]) || {};
    return heading && rules
      ? { heading, line: place.line - (ends[at] ?? 0) + rules.split("\n").length }
      : undefined;
  };
  const from = ends[all.findIndex(({ heading }) => heading === fresh) - 1];
  const focus = from === undefined ? undefined : ifClear(() => focusFrom(from, ready));
  return { ...(yield* makingTrials(ready, most, focus)), procedure: ready.procedure, lineIn };
}

/** The trial of an assistant's answer. It is tried whole, so one trial serves each of its steps. */
export const tryingAnswer = (page: Page, steps: readonly Written[]): Paced<StepsTrial> =>
  page.notebook.rememberPaced(`${page.path} tried as ${JSON.stringify(steps)}`, () =>
    tryingSteps(page, steps, MAX_FAULTS),
  );
