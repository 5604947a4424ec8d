// A list that an option gives, such as its skills or gear: added whole, or picked from.
import { itemsOf, sectionsOf } from "../../data/collections.ts";
import type { Item } from "../../data/model.ts";
import { choiceIn } from "../../data/read.ts";
import { printLabel } from "../../language/print.ts";
import { amountAt } from "../arithmetic.ts";
import { FEATURES, GEAR, LANGUAGES, MONEY, type Thing, thingCalled } from "../hobby.ts";
import { type Clues, quoted, series } from "../idea.ts";
import { ifClear } from "../known.ts";
import { COUNT, countOf, mentions, thingsIn, titled, wordsOf } from "../words.ts";
import { type Column, onlyFor } from "./columns.ts";

/** The word for money in a list of things, if each thing that has the word is a sum. */
function coinIn(clues: Clues, things: readonly Item[]): string | undefined {
  const coinOf = ({ label }: Item): string | undefined => {
    const rest = amountAt(label, clues.known)?.rest.trim() ?? "";
    return thingCalled(rest) === MONEY ? rest : undefined;
  };
  const coin = things.map(coinOf).find(Boolean);
  const isLater =
    clues.later.like("Gold") ??
    thingsIn(clues.laterWords).some(
      ({ thing, start }) =>
        thing === MONEY && /d\d/.test(clues.laterWords.slice(Math.max(0, start - 40), start + 40)),
    );
  return coin && !isLater && things.every((each) => mentions(each.label, coin) === !!coinOf(each))
    ? coin
    : undefined;
}

