// How clauses get a subject, a condition and each other.
import { not } from "../../language/formula.ts";
import type { Formula } from "../../language/model.ts";
import { blurb, CONSEQUENTIAL } from "../../notes/words/common.ts";
import {
  end,
  many,
  map,
  meaning,
  oneOf,
  optional,
  type Parser,
  phrase,
  separated,
  tokensWhile,
} from "../../notes/words/parser.ts";
import { hasWord } from "../../notes/words/tokens.ts";
import { is, resultIn, RULES_BELOW, under } from "../formula.ts";
import type { Rule } from "../model.ts";
import { isSpending } from "../spend/model.ts";
import { qualify } from "../terms.ts";
import { choiceClauses, limitClauses, offerClauses } from "./choices.ts";
import { condition, labelCondition, whoever } from "./conditions.ts";
import { GEAR, grantClauses, grants, grantStatements, poolLead } from "./grants.ts";
import { method, methodClauses, sameSteps } from "./methods.ts";
import { gloss } from "./names.ts";
import { playStatements } from "./play.ts";
import { amendments, qualifier, tail } from "./qualifiers.ts";
import { rollClauses } from "./rolls.ts";
import { scoreClauses, scoreStatements } from "./scores.ts";
import { buyingClauses } from "./spending-offers.ts";
import { spendStatements } from "./spending.ts";
import { markClause, valueClauses, valueStatements } from "./values.ts";
import { HEDGES, itself, PAST_TENSE, RULE_VERBS, YOU } from "./vocabulary.ts";

/** What "you" do. A new family of such clauses is listed here. */
const clause = oneOf(
  sameSteps,
  buyingClauses,
  scoreClauses,
  rollClauses,
  choiceClauses,
  valueClauses,
  grantClauses,
  poolLead,
);

const listed = oneOf(...(["rules", "things", "picks"] as const).map((each) => meaning(each, each)));

/** Clauses with a subject of their own. */
const statement = oneOf(
  phrase`read the list below as ${listed} ${tail}`((items, terms): Rule[] => [
    { kind: "lead", items, terms },
  ]),
  playStatements,
  spendStatements,
  methodClauses,
  scoreStatements,
  valueStatements,
  grantStatements,
  limitClauses,
);

const THEN = "[then/also/now/next/first/finally/simply/each/all/always] [also/then]";
const AND = "(,|[,] (and [then]|then|but|while))";

/** After "may": a pick becomes optional, and a swap or a purchase is so already. Any other liberty is for the player. */
function permitted(rules: Rule[]): Rule[] | undefined {
  const isFree = (rule: Rule): unknown =>
    rule.kind === "swap" ||
    isSpending(rule) ||
    (rule.kind === "amend" && (rule.terms.distinct ?? rule.terms.custom));
  const isOffer = (rule: Rule): unknown =>
    rule.kind === "pick" || (rule.kind === "adjust" && rule.how === "to" && rule.terms.count);
  return rules.every(isFree) ? rules : rules.every(isOffer) ? qualify(rules, { optional: true }) : undefined;
}

const may =
  phrase`${THEN} (may|can) ${THEN} ${oneOf(offerClauses, map(oneOf(clause, amendments), permitted))}`(itself);
const must = phrase`${THEN} [must/should/will|need to] ${THEN} ${clause}`(itself);
const predicates = oneOf(map(separated(oneOf(may, must), AND), (all) => all.flat()));

const simple: Parser<Rule[]> = oneOf(
  statement,
  phrase`[${YOU}] ${predicates}`(itself),
  amendments,
  // "Old characters reduce…", "Elves gain…"
  phrase`${whoever} ${predicates}`(under),
  phrase`(everyone|everybody) else ${predicates}`((then) => [{ kind: "otherwise", then }]),
);

/** Story that goes with a rule: "you had to learn to survive on your own". */
const story = phrase`(you|your) ${tokensWhile(({ kind, word }) =>
  kind === "word" ? !CONSEQUENTIAL.has(word) && (word === "keep" || !RULE_VERBS.has(word)) : word === ",",
)}`((tokens): Rule[] | undefined => (hasWord(tokens, PAST_TENSE) ? [] : undefined));

const consequence = oneOf(
  meaning<Rule[]>("nothing changes", []),
  // In "if you are an elf, add 1, but dwarves add 2" the second clause is not under the first's condition.
  map(separated(oneOf(simple, markClause), AND), (all) =>
    all.slice(1).some(([rule]) => rule?.kind === "if" && resultIn(rule.when)) ? undefined : all.flat(),
  ),
  story,
);

