import { findDice } from "../dice/find.ts";
import { tryFormula } from "../dice/parse.ts";
import { printFormula } from "../dice/print.ts";
import type { Notebook } from "../notes/notebook.ts";
import { plainText, sliceText } from "../notes/text.ts";
import { cached } from "./cached.ts";
import { itemsOf, partsOf } from "./collections.ts";
import { isNothing, valueItem } from "./item.ts";
import { splitAt, splitRun } from "./lines.ts";
import type { Item } from "./model.ts";
import { withoutMarks } from "./names.ts";

// "+1", "1,000", "2.5", "2nd", "$5"; then its unit or other words; then a second figure in brackets.
const NUMBER =
  /^[$£€]?([+±−–-]? ?(?:[1-9]\d{0,2}(?:[, \u00A0\u202F]\d{3})+|\d+)(?:\.\d+)?)(?:st|nd|rd|th)?( ?[%'’′"”″]|[\p{L} .'’]*?)(?: ?(?:\([^()]*\)|\[[^[\]]*\]))?\.?$/u;
// Words that make a figure or a roll something other than it seems.
const QUALIFIES =
  /\b(?:or|and|to|plus|minus|times|twice|half|halved|doubled?|less|more|x|k|hundred|thousand|million|dozen|drop\w*|keep\w*|re-?roll\w*|highest|lowest|best|worst|modifier|mod|max\w*|min(?:imum)?)\b/i;
const UNIT =
  /^(?:|[%'’′"”″]|f(?:ee|oo)?t|m|met(?:er|re)s?|km|miles?|yards?|yds?|in|inch(?:es)?|squares?|lbs?|pounds?|kg|[cseg]?p|pp|xp|hp|years?|days?|hours?|minutes?|rounds?|turns?)\.?$/i;
// "12 (14 with a shield)", but not "30 feet (6 squares)".
const OTHER_CASE = /[([](?=[^)\]]*\d)[^)\] ]* [^)\] ]* /;
const MAX_LENGTH = 200;

function figureIn(text: string): { value: number; unit: string } | undefined {
  const [, digits, unit = ""] = (text.length <= MAX_LENGTH && NUMBER.exec(withoutMarks(text))) || [];
  // "1.000" is one or a thousand, and "2 per level" depends on the level.
  if (!digits || /^[1-9]\d{0,2}\.\d{3}$/.test(digits) || QUALIFIES.test(unit) || /\bper\b/i.test(unit))
    return undefined;
  if (OTHER_CASE.test(text)) return undefined;
  return { value: Number(digits.replace(/[−–]/, "-").replace(/[±,\s]/g, "")) + 0, unit: unit.trim() };
}

/** The number that a text gives: "19 [0]", "+1", "30 feet", "2nd", and 0 for "None" or a dash. Never "50/100" or "2-4". */
export const numberIn = (text: string): number | undefined =>
  /^(?:[-–—−]+|none|nil)\.?$/i.test(withoutMarks(text)) ? 0 : figureIn(text)?.value;

/** Whether a text is surely a number and no thing: "30 feet" is, and "3 torches" and "None" are not. */
export function isPlainNumber(text: string): boolean {
  const figure = figureIn(text);
  return figure !== undefined && UNIT.test(figure.unit);
}

/** The one roll that a text gives, in the common notation. Nothing if its other words may change the total. */
export function diceIn(written: string): string | undefined {
  const text = withoutMarks(written);
  const [dice, ...others] = findDice(text);
  if (!dice || others.length > 0) return undefined;
  const rest = `${text.slice(0, dice.start)} ${text.slice(dice.end)}`;
  if (/[\d+×*−]|\s[-–]\s/.test(rest) || QUALIFIES.test(rest)) return undefined;
  const formula = tryFormula(dice.formula);
  return formula && printFormula(formula).replace(/(?<before>^|[^\w)])d(?=[\d%F])/g, "$<before>1d");
}

/** How many to pick, and from what. With no options, the text does not list them. */
export interface Choice {
  readonly count: number;
  readonly options?: Item[];
}

const COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const COUNT = String.raw`(\d+|${COUNTS.join("|")})`;
// "Choose 2", "Pick any three", "Any two", "One of", "Two of your choice". Not "Two daggers".
const CHOOSE = new RegExp(
  String.raw`^(?:(?:choose|pick|select)(?: any)? ${COUNT}\b|any ${COUNT}\b|${COUNT}(?= of\b| from\b|[\p{L} ]* of your choice)|(?:choose|pick|select|either|your choice)(?=:| (?:from|between|of)\b)|either\b)`,
  "iu",
);
const BEFORE_OPTIONS = /^(?:[^:,]{0,60}:|[\p{L} ]{0,30}? (?:from(?: among)?|between)\b| of(?! your)\b)\s*/iu;

const choiceOf = cached((item: Item): Choice | undefined => {
  const text =
    item.detail && !CHOOSE.test(item.text?.plain ?? "") ? item.detail : (item.text ?? plainText(item.label));
  const [lead = "", ...numbers] = CHOOSE.exec(text.plain) ?? [];
  const written = numbers.find(Boolean)?.toLowerCase() ?? "1";
  const count = Number(written) || COUNTS.indexOf(written) + 1;
  const run = splitRun(text);
  if (run.length > 0) {
    const options = run.map(({ label, rest }) => valueItem(label, item.path, { text: rest }));
    const isChoice = lead || /^(?:choose|pick|select)\b|\bor \(?\w\)/i.test(text.plain);
    return isChoice ? { count, options } : undefined;
  }
  const after = sliceText(text, lead.length);
  // "Choose 2 or 3" and "Choose one tool and one language" ask for more than a count.
  const gap = lead && !/^either$/i.test(lead) ? BEFORE_OPTIONS.exec(after.plain)?.[0] : "";
  if (new RegExp(String.raw`\b(?:or|and|plus|to) ${COUNT}\b`, "i").test(gap ?? after.plain)) return undefined;
  if (gap === undefined) return { count };
  const list = sliceText(after, gap.length);
  const options = partsOf(list, item.path);
  if (/[.!?]\s+\p{Lu}/u.test(list.plain)) return undefined;
  if (lead) return options.length > 1 ? { count, options } : { count };
  // With no word of choosing, only "a or b" and "a, b, or c" are sure: "rope, sword or axe" may give the rope too.
  const sides = splitAt(list, /\sor\s/g);
  const isSure = sides.length === options.length || (sides.length === 2 && sides[0]?.plain.endsWith(","));
  const hasAnd = splitAt(list, /\sand\s/g).length !== 1;
  return sides.length > 1 && isSure && !hasAnd ? { count, options } : undefined;
});

/** The choice that a record offers: "Choose 2: a, b or c", "Choose any 3", "(A) … or (B) …", or a count over a list. */
export function choiceIn(item: Item, notebook: Notebook): Choice | undefined {
  const choice = choiceOf(item);
  if (!choice || choice.options || !item.passage?.blocks.some(({ kind }) => kind === "list")) return choice;
  return { ...choice, options: [...itemsOf(item, notebook).items] };
}

const NAME = String.raw`(?<name>\p{L}+(?: \p{L}+)??)`;
// "Minimum CON 9", "Str 13+", "Strength 13 or higher", "DEX of at least 9", "13+ Str". Not "maximum STR 9".
const MINIMUMS = [
  String.raw`${NAME}(?: score)?(?: of)?:? (?:at least |minimum |min\.? |(?:>=|≥) ?)?(?<least>\d+)(?:\+| or (?:more|higher|better|above|greater))?`,
  String.raw`(?<least>\d+)\+? (?:in )?${NAME}`,
].map(
  (form) => new RegExp(String.raw`^(?:requires )?(?:an? )?(?:minimum |min\.? |at least )?${form}\.?$`, "iu"),
);

/** The least scores that a text asks for, all of which must be met. "None" asks for none. */
export function minimumsIn(written: string): { name: string; least: number }[] | undefined {
  const text = withoutMarks(written);
  if (isNothing({ plain: text })) return [];
  const all = text.split(/[,;]\s*(?:and )?| and | & /).map((part) => {
    const { name, least } = MINIMUMS.map((form) => form.exec(part.trim())?.groups).find(Boolean) ?? {};
    const isOther =
      !name || QUALIFIES.test(name) || /\b(?:under|below|over|above|most|than|no|not)\b/i.test(name);
    return isOther ? undefined : { name, least: Number(least) };
  });
  return all.every((each) => each !== undefined) ? all : undefined;
}
