// Spends a budget at random, legally.
import type { Chance } from "../chance.ts";
import { isSame } from "../convert.ts";
import { evaluate, listOf } from "../evaluate.ts";
import type { Ledger, Quote } from "./ledger.ts";
import type { Purse } from "./purse.ts";
import type { Ware } from "./shop.ts";

/** More closed wares than this are tried again only when all the others have been, so that time grows with the list. */
const MAX_RETRIED = 100;

/** Goes on from the ledger as it stands. It takes income only to pay off a debt, and no thing twice. */
export function spendAtRandom(ledger: Ledger, purse: Purse, chance: Chance): void {
  const { wares, frame } = ledger.shop;

  /** Buys up to `most` of what is `wanted`, in random order. What another purchase may open is tried again. */
  function buy(among: readonly Ware[], wanted: (quote: Quote) => boolean, most = Infinity): void {
    const pool = among.filter((ware) => ware.form === "ranked" || ledger.rank(ware) === 0);
    const waiting: Ware[] = [];
    let hasBought = false;
    while (pool.length > 0 && most > 0) {
      const at = chance.among(pool.length);
      const ware = pool[at] as Ware;
      const quote = ledger.quote(ware);
      const isBought = !quote.closed && !quote.unchecked && wanted(quote);
      if (!isBought || ware.form !== "ranked") {
        pool[at] = pool.at(-1) as Ware;
        pool.pop();
      }
      if (isBought) {
        ledger.raise(ware, quote);
        most--;
        hasBought = true;
      } else if (quote.isWaiting || ware.offers.length > 1) waiting.push(ware);
      if (hasBought && (waiting.length <= MAX_RETRIED || pool.length === 0)) {
        for (const each of waiting.splice(0)) pool.push(each);
        hasBought = false;
      }
    }
  }

  for (let below = ledger.shortfalls(); below.length > 0; below = ledger.shortfalls()) {
    if (below.some(({ ware }) => ledger.quote(ware).closed)) break;
    for (const { ware } of below) ledger.raise(ware, ledger.quote(ware));
  }
  const isInDebt = (): boolean => purse.shortfall(purse.left(ledger)) > 0;
  if (isInDebt()) buy(wares, ({ price }) => price < 0 && isInDebt());
  const reserve = purse.reserve(purse.left(ledger));
  const canPay = (quote: Quote): boolean => purse.left(ledger, quote) >= reserve;

  for (const offer of ledger.shop.offers) {
    const { usually } = offer.rule;
    if (!usually) continue;
    const own = wares.filter(({ offers }) => offers.includes(offer));
    const isWanted = (quote: Quote): boolean => quote.offer === offer && canPay(quote);
    const count = evaluate(usually, { ...frame, instruction: offer.instruction });
    if (typeof count === "number")
      buy(own, isWanted, count - ledger.lines.filter((line) => line.offer === offer).length);
    else
      for (const usual of listOf(usually, frame).picks)
        buy(
          own.filter(({ picked }) => isSame(picked, usual)),
          isWanted,
          1,
        );
  }
  buy(
    wares.filter(({ offers }) => offers.some(({ rule }) => !rule.usually)),
    (quote) => !quote.offer.rule.usually && quote.price > 0 && canPay(quote),
  );
}
