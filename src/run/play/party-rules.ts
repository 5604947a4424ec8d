// The rules about a whole party of saved characters.
import { named } from "../../language/formula.ts";
import { type Name, PARTY_ROLL, type PartyRule, rangeOf } from "../../language/model.ts";
import { madeUp, Unknown } from "../../language/values.ts";
import { foldText } from "../../notes/names.ts";
import { parseRanges } from "../../tables/range.ts";
import { asAmount } from "../convert.ts";
import { evaluate, evaluateNumber, valueOf } from "../evaluate.ts";
import type { Frame } from "../frame.ts";
import type { Option } from "../model.ts";
import { targetNamed } from "../names.ts";
import { atRandom, choiceQuestion } from "../questions.ts";
import { rollNumber } from "../rolls.ts";
import { setFlag } from "../rules/set.ts";
import { everyone, PARTY_KEY, type Participant, participantOf } from "./participant.ts";
import { endPeriod } from "./timed.ts";

type Doing<Does extends PartyRule["does"]> = PartyRule & { readonly does: Does };
type Singling = Doing<"closest" | "within">;

const numberOf = (name: Name, frame: Frame): number => evaluateNumber(named(name), frame);

/** Records, once, something that was worked out for the whole party. */
function recordForParty(name: string, result: string, frame: Frame, participant: Participant): void {
  const { decisions } = frame.state;
  participant.once(frame, () =>
    decisions.record(frame, {
      key: decisions.key(PARTY_KEY + name),
      name,
      by: "dice",
      result,
      rollable: false,
    }),
  );
}

function breakTie(label: string, options: Option[], frame: Frame): string {
  const { decisions } = frame.state;
  const choice = { options, least: 1, most: 1 };
  const asking = {
    ...choiceQuestion(decisions.key(PARTY_KEY + label), label, choice),
    prompt: `It is a tie. Who is ${label.toLowerCase()}?`,
  };
  return decisions.decide(asking, frame, (chance) => atRandom(choice, chance)).picks.join();
}

function closest(rule: Singling, frame: Frame, participant: Participant): void {
  const all = everyone(frame, () => {
    const score = numberOf(rule.value, frame);
    return { score, away: Math.abs(score - numberOf(PARTY_ROLL, frame)) };
  });
  const least = Math.min(...all.map(({ value }) => value.away));
  const tied = all
    .filter(({ value }) => value.away === least)
    .map(({ name, value }) => ({ label: name, detail: `${rule.value.label} ${value.score}` }));
  const state = targetNamed(rule.name.label, "flag", frame);
  const { label } = state;
  const [only, other] = tied;
  const chosen = other ? participant.once(frame, () => breakTie(label, tied, frame)) : only?.label;
  if (!other) recordForParty(label, `${only?.label} (${only?.detail})`, frame, participant);
  setFlag(state, chosen === participant.name, rule.until, frame);
}

function within(rule: Singling, frame: Frame, participant: Participant): void {
  const all = everyone(frame, () => {
    const roll = numberOf(PARTY_ROLL, frame);
    const slot = frame.state.sheet.read(valueOf(rule.value, frame));
    const ranges = slot?.picks?.map(({ entry }) => parseRanges(entry.label));
    if (!ranges || ranges.includes(undefined))
      throw new Unknown(`${rule.value.label} is no range, such as 11-25.`);
    return ranges.flat().some((range) => range && range.low <= roll && roll <= range.high);
  });
  const held = all.filter(({ value }) => value);
  const state = targetNamed(rule.name.label, "flag", frame);
  const { label } = state;
  recordForParty(label, held.map(({ name }) => name).join(", ") || "nobody", frame, participant);
  setFlag(
    state,
    held.some(({ isMine }) => isMine),
    rule.until,
    frame,
  );
}

/** Ranges go by name, so that they do not depend on the order in which the party was picked. */
function layRanges({ value }: Doing<"ranges">, frame: Frame, participant: Participant): void {
  const all = everyone(frame, () => {
    const width = numberOf(value, frame);
    if (!Number.isInteger(width)) throw new Unknown(`${value.label} is no whole number.`);
    return width;
  });
  let top = 0;
  const laid = all
    .filter((share) => share.value > 0)
    .sort((a, b) => (foldText(a.name) < foldText(b.name) ? -1 : 1))
    .map((share) => ({ ...share, range: `${top + 1}-${(top += share.value)}` }));
  const definition = targetNamed(rangeOf(value).label, "entry", frame);
  recordForParty(
    definition.label,
    laid.map(({ name, range }) => `${name} ${range}`).join(", ") || "none",
    frame,
    participant,
  );
  frame.state.sheet.write(definition).picks = laid.flatMap(({ isMine, range }) =>
    isMine ? madeUp(range) : [],
  );
}

function rollForParty({ dice }: Doing<"roll">, frame: Frame, participant: Participant): void {
  const { sheet, decisions } = frame.state;
  const formulas = everyone(frame, () => String(asAmount(evaluate(dice, frame), frame)));
  const [formula = "", other] = new Set(formulas.map(({ value }) => value));
  if (other) throw new Unknown("The roll is not the same for every character.");
  const { total } = participant.once(frame, () =>
    rollNumber(frame, decisions.key(`${PARTY_KEY}roll`), PARTY_ROLL.label, formula),
  );
  sheet.setBase(targetNamed(PARTY_ROLL.label, "number", frame), total, frame.instruction.sentence.place);
}

export function party(rule: PartyRule, frame: Frame): void {
  const participant = participantOf(frame);
  if (rule.does === "roll") rollForParty(rule, frame, participant);
  else if (rule.does === "ranges") layRanges(rule, frame, participant);
  else if (rule.does === "end") endPeriod(rule.period, frame, participant);
  else (rule.does === "closest" ? closest : within)(rule, frame, participant);
}
