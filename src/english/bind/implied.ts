// Tables that are plainly there to be used, though no sentence says so. Each gets the sentence that it lacks.
import { isNothing } from "../../data/item.ts";
import type { Grid, GridRow, Text } from "../../notes/model.ts";
import { nameId } from "../../notes/names.ts";
import { sections } from "../../notes/sections.ts";
import { joinText, plainText } from "../../notes/text.ts";
import type { Table } from "../../tables/model.ts";
import { namedWrites } from "../effects.ts";
import { thingNeeded } from "../formula.ts";
import { isMeasure } from "../grammar/names.ts";
import { gridsIn } from "../lookup/facts.ts";
import { listingOfGrid } from "../lookup/listing.ts";
import { isForLater } from "../outline/timing.ts";
import type { Unit } from "../outline/units.ts";
import { isTableOfOffers } from "../spend/lists.ts";
import { sourceKind } from "../terms.ts";
import { entriesOf, spansTaken } from "./entries.ts";
import type { Bound, Page, Part } from "./model.ts";
import { nameOfTitle } from "./picks.ts";

const MAY_SAY_HOW = /\b(?:roll|reroll|add|subtract|if|column|choose|pick|ignore)|\d/i;

/** Puts a sentence where a table is. It is shown as `text`, and read as `words`. */
function insert(
  { content: { units } }: Part,
  at: Table | GridRow | Grid,
  text: string | Text,
  words = text,
  parent?: Unit,
): void {
  const { start, line } = at;
  const place = { offset: start, line };
  const after = units.findLastIndex((unit) => unit.start < start || unit.role === "title");
  units.splice(after + 1, 0, {
    text: typeof text === "string" ? plainText(text, place) : text,
    words: typeof words === "string" ? plainText(words, place) : words,
    start,
    end: start,
    line,
    role: "body",
    tables: "die" in at ? [at] : [],
    headings: parent?.headings ?? [],
    isImplied: true,
    ...(parent && { parent, caption: parent.caption, isListed: true }),
  });
}

/** Whether a table under a plain heading is for this character: the heading is an order, or a question leads to it. */
function isAskedFor(table: Table, { content }: Part): boolean {
  const lead = content.units.findLast(({ start, role }) => start < table.start && role === "body");
  return (
    /^(?:roll|(?:pick|choose) or roll) /i.test(table.headings.at(-1) ?? "") ||
    (!!lead &&
      table.line - lead.line <= 2 &&
      /^(?!.*\b(?:when|if|happens)\b)(?:wh|how ).*\byour?\b.*\?$/i.test(lead.text.plain))
  );
}

/** The sentences for a table with a row for each result and a column of numbers: "Calling | Hit Points". */
function takesFrom(grid: Grid, title: string, written: ReadonlySet<string>, { note, scope }: Page): string[] {
  const { items } = listingOfGrid(grid, note.path, "");
  const [first] = items;
  const owner = first && scope.ownersOf(first).find(({ kind }) => kind === "entry");
  const isByResult =
    owner &&
    items.length > 1 &&
    new Set(items.map(({ label }) => nameId(label))).size === items.length &&
    items.every((item) => scope.ownersOf(item).includes(owner));
  const headers = gridsIn(note.blocks).flatMap(({ rows }) => rows[0]?.cells.map(({ plain }) => plain) ?? []);
  return (isByResult ? first.cells : []).flatMap(({ column }, i, all) => {
    const name = nameOfTitle(column.replace(/^(?:level 1|1st level|starting) /i, ""));
    const isWanted =
      name &&
      (isMeasure(name) || nameId(name.label) === nameId(title)) &&
      !/^m(?:in|ax)\w* level|\b(?:xp|experience|level)\b/i.test(name.label) &&
      !isForLater(column) &&
      !written.has(scope.find(name)?.key ?? "") &&
      headers.filter((each) => each === column).length === 1 &&
      items.every(({ cells }) =>
        (/bonus$/i.test(name.label) ? /^\+?\d/ : /^d?\d/).test(cells[i]?.text.plain ?? ""),
      );
    return isWanted ? `Set ${name.label} to the "${column}" of your ${owner?.label}` : [];
  });
}

