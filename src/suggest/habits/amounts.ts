// The numbers that a step states, in its sentences or in a table of formulas.
import { wordCount } from "../../data/lines.ts";
import type { Item } from "../../data/model.ts";
import { speaksOfLater } from "../../english/outline/timing.ts";
import type { Unit } from "../../english/outline/units.ts";
import { printLabel } from "../../language/print.ts";
import { type Amount, amountAt, SCALES } from "../arithmetic.ts";
import { tablesOfStep } from "../find.ts";
import { AC, HP, INITIATIVE, MONEY, thingCalled, UNARMOURED } from "../hobby.ts";
import { blank, type Clues, type Habit, type Idea, opensWithOption, task } from "../idea.ts";
import { isOnlyWords, labelOf, type Stated, statedIn } from "../statements.ts";
import { CONDITIONAL, plainly, thingsIn, wordsOf } from "../words.ts";
import { fieldLookup } from "./columns.ts";
import { keepsSome } from "./scores.ts";

// "You start at level 1", "a first-level character begins with".
const FIRST_LEVEL =
  /\b(?:start|begin)\w*\b.{0,30}\b(?:(?:1st|first)[ -]level|level (?:1|one))\b|\b(?:(?:1st|first)[ -]level|level (?:1|one)) (?:character|pc)/i;

/** Whether a number may have this name. A formula may use that of a score or a fact, as in "Save = 5 + Level". */
function isFree(label: string, { amount }: Stated, { known, later }: Clues): boolean {
  const thing = thingCalled(label);
  const isNumber = !thing || thing.kind === "number" || (amount.hasNames && /score|fact/.test(thing.kind));
  const isForPlay = thing === INITIATIVE && amount.hasDice;
  return (
    !!label &&
    !/^Number Of|\bPer Level\b|^(?:Normal|Base|Total|Default|Formula)$/.test(label) &&
    isNumber &&
    thing !== AC &&
    !UNARMOURED.test(label) &&
    !isForPlay &&
    !(known.like(label) ?? later.like(label))
  );
}

/** A roll with what the next sentence does to it: "Add your CON modifier to the result." */
function continued(amount: Amount, words: string, { known }: Clues): Amount | undefined {
  const more = amount.hasDice && !amount.isCut ? amountAt(`1d1 ${words}`, known) : undefined;
  const isWhole =
    more && /^1d1 [+-] /.test(more.formula) && /^(?: to (?:it|th\w+(?: \w+)?))?\W*$/.test(more.rest);
  return isWhole
    ? { ...amount, hasNames: more.hasNames, formula: more.formula.replace("1d1", amount.formula) }
    : undefined;
}

function ideaOf(stated: Stated, words: string, clues: Clues, covers: readonly Unit[]): Idea[] {
  const { name, amount } = stated;
  const thing = thingCalled(name);
  const coin =
    thing === MONEY ? thingsIn(amount.rest.slice(0, 24)).find((each) => each.thing === MONEY) : undefined;
  const label = labelOf(coin?.name ?? name);
  if (!isFree(label, stated, clues)) return [];
  // The first figure of a formula that cannot be read is no use to the player.
  if (amount.isCut && !amount.hasNames && !amount.hasDice) {
    return [{ rules: [blank(words, label)], summary: `Leave ${label} to the player`, covers }];
  }
  const [, least] = /\bmin(?:imum)?\.?(?: of)? (\d+)/i.exec(amount.rest.slice(0, 40)) ?? [];
  const floor = least ?? (thing === HP && amount.hasNames && amount.hasDice ? "1" : undefined);
  const about = [
    words,
    ...clues.units.map(wordsOf),
    ...clues.pageUnits.map(wordsOf).filter((each) => /\b(?:always|all)\b/i.test(each)),
  ];
  const roundings = about.map((each) => /\bround\w* (?:\w+ )?(up|down)\b/i.exec(each)?.[1]);
  const formula =
    roundings.find(Boolean) === "up" ? amount.formula.replace(/^floor/, "ceil") : amount.formula;
  const rule = `Set ${printLabel(label)} to ${formula}${floor ? ` (min ${floor})` : ""}.`;
  const isCut =
    amount.isCut ||
    CONDITIONAL.test(amount.rest) ||
    /\b(?:modified|adjusted) by\b/i.test(amount.rest) ||
    (amount.hasDice && (SCALES.test(amount.rest) || keepsSome(amount.rest)));
  const isShort = isCut || amount.hasExtras;
  const isAll = !/\b(?:buy|spend|purchase|choose|pick)\b/i.test(words);
  const summary = `${amount.hasDice ? "Roll" : "Set"} ${label}: ${formula}`;
  return [
    {
      rules: [rule, ...(isShort ? [task(words, [label])] : [])],
      summary,
      covers,
      isPartial: !isAll && !isShort,
    },
  ];
}

/** Where no row has any arithmetic, a table only says which score goes with what. */
const hasSums = ({ rows }: Item): boolean =>
  !rows?.table &&
  !!rows?.items.some(({ cells }) =>
    /[\d+×*/−]|\b(?:plus|minus|half|modifier|bonus)\b/i.test(cells[0]?.text.plain ?? ""),
  );

export const amounts: Habit = function* (clues) {
  const { known, later, done } = clues;
  for (const unit of clues.units.filter((each) => !done.has(each))) {
    const words = wordsOf(unit);
    // A condition that comes after the start, as in "starts at 30, or 20 if laden", only leaves it in doubt.
    if (CONDITIONAL.test(words.replace(/\bunless\b.*|\b(?:starts|begins) at \d.*/i, ""))) continue;
    if (FIRST_LEVEL.test(words) && !known.like("Level") && !later.like("Level"))
      yield [
        {
          rules: ["Set Level to 1."],
          summary: "Start at level 1",
          covers: /\d\D+\d/.test(words) ? [] : [unit],
        },
      ];
    if (opensWithOption(words, clues)) continue;
    if (speaksOfLater(words) && !/\b(?:start|begin)/i.test(words)) continue;
    const next = clues.units.find(({ previous }) => previous === unit);
    for (const stated of statedIn(unit, clues, fieldLookup(clues))) {
      const amount = next && continued(stated.amount, wordsOf(next), clues);
      yield ideaOf(amount ? { ...stated, amount } : stated, words, clues, amount ? [unit, next] : [unit]);
    }
  }
  // "Physical | 15 - best of STR or CON modifier".
  for (const row of tablesOfStep(clues)
    .filter(hasSums)
    .flatMap(({ rows }) => rows?.items ?? [])) {
    const words = plainly(row.cells[0]?.text.plain ?? "");
    const amount = amountAt(words, known, fieldLookup(clues));
    const isOption = known.picks.some(({ options }) =>
      options?.some(({ label }) => row.label.includes(label)),
    );
    const isList = /^, \p{Lu}/u.test(amount?.rest ?? "");
    const isName = wordCount(labelOf(row.label)) < 4 && !/^an? /i.test(row.label);
    if (
      amount?.hasNames &&
      isName &&
      !row.keys &&
      !isOption &&
      !isList &&
      !isOnlyWords(row.label, ":", amount)
    )
      yield ideaOf({ name: row.label, amount }, `${row.label}: ${words}`, clues, []).map((idea) => ({
        ...idea,
        reads: [row],
      }));
  }
};
