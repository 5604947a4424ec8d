// The rule language as data. docs/language.md specifies it.
import type { NarrativeDie } from "../dice/narrative.ts";
import type { Place } from "../error.ts";
import type { Link, Span, Text } from "../notes/model.ts";
import type { Range } from "../tables/model.ts";
import type { FunctionName } from "./functions.ts";
import type { Finder } from "./values.ts";

/** The name of a value. Its label may hold formulas in braces: `{Score} Save`. */
export interface Name {
  readonly label: string;
  /** Another name for the value that it makes: the STR of `Strength (STR)`. */
  readonly alias?: string;
  /** Where a page's sentence links it to. */
  readonly link?: Link;
}

export type Arithmetic = "+" | "-" | "*" | "/";
export type Comparison = "<" | "<=" | "=" | ">=" | ">";
export type Operator = Arithmetic | Comparison | "and" | "or" | "has" | "in" | "mentions";

/** Anything that has a value. A condition is a formula whose value is yes or no. */
export type Formula =
  | { readonly kind: "number"; readonly number: number }
  | { readonly kind: "dice"; readonly dice: string }
  | { readonly kind: "flag"; readonly on: boolean }
  /** Its text, like a link's parts and a field's name, may hold formulas in braces. */
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "link"; readonly link: Link }
  | ({ readonly kind: "name" } & Name)
  /** The record that a `where` is testing. In a sentence that is not bound yet, whatever it is about. */
  | { readonly kind: "it" }
  | { readonly kind: "field"; readonly of: Formula; readonly field: string; readonly link?: Link }
  | { readonly kind: "list"; readonly of: readonly Formula[] }
  | { readonly kind: "call"; readonly call: FunctionName; readonly of: readonly Formula[] }
  | {
      readonly kind: "operation";
      readonly operator: Operator;
      readonly left: Formula;
      readonly right: Formula;
    }
  | { readonly kind: "where"; readonly of: Formula; readonly when: Formula }
  | { readonly kind: "if"; readonly when: Formula; readonly then: Formula; readonly otherwise: Formula }
  /** What a page's sentence means without naming its source. Its reader supplies the function that finds it. */
  | ({ readonly kind: "found"; readonly as: Formula } & Finder);

/** A line or sentence. Its span is in the text of the note at `place`. */
export interface Said extends Span {
  readonly text: Text;
  readonly place: Place;
}

export interface Bounds {
  readonly min?: Formula;
  readonly max?: Formula;
}

interface Makes {
  readonly name: Name;
  /** It is a working value, kept off the sheet. */
  readonly local?: true;
}

interface Asks {
  /** The question's name, where its value is a working one. */
  readonly asked?: Name;
  /** The question's own words. */
  readonly prompt?: string;
  /** The automatic answer. */
  readonly usually?: Formula;
}

/** `either` is rolled unless the player selects. */
export type Method = "dice" | "choice" | "either";

export interface SetRule extends Makes, Bounds {
  readonly kind: "set";
  readonly to: Formula;
  /** How dice in the formula are settled. By default they are rolled. */
  readonly by?: Method;
  readonly until?: string;
}

/** Changes `name`, or else `count` of the values `among`, which the player picks. */
export interface ChangeRule extends Bounds {
  readonly kind: "change";
  readonly name?: Name;
  readonly count?: Formula;
  readonly among?: Formula;
  /** The name of that question. */
  readonly asked?: Name;
  readonly how: "by" | "to";
  readonly amount: Formula;
  readonly optional?: true;
  readonly until?: string;
}

export interface PickRule extends Makes, Asks, Bounds {
  readonly kind: "pick";
  readonly by: Method;
  readonly from: Formula;
  readonly count?: Formula;
  /** In place of the table's own. Without dice, it is the total whose row is taken. */
  readonly die?: Formula;
  /** The list that the results join. `name` is then a working value. */
  readonly into?: Name;
  readonly column?: string;
  readonly ignore?: readonly Range[];
  /** At most `limit` of the results may be `limited`. */
  readonly limit?: Formula;
  readonly limited?: Formula;
  /** The value that this one is a kind of, as a clan is of a people. */
  readonly narrows?: Name;
  readonly optional?: true;
  readonly custom?: true;
  readonly repeats?: true;
  /** The rules in each result's own words run too, within the rule's bounds. */
  readonly applies?: true;
  /** It is chosen instead of being rolled, and so is whatever narrows it. */
  readonly instead?: true;
  /** It is made after all the steps. */
  readonly last?: true;
}

export interface AskRule extends Makes, Asks, Bounds {
  readonly kind: "ask";
  readonly answer: "number" | "text" | "flag";
  readonly ideas?: Formula;
  /** The automatic answer is any legal number. */
  readonly random?: true;
}

export interface ListRule {
  readonly kind: "add" | "remove";
  readonly things: Formula;
  readonly name: Name;
  readonly distinct?: true;
}

/** Gives each of `names` a score: one of a list, or a roll of dice. */
export interface AssignRule extends Bounds {
  readonly kind: "assign";
  readonly scores: Formula;
  readonly names: readonly Name[];
  readonly group?: Name;
  /** The player arranges them. */
  readonly free?: true;
  readonly sets?: Formula;
}

