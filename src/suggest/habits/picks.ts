// Choosing a class, a background or the like, from wherever the game keeps its options.
import { linksOf } from "../../data/collections.ts";
import { fieldOf } from "../../data/fields.ts";
import { wordCount } from "../../data/lines.ts";
import type { Item } from "../../data/model.ts";
import { minimumsIn } from "../../data/read.ts";
import { speaksOfLater } from "../../english/outline/timing.ts";
import type { Unit } from "../../english/outline/units.ts";
import { printLabel } from "../../language/print.ts";
import { sameName } from "../../notes/names.ts";
import { columnsIn } from "../find.ts";
import {
  CLASS,
  GEAR,
  LANGUAGES,
  MODIFIER,
  PEOPLE,
  REQUIREMENTS,
  SCORES,
  SPELLS,
  type Thing,
  thingCalled,
} from "../hobby.ts";
import { type Clues, type Habit, type Idea, some } from "../idea.ts";
import { ifClear, isRich } from "../known.ts";
import { type Options, rowsAsOptions, sharedFields } from "../option-lists.ts";
import { optionsFor, readingFor } from "../options.ts";
import {
  COUNT,
  countOf,
  inFormula,
  markedIn,
  mentions,
  thingsIn,
  titled,
  titlesOver,
  wordsOf,
} from "../words.ts";
import { tableOfScore } from "./modifiers.ts";

/** Something that a step asks the player to pick. */
interface Wanted {
  readonly name: string;
  readonly thing?: Thing;
  readonly unit?: Unit;
  readonly count?: number;
  readonly isUpTo?: boolean;
}

const PICKS = /\b(?:choos\w+|choices?|pick\w*|select\w*|decide|roll\w*|determine|one of the following)\b/i;
// "two more", "up to three". Not "one of the twelve".
const COUNTED = new RegExp(
  String.raw`\b(?:(?:of|the|from|among) (?:${COUNT}|an?)|(up to )?(${COUNT}|an?))(?: (?:bonus|free|additional|more|other|starting|different|previous|extra))? $`,
  "i",
);
// The name that follows "choose a": up to three words, in bold, in a link, or before a stop.
const OBJECT = new RegExp(
  String.raw`\b(?:choose|pick|select)s? (?:or roll (?:for )?)?(up to )?(?:(${COUNT})|an?|your|the|their)(?: character's| starting)? ([\p{L}-]+(?: [\p{L}-]+)??)(?= from\b| for\b| of\b| and\b|[.:,(]| \(|$)`,
  "iu",
);

// "Pick from the table below", which is then named by its heading.
const FROM_BELOW =
  /^(?:(?:choose|pick|select|roll|or) )+(?:one )?(?:from|on) the (?:following|(?:table|list) below)/i;
// What is picked from a page, and is no part of a character.
const OF_THE_PAGE =
  /\b(?:columns?|rows?|methods?|options?|arrays?|tables?|numbers?|results?|ways?|items?|other|following|own|same|different)$/i;

function wantedIn(words: string, unit?: Unit, title = ""): Wanted[] {
  const from = unit ? words.search(PICKS) : 0;
  if (from < 0 || /^\W*(?:if|when|some|optional|I)\b/i.test(words)) return [];
  const [over = ""] = unit && FROM_BELOW.test(words) ? titlesOver(unit, title) : [];
  if (over) return [{ name: titled(over), thing: thingCalled(over), unit }];
  const usual = thingsIn(words).flatMap(({ thing, name, start, end }): Wanted[] => {
    const [, upTo, count] = COUNTED.exec(words.slice(0, start)) ?? [];
    const isList =
      thing.kind === "list" &&
      !!count &&
      !/^ (?:points|ranks|slots)\b/i.test(words.slice(end)) &&
      !/\b(?:from your|to your|with your|table)\b/i.test(words.slice(end).replace(/\bLanguages table/, "")) &&
      (!unit || start > from || /\b(?:choose|pick|select)\b/.test(words.slice(end, end + 24))) &&
      thing !== GEAR &&
      thing !== SPELLS;
    const isOwner =
      /^(?:'s?|s')? (?!and|or|from|table|list|choice|for|to|that|you|by|at|of|in|on|which|below|if|is\b|\W)/i.test(
        words.slice(end),
      );
    const isAsked =
      (start > from || /^ choices?\b/.test(words.slice(end)) || !unit || isList) &&
      !/\b(?:chosen|by|on (?:your|the|their)|to your|of (?:your|their)|from (?:your|their)) $/i.test(
        words.slice(0, start),
      );
    const many = count && countOf(count) > 1 ? countOf(count) : undefined;
    const label =
      many || isList
        ? `${titled(name).replace(/s$/, "")}s`
        : (thing.names.find((each) => mentions(name, each)) ?? name);
    return (thing.kind === "pick" || isList) && isAsked && (!isOwner || isList)
      ? [
          {
            name: isList ? (thing.names[0] ?? label) : label,
            thing,
            unit,
            count: many ?? (isList ? 1 : undefined),
            isUpTo: !!upTo,
          },
        ]
      : [];
  });
  const [, upTo, number = "1", object] = OBJECT.exec(words) ?? [];
  const name =
    object &&
    (markedIn(unit?.text ?? { plain: "", marks: [], anchors: [] }).find((each) => each.startsWith(object)) ??
      object);
  const thing = name ? thingCalled(name) : undefined;
  return name &&
    !OF_THE_PAGE.test(name) &&
    !SCORES.test(name) &&
    usual.length === 0 &&
    (!thing || thing.kind === "trait")
    ? [
        {
          name: titled(name),
          thing,
          unit,
          count: countOf(number) > 1 ? countOf(number) : undefined,
          isUpTo: !!upTo && countOf(number) > 1,
        },
      ]
    : usual;
}

