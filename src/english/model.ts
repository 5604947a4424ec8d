import type { Formula, Name, Rule as Written, RuleOf as WrittenOf } from "../language/model.ts";
import type { Span } from "../notes/model.ts";
import type { Range } from "../tables/model.ts";
import type { Listing } from "./lookup/listing.ts";
import type { ShopRule, SpendRule } from "./spend/model.ts";

export type { Name };

/** What the notes say about a result: the `field` of your `of`. */
export type Fact = Extract<Formula, { kind: "field" }> & { readonly of: Name };

/** The fields that qualifiers fill. Each kind of rule takes some of them. */
export interface Terms {
  readonly min?: Formula;
  readonly max?: Formula;
  readonly round?: "up" | "down";
  /** `either` is rolled unless the player selects. `random` is an equal chance, with no die named. */
  readonly method?: "dice" | "choice" | "either" | "random";
  readonly die?: Formula;
  /** Which of the dice count. A negative number says how many are dropped from the other end. */
  readonly keep?: { readonly end: "highest" | "lowest"; readonly count: number };
  /** Roll this many times, or this many sets, and take the best. */
  readonly bestOf?: number;
  readonly count?: Formula;
  readonly modifier?: Formula;
  readonly column?: Name;
  readonly ignore?: readonly Range[];
  /** Only entries of this kind can be picked. */
  readonly only?: Name;
  /** How many entries of this kind can be picked. Under a condition, none can be without it. */
  readonly limit?: { readonly kind: Name; readonly count: number };
  readonly from?: Name;
  readonly options?: readonly Name[];
  readonly into?: Name;
  /** The list that offers answers to a question of free text. */
  readonly ideas?: Fact;
  readonly order?: "fixed" | "free";
  /** What a condition's results are results of, where the page never says to pick one. */
  readonly about?: Name;
  /** It adds to whatever the character has of it. */
  readonly onTop?: true;
  /** The stretch of play that a change lasts for, such as the session. */
  readonly until?: Name;
  readonly optional?: true;
  /** The player may make up an answer. */
  readonly custom?: true;
  /** The source is a table, so the roll is never the value itself. */
  readonly table?: true;
  /** Once on every table of the source. */
  readonly each?: true;
  readonly distinct?: true;
  /** Skipped when the value is there already. */
  readonly unlessKnown?: true;
  /** Made after all the steps. */
  readonly last?: true;
  /** Scores that fall short are raised. */
  readonly raise?: true;
  /** Takes whatever in a pool no other pick is for. */
  readonly others?: true;
}

/** Terms that hold under a condition, such as those of the manual method. */
export interface Variant {
  readonly when: Formula;
  readonly terms: Terms;
}

interface Qualified {
  readonly terms: Terms;
  /** Filled by binding. */
  readonly variants?: readonly Variant[];
}

/** Where a pick's entries are. Filled by binding. */
export type Source =
  /** More than one listing, or one from `elsewhere`, is a question. */
  | { readonly kind: "listings"; readonly listings: readonly Listing[]; readonly elsewhere?: boolean }
  /** One of the character's own lists. `rivals` name the other picks from it. */
  | { readonly kind: "pool"; readonly pool: Name; readonly rivals: readonly Name[] }
  | { readonly kind: "characters" }
  | { readonly kind: "text" }
  | { readonly kind: "missing"; readonly reason: string };

/** A result, by dice or by choice. With no name, binding takes one from the table or the step. */
export interface PickRule extends Qualified {
  /** Its name is a plural, and the sentence gives no count. */
  readonly isUncounted?: true;
  /** Its table is one of several under the title that the sentence names. */
  readonly isAspect?: true;
  readonly kind: "pick";
  readonly name?: Name;
  readonly source?: Source;
  /** The value that this one narrows, as a subrace does a race. Filled by binding. */
  readonly refines?: Name;
}

export interface SetRule extends Qualified {
  readonly kind: "set";
  readonly name?: Name;
  readonly to: Formula;
}

/** Changes a value. With `terms.count`, `name` is a group, and the player picks which of it change. */
export interface AdjustRule extends Qualified {
  readonly kind: "adjust";
  readonly name: Name;
  readonly how: "by" | "to";
  readonly amount: Formula;
}

