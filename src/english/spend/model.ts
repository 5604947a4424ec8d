import type { Rate } from "../../data/coins.ts";
import type { Formula } from "../../language/model.ts";
import type { Entry } from "../bind/model.ts";
import type { Name, Rule } from "../model.ts";
import type { Definition } from "../scope.ts";
import type { CostTable } from "./costs.ts";
import type { Selection, Ware } from "./goods.ts";

/** What is bought, as a sentence names it: a kind such as Skills, or one number such as Attack Bonus. */
export interface Goods {
  readonly name: Name;
  /** Only those that the character's result of this name lists. */
  readonly of?: Name;
  /** Only those that it does not list. */
  readonly outside?: true;
  /** Beyond those that the character has already. */
  readonly further?: true;
}

/** What one rank or thing costs: its `base`, plus `flat`, plus `byRank` times the new rank, all over `per`. */
export interface Price {
  /** The price in its own list or in a table of costs, or that of the goods `like`, by default those before. */
  readonly base?: "listed" | "like";
  readonly like?: Name;
  readonly flat: number;
  readonly byRank?: number;
  readonly per?: number;
  /** The score that is had for nothing. */
  readonly over?: number;
  /** It is paid to the character. */
  readonly refund?: true;
}

/** A sentence's rule about some goods. With none, it is about those before it in its step. */
interface AboutGoods {
  readonly goods?: readonly Goods[];
  /** What they are on this page. Filled by binding. */
  readonly source?: readonly Selection[];
}

/** Puts goods on sale. What it leaves out comes from the other sentences of its step. */
export interface OfferRule extends AboutGoods {
  readonly kind: "offer";
  readonly currency?: Name;
  /** How much of the currency the character is given. */
  readonly funds?: Formula;
  /** The funds add to whatever the character has. */
  readonly onTop?: true;
  readonly price?: Price;
  readonly from?: Name;
  /** `ranked` goods are numbers on the sheet. `repeated` ones are things that can be had more than once. */
  readonly form?: "ranked" | "repeated";
  /** The sentence says that they have prerequisites. */
  readonly ordered?: true;
}

/**
 * A limit on each ware: its `rank`, the rank that it must reach at `least`, or how far it is `raised`. Or on all
 * together: their `worth`, their `count`, or how many are at the `peak`. A `ceiling` is on rank in every step.
 */
export interface LimitRule extends AboutGoods {
  readonly kind: "limit";
  readonly measure: "rank" | "ceiling" | "least" | "raised" | "worth" | "count" | "peak";
  readonly limit: Formula;
  /** The rank that only `limit` of them may reach, and none may pass. */
  readonly peak?: number;
  /** It holds in its own step alone. */
  readonly here?: true;
}

/** What buying a further result gives: its list becomes the character's own, with some free ranks in it. */
export interface PerkRule {
  readonly kind: "perk";
  /** With none, the further result that its step sells. */
  readonly on?: Name;
  readonly ranks: number;
  /** Each goes where the character has none. */
  readonly unranked?: true;
}

/** What a sentence says about spending. Binding makes shops of them all. */
export type SpendRule =
  | OfferRule
  | LimitRule
  | PerkRule
  | { readonly kind: "start"; readonly goods: readonly Goods[]; readonly at: number }
  | { readonly kind: "ban"; readonly names: readonly Name[] }
  | { readonly kind: "rate"; readonly amounts: Rate }
  /** The budget is in a table. */
  | { readonly kind: "budget"; readonly currency: Name };

export const isSpending = (rule: Rule): rule is SpendRule =>
  /^(?:offer|limit|perk|start|ban|rate|budget)$/.test(rule.kind);

/** One kind of goods at one price, with all that the page says about it. It comes to one `Buy` rule. */
export interface Offer extends Selection {
  readonly entry: Entry<OfferRule>;
  readonly budget: Definition;
  when: readonly Formula[];
  price?: Price;
  table?: CostTable;
  /** The list that its things join. Without one, each ware is a number. */
  list?: Definition;
  start?: number;
  rates?: string;
  /** The wares that the page leaves out. */
  banned?: readonly Ware[];
  readonly limits: LimitRule[];
  perk?: PerkRule & { readonly among: Selection };
}

/** All that a step sells for one currency. */
export interface ShopRule {
  readonly kind: "shop";
  readonly budget: Definition;
  readonly offers: readonly Offer[];
}

/** The keys of the values that buying these changes. */
export const keysSold = (offers: readonly Offer[]): string[] =>
  offers.flatMap(
    ({ list, kind }) => list?.key ?? [...kind.wares.values()].flatMap(({ value }) => value?.key ?? []),
  );
