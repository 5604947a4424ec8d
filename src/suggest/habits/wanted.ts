// What a step asks the player to pick, and how many.
import { wordCount } from "../../data/lines.ts";
import type { Unit } from "../../english/outline/units.ts";
import { sameName } from "../../notes/names.ts";
import { GEAR, SCORES, SPELLS, type Thing, thingCalled } from "../hobby.ts";
import type { Clues } from "../idea.ts";
import {
  CONDITIONAL,
  COUNT,
  countOf,
  markedIn,
  mentions,
  thingsIn,
  titled,
  titlesOver,
  wordsOf,
} from "../words.ts";

/** How many to pick. With `least`, the player may stop there. */
interface Count {
  readonly count?: number;
  readonly least?: number;
  /** They come on top of any that the character has. */
  readonly isMore?: boolean;
}

/** Something that a step asks the player to pick. */
export interface Wanted extends Count {
  readonly name: string;
  readonly thing?: Thing;
  readonly unit?: Unit;
}

export const PICKS =
  /\b(?:choos\w+|choices?|pick\w*|select\w*|decide|roll\w*|determine|one of the following)\b/i;
const CHOOSES = /\b(?:choose|pick|select)s?\b/i;
const GETS = /\b(?:receives?|gets?|gains?|(?:start|begin)s? with)\b/i;

const LINKING =
  "and|or|from|for|of|to|in|on|with|at|by|that|which|you|your|is|are|as|per|if|than|points?|times";
// "two", "3-4" and "one of the", then a few words that describe. Not "2 points in".
const COUNTED = new RegExp(
  String.raw`(?:^| )(${COUNT}|an?)(?:(?: ?[–-] ?| or | to )(${COUNT}))?(?:(?: level| rank)? of(?: the| these| any)?)?((?: (?!(?:${LINKING}) )[\p{L}\d-]+){0,3}) $`,
  "iu",
);

// "Tier 1", "the six".
const NO_COUNT = new RegExp(String.raw`\b(level|tier|rank|step|the|these|are|from|of) ${COUNT}\b`, "gi");

/** The count that some words end with, which is that of the name after them. */
function countBefore(words: string): Count | undefined {
  const [, first, last, between = ""] = COUNTED.exec(words.slice(-80).replace(NO_COUNT, "$1")) ?? [];
  if (!first) return undefined;
  const low = /^an?$/i.test(first) ? 1 : countOf(first);
  const count = last ? countOf(last) : low;
  return {
    count,
    least: last ? low : /\bup to\b/i.test(words) && count > 1 ? 1 : undefined,
    isMore: /\b(?:additional|more|other|extra|bonus)\b/i.test(between),
  };
}

const isPlural = (name: string): boolean => /[^isu]s$/i.test(name);

/** A list is always picked by a count, under its usual name. Anything else has a count only if it is several. */
function wanting(written: string, unit: Unit | undefined, counted: Count = {}): Wanted {
  const thing = thingCalled(written);
  if (thing?.kind === "list") return { ...counted, name: thing.names[0] ?? written, thing, unit };
  const name = thing?.names.find((each) => mentions(written, each)) ?? titled(written);
  return (counted.count ?? 1) > 1
    ? { ...counted, name: isPlural(name) ? name : name.replace(/s$/, "se") + "s", thing, unit }
    : {
        name: isPlural(name) && counted.count && !thing ? name.replace(/ies$/, "y").replace(/s$/, "") : name,
        thing,
        unit,
      };
}

// What is picked from a page or made up freely, and has no list of options.
const NO_PICK =
  /\b(?:columns?|rows?|methods?|options?|arrays?|tables?|numbers?|results?|ways?|items?|other|following|own|same|different|concepts?|characters?|details|steps?|one|points?)$/i;

/** Whether a name can be that of a pick. Gear and spells seldom come from one list that is open to all. */
function isPickable(name: string): boolean {
  const thing = thingCalled(name);
  return thing
    ? /pick|trait|list/.test(thing.kind) && thing !== GEAR && thing !== SPELLS
    : !NO_PICK.test(name) && !SCORES.test(name) && !thingsIn(name).some((each) => each.thing === GEAR);
}

/** The hobby's picks and lists that some words ask for. A title has no `unit`, and asks for all that it names. */
function usualIn(words: string, unit?: Unit): Wanted[] {
  const from = unit ? words.search(PICKS) : -1;
  return thingsIn(words).flatMap(({ thing, name, start, end }) => {
    const [before, after] = [words.slice(0, start), words.slice(end)];
    const counted = countBefore(before);
    const isList =
      thing.kind === "list" &&
      !!counted &&
      isPickable(name) &&
      !/^ (?:points|ranks|slots|options)\b/i.test(after) &&
      !/\b(?:from your|to your|with your|table)\b/i.test(
        after.replace(new RegExp(`\\b${name.replace(/s$/, "")}s? table`, "i"), ""),
      ) &&
      (start > from || CHOOSES.test(after.slice(0, 24)));
    const isOwner =
      /^(?:'s?|s')? (?!and|or|from|table|list|choice|for|to|that|you|by|at|of|in|on|which|below|if|is\b|\W)/i.test(
        after,
      );
    const isAsked =
      (start > from || /^ choices?\b/.test(after)) &&
      !/\b(?:an?|one) \w+ (?:that|which) /i.test(before.slice(Math.max(0, from))) &&
      !/\b(?:chosen|by|(?:on|to|of|from|fits?|reflects?|suits?) (?:your|the|their)(?: \w+ and)?) $/i.test(
        before,
      );
    if (isList) return wanting(name, unit, counted);
    // "Two partial classes" are parts of one.
    const several = new RegExp(`\\b${COUNT} $`, "i").test(before) ? counted : {};
    return thing.kind === "pick" && isAsked && !isOwner ? wanting(name, unit, several) : [];
  });
}

