// Choosing a class, a background or the like, from wherever the game keeps its options.
import { linksOf } from "../../data/collections.ts";
import { fieldOf } from "../../data/fields.ts";
import type { Item } from "../../data/model.ts";
import { minimumsIn } from "../../data/read.ts";
import { speaksOfLater } from "../../english/outline/timing.ts";
import type { Unit } from "../../english/outline/units.ts";
import { printLabel } from "../../language/print.ts";
import { sameName } from "../../notes/names.ts";
import { columnsIn } from "../find.ts";
import { CLASS, HIT_DIE, HP, LANGUAGES, MODIFIER, PEOPLE, REQUIREMENTS, thingCalled } from "../hobby.ts";
import { type Clues, type Habit, type Idea, some } from "../idea.ts";
import { ifClear, isRich } from "../known.ts";
import { type Options, rowsAsOptions, sharedFields } from "../option-lists.ts";
import { optionsFor } from "../options.ts";
import { inFormula, mentions, titled, wordsOf } from "../words.ts";
import { columnFor, columnsOf, isCatalogue } from "./columns.ts";
import { tableOfScore } from "./modifiers.ts";
import { PICKS, type Wanted, wantedByTitle, wantedIn } from "./wanted.ts";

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
  { name: asked, unit, count, least, thing }: Wanted,
  options: Options,
  isOnly: boolean,
): Idea {
  const isTitled =
    options.source.label === clues.title && !!options.source.rows && !mentions(clues.title, asked);
  const name = isTitled && !PICKS.test(clues.title) ? titled(clues.title) : asked;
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
  const [number, ask] = least
    ? [
        `(${inFormula(`Number Of ${name}`)}) `,
        [`Ask for Number Of ${name} (min ${least}; max ${count}; at random; off the sheet).`],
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
    summary: `${verb} ${count && count > 1 ? `${least ? "up to " : ""}${count} ` : ""}${name} from ${some(options.items.map(({ label }) => label))}`,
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

const holds = ({ section, path }: Item, unit: Unit | undefined, { note }: Clues): boolean =>
  path === note.path && !!section?.heading && !!unit?.headings.includes(section.heading);

export const picks: Habit = function* (clues) {
  const { known, later, title } = clues;
  const units = clues.units.filter((unit) => !speaksOfLater(wordsOf(unit)) && !clues.done.has(unit));
  const said = units.flatMap((unit) =>
    wantedIn(unit, title).filter(({ thing }) => thing ?? !(clues.isIntro && unit.headings.length > 1)),
  );
  const isOptional =
    /\b(?:if desired|optional|no) /i.test(clues.units[0] ? wordsOf(clues.units[0]).slice(0, 24) : "") ||
    /^about\b/i.test(title);
  const titles = isOptional || clues.isIntro ? [] : wantedByTitle(clues, units);
  // A pick that gives hit points is the class, whatever the game calls it.
  const unpicked = (columnFor(clues, HIT_DIE) ?? columnFor(clues, HP)) ? [PEOPLE] : [PEOPLE, CLASS];
  const usual = clues.isLast ? unpicked.map((thing) => ({ name: thing.names[0] ?? "", thing })) : [];
  const all: Wanted[] = [...[...titles, ...said].filter(({ count }) => count), ...said, ...titles, ...usual];
  const wanted = all.filter(
    (each, at) =>
      all.findIndex(({ thing, name }) => (thing ? thing === each.thing : sameName(name, each.name))) === at,
  );
  const callings = wanted.filter(({ thing }) => thing?.kind === "pick");
  for (const each of [...callings, ...wanted.filter((other) => !callings.includes(other))]) {
    const isMade =
      (!each.isMore && known.like(each.name)?.options) ||
      isRich(later.like(each.name)) ||
      (each.thing?.kind !== "list" && known.like(each.name));
    // A list that a class or background gives is picked from that.
    const isGiven =
      each.thing?.kind === "list" &&
      each.thing !== LANGUAGES &&
      !each.isMore &&
      known.picks.some((pick) =>
        columnsOf(clues, pick).some(
          ({ name, cells }) =>
            thingCalled(name) === each.thing && !cells.every(({ value }) => isCatalogue(clues, value)),
        ),
      );
    const isOwnStepLater =
      !mentions(title, each.name) &&
      clues.laterTitles.some((other) => (PICKS.test(other) || clues.isIntro) && mentions(other, each.name));
    // What one option's section asks for is that option's own.
    const isWithin = known.values.some(({ options = [] }) =>
      options.some((option) => holds(option, each.unit, clues)),
    );
    if (
      isMade ||
      isGiven ||
      isWithin ||
      isOwnStepLater ||
      (clues.isIntro && mentions(clues.laterWords, each.name))
    )
      continue;
    const isOnly =
      (callings.length <= 1 || wanted.filter(({ unit }) => unit === each.unit).length === 1) &&
      each.thing?.kind !== "list" &&
      (callings.length === 0 || callings.includes(each) || mentions(title, each.name));
    const found = optionsFor(clues, [each.name, ...(each.thing?.names ?? [])], each.unit, isOnly);
    // What no step asks for needs more to show for it.
    yield found
      .filter(({ worth, items }) => (!clues.isLast || worth > 5) && items.length >= (each.count ?? 1))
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
