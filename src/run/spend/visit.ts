// One shop in one run: its question, and the ledger of its answer.
import { RollbookError } from "../../error.ts";
import { nameId, propertyName } from "../../notes/names.ts";
import { type Asking, Refusal } from "../decisions.ts";
import type { Frame } from "../frame.ts";
import type { Ask, Ware as Shown } from "../model.ts";
import { detailOf } from "../rules/options.ts";
import { spendAtRandom } from "./auto.ts";
import { askFreeRanks, freeRanksSoFar } from "./free-ranks.ts";
import { Ledger, type Quote, tidy } from "./ledger.ts";
import { fill, fillAll, type Order, orderReader } from "./orders.ts";
import type { Purse } from "./purse.ts";
import { describeLedger } from "./receipt.ts";
import type { Shop, Ware } from "./shop.ts";

export class Visit {
  readonly asking: Asking;
  ledger: Ledger;
  /** The wares that are for other characters, as the shop opens. */
  readonly forOthers: ReadonlySet<Ware>;
  private isRandom = false;
  private readonly orderOf: (pick: string) => Order | undefined;
  /** Why the purchases that were kept cannot stand. */
  private problem?: string;

  /** Throws `Unknown` if a price, a condition or a limit is not known. */
  constructor(
    readonly shop: Shop,
    private readonly purse: Purse,
    readonly frame: Frame,
  ) {
    const { decisions, sheet } = frame.state;
    // What is bought or found after creation joins the same list, and has the same fields.
    for (const { picked, offers } of shop.wares.filter(({ form }) => form === "repeated")) {
      sheet.wares.set(nameId(picked.entry.label), picked);
      for (const { list } of offers) if (list) sheet.openList(list);
    }
    this.orderOf = orderReader(shop);
    this.ledger = this.emptyLedger();
    const quotes = shop.wares.map((ware) => this.ledger.quote(ware));
    this.forOthers = new Set(shop.wares.filter((_, at) => quotes[at]?.isForOthers));
    // A price that can be worked out for no ware is a fault of its rule.
    const priced = new Set(quotes.flatMap((each) => (each.failure || each.isForOthers ? [] : each.offer)));
    const { failure } = quotes.findLast((each) => each.failure && !priced.has(each.offer)) ?? {};
    if (failure) throw failure;
    const { label } = shop.budget;
    const key = decisions.key(`buy:${propertyName(shop.name)}`);
    // A budget's last shop also answers to the budget's name.
    const isTyped = (name: string): boolean => decisions.given.peek(name) !== undefined;
    const isByBudget = isTyped(label) && !isTyped(shop.name) && purse.isLast;
    const verb = quotes.some(({ price }) => price < 0) ? "Take" : "Buy";
    this.asking = {
      key,
      name: isByBudget ? label : shop.name,
      prompt: shop.name === label ? `Spend your ${label}` : `${verb} ${shop.name}`,
      most: Infinity,
      mayBeEmpty: true,
      ask: () => this.ask(),
      fits: (part) => !!this.orderOf(part),
      check: (picks) => this.check(picks, !decisions.stored(key)?.unfinished),
      keep: (picks, whole) => this.keep(picks, whole),
    };
  }

  private emptyLedger(): Ledger {
    return new Ledger(this.shop, (free) => freeRanksSoFar(free, this.isRandom, this.frame));
  }

  private ordersOf(picks: readonly string[]): Order[] {
    return picks.flatMap((pick) => this.orderOf(pick) ?? []);
  }

  private refusalOf(ledger: Ledger, isFinished: boolean): string | undefined {
    return (
      this.purse.refusal(ledger, isFinished) ?? (isFinished ? ledger.shortfalls()[0]?.reason : undefined)
    );
  }

  /** Prices the picks from the start. If they are legal, they are the shop's ledger. */
  private check(picks: readonly string[], isFinished: boolean): readonly string[] | Refusal {
    const stray = picks.find((pick) => !this.orderOf(pick));
    if (stray !== undefined) return new Refusal(`"${stray}" is not on sale here.`);
    const ledger = this.emptyLedger();
    const refusal = fillAll(ledger, this.ordersOf(picks)) ?? this.refusalOf(ledger, isFinished);
    if (!refusal) this.ledger = ledger;
    return refusal ? new Refusal(refusal) : ledger.picks;
  }

  /** Keeps purchases that are no longer legal for the player to trim. An automatic answer keeps those that are. */
  private keep(picks: readonly string[], whole = false): readonly string[] {
    const ledger = (this.ledger = this.emptyLedger());
    const isLegal = (quote: Quote): boolean =>
      !quote.closed && (quote.price <= 0 || this.purse.left(ledger, quote) >= 0);
    const isAllowed = this.frame.state.input.auto && !whole ? isLegal : () => true;
    for (const order of this.ordersOf(picks)) fill(ledger, order, isAllowed);
    const checked = this.check(ledger.picks, false);
    this.problem = checked instanceof Refusal ? checked.reason : undefined;
    return this.ledger.picks;
  }

  private ask(): Ask {
    const { ledger, purse, shop, problem } = this;
    const currency = shop.budget.label;
    const wares = [...shop.wares.filter((ware) => !this.forOthers.has(ware)), ...this.forOthers].map(
      (ware): Shown => {
        const { entry, item } = ware.picked;
        const quote = ledger.quote(ware);
        const [rank, floor, least] = [ledger.rank(ware), ledger.floor(ware), ledger.least(ware)];
        const short = quote.price > 0 ? purse.shortfall(purse.left(ledger, quote)) : 0;
        const thing = ware.form === "repeated" && {
          list: (quote.offer.list ?? ware.value).key,
          label: entry.label,
          closed: quote.closed,
        };
        return {
          ...entry,
          label: ware.label,
          group: item?.group ?? quote.offer.name,
          rank,
          floor,
          ...(least < floor && { least }),
          ranked: ware.form !== "once",
          price: tidy(quote.price),
          closed: quote.closed ?? (short > 0 ? `you are ${short} ${currency} short` : undefined),
          ...(thing && { thing: { ...thing, detail: item && detailOf(item) } }),
        };
      },
    );
    const { picks } = ledger;
    return { kind: "shop", currency, left: purse.left(ledger), wares, picks, ...(problem && { problem }) };
  }

  private answerAtRandom(): void {
    const { ledger, purse, frame } = this;
    frame.state.decisions.automatic(this.asking.key, (chance) => {
      this.isRandom = true;
      spendAtRandom(ledger, purse, chance);
      this.isRandom = false;
      return ledger.picks;
    });
    const refusal = this.refusalOf(ledger, true);
    if (refusal) throw new RollbookError(refusal);
  }

  /** Settles the purchases, or stops the run at the shop. */
  settle(): void {
    const { asking, frame } = this;
    const { key, name } = asking;
    const { decisions, input } = frame.state;
    const isAnswered = !!decisions.answerTo(asking, frame) && !decisions.stored(key)?.unfinished;
    if (!isAnswered && !input.auto) decisions.stopAt(asking, frame);
    if (!isAnswered) this.answerAtRandom();
    const result = describeLedger(this.ledger);
    decisions.record(frame, { key, name, by: isAnswered ? "player" : "auto", result }, asking);
    askFreeRanks(this.ledger.lines, frame);
    if (this.ledger.lines.some(({ free }) => free)) this.check(this.ledger.picks, true);
  }
}
