// A price formula in the budget's own coin.
import { cached, cachedByText } from "../../notes/cached.ts";
import { coinOfColumn, priceIn, ratesIn, worthOf } from "../../data/coins.ts";
import { keysIn } from "../../language/effects.ts";
import { hasSlots, number, withChildren } from "../../language/formula.ts";
import type { BuyRule, Formula } from "../../language/model.ts";
import { Closed, isMany, type Picked } from "../../language/values.ts";
import { asOne, describe, wordsOf } from "../convert.ts";
import { evaluate, evaluateNumber, holds } from "../evaluate.ts";
import { faultIn, type Frame } from "../frame.ts";

/** The prices of a rule that reads nothing of the sheet for them, which every run shares. */
const fixedPrices = cached((_: BuyRule) => new WeakMap<Picked, number | Closed>());

/** Gives the price of `frame.it` by a rule, or why it has none. Throws `Unknown`. */
export function pricer(rule: BuyRule, budget: string, shop: Frame): (frame: Frame) => number | Closed {
  const written = rule.rates && asOne(evaluate(rule.rates, shop), shop);
  const rates = written ? ratesIn(wordsOf(written)) : [];
  if (!rates) throw faultIn(shop, `${describe(written ?? "")} is no rate, such as "1 gp = 10 sp = 100 cp".`);
  const worth = cachedByText((coin) => worthOf(coin, budget, rates));

  function work(frame: Frame): number | Closed {
    let closed: string | undefined;
    /** A formula with each price that it reads as a plain number, since "5 sp" is not 5. */
    function converted(part: Formula): Formula {
      if (part.kind === "if") return converted(holds(part.when, frame) ? part.then : part.otherwise);
      const isArithmetic = part.kind === "call" && /^(?:min|max|abs|floor|ceil|round)$/.test(part.call);
      if (isArithmetic || part.kind === "operation") return withChildren(part, converted);
      const value = evaluate(part, frame);
      if (typeof value !== "object" || isMany(value)) return typeof value === "number" ? number(value) : part;
      const price = priceIn(wordsOf(value));
      const coin = price?.coin ?? coinOfColumn(value.item?.title ?? "");
      const rate = coin ? worth(coin) : 1;
      if (price && rate !== undefined) return number(price.amount * rate);
      closed ??= price
        ? `it is priced in ${coin}, and no rate says what that is in ${budget}`
        : "its list gives no plain price for it";
      return part;
    }
    const plain = converted(rule.price);
    return closed ? new Closed(closed) : evaluateNumber(plain, frame);
  }

  if (hasSlots(rule.budget.label) || keysIn([rule.price, rule.rates ?? rule.price], shop.scope).length > 0)
    return work;
  const known = fixedPrices(rule);
  return (frame) => {
    const it = frame.it as Picked;
    return known.get(it) ?? (known.set(it, work(frame)).get(it) as number | Closed);
  };
}
