// Choose and Roll: which way a result is got, and what becomes of it.
import { partsOf } from "../../language/effects.ts";
import { splitSource } from "../../language/formula.ts";
import type { Formula, Name, PickRule } from "../../language/model.ts";
import type { Instruction } from "../../language/procedure.ts";
import { BY_HAND, madeUp, orUnknown, type Picked, Unknown } from "../../language/values.ts";
import type { Row } from "../../tables/model.ts";
import type { Chance } from "../chance.ts";
import { asList, describe } from "../convert.ts";
import { type Asking, Refusal } from "../decisions.ts";
import { evaluate, evaluateNumber, filled, holds, listOf, valueOf } from "../evaluate.ts";
import { faultIn, type Frame, isWritten } from "../frame.ts";
import { decisionKey, findValue, newLocal, targetNamed } from "../names.ts";
import { atRandom, type Choice, choiceQuestion, confirm, isYesOrNo, optionNamed } from "../questions.ts";
import { applyRecord } from "./apply.ts";
import { inWords } from "./leave.ts";
import { addTo, named } from "./lists.ts";
import {
  choiceOf,
  labelled,
  markTried,
  type Offer,
  overridden,
  type Picking,
  shown,
  untried,
} from "./options.ts";
import { rollOnce } from "./pick-roll.ts";

const MAX_PICKS = 1_000;

/** Whether a condition is about the character, so that an option that fails it is shown, and closed. */
const isPersonal = (need: Formula): boolean =>
  partsOf(need).some(
    (part) =>
      part.kind === "name" || part.kind === "found" || (part.kind === "call" && part.call === "holds"),
  );