const proviso = oneOf<Formula>(phrase`[only] if ${condition}`(itself), phrase`unless ${condition}`(not));
const premise = oneOf(proviso, phrase`(to|for|when) ${method}`(itself));
const otherwise = phrase`(otherwise|if not) [,] ${consequence}`(itself);

const conditional: Parser<Rule[]> = oneOf(
  phrase`${premise} (,/: [then]|then) ${consequence} ${optional(phrase`,/; ${otherwise}`(itself))}`(under),
  phrase`${premise} [,] [then] ${end}`((holds) => under(holds, [RULES_BELOW])),
  phrase`${labelCondition} [only] : ${consequence}`((holds, then) =>
    then.every(({ kind }) => kind === "add") ? undefined : under(holds, then),
  ),
  map(otherwise, (then): Rule[] => [{ kind: "otherwise", then }]),
);

const inBrackets = phrase`{ ${conditional} }`(itself);
const plain = oneOf(
  phrase`${simple} ${optional(inBrackets)}`((rules, more = []) => [...rules, ...more]),
  phrase`${simple} ${gloss}`(itself),
);

/** Clauses in a row. After one with a condition, a bonus with none may or may not share it. */
function inTurn(all: readonly Rule[][]): Rule[] | undefined {
  const rules = all.flat();
  const first = rules.findIndex(({ kind }) => kind === "if");
  // "Add 2 to Grit and add 1 to Wit until dawn": the first may or may not end too.
  const lasts = rules.flatMap((rule) => (rule.kind === "adjust" ? !!rule.terms.until : []));
  if (lasts.at(-1) && lasts.includes(false)) return undefined;
  const mayShare = first >= 0 && rules.slice(first).some(({ kind }) => kind === "adjust" || kind === "set");
  return mayShare ? undefined : rules;
}

/** Whoever takes the option has to choose what the usual rule would have given. */
const chosenInstead = (usual: readonly Rule[]): Rule[] =>
  usual.flatMap((rule) =>
    (rule.kind === "take" || rule.kind === "set") && rule.name
      ? [{ kind: "pick", name: rule.name, terms: { method: "choice" } }]
      : [],
  );

const part: Parser<Rule[]> = oneOf(
  // "If desired, roll…", "Unless you already have one, roll…"
  phrase`${qualifier} , ${plain}`(
    (terms, rules) => qualify(rules, terms) ?? (terms.optional ? permitted(rules) : undefined),
  ),
  phrase`${plain} [,] with ${grants(GEAR)}`((first, rest) =>
    first.every((rule) => rule.kind === "set" && rule.name?.label === "Level")
      ? [...first, ...rest]
      : undefined,
  ),
  // "A, or you may choose to be old": A is for those who do not.
  phrase`${plain} [,] or [${YOU}] ${may}`((usual, [option]) =>
    option?.kind === "ask" ? [option, ...under(is(option.name), chosenInstead(usual), usual)] : undefined,
  ),
  map(separated(plain, AND), inTurn),
  map(separated(conditional, "[,] [and/but]"), (all) => all.flat()),
  // A condition after two clauses might cover both or one, so only a single clause takes it.
  phrase`[${YOU}] ${oneOf(must, amendments)} [,] ${proviso}`((rules, holds) => under(holds, rules)),
  story,
);

const OPENER =
  "[(first/next/then/finally/lastly/now/also/additionally/however/afterwards/and|after that|in addition|with any of these options) [,]]";

/** A whole sentence, without its full stop. */
export const sentence: Parser<Rule[]> = oneOf(
  // In "You still have the blade; add a sword to your options", the first half only says why it is offered.
  phrase`you ${tokensWhile(({ kind, word }) => kind === "word" && !RULE_VERBS.has(word) && !HEDGES.has(word))} ; ${plain}`(
    (_, rules) =>
      rules.every((rule) => rule.kind === "add" && /options$/.test(rule.terms.into?.label ?? ""))
        ? rules
        : undefined,
  ),
  phrase`${OPENER} ${optional(phrase`with ${blurb} in mind ,`(() => true))} ${part} ${many(phrase`; ${OPENER} [but] ${part}`(itself))}`(
    (_, first, rest) => (rest.length > 0 ? inTurn([first, ...rest]) : first),
  ),
);