/** A thing to add to a list. */
export interface Thing extends Name {
  /** The player has to say which one: "a weapon of your choice". */
  readonly open?: true;
}

export interface AddRule extends Qualified {
  readonly kind: "add";
  readonly things: readonly (Thing | Fact)[];
}

/** Applies whatever a fact holds: a bonus, things, a number, or rules of its own. */
export interface TakeRule extends Qualified {
  readonly kind: "take";
  readonly name: Name;
  /** With none, `name` starts with the value's name: "Class Starting Gear". */
  readonly of?: Name;
}

/** Gives each of a group a score: rolled by `terms.die`, or from a fixed `array`. */
export interface AssignRule extends Qualified {
  readonly kind: "assign";
  readonly group?: Name;
  readonly targets?: readonly Name[];
  readonly array?: readonly number[];
}

/** Each score needs a member of its own that reaches it. */
export interface RequireRule extends Qualified {
  readonly kind: "require";
  readonly group?: Name;
  readonly scores: readonly number[];
}

interface IfRule {
  readonly kind: "if";
  readonly when: Formula;
  readonly then: readonly Rule[];
  readonly otherwise?: readonly Rule[];
}

/** Fills fields of another rule: the one that makes `target`, or else the last that can take them. */
export interface AmendRule {
  readonly kind: "amend";
  readonly target?: Name;
  readonly terms: Terms;
}

/** Introduces a list, and says how its items are read. */
export interface LeadRule {
  readonly kind: "lead";
  readonly items: "rules" | "things" | "picks";
  readonly terms: Terms;
}

/** Rules of the language that the grammar gives as they are, under the sentence's own names. */
export type PlainRule = WrittenOf<"ask" | "forbid" | "party" | "check" | "announce">;

/** The player picks one of the changes. */
export interface EitherRule {
  readonly kind: "either";
  readonly changes: readonly AdjustRule[];
  readonly optional?: true;
}

/** Trades a check's symbols for changes, or for something in `words` that is left to the player. */
export interface TradeRule {
  readonly kind: "trade";
  readonly cost: number;
  readonly symbol: Name;
  readonly changes: readonly AdjustRule[];
  readonly words?: string;
}

export type Rule =
  | PlainRule
  | PickRule
  | SetRule
  | AdjustRule
  | AddRule
  | TakeRule
  | AssignRule
  | RequireRule
  | IfRule
  | AmendRule
  | LeadRule
  | SpendRule
  | ShopRule
  | EitherRule
  | TradeRule
  /** Sets a value to words, or turns it on: "you are lucky". A `state` comes and goes in play. */
  | { readonly kind: "mark" | "state"; readonly name: Name; readonly to: Formula; readonly until?: string }
  /** Says what saved characters have: the values of each linked procedure, and a number for each other name. */
  | { readonly kind: "assume"; readonly names: readonly Name[] }
  /** For those who are not in the state, provided that someone is. Binding supplies a missing `state`. */
  | { readonly kind: "others"; readonly state?: Name; readonly then: readonly AdjustRule[] }
  /** Says how long the change before it lasts, or `all` those of its step. Binding writes that into them. */
  | { readonly kind: "lasts"; readonly until: Name; readonly all?: true }
  | { readonly kind: "swap"; readonly group?: Name }
  /** Names a set of values. With no members, they are in the list that follows. */
  | {
      readonly kind: "group";
      readonly name: Name;
      readonly members?: readonly Name[];
      readonly size?: number;
    }
  /** In a row: roll this table again, with the value that the row picked standing in for `using`. */
  | { readonly kind: "again"; readonly using: Name }
  /** The rules that hold when the condition before did not. */
  | { readonly kind: "otherwise"; readonly then: readonly Rule[] }
  /** A statement of the language, from a `rules` block, and the tables of the page that it draws from. */
  | { readonly kind: "written"; readonly rule: Written; readonly spans: readonly Span[] }
  /** Left to the player. Made by binding, never by the grammar. */
  | {
      readonly kind: "task";
      readonly reason: string;
      readonly doubts: readonly string[];
      readonly fills?: Name;
    };

export type RuleOf<Kind extends Rule["kind"]> = Extract<Rule, { kind: Kind }>;
