// What becomes of a sentence that is not run: a task for the player, or text.
import { THINGS } from "../../language/model.ts";
import { nameId } from "../../notes/names.ts";
import { numberOfWord } from "../../notes/words/common.ts";
import { hasWord, type Token, wordsOf } from "../../notes/words/tokens.ts";
import {
  CHANGES,
  DUTIES,
  LEADING,
  OPENS_CLAUSE,
  ORDERS,
  PAST_TENSE,
  QUALIFYING,
  RULE_ORDERS,
  SCORE_WORDS,
  SUBJECTS,
} from "../grammar/vocabulary.ts";
import { type Definition, Scope } from "../scope.ts";
import { isPool } from "../value-names.ts";

const MAX_NAME_WORDS = 4;
const SHOPPING = /^(?:buy|purchase|equipment|gear|armor|item|shield)$/;

/** Whether a token is a figure, dice, or a number above one in words. */
export const isNumber = ({ kind, word }: Token): boolean =>
  kind === "number" || kind === "dice" || (numberOfWord(word) ?? 0) > 1;
const isSigned = (tokens: readonly Token[]): boolean =>
  tokens.some(
    ({ word, end }, i) =>
      (word === "+" || (word === "-" && tokens[i - 1]?.kind !== "number")) &&
      tokens[i + 1]?.kind === "number" &&
      (word === "+" || tokens[i + 1]?.start === end),
  );

/** The values that a sentence names, alone or by their group. */
export function mentionedIn(tokens: readonly Token[], scope: Scope): Definition[] {
  const found = new Set<Definition>();
  for (let at = 0; at < tokens.length; at++) {
    const run: string[] = [];
    for (let next = tokens[at]; next?.kind === "word" && run.length < MAX_NAME_WORDS;)
      next = tokens[at + run.push(next.text)];
    for (; run.length > 0; run.pop()) {
      if (!scope.mayName(run)) continue;
      const { length } = run;
      const name = { label: run.join(" ") };
      // "Will" is a score, and "will" is not.
      const value = name.label === "will" ? undefined : scope.find(name);
      const isGroupWord =
        length === 1 &&
        SCORE_WORDS.has(nameId(name.label)) &&
        !/^(?:result|value|them|number)/.test(name.label) &&
        (!/^abilit/i.test(name.label) ||
          /^score/.test(tokens[at + 1]?.word ?? "") ||
          scope.groups.some((each) => /^abilit/i.test(each.name.label)));
      const isOwnScore = isGroupWord && scope.find({ label: tokens[at - 1]?.text ?? "" });
      const group = value || (length === 1 && (!isGroupWord || isOwnScore)) ? undefined : scope.group(name);
      for (const each of value
        ? [value]
        : length === 1 || nameId(group?.name.label ?? "") === nameId(name.label)
          ? (group?.members ?? [])
          : [])
        found.add(each);
      if (!value) continue;
      at += length - 1;
      break;
    }
  }
  return [...found];
}

/** Whether a sentence names a result that the page can give. */
export const namesResult = (tokens: readonly Token[], scope: Scope): boolean =>
  tokens.some(({ text }, i) =>
    [text, `${text} ${tokens[i + 1]?.text}`].some((label) => scope.isResult({ label })),
  );