/** In its formulas `it` is the ware, and `min` and `max` are on that ware's rank or quantity. */
export interface BuyRule extends Bounds {
  readonly kind: "buy";
  /** What is sold. Things join the list of this name, or `into`. */
  readonly name: Name;
  readonly from: Formula;
  readonly into?: Name;
  readonly budget: Name;
  readonly price: Formula;
  /** Each ware is a number of its own. */
  readonly ranks?: true;
  readonly once?: true;
  /** The rules in each purchase's own words run too. */
  readonly applies?: true;
  /** The rank of a ware that the sheet lacks, and the lowest that one can be sold down to. */
  readonly start?: Formula;
  readonly least?: Formula;
  /** As `max`, and a later bonus that passes it is a task. */
  readonly ceiling?: Formula;
  /** The most that one ware is raised by. */
  readonly raise?: Formula;
  /** Limits on all the wares together: how many are had, what they are worth, and how many reach `peak`. */
  readonly count?: Formula;
  readonly worth?: Formula;
  readonly peaks?: Formula;
  readonly peak?: Formula;
  /** The words of the ware's prerequisites. */
  readonly requires?: Formula;
  /** Each purchase gives this many ranks among other wares of the shop, perhaps only where there are none. */
  readonly freeRanks?: Formula;
  readonly freeIn?: Formula;
  readonly untrained?: true;
  /** Text such as "1 gp = 10 sp". */
  readonly rates?: Formula;
  /** The budget's total is rounded up. */
  readonly rounds?: true;
  /** What an automatic answer buys: these wares, or this many. */
  readonly usually?: Formula;
}

/** In a `Buy`: the rank that is being bought, and the same without the bonuses in it. */
export const NEW_RANK = "New Rank";
export const BASE_RANK = "Base Rank";

/** Runs the rules in a record's own words. With `name`, what is no rule is that value, or things for it. */
export interface ApplyRule extends Bounds {
  readonly kind: "apply";
  readonly of: Formula;
  readonly name?: Name;
  readonly by?: Method;
}

/** A task. With no `text`, its words are those of its sentence. */
export interface LeaveRule {
  readonly kind: "leave";
  readonly text?: string;
  readonly reason?: string;
  readonly doubts?: readonly Name[];
  /** The value that the player's answer gives. */
  readonly fills?: Name;
  /** Rolled for the player. */
  readonly die?: Formula;
}

/** A rule about a party of saved characters. */
export type PartyRule = { readonly kind: "party" } & (
  | { readonly does: "roll"; readonly dice: Formula }
  /** Puts in the state `name` whoever's `value` is closest to the party's roll, or is a range that holds it. */
  | {
      readonly does: "closest" | "within";
      readonly value: Name;
      readonly name: Name;
      readonly until?: string;
    }
  | { readonly does: "ranges"; readonly value: Name }
  /** Takes back whatever lasted until the end of `period`. */
  | { readonly does: "end"; readonly period: string }
);

/** Rolls narrative dice: a pool from the two numbers, and more dice on top. */
export type CheckRule = {
  readonly kind: "check";
  readonly skill: Name;
  readonly ability: Name;
} & { readonly [Die in Exclude<NarrativeDie, "ability" | "proficiency" | "force">]?: Formula };

export type Rule = (
  | SetRule
  | ChangeRule
  | PickRule
  | AskRule
  | ListRule
  | AssignRule
  | BuyRule
  | ApplyRule
  | LeaveRule
  | PartyRule
  | CheckRule
  | { readonly kind: "swap"; readonly among: Formula }
  | { readonly kind: "require"; readonly when: Formula }
  | {
      readonly kind: "if";
      readonly when: Formula;
      readonly then: readonly Rule[];
      readonly otherwise?: readonly Rule[];
    }
  | { readonly kind: "each"; readonly name: Name; readonly of: Formula; readonly then: readonly Rule[] }
  /** In a row: rolls its table again, with the row's last result standing in for `name`. */
  | { readonly kind: "again"; readonly name: Name }
  | { readonly kind: "announce"; readonly text: string }
  | { readonly kind: "group"; readonly names: readonly Name[]; readonly group: Name }
  /** How the sheet rolls a value. */
  | {
      readonly kind: "test";
      readonly name: Name;
      readonly roll: Formula;
      readonly atMost?: Formula;
      readonly atLeast?: Formula;
    }
  /** The value is used up in play. */
  | { readonly kind: "track"; readonly name: Name; readonly max?: Formula }
  | { readonly kind: "forbid"; readonly what: "reroll" | "select" }
) & {
  /** The line that it was parsed from. */
  readonly said?: Said;
};

export type RuleOf<Kind extends Rule["kind"]> = Extract<Rule, { kind: Kind }>;

/** Among the keys that a rule reads or casts doubt on: everything that the character carries. */
export const THINGS = "*things";

/** Among the keys that a rule reads: whichever values may hold one of its options already. */
export const HELD = "*held";

/** The values that rules for play make without naming them. */
export const PARTY_ROLL: Name = { label: "Party Roll" };
export const SUCCESSFUL: Name = { label: "Successful" };
export const SYMBOLS = ["success", "failure", "advantage", "threat", "triumph", "despair"] as const;
export const rangeOf = ({ label }: Name): Name => ({ label: `${label} range` });
