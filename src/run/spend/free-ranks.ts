// The question that a purchase raises: where its free ranks go.
import { propertyName } from "../../notes/names.ts";
import type { Frame } from "../frame.ts";
import { splitAnswer } from "../given.ts";
import type { Option } from "../model.ts";
import { atRandom, type Choice, choiceQuestion } from "../questions.ts";
import type { Ledger } from "./ledger.ts";
import type { Ware } from "./shop.ts";

const nameOf = ({ label }: Ware): string => `Free ${label} rank`;
const keyOf = (ware: Ware): string => propertyName(nameOf(ware));

function choiceOf(count: number, open: readonly Ware[]): Choice<Option> {
  const most = Math.min(count, open.length);
  return { options: open.map(({ label }) => ({ label })), least: most, most };
}

/** The free ranks of one shop. They are asked for after it, and then count from the purchase that gave them. */
export class FreeRanks {
  /** Set while the shop is answered at random, so that it buys on from its free ranks. */
  isDrawing = false;

  constructor(private readonly frame: Frame) {}

  /** The labels that a ware's free ranks go to, as far as that is answered. */
  of(ware: Ware, count: number, open: readonly Ware[]): readonly string[] {
    const { decisions } = this.frame.state;
    const typed = decisions.given.peek(nameOf(ware));
    const answered = typed === undefined ? decisions.stored(keyOf(ware))?.picks : splitAnswer(typed);
    const isOpen = (label: string): boolean => open.some((each) => each.label === label);
    if (!this.isDrawing || typed !== undefined || answered?.every(isOpen)) return answered ?? [];
    return decisions.automatic(keyOf(ware), (chance) => atRandom(choiceOf(count, open), chance));
  }

  /** Asks for each. An automatic answer leaves alone what the player has bought since. */
  settle({ lines }: Ledger): void {
    const { frame } = this;
    const { decisions } = frame.state;
    const isUnbought = ({ label }: Option): boolean => !lines.some(({ ware }) => ware.label === label);
    for (const { ware, free } of lines) {
      const choice = choiceOf(free?.count ?? 0, free?.open ?? []);
      if (choice.most === 0) continue;
      const [key, name] = [keyOf(ware), nameOf(ware)];
      // A step's typed answer is for its purchases alone.
      const asking = {
        ...choiceQuestion(key, name, choice),
        prompt: `Choose your free rank from ${ware.label}`,
        fits: () => false,
      };
      const isEnough = choice.options.filter(isUnbought).length >= choice.most;
      decisions.decide(asking, frame, (chance) =>
        atRandom(choice, chance, isEnough ? isUnbought : undefined),
      );
    }
  }
}