/** Whether a row is an order to pick again, and so no result: "Reroll", "Roll twice", "Player's choice". */
const isNoResult = ({ entry, item }: Picked): boolean =>
  !!item?.row &&
  /^(?:re-?roll(?:$| ?\(| twice)|roll (?:again|twice)\b|(?:your|\S+['’]s) choice$)/i.test(entry.label);

type Keeping = Pick<Picking, "definition" | "into" | "frame"> & { readonly rule: Partial<PickRule> };

/** Puts a pick's results on the sheet. One that narrows its own value takes its place, and is still its kind. */
function keep({ rule, definition, into, frame }: Keeping, picks: readonly Picked[], why: string): void {
  const { sheet } = frame.state;
  const broad = rule.narrows && sheet.slots.get(valueOf(rule.narrows, frame).key);
  const [broader] = broad?.picks ?? [];
  const slot = sheet.write(definition);
  if (broad === slot || (isWritten(frame) && definition.kind === "entry" && !frame.standIn)) slot.picks = [];
  if (broad && broad !== slot) broad.narrower = slot;
  const isKind = broad === slot || (broad && isWritten(frame));
  addTo(frame, definition, isKind ? picks.map((picked) => ({ ...picked, broader })) : picks, why);
  if (into) addTo(frame, into, picks, why);
}

/** Leaves a pick to the player, with its die rolled. What the player writes is its result. */
export function leavePick(picking: Keeping, reason: string): void {
  const { rule, definition, frame } = picking;
  const { tasks, decisions, sheet } = frame.state;
  const words = inWords(frame, rule.prompt ? filled(rule.prompt, frame) : `Choose ${definition.label}.`);
  const dice = rule.by !== "choice" && rule.die?.kind === "dice" ? rule.die.dice : undefined;
  const fills = picking.into ?? definition;
  // A list is short of this pick, whatever else joins it.
  const doubts = fills.kind === "list" || rule.count ? [fills.key] : [];
  const { note } = tasks.add(frame, { words, reason, doubts, fills, dice });
  const own = sheet.override(definition.key);
  const written = decisions.given.take(definition.label) ?? (typeof own === "string" ? own : note?.trim());
  if (written) return keep(picking, [madeUp(written)], "filled in by hand");
  if (!rule.optional) sheet.write(definition).blank = BY_HAND;
  const broad = rule.narrows && valueOf(rule.narrows, frame);
  if (broad && broad !== definition) sheet.write(broad).narrower = sheet.write(definition);
}

/** The picks of one sentence for one value, which differ by their conditions. */
function casesOf({ step, instruction }: Frame): Instruction[] {
  const nameOf = ({ rule }: Instruction): string | false => rule.kind === "pick" && rule.name.label;
  const cases = step.instructions.filter(
    (each) => each.sentence === instruction.sentence && nameOf(each) === nameOf(instruction),
  );
  return cases.length > 1 ? cases : [{ ...instruction, when: [] }];
}

function accept(picking: Picking, picks: readonly Picked[], why: string): void {
  const { rule, definition, frame } = picking;
  const order = picks.find((each) => isNoResult(each) && !each.item?.detail);
  if (order && picks.length === 1) return leavePick(picking, `The table says "${order.entry.label}".`);
  const results = picks.map((picked) => named(picked, definition, frame));
  keep(picking, results, why);
  markTried(picking, picks);
  const rollAgain = (inner: Frame): void =>
    frame.state.enter({ instructions: casesOf(frame), scope: frame.scope }, inner);
  for (const picked of rule.applies ? results : [])
    applyRecord(picked, rule, definition, { ...frame, rollAgain });
}

function automatic(picking: Picking, choice: Choice<Offer>, chance: Chance): string[] {
  const { rule, frame } = picking;
  const fresh = untried(picking, choice);
  if (fresh.length > 0 && !choice.clash) {
    const others = choice.options.filter((option) => !option.closed && !fresh.includes(option));
    return [...fresh, ...others].slice(0, choice.most).map(({ label }) => label);
  }
  const wished = rule.usually && listOf(rule.usually, frame).picks;
  const usual = wished
    ?.flatMap(({ entry }) => optionNamed(choice, entry.label) ?? [])
    .filter(({ closed }) => !closed);
  const isEnough = usual && usual.length >= choice.least;
  if (isEnough && usual.length <= choice.most) return usual.map(({ label }) => label);
  return atRandom(choice, chance, (option) => !option.picked.isOpen && (!isEnough || usual.includes(option)));
}

/** A pick by the player, or with equal chances. `isChosen`: it is a choice in place of a roll. */
function choose(picking: Picking, choice: Choice<Offer>, isChosen: boolean): void {
  const { rule, definition, frame } = picking;
  const { decisions, sheet } = frame.state;
  if (choice.most === 0 && rule.optional && isWritten(frame)) return keep(picking, [], "");
  if (choice.most === 0) throw new Unknown(`There is nothing to choose for ${definition.label}.`);
  const [key, name] = [decisions.key(decisionKey(definition)), definition.label];
  const plain = choiceQuestion(key, name, choice, () => choice.options.map(shown));
  const isOpen = (label: string): boolean =>
    !(optionNamed(choice, label) ?? { closed: !choice.custom }).closed;
  const usable = choice.options.filter(({ closed, picked }) => !closed && !picked.isOpen).length;
  const asking: Asking = {
    ...plain,
    prompt: rule.prompt ? filled(rule.prompt, frame) : plain.prompt,
    // An automatic answer may fall short where options need free text, and stands when it is replayed.
    check: choiceQuestion(key, name, { ...choice, least: Math.min(choice.least, usable) }).check,
    keep: (labels) => (labels.some(isOpen) ? labels : undefined),
  };
  /** What is still open of an earlier answer that no longer fits, as when the count has changed. */
  const earlier = (): string[] => {
    const { unfinished, picks: labels = [] } = decisions.stored(key) ?? {};
    return unfinished ? labels.filter(isOpen) : [];
  };
  const drawn = (chance: Chance): string[] => {
    const fresh = automatic(picking, choice, chance);
    const both = [...new Set([...earlier(), ...fresh])].slice(0, choice.most);
    return earlier().length === 0 || plain.check(both) instanceof Refusal ? fresh : both;
  };
  const take = (labels: readonly string[], why: string): void =>
    accept(
      picking,
      labels.map((label) => ({ ...(optionNamed(choice, label)?.picked ?? madeUp(label)), isChosen })),
      why,
    );
  // A list that the player has written anew needs no pick.
  const isReplaced = typeof sheet.override(definition.key) === "object" && !decisions.stored(key)?.picks;
  const own =
    isReplaced && rule.by !== "choice"
      ? decisions.answerTo(asking, frame, rule.by === "dice")
      : overridden(picking);
  if (isReplaced && !own) return keep(picking, [], "");
  const made = orUnknown(() => decisions.decide(asking, frame, drawn, { by: rule.by, own }));
  if (made instanceof Unknown) {
    if (earlier().length > 0) take(earlier(), "chosen");
    throw made;
  }
  take(made.picks, made.isRolled ? "at random" : "chosen");
  if (made.picks.length < choice.least) throw new Unknown("Each of the options left needs you to name it.");
}

function wantsOptional({ rule, definition, frame }: Picking): boolean {
  const { decisions, sheet } = frame.state;
  const { key, label } = definition;
  const typed = decisions.given.peek(label);
  if (!rule.optional || sheet.override(key) !== undefined || (typed !== undefined && !isYesOrNo(typed)))
    return true;
  return confirm(frame, decisions.key(`${decisionKey(definition)}?`), label, `Roll for ${label}?`, true);
}

function pickFrom(picking: Picking, source: Formula, count: number, isChosen: boolean): void {
  const { rule, needs, frame } = picking;
  const list = asList(evaluate(source, frame), frame);
  const picks = labelled(list, picking);
  const table = rule.by === "choice" ? undefined : list.of?.table;
  if (rule.by !== "choice" && !wantsOptional(picking)) return;
  if (table) {
    const taken = rule.repeats ? undefined : new Set<Row>();
    for (let made = 0; made < count; made++) accept(picking, ...rollOnce(picking, table, picks, taken));
    return;
  }
  if (isWritten(frame) && rule.die)
    throw faultIn(frame, `${describe(list)} has no ranges to roll on. Leave out "with …".`);
  const filters = needs.filter((need) => !isPersonal(need));
  const options = picks.filter(
    (it) => !isNoResult(it) && filters.every((need) => holds(need, { ...frame, it })),
  );
  // What a result lists, or who else is in the vault, may well be nothing.
  const mayBeEmpty = source.kind === "call" && (picks.length === 0 || isPersonal(source));
  if (isWritten(frame) && options.length === 0 && !rule.optional && !rule.custom && !mayBeEmpty) {
    const name = source.kind === "name" ? source.label : describe(list);
    const which = picks.length > 0 ? " that meets the condition" : "";
    throw faultIn(frame, `${name} has nothing to pick${which}.`);
  }
  choose(picking, choiceOf({ ...picking, needs: needs.filter(isPersonal) }, options, count), isChosen);
}

export function pick(written: PickRule, frame: Frame): void {
  const { sheet } = frame.state;
  const narrowed = written.narrows && sheet.slots.get(valueOf(written.narrows, frame).key)?.picks?.[0];
  const isChosen = (frame.outer.by === "choice" || !!narrowed?.isChosen) && written.by !== "choice";
  const rule: PickRule = isChosen ? { ...written, by: "choice" } : written;
  const count = rule.count ? evaluateNumber(rule.count, frame) : 1;
  if (!Number.isInteger(count) || count > MAX_PICKS) throw faultIn(frame, `It asks for ${count} picks.`);
  const into = rule.into && targetNamed(filled(rule.into.label, frame), "list", frame);
  const label = filled(rule.name.label, frame);
  const kind = rule.count ? "list" : "entry";
  const asked = rule.asked && filled(rule.asked.label, frame);
  const definition =
    (rule.local ?? into) ? newLocal(label, kind, frame, asked) : targetNamed(label, kind, frame);
  const { source, needs } = splitSource(rule.from);
  const picking = { rule, definition, into, needs, frame };
  if (count <= 0) return definition.isLocal ? keep(picking, [], "") : undefined;
  const unknown = orUnknown(() => pickFrom(picking, source, count, isChosen || !!rule.instead));
  if (unknown instanceof Unknown && unknown.isComing) throw unknown;
  if (unknown instanceof Unknown) leavePick(picking, unknown.reason);
}

/** In a row: rolls its table again, as if the character had the result that the row has just picked. */
export function rollAgain({ name }: { name: Name }, frame: Frame): void {
  const [picked, of] = [frame.made.at(-1), findValue(name.label, frame)];
  if (!picked || !of || !frame.rollAgain) throw new Unknown(`It is not clear which ${name.label} is meant.`);
  frame.rollAgain({ ...frame, tested: new Map(), standIn: { of, picked } });
}
