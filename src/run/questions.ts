// The plain questions that several kinds of rule ask.
import { formulaBounds } from "../dice/bounds.ts";
import { parseFormula } from "../dice/parse.ts";
import { describeRoll } from "../dice/roll.ts";
import type { Method } from "../language/model.ts";
import { nameId } from "../notes/names.ts";
import type { Chance } from "./chance.ts";
import { type Asking, Refusal } from "./decisions.ts";
import type { Frame } from "./frame.ts";
import type { Option } from "./model.ts";

const YES = /^(?:y|yes|true)$/i;
const NO = /^(?:n|no|false)$/i;

export const isYesOrNo = (text: string): boolean => YES.test(text) || NO.test(text);

/** Asks whether to take an option, and records the answer. */
export function confirm(frame: Frame, key: string, name: string, prompt: string, usually: boolean): boolean {
  const { decisions } = frame.state;
  const isName = (part: string): boolean => nameId(part) === nameId(name);
  const asking: Asking = {
    key,
    name,
    prompt,
    mayBeEmpty: true,
    ask: () => ({ kind: "confirm" }),
    fits: (part) => isYesOrNo(part) || isName(part),
    check: ([pick = "no"]) =>
      YES.test(pick) || isName(pick)
        ? ["yes"]
        : NO.test(pick)
          ? ["no"]
          : new Refusal(`${name} takes yes or no, not "${pick}".`),
  };
  return decisions.decide(asking, frame, () => [usually ? "yes" : "no"]).picks[0] === "yes";
}

/** A question of free text. No text leaves it as a task. */
export const textQuestion = (key: string, name: string, suggestions: string[], prompt?: string): Asking => ({
  key,
  name,
  prompt,
  ask: () => ({ kind: "text", suggestions }),
  fits: () => true,
  check: (picks) => picks.flatMap((pick) => pick.trim() || []).slice(0, 1),
});

/** A question of one whole number within bounds. */
export function numberQuestion(key: string, name: string, min = -Infinity, max = Infinity): Asking {
  const span = [Number.isFinite(min) && `at least ${min}`, Number.isFinite(max) && `at most ${max}`]
    .filter(Boolean)
    .join(" and ");
  return {
    key,
    name,
    ask: () => ({
      kind: "number",
      ...(Number.isFinite(min) && { min }),
      ...(Number.isFinite(max) && { max }),
    }),
    fits: (part) => /^[+-]?\d+$/.test(part),
    check: ([pick = ""]) => {
      const number = /^[+-]?\d+$/.test(pick.trim()) ? Number(pick) : NaN;
      return number >= min && number <= max
        ? [String(number)]
        : new Refusal(`${name} must be a whole number${span && `, ${span}`}, not "${pick}".`);
    },
  };
}

/**
 * Rolls for a number under a new key made from `stem`, or takes the player's own: within `bounds`, or else within
 * what the dice can give.
 */
export function rollNumber(
  frame: Frame,
  stem: string,
  name: string,
  dice: string,
  by: Method = "dice",
  bounds?: { readonly min?: number; readonly max?: number },
): { total: number; reason: string } {
  const { decisions, sheet } = frame.state;
  const key = decisions.key(stem);
  const formula = parseFormula(dice);
  const { min, max } = bounds ?? formulaBounds(formula);
  const { picks, roll } = decisions.decide(
    numberQuestion(key, name, min, max),
    frame,
    (chance) => chance.roll(formula),
    { by: by === "choice" && sheet.override(key) !== undefined ? "dice" : by },
  );
  return { total: Number(picks[0]), reason: roll ? describeRoll(roll) : `Chosen: ${picks[0]}` };
}

/** What a choice allows. */
export interface Choice<T extends Option> {
  readonly options: readonly T[];
  readonly least: number;
  readonly most: number;
  readonly custom?: boolean;
  readonly prompt?: string;
  /** The option that a typed name means, where its label is not the only name. */
  readonly find?: (name: string) => T | undefined;
  /** Why these options cannot be taken together. */
  readonly clash?: (taken: readonly T[]) => string | undefined;
}

export function optionNamed<T extends Option>({ options, find }: Choice<T>, name: string): T | undefined {
  return (
    options.find(({ label }) => label === name) ??
    options.find(({ label }) => nameId(label) === nameId(name)) ??
    find?.(name)
  );
}

const MAX_LISTED = 12;

/** A choice among options. `shown` gives them as a person sees them, which may take more work. */
export function choiceQuestion<T extends Option>(
  key: string,
  name: string,
  choice: Choice<T>,
  shown = (): readonly Option[] => choice.options,
): Asking {
  const { options, least, most, custom } = choice;
  const count = least === most ? String(most) : `up to ${most}`;
  const check = (picks: readonly string[]): readonly string[] | Refusal => {
    const taken: T[] = [];
    for (const pick of picks) {
      const option = optionNamed(choice, pick);
      const open = options.filter(({ closed }) => !closed).map(({ label }) => label);
      const listed = open.slice(0, MAX_LISTED).join(", ") + (open.length > MAX_LISTED ? ", …" : "");
      if (!option && !(custom && pick.trim()))
        return new Refusal(`"${pick}" is not an option for ${name}. The options are: ${listed}.`);
      if (option?.closed)
        return new Refusal(`${option.label} cannot be taken for ${name}: ${option.closed}.`);
      if (option && taken.includes(option))
        return new Refusal(`${option.label} is picked twice for ${name}.`);
      if (option) taken.push(option);
    }
    if (picks.length < least || picks.length > most)
      return new Refusal(`${name} takes ${count}, not ${picks.length}.`);
    const clash = choice.clash?.(taken);
    return clash ? new Refusal(clash) : picks.map((pick) => optionNamed(choice, pick)?.label ?? pick.trim());
  };
  return {
    key,
    name,
    prompt: choice.prompt ?? (most === 1 ? undefined : `Choose ${count}: ${name}`),
    most,
    mayBeEmpty: least === 0,
    ask: () => ({ kind: "choice", options: shown(), least, most, ...(custom && { custom }) }),
    fits: (part) => !!optionNamed(choice, part),
    check,
  };
}

/** A legal set of options at random, of up to `most`, from those that `isUsable`. */
export function atRandom<T extends Option>(
  { options, most, clash }: Choice<T>,
  chance: Chance,
  isUsable: (option: T) => boolean = () => true,
): string[] {
  const taken: T[] = [];
  while (taken.length < most) {
    const open = options.filter(
      (option) =>
        !option.closed && isUsable(option) && !taken.includes(option) && !clash?.([...taken, option]),
    );
    const next = open.length > 0 ? open[chance.among(open.length)] : undefined;
    if (!next) break;
    taken.push(next);
  }
  return taken.map(({ label }) => label);
}

/** Asks for a choice, and records the answer. By default the automatic one is any that is legal. */
export function askChoice(
  frame: Frame,
  key: string,
  name: string,
  choice: Choice<Option>,
  draw = (chance: Chance): string[] => atRandom(choice, chance),
): readonly string[] {
  return frame.state.decisions.decide(choiceQuestion(key, name, choice), frame, draw).picks;
}
