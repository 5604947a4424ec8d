// Formulas against the sheet as it stands.
import { itemAt } from "../data/places.ts";
import { minimumsIn } from "../data/read.ts";
import { calculate } from "../dice/arithmetic.ts";
import { whyBroken } from "../language/check.ts";
import { fieldFormula } from "../language/field-formula.ts";
import { hasSlots, SLOT } from "../language/formula.ts";
import type { Arithmetic, Bounds, Comparison, Formula, Name } from "../language/model.ts";
import { formulaIn } from "../language/parse-formula.ts";
import { printFormula } from "../language/print.ts";
import type { Definition } from "../language/scope.ts";
import {
  Closed,
  isMany,
  madeUp,
  type Many,
  orUnknown,
  type Picked,
  pickedOf,
  Unknown,
  type Value,
} from "../language/values.ts";
import { nameId } from "../notes/names.ts";
import { contextOf } from "./context.ts";
import {
  type Amount,
  asAll,
  asAmount,
  asFlag,
  asList,
  asNumber,
  asOne,
  asText,
  describe,
  isSame,
  numberOf,
  wordsOf,
} from "./convert.ts";
import { faultIn, type Frame, homeOf } from "./frame.ts";
import { arithmetic, fieldIn, IMPLEMENTATIONS } from "./functions.ts";
import { measure } from "./limits.ts";
import { currentValue, findValue, groupNamed, pickOfValue, valueNamed } from "./names.ts";
import { together } from "./play/participant.ts";

type Of<Kind extends Formula["kind"]> = Extract<Formula, { kind: Kind }>;

/** The frame for a part whose numbers are left out of the reasons. Copying one is slow, so it is done only if needed. */
const unshown = (frame: Frame): Frame => (frame.shown ? { ...frame, shown: undefined } : frame);

/** Words with each formula in braces worked out. */
export function filled(words: string, frame: Frame): string {
  if (!hasSlots(words)) return words;
  return words.replace(SLOT, (_, written: string) => {
    const formula = formulaIn(written);
    if (!formula) throw faultIn(frame, `"{${written}}" holds no formula.`);
    return asText(evaluate(formula, unshown(frame)), frame);
  });
}

/** The value that a rule names, which must be there. */
export const valueOf = ({ label }: Name, frame: Frame): Definition => valueNamed(filled(label, frame), frame);

function evaluateName(name: Name, frame: Frame): Value {
  const label = filled(name.label, frame);
  const group = groupNamed(label, frame);
  return group ? { picks: group.members.map(pickOfValue) } : currentValue(valueNamed(label, frame), frame);
}

function evaluateLink({ link: written }: Of<"link">, frame: Frame): Picked {
  const { notebook } = frame.state;
  const [target, heading, label] = [written.target, written.heading, written.label].map(
    (part) => part && filled(part, frame),
  );
  const link = { ...written, target: target ?? "", heading, label: label ?? "" };
  const from = homeOf(frame);
  const item = notebook.remember(`item ${target}#${heading}^${link.block}|${label} from ${from}`, () =>
    itemAt(notebook, link, from),
  );
  if (!item) throw faultIn(frame, whyBroken(link, from, notebook));
  return pickedOf(item, notebook);
}

/** A member of a written list. The name of a number stays that name, so that a rule can change the number. */
function membersIn(formula: Formula, frame: Frame): readonly Picked[] {
  const value = evaluate(formula, unshown(frame));
  const named = formula.kind === "name" && typeof value === "number" && valueOf(formula, frame);
  if (named && !named.isLocal) return [pickOfValue(named)];
  return typeof value === "string" ? [madeUp(value)] : asAll(value, frame);
}

/** A formula as a list. One result of the character's is a list of one, and any other record stands for its members. */
export function listOf(formula: Formula, frame: Frame): Many {
  const named = formula.kind === "name" ? findValue(filled(formula.label, frame), frame) : undefined;
  const isOwn = named?.kind === "entry" || named?.kind === "number";
  if (isOwn) return { picks: membersIn(formula, frame) };
  const value = evaluate(formula, frame);
  const list = asList(value, frame);
  if (list !== value) measure(list, frame);
  return list;
}