// "Roll on the Armour table". Not "Roll of twine" or "Pick and shovel".
const ORDER = /^(?:roll|choose|pick|select)(?= (?!of |and |or |\()\S+ \S| \d*d\d)/i;

/** Adds a list to a value. A line that is an instruction goes to the player, and among gear, money goes to the purse. */
function adding(
  clues: Clues,
  from: string,
  things: readonly Item[],
  label: string,
  isSection = false,
): string[] {
  const isGear = thingCalled(label) === GEAR;
  const coin = isGear ? coinIn(clues, things) : undefined;
  const orders = things.filter(({ label: line }) => ORDER.test(line) && !(coin && mentions(line, coin)));
  const quotedOrders = `(${[...new Set(orders.map((each) => quoted(each.label)))].join(", ")})`;
  const items = `the items of ${from}`;
  const lacks = [
    ...(orders.length > 0 ? [`it is not in ${quotedOrders}`] : []),
    ...(coin ? [`it does not mention ${quoted(coin)}`] : []),
  ];
  const others = lacks.length > 0 ? `${items} where ${lacks.join(" and ")}` : isSection && items;
  const purse = coin && printLabel(clues.known.like(coin)?.label ?? titled(coin));
  return [
    `Add ${others || from} to ${printLabel(label)}${isGear ? "" : " (no duplicates)"}.`,
    ...(orders.length > 0
      ? [`For each Line in ${items} where it is in ${quotedOrders}: Leave "{text(Line)}" to the player.`]
      : []),
    ...(coin
      ? [`For each Sum in ${items} where it mentions ${quoted(coin)}: Change ${purse} by roll(Sum).`]
      : []),
  ];
}

/** The rules that put one field of each option into the list that `thing` is. */
export function listRules(clues: Clues, { pick, name, formula, cells }: Column, thing: Thing): string[] {
  const { notebook, known } = clues;
  const label = known.like(name || (thing.names[0] ?? ""))?.label ?? thing.names[0] ?? name;
  const partsOf = (item: Item): readonly Item[] => ifClear(() => itemsOf(item, notebook).items) ?? [];
  // "You can speak Common and Elvish." is a sentence, whose names are retyped. One that offers a choice is a task.
  const isSentence = ({ label: words }: Item): boolean =>
    thing !== GEAR && /^(?:you|they|all)\b/i.test(words);
  const choices = cells.filter(({ value }) => !isSentence(value) && choiceIn(value, notebook)?.options);
  const isOpen = (value: Item): boolean =>
    /\b(?:choose|choice|pick|select|any (?:one|two|three|\d))\b/i.test(value.label) ||
    // "Two at each level" says how many there are, and names none.
    (thing !== GEAR && /^\d+(?: |$)/.test(value.label)) ||
    (isSentence(value) && (thing === FEATURES || /\bor\b/.test(value.label)));
  const open = cells.filter((cell) => !choices.includes(cell) && isOpen(cell.value));
  const told = cells.filter((cell) => isSentence(cell.value) && !open.includes(cell));
  const retyped = told.flatMap(({ option, value }) => {
    const names =
      value.label
        .split(/\.(?: |$)/)[0]
        ?.replace(/^\S+/, "")
        .match(/\p{Lu}[\p{L}-]+(?: \p{Lu}\p{L}+)*/gu) ?? [];
    return onlyFor(pick, names.length > 0 ? [option] : [], [
      `Add ${series(names.map(quoted))} to ${printLabel(label)} (no duplicates).`,
    ]);
  });
  const plain = cells.filter(
    (cell) =>
      !choices.includes(cell) &&
      !open.includes(cell) &&
      !told.includes(cell) &&
      // A section of sections is a catalogue to pick from, and its bullets are their details.
      sectionsOf(cell.value, notebook).items.length === 0 &&
      partsOf(cell.value).length > 0,
  );
  const part = printLabel(titled(`${pick.label} ${thing.names[0]}`));
  const offered = choices.flatMap(({ value }) => choiceIn(value, notebook)?.options ?? []);
  const isPackage = thing === GEAR && choices.every(({ value }) => choiceIn(value, notebook)?.count === 1);
  // In a row, "Pole, 6 feet" under "Item A" is one thing.
  const isOne = /\bitem ?[A-D1-4]?$/i.test(name) && cells.every(({ value }) => !value.passage);
  const choosing = isPackage
    ? [
        `Choose ${part} from the options of ${formula} (off the sheet).`,
        ...adding(
          clues,
          offered.every(({ label: mark }) => mark.length < 3) ? part : `(${part})`,
          offered.flatMap(partsOf),
          label,
        ),
      ]
    : [`Choose (picks(${formula})) ${part} from the options of ${formula} into ${printLabel(label)}.`];
  // The page may say that a list is to be picked from: "choose two skills from your class".
  const picking = new RegExp(String.raw`\b(?:choose|pick|select)s? (${COUNT}|an?)(?: \w+)? (\w+)`, "i");
  const [, count] =
    clues.pageUnits
      .map((unit) => (mentions(wordsOf(unit), pick.label) ? picking.exec(wordsOf(unit)) : null))
      .find((match) => thingCalled(match?.[2] ?? "") === thing && thing !== LANGUAGES) ?? [];
  const things = plain.flatMap(({ value }) => partsOf(value));
  const isSection = plain.some(({ value }) => value.section ?? !name);
  // "(a) a spear or (b) a bow" as one line of a list.
  const forks = things.filter(({ text }) => mentions(text?.plain ?? "", "b"));
  const forking = [
    `For each Line in the items of ${formula}:`,
    '  If Line mentions "b":',
    `    Choose ${part} from the options of Line (off the sheet).`,
    `    Add the items of ${part} to ${printLabel(label)}.`,
    `  Otherwise: Add Line to ${printLabel(label)}.`,
  ];
  const isForked = forks.length > 0 && forks.every((each) => choiceIn(each, notebook)?.options);
  const taking = isForked
    ? forking
    : count
      ? [
          `Choose ${Math.max(1, countOf(count))} ${part} from the items of ${formula} into ${printLabel(label)}.`,
        ]
      : adding(clues, isOne ? `text(${formula})` : formula, isOne ? [] : things, label, isSection);
  const optionsOf = (some: Column["cells"]): Item[] => some.map(({ option }) => option);
  const rules = [
    ...onlyFor(pick, optionsOf(plain), taking, plain.length === cells.length ? name : undefined),
    ...retyped,
    ...onlyFor(pick, optionsOf(choices), choosing),
    ...onlyFor(pick, optionsOf(open), [`Leave "${titled(name)}: {text(${formula})}" to the player.`]),
  ];
  const purse = /: Change (.+) by roll\(Sum/.exec(rules.join("\n"))?.[1];
  return purse && !known.like(purse) ? [`Set ${purse} to 0.`, ...rules] : rules;
}
