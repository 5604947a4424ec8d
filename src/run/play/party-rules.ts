// The rules about a whole party of saved characters.
import { named } from "../../language/formula.ts";
import { type Formula, type Name, PARTY_ROLL, type PartyRule, rangeOf } from "../../language/model.ts";
import { madeUp, Unknown } from "../../language/values.ts";
import { foldText } from "../../notes/names.ts";
import { parseRanges } from "../../tables/range.ts";
import { evaluateAmount, evaluateNumber, valueOf } from "../evaluate.ts";
import type { Frame } from "../frame.ts";
import { targetNamed } from "../names.ts";
import { askChoice, rollNumber } from "../questions.ts";
import { store } from "../rules/set.ts";
import { covers } from "../tables/rows.ts";
import { PARTY_KEY, participantOf, type Share, together } from "./participant.ts";
import { endPeriod } from "./timed.ts";

const numberOf = (name: Name, frame: Frame): number => evaluateNumber(named(name), frame);

/** Records something that was worked out for the whole party. */
const report = (name: string, result: string, frame: Frame): void =>
  frame.state.decisions.report(frame, PARTY_KEY + name, name, result);

/** The name of whoever's number is closest to the party's roll, as a list of one. A tie is a question. */
function closest(of: Name, label: string, frame: Frame): readonly string[] {
  const { decisions } = frame.state;
  const read = (): { score: number; away: number } => {
    const score = numberOf(of, frame);
    return { score, away: Math.abs(score - numberOf(PARTY_ROLL, frame)) };
  };
  return together(frame, read, (all) => {
    const least = Math.min(...all.map(({ value }) => value.away));
    const options = all
      .filter(({ value }) => value.away === least)
      .map(({ name, value }) => ({ label: name, detail: `${of.label} ${value.score}` }));
    const [only, other] = options;
    if (only && !other) {
      report(label, `${only.label} (${only.detail})`, frame);
      return [only.label];
    }
    const prompt = `It is a tie. Who is ${label.toLowerCase()}?`;
    return askChoice(frame, decisions.key(PARTY_KEY + label), label, { options, least: 1, most: 1, prompt });
  });
}

/** The names of those whose range holds the party's roll. */
function within(of: Name, label: string, frame: Frame): readonly string[] {
  const holdsRoll = (): boolean => {
    const roll = numberOf(PARTY_ROLL, frame);
    const ranges = frame.state.sheet
      .read(valueOf(of, frame))
      ?.picks?.map(({ entry }) => parseRanges(entry.label));
    if (!ranges || ranges.includes(undefined)) throw new Unknown(`${of.label} is no range, such as 11-25.`);
    return ranges.some((each) => covers(each, roll));
  };
  return together(frame, holdsRoll, (all) => {
    const names = all.flatMap(({ name, value }) => (value ? name : []));
    report(label, names.join(", ") || "nobody", frame);
    return names;
  });
}

/** Ranges go by name, so that they do not depend on the order in which the party was picked. */
function layRanges(of: Name, label: string, frame: Frame): Share<string>[] {
  const width = (): number => {
    const number = numberOf(of, frame);
    if (!Number.isInteger(number)) throw new Unknown(`${of.label} is no whole number.`);
    return number;
  };
  return together(frame, width, (all) => {
    let top = 0;
    const laid = all
      .filter(({ value }) => value > 0)
      .sort((a, b) => (foldText(a.name) < foldText(b.name) ? -1 : 1))
      .map(({ name, value }) => ({ name, value: `${top + 1}-${(top += value)}` }));
    report(label, laid.map(({ name, value }) => `${name} ${value}`).join(", ") || "none", frame);
    return laid;
  });
}

function rollForParty(dice: Formula, frame: Frame): number {
  const read = (): string => String(evaluateAmount(dice, frame));
  return together(frame, read, (all) => {
    const [formula = "", other] = new Set(all.map(({ value }) => value));
    if (other) throw new Unknown("The roll is not the same for every character.");
    return rollNumber(frame, `${PARTY_KEY}roll`, PARTY_ROLL.label, formula).total;
  });
}

export function party(rule: PartyRule, frame: Frame): void {
  const { sheet } = frame.state;
  const me = participantOf(frame);
  if (rule.does === "end") endPeriod(rule.period, frame, me);
  else if (rule.does === "roll")
    sheet.set(targetNamed(PARTY_ROLL.label, "number", frame), rollForParty(rule.dice, frame));
  else if (rule.does === "ranges") {
    const range = targetNamed(rangeOf(rule.value).label, "entry", frame);
    const laid = layRanges(rule.value, range.label, frame);
    sheet.write(range).picks = laid.flatMap(({ name, value }) => (name === me.name ? madeUp(value) : []));
  } else {
    const state = targetNamed(rule.name.label, "flag", frame);
    const names = (rule.does === "closest" ? closest : within)(rule.value, state.label, frame);
    store(state, names.includes(me.name), rule.until, frame);
  }
}
