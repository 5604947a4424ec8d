// "Reduce your Str by one", "+1 to any attribute", "Raise one score of your choice to 14".
import { number } from "../../language/formula.ts";
import type { Formula } from "../../language/model.ts";
import { count } from "../../notes/words/common.ts";
import {
  ahead,
  map,
  meaning,
  oneOf,
  type Parser,
  phrase,
  separated,
  words,
} from "../../notes/words/parser.ts";
import { negate } from "../formula.ts";
import type { AdjustRule, Name, Rule, Terms } from "../model.ts";
import { signed } from "./arithmetic.ts";
import { formula } from "./formulas.ts";
import { isMeasure, name, names, theName } from "./names.ts";
import { qualified } from "./qualifiers.ts";
import { CHOOSE, IS, itself, LIST_SEPARATOR, THE, YOUR } from "./vocabulary.ts";

/** The values that a change is for: those named, or `count` of a group. */
interface Changed {
  readonly all: readonly Name[];
  readonly terms: Terms;
}

/** The same change to each of the values. */
export const adjust = ({ all, terms }: Changed, by: Formula, how: "by" | "to" = "by"): AdjustRule[] =>
  all.map((found) => ({ kind: "adjust", name: found, how, amount: by, terms }));

const howMany = oneOf(
  phrase`[any] ${count} [different] [of ${THE}]`(itself),
  meaning("(any|an/a [single])", 1),
);
const someOf = phrase`${howMany} ${name} [of ${YOUR} (choice|choosing)]`((n, group): Changed => ({
  all: [group],
  terms: { count: number(n) },
}));
const each = (...all: Name[]): Changed => ({ all, terms: {} });
const changed = oneOf(
  someOf,
  phrase`[both] ${names}`((all) => each(...all)),
);

/** One or more in a list. */
export const several = (one: Parser<Rule[]>): Parser<Rule[]> =>
  map(separated(one, LIST_SEPARATOR), (all) => all.flat());

const points = phrase`[a/an] ${formula} [point~|bonus]`(itself);
// "Reduce it by -2" may mean up or down.
const taken = map(points, (by) => (by.kind === "number" && by.number < 0 ? undefined : negate(by)));
const withSign = phrase`[a] ${ahead(words("+/-"))} ${signed}`((_, n) => number(n));
const to = (by: Formula, what: Changed): Rule[] => adjust(what, by);

const bonus = oneOf(
  phrase`${withSign} [bonus/penalty] [to/on] ${changed}`(to),
  phrase`${name} ${withSign}`((found, by) => adjust(each(found), by)),
);

/** "+1 Str", "Dex -2", "+1 to any attribute": how a cell or list item states a bonus. */
export const bonuses: Parser<Rule[]> = oneOf(qualified(several(bonus)));

/** Clauses that change a value. */
export const adjustClauses: Parser<Rule[]> = oneOf<Rule[]>(
  phrase`(increase~|raise~) ${several(phrase`${changed} by ${points} [each]`(adjust))}`(itself),
  phrase`(reduce~|decrease~|lower~) ${several(phrase`${changed} by ${taken} [each]`(adjust))}`(itself),
  phrase`add~ ${several(phrase`${points} [each] to ${changed}`(to))}`(itself),
  phrase`subtract~ ${several(phrase`${taken} [each] from ${changed}`(to))}`(itself),
  phrase`lose~ ${count} [point~ of] ${changed}`((n, what) => adjust(what, number(-n))),
  phrase`(gain~|get~|receive~) ${count} [extra] [point~ of] ${changed}`((n, what) =>
    what.all.some(isMeasure) ? undefined : adjust(what, number(n)),
  ),
  phrase`(start~|begin~) with ${count} (more/extra/additional) ${changed}`((n, what) =>
    adjust(what, number(n)),
  ),
  phrase`(gain~|get~|receive~) ${bonuses}`(itself),
  phrase`(raise~|set~|change~) ${someOf} to ${formula}`((what, score) => adjust(what, score, "to")),
  phrase`${CHOOSE} ${someOf} to raise to ${formula}`((what, score) => adjust(what, score, "to")),
  phrase`change ${theName} ${oneOf(meaning("by", "by" as const), meaning("to", "to" as const))} ${formula}`(
    (found, how, by) => adjust(each(found), by, how),
  ),
);

/** "Your Luck increases by 1". */
export const adjustStatement: Parser<Rule[]> = qualified(
  phrase`${names} [each/both] (increase~|${IS} increased) by ${formula}`((all, by) =>
    adjust(each(...all), by),
  ),
);
