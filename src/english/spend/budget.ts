// Which value a currency is, and where it comes from when no rule of the page gives it.
import { isBareUnit, priceIn, sameCoin } from "../../data/coins.ts";
import { layoutOf } from "../../data/grids.ts";
import type { Passage } from "../../data/model.ts";
import { keysIn } from "../../data/names.ts";
import { allOf, combine, number } from "../../language/formula.ts";
import type { Comparison, Formula } from "../../language/model.ts";
import { nameId } from "../../notes/names.ts";
import { aliasesIn } from "../../notes/properties.ts";
import { entriesOf } from "../bind/entries.ts";
import type { Bound, Entry, Page } from "../bind/model.ts";
import { writesOf } from "../effects.ts";
import { byCases, type Case, mention, setTo } from "../formula.ts";
import { gridsIn } from "../lookup/facts.ts";
import { listingOfNames } from "../lookup/listing.ts";
import { factAbout } from "../lookup/results.ts";
import { passagesNamed } from "../lookup/search.ts";
import type { Name, Rule } from "../model.ts";
import type { Definition, Scope } from "../scope.ts";
import { among } from "../terms.ts";

/** A currency's names, and the passages that are about it. */
export function currencyOf(
  { label }: Name,
  { notebook, note }: Page,
): { names: string[]; passages: Passage[] } {
  return notebook.remember(`currency ${label} from ${note.path}`, () => {
    for (const batch of passagesNamed(notebook, note, label)) {
      const passages = batch.filter((each) => each.note !== note);
      const whole = passages.filter((each) => each.blocks === each.note.blocks);
      if (passages.length > 0)
        return {
          names: [...whole.flatMap((each) => [each.note.name, ...aliasesIn(each.note.properties)]), label],
          passages,
        };
    }
    return { names: [label], passages: [] };
  });
}

/** The numbers that could be a budget. */
export const amountsOf = ({ scope }: Page): Definition[] =>
  scope.definitions.filter(
    ({ kind, group, shelf }) => (kind === "number" || kind === "any") && !group && !shelf,
  );

/** The value that a currency is, by any of its names. */
export function budgetNamed(currency: Name, page: Page): Definition | undefined {
  const amounts = amountsOf(page);
  const exact = page.scope.find(currency);
  if (exact && amounts.includes(exact)) return exact;
  const only = (all: readonly Definition[]): Definition | undefined =>
    all.length === 1 ? all[0] : undefined;
  if (isBareUnit(currency.label)) {
    const unit = nameId(currency.label).replace(/^pt$/, "point");
    return only(
      amounts.filter(({ label }) => nameId(label).endsWith(` ${unit}`) && !/^(?:hit|unspent) /i.test(label)),
    );
  }
  const called = (names: readonly string[]): Definition | undefined =>
    only(amounts.filter(({ label }) => names.some((name) => sameCoin(name, label))));
  return called([currency.label]) ?? called(currencyOf(currency, page).names);
}

interface Allowance {
  readonly by: Name;
  readonly cases: readonly Case[];
  readonly levels: readonly Name[];
}

const MAX_LEVELS = 200;

