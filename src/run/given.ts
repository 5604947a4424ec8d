import { RollbookError } from "../error.ts";
import { nameId } from "../notes/names.ts";
import type { Step } from "../language/procedure.ts";
import type { Scope } from "../language/scope.ts";
import type { Asking } from "./decisions.ts";

/** The parts of a typed answer. Commas inside brackets do not divide it. */
export const splitAnswer = (text: string): string[] =>
  (text.match(/(?:\([^)]*\)|[^,])+/g) ?? []).map((part) => part.trim()).filter(Boolean);

/** The answers that were typed ahead, by value name or step number. Each must be used. */
export class Given {
  private readonly named = new Map<string, { name: string; answer: string }>();
  private readonly steps = new Map<Step["number"], string[]>();

  constructor(
    set: Readonly<Record<string, string>>,
    private readonly scope: Scope,
  ) {
    for (const [name, answer] of Object.entries(set)) {
      if (/^\d+$/.test(name.trim())) this.steps.set(Number(name), splitAnswer(answer));
      else this.named.set(this.idOf(name), { name, answer: answer.trim() });
    }
  }

  private idOf(name: string): string {
    return nameId(this.scope.find({ label: name.replaceAll("_", " ") })?.label ?? name);
  }

  /** The answer under this name, which stays unused. */
  peek(name: string): string | undefined {
    return this.named.size === 0 ? undefined : this.named.get(this.idOf(name))?.answer;
  }

  /** The answer under this name, which is now used. */
  take(name: string): string | undefined {
    const answer = this.peek(name);
    if (answer !== undefined) this.named.delete(this.idOf(name));
    return answer;
  }

  /** Takes the answer to a question: the one under its name, or else the parts of its step's that fit it. */
  answerTo({ name, most = 1, fits, mayBeEmpty }: Asking, { number }: Step): string[] | undefined {
    const named = this.take(name);
    if (named !== undefined) return most === 1 ? [named].filter(Boolean) : splitAnswer(named);
    const parts = this.steps.get(number);
    if (!parts) return undefined;
    const [taken, left]: [string[], string[]] = [[], []];
    for (const part of parts) (taken.length < most && fits(part) ? taken : left).push(part);
    this.steps.set(number, left);
    return taken.length > 0 || mayBeEmpty ? taken : undefined;
  }

  /** Throws for a part of the step's answer that nothing in it took. */
  finishStep({ number, place }: Step): void {
    const [left] = this.steps.get(number) ?? [];
    if (left !== undefined)
      throw new RollbookError(`"${left}" is not something that step ${number} offers.`, place);
  }

  /** Throws for an answer that nothing asked for. */
  finish(steps: readonly Step[]): void {
    steps.forEach((step) => this.finishStep(step));
    const stray = [...this.steps.keys()].find((number) => !steps.some((step) => step.number === number));
    if (stray !== undefined) throw new RollbookError(`The procedure has no step ${stray}.`);
    for (const { name, answer } of this.named.values())
      throw new RollbookError(`Nothing asked for "${name}", so the answer "${answer}" was not used.`);
  }
}
