// Every answer and roll of a run goes through here, so that each has a key and can be replayed.
import type { Die, Roll } from "../dice/model.ts";
import { randomStream } from "../dice/random.ts";
import { RollbookError } from "../error.ts";
import type { Method } from "../language/model.ts";
import type { Procedure, Step } from "../language/procedure.ts";
import { type Chance, seededChance } from "./chance.ts";
import type { Frame } from "./frame.ts";
import { Given } from "./given.ts";
import { valueAt } from "./keyed.ts";
import type { Answer, Ask, Decision, Question, Recorded, RunInput } from "./model.ts";
import { diceOf } from "./trace.ts";
import { Unknown } from "../language/values.ts";

/** The run has come to a question that nobody has answered. */
export class Halt extends Error {
  constructor(
    readonly question: Question,
    readonly step: Step,
  ) {
    super(question.prompt);
  }
}

/** Why an answer is not legal. */
export class Refusal {
  constructor(readonly reason: string) {}
}

/** Something that can be answered. */
export interface Asking {
  readonly key: string;
  readonly name: string;
  /** By default, it says to choose. */
  readonly prompt?: string;
  readonly ask: () => Ask;
  /** The answer in its proper spelling, or why it is not legal. */
  readonly check: (picks: readonly string[]) => readonly string[] | Refusal;
  /** Whether a part of a step's answer is meant for this question. */
  readonly fits: (part: string) => boolean;
  /** How many picks it takes. With 1, the default, a typed answer is not split at commas. */
  readonly most?: number;
  /** Whether taking nothing is an answer. */
  readonly mayBeEmpty?: boolean;
  /** What stays of a stored answer that is no longer legal: as an unfinished one, or else `whole`. */
  readonly keep?: (picks: readonly string[], whole?: boolean) => readonly string[] | undefined;
}

/** How a decision is made. By default the player is asked, and its result is the picks. */
interface Manner {
  /** Unless it is `choice`, it is rolled where the player has selected nothing. */
  readonly by?: Method;
  /** What the player has put on the sheet, which stands in for an answer. */
  readonly own?: readonly string[];
  /** Puts the picks in words. */
  readonly describe?: (picks: readonly string[]) => string;
}

/** Answers a question by chance. The total of a roll is its one pick. */
type Draw = (chance: Chance) => readonly string[] | Roll;

const picksOf = (drawn: ReturnType<Draw>): readonly string[] =>
  "total" in drawn ? [String(drawn.total)] : drawn;

export class Decisions {
  /** The answers that were used. */
  readonly answers: Record<string, Answer> = {};
  readonly refused: { key: string; reason: string }[] = [];
  readonly dice: Die[] = [];
  readonly given: Given;
  readonly byStep = new Map<Step, Decision[]>();
  private readonly physical: number[];
  /** The results that stand in this run although their dice now give others. */
  private readonly pinned = new Map<string, Recorded>();
  /** The keys that this run has answered automatically. */
  private readonly drawn = new Set<string>();
  private readonly uses = new Map<string, number>();

  constructor(
    private readonly input: RunInput,
    private readonly procedure: Procedure,
  ) {
    this.given = new Given(input.set ?? {}, procedure.scope);
    this.physical = [...(input.dice ?? [])];
  }

  /** A key that nothing else in this run has. */
  key(name: string): string {
    const use = (this.uses.get(name) ?? 0) + 1;
    this.uses.set(name, use);
    return use > 1 ? `${name}#${use}` : name;
  }

  /** The stored answer under a key, which stays in the run's answers. */
  stored(key: string): Answer | undefined {
    const answer = valueAt(this.answers, key) ?? valueAt(this.input.answers, key);
    if (answer) this.answers[key] = answer;
    return answer;
  }

  /** What was saved under a key, unless the player has since rolled again or entered other dice. */
  private recorded(key: string): Recorded | undefined {
    const { record, seed } = this.input;
    const saved = record?.seed === seed ? record.results.get(key) : undefined;
    if (!saved) return undefined;
    const { rerolls = 0, faces = [] } = this.stored(key) ?? {};
    const isSame =
      (saved.rerolls ?? 0) === rerolls && faces.every((face, at) => saved.dice?.[at]?.face === face);
    return isSame ? saved : undefined;
  }

