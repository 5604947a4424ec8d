// The ways that the numbers of a new character's scores are made.
import { type Item } from "../../data/model.ts";
import { type Unit } from "../../english/outline/units.ts";
import { printLabel } from "../../language/print.ts";
import { linksIn } from "../../notes/text.ts";
import { amountAt, amountsIn } from "../arithmetic.ts";
import { linked, placesCalled, tablesOfStep } from "../find.ts";
import { SCORE_TITLES, SCORES, STEP_TITLE, USUAL_SIX } from "../hobby.ts";
import { type Clues, type Habit, type Idea, opensWithOption, series, some, task } from "../idea.ts";
import { CONDITIONAL, COUNT, countOf, mentions, thingsIn, titled, titlesOver, wordsOf } from "../words.ts";
import { isScore, nameOf, namesIn } from "./score-names.ts";

// "drop the lowest", "keep the two highest", "the total of the highest three dice".
const DROPS = new RegExp(
  String.raw`\b(?:drop|discard|remov|ignor)\w* (?:the )?(?:(${COUNT}) )?(?:low(?:est)?|smallest)\b(?: (${COUNT})\b)?`,
  "i",
);
const KEEPS = new RegExp(
  String.raw`\b(?:(${COUNT}) (?:highest|best)|(?:highest|best) (${COUNT})|(?:(?:keep|tak|us|not|record)\w* the|the(?= \w+ (?:die|of the \w+ dice)\b)) (highest|lowest))\b`,
  "i",
);
/** Whether some words say which of a roll's dice count. */
export const keepsSome = (words: string): boolean => DROPS.test(words) || KEEPS.test(words);
const FREELY = /\b(?:assign|arrang|distribut|allocat|any order|as you (?:like|wish|see fit))/i;
const IN_ORDER = /\b(?:in (?:the following |this |that )?order|in a row|down the line)\b/i;
// "six times". Not "five more times".
const TIMES = new RegExp(String.raw`\b(${COUNT}) times\b`, "i");
// "…, total them, then add 20". Not "add the 3 highest".
const ADDS_MORE = /\dd\d.*\b(?:add(?:ing)?|plus|subtract(?:ing)?|minus)(?: \d|$)/i;
const ARRAY = /[+-]?\b\d+(?:(?:, ?|,? and | ?\/ ?)[+-]?\d+){2,}(?![\w])/;

/** The dice of a sentence, with what it or the next one says about keeping some. */
function diceOf(unit: Unit, next: Unit | undefined, clues: Clues): string | undefined {
  const words = wordsOf(unit).replace(
    new RegExp(String.raw`\b(${COUNT}) (?:d(\d+)s?|(${COUNT})[ -]sided dice)\b(?! \()`, "i"),
    (_, count: string, sides?: string, faces: string = "6") => `${countOf(count)}d${sides ?? countOf(faces)}`,
  );
  const { formula } = amountsIn(words, clues.known).find(({ hasDice }) => hasDice) ?? {};
  const both = `${words} ${next && !/\dd\d/.test(wordsOf(next)) && !CONDITIONAL.test(wordsOf(next)) ? wordsOf(next) : ""}`;
  const [drops, keeps] = [DROPS.exec(both), KEEPS.exec(both)];
  const suffix = drops
    ? `dl${countOf(drops[1] ?? drops[2] ?? "1")}`
    : keeps && (keeps[3] ? `k${keeps[3][0]?.toLowerCase()}1` : `kh${countOf(keeps[1] ?? keeps[2] ?? "1")}`);
  // One die that is not rolled is a rating, or the name of a system.
  if (!/^(?:[2-9]|\d\d)d/.test(formula ?? "") && !/\broll/i.test(words)) return undefined;
  // Dice that say which score goes up, or by how much, are no scores.
  if (!suffix && (/\b(?:add\w* (?:a )?\+?|subtract )1\b/i.test(both) || /\bre-?roll/i.test(words)))
    return undefined;
  return suffix ? formula?.replace(/^\d+d\d+\b/, `$&${suffix}`) : formula;
}

