// What a character's results say about its numbers, where no rule of the page applies it.
import { cached } from "../../data/cached.ts";
import type { Passage } from "../../data/model.ts";
import type { Leftover } from "../../language/procedure.ts";
import { type Context, lineage, type Picked } from "../../language/values.ts";
import type { Block, Note, Text } from "../../notes/model.ts";
import { extentOfText, plainText, positionIn } from "../../notes/text.ts";
import { tokensOf } from "../bind/readings.ts";
import { changesSheet, doubtsOf, mentionedIn } from "../bind/unread.ts";
import { partsIn } from "../effects.ts";
import { fact, isFact } from "../formula.ts";
import { blocksForNow, gridsIn, type Stated, statedIn } from "../lookup/facts.ts";
import { passageOf, usedFacts } from "../lookup/results.ts";
import { isExample, speaksOfLater } from "../outline/timing.ts";
import { contentOf, type Unit, unitsOfText } from "../outline/units.ts";
import { type Definition, type Reference, Scope } from "../scope.ts";
import type { Book } from "./book.ts";

const referencesIn = cached((placed: Book["placed"], scope: Scope): Reference[] =>
  placed
    .flatMap((leaf) => [
      ...partsIn(leaf),
      ...(leaf.rule.kind === "take" && leaf.rule.of ? [fact(leaf.rule.of, leaf.rule.name)] : []),
    ])
    .flatMap((part) => {
      if (!isFact(part)) return (part.kind === "name" && scope.resolve(part)) || [];
      const of = scope.find(part.of);
      return of ? { kind: "fact", name: part.field, of } : [];
    }),
);

/** What the page's rules ask for beyond plain values: facts, modifiers, and what is carried. */
export const referencesOf = ({ placed, top }: Book): Reference[] => referencesIn(placed, top);

/** The names of the facts that the page asks for about a value's result. */
export const factsWanted = (book: Book, { key }: Definition): string[] =>
  referencesOf(book).flatMap((each) => (each.kind === "fact" && each.of.key === key ? each.name : []));

/** A sentence that bears on the sheet. `stated` is the number that it gives outright. */
interface Stray {
  readonly unit: Unit;
  readonly doubts: string[];
  readonly stated?: Definition;
  /** The cell or property that it stands for. */
  readonly fact?: Stated;
}

/** The value that a sentence gives a number for outright: "Speed: 20", "Your base speed is 25 feet". */
function numberStatedIn({ plain }: Text, scope: Scope): Definition | undefined {
  const [, label] =
    /^(?:your (?:base )?(?:walking )?)?([\p{L} ]{2,30}?)(?::| is| are| equals?) [+-]?\d/iu.exec(plain) ?? [];
  return label === undefined ? undefined : scope.find({ label });
}

// After "Speed: 30": "Add your Grace to this", "Halve it in armour".
const AMENDS = /^(?:add|subtract|double|halve|multiply|plus)\b.*\b(?:this|it|that)\b/i;

/** The numbers of the sheet that a note gives in a table or a property, which are in no sentence. */
function tabled(passage: Passage, scope: Scope): Stray[] {
  const grids = gridsIn(passage.blocks);
  return statedIn(passage).flatMap((fact): Stray[] => {
    const { title, text, label, line = 1 } = fact;
    const stated = scope.find({ label: title });
    const isProperty = line < (passage.blocks[0]?.line ?? Infinity);
    const isApart = isProperty || grids.some((grid) => grid.line <= line && line <= grid.endLine);
    if (!text || !isApart || stated?.kind !== "number" || !/^[+−–-]?[1-9]\d*$/.test(label)) return [];
    const words = plainText(`${title}: ${label}`, isProperty ? undefined : positionIn(text, 0));
    const units = unitsOfText(words, [], { role: "body", headings: [] });
    return units.map((unit) => ({ unit, doubts: [stated.key], stated, fact }));
  });
}

