// Tables that are plainly there to be used, though no sentence says so. Each gets the sentence that it lacks.
import { isNothing } from "../../data/item.ts";
import type { Grid, GridRow, Text } from "../../notes/model.ts";
import { nameId } from "../../notes/names.ts";
import { joinText, plainText } from "../../notes/text.ts";
import type { Table } from "../../tables/model.ts";
import { writesOfAll } from "../effects.ts";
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
import { headingsOver } from "./titles.ts";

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
  return (isByResult ? first.cells : []).flatMap(({ column }, i) => {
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
function addOffers(part: Part, step: readonly Bound[]): void {
  const units = entriesOf(step, "offer").flatMap(({ bound, when }) =>
    when.some(thingNeeded) ? [] : bound.unit,
  );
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

/** A step's own sentences about what stands under some headings. One under another heading says nothing of that. */
const sentencesOver = (titles: readonly string[], step: readonly Bound[]): Bound[] =>
  step.filter(({ unit }) => unit.headings.every(({ text }) => titles.includes(text.plain)));

/** Has a random table rolled, unless an unread sentence may say how it is used. */
function addRoll(table: Table, part: Part, step: readonly Bound[], { scope }: Page): void {
  const maySayHow = ({ reading, unit }: Bound): boolean =>
    reading === "by-hand" && MAY_SAY_HOW.test(unit.text.plain);
  if (sentencesOver(table.headings, step).some(maySayHow)) return;
  // Which character such a table is for is not said, so the sentence is one that is left to the player.
  const isForSome = !!table.adds || scope.isResult({ label: table.name });
  const words = isForSome ? `Roll on ${table.name} when it applies` : "Roll on the table";
  // A table from totals to scores turns the step's rolls into other numbers.
  if (table.columns.some((label) => /^(?:score|rating)s?$/i.test(label)) && scope.groups.length > 0)
    insert(part, table, "Look up each score on the table.", "Change each score by the table");
  else insert(part, table, `Roll on ${table.name}.`, words);
}

/** Adds the sentences that the tables of the `parts` lack, given their `steps` so far. Whether it added any. */
export function addImplied(steps: readonly Bound[][], parts: readonly Part[], page: Page): boolean {
  const { note, scope } = page;
  const rules = entriesOf(steps.flat());
  const inSteps = steps.flat().filter(({ part }) => part.kind !== "intro");
  const taken = new Set(spansTaken(inSteps, note.path));
  const isGenerator = rules.every(({ rule }) => rule.kind === "task");
  const found = rules.filter(({ rule }) => sourceKind(rule) !== "missing");
  const written = new Set(writesOfAll(found, scope));
  for (const [at, part] of parts.entries()) {
    const step = steps[at] ?? [];
    if (part.kind === "intro" || part.kind === "row") continue;
    for (const table of part.content.tables.filter((each) => !taken.has(each)))
      if (part.kind !== "headed" || (isGenerator && table.shape !== "prose") || isAskedFor(table, part))
        addRoll(table, part, step, page);
    addOffers(part, step);
    for (const grid of scope.isForPlay ? [] : (part.outline?.blocks ?? [])) {
      if (grid.kind !== "grid" || taken.has(grid)) continue;
      const titles = headingsOver(grid, note).map(({ text }) => text.plain);
      if (titles.some(isForLater)) continue;
      // Any other sentence beside it may say whom or when it is for.
      const mayLimit = ({ unit, reading, leaves }: Bound): boolean =>
        unit.role === "body" &&
        (reading !== "rule" || (unit.start < grid.start && leaves.some(({ rule }) => rule.kind !== "pick")));
      for (const text of takesFrom(grid, titles.at(-1) ?? part.title, written, page))
        insert(
          part,
          grid,
          `${text}.`,
          sentencesOver(titles, step).some(mayLimit) ? `${text} when it applies` : text,
        );
    }
  }
  return parts.some(({ content }, at) => content.units.length !== steps[at]?.length);
}
