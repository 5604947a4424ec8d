// What an instruction may read and write, with the rules in its rows and in the facts that it applies.
import { cellsOfRow, itemOfRow } from "../../data/rows.ts";
import { ANY, keysIn, keysOf, partsOf, readsOf, rulesIn, writesOf } from "../../language/effects.ts";
import type { ApplyRule, Formula, PickRule, Rule } from "../../language/model.ts";
import type { Instruction, Procedure, Site } from "../../language/procedure.ts";
import { ifKnown, isMany, labelsOf, type Many, type Picked, pickedOf } from "../../language/values.ts";
import { cached } from "../../notes/cached.ts";
import type { Notebook } from "../../notes/notebook.ts";
import type { Table } from "../../tables/model.ts";
import { splitSource } from "../../language/formula.ts";
import { ordersIn } from "../tables/order.ts";

/** Keys of values, among which may be `THINGS`, `HELD` and `ANY`. It errs on the side of too many. */
export interface Effects {
  readonly reads: Set<string>;
  readonly writes: Set<string>;
  /** A row says to roll its table again, and may come up once more. */
  recurs?: boolean;
  /** The texts that its results and things come from. */
  readonly texts: string[];
  /** The records that were looked into, as they may lead back to each other. */
  readonly seen: Set<unknown>;
}

const possibleIn = (formula: Formula): readonly (Picked | Many)[] | undefined =>
  formula.kind === "found" ? formula.possible?.() : undefined;
const picksIn = (all: readonly (Picked | Many)[] = []): Picked[] =>
  all.flatMap((each) => (isMany(each) ? each.picks : each));
const listsOf = (rule: Rule): readonly (Picked | Many)[] | undefined =>
  rule.kind === "pick" ? possibleIn(splitSource(rule.from).source) : undefined;

/** The options and the tables that a sentence's pick is known to draw from. */
export const optionsOf = (rule: Rule): Picked[] => picksIn(listsOf(rule));
export const tablesOf = (rule: Rule): Table[] =>
  listsOf(rule)?.flatMap((each) => (isMany(each) && each.of?.table) || []) ?? [];

const isApplying = (rule: Rule): rule is PickRule | ApplyRule =>
  rule.kind === "apply" || (rule.kind === "pick" && !!rule.applies);
const holdsApplying = (rule: Rule): boolean =>
  rulesIn(rule).some((each) => isApplying(each) || holdsApplying(each));

/** The rows of the other tables that these may lead to. */
function rowsReachedFrom(tables: readonly Table[], notebook: Notebook): Picked[] {
  const reached = new Set(tables);
  for (const table of reached)
    for (const row of table.rows)
      for (const order of ordersIn(table, row, notebook)) reached.add(order.table);
  const rowsOf = (table: Table): Picked[] =>
    table.rows.map((row) => pickedOf(itemOfRow(cellsOfRow(table, row), 0, table.path, row), notebook));
  return [...reached].filter((table) => !tables.includes(table)).flatMap(rowsOf);
}

/** Adds what an instruction does to `own`, and what the rows that it picks do to `inRows`. */
function gather(site: Site, own: Effects, inRows: Effects, procedure: Procedure, notebook: Notebook): void {
  const { instruction, scope } = site;
  const { rule, when } = instruction;
  const isAdding = rule.kind === "change" || rule.kind === "swap" || (rule.kind === "pick" && !!rule.count);
  const narrowed = rule.kind === "pick" && rule.narrows ? keysOf(rule.narrows, scope) : [];
  const possible = rule.kind === "apply" ? possibleIn(rule.of) : listsOf(rule);
  const unseen = holdsApplying(rule) || (isApplying(rule) && !possible && rule.said) ? [ANY] : [];
  const writes = [...writesOf(rule, scope), ...narrowed, ...unseen];
  for (const key of [...keysIn(when, scope), ...readsOf(rule, scope), ...(isAdding ? writes : unseen)])
    own.reads.add(key);
  for (const key of writes) own.writes.add(key);
  for (const part of rule.kind === "add" ? partsOf(rule.things) : [])
    if (part.kind === "text") own.texts.push(part.text);
    else own.texts.push(...labelsOf(picksIn(possibleIn(part))));
  own.recurs ||= rule.kind === "again";
  if (!isApplying(rule)) return;

  const to = rule.kind === "pick" ? inRows : own;
  const into = rule.name && scope.named(rule.name.label);
  for (const picked of [...picksIn(possible), ...rowsReachedFrom(tablesOf(rule), notebook)]) {
    const { item, entry } = picked;
    const id = item?.text ?? item?.passage?.blocks ?? item;
    if (!item || to.seen.has(id)) continue;
    to.seen.add(id);
    to.texts.push(entry.label, item.detail?.plain ?? "", ...item.cells.map(({ text }) => text.plain));
    for (const passage of ifKnown(() => procedure.reader.rulesIn(picked, rule, into, site)) ?? [])
      for (const inner of passage.instructions)
        gather({ ...site, instruction: inner, scope: passage.scope }, to, inRows, procedure, notebook);
  }
}

/** What an instruction of the procedure may read and write itself, and what the rules in the row that it picks may. */
export const effectsOf = cached((instruction: Instruction, procedure: Procedure, notebook: Notebook) => {
  const none = (): Effects => ({ reads: new Set(), writes: new Set(), texts: [], seen: new Set() });
  const [own, inRows] = [none(), none()];
  const step = procedure.steps.find(({ instructions }) => instructions.includes(instruction));
  if (step) gather({ step, instruction, scope: procedure.scope }, own, inRows, procedure, notebook);
  return { own, inRows };
});