/** The test of an option's minimum scores, where every option states them plainly. */
function requirement(clues: Clues, { items }: Options): string[] {
  const name = sharedFields(clues, items, 0.3).find((each) => thingCalled(each) === REQUIREMENTS);
  const all = items.map((item) => (name ? ifClear(() => fieldOf(item, name, clues.notebook)) : undefined));
  const isPlain = all.every(
    (field) => !field || minimumsIn(field.label)?.every((each) => clues.known.named(each.name)),
  );
  if (!name || !isPlain) return [];
  const holds = `its ${printLabel(name)} holds`;
  return [all.every(Boolean) ? holds : `(not gives(it, "${name}") or ${holds})`];
}

/** Where each class links to a few of the options, as to its subclasses, those are the ones that it may take. */
function belonging({ known, notebook }: Clues, { items }: Options): string[] {
  const ownOf = (owner: Item): number =>
    (ifClear(() => linksOf(owner, notebook).items) ?? []).filter((link) =>
      items.some(({ label }) => sameName(label, link.label)),
    ).length;
  const owner = known.picks.find(
    ({ options = [] }) =>
      options.length > 1 &&
      options.every((each) => ownOf(each) > 1) &&
      options.reduce((sum, each) => sum + ownOf(each), 0) === items.length,
  );
  return owner ? [`it is in the links of ${inFormula(owner.label)}`] : [];
}

function ideaOf(
  clues: Clues,
  { name: asked, unit, count, isUpTo, thing }: Wanted,
  options: Options,
  isOnly: boolean,
): Idea {
  const isTitled =
    options.source.label === clues.title && !!options.source.rows && !mentions(clues.title, asked);
  const name =
    isTitled && !PICKS.test(clues.title) && wordCount(clues.title) < 4 ? titled(clues.title) : asked;
  const about = clues.units.filter(
    (each) => each === unit || (PICKS.test(wordsOf(each)) && mentions(wordsOf(each), name)),
  );
  const words = [clues.title, ...(isOnly ? clues.units.slice(0, 2) : about).map(wordsOf)].join(" ");
  const isRolled = /\broll/i.test(words)
    ? options.isRandom || /\broll (?:or|for)|\bor roll|\brandom/i.test(words)
    : options.isRandom && !/choos|pick|select/i.test(words);
  const verb = isRolled ? "Roll or choose" : "Choose";
  const tests = [...options.where, ...requirement(clues, options), ...belonging(clues, options)];
  const from =
    tests.length === 0
      ? options.from
      : `${options.from.includes("]], ") || options.from.includes("]] or ") ? `(${options.from.replace("]] or [[", "]], [[")})` : options.from} where ${tests.join(" and ")}`;
  const [number, ask] = isUpTo
    ? [
        `(${inFormula(`Number Of ${name}`)}) `,
        [`Ask for Number Of ${name} (min 1; max ${count}; at random; off the sheet).`],
      ]
    : [count ? `${count} ` : "", []];
  // "Common plus two languages": what the sentence names from the list is had already.
  const had =
    thing === LANGUAGES && unit && !clues.known.like(name)
      ? /\b(\p{Lu}\p{L}+),? (?:plus|and) /u.exec(wordsOf(unit))?.[1]
      : undefined;
  // A table that two earlier rolls are looked up in.
  const keys = options.source.rows?.table?.keys
    ?.flatMap((key) => clues.known.like(key)?.label ?? [])
    .map(inFormula);
  const rule =
    keys?.length === 2
      ? `Roll ${printLabel(name)} on ${from} with ${keys.join(" * 10 + ")}.`
      : `${verb} ${number}${printLabel(name)} from ${from}.`;
  const plain = about.filter((each) => each === unit || !/\d|\b(?:if|may|can)\b/i.test(wordsOf(each)));
  return {
    rules: [...(had ? [`Add "${had}" to ${name}.`] : []), ...ask, rule],
    summary: `${verb} ${count && count > 1 ? `${isUpTo ? "up to " : ""}${count} ` : ""}${name} from ${some(options.items.map(({ label }) => label))}`,
    covers: [
      ...plain,
      ...(isOnly
        ? clues.units.filter(
            (each) =>
              options.items.filter(({ label }) => mentions(wordsOf(each), label)).length * 2 >
              options.items.length,
          )
        : []),
    ],
    reads: [options.source],
  };
}