// The name after "choose a" or "and two": one or two words, before a stop.
const OBJECT = new RegExp(
  String.raw`\b(?:(?:choose|pick|select)s? (?:or roll (?:for )?)?(?:up to )?(?:${COUNT}|an?|your|the|their)|and (?:up to )?${COUNT})(?: character's| starting| free| additional| (?:level|tier) 1)? ([\p{L}-]+(?: [\p{L}-]+)??)(?= (?:from|for|of|and)\b|[.:,(]| \(|$)`,
  "giu",
);

/** What a sentence says to choose, under the game's own name for it. */
function objectsIn(words: string, unit: Unit): Wanted[] {
  const from = words.search(CHOOSES);
  return [...(from < 0 ? [] : words.matchAll(OBJECT))].flatMap(({ 0: whole, 1: object = "", index }) => {
    const name = markedIn(unit.text).find((each) => each.startsWith(object)) ?? object;
    const counted = countBefore(words.slice(0, index + whole.length - object.length));
    // "Two Social Talents" are a list of their own, where "two useful talents" are any.
    const isOwn = thingsIn(name).every(({ thing }) => thing.kind === "trait") || /^\p{Lu}/u.test(name);
    return index >= from && isOwn && isPickable(name) && !/pick|list/.test(thingCalled(name)?.kind ?? "")
      ? wanting(name, unit, counted)
      : [];
  });
}

// "Pick from the table below", which is then named by its heading.
const FROM_BELOW =
  /^(?:(?:choose|pick|select|roll|or) )+(?:one )?(?:from|on) the (?:following|(?:table|list) below)/i;
const NOT_FOR_ALL = /^\W*(?:if|when|some|optional|I)\b/i;

/** What a sentence asks the player to pick. */
export function wantedIn(unit: Unit, title: string): Wanted[] {
  const words = wordsOf(unit).replace(/^([^:]{1,24}: )?when you (?:choose|pick|select) your \w+, /i, "");
  if (!PICKS.test(words) || NOT_FOR_ALL.test(words)) return [];
  const [over = ""] = FROM_BELOW.test(words) ? titlesOver(unit, title) : [];
  if (over) return [{ name: titled(over), thing: thingCalled(over), unit }];
  const own = objectsIn(words, unit);
  const usual = usualIn(words, unit).filter(({ thing }) =>
    own.every(({ name }) => !thingsIn(name).some((each) => each.thing === thing)),
  );
  return [...own, ...usual];
}

const AROUND_TOPIC = new RegExp(
  String.raw`^(?:(?:choos\w+|pick\w*|select\w*|determine|decide on|an?|your|the|starting|free|additional|bonus|${COUNT}) )+| (?:selection|choice)$`,
  "gi",
);

/** The count that a sentence gives a name, after its word for choosing or getting. */
function countedIn(unit: Unit, name: string): Wanted[] {
  const words = wordsOf(unit);
  const from = CHOOSES.test(words) || CONDITIONAL.test(words) ? words.search(CHOOSES) : words.search(GETS);
  if (from < 0 || NOT_FOR_ALL.test(words) || !mentions(words, name)) return [];
  const phrases = new RegExp(
    String.raw`\b(?=([\p{L}-]+${name.includes(" ") ? " [\\p{L}-]+" : ""})(.*))`,
    "gu",
  );
  return [...words.matchAll(phrases)].flatMap(({ 1: written = "", 2: after = "", index }) => {
    const isNear = index > from && wordCount(words.slice(from, index)) < 9;
    const counted = isNear && sameName(written, name) && countBefore(words.slice(0, index));
    return counted && !/^ (?:points?|pool|ranks?|slots?|from your)\b/i.test(after)
      ? wanting(written, unit, counted)
      : [];
  });
}

/**
 * What a step's title names, where the step says to choose it. Any name will do, since its options are yet to be found.
 * One in the plural needs a count.
 */
export function wantedByTitle({ title }: Clues, units: readonly Unit[]): Wanted[] {
  const asking = units.find((unit) => PICKS.test(wordsOf(unit)));
  const topics = title
    .replace(/\s*\(.*\)/, "")
    .split(/,? (?:and|&) |, /i)
    .map((each) => each.replace(AROUND_TOPIC, ""))
    .filter((name) => /^[\p{L}-]+(?: [\p{L}-]+)?$/u.test(name) && isPickable(name));
  const own = topics.flatMap((name) => {
    const [counted] =
      thingCalled(name)?.kind === "pick" ? [] : units.flatMap((unit) => countedIn(unit, name));
    if (counted && (CHOOSES.test(title) || units.some((unit) => CHOOSES.test(wordsOf(unit))))) return counted;
    const unit = units.find(
      (each) =>
        CHOOSES.test(wordsOf(each)) &&
        !NOT_FOR_ALL.test(wordsOf(each)) &&
        (mentions(wordsOf(each), name) ||
          /^(?:choose|pick|select) one(?: of|:|\.| from)/i.test(wordsOf(each))),
    );
    const isOne = !isPlural(name) && !/pick|list/.test(thingCalled(name)?.kind ?? "");
    return isOne && (unit ?? CHOOSES.test(title)) ? wanting(name, unit ?? asking) : [];
  });
  return [...own, ...usualIn(title).map((each) => ({ ...each, unit: asking }))];
}