const POINTS = new RegExp(String.raw`\b(${COUNT}) (?:\w+ )?points\b`, "i");

const numberAfter = (lead: string, words: string): number | undefined => {
  const [, count] =
    new RegExp(String.raw`\b(?:${lead}) (?:a \w+ of )?\+?(${COUNT})\b`, "i").exec(words) ?? [];
  return count ? countOf(count) : undefined;
};

/** Points that are shared out one for one, on top of the number that each score starts at or cannot be under. */
function sharing(unit: Unit, names: readonly string[], units: readonly Unit[]): string[] | undefined {
  const words = wordsOf(unit);
  const [, points] = /\b(?:distribut|divid|allocat|spend|assign|split)/i.test(words)
    ? (POINTS.exec(words) ?? [])
    : [];
  if (!points || units.some((each) => /\bcosts?\b/i.test(wordsOf(each)))) return undefined;
  // The step's other sections have figures of their own.
  const all = units
    .filter(({ headings }) => headings.at(-1) === unit.headings.at(-1))
    .map(wordsOf)
    .join(" ");
  const base = numberAfter("(?:start|begin)s? (?:at|with)|baseline of|base of", all);
  const least =
    numberAfter(
      String.raw`ranges? from|between|min(?:imum)?(?: of| is)?|at least|(?:less|lower) than`,
      all,
    ) ?? 0;
  const most = numberAfter(
    String.raw`no (?:\w+ ){0,6}(?:more|higher|greater) than|max(?:imum)?(?: of| is)?|exceed|above|(?:from|between) \d+ (?:to|and)`,
    all,
  );
  const atTop = most !== undefined && new RegExp(String.raw`\bonly one\b[^.]* ${most}\b`, "i").test(all);
  const limits = most === undefined ? "" : ` (max ${most}${atTop ? `; at most 1 at rank ${most}` : ""})`;
  return [
    `Roll ${base ?? least} for each of ${series(names)} as Scores.`,
    `Set Unspent Points to ${countOf(points) - (base === undefined ? least * names.length : 0)}.`,
    `Buy ranks in Scores from Scores with Unspent Points at 1${limits}.`,
  ];
}

const isNamedIn = (words: string, written: string): boolean =>
  nameOf(written)
    .split(/ \(|\)/)
    .some((name) => name && mentions(words, name));

