// The amounts that a sentence gives a name: "3d6 × 10 gold", "Roll 1d6 for your HP", "Evasion is 15 minus DEX".
import { wordCount } from "../data/lines.ts";
import { openerOf, type Unit } from "../english/outline/units.ts";
import { type Amount, amountAt, amountsIn, formulaIn, isSum, type Lookup } from "./arithmetic.ts";
import { DEEDS, GEAR, HP, IN_PLAY, LEVEL, SCORES, thingCalled } from "./hobby.ts";
import type { Clues } from "./idea.ts";
import { isLine } from "./lines.ts";
import { markedIn, mentions, thingsIn, titled, titlesOver, wordsOf } from "./words.ts";

export interface Stated {
  readonly name: string;
  readonly amount: Amount;
}

// "Your maximum Strain, which is equal to …", "Hit Points: …", "Body is …", "… is worked out by adding …".
const IS = String.raw`(?:is|are|will be)(?: always| simply| initially)?`;
const WORKED_OUT = String.raw`equal to|equals(?: to)?|(?:calculated|computed|determined|derived|figured|found|given|set) (?:as follows:?|as|by|from|to|at|with|using)`;
const MARK = String.raw`\s*(?:=|:| [-–—](?= ))\s*`;
const EQUALS = new RegExp(
  [
    String.raw`(?:${MARK}|^)(?:${WORKED_OUT}|starts? at):? `,
    MARK,
    String.raw`,? (?:which |that )?(?:(?:${IS} )?(?:${WORKED_OUT}):?|${IS}|equal) `,
    String.raw`,? (?:which |both |each |all )?(?:starts?|begins?|defaults?)(?: play| out| off)? (?:at|with|as|to|equal to) `,
    String.raw` of (?=[\d+])`,
    String.raw` \((?=\d+ ?[+×*-] ?\p{L}|\p{L}+ ?[+×*] ?\w)`,
  ].join("|"),
  "giu",
);
// "Set your Focus to 2, and your Nerve to 3."
const SETS = /(?:^set|,(?: and)?| and) (?:your|their) ([\p{L} ]{2,30}?) to (?=[+-]?\d)/giu;
const STARTS =
  /\b(?:start\w*|begin\w*|ha(?:s|ve)|gains?|gets?|receives?|roll\w*|take|with|note|record|write)\b/i;
// What may follow a name and leave it the same: "(HP)", "score", "for a level 1 character".
const AFTER_NAME =
  /(?:\s*\([^()]*\)| (?:score|value|total|rating|formula|calculation)| (?:for|at|of) (?:an? )?(?:level (?:1|one)|(?:1st|first)[ -]level|new|starting)(?: characters?| pcs?)?)+$/i;
const LISTS_ON = /^(?: \([^()]*\))?(?:,| and| &) (?:and )?\p{Lu}/u;
const HAVING = /^(?:\w+ ){0,2}(?:you|they|everyone|characters?|pcs?) (?:also )?ha(?:s|ve) (?!an? )/i;
const WHO = /^(?:you|they|it|this|that|there|everyone|(?:\w+ )*(?:characters?|pcs?|players?))$/i;
// Words that stand for a value which is named before them or over them: "It", "Formula", "At level 1".
const STANDS_IN =
  /^\W*(?:(?:it|its|this|these|they|the|your|a|all|every|new|characters?|value|number|pool|score|formula|calculation|base|standard|default|normal|starting|initial|max(?:imum)?|total|at|creation|level (?:1|one)|(?:1st|first) level)\b\W*)*$/i;
const isNumber = (name: string): boolean => thingCalled(name)?.kind === "number";

/** The name that some words end with: one in bold or a link, a short label, or one of the hobby's. */
function nameBefore(before: string, marked: readonly string[], sign: string): string | undefined {
  const words = before
    .replace(/^.*=.*, /, "")
    .replace(/, (?:which|used) .*$/, "")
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
  // "Mental Defense" is not Defense.
  const [, kind = ""] = / (\p{Lu}\p{Ll}+ )$/u.exec(words.slice(0, usual?.start)) ?? [];
  return (mark && most + mark) ?? (label && isLabel ? label : usual && kind + usual.name);
}

