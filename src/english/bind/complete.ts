// What a page leaves unsaid: a choice that it takes as made, a name for a pick, a step with nothing to run.
import { partsIn } from "../effects.ts";
import { isMethod, METHOD_PICK } from "../grammar/methods.ts";
import { singular } from "../grammar/names.ts";
import { listingOfNames } from "../lookup/listing.ts";
import { findListings } from "../lookup/search.ts";
import type { PickRule } from "../model.ts";
import { isTitle } from "../outline/units.ts";
import { among } from "../terms.ts";
import { declare } from "./declare.ts";
import { entriesOf, leaveToPlayer } from "./entries.ts";
import type { Bound, Page, Part } from "./model.ts";

/** The choice of what `terms.about` speaks of, where no rule makes it. Its results join the scope. */
export function impliedChoices(bounds: readonly Bound[], page: Page): PickRule[] {
  return entriesOf(bounds, "amend").flatMap(({ rule }) => {
    const { about } = rule.terms;
    const found = about && !page.scope.find(about) && findListings(page.notebook, page.note, about.label);
    if (!found || found.listings.length === 0) return [];
    const terms = { method: "choice", custom: true } as const;
    const pick: PickRule = {
      kind: "pick",
      name: singular(about),
      terms,
      source: { kind: "listings", ...found },
    };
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
    if (rule.source?.kind === "pool")
      entry.rule = {
        ...rule,
        source: { ...rule.source, rivals: pooled.filter((name) => name !== rule.name) },
      };
    if (rule.source?.kind !== "characters" || rule.name) return;
    const paired = picks[i + 1]?.bound === bound && picks[i + 1]?.rule.name;
    entry.rule = { ...rule, name: { label: paired ? `${paired.label} with` : "Companion" } };
    declare(entry.rule, page);
  });
}

/** The sentences of every part, with what they leave unsaid. No numbered step is left with nothing to do. */
export function complete(
  bounds: readonly Bound[],
  parts: readonly Part[],
  page: Page,
  choices: readonly PickRule[],
): Bound[] {
  relatePicks(bounds, page);
  const entries = entriesOf(bounds);
  const usesMethod = entries.some((entry) => partsIn(entry).some(isMethod));
  const options = listingOfNames(METHOD_PICK.terms.options ?? [], { path: page.note.path, line: 1 });
  const method: PickRule[] =
    usesMethod && !page.scope.find({ label: "Method" }) ? [{ ...METHOD_PICK, source: among(options) }] : [];
  for (const rule of method) declare(rule, page);
  entries[0]?.bound.leaves.unshift(...[...method, ...choices].map((rule) => ({ rule, when: [] })));

  const byPart = new Map<Part, Bound[]>(parts.map((part) => [part, []]));
  for (const bound of bounds) byPart.get(bound.part)?.push(bound);
  return [...byPart].flatMap(([part, all]) => {
    const title = all.find(({ unit }) => unit.role === "title" && unit === part.content.units[0]);
    const others = all.filter((bound) => bound !== title && bound.reading !== "text");
    const isHeadline = (bound: Bound): boolean =>
      bound === title ||
      (bound === all[0] && all.length > 1 && isTitle(bound.unit, part.title) && !/\d/.test(part.title));
    // A title that was not understood says no more than the step under it.
    for (const bound of all.filter((each) => isHeadline(each) && each.reading === "by-hand")) {
      if (part.kind === "headed" || others.some((other) => other !== bound))
        Object.assign(bound, { reading: "text", leaves: [], reason: undefined });
    }
    for (const bound of all) {
      const isAlone =
        bound.passesOn.lead &&
        bound.leaves.length > 0 &&
        !all.some((other) => other.unit.parent === bound.unit || other.unit.parent?.previous === bound.unit);
      if (isAlone && bound.passesOn.lead?.items !== "rules")
        leaveToPlayer(bound, "No list follows it.", page.scope);
    }
    const [first] = all;
    if (part.kind === "numbered" && first && all.every(({ reading }) => reading === "text")) {
      leaveToPlayer(
        all.find((bound) => bound !== title && bound.unit.role !== "aside") ?? first,
        "Nothing in this step can be done for you.",
        page.scope,
      );
    }
    for (const { rule, bound } of entriesOf(all, "pick").reverse())
      if (rule.source?.kind === "missing")
        Object.assign(bound, { reading: "by-hand", reason: rule.source.reason });
    return all;
  });
}
