import type { Place } from "../../error.ts";
import { faultsOf } from "../../language/check.ts";
import type { Fault, Statement } from "../../language/parse.ts";
import type { Paced } from "../../notes/paced.ts";
import type { Unit } from "../outline/units.ts";
import { makeShops } from "../spend/shops.ts";
import { foldQualifiers } from "./amend.ts";
import { Binder } from "./binder.ts";
import { insertBlocks, type Insertion } from "./blocks.ts";
import { complete, impliedChoices } from "./complete.ts";
import { isWithin, spansTaken } from "./entries.ts";
import { addImplied } from "./implied.ts";
import { heedOmissions } from "./members.ts";
import type { Bound, Page, Part } from "./model.ts";
import { strayBonuses, type Whole } from "./outside-steps.ts";
import { dropRestatements } from "./repeats.ts";
import { heedLimits, validate } from "./validate.ts";

/** What is to be bound. Binding changes it, so each attempt needs its own. */
export interface Unread {
  readonly page: Page;
  readonly parts: readonly Part[];
  readonly insertions: readonly Insertion[];
  readonly whole?: Whole;
}

interface Read extends Unread {
  /** The sentences of each part, and then any that are in none. */
  readonly steps: readonly Bound[][];
  readonly faults: readonly Fault[];
}

/** Reads the parts in three passes: collect the names, bind each sentence, then let the sentences amend each other. */
function* bindOnce(unread: Unread, isEnglish: (statement: Statement) => boolean): Paced<Read> {
  const { page, parts, insertions, whole } = unread;
  const { scope } = page;
  const contents = parts.map(({ content }) => content);
  const misplaced = insertBlocks(insertions, contents, page.note.path, isEnglish);
  const toBind = 2 * contents.reduce((sum, { units }) => sum + units.length, 0);
  let done = 0;
  function* pass(order: readonly Part[], isEntry?: (unit: Unit) => boolean): Paced<Bound[][]> {
    const binders = order.map((part) => new Binder(page, part, isEntry));
    for (const binder of binders) while (binder.bindNext()) yield Math.min(1, ++done / toBind);
    return binders.map(({ bounds }) => bounds);
  }

  // The steps name a value before the introduction does.
  const stepsFirst = [...parts].sort((a, b) => Number(a.kind === "intro") - Number(b.kind === "intro"));
  const first = yield* pass(stepsFirst);
  const draft = (addImplied(first, stepsFirst, page) ? yield* pass(stepsFirst) : first).flat();
  const choices = impliedChoices(draft, page);
  const lists = spansTaken(draft, page.note.path);
  const isEntry = (unit: Unit): boolean => unit.tables.length === 0 && isWithin(lists, unit);
  const steps = yield* pass(parts, isEntry);
  const bounds = steps.flat();
  const sentences = bounds.filter(({ unit }) => !isEntry(unit));
  foldQualifiers(steps, scope);
  validate(steps, parts, scope);
  for (const step of steps) heedOmissions(step, scope);
  makeShops(bounds, page);
  dropRestatements(steps, scope);
  heedLimits(sentences, scope);
  complete(steps, page, choices);
  if (whole) steps.push(strayBonuses(whole, bounds, page));
  return { ...unread, steps, faults: [...misplaced, ...bounds.flatMap((each) => faultsOfLine(each, page))] };
}

/** What is wrong with a line of a `rules` block. */
function faultsOfLine(
  { unit, reading, reason, stoppedAt = Infinity }: Bound,
  { notebook, note, scope }: Page,
): Fault[] {
  const { statement, unparsed, role, text, path, line } = unit;
  if (statement?.rule) return faultsOf(statement.rule, { scope, notebook, from: note.path });
  if (statement || role !== "block" || reading === "rule") return [statement?.fault ?? []].flat();
  // Where neither reading got far, the English one has more to say.
  const why = unparsed && (path ?? (unparsed.stoppedAt ?? 0) > stoppedAt) ? unparsed.reason : reason;
  const place = { path: path ?? note.path, line };
  return [{ reason: `"${text.plain}" cannot be read as a rule. ${why ?? ""}`.trim(), place }];
}

/** Binds a page with its `rules` blocks. A line there whose names mean nothing in the language is tried as English. */
export function* bindPage(prepare: () => Unread): Paced<Read> {
  const first = yield* bindOnce(prepare(), () => false);
  const { path } = first.page.note;
  const faultAt = (at: Place): Fault | undefined =>
    first.faults.find(({ place }) => place.path === path && at.path === path && place.line === at.line);
  const isEnglish = ({ rule, lines: [only, other] }: Statement): boolean =>
    !!(rule && only && !other && faultAt(only.place));
  if (!first.steps.flat().some(({ unit }) => unit.statement && isEnglish(unit.statement))) return first;
  const second = yield* bindOnce(prepare(), isEnglish);
  return { ...second, faults: second.faults.map((fault) => faultAt(fault.place) ?? fault) };
}
