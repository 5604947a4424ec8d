// Purchases in order, each priced and checked on the sheet that those before it leave. It knows nothing of the funds.
import { BASE_RANK, type Formula, NEW_RANK } from "../../language/model.ts";
import { type Definition, newDefinition } from "../../language/scope.ts";
import { type Closed, Unknown } from "../../language/values.ts";
import { nameId } from "../../notes/names.ts";
import { asOne, wordsOf } from "../convert.ts";
import { evaluate, evaluateNumber, listOf, whyNot } from "../evaluate.ts";
import { type Frame, isWritten, RuleFault } from "../frame.ts";
import { judge } from "./prerequisites.ts";
import { type Ware, forked, type Offer, type Shop } from "./shop.ts";

/** The most that one ware can be raised to, or bought. */
export const MAX_RANK = 1_000;

/** The next rank of a ware. */
export interface Quote {
  readonly offer: Offer;
  readonly price: number;
  readonly closed?: string;
  /** Another purchase may open it. */
  readonly isWaiting?: boolean;
  /** The rule's own `where` closes it. */
  readonly isForOthers?: boolean;
  /** What only the player can judge. */
  readonly unchecked?: string;
  /** Why its price cannot be worked out. */
  readonly failure?: Error;
}

/** How many free ranks a purchase gives, and where they could go. */
export interface FreeRanks {
  readonly giver: Ware;
  readonly count: number;
  readonly open: readonly Ware[];
}

/** Ranks of one ware that were bought together, by one offer. */
export interface Line extends Pick<Quote, "offer" | "unchecked"> {
  readonly ware: Ware;
  readonly from: number;
  to: number;
  cost: number;
  readonly free?: FreeRanks & { readonly taken: readonly Ware[] };
}

/** A sum of fractions without its floating-point dust. */
export const tidy = (number: number): number =>
  (Number.isInteger(number) ? number : Number(number.toFixed(6))) + 0;

/** A purchase as an answer names it. */
export const pickOf = ({ ware, to }: Pick<Line, "ware" | "to">): string =>
  ware.form === "once" ? ware.label : `${ware.label} ${to}`;

/** A purchase as a person reads it. */
export const describeLine = (line: Line): string =>
  line.ware.form === "repeated" && line.to === 1 ? line.ware.label : pickOf(line);

type Tally = Record<"count" | "peaks" | "worth", number>;

const local = (label: string): Definition => ({ ...newDefinition(label, "number"), isLocal: true });
const [NEW, BASE] = [local(NEW_RANK), local(BASE_RANK)];

export class Ledger {
  readonly lines: Line[] = [];
  total = 0;
  /** The part of the total that is rounded up. */
  toRound = 0;
  /** On a sheet of its own, which has the purchases so far. */
  private readonly frame: Frame;
  private readonly ranks = new Map<Ware, number>();
  private readonly floors = new Map<Ware, number>();
  private readonly lastLines = new Map<Ware, Line>();
  /** What counts toward the limits on all the wares of a name together. */
  private readonly tallies = new Map<string, Tally>();

  /** `freeRanksOf` gives the labels of the wares that free ranks go to. */
  constructor(
    readonly shop: Shop,
    private readonly freeRanksOf: (free: FreeRanks) => readonly string[] = () => [],
  ) {
    const frame = forked(shop.frame);
    this.frame = { ...frame, locals: new Map([...(frame.locals ?? []), [NEW.key, NEW], [BASE.key, BASE]]) };
    for (const ware of shop.wares) if (ware.form === "ranked") this.setNumber(ware.value, ware.held);
    for (const ware of shop.wares) if (ware.held > 0) this.tallyOf(this.sellerOf(ware, ware.held)).count++;
  }

  /** Its lines as an answer names them. */
  get picks(): string[] {
    return this.lines.map(pickOf);
  }

  rank(ware: Ware): number {
    return this.ranks.get(ware) ?? ware.held;
  }

  /** Its rank before any was bought here. */
  floor(ware: Ware): number {
    return this.floors.get(ware) ?? ware.held;
  }

  private tallyOf({ name }: Offer): Tally {
    const tally = this.tallies.get(name) ?? { count: 0, peaks: 0, worth: 0 };
    this.tallies.set(name, tally);
    return tally;
  }

