// Sentences about buying that are not understood, and the values that they leave in doubt.
import { cached } from "../../data/cached.ts";
import { THINGS } from "../../language/model.ts";
import { nameId } from "../../notes/names.ts";
import { entriesOf, isWithin, leaveToPlayer } from "../bind/entries.ts";
import type { Bound, Entry, Page, Part } from "../bind/model.ts";
import type { Unit } from "../outline/units.ts";
import type { Definition } from "../scope.ts";
import { keysSold } from "./model.ts";

export const BUYING =
  /\b(?:costs?|costing|priced?|prices|pay|pays|paying|buys?|buying|bought|purchas\w+|spen[dt]\w*)\b/i;
/** The id of a kind that may give points, and not cost them. */
export const BURDEN = /\b(?:drawback|flaw|disadvantage|hindrance|complication|weakness|defect)$/;
const PRICES =
  /\b(?:costs?|prices?|pay|pays|discount\w*|refund\w*|cheap\w*|dearer|expensive|(?:for|is|are|comes?) free(?! to)|(?:leftover|unspent) \w+ (?:(?:become|convert|turn)s?|(?:is|are) lost)|sold out)\b/i;
const LIMITS =
  /\b(?:limit\w*|max\w*|cap|capped|exceed\w*|at most|(?:more|higher|greater) than|above|only|nobody|must|cannot|can['’]t|may not|requires?)\b/i;

/** Whether a sentence may say what something costs. */
export const speaksOfPrices = (sentence: string): boolean => PRICES.test(sentence);

// "This costs 25 XP", "Each increase costs…".
const TERMS = /^(?:this|it|they|these|each(?: \w+){0,2}) (?:each )?costs?\b/i;

/** Whether a sentence gives the price or terms of what the one before it names. */
export const givesTerms = ({ words }: Unit): boolean => TERMS.test(words.plain);

const isAboutBuying = cached(({ content }: Part) =>
  content.units.some(
    ({ text }) => BUYING.test(text.plain) || /\b(?:ranks|drawbacks|flaws)\b/i.test(text.plain),
  ),
);
const ON_SALE = /\b(?:bought|(?:may|can) (?:buy|purchase)|costs?|rank \d|values? (?:is|are) added)\b/i;

/** Whether a sentence speaks of a price or a limit, in a step that speaks of buying or of ranks. */
export const isSmallPrint = ({ text: { plain } }: Unit, part: Part): boolean =>
  isAboutBuying(part) && (LIMITS.test(plain) || ON_SALE.test(plain));

/** Leaves one rule of a sentence to the player. The rest of the sentence, such as its funds, still runs. */
export function leaveUndone({ bound, when }: Entry, reason: string, budget?: Definition): void {
  const doubts = budget ? [budget.key, THINGS] : [THINGS];
  bound.leaves.push({ rule: { kind: "task", reason, doubts }, when });
  Object.assign(bound, { reading: "by-hand", reason });
}

const MAY_CHANGE = "It may change a price or a limit, and Rollbook does not understand all of it.";

/** An unread sentence about a price or a limit may change what a shop in its step, or of its goods, comes to. */
export function doubtShops(bounds: readonly Bound[], { scope }: Page): void {
  const shops = entriesOf(bounds, "shop");
  const spans = shops.flatMap(({ rule }) =>
    rule.offers.flatMap(({ kind, table }) => [...kind.spans, ...(table ? [table.grid] : [])]),
  );
  for (const bound of bounds) {
    const { unit, reading, passesOn } = bound;
    const { plain } = unit.text;
    const [isLimit, isPrice, isTask] = [LIMITS.test(plain), speaksOfPrices(plain), reading === "by-hand"];
    if (reading === "rule" || unit.role !== "body" || passesOn.isAside || isWithin(spans, unit)) continue;
    const isOrder = isTask && /\b(?:spend|buy|purchase)\b/i.test(plain);
    if (/^see\b/i.test(plain) || !(isLimit || isPrice || isOrder)) continue;
    // "Power level" and "skill points" are not about the powers or the skills.
    const words = ` ${nameId(plain).replace(/\S+ (?:level|point)\b/g, "")} `;
    const doubts = shops.flatMap(({ bound: { part }, rule: { budget, offers } }) => {
      const named = offers.filter(({ kind }) => words.includes(` ${kind.id} `));
      const isBeside = part === bound.part && (isTask || isPrice || /\b(?:these|they|them)\b/i.test(plain));
      const limited = isLimit ? keysSold(named.length > 0 ? named : offers) : [];
      return named.length > 0 || isBeside ? [budget.key, ...limited] : [];
    });
    if (doubts.length > 0 && !isTask) leaveToPlayer(bound, MAY_CHANGE, scope);
    for (const task of entriesOf([bound], "task"))
      task.rule = { ...task.rule, doubts: [...new Set([...task.rule.doubts, ...doubts])] };
  }
}