/**
 * Whether a lone name starts a list, as in "Stats: Brawn, Grace and Wits", or a story, as in "Success: The spirit
 * departs", or only says which score something goes with.
 */
function isOnlyWords(name: string, sign: string, { formula, rest }: Amount, unit: Unit): boolean {
  const isList = /^(?::|are)$/.test(sign) && LISTS_ON.test(rest);
  const isPlain = isNumber(name) || /Modifier$/.test(formula) || (isLine(unit) && rest === "");
  return /^[\p{L} ]+$/u.test(formula) && (isList || (/^[:–—-]$/.test(sign) && !isPlain));
}

/** What a sentence that names nothing is about: the marked words that open its paragraph, or else its title. */
function subjectOf(unit: Unit, { title }: Clues): string | undefined {
  const { text } = openerOf(unit);
  const mark = text.marks.find(
    ({ kind, start }) =>
      kind !== "code" && kind !== "math" && /^(?:your |the )?$/i.test(text.plain.slice(0, start)),
  );
  const lead =
    unit.parent && /^[^.:]{1,30}:?$/.test(unit.parent.text.plain) ? unit.parent.text.plain : undefined;
  const [own, ...over] = titlesOver(unit, title);
  const isLabelled = own !== undefined && text.plain.startsWith(own);
  const subject = [isLabelled ? own : mark && text.plain.slice(mark.start, mark.end), lead, own, ...over]
    .map((each) =>
      each?.replace(
        /^(?:step )?[\d\W]*(?:(?:calculat|determin|record|not|find|set)(?:e|ing)? )?(?:your )?|[\s.:]+$/gi,
        "",
      ),
    )
    .find((each) => each && !STANDS_IN.test(each) && !/[+×*=]/.test(each));
  const isOne =
    subject &&
    wordCount(subject.replace(AFTER_NAME, "")) < 4 &&
    !/,|\band\b|&|\b(?:derived|secondary)\b/i.test(subject);
  return isOne && !SCORES.test(subject.replace(AFTER_NAME, "")) ? subject.replace(AFTER_NAME, "") : undefined;
}

/** Whether the words just before a sign tell of play, as in "you regain Health equal to". */
const isInPlay = (before: string): boolean =>
  IN_PLAY.test(
    before
      .split(" ")
      .slice(-5)
      .join(" ")
      .replace(/\bdamage (?:bonus|threshold|modifier)/i, ""),
  );