  private setNumber(value: Definition, to: number): void {
    const slot = this.frame.state.sheet.write(value);
    slot.base = to;
    slot.changes.length = 0;
  }

  /** The frame in which an offer's formulas are about one rank of a ware, until this is called again. */
  private at(ware: Ware, rank: number, { instruction }: Offer): Frame {
    this.setNumber(NEW, rank);
    this.setNumber(BASE, rank - ware.bonus);
    return Object.assign(this.frame, { it: ware.picked, instruction });
  }

  /** A price by rank may have an end, as a table of costs has. */
  private priceOf(offer: Offer, frame: Frame): number | Closed | Unknown | RuleFault {
    try {
      return offer.priceOf(frame);
    } catch (error) {
      if (offer.rule.ranks && ((error instanceof Unknown && !error.isComing) || error instanceof RuleFault))
        return error;
      throw error;
    }
  }

  /** The limit that one more rank would pass. */
  private breach(ware: Ware, offer: Offer, price: number): string | undefined {
    const [{ rule, name }, rank, tally] = [offer, this.rank(ware) + 1, this.tallyOf(offer)];
    const limitOf = (formula?: Formula): number =>
      formula ? evaluateNumber(formula, this.at(ware, rank, offer)) : Infinity;
    const [peak, raise, count] = [limitOf(rule.peak), limitOf(rule.raise), limitOf(rule.count)];
    const [peaks, worth] = [limitOf(rule.peaks), limitOf(rule.worth)];
    const most = Math.min(limitOf(rule.max), limitOf(rule.ceiling), peak);
    if (rank > most)
      return rule.ranks ? `it may not pass rank ${most}` : `you may have at most ${most} of it`;
    if (rank - this.floor(ware) > raise) return `${name} may be raised by at most ${raise} each`;
    if (rank === 1 && tally.count >= count) return `you may have at most ${count} of these ${name}`;
    if (rank === peak && tally.peaks >= peaks)
      return `at most ${peaks} of your ${name} may reach rank ${peak} here`;
    const sum = tidy(tally.worth + Math.abs(price));
    if (price === 0 || sum <= worth) return undefined;
    return `${name} may be worth at most ${worth}, and this makes ${sum}`;
  }

  /** The first offer whose tests pass, or else the last, and why they do not. */
  private offerFor(ware: Ware, rank: number): { offer: Offer; why?: string } {
    const { offers } = ware;
    let why: string | undefined;
    const open = offers.find((offer) =>
      offer.tests.every((test) => !(why = whyNot(test, this.at(ware, rank, offer)))),
    );
    return open ? { offer: open } : { offer: offers.at(-1) ?? offers[0], why };
  }

  /** The offer that one rank of a ware goes by. */
  private sellerOf(ware: Ware, rank: number): Offer {
    return ware.offers.length > 1 ? this.offerFor(ware, rank).offer : ware.offers[0];
  }

  /** The next rank, at the price that holds now. Throws `Unknown`. */
  quote(ware: Ware): Quote {
    const rank = this.rank(ware) + 1;
    const { offer, why } = this.offerFor(ware, rank);
    const frame = this.at(ware, rank, offer);
    const { requires } = offer.rule;
    // A ware that a written rule leaves out need not have what its price reads.
    const known = why && isWritten(frame) ? 0 : this.priceOf(offer, frame);
    const price = typeof known === "number" ? known : 0;
    if (rank > 1 && offer.rule.once) return { offer, price, closed: "you have it already" };
    if (rank > MAX_RANK) return { offer, price, closed: `${MAX_RANK} is the limit for any one ware` };
    if (why) return { offer, price, closed: why, isWaiting: true, isForOthers: true };
    const { unmet, unchecked } = requires
      ? judge(wordsOf(asOne(evaluate(requires, frame), frame)), this.shop.isOption, frame)
      : {};
    if (unmet) return { offer, price, closed: `it needs ${unmet}`, isWaiting: true };
    const closed =
      this.breach(ware, offer, price) ??
      (typeof known === "number" ? undefined : known.reason.replace(/\.$/, ""));
    return { offer, price, closed, unchecked, failure: known instanceof Error ? known : undefined };
  }

