import { type Made, madeBy } from "../../language/effects.ts";
import { type Formula, PARTY_ROLL, type Rule as Written } from "../../language/model.ts";
import type { AdjustRule, Name } from "../model.ts";

type Deed =
  /** Says what the characters have: the values of each linked procedure, and a number for each other name. */
  | { readonly does: "assume"; readonly names: readonly Name[] }
  /** One roll for everyone, which is the `PARTY_ROLL` from then on. */
  | { readonly does: "roll"; readonly dice: Formula }
  /** A rule of the language under the sentence's own names. Its `formulas` join it once their names are bound. */
  | { readonly does: "run"; readonly rule: Written; readonly formulas?: Partial<Record<string, Formula>> }
  /** For those who are not in the state, provided that someone is. Binding supplies a missing `state`. */
  | { readonly does: "others"; readonly state?: Name; readonly changes: readonly AdjustRule[] }
  /** The player picks one of the changes. */
  | { readonly does: "either"; readonly changes: readonly AdjustRule[]; readonly optional?: true }
  /** Says how long the change before it lasts, or `all` those of its step. Binding writes that into them. */
  | { readonly does: "lasts"; readonly until: Name; readonly all?: true }
  /** Trades a check's symbols for changes, or for something in words that is left to the player. */
  | {
      readonly does: "trade";
      readonly cost: number;
      readonly symbol: Name;
      readonly effect: string | readonly AdjustRule[];
    };

/** A rule about a party of saved characters, or about a check in play. */
export type PlayRule = { readonly kind: "play" } & Deed;

/** A sentence's rules, where that is one play rule. */
export const play = (deed: Deed): PlayRule[] => [{ kind: "play", ...deed }];

/** The play rules that do one thing. */
export type Doing<Does extends PlayRule["does"]> = PlayRule & { readonly does: Does };

/** Whether a rule ends a state, which something else must have given. */
export const isLeaving = (rule: Written): boolean =>
  rule.kind === "set" && rule.to.kind === "flag" && !rule.to.on;

/** The values that a play rule makes. */
export function madeInPlay(rule: PlayRule): Made[] {
  if (rule.does === "roll") return [{ name: PARTY_ROLL, kind: "number" }];
  return rule.does === "run" && !isLeaving(rule.rule) ? madeBy(rule.rule) : [];
}

/** The state that a rule puts characters in or takes them out of. */
export function stateOf(rule: PlayRule): Name | undefined {
  if (rule.does !== "run") return rule.does === "others" ? rule.state : undefined;
  return rule.rule.kind !== "ask" && "name" in rule.rule ? rule.rule.name : undefined;
}

/** The changes that a rule may make. */
export const changesOf = (rule: PlayRule): readonly AdjustRule[] =>
  "changes" in rule
    ? rule.changes
    : rule.does === "trade" && typeof rule.effect !== "string"
      ? rule.effect
      : [];
