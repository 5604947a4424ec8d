// What a sentence gives, or takes from a result's notes, in the language.
import { valueItem } from "../../data/item.ts";
import { call, field, named, text } from "../../language/formula.ts";
import type { ApplyRule, Formula, ListRule } from "../../language/model.ts";
import {
  type Context,
  madeUp,
  type Many,
  orUnknown,
  type Picked,
  pickedOf,
  Unknown,
} from "../../language/values.ts";
import { nameId } from "../../notes/names.ts";
import { plainText } from "../../notes/text.ts";
import { tokensOf } from "../bind/readings.ts";
import { mentionedIn } from "../bind/unread.ts";
import { literal, nameOfFact, thingAs } from "../formula.ts";
import { isMeasure } from "../grammar/names.ts";
import { cellsOf, factsCalled, lineOf, type Stated } from "../lookup/facts.ts";
import { factOf, factsOfAll, findFact, resultsOf } from "../lookup/results.ts";
import type { AddRule, Fact, Name, TakeRule, Terms, Thing } from "../model.ts";
import type { Definition } from "../scope.ts";
import { type Book, definitionOf, fixed, nameFor, nameOf, oneOrList, sought, valueOf } from "./book.ts";
import { picksIn } from "./sources.ts";

function thingsOfFact(stated: Fact, into: Definition | undefined, book: Book): Formula {
  const [name, of] = [nameOfFact(stated), definitionOf(stated.of, book)];
  const own = nameOf(of, book);
  // An option such as "the Lore of your homeland" is named after the result.
  if (into?.isPool)
    return sought(text(`{${own.label}} ${literal(name.label)}`), book, (context) => ({
      picks: resultsOf(of, context)
        .slice(0, 1)
        .map(({ entry }) => madeUp(`${entry.label} ${name.label}`)),
    }));
  const thingsIn = (fact: Stated): Many => ({ picks: picksIn(fact, book) });
  const find = (context: Context): Many | Picked => {
    const fact = factOf(name, of, context, book);
    const line = lineOf(fact)?.plain ?? "";
    if (/^any |\bchoice\b/i.test(line)) return { ...madeUp(line), isOpen: true };
    if (!/ or /.test(line)) return thingsIn(fact);
    const options = line.split(/,? or |, /).map((label) => ({ label }));
    const question = { key: `${into?.key}:which`, name: into?.label ?? "", options, usual: options };
    return madeUp(context.choose(question) ?? "");
  };
  return sought(field(named(own), literal(name.label)), book, find, {
    possible: () => factsOfAll(name, of, book).map(thingsIn),
  });
}

/** One thing, with the link that the note at `path` gives it. */
function emitThing(thing: Thing, path: string, book: Book): Formula {
  if (!thing.link && !thing.label.includes("{"))
    return thing.open ? call("any", text(thing.label)) : text(thing.label);
  const item = { label: thing.label, link: thing.link, path, cells: [] };
  const as = thing.open ? call("any", thingAs(thing)) : thingAs(thing);
  return fixed(as, book, () => ({ ...pickedOf(item, book.notebook), isOpen: thing.open }));
}

export function emitAdd({ things, terms }: AddRule, book: Book): ListRule {
  const into = terms.into && book.scope.find(terms.into);
  const all = things.map((thing) =>
    "kind" in thing ? thingsOfFact(thing, into, book) : emitThing(thing, book.from ?? book.note.path, book),
  );
  return { kind: "add", things: oneOrList(all), name: nameFor(terms.into, book) };
}

/** For a result that the player made up, the player picks the fact from those of the listed results, or writes it. */
function madeUpFact(name: Name, of: Definition, context: Context): Stated | undefined {
  const [picked] = resultsOf(of, context);
  if (!picked || picked.item || !of.listing) return undefined;
  const cells = of.listing.items.flatMap((item) => factsCalled(cellsOf(item), name.label, of.label));
  const options = [...new Set(cells.flatMap((cell) => cell.text?.plain ?? []))].map((label) => ({ label }));
  if (options.length === 0) return undefined;
  const pick = context.choose({
    key: `${of.key}:${nameId(name.label)}`,
    name: name.label,
    prompt: `Choose for ${picked.entry.label}: ${name.label}`,
    options,
    usual: [],
    optional: true,
    custom: !/^[+-]/.test(options[0]?.label ?? ""),
  });
  if (pick === undefined) return undefined;
  const text = cells.find((cell) => cell.text?.plain === pick)?.text ?? plainText(pick);
  return { ...valueItem(text, of.listing.place.path), title: name.label };
}

/** A fact as a field of the result that it is about. */
const fieldOf = (item: Stated, broader?: Picked): Picked => ({ ...madeUp(item.label), item, broader });

export function emitTake(
  { name, of: owner = name }: TakeRule,
  { into = name }: Terms,
  book: Book,
): ApplyRule {
  const of = definitionOf(owner, book);
  const target = book.scope.find(into);
  if (target) target.isMeasure = isMeasure({ label: name.label.replace(/bonus$/i, "") });
  const find = (context: Context): Picked => {
    const stated = orUnknown(
      () =>
        findFact(name, of, context, book) ?? madeUpFact(name, of, context) ?? factOf(name, of, context, book),
    );
    if (!(stated instanceof Unknown)) return fieldOf(stated, resultsOf(of, context).at(-1));
    // What a missing fact would have changed can only be told from its name.
    const named = target?.isMeasure ? [] : mentionedIn(tokensOf(plainText(name.label)), book.scope);
    const doubts = named.map(({ key }) => key);
    throw new Unknown(stated.reason, stated.waitingFor, stated.isComing, doubts);
  };
  const possible = (): Picked[] => factsOfAll(name, of, book).map((each) => fieldOf(each));
  const fact = sought(field(valueOf(of, book), literal(name.label)), book, find, { possible });
  return { kind: "apply", of: fact, name: nameFor(into, book) };
}
