import { RollbookError } from "../error.ts";
import type { Bounds, Formula, Method } from "../language/model.ts";
import type { Passage, Procedure, Site } from "../language/procedure.ts";
import type { Definition } from "../language/scope.ts";
import { type Picked, Unknown } from "../language/values.ts";
import type { Notebook } from "../notes/notebook.ts";
import type { Decisions } from "./decisions.ts";
import type { RunInput } from "./model.ts";
import type { Sheet } from "./sheet.ts";
import type { Tasks } from "./tasks.ts";

/** The working values, by key. A change makes a new map, so one that was kept stays as it was. */
export type Locals = ReadonlyMap<string, Definition>;

/** One run of a procedure, in progress. */
export interface State {
  readonly procedure: Procedure;
  readonly notebook: Notebook;
  readonly input: RunInput;
  readonly sheet: Sheet;
  readonly decisions: Decisions;
  readonly tasks: Tasks;
  locals: Locals;
  /** The members of lists that it has gone through, and the turns of its loops. */
  members: number;
  turns: number;
  /** Runs the rules of a row, a section or a `For each` inside `frame`. */
  readonly enter: (passage: Passage, frame: Frame) => void;
}

/** One instruction being run. */
export interface Frame extends Site {
  readonly state: State;
  /** From the rule that brought this one in, such as its cap. */
  readonly outer: Bounds & { readonly by?: Method };
  /** The conditions of its step, row or section that have been tested. */
  readonly tested: Map<Formula, boolean>;
  /** What its row has added and picked so far. */
  readonly made: Picked[];
  readonly depth: number;
  /** Its place among the procedure's instructions. */
  readonly order: number;
  /** The working values as they stood at its line, if it runs later. */
  readonly locals?: Locals;
  /** The record that is being tested. */
  readonly it?: Picked;
  /** Gets each name with its number: "Dex 14". */
  readonly shown?: string[];
  /** Counts the dice that a formula has had to roll on the way. With `isFrozen`, it may roll none. */
  readonly rolls?: { count: number; readonly isFrozen?: boolean };
  /** The result whose row or note it comes from. */
  readonly source?: string;
  /** Rolls the table of its row again. */
  readonly rollAgain?: (frame: Frame) => void;
  /** A result that is tested in place of a value's own. */
  readonly standIn?: { readonly of: Definition; readonly picked: Picked };
}

/** Whether someone wrote the rule in the language. If not, a sentence was read as it. */
export const isWritten = ({ instruction }: Frame): boolean => !!instruction.rule.said;

/** The frame for formulas that are worked out later: with the working values of now, and with no dice. */
export const frozen = (frame: Frame): Frame => ({
  ...frame,
  locals: frame.locals ?? frame.state.locals,
  rolls: { count: 0, isFrozen: true },
});

/** A fault in a rule that someone wrote in the language. */
export class RuleFault extends RollbookError {}

/**
 * What to throw where a rule asks the vault or the sheet for what is not there. Trying a procedure out shows such
 * faults before any roll, so in a real run the cause is the player's own answer, and the rule becomes a task.
 */
export function faultIn({ instruction, state: { input } }: Frame, reason: string): Error {
  const isStrict = instruction.rule.said && (input.tried ?? input.character);
  return isStrict ? new RuleFault(reason, instruction.sentence.place) : new Unknown(reason);
}

/** An error with the place of the rule that met it, where it has none or the rule is the one to mend. */
export function placed(error: RollbookError, { instruction: { rule, sentence } }: Frame): RollbookError {
  const isHere = error.place?.path === sentence.place.path && error.place.line === sentence.place.line;
  if (rule.said && !(error instanceof RuleFault))
    return new RuleFault(isHere ? error.reason : error.message, sentence.place);
  return error.place ? error : new RollbookError(error.reason, sentence.place);
}

/** The note that the rule's links are seen from. A ruleset's are seen from its page. */
export function homeOf({ instruction, state: { procedure } }: Frame): string {
  const { path } = instruction.sentence.place;
  return path === procedure.ruleset ? procedure.path : path;
}
