import type { Die } from "../dice/model.ts";
import type { Place, RollbookError } from "../error.ts";
import type { Instruction, Step } from "../language/procedure.ts";
import type { Entry } from "../language/values.ts";
import type { Chance } from "./chance.ts";
import type { Frame } from "./frame.ts";
import type { Participant } from "./play/participant.ts";
import type { Trace } from "./trace.ts";

/** All that a player has done to one decision or task. It is plain data, and is stored in the record. */
export interface Answer {
  /** The reply to the question, or a selection in place of a roll. Each `Question` kind gives its form. */
  readonly picks?: readonly string[];
  /** Physical dice, in the order that the roll needs them. Any further dice are random. */
  readonly faces?: readonly number[];
  /** How often it was rolled again, which moves it to a new random stream. */
  readonly rerolls?: number;
  /** Kept when the rest is rolled again. */
  readonly locked?: boolean;
  /** A shop's picks so far: they count, and the question stays open. */
  readonly unfinished?: boolean;
  /** A task's tick. */
  readonly done?: boolean;
  /** What the player wrote for a task. It fills the task's value, if it has one. */
  readonly text?: string;
}

/** By `Decision.key` or `Task.key`. Keys come from names, never from step or line numbers. */
export type Answers = Readonly<Record<string, Answer>>;

export type PropertyValue = number | boolean | string | readonly string[];

/** What a decision came to when its character was saved. */
export interface Recorded {
  readonly result: string;
  readonly dice?: readonly Die[];
  /** `Answer.rerolls` at the time. */
  readonly rerolls?: number;
  /** What the rolls inside its row gave. */
  readonly nested?: string;
  /** The rules had no place for it at the last update. */
  readonly unused?: boolean;
  /** For dice that now give something else: the picks that give the result, in place of the first `dice` of them.
   * `span` is what the rules' dice could give with the values that a total was saved with. */
  readonly pinned?: {
    readonly picks: readonly string[];
    readonly dice: number;
    readonly span?: { readonly min?: number; readonly max?: number };
  };
}

/** A change on top of the rules: a number goes up or down as much, and a list gains and loses the same items. */
export type Delta =
  | { readonly from: number; readonly to: number }
  | { readonly from: readonly string[]; readonly to: readonly string[] };

export interface RunInput {
  readonly seed: string;
  /** An answer that is no longer legal is dropped, listed in `Run.refused`, and asked again. */
  readonly answers?: Answers;
  /** Typed answers by value name or step number. An illegal or unused one throws. */
  readonly set?: Readonly<Record<string, string>>;
  /** Physical dice, used up in page order. */
  readonly dice?: readonly number[];
  /** Answers every other question at random among the legal answers. */
  readonly auto?: boolean;
  /** Properties that the player changed by hand. They hold, and what derives from them follows. */
  readonly overrides?: Readonly<Record<string, PropertyValue>>;
  /** What the player and later procedures changed on top of values, which go on following their inputs. */
  readonly changes?: Readonly<Record<string, Delta>>;
  /** A saved character's results, by key. Each comes before the seed until it is rolled again. */
  readonly record?: { readonly seed: string; readonly results: ReadonlyMap<string, Recorded> };
  /** Leaves every other question as a task, and goes on. */
  readonly defer?: boolean;
  /** A saved character's properties, for a procedure that runs on one. */
  readonly character?: Readonly<Record<string, PropertyValue>>;
  /** The character's own note, if it has one, so that it is not offered as another character. */
  readonly path?: string;
  /** Stands in for the seed: the chance of the decision with this key. */
  readonly chance?: (key: string) => Chance;
  /** The saved character's place in a party. */
  readonly participant?: Participant;
  /** While the procedure is tried out: the options that tries have met, and whether one took each. This one adds to it. */
  readonly tried?: Map<string, boolean>;
  /** The keys of the values that the tries are about. Other picks need not take every option. */
  readonly about?: ReadonlySet<string>;
  /** Takes each fault of a written rule, which then becomes a task and does not end the run. */
  readonly onFault?: (fault: RollbookError) => void;
  /** Is shown the run when its last rule is done, as if from a rule after it. */
  readonly inspect?: (frame: Frame) => void;
  /** Runs these instructions alone. */
  readonly only?: ReadonlySet<Instruction>;
}

export type { Entry };

export interface Option extends Entry {
  /** Its chance, where the decision can be rolled. */
  readonly chance?: number;
  /** The rest of its row, or the heading that it is listed under. */
  readonly detail?: string;
  /** Why it cannot be taken. */
  readonly closed?: string;
}

/** A line in a shop. */
export interface Ware extends Entry {
  /** The list that it comes from. */
  readonly group: string;
  /** Its rank now; 1 or 0 for a thing that is simply owned or not. */
  readonly rank: number;
  /** Its rank before this shop, which cannot be sold back. */
  readonly floor: number;
  /** The rank that it can be sold down to, where that is below `floor`. */
  readonly least?: number;
  readonly ranked: boolean;
  /** The price of the next rank. A refund is negative. */
  readonly price: number;
  /** Why the next rank cannot be bought. */
  readonly closed?: string;
  /** What a purchase adds to the list with the key `list`, the rest of its row, and why no money would buy it. */
  readonly thing?: {
    readonly list: string;
    readonly label: string;
    readonly detail?: string;
    readonly closed?: string;
  };
}

