// Amounts that depend on a condition: "10 (+1 if shield)", "2 for a man and 1 otherwise".
import { hasDice } from "../../language/effects.ts";
import { number } from "../../language/formula.ts";
import type { Formula } from "../../language/model.ts";
import { count } from "../../notes/words/common.ts";
import { lazy, map, oneOf, optional, type Parser, phrase, separated } from "../../notes/words/parser.ts";
import { byCases, type Case, onlyIf } from "../formula.ts";
import { arithmetic, type Operand, plusOrMinus } from "./arithmetic.ts";
import { condition, labelCondition } from "./conditions.ts";
import { name } from "./names.ts";

const inner: Parser<Formula> = lazy(() => formula);
const proviso = oneOf(
  phrase`if ${condition}`((when) => when),
  phrase`(with|for) ${labelCondition}`((when) => when),
);

const plainCase = oneOf<Case>(
  phrase`${inner} if ${condition}`((then, when) => ({ when, then })),
  phrase`otherwise ${inner}`((then) => ({ then })),
);
const bonus = phrase`{ ${plusOrMinus} ${count} ${proviso} }`((operator, n, when): Operand => [
  operator,
  onlyIf(when, number(n)),
]);

/** Arithmetic on numbers, dice and names. */
export const formula: Parser<Formula> = arithmetic(
  [phrase`{ ${separated(plainCase, ",/;")} }`(byCases)],
  [bonus],
);

/** A formula that rolls dice. */
export const diceFormula: Parser<Formula> = map(formula, (found) => (hasDice(found) ? found : undefined));

const labelledCase = phrase`${formula} ${oneOf(
  proviso,
  phrase`{ [for|if] ${labelCondition} }`((when) => when),
)}`((then, when): Case => ({ when, then }));
const BETWEEN = "(,|;|[,/;] (or|and|but))";
const lastCase = oneOf<Case>(
  phrase`${BETWEEN} ${formula} (otherwise|for (anyone|everyone) else)`((then) => ({ then })),
  phrase`${BETWEEN} ${formula} { [for] [all] (other|others) ${optional(name)} }`((then) => ({ then })),
);

/** A formula, or one for each case: "11 (manual) or 12 (random)". */
export const amount: Parser<Formula> = oneOf<Formula>(
  phrase`${separated(labelledCase, BETWEEN)} ${optional(lastCase)}`((cases, last) =>
    last || cases.length > 1 ? byCases(last ? [...cases, last] : cases) : undefined,
  ),
  formula,
);