  /** The lowest rank that a ware can be sold down to. */
  least(ware: Ware): number {
    const floor = this.floor(ware);
    if (!ware.offers.some(({ rule }) => rule.least)) return floor;
    const offer = this.sellerOf(ware, floor);
    const { least } = offer.rule;
    return least ? Math.min(floor, evaluateNumber(least, this.at(ware, floor, offer)) + ware.bonus) : floor;
  }

  private setRank(ware: Ware, rank: number, offer: Offer): void {
    if (rank === 1 && this.rank(ware) === 0) this.tallyOf(offer).count++;
    this.ranks.set(ware, rank);
    if (offer.list) (this.frame.state.sheet.write(offer.list).picks ??= []).push(ware.picked);
    else this.setNumber(ware.value, rank);
  }

  private freeRanks(ware: Ware, offer: Offer): Line["free"] {
    const { rule } = offer;
    if (!rule.freeRanks || !rule.freeIn) return undefined;
    const frame = this.at(ware, 1, offer);
    const next = (each: Ware): Offer => this.sellerOf(each, this.rank(each) + 1);
    const count = evaluateNumber(rule.freeRanks, frame);
    const listed = listOf(rule.freeIn, frame).picks.map(({ entry }) => nameId(entry.label));
    const open = listed
      .flatMap((id) => this.shop.wares.find((each) => each.form === "ranked" && each.id === id) ?? [])
      .filter((each) => !(rule.untrained && this.rank(each) > 0) && !this.breach(each, next(each), 0));
    const ids = this.freeRanksOf({ giver: ware, count, open }).map(nameId);
    const taken = open.filter(({ label }) => ids.includes(nameId(label))).slice(0, count);
    for (const each of taken) {
      this.setRank(each, this.rank(each) + 1, next(each));
      this.floors.set(each, this.rank(each));
    }
    return { giver: ware, count, open, taken };
  }

  /** Buys the rank that was quoted, or with `by` -1 sells one. */
  raise(ware: Ware, { offer, price, unchecked }: Quote, by = 1): void {
    const [from, to] = [this.rank(ware), this.rank(ware) + by];
    this.setRank(ware, to, offer);
    const last = this.lastLines.get(ware);
    // A rank joins the ware's last line only where nothing that was bought since could have changed its price.
    const isLive = offer.reads.some((key) => key.startsWith("*") || this.shop.writes.has(key));
    const joins = last?.offer === offer && last.to === from && (!isLive || last === this.lines.at(-1));
    const line = joins
      ? last
      : { ware, offer, unchecked, from, to, cost: 0, free: this.freeRanks(ware, offer) };
    if (!joins) this.lines.push(line);
    this.lastLines.set(ware, line);
    line.to = to;
    line.cost += price;
    this.total += price;
    const { rounds, peak } = offer.rule;
    if (rounds) this.toRound += price;
    if (by < 0) return;
    this.tallyOf(offer).worth += Math.abs(price);
    if (peak && to === evaluateNumber(peak, this.at(ware, to, offer))) this.tallyOf(offer).peaks++;
  }

  /** Sells a rank from below the floor, which `least` allows. */
  lower(ware: Ware): void {
    const offer = this.sellerOf(ware, this.rank(ware));
    const price = this.priceOf(offer, this.at(ware, this.rank(ware), offer));
    this.raise(ware, { offer, price: typeof price === "number" ? -price : 0 }, -1);
  }

  /** The wares that are below their minimum, and what to say of each. */
  shortfalls(): { ware: Ware; reason: string }[] {
    return this.shop.wares.flatMap((ware) => {
      if (!ware.offers.some(({ rule }) => rule.min)) return [];
      const rank = this.rank(ware);
      const { offer, why } = this.offerFor(ware, rank);
      const frame = this.at(ware, rank, offer);
      const least = offer.rule.min && !why ? evaluateNumber(offer.rule.min, frame) : -Infinity;
      return rank < least ? { ware, reason: `${ware.label} must be at least ${least}, and is ${rank}.` } : [];
    });
  }
}
