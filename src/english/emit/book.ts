// A bound page, as the source of rules in the language.
import { keysIn } from "../../language/effects.ts";
import { list, named } from "../../language/formula.ts";
import { Closed, type Context, type Finder, type Many, type Picked } from "../../language/values.ts";
import { type Entry, type Page, refuse } from "../bind/model.ts";
import { literal } from "../formula.ts";
import type { Name, Terms } from "../model.ts";
import type { Definition, Scope } from "../scope.ts";
import type * as Language from "../../language/model.ts";

/** Its `scope` is that of the row or section in hand, and `top` the page's. */
export interface Book extends Page {
  readonly top: Scope;
  /** The note that the row or section is in. */
  readonly from?: string;
  /** All the page's own rules. */
  readonly placed: readonly Entry[];
  /** How each division in the formula in hand is rounded, and how many facts led to that formula. */
  readonly round?: Terms["round"];
  readonly depth?: number;
}

/** The name by which the language knows a value. */
export const nameOf = (definition: Definition, { scope }: Book): Language.Name => ({
  label: scope.named(definition.label) === definition ? literal(definition.label) : definition.key,
});

/** The value that a sentence names. Throws `Unknown` if there is none. */
export const definitionOf = (name: Name | undefined, { scope }: Book): Definition =>
  (name && scope.find(name)) ?? refuse(`Nothing gives ${name?.label ?? "this value"}.`);

/** The language's name for what a sentence calls a value. */
export function nameFor(name: Name | undefined, book: Book): Language.Name {
  const definition = name && book.scope.find(name);
  return definition ? nameOf(definition, book) : { label: literal(name?.label ?? "Value") };
}

/** A formula that `find` works out. It is shown `as` the nearest that the language can say, and reads what that does. */
export const found = (
  as: Language.Formula,
  { scope }: Book,
  find: Finder["find"],
  more: Partial<Finder> = {},
): Language.Formula => ({ kind: "found", as, find, reads: () => keysIn([as], scope), ...more });

/** As `found`, where the language can say it only roughly. */
export const sought: typeof found = (as, book, find, more) =>
  found(as, book, find, { ...more, isLoose: true });

/** Records that are the same for every character. */
export const fixed = (as: Language.Formula, book: Book, find: () => Picked | Many): Language.Formula =>
  found(as, book, find, { possible: () => [find()] });

/** One formula as it is, and several as a list. */
export const oneOrList = (all: readonly Language.Formula[]): Language.Formula =>
  all.length === 1 && all[0] ? all[0] : list(all);

/** The value that a sentence's name was bound to. */
export const valueOf = (definition: Definition, book: Book): Language.Formula =>
  named(nameOf(definition, book));

/** A task that doubts the values with these keys or names. */
export const leave = (reason: string, doubts: readonly string[]): Language.LeaveRule => ({
  kind: "leave",
  reason: literal(reason),
  doubts: doubts.map((label) => ({ label })),
});

/** Why an option or ware is closed, if it is. */
export type WhyNot = (it: Picked, context: Context) => string | false | undefined;

/** A test of the option or ware in hand, which says why it fails. */
export function unless(
  as: Language.Formula,
  book: Book,
  whyNot: WhyNot,
  more?: Partial<Finder>,
): Language.Formula {
  const find: Finder["find"] = (context) => {
    const reason = context.it && whyNot(context.it, context);
    return reason ? new Closed(reason) : true;
  };
  return found(as, book, find, more);
}
