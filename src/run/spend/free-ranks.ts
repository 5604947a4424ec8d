// Where the free ranks of a purchase go. They are asked for after the shop, and then count from that purchase.
import { propertyName } from "../../notes/names.ts";
import type { Frame } from "../frame.ts";
import { splitAnswer } from "../given.ts";
import type { Option } from "../model.ts";
import { atRandom, type Choice, choiceQuestion } from "../questions.ts";
import type { FreeRanks, Line } from "./ledger.ts";

function questionOf({ giver, count, open }: FreeRanks): {
  key: string;
  name: string;
  choice: Choice<Option>;
} {
  const [name, most] = [`Free ${giver.label} rank`, Math.min(count, open.length)];
  return {
    key: propertyName(name),
    name,
    choice: { options: open.map(({ label }) => ({ label })), least: most, most },
  };
}

/** The labels that they go to, as far as that is answered. A shop that `isRandom` draws them, to buy on from there. */
export function freeRanksSoFar(free: FreeRanks, isRandom: boolean, { state }: Frame): readonly string[] {
  const { key, name, choice } = questionOf(free);
  const typed = state.decisions.given.peek(name);
  if (typed !== undefined) return splitAnswer(typed);
  const { picks } = state.decisions.stored(key) ?? {};
  if (!isRandom || picks?.every((pick) => free.open.some(({ label }) => label === pick))) return picks ?? [];
  return state.decisions.automatic(key, (chance) => atRandom(choice, chance));
}

/** Asks for each. An automatic answer leaves alone what the player has bought since. */
export function askFreeRanks(lines: readonly Line[], frame: Frame): void {
  const isUnbought = ({ label }: Option): boolean => !lines.some(({ ware }) => ware.label === label);
  for (const free of lines.flatMap((line) => line.free ?? [])) {
    const { key, name, choice } = questionOf(free);
    if (choice.most === 0) continue;
    const prompt = `Choose your free rank from ${free.giver.label}`;
    // A step's typed answer is for its purchases alone.
    const asking = { ...choiceQuestion(key, name, choice), prompt, fits: () => false };
    const isUsable = choice.options.filter(isUnbought).length >= choice.most ? isUnbought : undefined;
    frame.state.decisions.decide(asking, frame, (chance) => atRandom(choice, chance, isUsable));
  }
}