function calculated(operator: Arithmetic, left: Amount, right: Amount): Amount {
  if (typeof left === "number" && typeof right === "number") return calculate(operator, left, right);
  if (typeof right === "number" && right < 0 && (operator === "+" || operator === "-"))
    return calculated(operator === "+" ? "-" : "+", left, -right);
  const bracketed = (part: Amount): Amount =>
    operator !== "+" && typeof part === "string" && part.includes(" ") ? `(${part})` : part;
  return `${operator === "-" ? left : bracketed(left)} ${operator} ${bracketed(right)}`;
}

const COMPARE: Record<Exclude<Comparison, "=">, (a: number, b: number) => boolean> = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
  ">": (a, b) => a > b,
};

function equals(a: Value, b: Value, frame: Frame): boolean {
  const isEmpty = (value: Value): boolean => isMany(value) && value.picks.length === 0;
  if (isEmpty(a) || isEmpty(b)) return isEmpty(a) && isEmpty(b);
  if (typeof a === "boolean" || typeof b === "boolean") return asFlag(a, frame) === asFlag(b, frame);
  if (typeof a !== "object" || typeof b !== "object") return numberOf(a, frame) === numberOf(b, frame);
  return isSame(asOne(a, frame), asOne(b, frame));
}

/** "And" or "or". A side that is not known matters only if the other does not settle it. */
function joined({ operator, left, right }: Of<"operation">, frame: Frame): boolean {
  const settles = operator === "or";
  const first = orUnknown(() => holds(left, frame));
  if (first === settles || holds(right, frame) === settles) return settles;
  if (first instanceof Unknown) throw first;
  return !settles;
}

function operate(formula: Of<"operation">, frame: Frame): Value {
  const { operator, left, right } = formula;
  const value = (side: Formula): Value => evaluate(side, frame);
  switch (operator) {
    case "and":
    case "or":
      return joined(formula, frame);
    case "has":
    case "in": {
      const [list, thing] = operator === "has" ? [left, right] : [right, left];
      const sought = value(thing);
      return listOf(list, frame).picks.some((each) => equals(each, sought, frame));
    }
    case "mentions": {
      const [within, sought] = [value(left), nameId(asText(value(right), frame))];
      const mentions = (each: Picked): boolean =>
        ` ${nameId(`${each.entry.label} ${wordsOf(each)}`)} `.includes(` ${sought} `);
      return asAll(within, frame).some(mentions);
    }
    case "=":
      return equals(value(left), value(right), frame);
    case "+":
    case "-":
    case "*":
    case "/":
      return calculated(operator, evaluateAmount(left, frame), evaluateAmount(right, frame));
    default:
      return COMPARE[operator](evaluateNumber(left, frame), evaluateNumber(right, frame));
  }
}

function isKnown(formula: Formula, frame: Frame): boolean {
  if (formula.kind !== "name")
    throw faultIn(frame, 'known() takes a name. For a field, write gives(RECORD, "Field").');
  const { sheet } = frame.state;
  const definition = findValue(filled(formula.label, frame), frame);
  const slot = definition && sheet.slots.has(definition.key) ? sheet.read(definition) : undefined;
  return !!slot && slot.picks?.length !== 0;
}

function evaluateCall({ call, of }: Of<"call">, frame: Frame): Value {
  const [first = { kind: "flag", on: false }] = of;
  switch (call) {
    case "known":
      return isKnown(first, frame);
    case "not":
      return !holds(first, frame);
    case "anyone":
      return together(
        frame,
        () => holds(first, frame),
        (all) => all.some(({ value }) => value),
      );
    case "holds": {
      const field = asOne(evaluate(first, frame), frame);
      const minimums = minimumsIn(wordsOf(field));
      const remedy = `Test its words with "mentions", or compare number(…) of it.`;
      if (!minimums)
        throw faultIn(frame, `${describe(field)} is no condition such as "Minimum Wits 9". ${remedy}`);
      return minimums.every(
        ({ name, least }) => asNumber(evaluateName({ label: name }, frame), frame) >= least,
      );
    }
    case "formula": {
      const field = asOne(evaluate(first, frame), frame);
      const formula = fieldFormula(wordsOf(field));
      if (!formula)
        throw faultIn(frame, `${describe(field)} is no formula. Cut one out with before(…) or after(…).`);
      return evaluate(formula, frame);
    }
    default: {
      const takesList = /^(?:count|first|last|nth|distinct|join)$/.test(call);
      const own = call === "gives" ? unshown(frame) : frame;
      const all = of.map((each, at) => (takesList && at === 0 ? listOf(each, own) : evaluate(each, own)));
      return IMPLEMENTATIONS[call](frame, all[0] ?? 0, all[1] ?? 0, all);
    }
  }
}

