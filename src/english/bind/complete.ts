// What a page leaves unsaid: a choice that it takes as made, a name for a pick, a step with nothing to run.
import { partsIn } from "../effects.ts";
import { isMethod, METHOD_PICK } from "../grammar/methods.ts";
import { singular } from "../grammar/names.ts";
import { listingOfNames } from "../lookup/listing.ts";
import { findListings } from "../lookup/search.ts";
import type { PickRule } from "../model.ts";
import { isTitle } from "../outline/units.ts";
import { Scope } from "../scope.ts";
import { among } from "../terms.ts";
import { declare } from "./declare.ts";
import { entriesOf, leaveToPlayer, spansTaken } from "./entries.ts";
import type { Bound, Page } from "./model.ts";

/** The choice of what `terms.about` speaks of, where no rule makes it. Its results join the scope. */
export function impliedChoices(bounds: readonly Bound[], page: Page): PickRule[] {
  return entriesOf(bounds, "amend").flatMap(({ rule }) => {
    const { about } = rule.terms;
    const found = about && !page.scope.find(about) && findListings(page.notebook, page.note, about.label);
    if (!found || found.listings.length === 0) return [];
    const terms = { method: "choice", custom: true } as const;
    const source = { kind: "listings", ...found } as const;
    const pick: PickRule = { kind: "pick", name: singular(about), terms, source };
    declare(pick, page);
    return [pick];
  });
}

/** Each pick from a pool learns the names of the others, and a pick of a character is named for what it is for. */
function relatePicks(bounds: readonly Bound[], page: Page): void {
  const picks = entriesOf(bounds, "pick");
  const pooled = picks.flatMap(({ rule }) => (rule.source?.kind === "pool" && rule.name) || []);
  picks.forEach((entry, i) => {
    const { rule, bound } = entry;
    const rivals = pooled.filter((name) => name !== rule.name);
    if (rule.source?.kind === "pool") entry.rule = { ...rule, source: { ...rule.source, rivals } };
    if (rule.source?.kind !== "characters" || rule.name) return;
    const paired = picks[i + 1]?.bound === bound && picks[i + 1]?.rule.name;
    entry.rule = { ...rule, name: { label: paired ? `${paired.label} with` : "Companion" } };
    declare(entry.rule, page);
  });
}

/** No lead is left without its list, and no numbered step with nothing to do. */
function completeStep(all: readonly Bound[], scope: Scope): void {
  const [first] = all;
  if (!first) return;
  const { unit, part } = first;
  const isHeadline =
    unit.role === "title" || (all.length > 1 && isTitle(unit, part.title) && !/\d/.test(part.title));
  const saysMore = part.kind === "headed" || all.slice(1).some(({ reading }) => reading !== "text");
  // A title that was not understood says no more than the step under it.
  if (isHeadline && saysMore && first.reading === "by-hand")
    Object.assign(first, { reading: "text", leaves: [], reason: undefined });
  const leaders = new Set(all.flatMap(({ unit: { parent } }) => [parent, parent?.previous]));
  for (const bound of all.filter((each) => each.leaves.length > 0 && !leaders.has(each.unit)))
    if (/^(?:things|picks)$/.test(bound.passesOn.lead?.items ?? ""))
      leaveToPlayer(bound, "No list follows it.", scope);
  if (part.kind === "numbered" && all.every(({ reading }) => reading === "text")) {
    const body = all.slice(Number(unit.role === "title")).find((bound) => bound.unit.role !== "aside");
    leaveToPlayer(body ?? first, "Nothing in this step can be done for you.", scope);
  }
  for (const { rule, bound } of entriesOf(all, "pick").reverse())
    if (rule.source?.kind === "missing")
      Object.assign(bound, { reading: "by-hand", reason: rule.source.reason });
}

/** Gives the steps what they leave unsaid. The `choices` are made before anything else. */
export function complete(steps: readonly Bound[][], page: Page, choices: readonly PickRule[]): void {
  const bounds = steps.flat();
  const taken = new Set(spansTaken(bounds, page.note.path));
  for (const bound of bounds)
    if (bound.reading === "text" && bound.unit.tables.some((table) => taken.has(table)))
      bound.reading = "rule";
  relatePicks(bounds, page);
  const entries = entriesOf(bounds);
  const lacksMethod =
    !page.scope.find({ label: "Method" }) && entries.some((entry) => partsIn(entry).some(isMethod));
  const options = listingOfNames(METHOD_PICK.terms.options ?? [], { path: page.note.path, line: 1 });
  const method: PickRule[] = lacksMethod ? [{ ...METHOD_PICK, source: among(options) }] : [];
  for (const rule of method) declare(rule, page);
  entries[0]?.bound.leaves.unshift(...[...method, ...choices].map((rule) => ({ rule, when: [] })));
  for (const step of steps) completeStep(step, page.scope);
}