const isWhole = ({ rest }: Amount): boolean => /^(?:\W*$|[;(]| \(|, )/.test(rest);

/** Whether an amount that names no value is what a new character has. It must be all that is said. */
function isStart(name: string, sign: string, amount: Amount, isMarked: boolean): boolean {
  // "0/6" is a track, and no sum.
  if (!amount.hasDice && amount.formula.includes("/")) return false;
  const isForAll = /^ for (?:most|all|new) /.test(amount.rest);
  if (isNumber(name)) return isForAll || !/^ (?:or|to|for|per|=)(?!\w)|^[/:]/.test(amount.rest);
  // "Two-handed: d8" names a die to use in play.
  const isRoll = amount.hasDice && !/\broll|method/i.test(name) && !/^d\d+$/.test(amount.formula);
  return (
    (isForAll || isWhole(amount)) &&
    (isRoll ||
      /start|begin|default/i.test(sign) ||
      /^starting /i.test(name) ||
      (/ is /.test(sign) && isMarked))
  );
}

/** "NAME is AMOUNT", where the name may be that of the paragraph or section. */
function defined(unit: Unit, words: string, clues: Clues, lookup?: Lookup): Stated[] {
  const marked = markedIn(unit.text);
  const signs = [...words.matchAll(EQUALS)].map(({ 0: sign, index }) => ({ sign, index }));
  return [{ sign: "", index: 0 }, ...signs].flatMap(({ sign, index }) => {
    const amount = amountAt(words.slice(index + sign.length), clues.known, lookup);
    const before = words.slice(0, index);
    const clause = before.replace(/^[^:]*: /, "");
    if (!amount || isInPlay(before)) return [];
    const isUnnamed = STANDS_IN.test(clause);
    const name = isUnnamed ? subjectOf(unit, clues) : nameBefore(before, marked, sign);
    if (!name || isOnlyWords(name, sign.trim(), amount, unit)) return [];
    // A sentence that is only an amount must be a formula.
    if (!sign)
      return isSum(amount) && /^(?!add).*[+×*/÷-]/i.test(words) && isWhole(amount) ? { name, amount } : [];
    if (amount.hasNames || (amount.isCut && sign.includes("="))) return { name, amount };
    // "Stress and Doom both start at 2".
    const [, other] = /\bboth\b/.test(sign) ? (/(\p{Lu}\p{L}+) and [\p{L} ]+$/u.exec(before) ?? []) : [];
    const last = other ? before.replace(/.* and /, "") : name;
    const isSaid = isStart(last, sign, amount, marked.includes(last));
    return isSaid ? [other ?? [], last].flat().map((each) => ({ name: each, amount })) : [];
  });
}

// "… to get your Mana."
const RESULT =
  /\bto (?:get|find|determine|calculate) (?:your|their) ((?:\p{Ll}+ )?\p{Lu}\p{L}+(?: \p{Lu}\p{L}+)?)\W*$/u;

/** A formula with a score, whatever words lie around it, in a sentence that is about one of the hobby's numbers. */
function about(unit: Unit, words: string, clues: Clues): Stated[] {
  const deed = DEEDS.find(([pattern]) => pattern.test(words))?.[1];
  const subject = subjectOf(unit, clues);
  const name = subject && isNumber(subject) ? subject : (deed ?? RESULT.exec(words)?.[1]);
  // "Add your Grace" gives only a part, and a table may stand between the sum and the value.
  const isPart = /^(?:then )?(?:add|subtract)\b(?!.*\b(?:and|together)\b)|\b(?:table|chart)\b/i.test(words);
  if (!name || isPart || IN_PLAY.test(words) || !clues.known.namedIn(words).some(({ group }) => group))
    return [];
  const formula = formulaIn(words, clues.known);
  const amount = formula ?? amountAt(words.split(/equal to /)[1] ?? "", clues.known);
  if (!amount?.hasNames || amount.hasDice) return [];
  const isSure = mentions(words, name) || /\b(?:calculat|determin)/i.test(words) || (!!deed && !!formula);
  return [{ name, amount: { ...amount, isCut: amount.isCut || !isSure } }];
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
    const after = rest.slice(name.length);
    // "Three defence scores" counts the numbers, and gives none.
    if (!name || !isHad || isLimit || /^ (?:scores|values|ratings|types|kinds|pools|tracks)\b/i.test(after))
      return [];
    // The name may stand within its formula: "10 hit points plus your CON".
    const whole =
      amountAt(words.slice(amount.start, words.length - amount.rest.length) + after, known) ?? amount;
    const isCut = whole.isCut && !/^,? or\b/.test(whole.rest);
    return { name, amount: whole.formula === amount.formula ? { ...amount, isCut } : whole };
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
  const own = defined(unit, words, clues, lookup);
  const isSure = own.some(
    ({ name }) => isNumber(name) || markedIn(unit.text).includes(name) || /[=:]/.test(words),
  );
  const loose = isSure ? [] : about(unit, words, clues);
  return [
    ...(loose.length > 0 ? loose : own),
    ...set(words, clues),
    ...counted(words, titles, clues),
    ...copied(words, clues),
    ...rolled(words, titles, clues),
  ].filter(
    ({ name }) => /\bboth\b/.test(words) || (!mentions(words, `minimum ${name}`) && !/^minimum/i.test(name)),
  );
}

/** What the sheet calls a stated number. */
export const labelOf = (name: string): string =>
  titled(name)
    .replace(/^Your /, "")
    .replace(thingCalled(name) === HP ? /^(?:starting|max(?:imum)?|base) /i : /^starting /i, "")
    .replace(/^(?:Gp|Sp|Hp|Xp|Ac)$/, (short) => short.toUpperCase());