/** "3d6 for Brawn and Grace; then 2d6+6 for Wits": nothing, unless each score has one roll. */
function byClause(words: string, written: readonly string[], group: string, clues: Clues): Idea[] {
  const clauses = words.split(/;| (?=\d*d\d)/);
  const rules = written.flatMap((name) => {
    const [clause = "", other] = clauses.filter((each) => isNamedIn(each, name));
    const amount = other === undefined ? amountAt(clause.trim(), clues.known) : undefined;
    return amount?.hasDice && amount.rest.startsWith(" for ")
      ? `Set ${nameOf(name)} to ${amount.formula}.`
      : [];
  });
  const labels = written.map((name) => nameOf(name).replace(/ \(.*/, ""));
  return rules.length === written.length
    ? [{ rules: [...rules, `Group ${series(labels)} as ${group}.`], summary: `Roll ${some(labels)}` }]
    : [];
}

/** Each way of making the scores that these sentences offer, in their order. */
function methodsIn(units: readonly Unit[], written: readonly string[], clues: Clues): Idea[] {
  const names = written.map(nameOf);
  const all = units.map(wordsOf).join(" ");
  const group = /\battributes?\b/i.test(`${clues.title} ${all}`) ? "Attributes" : "Scores";
  const listed = some(names.map((name) => name.replace(/ \(.*/, "")));
  const restating = units.filter(
    (unit) =>
      !/\d/.test(wordsOf(unit)) &&
      !/\bmay\b/.test(wordsOf(unit)) &&
      (FREELY.test(wordsOf(unit)) || keepsSome(wordsOf(unit))),
  );
  const isAbout = (unit: Unit): boolean => {
    const words = wordsOf(unit);
    const [title = ""] = titlesOver(unit, "");
    const isOther = thingsIn(`${title}. ${words}`).some(
      ({ thing, name }) => /number|pick/.test(thing.kind) && !written.includes(name),
    );
    if (/\b(?:for|determine) your starting (?!abilit|attribute|stat|score)/i.test(words)) return false;
    const isNamed = SCORES.test(words) || written.every((name) => words.includes(name));
    return (
      !/^\W*(?:if|optional)|\b(?:checks?|tests?|(?:action|attack) rolls?)\b/i.test(words) &&
      (isNamed || !isOther)
    );
  };
  const forSome = units.filter(
    (unit) => opensWithOption(wordsOf(unit), clues) && /\dd\d/.test(wordsOf(unit)),
  );
  const methods = units.filter(isAbout).flatMap((unit): Idea[] => {
    const words = wordsOf(unit);
    const next = units[units.indexOf(unit) + 1];
    const array = ARRAY.exec(words)?.[0]
      .match(/[+-]?\d+/g)
      ?.map((each) => String(Number(each)));
    const said = diceOf(unit, next, clues);
    // "Roll 8d8, and assign them" is one die for each of eight scores.
    const isPool =
      names.length > 4 && said?.startsWith(`${names.length}d`) && !/\beach\b|\btimes\b/.test(words);
    const dice = isPool ? said?.replace(/^\d+/, "1") : said;
    const shared = sharing(unit, names, units);
    const covers = [unit, ...restating];
    if (array?.length === names.length && /[a-z]{3}/i.test(words))
      return [
        {
          rules: [`Assign ${series(array)} to ${series(names)} as ${group}.`],
          summary: `Assign ${series(array)} to ${listed}`,
          covers,
        },
      ];
    if (shared) return [{ rules: shared, summary: `Share out points among ${listed}`, covers }];
    const start = /^(?:all|each|every)\b/i.test(words)
      ? numberAfter("(?:start|begin)s? (?:at|with)", words)
      : undefined;
    if (start !== undefined && SCORES.test(words) && !POINTS.test(all)) {
      const rules = [
        `Roll ${start} for each of ${series(names)} as ${group}.`,
        task(`Raise and lower your ${group.toLowerCase()} as this step says.`, [group]),
      ];
      return [{ rules, summary: `Start ${listed} at ${start}`, covers }];
    }
    // A d20 near a score is nearly always a test of it.
    if (!dice || /d20\b/.test(dice)) return [];
    const thrown = amountsIn(words, clues.known).flatMap(({ formula, hasDice }) => (hasDice ? formula : []));
    if (new Set(thrown).size > 1 && written.some((name) => isNamedIn(words, name)))
      return byClause(words, written, group, clues).map((idea) => ({ ...idea, covers }));
    const [, times] = TIMES.exec(words) ?? [];
    if (times && countOf(times) !== names.length) return [];
    const doubts = ADDS_MORE.test(words) && !/[+-]/.test(dice) ? [task(words, [group])] : [];
    const ways = [
      {
        rules: [`Roll ${dice} for each of ${series(names)} as ${group}.`, ...doubts],
        summary: `Roll ${dice} for ${listed}`,
        covers,
      },
      {
        rules: [`Assign ${dice} to ${series(names)} as ${group}.`, ...doubts],
        summary: `Roll ${dice} and arrange ${listed}`,
        covers,
      },
    ];
    return FREELY.test(all) && !IN_ORDER.test(words) ? ways.reverse() : ways;
  });
  // The methods that are not taken are no tasks.
  const covers = methods.flatMap((each) => each.covers ?? []);
  // Those of single options are, as only some characters may go by the one that is taken.
  const tasks = forSome.map((unit) => task(wordsOf(unit), [group]));
  return methods.map((each) => ({
    ...each,
    rules: [...each.rules, ...tasks],
    covers: [...(each.covers ?? []), ...covers, ...forSome],
  }));
}

/** A table that gives each score its own dice. */
function byTable(clues: Clues, table: Item): Idea[] {
  const rows = (table.rows?.items ?? []).map(({ label, cells }) => ({
    label,
    amount: amountAt(cells[0]?.text.plain ?? "", clues.known),
  }));
  if (
    rows.filter(({ label }) => isScore(label)).length < 3 ||
    !rows.every(({ amount }) => amount?.hasDice && !amount.rest)
  )
    return [];
  const labels = rows.map(({ label }) => titled(label));
  const rules = [
    ...rows.map(({ label, amount }) => `Set ${nameOf(label)} to ${amount?.formula}.`),
    `Group ${series(labels.map(printLabel))} as Scores.`,
  ];
  return [{ rules, summary: `Roll ${some(labels)}`, reads: [table] }];
}

// "then increase one stat by +1", "may change one score to 14".
const RAISES = new RegExp(
  String.raw`\b(?:increase|raise|change) (${COUNT}|an?)(?: of your| different)?(?: \w+)? ${SCORES.source}(?: of your choice)? (by|to) \+?(\d+)\W*$`,
  "i",
);

export const scores: Habit = function* (clues) {
  const { known, later, units, title, note } = clues;
  const isAbout =
    SCORES.test(title) ||
    units.some((unit) => SCORES.test(wordsOf(unit)) && /\d|\broll/i.test(wordsOf(unit))) ||
    !!namesIn(clues.blocks);
  const isLater =
    !SCORES.test(title) && clues.laterTitles.some((each) => SCORES.test(each) && STEP_TITLE.test(each));
  if (known.scores.length === 0 && later.scores.length === 0 && isAbout && !isLater) {
    const links = units.flatMap(({ text }) => linksIn(text)).filter(({ label }) => SCORES.test(label));
    const places = [
      ...links.flatMap((link) => linked(clues, link) ?? []),
      ...placesCalled(clues, SCORE_TITLES),
    ];
    const home = places.find(({ passage }) => passage && namesIn(passage.blocks));
    const isSix = units.some((unit) =>
      /\b[34]d6\b.*\b(?:six|6) |\b(?:six|6) .*\b[34]d6\b|(?:\b1?\d, ){5}/.test(wordsOf(unit)),
    );
    const names =
      namesIn(clues.blocks) ??
      namesIn(
        home?.passage?.blocks ?? note.blocks,
        ARRAY.exec(units.map(wordsOf).join(". "))?.[0].match(/\d+/g)?.length,
      ) ??
      (isSix ? USUAL_SIX : undefined);
    const own = names ? methodsIn(units, names, clues) : [];
    yield [...tablesOfStep(clues).flatMap((table) => byTable(clues, table)), ...own];
  }
  const group = known.scores[0]?.group;
  const swap = units.find(
    (unit) =>
      /\b(?:swap|switch|exchang)/i.test(wordsOf(unit)) && /\b(?:two|2|pair|another)\b/i.test(wordsOf(unit)),
  );
  if (group && swap && !clues.done.has(swap) && !/\bnot\b/.test(wordsOf(swap)))
    yield [{ rules: [`Swap two of ${printLabel(group)}.`], summary: "swap two", covers: [swap] }];
  for (const unit of group && known.scores.some(clues.isFresh) ? units : []) {
    const words = wordsOf(unit);
    const [, count = "", how, amount] = RAISES.exec(words) ?? [];
    const isOptional = /\b(?:may|can)\b/i.test(words);
    if (!amount || CONDITIONAL.test(words) || /\b(?:or|not)\b/.test(words) || known.reads(` of ${group} `))
      continue;
    const rule = `Change ${Math.max(1, countOf(count))} of ${printLabel(group ?? "")} ${how} ${amount}${isOptional ? " (optional)" : ""}.`;
    yield [{ rules: [rule], summary: `change ${count} ${how} ${amount}`, covers: [unit] }];
  }
};
