import { declare as declareNames } from "../../language/check.ts";
import { rulesIn } from "../../language/effects.ts";
import type { Rule as Written } from "../../language/model.ts";
import type { Group } from "../../language/scope.ts";
import { fixedSource } from "../../language/sources.ts";
import type { Span } from "../../notes/model.ts";
import { nameId } from "../../notes/names.ts";
import { plainText } from "../../notes/text.ts";
import { isPlain, madeIn } from "../effects.ts";
import { abbreviates, isMeasure } from "../grammar/names.ts";
import { columnName, type Listing, listingsIn } from "../lookup/listing.ts";
import { passageAt } from "../lookup/search.ts";
import type { Name, Rule } from "../model.ts";
import type { Definition, Scope } from "../scope.ts";
import { listingsOf } from "../terms.ts";
import type { Page } from "./model.ts";
import { assume } from "./play.ts";
import { nameIn } from "./readings.ts";

function declareResults(listing: Listing, value: Definition, scope: Scope): void {
  value.listing ??= listing;
  for (const item of listing.items) scope.addResult(item, value);
}

/** A column of plain numbers is a value, which later steps may use. */
function declareColumns(name: Name, { items }: Listing, scope: Scope): void {
  for (const [i, { column }] of (items[0]?.cells ?? []).entries()) {
    const value = columnName(name, column);
    const pattern = isMeasure(value) ? /^\d*d?\d/ : /^\d+$/;
    if (items.every(({ cells }) => pattern.test(cells[i]?.text.plain ?? ""))) scope.define(value, "number");
  }
}

/** The members' other names, from the list in the group's note: "Strength (Str)". */
function declareAliases({ name, members }: Group, { notebook, note, scope }: Page): void {
  const passage = name.link && passageAt(notebook, name.link, note.path);
  const [listing] = passage ? listingsIn(passage.note, passage.blocks, name.label) : [];
  for (const { label } of listing?.items ?? []) {
    const found = nameIn(plainText(label));
    const [member, other] = members.filter(
      (each) =>
        nameId(each.label) === nameId(found?.alias ?? "") ||
        (!found?.alias && nameId(label).startsWith(nameId(each.label)) && abbreviates(each.label, label)),
    );
    if (found && member && !other) scope.alias(found.label, member);
  }
}

/** Adds the names that a rule makes to the scope. */
export function declare(rule: Rule, page: Page): void {
  const { scope } = page;
  if (rule.kind === "assume") assume(rule.names, page);
  if (rule.kind === "assign" && rule.targets)
    declareAliases(scope.defineGroup(rule.group, rule.targets), page);
  if (rule.kind === "group" && rule.members) scope.defineGroup(rule.name, rule.members);
  if (rule.kind === "pick" && rule.source?.kind === "pool")
    scope.define(rule.source.pool, "list").unique = true;
  for (const { name, kind } of madeIn(rule)) {
    const isPassing = isPlain(rule) && (kind !== "flag" || rule.kind === "check") && !scope.find(name);
    const value = scope.define(name, kind);
    if (isPassing) value.isPassing = true;
    if (rule.kind === "party" && kind === "flag") value.isSingling = true;
    if (rule.kind === "set" && rule.to.kind === "number") value.start ??= rule.to.number;
    if (rule.kind !== "pick") continue;
    if (kind === "list" && rule.terms.method === "choice") value.unique = true;
    for (const listing of listingsOf(rule)) {
      declareResults(listing, value, scope);
      if (!rule.terms.column && !rule.terms.count && !rule.variants) declareColumns(name, listing, scope);
    }
  }
}

/** Adds a written rule's names and the results that it can pick. It gives the page's tables that it draws from. */
export function declareWritten(rule: Written, { notebook, note, scope }: Page): Span[] {
  const setting = { scope, notebook, from: note.path };
  declareNames(rule, setting);
  const picksIn = (each: Written): Written[] => [each, ...rulesIn(each).flatMap(picksIn)];
  return picksIn(rule).flatMap((pick) => {
    const source = pick.kind === "pick" && fixedSource(pick.from, setting);
    if (!source) return [];
    const spans = source.table?.path === note.path ? [source.table] : [];
    const value: Definition | undefined = scope.named((pick.into ?? pick.name).label);
    if (value && !pick.column) declareResults({ ...source, spans, column: "" }, value, scope);
    return spans;
  });
}