/** Whether a clause starts with one of the verbs. After a comma, only an opening phrase leads to one. */
function givesOrder(tokens: readonly Token[], verbs: ReadonlySet<string>): boolean {
  const isOpened = OPENS_CLAUSE.has(tokens[0]?.word ?? "");
  let allowed: ReadonlySet<string> | undefined = verbs;
  return tokens.some(({ word }, i) => {
    const isOrder = !!allowed?.has(word) && !/^(?:that|:|of|'s)$/.test(tokens[i + 1]?.word ?? ":");
    if (/^[,;:(-]$/.test(word)) allowed = isOpened || word === ":" ? verbs : RULE_ORDERS;
    else if (!LEADING.has(word)) allowed = undefined;
    return isOrder;
  });
}

/** The tokens after an opening "if…,", whose values are read and not changed. */
function consequenceOf(tokens: readonly Token[]): readonly Token[] {
  const comma = /^(?:if|unless|when)$/.test(tokens[0]?.word ?? "")
    ? tokens.findIndex(({ word }) => word === ",")
    : -1;
  // "If your Str is below 6, raise it" changes what it tests.
  return hasWord(tokens.slice(comma), /^(?:it|them|that|this|reroll)$/) ? tokens : tokens.slice(comma + 1);
}

const isChange = (tokens: readonly Token[]): boolean =>
  isSigned(tokens) ||
  hasWord(tokens, CHANGES) ||
  /\b(?:\d+|one|two) (?:extra|additional)\b|\ban extra \d/.test(wordsOf(tokens));

/** Whether a sentence would change one of the sheet's numbers. */
export function changesSheet(tokens: readonly Token[], scope: Scope): boolean {
  const isAmount = tokens.some(isNumber) || hasWord(tokens, /^(?:doubl|halv)e|^one$/);
  return (
    isAmount &&
    isChange(tokens) &&
    mentionedIn(tokens, scope).some(({ kind }) => kind === "number" || kind === "any")
  );
}

/** The keys of the sheet's numbers that a few words give a figure for, or move: "Speed 40", "Double your gold". */
export function numbersTouched(tokens: readonly Token[], scope: Scope): string[] {
  const isTouching =
    (tokens.some(isNumber) || hasWord(tokens, /^(?:double|halve|triple|swap)$/)) &&
    !hasWord(tokens, /^(?:damage|checks?|saves?|tests?|cost|costs|worth)$/);
  return (isTouching ? mentionedIn(tokens, scope) : []).flatMap(({ kind, key }) =>
    kind === "number" ? key : [],
  );
}

// Words of rules wherever they stand: "…so your options gain a boost", "the player selects…".
const RULE_TALK =
  /\b(?:(?:your|the|as|an) options?\b(?! (?:that|are|is))|(?:gains?|grants?|adds?) (?:an?|one|two|\d|training)\b|trains? you|(?:you|player) (?:pick|choose|select)s?\b|roll (?:on|again)|custom\b(?! ,))/;
const STEP_TALK =
  /\b(?:(?:and|so|then|also|just|to) (?:re-?)?(?:roll|pick|choose|select|copy|write|add|take|note)\b|(?:re-?)?rolls (?:an?|on|for)\b|re-?rolled|(?:is|are) (?:not )?(?:allowed|permitted)|uses? (?:the )?\S+ (?:,|column)|column|skip|exempt|free to (?:spend|choose|pick)|provides? (?:one|two)|^(?:enter|record|fill in)$|(?:this|total|result) is (?:both )?your|^otherwise|^these are|^your .* (?:starts?|equals?)|gives you|\broll\b)/;

// Advice and pointers: "See Chapter 3", "You might want to…", "Even though…". Or nothing happens: "…, you do not gain one".
const ASKS_NOTHING =
  /^(?:see (?:chapter|pages?|also)|take a look|even though|keep in mind|other players (?:can|may))\b|^you (?:might|may want|also can|can also)\b|, (?:you|they) do not (?:gain|get)\b/;

/** Whether a sentence tells of the past, and holds nothing that a rule would. */
export const isStory = (tokens: readonly Token[]): boolean =>
  hasWord(tokens, PAST_TENSE) &&
  !/\b(?:if|unless|only|may|can|must|you (?:rolled|picked|chose|selected))\b/.test(wordsOf(tokens)) &&
  !tokens.some(({ kind }) => kind === "number" || kind === "dice") &&
  !givesOrder(tokens, RULE_ORDERS);

/** Whether a sentence asks something of the player. Among story or introduction, only plain rules language does. */
export function isInstruction(tokens: readonly Token[], scope: Scope, isAmongStory: boolean): boolean {
  const text = wordsOf(tokens);
  if (isSigned(tokens)) return true;
  if (
    ASKS_NOTHING.test(text) &&
    !hasWord(tokens, /^(?:must|limited|instead)$/) &&
    !/\d/.test(text.replace(/(?:chapter|pages?) \d+(?: - \d+)?/g, ""))
  )
    return false;
  if (
    changesSheet(tokens, scope) ||
    givesOrder(tokens, isAmongStory ? RULE_ORDERS : ORDERS) ||
    RULE_TALK.test(text)
  )
    return true;
  const isSaid = (verbs: (word: string, at: number) => boolean): boolean =>
    tokens.some(
      ({ word }, i) =>
        SUBJECTS.has(word) && tokens.slice(i + 1, i + 3).some((next, by) => verbs(next.word, i + 1 + by)),
    );
  const hasDuty = isSaid((word) => DUTIES.has(word));
  const hasNumber = tokens.some(isNumber);
  if (isAmongStory) return hasDuty && (hasNumber || /\btrained\b/.test(text));
  const mayDo = /\b(?:you|they|players?|characters?|gm|referee|dm)\b.* (?:may|can) (\S+) ?(\S*)/
    .exec(text)
    ?.slice(1);
  const isAboutValue = mentionedIn(tokens, scope).length > 0 && (hasNumber || hasWord(tokens, CHANGES));
  // "This is how fast you run" only describes.
  const isRemark =
    /^(?:this|that|so|it|these) (?!(?:each |all )?(?:is|are|becomes?|(?:start|begin)s? at) (?:d?\d|(?:both )?your))/.test(
      text,
    );
  if (isRemark && !isChange(tokens) && !tokens.some(({ word }) => QUALIFYING.has(word) && word !== "only"))
    return false;
  return (
    STEP_TALK.test(text) ||
    hasDuty ||
    isAboutValue ||
    !!mayDo?.some((word) => ORDERS.has(word) || word === "be") ||
    (namesResult(tokens, scope) && (hasNumber || /^(?:if|unless|only)\b|\binstead\b/.test(text))) ||
    (hasNumber && (hasWord(tokens, SUBJECTS) || /\byour\b/.test(text))) ||
    tokens.some(
      ({ kind, word }) =>
        kind === "dice" || word === "=" || (kind === "number" && (tokens.length < 12 || text.includes(":"))),
    )
  );
}

/** Where the receiver starts in "Strength modifies damage" and "add your Strength to damage", or 0. */
function receiverAt(tokens: readonly Token[]): number {
  const text = tokens.map(({ word }) => word);
  if (text.some((word) => /^(?:and|it|them|itself|but|;)$/.test(word) && text[0] === "add")) return 0;
  const isAdded = text[0] === "add" && text[1] === "your";
  const at = text.findIndex((word) => (isAdded ? word === "to" : /^(?:modifies|adjusts)$/.test(word)));
  return Math.max(at, 0);
}

/** The keys of the values that a task may change. `before` are those of the rule that it follows. */
export function doubtsOf(tokens: readonly Token[], scope: Scope, before: readonly string[]): string[] {
  const own = consequenceOf(tokens);
  const sets =
    own.some(isNumber) &&
    (givesOrder(tokens, RULE_ORDERS) ||
      own.some(
        ({ word }, i) =>
          (/^(?:is|are|becomes?|be|have|has|at|to|with|get|gets)$/.test(word) ||
            (word === "of" && i === own.length - 2)) &&
          own.slice(i + 1, i + 4).some(isNumber),
      ));
  // What follows "equal to" or "plus" is read, and not changed.
  const formula = own.findIndex(
    ({ word }, i) =>
      /^(?:equals?|=|plus|minus)$/.test(word) ||
      (/^(?:add|adding)$/.test(word) &&
        own[i + 1]?.word === "your" &&
        !own.slice(i).some((each) => each.word === "to")),
  );
  const mentioned =
    isChange(own) || sets
      ? mentionedIn(formula >= 0 ? own.slice(0, formula) : own.slice(receiverAt(own)), scope)
      : [];
  const numbers = mentioned.filter(({ kind }) => kind === "number" || kind === "any");
  const pools = /^(?!.*\bonly\b).*\b(?:adds?|gains?)\b/.test(wordsOf(own)) ? mentioned.filter(isPool) : [];
  const qualifies =
    isSigned(own) ||
    own.some(
      ({ word }) => QUALIFYING.has(word) && (!/^(?:only|unless|higher|lower)$/.test(word) || own.length < 12),
    ) ||
    (own.some(isNumber) &&
      (/^(?:if|unless|this|it|but)$/.test(tokens[0]?.word ?? "") ||
        hasWord(own, /^(?:raise|treat|treated|becomes?)$/)));
  // "Otters: 1d8", under a rule for everyone.
  const isCase = tokens[1]?.word === ":" && namesResult(tokens.slice(0, 1), scope) && own.some(isNumber);
  const shops = tokens.some(({ word }) => SHOPPING.test(nameId(word)));
  return [
    ...[...numbers, ...numbers.flatMap((each) => scope.maximumOf(each) ?? []), ...pools].map(
      ({ key }) => key,
    ),
    ...((qualifies || isCase) && (numbers.length === 0 || hasWord(own, /^instead$/)) ? before : []),
    ...(shops ? [THINGS] : []),
  ];
}
