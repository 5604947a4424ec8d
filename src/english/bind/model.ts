import type { Formula } from "../../language/model.ts";
import type { Reading } from "../../language/procedure.ts";
import { orUnknown, Unknown } from "../../language/values.ts";
import type { Note, Span } from "../../notes/model.ts";
import { Notebook } from "../../notes/notebook.ts";
import type { LeadRule, Name, Rule } from "../model.ts";
import type { StepOutline } from "../outline/steps.ts";
import type { Content, Unit } from "../outline/units.ts";
import { type Definition, Scope } from "../scope.ts";

/** One rule, with the conditions that it stands under. */
export interface Leaf {
  rule: Rule;
  readonly when: readonly Formula[];
}

/** A leaf that knows its sentence. */
export interface Entry<Of extends Rule = Rule> extends Leaf {
  rule: Of;
  readonly bound: Bound;
}

/** A sentence as far as it is bound. Later sentences may still change it. */
export interface Bound {
  readonly unit: Unit;
  readonly part: Part;
  reading: Reading;
  leaves: Leaf[];
  reason?: string;
  stoppedAt?: number;
  /** What holds for the sentences that depend on this one. */
  readonly passesOn: Inheritance;
}

/** What a sentence takes from the one that leads it. */
export interface Inheritance {
  readonly when: readonly Formula[];
  readonly lead?: LeadRule;
  /** Why it may not run: it hangs on something that was not understood. */
  readonly blocked?: string;
  /** It belongs to an example or a later time. */
  readonly isAside?: boolean;
}

/** A step, or a row or section that is read on its own. */
export interface Part {
  /** A `row` is mostly story. A `fact` lists what a result brings. */
  readonly kind: StepOutline["kind"] | "row" | "fact";
  readonly title: string;
  readonly content: Content;
  readonly outline?: StepOutline;
  /** A ruleset says how it is run. */
  readonly isAccepted?: boolean;
  /** The list that its things and picks go into. */
  readonly into?: Name;
}

/** Where sentences are being bound. */
export interface Page {
  readonly notebook: Notebook;
  readonly note: Note;
  readonly scope: Scope;
  /** The page's own word for a character, such as "mouse". */
  readonly hero?: string;
  /** The values that another procedure makes. Only a whole page can speak of one. */
  readonly valuesOf?: (path: string, heading?: string) => readonly Definition[];
}

/** A sentence in its place on the page. */
export interface Setting {
  readonly page: Page;
  readonly part: Part;
  readonly unit: Unit;
  /** The tables and lists of the step that earlier rules have taken. */
  readonly taken: Set<Span>;
  /** The rules of its step so far. */
  readonly before: readonly Leaf[];
  /** What the next sentence calls its result, or else the label or title that it stands under. */
  readonly topic?: Name;
  /** It has several picks, so that a table cannot be told by its position alone. */
  readonly isShared?: boolean;
}

/** Gives up a reading of a sentence, or a rule as it runs, with the reason that it cannot be run. */
export function refuse(reason: string, doubts?: readonly string[]): never {
  throw new Unknown(reason, undefined, undefined, doubts);
}

/** The result of `work`, or nothing if it is refused. */
export function ifKnown<T>(work: () => T): T | undefined {
  const result = orUnknown(work);
  return result instanceof Unknown ? undefined : result;
}