export type Ask =
  /** Picks: from `least` to `most` labels. With `custom`, a label may be the player's own. */
  | {
      readonly kind: "choice";
      readonly options: readonly Option[];
      readonly least: number;
      readonly most: number;
      readonly custom?: boolean;
    }
  /** Picks: "yes" or "no". */
  | { readonly kind: "confirm" }
  /** Picks: one text, or none to leave it as a task. */
  | { readonly kind: "text"; readonly suggestions: readonly string[] }
  /** Picks: one whole number, as text. */
  | { readonly kind: "number"; readonly min?: number; readonly max?: number }
  /** Picks: the scores, as text, in the order of `targets`. */
  | { readonly kind: "assign"; readonly scores: readonly number[]; readonly targets: readonly string[] }
  /** Picks: two of `targets`, or none. `scores` are theirs now. */
  | { readonly kind: "swap"; readonly scores: readonly number[]; readonly targets: readonly string[] }
  /** Picks: a label for each purchase, followed by the rank that it reaches if it is ranked ("Lore 2"). */
  | {
      readonly kind: "shop";
      readonly currency: string;
      readonly left: number;
      readonly wares: readonly Ware[];
      /** The purchases so far, in the order that they are priced in. */
      readonly picks: readonly string[];
      /** Why they cannot stand, after a change to an earlier answer. They are kept for the player to trim. */
      readonly problem?: string;
    };

export type Question = Ask & {
  readonly key: string;
  /** The value's name, which `--set` takes. */
  readonly name: string;
  readonly prompt: string;
  readonly place: Place;
};

/** A question of one kind. */
export type QuestionOf<Kind extends Ask["kind"]> = Extract<Question, { readonly kind: Kind }>;

/** Something that was settled, by dice or by an answer. */
export interface Decision {
  readonly key: string;
  readonly name: string;
  readonly place: Place;
  readonly by: "dice" | "player" | "auto";
  /** The result in plain words. */
  readonly result: string;
  /** Empty when nothing was rolled. */
  readonly traces: readonly Trace[];
  /** Every die of `traces`, in order: as `Answer.faces`, they give this result again. */
  readonly dice: readonly Die[];
  /** Whether `Answer.rerolls` and `Answer.faces` apply. */
  readonly rollable: boolean;
  /** Nobody answered it, and `RunInput.defer` left it as a task. */
  readonly isOpen?: boolean;
  /** The question that changes this result by `Answer.picks`. Absent when it cannot be selected. */
  readonly question?: () => Question;
}

/** What the player says that a task does to a value that it may change. */
export interface TaskResult {
  /** Its key among the answers, where `text` holds it. */
  readonly key: string;
  /** The value's name. */
  readonly label: string;
  /** A number takes "+2", "-1", "7" or "=-1". A list takes things to add, with ";" between them. */
  readonly kind: "number" | "list";
  readonly text?: string;
}

/** An instruction that is left to the player. */
export interface Task {
  readonly key: string;
  /** The sentence as written, in plain text. */
  readonly text: string;
  /** Why Rollbook did not do it. */
  readonly reason: string;
  readonly place: Place;
  /** A die that was rolled for it already. */
  readonly rolled?: { readonly formula: string; readonly total: number };
  /** The blank value that the player's text fills, by `SheetValue.key`. */
  readonly fills?: string;
  /** The values that it may change, by `SheetValue.key`. */
  readonly doubts: readonly string[];
  readonly results?: readonly TaskResult[];
  readonly done: boolean;
  readonly note?: string;
}

export type Value =
  | { readonly kind: "number"; readonly number: number }
  | { readonly kind: "flag"; readonly on: boolean }
  | { readonly kind: "entry"; readonly entry: Entry }
  | { readonly kind: "list"; readonly entries: readonly Entry[] }
  | { readonly kind: "blank"; readonly waitingFor: string };

/** A line of the sheet. */
export interface SheetValue {
  /** The property's name. */
  readonly key: string;
  readonly label: string;
  readonly value: Value;
  /** The set that it was made in, such as the attributes. */
  readonly group?: string;
  /** A score's modifier, where the rules use one. */
  readonly modifier?: number;
  /** A number before its changes, if no formula gives it. */
  readonly base?: number;
  /** How the rules roll it, and what the roll must come to. */
  readonly test?: { readonly formula: string; readonly atMost?: number; readonly atLeast?: number };
  /** It is used up in play. `maxKey` is the value that is its maximum. */
  readonly counter?: { readonly max?: number; readonly maxKey?: string };
  /** The rest of each entry's row, by its label, where that may hold dice. */
  readonly rows?: ReadonlyMap<string, string>;
  /** How it was made: its base, then each change. */
  readonly reasons: readonly string[];
  /** An open task may change it, or something that it derives from. */
  readonly doubtful: boolean;
}

export interface StepResult {
  readonly step: Step;
  /** `waiting`: the run has not got this far. */
  readonly state: "done" | "asking" | "waiting";
  readonly decisions: readonly Decision[];
  readonly tasks: readonly Task[];
}

export interface Run {
  readonly steps: readonly StepResult[];
  readonly values: readonly SheetValue[];
  readonly tasks: readonly Task[];
  /** What the run stopped at. Absent when it is finished. */
  readonly question?: Question;
  /** The answers that give this run again from the seed alone: `set`, `dice` and automatic ones included. */
  readonly answers: Answers;
  readonly refused: readonly { readonly key: string; readonly reason: string }[];
  /** Every die, in the order rolled. */
  readonly dice: readonly Die[];
}

/** Every decision of a run, in page order. */
export const decisionsOf = ({ steps }: Pick<Run, "steps">): Decision[] =>
  steps.flatMap((step) => step.decisions);
