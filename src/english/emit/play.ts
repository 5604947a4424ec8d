// The choices that a sentence offers in play, in the language.
import { call, combine, list, named, number, text } from "../../language/formula.ts";
import type { ChangeRule, Formula, Rule } from "../../language/model.ts";
import { printRule } from "../../language/print.ts";
import { capitalized } from "../../notes/names.ts";
import type { EitherRule, TradeRule } from "../model.ts";
import { type Book, nameFor } from "./book.ts";

const NO_CHANGE = "no change";

/** A choice that is kept off the sheet, and the change that each answer makes. */
export function emitEither({ optional }: EitherRule, changes: readonly ChangeRule[]): Rule[] {
  const values = changes.map(({ name }) => name?.label);
  const isOneValue = values.every((value) => value === values[0]);
  const signOf = ({ amount, how }: ChangeRule): number =>
    how === "by" && amount.kind === "number" ? Math.sign(amount.number) : 0;
  const plain = changes.map((change, at) =>
    isOneValue ? ["down", "", "up"][signOf(change) + 1] : values[at],
  );
  const isClear = plain.every((label, at) => label && plain.indexOf(label) === at);
  const labels = changes.map((change, at) => (isClear && plain[at]) || `c${printRule(change).slice(1, -1)}`);
  const asked =
    (isOneValue && values[0]) ||
    `Value to ${changes.every((change) => signOf(change) > 0) ? "raise" : "change"}`;
  const name = { label: "Picked Change" };
  const pick: Rule = {
    kind: "pick",
    by: "choice",
    name,
    asked: { label: asked },
    from: list([...labels, ...(optional ? [NO_CHANGE] : [])].map(text)),
    local: true,
    prompt: isOneValue ? `How does ${asked} change?` : `Choose the ${asked.toLowerCase()}`,
    usually: optional && text(NO_CHANGE),
  };
  const isPicked = (at: number): Formula => combine("=", named(name), text(labels[at] ?? ""));
  return [pick, ...changes.map((change, at): Rule => ({ kind: "if", when: isPicked(at), then: [change] }))];
}

/** Asks how often a symbol is spent this way, if there are enough of it left. */
export function emitTrade(
  { cost, symbol, changes: said, words: effect }: TradeRule,
  changes: readonly ChangeRule[],
  book: Book,
): Rule {
  const counted = nameFor(symbol, book);
  const use = effect
    ? (/\b(?:boost|setback)\b/i.exec(effect)?.[0].replace(/^/, "for ") ?? `to ${effect}`)
    : `for ${said.map(({ name }) => name.label).join(" and ")}`;
  const name = { label: "Times Spent" };
  const [left, times] = [named(counted), named(name)];
  const ask: Rule = {
    kind: "ask",
    answer: "number",
    name,
    asked: { label: `${symbol.label} ${use}` },
    min: number(0),
    max: call("floor", combine("/", left, number(cost))),
    prompt: `Spend ${cost} ${symbol.label} ${use}? How many times, with {${counted.label}} left?`,
    random: true,
    local: true,
  };
  const pay: Rule = { kind: "change", name: counted, how: "by", amount: combine("*", times, number(-cost)) };
  const reason = `{Times Spent × ${cost}} ${symbol.label} paid for this.`;
  const task = (words: string, when: Formula): Rule => ({
    kind: "if",
    when,
    then: [{ kind: "leave", text: `${capitalized(words)}.`, reason }],
  });
  const gains: Rule[] = effect
    ? [
        task(effect, combine("=", times, number(1))),
        task(`${effect} ({Times Spent} times)`, combine(">", times, number(1))),
      ]
    : [{ kind: "each", name: { label: "Each Time" }, of: call("range", number(1), times), then: changes }];
  return { kind: "if", when: combine(">=", left, number(cost)), then: [ask, pay, ...gains] };
}
