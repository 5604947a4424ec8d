// Tables that call each other, with no row that leads out.
import { RollbookError } from "../../error.ts";
import { cached } from "../../notes/cached.ts";
import type { Notebook } from "../../notes/notebook.ts";
import { placeOf } from "../../tables/lookup.ts";
import type { Table } from "../../tables/model.ts";
import { ordersIn } from "./order.ts";
import { rowChances } from "./rows.ts";

/** The tables that each row that can stand is sure to roll in their ordinary way. Nothing, if some row rolls none. */
function readWays(table: Table, notebook: Notebook): Table[][] {
  const ways: Table[][] = [];
  for (const [row, chance] of rowChances(table)) {
    if (chance === 0) continue;
    const orders = ordersIn(table, row, notebook);
    const called = orders.filter(({ die, modifier, column }) => !die && !modifier && column === undefined);
    if (called.length === 0) return [];
    ways.push(called.map((order) => order.table));
  }
  return ways;
}

/** The error for a table whose every roll goes on for ever. It names the tables of the cycle. */
export function endlessCycle(start: Table, notebook: Notebook): RollbookError | undefined {
  const waysOf = notebook.remember("ways on", () => cached((table: Table) => readWays(table, notebook)));
  const ending = notebook.remember("tables that can end", () => new Set<Table>());
  const ends = (table: Table): boolean => ending.has(table);
  const reached = new Set([start]);
  for (const table of reached) for (const next of waysOf(table).flat()) if (!ends(next)) reached.add(next);
  for (let before = -1; before < ending.size;) {
    before = ending.size;
    for (const table of [...reached].reverse())
      if (waysOf(table).length === 0 || waysOf(table).some((way) => way.every(ends))) ending.add(table);
  }
  if (ends(start)) return undefined;

  const passed = new Set<Table>();
  let table = start;
  while (passed.size < passed.add(table).size)
    table =
      waysOf(table)
        .flat()
        .find((next) => !ends(next)) ?? table;
  const cycle = [...passed].slice([...passed].indexOf(table));
  const names = cycle.slice(0, 8).map(({ name, ref }) => `${name} (${ref})`);
  const route = [...names, ...(cycle.length > names.length ? ["…"] : []), table.name].join(" → ");
  return new RollbookError(
    `This roll never ends, as every row leads on to a table in a cycle: ${route}.`,
    placeOf(start, start),
  );
}