  /** The picks that keep a saved result, if it is still an option. A total stands whatever the dice can give now. */
  private pinnedPicks(asking: Asking): readonly string[] | undefined {
    const saved = this.recorded(asking.key);
    if (!saved?.pinned) return undefined;
    const ask = Number.isFinite(Number(saved.result)) ? asking.ask() : undefined;
    const checked = asking.check(saved.pinned.picks);
    if (ask?.kind === "number" || !(checked instanceof Refusal)) this.pinned.set(asking.key, saved);
    if (ask?.kind !== "number") return checked instanceof Refusal ? undefined : checked;
    // A modifier moves both ends of what the dice can give, and the total with them.
    const { span = ask } = saved.pinned;
    const [low, high] = [(ask.min ?? 0) - (span.min ?? 0), (ask.max ?? 0) - (span.max ?? 0)];
    if (low === high || (ask.max ?? span.max) === undefined) return [String(Number(saved.result) + low)];
    const reason = `${asking.name} stays ${saved.result}: it was rolled with other dice, so it cannot follow this change.`;
    this.refuse(asking.key, reason);
    return saved.pinned.picks;
  }

  /** Whether an answer was legal when it was saved, and so stands until the player changes it. */
  isUpheld(key: string): boolean {
    const picks = this.recorded(key)?.pinned?.picks;
    return !!picks && picks.join("\n") === this.input.answers?.[key]?.picks?.join("\n");
  }

  private update(key: string, change: Answer): void {
    const entries = Object.entries({ ...this.stored(key), ...change }).filter(
      ([, value]) => value !== undefined,
    );
    this.answers[key] = Object.fromEntries(entries);
  }

  /** Says why an answer does not stand, and makes any `change` to it. */
  refuse(key: string, reason: string, change?: Answer): void {
    this.refused.push({ key, reason });
    if (change) this.update(key, change);
  }

  questionOf({ key, name, prompt = `Choose ${name}`, ask }: Asking, { instruction }: Frame): Question {
    return { ...ask(), key, name, prompt, place: instruction.sentence.place };
  }

  /** The player's answer, typed ahead or stored, if there is a legal one. An illegal typed one throws. */
  answerTo(asking: Asking, frame: Frame, isInPlaceOfRoll = false): readonly string[] | undefined {
    const { key, name } = asking;
    const typed = this.given.answerTo(asking, frame.step);
    const picks = typed ?? this.stored(key)?.picks;
    if (!picks) return this.pinnedPicks(asking);

    const isForbidden = isInPlaceOfRoll && !this.procedure.allows.select;
    const checked = isForbidden
      ? new Refusal(`These rules do not let you select ${name}.`)
      : asking.check(picks);
    if (!(checked instanceof Refusal)) {
      this.update(key, { picks: checked });
      return checked;
    }
    if (typed) throw new RollbookError(checked.reason, frame.instruction.sentence.place);
    if (asking.keep && this.isUpheld(key)) return asking.keep(picks, true);
    const kept = asking.keep?.(picks);
    this.refuse(key, checked.reason, { picks: kept, unfinished: kept && true });
    return this.pinnedPicks(asking);
  }

  /** Stops the run at a question that has no answer, or leaves its rule as a task. */
  stopAt(asking: Asking, frame: Frame): never {
    if (!this.input.defer) throw new Halt(this.questionOf(asking, frame), frame.step);
    const { key, name } = asking;
    this.record(frame, { key, name, by: "player", result: "", isOpen: true }, asking);
    throw new Unknown(this.refused.find((each) => each.key === key)?.reason ?? `${name} needs an answer.`);
  }

