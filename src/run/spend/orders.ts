// An answer's picks as purchases: "Brawn 3", "Grit", "Torch 4".
import { indexBy } from "../../notes/cached.ts";
import { nameId } from "../../notes/names.ts";
import { type Ledger, MAX_RANK, pickOf, type Quote } from "./ledger.ts";
import type { Ware, Shop } from "./shop.ts";

export interface Order {
  /** More than one where lists share a name. */
  readonly wares: readonly Ware[];
  /** With none, one more than it has. */
  readonly rank?: number;
}

/**
 * Gives what a pick asks for, if it names one of the shop's wares: by a label, which wares of several lists may
 * share, or else by a label without its brackets or its "bonus", or by a value's short name.
 */
export function orderReader({ wares, frame }: Shop): (pick: string) => Order | undefined {
  const index = new Map([
    ...indexBy(wares, ({ picked }) => [nameId(picked.entry.label.replace(/\s*\(.*\)$| bonus$/i, ""))]),
    ...indexBy(wares, ({ label, id }) => [...new Set([nameId(label), id])]),
  ]);
  const named = (label: string): Ware[] | undefined =>
    index.get(nameId(label)) ?? index.get(nameId(frame.scope.find({ label })?.label ?? ""));
  return (pick) => {
    const [, label, rank] = /^(.+?)\s+(?:rank |[x×+])?(-?\d+)$/i.exec(pick.trim()) ?? [];
    const ranked = label === undefined ? undefined : named(label);
    const whole = ranked?.[0] && ranked[0].form !== "once" ? undefined : named(pick);
    return whole ? { wares: whole } : ranked && { wares: ranked, rank: Number(rank) };
  };
}

/** Buys the ranks of an order for as long as each `isAllowed`. Gives the reason if it stops short. */
export function fill(
  ledger: Ledger,
  { wares, rank }: Order,
  isAllowed = (quote: Quote): boolean => !quote.closed,
): string | undefined {
  const ware = (wares.length > 1 && wares.find((each) => !ledger.quote(each).closed)) || wares[0];
  if (!ware || wares.some(({ id }) => id !== ware.id))
    return `Say which: ${wares.map(({ label }) => label).join(", ")}.`;
  const from = ledger.rank(ware);
  const to = rank ?? from + 1;
  const refused = `${ware.label}${rank === undefined ? "" : ` ${to}`} cannot be bought`;
  if (to < from && (from > ledger.floor(ware) || to < ledger.least(ware)))
    return `${refused}: ${pickOf({ ware, to: from })} cannot be lowered${ledger.least(ware) < from ? " that far" : ""}.`;
  while (ledger.rank(ware) > to) ledger.lower(ware);
  while (ledger.rank(ware) < to) {
    const quote = ledger.quote(ware);
    if (!isAllowed(quote) || ledger.rank(ware) >= (ware.form === "once" ? 1 : MAX_RANK))
      return `${refused}: ${quote.closed}.`;
    ledger.raise(ware, quote);
  }
  return undefined;
}

/** Buys the orders in turn. Those that fail are tried again for as long as others go through. */
export function fillAll(ledger: Ledger, orders: readonly Order[]): string | undefined {
  const reasons = orders.map((order) => fill(ledger, order));
  const failed = orders.filter((_, at) => reasons[at]);
  return failed.length < orders.length ? fillAll(ledger, failed) : reasons[0];
}
