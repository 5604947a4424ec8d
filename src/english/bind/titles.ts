// Whom a sentence is for, by the headings and labels over it.
import type { Formula } from "../../language/model.ts";
import { cached } from "../../notes/cached.ts";
import type { Block, Heading, Note, Text } from "../../notes/model.ts";
import { sections } from "../../notes/sections.ts";
import { blurb } from "../../notes/words/common.ts";
import { oneOf, optional, parseAll, phrase } from "../../notes/words/parser.ts";
import type { Token } from "../../notes/words/tokens.ts";
import { is, partsOf, resultIn } from "../formula.ts";
import { kinds } from "../grammar/conditions.ts";
import { method } from "../grammar/methods.ts";
import { isScoreWord } from "../grammar/names.ts";
import { isExample } from "../outline/timing.ts";
import { isTitle, openerOf, type Unit } from "../outline/units.ts";
import { Scope } from "../scope.ts";
import type { Bound, Inheritance, Page, Part } from "./model.ts";
import { nameIn, tokensOf } from "./readings.ts";

/** A label that says that what follows is not for everyone. */
export const HEDGING_LABEL = /\b(?:optional|variant|only|mode|npcs?|example|house rules?)\b/i;

const OTHER_PEOPLE =
  /\b(?:hirelings?|hench(?:man|men)|retainers?|followers?|companions?|familiars?|pets?|your (?:mount|ship|vehicle)|solo)\b|^(?:replacement|veteran|experienced|older|younger|death\W*$)|^(?!the |new )\S+ (?:games|campaigns)\W*$/i;

// "The Otter", "Playing a Heron", "Otter Traits", "Otters and Toads", "Toad (marsh folk)".
const aboutKinds = phrase`[playing|as|for] ${kinds} [traits/features/abilities/only] ${optional(
  oneOf(phrase`{ ${blurb} }`(Boolean), phrase`-/: ${blurb}`(Boolean)),
)}`((holds) => holds);

const titlesOver = ({ headings, caption, role }: Unit, { outline }: Part): Text[] => [
  ...(outline?.kind === "headed" && outline.heading && role !== "title" ? [outline.heading] : []),
  ...headings.map(({ text }) => text),
  ...(caption ? [caption] : []),
];

const conditions = new WeakMap<Text, Formula>();
const methodIn = cached((title: Text) => parseAll(method, tokensOf(title)).readings[0]);
const kindsIn = cached((title: Text) => parseAll(aboutKinds, tokensOf(title)).readings);

function conditionOf(title: Text, scope: Scope): Formula | undefined {
  const result = nameIn(title);
  const areResults = (holds: Formula): boolean =>
    partsOf(holds)
      .flatMap((part) => resultIn(part) ?? [])
      .every((each) => scope.isResult(each) && !scope.find(each));
  const holds =
    conditions.get(title) ??
    methodIn(title) ??
    (result && scope.isResult(result) ? is(result) : kindsIn(title).find(areResults));
  if (holds) conditions.set(title, holds);
  return holds;
}

/** Whether a label or title says that bonuses for everybody follow, as "Attributes" and "Improvements" do. */
export const isAboutScores = (title: string, scope: Scope): boolean =>
  /bonus|adjust|improve|increase|boost|raise|modif|final|finish|creat/i.test(title) ||
  title.split(/\W+/).some((label) => label && isScoreWord({ label })) ||
  !!scope.find({ label: title });

/** The results and methods that a sentence's headings name. */
export const underHeadings = (unit: Unit, part: Part, { scope }: Page): Formula[] =>
  titlesOver(unit, part).flatMap((title) => conditionOf(title, scope) ?? []);

// "(not for seers)", "(if applicable)", "(minimum 4)", "(×10)", "(level 5+)". Not "(HP)" or "(3d6)".
const PROVISO =
  /\([^()]*(?:\b(?:only|if|not|unless|except|min(?:imum)?|max(?:imum)?|drop|level [2-9]|x ?\d+)\b|×)/i;

/** A title over a sentence that may limit it, and is not understood. One that `gives` a value is judged more widely. */
export function unclearTitle({ unit, part }: Bound, scope: Scope, gives: boolean): Text | undefined {
  const opener = openerOf(unit);
  const isLabel = unit.previous && isTitle(opener, part.title) && opener.text.marks[0]?.kind === "strong";
  const own = part.kind === "numbered" ? (part.outline?.heading ?? (isLabel ? opener.text : [])) : [];
  const isKind = ({ text: label }: Token): boolean =>
    scope.isResult({ label }) && !scope.find({ label }) && (gives || /^\p{Lu}/u.test(label));
  const isForSome = (title: Text): boolean =>
    tokensOf(title).some(isKind) ||
    (gives && (OTHER_PEOPLE.test(title.plain) || HEDGING_LABEL.test(title.plain)));
  return titlesOver(unit, part)
    .concat(own)
    .find(
      (title) =>
        !conditionOf(title, scope) && (PROVISO.test(title.plain) || (!scope.isForPlay && isForSome(title))),
    );
}

/** What holds in a paragraph that opens with a label and a full stop: "**Otters.**", "**Optional.**" */
export function underLabel(
  opener: Bound | undefined,
  own: Inheritance,
  scope: Scope,
): Inheritance | undefined {
  const { plain = "" } = opener?.unit.text ?? {};
  if (!opener || !/^\S+(?: \S+)?\.$/.test(plain)) return undefined;
  if (isExample(plain)) return { ...own, isAside: true };
  const result = opener.reading === "rule" ? undefined : nameIn(opener.unit.words);
  const isResult = result && scope.isResult(result) && !scope.find(result);
  // A step's title may be a row of some table by chance.
  if (isResult && opener.unit.isListed) return { ...own, when: [...own.when, is(result)] };
  return isResult || HEDGING_LABEL.test(plain)
    ? { ...own, blocked: `It is not clear whom "${plain.slice(0, -1)}" is for.` }
    : undefined;
}

/** The headings over one of a note's blocks, outermost first. */
export const headingsOver = (block: Block, note: Note): Heading[] =>
  sections(note).flatMap(({ heading, blocks }) => (heading && blocks.includes(block) ? heading : []));