export const picks: Habit = function* (clues) {
  const { known, later, title } = clues;
  const units = clues.units.filter((unit) => !speaksOfLater(wordsOf(unit)) && !clues.done.has(unit));
  const said = units.flatMap((unit) => wantedIn(wordsOf(unit), unit, title));
  const isOptional =
    /\b(?:if desired|optional|no) /i.test(clues.units[0] ? wordsOf(clues.units[0]).slice(0, 24) : "") ||
    /^about\b/i.test(title);
  const titles =
    isOptional || clues.isIntro
      ? []
      : wantedIn(title).map((each) => ({ ...each, unit: units.find((unit) => PICKS.test(wordsOf(unit))) }));
  // Steps that pick such things have named all that there are. Other classes or peoples belong to another edition or list.
  const usual =
    clues.isLast && !known.picks.some(isRich)
      ? [PEOPLE, CLASS].map((thing) => ({ name: thing.names[0] ?? "", thing }))
      : [];
  const all: Wanted[] = [...said.filter(({ count }) => count), ...said, ...titles, ...usual];
  const wanted = all.filter(
    (each, at) =>
      all.findIndex(({ thing, name }) => (thing ? thing === each.thing : name === each.name)) === at,
  );
  const callings = wanted.filter(({ thing }) => thing?.kind === "pick");
  for (const each of wanted) {
    const isMade =
      known.like(each.name)?.options ??
      (isRich(later.like(each.name)) || (each.thing?.kind !== "list" && known.like(each.name)));
    // A list that a class or background gives is picked from that.
    const isGiven =
      each.thing?.kind === "list" &&
      each.thing !== LANGUAGES &&
      known.picks.some(({ options = [] }) =>
        sharedFields(clues, options, 0.6).some((name) => thingCalled(name) === each.thing),
      );
    const isOwnStepLater =
      !mentions(title, each.name) &&
      clues.laterTitles.some((other) => (PICKS.test(other) || clues.isIntro) && mentions(other, each.name));
    if (isMade || isGiven || isOwnStepLater || (clues.isIntro && mentions(clues.laterWords, each.name)))
      continue;
    const isOnly =
      (callings.length <= 1 || wanted.filter(({ unit }) => unit === each.unit).length === 1) &&
      each.thing?.kind !== "list";
    const names = [each.name, ...(each.thing?.names ?? [])];
    yield* readingFor(clues, names);
    const found = optionsFor(clues, names, each.unit, isOnly);
    // What no step asks for needs more to show for it.
    yield found
      .filter(({ worth }) => !clues.isLast || worth > 5)
      .slice(0, 3)
      .map((options) => ideaOf(clues, each, options, isOnly));
  }
};

/** More languages for a clever character: as many as a score's own table says, or as its modifier. */
export const extraLanguages: Habit = function* (clues) {
  const { known } = clues;
  for (const unit of clues.units.filter((each) => !clues.done.has(each))) {
    const words = wordsOf(unit);
    const score =
      /\b(?:additional|extra|bonus|more) languages?\b/i.test(words) &&
      known.namedIn(words).find(({ group }) => group);
    if (!score || known.reads("Extra Languages")) continue;
    const table = tableOfScore(clues, score);
    const column = table && columnsIn(table).find((each) => mentions(each, "Language"));
    const cell =
      column &&
      `the ${printLabel(column)} in ${rowsAsOptions(clues, table)[0]?.from} for ${inFormula(score.label)}`;
    const modifier = MODIFIER.test(words) && known.modifierOf(score);
    const count = cell ? `number("{after(${cell}, "+")} 0")` : modifier && `max(0, ${modifier})`;
    const all = count ? optionsFor(clues, ["Other Languages", ...LANGUAGES.names], unit, false) : [];
    yield all.slice(0, 2).map(({ from, source, where }) => ({
      rules: [
        `Choose (${count}) Extra Languages from ${from}${where[0] ? ` where ${where[0]}` : ""} into Languages.`,
      ],
      summary: `more languages for a high ${score.label}`,
      covers: [unit],
      reads: [source],
    }));
  }
};
