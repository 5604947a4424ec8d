// The amounts that a sentence gives a name: "3d6 × 10 gold", "Roll 1d6 for your HP", "Evasion is 15 minus DEX".
import { wordCount } from "../data/lines.ts";
import type { Unit } from "../english/outline/units.ts";
import { type Amount, amountAt, amountsIn, type Lookup } from "./arithmetic.ts";
import { GEAR, HP, LEVEL, SCORES, thingCalled } from "./hobby.ts";
import type { Clues } from "./idea.ts";
import { markedIn, mentions, thingsIn, titled, titlesOver, wordsOf } from "./words.ts";

export interface Stated {
  readonly name: string;
  readonly amount: Amount;
}

// "Your maximum Strain, which is equal to …", "Hit Points: …", "Body is …".
const EQUALS =
  /\s*(?:=|:| [-–—](?= ))\s*(?:equal to |set by )?|,? (?:which )?(?:(?:is|are|will be) (?:always )?(?:equal to |calculated (?:as|by) |determined by |set (?:by|to) )?|equals? (?:to )?|(?:starts?|begins?) (?:at|with|as|(?:out )?equal to) |of (?=[\d+]))| \((?=\d+ ?[+×*-] ?\p{L})/giu;
// "Set your Focus to 2, and your Nerve to 3."
const SETS = /(?:^set|,(?: and)?| and) (?:your|their) ([\p{L} ]{2,30}?) to (?=[+-]?\d)/giu;
const STARTS =
  /\b(?:start\w*|begin\w*|ha(?:s|ve)|gains?|gets?|receives?|roll\w*|take|with|note|record|write)\b/i;
// What may follow a name and leave it the same: "(HP)", "score", "for a level 1 character".
const AFTER_NAME =
  /(?:\s*\([^()]*\)| (?:score|value|total|rating)| (?:for|at|of) (?:an? )?(?:level (?:1|one)|(?:1st|first)[ -]level|new|starting)(?: characters?| pcs?)?)+$/i;
const LISTS_ON = /^(?: \([^()]*\))?(?:,| and| &) (?:and )?\p{Lu}/u;
const HAVING = /^(?:\w+ ){0,2}(?:you|they|everyone|characters?|pcs?) (?:also )?ha(?:s|ve) (?!an? )/i;
const WHO = /^(?:you|they|it|this|that|there|everyone|(?:\w+ )*(?:characters?|pcs?|players?))$/i;
const isNumber = (name: string): boolean => thingCalled(name)?.kind === "number";

/** The name that some words end with: one in bold or a link, a short label, or one of the hobby's. */
function nameBefore(before: string, marked: readonly string[], sign: string): string | undefined {
  const words = before
    .replace(/, (?:which|used) .*,$/, "")
    .replace(AFTER_NAME, "")
    .replace(HAVING, "your ")
    .trim();
  const mark = marked.findLast((each) => words.endsWith(each.replace(AFTER_NAME, "")) && wordCount(each) < 5);
  const usual = thingsIn(words).find(({ end, thing }) => end === words.length && thing.kind === "number");
  const [, own, label = ""] =
    /(?:^|[:.] |\),? (?:and )?|, (?=your )| (?=your |a \p{Lu}))((?:(?:the |a |each )?(?:character|pc)'s|your|their|an?) )?(?:the )?(\p{L}[\p{L}\d -]{1,30})$/iu.exec(
      words,
    ) ?? [];
  const isLabel =
    wordCount(label) < 5 &&
    !WHO.test(label) &&
    (/[=:(]|start|begin|equal|calculated/i.test(sign) || (!!own && !/^an? /i.test(own)));
  const most =
    mark && /\bmax(?:imum)? $/i.test(words.slice(0, -mark.length)) && !thingCalled(mark) ? "Maximum " : "";
  return (mark && most + mark) ?? (label && isLabel ? label : usual?.name);
}

/**
 * Whether a lone name is no amount. It starts a list in "Stats: Brawn, Grace and Wits", and a story in "Success: The
 * spirit departs". Under a name that sheets seldom have, as in "Dodge: Grace", it only says what goes with what.
 */
export function isOnlyWords(name: string, sign: string, { formula, rest }: Amount): boolean {
  const isList = /^(?::|are)$/.test(sign) && LISTS_ON.test(rest);
  const isLoose = /^(?:[:–—-]|is|are)$/.test(sign) && !isNumber(name);
  return (
    /^(?:[\p{L} ]+|`[^`]+`)$/u.test(formula) &&
    (isList || (isLoose && (!formula.endsWith(" Modifier") || /^ \p{Ll}/u.test(rest))))
  );
}

/** "NAME is AMOUNT". */
function defined(words: string, marked: readonly string[], { known }: Clues, lookup?: Lookup): Stated[] {
  return [...words.matchAll(EQUALS)].flatMap(({ 0: sign, index }) => {
    const name = nameBefore(words.slice(0, index), marked, sign);
    const amount = name && amountAt(words.slice(index + sign.length), known, lookup);
    if (!amount || isOnlyWords(name, sign.trim(), amount)) return [];
    if (amount.hasNames || (amount.isCut && sign.includes("="))) return { name, amount };
    // A bare figure must be all that is said. Under a name that sheets seldom have, it must be a roll or a start.
    const isWhole = isNumber(name)
      ? !/^ (?:or|to|for|per)\b/.test(amount.rest)
      : /^(?:\W*$|[;(]| \()/.test(amount.rest);
    const isStart = /(?:start|begin)s? at/i.test(sign) || (/ is /.test(sign) && marked.includes(name));
    // "Two-handed: d8" names a die to use in play.
    const isRoll = amount.hasDice && !/\broll|method/i.test(name) && !/^d\d+$/.test(amount.formula);
    return isWhole && (isNumber(name) || isStart || isRoll) ? { name, amount } : [];
  });
}

function set(words: string, { known }: Clues): Stated[] {
  return [...(/^set /i.test(words) ? words.matchAll(SETS) : [])].flatMap(
    ({ 0: lead, 1: name = "", index }) => {
      const amount = amountAt(words.slice(index + lead.length), known);
      return amount && !/\band\b/.test(name) ? { name, amount } : [];
    },
  );
}

// "Luck Dice", "fortune points". Not "Skill Points", which are to be spent.
const OWN_NAME =
  /^(?:\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)?(?: (?:points?|slots|boxes|dice))?|\p{Ll}+ (?:points?|slots))(?=$|[,.;]| \(| and\b)/u;

/** "You start with AMOUNT NAME". */
function counted(words: string, titles: readonly string[], { known }: Clues): Stated[] {
  const isAboutGear = titles.some((title) => thingCalled(title) === GEAR);
  return amountsIn(words, known).flatMap((amount) => {
    const before = words.slice(0, amount.start);
    const rest = amount.rest.replace(/^ (?:(?:starting|initial|max(?:imum)?|total|empty|in) )*/i, "");
    const [usual] = thingsIn(rest.slice(0, 40)).filter(({ start }) => start === 0);
    const [own = ""] = (!isAboutGear && amount.rest.startsWith(" ") && OWN_NAME.exec(rest)) || [];
    const isOwn =
      (usual ? own.length > usual.end : !SCORES.test(own)) &&
      /\b(?:start\w*|begin\w*|all .* have)\b/i.test(words) &&
      !/\b(?:choose|pick|select|spend|distribut|assign|allocat)/i.test(words);
    const name = isOwn ? own : usual?.thing.kind === "number" && usual.thing !== LEVEL ? usual.name : "";
    const isHad = STARTS.test(before) || (amount.start === 0 && amount.hasDice);
    const isLimit =
      /\b(?:than|to|under|over|least|most|costs?|for|by|needs?|up|all|only|level|takes?(?= \w+ slot)) $/i.test(
        before,
      );
    // "Gain +2 Armour" changes a number, and "three armour scores" counts some.
    const isOther =
      words[amount.start] === "+" || /^ (?:scores|values|stats)\b/.test(rest.slice(name.length));
    const isCut = /^ (?:per|for (?:each|every)|plus|\+)/i.test(rest.slice(name.length));
    return name && isHad && !isLimit && !isOther ? { name, amount: { ...amount, isCut } } : [];
  });
}

/** With one roll and one name, in the sentence or over it, the words between them do not matter. */
function rolled(words: string, [title = ""]: readonly string[], { known }: Clues): Stated[] {
  const [amount, ...others] = amountsIn(words, known).filter(({ hasDice }) => hasDice);
  const [first, ...rest] = thingsIn(words).filter(({ thing }) => thing.kind === "number" && thing !== LEVEL);
  const [over] = thingsIn(title).filter(({ thing }) => thing.kind === "number");
  const purpose = /\b(?:for|determine|generate) (?:your|their) (?:starting|max(?:imum)?) (\p{L}+)/iu.exec(
    words,
  )?.[1];
  const name = first
    ? rest.every(({ thing }) => thing === first.thing) && first.name
    : (purpose ?? over?.name);
  const isRolled =
    amount &&
    others.length === 0 &&
    /\broll|\bstart/i.test(words) &&
    !/\b(?:damage|table|check|test|attack)s?\b/i.test(words.slice(0, amount.start + 30));
  return name && isRolled ? [{ name, amount }] : [];
}

/** "Write your Dexterity modifier in the space for Initiative." */
function copied(words: string, { known }: Clues): Stated[] {
  const [, written = "", space = ""] =
    /^(?:write|record|use|note) (.+?) (?:as|for|in the \w+ (?:for|marked)) (?:your )?(.+)/i.exec(words) ?? [];
  const [amount, target] = [amountAt(written, known), thingsIn(space)[0]];
  return amount?.hasNames && !amount.rest && target?.start === 0 ? [{ name: target.name, amount }] : [];
}

/** Each amount that a sentence gives a name. */
export function statedIn(unit: Unit, clues: Clues, lookup?: Lookup, words = wordsOf(unit)): Stated[] {
  const titles = titlesOver(unit, clues.title);
  return [
    ...defined(words, markedIn(unit.text), clues, lookup),
    ...set(words, clues),
    ...counted(words, titles, clues),
    ...copied(words, clues),
    ...rolled(words, titles, clues),
  ].filter(({ name }) => !mentions(words, `minimum ${name}`) && !/^minimum/i.test(name));
}

/** What the sheet calls a stated number. */
export const labelOf = (name: string): string =>
  titled(name)
    .replace(/^Your /, "")
    .replace(thingCalled(name) === HP ? /^(?:starting|max(?:imum)?|base) /i : /^starting /i, "")
    .replace(/^(?:Gp|Sp|Hp|Xp|Ac)$/, (short) => short.toUpperCase());