/** Each row of a step's table of offers is a sentence under its first offer: "Raise an ability costs 10 × new rank". */
function addOffers(part: Part, bounds: readonly Bound[]): void {
  const units = entriesOf(bounds, "offer")
    .filter(({ bound, when }) => bound.part === part && !when.some(thingNeeded))
    .map(({ bound }) => bound.unit);
  const lead = units.find(({ role }) => role !== "title") ?? units[0];
  const grids = lead ? gridsIn(part.outline?.blocks ?? []).filter(isTableOfOffers) : [];
  for (const row of grids.flatMap(({ rows }) => rows.slice(1))) {
    const [what, cost, ...notes] = row.cells;
    if (!what?.plain || !cost) continue;
    const verb = /^(?:gives?|adds?|costs?) /i.test(cost.plain) ? " " : " costs ";
    const text = joinText([joinText([what, verb, cost]), ...notes.filter((note) => !isNothing(note))], "; ");
    insert(part, row, text, text, lead);
  }
}

/** Adds those sentences, unless an unread one may say how the table is used. Whether it added any. */
export function addImplied(bounds: readonly Bound[], parts: readonly Part[], page: Page): boolean {
  const { note, scope } = page;
  const taken = new Set(
    spansTaken(
      bounds.filter(({ part }) => part.kind !== "intro"),
      note.path,
    ),
  );
  const rules = entriesOf(bounds);
  const isGenerator = rules.every(({ rule }) => rule.kind === "task");
  const written = new Set(
    rules.flatMap(({ rule }) => (sourceKind(rule) === "missing" ? [] : namedWrites(rule, scope))),
  );
  const unread = bounds.filter(
    ({ reading, unit }) => reading === "by-hand" && MAY_SAY_HOW.test(unit.text.plain),
  );
  // A sentence under a sub-heading says nothing of the tables under another.
  const isUnclear = (titles: readonly string[], part: Part): boolean =>
    unread.some(
      ({ part: own, unit: { headings } }) =>
        own === part && headings.every(({ text }) => titles.includes(text.plain)),
    );
  const count = (): number => parts.flatMap(({ content }) => content.units).length;
  const before = count();
  for (const part of parts.filter(({ kind }) => kind !== "intro" && kind !== "row")) {
    for (const table of part.content.tables) {
      const isWanted =
        part.kind !== "headed" || (isGenerator && table.shape !== "prose") || isAskedFor(table, part);
      if (!isWanted || taken.has(table) || isUnclear(table.headings, part)) continue;
      // Which character such a table is for is not said, so the sentence is one that is left to the player.
      const isForSome = !!table.adds || scope.isResult({ label: table.name });
      const words = isForSome ? `Roll on ${table.name} when it applies` : "Roll on the table";
      // A table from totals to scores turns the step's rolls into other numbers.
      const isScale =
        table.columns.some((label) => /^(?:score|rating)s?$/i.test(label)) && scope.groups.length > 0;
      if (isScale) insert(part, table, "Look up each score on the table.", "Change each score by the table");
      else insert(part, table, `Roll on ${table.name}.`, words);
    }
    addOffers(part, bounds);
    for (const grid of scope.isForPlay ? [] : (part.outline?.blocks ?? [])) {
      if (grid.kind !== "grid" || taken.has(grid)) continue;
      const titles = sections(note).flatMap(({ heading, blocks }) =>
        heading && blocks.includes(grid) ? heading.text.plain : [],
      );
      if (titles.some(isForLater)) continue;
      // Any other sentence beside it may say whom or when it is for.
      const isAlone = !bounds.some(
        ({ part: own, unit, reading, leaves }) =>
          own === part &&
          (reading !== "rule" ||
            (unit.start < grid.start && leaves.some(({ rule }) => rule.kind !== "pick"))) &&
          unit.role === "body" &&
          unit.headings.every(({ text }) => titles.includes(text.plain)),
      );
      for (const text of takesFrom(grid, titles.at(-1) ?? part.title, written, page))
        insert(part, grid, `${text}.`, isAlone ? text : `${text} when it applies`);
    }
  }
  return count() > before;
}
