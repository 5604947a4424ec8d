import type { Span } from "../../notes/model.ts";
import { namedWrites } from "../effects.ts";
import type { Rule, RuleOf, Source } from "../model.ts";
import { Scope } from "../scope.ts";
import type { Bound, Entry } from "./model.ts";
import { tokensOf } from "./readings.ts";
import { doubtsOf } from "./unread.ts";

/** The rules of some sentences, or those of one kind. */
export const entriesOf = <Kind extends Rule["kind"]>(
  bounds: readonly Bound[],
  kind?: Kind,
): Entry<RuleOf<Kind>>[] =>
  bounds.flatMap((bound) =>
    bound.leaves.flatMap((leaf) =>
      !kind || leaf.rule.kind === kind ? (Object.assign(leaf, { bound }) as Entry<RuleOf<Kind>>) : [],
    ),
  );

/** Takes out a rule that another one now covers. */
export function remove(entry: Entry): void {
  entry.bound.leaves = entry.bound.leaves.filter((each) => each !== entry);
}

/** Whether a sentence lies inside one of the spans. */
export const isWithin = (spans: Iterable<Span>, unit: Span): boolean =>
  [...spans].some(({ start, end }) => start <= unit.start && unit.end <= end);

/** Makes a whole sentence a task after all. It may change `also`, beside what it names. */
export function leaveToPlayer(
  bound: Bound,
  reason: string,
  scope: Scope,
  also: readonly string[] = [],
): void {
  const written = bound.leaves.flatMap(({ rule }) =>
    rule.kind === "task" ? rule.doubts : namedWrites(rule, scope),
  );
  const doubts = [...new Set([...written, ...also, ...doubtsOf(tokensOf(bound.unit.words), scope, [])])];
  const when = bound.leaves.reduce(
    (shared, leaf) => shared.filter((each) => leaf.when.includes(each)),
    bound.leaves[0]?.when ?? [],
  );
  const leaves = [{ rule: { kind: "task", reason, doubts }, when }];
  Object.assign(bound, { reading: "by-hand", reason, leaves });
}

/** Where a source's entries are written in the note at `path`. */
export const spansOf = (source: Source | undefined, path: string): Span[] =>
  source?.kind === "listings"
    ? source.listings.flatMap(({ place, spans }) => (place.path === path ? spans : []))
    : [];

/** The spans of the tables and lists that the picks draw from, within the note at `path`. */
export function spansTaken(bounds: readonly Bound[], path: string): Span[] {
  return entriesOf(bounds).flatMap(({ rule }) =>
    rule.kind === "pick" ? spansOf(rule.source, path) : rule.kind === "written" ? rule.spans : [],
  );
}

/** The keys of the numbers that some sentences' rules make or change, other than by selling them. */
export const numbersWritten = (bounds: readonly Bound[], scope: Scope): string[] =>
  entriesOf(bounds)
    .flatMap(({ rule }) => (rule.kind === "shop" ? [] : namedWrites(rule, scope)))
    .filter((key) => scope.named(key)?.kind === "number");