function workOut(formula: Formula, frame: Frame): Value | Closed {
  switch (formula.kind) {
    case "number":
      return formula.number;
    case "dice":
      return formula.dice;
    case "flag":
      return formula.on;
    case "text":
      return madeUp(filled(formula.text, frame));
    case "link":
      return evaluateLink(formula, frame);
    case "name":
      return evaluateName(formula, frame);
    case "it":
      if (frame.it) return frame.it;
      throw faultIn(
        frame,
        '"it" has a meaning only after "where", in a price, or in a test. Use a name here.',
      );
    case "field":
      return fieldIn(evaluate(formula.of, unshown(frame)), filled(formula.field, frame), frame);
    case "list":
      return { picks: formula.of.flatMap((each) => membersIn(each, frame)) };
    case "call":
      return evaluateCall(formula, frame);
    case "operation":
      return operate(formula, frame);
    case "where":
      return {
        picks: listOf(formula.of, frame).picks.filter((it) =>
          holds(formula.when, { ...frame, it, shown: undefined }),
        ),
      };
    case "if":
      return evaluate(holds(formula.when, frame) ? formula.then : formula.otherwise, frame);
    case "found":
      return formula.find(contextOf(unshown(frame), evaluate));
  }
}

/** A formula's value, with any dice not yet rolled. Throws `Unknown` for any part that is not known. */
export function evaluate(formula: Formula, frame: Frame): Value {
  const value = workOut(formula, frame);
  if (value instanceof Closed) return false;
  if (typeof value !== "number") measure(value, frame);
  const source = frame.shown && (formula.kind === "found" ? formula.as : formula);
  if (
    source &&
    (source.kind === "name" || source.kind === "field") &&
    typeof value !== "boolean" &&
    !isMany(value)
  ) {
    const label = filled(source.kind === "name" ? source.label : source.field, frame);
    frame.shown?.push(`${label} ${typeof value === "object" ? value.entry.label : value}`);
  }
  return value;
}

/** Whether a condition holds. Throws `Unknown` where that cannot be told. */
export const holds = (when: Formula, frame: Frame): boolean =>
  (frame.it ? undefined : frame.tested.get(when)) ?? asFlag(evaluate(when, frame), frame);

/** Why a condition does not hold, if it does not. */
export function whyNot(when: Formula, frame: Frame): string | undefined {
  const value = workOut(when, frame);
  if (value instanceof Closed) return value.reason;
  if (asFlag(value, frame)) return undefined;
  const [field] = when.kind === "call" && when.call === "holds" ? when.of : [];
  return field ? wordsOf(asOne(evaluate(field, frame), frame)) : `only where ${printFormula(when)}`;
}

/** A formula as a number, or as dice that are still to roll. */
export const evaluateAmount = (formula: Formula, frame: Frame): Amount =>
  asAmount(evaluate(formula, frame), frame);

/** A formula as a number. Dice in it are rolled now. */
export const evaluateNumber = (formula: Formula, frame: Frame): number =>
  asNumber(evaluate(formula, frame), frame);

/** A rule's bounds as numbers. */
export const boundsOf = ({ min, max }: Bounds, frame: Frame): { min?: number; max?: number } => ({
  min: min && evaluateNumber(min, frame),
  max: max && evaluateNumber(max, frame),
});

/** An amount within a rule's bounds. */
export function bounded(amount: Amount, bounds: Bounds, frame: Frame): Amount {
  const { min, max } = boundsOf(bounds, frame);
  const floored = min === undefined ? amount : arithmetic("max", [amount, min]);
  return max === undefined ? floored : arithmetic("min", [floored, max]);
}