/** The table that gives a budget by some other number, as starting points by power level. */
export function allowanceOf(currency: Name, page: Page): Allowance | undefined {
  const { names, passages } = currencyOf(currency, page);
  const grids = [...passages, page.note].flatMap(({ blocks }) => gridsIn(blocks));
  const isBudget = (title: string): boolean =>
    names.some((name) => sameCoin(name, title)) ||
    (isBareUnit(title) && grids.length === 1 && passages.length > 0);
  for (const grid of grids) {
    const rows = layoutOf(grid).rows.map(({ cells }) => cells);
    const [by, ...others] = rows[0]?.map(({ column }) => column) ?? [];
    const at = 1 + others.findIndex(isBudget);
    // In a table of advancement, the points are what a level takes and not what it gives.
    if (!by || at === 0 || rows.length > MAX_LEVELS || /^(?:level|lvl|score|rank|rating)$/i.test(by))
      continue;
    const ranges = rows.flatMap(([level]) => keysIn(level?.text.plain ?? "")?.[0] ?? []);
    const amounts = rows.flatMap((cells) => priceIn(cells[at]?.text.plain ?? "")?.amount ?? []);
    if (ranges.length < rows.length || amounts.length < rows.length) continue;
    const bound = (comparison: Comparison, to: number): Formula[] =>
      Number.isFinite(to) ? [combine(comparison, mention({ label: by }), number(to))] : [];
    const cases = ranges.map(({ low, high }, i) => ({
      when: allOf([...bound(">=", low), ...bound("<=", high)]),
      then: number(amounts[i] ?? NaN),
    }));
    const levels = ranges.every(({ low, high }) => low === high)
      ? ranges.map(({ low }) => ({ label: String(low) }))
      : [];
    return { by: { label: by }, cases, levels };
  }
  return undefined;
}

/** Adds a budget that a table gives, and the number that it goes by, to the scope. */
export function declareAllowance(currency: Name, page: Page): void {
  const allowance = !budgetNamed(currency, page) && allowanceOf(currency, page);
  if (!allowance) return;
  if (!page.scope.find(allowance.by)) page.scope.define(allowance.by, "number");
  page.scope.define({ label: currencyOf(currency, page).names[0] ?? currency.label }, "number");
}

/** Gives a sentence a rule that only a new character needs. */
function imply(bound: Bound, rule: Rule, isFirst: boolean, page: Page): void {
  if (page.scope.isForPlay) return;
  bound.leaves.splice(isFirst ? 0 : bound.leaves.length, 0, { rule, when: [] });
  if (bound.reading === "text") bound.reading = "rule";
}

/** Makes sure that some rule gives `by`, and that a choice of it is among the table's rows. Gives its sentence. */
function settleLevel({ by, levels }: Allowance, bounds: readonly Bound[], user: Bound, page: Page): Bound {
  const maker = makerOf(page.scope.find(by), bounds, page.scope);
  const listing = listingOfNames(levels, { path: page.note.path, line: user.unit.line });
  const source = levels.length > 0 ? among(listing) : ({ kind: "text" } as const);
  if (maker?.rule.kind === "pick" && maker.rule.source?.kind === "text")
    maker.rule = { ...maker.rule, source };
  if (maker) return maker.bound;
  const isTitled = ({ part }: Bound): boolean =>
    part.kind !== "intro" && nameId(part.title).includes(nameId(by.label));
  const home = bounds.slice(0, bounds.indexOf(user)).find(isTitled) ?? user;
  imply(home, { kind: "pick", name: by, terms: { method: "choice" }, source }, true, page);
  return home;
}

/** The first rule that gives a value. */
function makerOf(value: Definition | undefined, bounds: readonly Bound[], scope: Scope): Entry | undefined {
  const gives = ({ rule }: Entry): boolean => writesOf(rule, scope).includes(value?.key ?? "");
  return entriesOf(bounds).find((entry) => entry.rule.kind !== "adjust" && gives(entry));
}

/** Adds the rule that gives a budget, where the page leaves that to a table or to a result's note. */
export function supply(budget: Definition, bounds: readonly Bound[], user: Bound, page: Page): void {
  if (makerOf(budget, bounds, page.scope)) return;
  const name = { label: budget.label };
  const allowance = allowanceOf(name, page);
  if (allowance && page.scope.find(allowance.by)) {
    const home = settleLevel(allowance, bounds, user, page);
    return imply(home, setTo(name, byCases(allowance.cases)), false, page);
  }
  const of = page.scope.definitions.find(
    ({ kind, listing, label }) =>
      kind === "entry" && listing?.items[0] && factAbout(listing.items[0], name, { label }, page)?.text,
  );
  if (of) imply(user, { kind: "take", name, of: { label: of.label }, terms: {} }, true, page);
}
