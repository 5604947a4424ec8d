import { field, IT, named } from "../../language/formula.ts";
import { BASE_RANK, type BuyRule, type Formula } from "../../language/model.ts";
import type { Entry } from "../bind/model.ts";
import { partsOf } from "../formula.ts";
import type { Name, Rule } from "../model.ts";
import type { Definition } from "../scope.ts";
import type { CostTable } from "./costs.ts";
import type { Selection } from "./goods.ts";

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

/** In a price: the one in the ware's own list or in a table of costs. */
export const LISTED = field(IT, "Price");
/** In a price: that of the goods which its sentence compares these with. */
export const LIKE = named({ label: "That Price" });
export const BASE = named({ label: BASE_RANK });

export const isIncome = (price?: Formula): boolean =>
  partsOf(price).some((part) => part.kind === "call" && part.call === "abs");

export const hasFraction = (price?: Formula): boolean =>
  partsOf(price).some((part) => part.kind === "operation" && part.operator === "/");

/** The score that a price lets be had for nothing. */
export function freeScoreOf(price?: Formula): number | undefined {
  const over = price?.kind === "if" && price.when.kind === "operation" && price.when.right;
  return over && over.kind === "number" ? over.number : undefined;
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
  /** As a `Buy` rule has it. */
  readonly price?: Formula;
  /** The goods that `LIKE` is the price of. By default, those before. */
  readonly like?: Name;
  readonly from?: Name;
  /** `ranked` goods are numbers on the sheet. `repeated` ones are things that can be had more than once. */
  readonly form?: "ranked" | "repeated";
  /** Why some of its goods are not sold. Filled by binding. */
  readonly fault?: string;
  /** The sentence says that they have prerequisites. */
  readonly ordered?: true;
}

/** One of the limits of a `Buy` rule. */
export interface LimitRule extends AboutGoods {
  readonly kind: "limit";
  readonly measure: "max" | "ceiling" | "min" | "raise" | "worth" | "count" | "peaks";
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
  | { readonly kind: "rate"; readonly text: string }
  /** The budget is in a table. */
  | { readonly kind: "budget"; readonly currency: Name };

export const isSpending = (rule: Rule): rule is SpendRule =>
  /^(?:offer|limit|perk|start|ban|rate|budget)$/.test(rule.kind);

/** One kind of goods at one price, with all that the page says about it. It comes to one `Buy` rule. */
export interface Offer extends Entry<OfferRule>, Selection {
  readonly budget: Definition;
  when: readonly Formula[];
  price?: Formula;
  table?: CostTable;
  /** The list that its things join. Without one, each ware is a number. */
  list?: Definition;
  /** Those terms of its rule that name no value. */
  readonly terms: Partial<BuyRule>;
  readonly limits: LimitRule[];
  /** The goods that its free ranks go to. */
  freeIn?: Selection;
}

/** All that a step sells for one currency. */
export interface ShopRule {
  readonly kind: "shop";
  readonly budget: Definition;
  readonly offers: readonly Offer[];
}

/** The keys of the values that buying these changes. */
export const keysSold = (offers: readonly Offer[]): string[] =>
  offers.flatMap(({ list, kind }) => list?.key ?? kind.wares.flatMap(({ value }) => value?.key ?? []));
