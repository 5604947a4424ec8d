// "Roll 3d6 seven times, in order", "Swap any two", "You must have one attribute of 15 or higher".
import { number } from "../../language/formula.ts";
import { count, FIND } from "../../notes/words/common.ts";
import {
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
import { mention, setTo } from "../formula.ts";
import type { AssignRule, Name, Rule, Terms } from "../model.ts";
import { joinTerms } from "../terms.ts";
import { signed } from "./arithmetic.ts";
import { diceFormula } from "./formulas.ts";
import { isScoreWord, name, theName } from "./names.ts";
import { amend, attached, tail, times } from "./qualifiers.ts";
import { CHOOSE, itself, LIST_SEPARATOR, RECORD, ROLL, THE, YOU, YOUR } from "./vocabulary.ts";

type Piece = Partial<Pick<AssignRule, "group" | "targets" | "array" | "terms">> & {
  /** It is about scores that another sentence names. */
  readonly isForEach?: true;
};

/** A list of two scores or more. */
export const members = oneOf(
  map(separated(theName, `(${LIST_SEPARATOR}|, [and] then [for])`), (all) =>
    all.length > 1 ? all : undefined,
  ),
);
const group = phrase`(${THE}|these|the following) ${optional(count)} ${name}`((_, found) => found);
const scoreGroup = map(group, (found) => (isScoreWord(found) ? found : undefined));
const spelledOut = oneOf(phrase`[:] { ${members} }`(itself), phrase`(:|-) ${members} [-]`(itself));

const anything = optional(tokensWhile(() => true));

/** The "four" of any sentence such as "Heroes have four main attributes, which…". */
export const sizeOfGroup: Parser<number> =
  phrase`${anything} (have/has/are/by) [just/only] ${count} ${name} ${anything}`((_, size, found) =>
    isScoreWord(found) && size > 1 ? size : undefined,
  );

/** Whom the scores are for. */
const receivers: Parser<Piece> = oneOf<Piece>(
  phrase`[each [of]|all [of]|every] ${group} ${spelledOut}`((found, targets) => ({ group: found, targets })),
  phrase`[each [of]] ${members}`((targets) => ({ targets })),
  phrase`(each [of]|all [of]|every) ${group}`((found) => ({ group: found })),
  map(scoreGroup, (found) => ({ group: found })),
  meaning("(each [one|of these/them]|them)", { isForEach: true }),
);

const PLACE = "(assign~/allocate~/place~/arrange~/distribute~/record~/assigning/allocating/recording)";
const THEM =
  "[them|[the/these/each/your/their] [three/four/five/six/seven/eight] [attribute/ability] (result~|total~|score~|roll~|number~)]";

const piece: Parser<Piece> = oneOf<Piece>(
  phrase`[,] (for|to|among|between|to ${FIND}) ${receivers}`(itself),
  map(spelledOut, (targets) => ({ targets })),
  phrase`in the following order ${members}`((targets) => ({ targets, terms: { order: "fixed" } })),
  map(times, (n) => ({ terms: { count: number(n) } })),
  map(attached, (terms) => ({ terms })),
  meaning(`[,] [and/then|and then] ${PLACE} ${THEM}`, {}),
);
const pieces = many(piece);

function assign(...all: readonly Piece[]): Rule[] | undefined {
  const terms = joinTerms(...all.map((each) => each.terms));
  const [targets, ...more] = all.flatMap((each) => (each.targets ? [each.targets] : []));
  const found = all.find((each) => each.group)?.group;
  const array = all.find((each) => each.array)?.array;
  const given = { ...(found && { group: found }), ...(targets && { targets }), ...(array && { array }) };
  return terms && more.length === 0 ? [{ kind: "assign", ...given, terms }] : undefined;
}

const die = map(diceFormula, (found): Piece => ({ terms: { die: found } }));
const array = map(separated(signed, LIST_SEPARATOR), (all): Piece | undefined =>
  all.length > 2 ? { array: all } : undefined,
);
const isForSeveral = ({ group: whom, targets, isForEach, terms }: Piece): boolean =>
  !!(whom ?? targets ?? isForEach ?? terms?.count ?? terms?.order);

const assignments = oneOf<Rule[]>(
  phrase`[${ROLL}] ${die} ${pieces}`((dice, rest) =>
    rest.some(isForSeveral) ? assign(dice, ...rest) : undefined,
  ),
  phrase`for ${receivers} ${pieces} [,] [${YOU}] (${ROLL}|assign them a score of) ${die} ${pieces}`(
    (whom, first, dice, rest) => assign(whom, ...first, dice, ...rest),
  ),
  phrase`(${FIND}|roll~ [for]) ${receivers} (by ${ROLL}|with|using) ${die} ${pieces}`((whom, dice, rest) =>
    assign(whom, dice, ...rest),
  ),
  phrase`${ROLL} ${count} sets/series of ${count} x ${die} [,/;] ${CHOOSE} [the] best [of the] ${optional(count)} [,/;] ${pieces}`(
    (bestOf, n, dice, _, rest) => assign(dice, { terms: { bestOf, count: number(n) } }, ...rest),
  ),
  phrase`${scoreGroup} are generated/rolled with ${die} ${pieces}`((found, dice, rest) =>
    assign({ group: found }, dice, ...rest),
  ),
  phrase`${PLACE} [the [following] (scores|numbers|values|array) [:]] ${array} ${pieces}`((all, rest) =>
    assign(all, ...rest),
  ),
  // Said apart from the roll, it completes the assignment before it.
  phrase`${PLACE} ${THEM} ${pieces}`((rest) => (rest.length > 0 ? assign(...rest) : undefined)),
);

const SCORES = "([ability/attribute] scores|attributes|abilities|stats|results)";
const AT_WILL = `[of ${YOUR} choice|[,] if desired]`;
const SWAP: Rule[] = [{ kind: "swap" }];

const swap = oneOf<Rule[]>(
  meaning(`(swap~|switch~) [any] two [of (${YOUR}|the)] [${SCORES}|of them] ${AT_WILL}`, SWAP),
  meaning(
    `[once all ${SCORES} are generated/rolled [,]] (two|2) [${SCORES}] (may|can) be swapped [around]`,
    SWAP,
  ),
  phrase`swap~ [any] two [of ${YOUR}] ${name}`((found) => [{ kind: "swap", group: found }]),
);

const floor = oneOf(phrase`of ${count} (or higher/more|+)`(itself), phrase`of at least ${count}`(itself));
const minimum = phrase`([at least] one|another) ${optional(name)} ${floor}`((found, score) => ({
  found,
  score,
}));
const require = (scores: number[], terms: Terms, found?: Name): Rule[] => [
  { kind: "require", ...(found && !isScoreWord(found) && { group: found }), scores, terms },
];

const SHORT = `if (not|${YOU} fall~ short) , (raise|increase)`;
const raisedTo = phrase`(one|another) [attribute|score] [of ${YOUR} choice/choosing] to ${count}`(itself);

/** The remedy for minimums that were not met. Binding checks that its numbers are those that were required. */
const raising = oneOf<Rule[]>(
  phrase`${SHORT} ${separated(raisedTo, "[,] (and [/ or]|or)")} [[,] as required/needed]`((scores) =>
    require(scores, { raise: true }),
  ),
  meaning(`${SHORT} ${SCORES} [of ${YOUR} choice] to meet (them|the/those minimums)`, amend({ raise: true })),
);

const MODIFIERS = `(each|${THE}) [ability/attribute] [score] modifier~ [(for|of) each (score|attribute|ability)] [as well]`;
const KEEP_MODIFIER = setTo({ label: "score modifier" }, mention({ label: "score mod" }));

/** Clauses that make and arrange scores. */
export const scoreClauses: Parser<Rule[]> = oneOf<Rule[]>(
  assignments,
  swap,
  phrase`require scores of ${separated(count, LIST_SEPARATOR)} ${optional(phrase`among ${name}`(itself))} ${tail}`(
    (scores, found, terms) => require(scores, terms, found),
  ),
  phrase`(have/has|need~) ${separated(minimum, LIST_SEPARATOR)}`((all) =>
    require(all.map(({ score }) => score), {}, all[0]?.found),
  ),
  meaning(`(${RECORD}|determine~) ${MODIFIERS}`, [{ ...KEEP_MODIFIER, terms: { each: true } }]),
  // Without names, the scores are described nearby.
  phrase`have/has [just/only] ${count} [main/core/basic] ${name} ${optional(spelledOut)}`(
    (size, found, all) =>
      (all ? all.length === size : isScoreWord(found))
        ? [{ kind: "group", name: found, ...(all ? { members: all } : { size }) }]
        : undefined,
  ),
  phrase`(determine|generate) ${members}`((all) =>
    all.length > 2 && all.every(({ label }) => /^\p{Lu}+$/u.test(label))
      ? [{ kind: "group", name: { label: "Scores" }, members: all }]
      : undefined,
  ),
);

/** Statements about scores. They have no "you" for a subject. */
export const scoreStatements: Parser<Rule[]> = oneOf<Rule[]>(
  raising,
  phrase`the group ${name} is ${members}`((found, all) => [{ kind: "group", name: found, members: all }]),
  phrase`[there are|the/this game uses] ${scoreGroup} (are [:]|:) ${members}`((found, all) => [
    { kind: "group", name: found, members: all },
  ]),
  phrase`(the|there are) ${optional(count)} ${name} [are [as follows]]`((size, found) =>
    isScoreWord(found) && size ? [{ kind: "group", name: found, size }] : undefined,
  ),
);