/** Whether a sentence of a fact's note is part of that fact. */
function isPartOf({ start, line, text: { plain } }: Unit, fact: Stated): boolean {
  const spans = fact.text ? [extentOfText(fact.text)] : (fact.passage?.blocks ?? []);
  const isLabelled = line === fact.line && plain.startsWith(fact.title);
  return isLabelled || spans.some((span) => span.start <= start && start < span.end);
}

function inSentences(passage: Passage, scope: Scope): Stray[] {
  return contentOf(passage.note, blocksForNow(passage)).units.flatMap((unit, i, all): Stray[] => {
    if (unit.role !== "body" || speaksOfLater(unit.text.plain) || isExample(unit.text.plain)) return [];
    const stated = numberStatedIn(unit.words, scope);
    if (stated?.kind === "number") return [{ unit, doubts: [stated.key], stated }];
    const before = all[i - 1];
    const amended = before && AMENDS.test(unit.text.plain) && numberStatedIn(before.words, scope);
    if (amended) return [{ unit, doubts: [amended.key] }];
    const tokens = tokensOf(unit.words);
    return changesSheet(tokens, scope) ? [{ unit, doubts: doubtsOf(tokens, scope, []) }] : [];
  });
}

/** The sentences of a result's note that would change a number on the sheet now. They are never run. */
const strayChanges = cached((scope: Scope) =>
  cached((blocks: readonly Block[], note: Note) =>
    [inSentences, tabled].flatMap((find) => find({ note, blocks }, scope)),
  ),
);

/** The sentences in a result's note that would change a number, and that no rule asked for. */
function inNoteOf(picked: Picked, of: Definition, context: Context, book: Book): Omit<Leftover, "order">[] {
  const { top, note, placed } = book;
  const passage = passageOf(picked.item, book);
  const holds = ({ start }: { start: number }): boolean =>
    !!passage?.blocks.some((block) => block.start <= start && start < block.end);
  if (!passage || (passage.note.path === note.path && placed.some(({ bound }) => holds(bound.unit))))
    return [];
  const { path } = passage.note;
  const used = (usedFacts.get(context.run) ?? []).filter((each) => each.path === path);
  return strayChanges(top)(passage.blocks, passage.note).flatMap(({ unit, doubts, stated, fact }) => {
    const isUsed = used.some((each) =>
      fact?.text && !each.passage ? each.text === fact.text : isPartOf(unit, each),
    );
    const isAskedFor = factsWanted(book, of).some((label) => stated && top.find({ label }) === stated);
    const sentence = { text: unit.text, place: { path, line: unit.line } };
    return isUsed || isAskedFor
      ? []
      : { sentence, reason: `The note on ${picked.entry.label} says this, and no step applies it.`, doubts };
  });
}

/** The bonus in "helmet (+1 AC)" may be counted already, or hold only at times, so it is for the player. */
function inNameOf({ entry: { label }, item }: Picked, { top, note }: Book): Omit<Leftover, "order">[] {
  const [, bonus] = /\(([+−–-]\d[^()]*)\)/.exec(label) ?? [];
  if (!bonus) return [];
  const changed = mentionedIn(tokensOf(plainText(bonus)), top);
  const doubts = changed.flatMap(({ kind, key }) => (kind === "number" ? key : []));
  const place = { path: item?.path || note.path, line: item?.line ?? 1 };
  const sentence = { text: plainText(label), place };
  return doubts.length > 0 ? [{ sentence, reason: "No rule applies this bonus.", doubts }] : [];
}

/** The values that written rules make are their author's to see to. */
export const leftovers = (context: Context, book: Book): Leftover[] =>
  context.lists().flatMap(({ of, picks, order }) => {
    if (of.isWritten) return [];
    const inNames = picks.flatMap((picked) => inNameOf(picked, book));
    const results = of.kind === "entry" ? picks.flatMap(lineage) : [];
    const inNotes = results.flatMap((picked) => inNoteOf(picked, of, context, book));
    return [...inNames, ...inNotes].map((each) => ({ ...each, order }));
  });