  /**
   * Makes a decision and records it: the player's answer, else what `draw` rolls or gives as the automatic one.
   * Without any of them, the run stops here.
   */
  decide(
    asking: Asking,
    frame: Frame,
    draw: Draw,
    { by = "choice", own, describe = (picks) => picks.join(", ") || "none" }: Manner = {},
  ): { picks: readonly string[]; isRolled: boolean; roll?: Roll } {
    const { key, name } = asking;
    const rollable = by !== "choice";
    const answer = own ?? this.answerTo(asking, frame, by === "dice");
    if (!answer && !rollable && !this.input.auto) this.stopAt(asking, frame);
    const drawn =
      answer ?? (rollable ? this.roll(key, draw) : this.automatic(key, (chance) => picksOf(draw(chance))));
    const [picks, roll] = [picksOf(drawn), "total" in drawn ? drawn : undefined];
    const who = this.drawn.has(key) ? "auto" : answer ? "player" : "dice";
    const result = describe(picks);
    this.record(frame, { key, name, by: who, result, rollable, traces: roll && [roll] }, asking);
    return { picks, isRolled: who === "dice", roll };
  }

  /** Makes and stores an automatic answer. */
  automatic(key: string, auto: (chance: Chance) => readonly string[]): readonly string[] {
    const { seed, chance } = this.input;
    const picks = auto(
      chance?.(key) ?? seededChance(randomStream(seed, "auto", key, this.stored(key)?.rerolls ?? 0)),
    );
    this.update(key, { picks, unfinished: undefined });
    this.drawn.add(key);
    return picks;
  }

  /** Rolls on the key's own stream, after any physical and recorded dice. */
  roll<T>(key: string, work: (chance: Chance) => T): T {
    const { seed, chance } = this.input;
    if (chance) return work(chance(key));
    if (this.stored(key)?.rerolls && !this.procedure.allows.reroll)
      this.refuse(key, "These rules do not let you roll again.", { rerolls: undefined });
    const { faces, rerolls = 0 } = this.stored(key) ?? {};
    const recorded = this.recorded(key)?.dice;
    const rollWith = (queue?: number[], from = queue?.length): T =>
      work(seededChance(randomStream(seed, "roll", key, rerolls), queue, recorded?.slice(from)));
    if (this.pinned.has(key)) return rollWith(undefined, this.pinned.get(key)?.pinned?.dice);
    if (!faces) {
      // Physical dice are for new rolls, and leave a recorded one as it is.
      const before = recorded ? [] : [...this.physical];
      const result = rollWith(before.length > 0 ? this.physical : undefined);
      if (this.physical.length < before.length)
        this.update(key, { faces: before.slice(0, before.length - this.physical.length) });
      return result;
    }
    try {
      return rollWith([...faces]);
    } catch (error) {
      if (!(error instanceof RollbookError)) throw error;
      const result = rollWith();
      this.refuse(key, error.reason, { faces: undefined, locked: undefined });
      return result;
    }
  }

  /** Records something that the rules worked out, which nobody can change. */
  report(frame: Frame, key: string, name: string, result: string): void {
    this.record(frame, { key: this.key(key), name, by: "dice", result, rollable: false });
  }

  /** Adds a decision to its step. With `asking`, its result can be changed by a pick. */
  record(
    frame: Frame,
    made: Pick<Decision, "key" | "name" | "by" | "result"> &
      Partial<Pick<Decision, "traces" | "rollable" | "isOpen">>,
    asking?: Asking,
  ): void {
    const saved = this.pinned.get(made.key);
    const { traces = [], rollable = made.by === "dice" } = made;
    const dice = (saved?.dice ?? []).slice(0, saved?.pinned?.dice).concat(traces.flatMap(diceOf));
    for (const die of dice) this.dice.push(die);
    const isOffered = asking && (!rollable || this.procedure.allows.select);
    const decision: Decision = {
      ...made,
      ...(saved && rollable && { by: "dice" }),
      place: frame.instruction.sentence.place,
      traces,
      dice,
      rollable,
      ...(isOffered && { question: () => this.questionOf(asking, frame) }),
    };
    if (!this.byStep.get(frame.step)?.push(decision)) this.byStep.set(frame.step, [decision]);
  }
}
