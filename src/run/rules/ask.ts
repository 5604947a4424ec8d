// Ask and Write: a number, a yes or no, or the player's own words.
import type { AskRule } from "../../language/model.ts";
import { labelsOf, madeUp } from "../../language/values.ts";
import type { Chance } from "../chance.ts";
import type { Asking } from "../decisions.ts";
import { boundsOf, evaluateNumber, filled, holds, listOf } from "../evaluate.ts";
import type { Frame } from "../frame.ts";
import { decisionKey, newLocal, targetNamed } from "../names.ts";
import { confirm, numberQuestion, textQuestion } from "../questions.ts";
import { addTo } from "./lists.ts";
import { leavePick } from "./pick.ts";
import { refuseToOverwrite } from "./set.ts";

/** A question, and its automatic answer. With none, the value is left to the player. */
type Asked = [Asking, (chance: Chance) => string[]];

function askNumber(rule: AskRule, key: string, name: string, frame: Frame): Asked {
  const { min, max } = boundsOf(rule, frame);
  const plain = { ...numberQuestion(key, name, min, max), prompt: `Enter ${name}` };
  const isSaved = !!frame.state.input.character;
  const usual = (chance: Chance): number[] => {
    if (rule.usually) return [evaluateNumber(rule.usually, frame)];
    if (rule.random && max !== undefined) return [(min ?? 0) + chance.among(max - (min ?? 0) + 1)];
    return isSaved ? [Math.min(max ?? Infinity, Math.max(min ?? 0, 0))] : [];
  };
  const check: Asking["check"] = (picks) => (picks.length > 0 || isSaved ? plain.check(picks) : []);
  return [{ ...plain, check }, (chance) => usual(chance).map(String)];
}

function askText(rule: AskRule, key: string, name: string, frame: Frame): Asked {
  const ideas = rule.ideas ? labelsOf(listOf(rule.ideas, frame).picks) : [];
  const usual = (chance: Chance): string[] =>
    ideas.length > 0 ? [ideas[chance.among(ideas.length)] ?? ""] : [];
  return [textQuestion(key, name, ideas), usual];
}

export function ask(rule: AskRule, frame: Frame): void {
  const { sheet, decisions } = frame.state;
  const kind = rule.answer === "text" ? "entry" : rule.answer;
  const [label = "", asked] = [rule.name, rule.asked].map((name) => name && filled(name.label, frame));
  const definition = rule.local ? newLocal(label, kind, frame, asked) : targetNamed(label, kind, frame);
  const [key, name] = [decisions.key(decisionKey(definition)), definition.label];
  const prompt = rule.prompt && filled(rule.prompt, frame);
  const own = sheet.override(definition.key);
  if (kind !== "entry") refuseToOverwrite(definition, frame);
  if (kind === "flag") {
    const usually = !!rule.usually && holds(rule.usually, frame);
    const flag = typeof own === "boolean" ? own : confirm(frame, key, name, prompt ?? `${name}?`, usually);
    return sheet.set(definition, flag, ["Chosen"]);
  }
  const [asking, usual] = (kind === "number" ? askNumber : askText)(rule, key, name, frame);
  const [text] = decisions.decide({ ...asking, prompt: prompt ?? asking.prompt }, frame, usual, {
    own: own === undefined ? undefined : [String(own)],
    describe: ([answer = "left for later"]) => answer,
  }).picks;
  if (text === undefined)
    leavePick({ rule: { prompt: rule.prompt }, definition, frame }, "This is yours to make up.");
  else if (kind === "number" && Number.isFinite(Number(text)))
    sheet.set(definition, Number(text), [`Chosen: ${text}`]);
  else addTo(frame, definition, [madeUp(text)], "chosen");
}
