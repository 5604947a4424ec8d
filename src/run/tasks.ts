import type { Formula } from "../dice/formula.ts";
import type { Roll } from "../dice/model.ts";
import { parseFormula, tryFormula } from "../dice/parse.ts";
import type { Place } from "../error.ts";
import { cachedByText } from "../notes/cached.ts";
import { propertyName } from "../notes/names.ts";
import type { Procedure, Site, Step } from "../language/procedure.ts";
import { type Definition, newDefinition } from "../language/scope.ts";
import { madeUp } from "../language/values.ts";
import type { Decisions } from "./decisions.ts";
import type { Task, TaskResult } from "./model.ts";
import { isList, type Sheet } from "./sheet.ts";

/** What is left to the player, and why. */
export interface Leaving {
  /** By default, those of the rule's sentence. */
  readonly words?: string;
  readonly place?: Place;
  readonly reason: string;
  readonly doubts?: readonly string[];
  readonly fills?: Definition;
  /** They are rolled for the player. */
  readonly dice?: string;
}

const KEY_LENGTH = 48;
const keyOfWords = cachedByText((words): string => propertyName(words).slice(0, KEY_LENGTH));

// "+2", "− 1", "7", "=-1"; not "1d4" or "2 gp".
const NUMBER_CHANGE = /^(=?) *([+-]?) *(\d{1,9}(?:\.\d+)?)$/;

// "Luck = 3d6", "Home town = Ash"; not "3 + 4 = 7".
const NAMED = /^(\p{L}[\p{L}\p{N} '’-]{0,40}?) *= *(\S.*)$/u;

// "12", "4d6kh3 + 1"; not "Ash" or "1d4 + Grit".
const SUM = /^(?:[\d +*/()-]|d(?=\d)|k[hl])+$/i;

/** The by-hand tasks of a run. */
export class Tasks {
  readonly byStep = new Map<Step, Task[]>();
  private readonly bySentence = new Map<string, Task>();

  constructor(
    private readonly decisions: Decisions,
    private readonly sheet: Sheet,
    private readonly procedure: Procedure,
  ) {}

  /** Adds to a list the things that the player has written, with ";" between them. */
  private addThings(list: Definition, text: string, why: string): void {
    const slot = this.sheet.write(list);
    const things = text.split(";").flatMap((thing) => (thing.trim() ? madeUp(thing.trim()) : []));
    slot.picks = [...(slot.picks ?? []), ...things];
    slot.reasons.push(why);
  }

  /** The field for a value that a task may change, if it has one. What the player has typed there is done. */
  private result(task: string, doubt: string, why: string): TaskResult | undefined {
    const { decisions, sheet, procedure } = this;
    const definition =
      sheet.slots.get(doubt)?.definition ?? procedure.scope.definitions.find(({ key }) => key === doubt);
    if (!definition || !(definition.kind === "number" || isList(definition))) return undefined;
    const [key, label] = [`${task}>${doubt}`, definition.label];
    const result = { key, label, kind: isList(definition) ? "list" : "number" } as const;
    const text = decisions.stored(key)?.text?.trim();
    if (!text) return result;
    const [, equals, sign = "", digits] = NUMBER_CHANGE.exec(text.replace(/[−–]/, "-")) ?? [];
    const amount = Number(sign + digits);
    if (result.kind === "list") this.addThings(definition, text, why);
    else if (digits === undefined) {
      decisions.refuse(key, `${label} takes +2, -1 or a new number, not "${text}".`);
      return result;
    } else sheet.change(definition, { apply: (was) => (sign && !equals ? was + amount : amount), why });
    return { ...result, text };
  }

  /** Puts a value that the player has named in a task's note on the sheet. Dice are rolled. */
  private named(key: string, part: string, why: string): void {
    const { decisions, sheet } = this;
    const [, label, text] = NAMED.exec(part.trim()) ?? [];
    if (!label || !text) return;
    const known = this.procedure.scope.find({ label });
    // For a number that is there already, "+2" could be a change or the new number.
    const isSum = SUM.test(text) && !(known && /^[+-]/.test(text));
    const formula = isSum ? tryFormula(text.replace(/^\+/, "")) : undefined;
    const definition = known ?? newDefinition(label, formula ? "number" : "entry");
    const roll = formula && this.roll(`${key}=${definition.key}`, formula);
    const slot = sheet.slots.get(definition.key);
    const reasons = [roll && roll.dice.length > 0 ? `${roll.formula} gave ${roll.total}. ${why}` : why];
    if (isList(definition)) this.addThings(definition, text, why);
    else if (roll && slot?.base !== undefined) slot.changes.push({ apply: () => roll.total, why });
    else if (roll || definition.kind !== "number")
      sheet.set(definition, roll?.total ?? madeUp(text), reasons);
    else decisions.refuse(key, `${definition.label} takes a new number or dice here, not "${text}".`);
  }

  private roll(key: string, formula: Formula): Roll {
    const roll = this.decisions.roll(key, (chance) => chance.roll(formula));
    this.decisions.dice.push(...roll.dice);
    return roll;
  }

  /** Adds a task, or adds to the one that its sentence already has for the same value. */
  add({ step, instruction: { rule, sentence } }: Site, leaving: Leaving): Task {
    const { words = sentence.text.plain, place = sentence.place, reason, doubts = [], fills, dice } = leaving;
    const own = this.byStep.get(step) ?? [];
    this.byStep.set(step, own);
    const id = `${place.path}:${place.line} ${words}`;
    const earlier = this.bySentence.get(id);
    const same =
      earlier && own.includes(earlier) && (!fills || fills.key === earlier.fills) ? earlier : undefined;
    const key = same?.key ?? this.decisions.key(`task:${fills?.key ?? keyOfWords(words)}`);
    const { done, text: note } = this.decisions.stored(key) ?? {};
    const written = words.replace(/\s+/g, " ");
    const why = `By hand: ${written}`;
    const filled = same?.fills ?? fills?.key;
    const fresh = [...new Set(doubts)].filter((doubt) => !same?.doubts.includes(doubt));
    const results = [
      ...(same?.results ?? []),
      ...fresh.flatMap((doubt) => (doubt === filled ? [] : (this.result(key, doubt, why) ?? []))),
    ];
    if (!same && !fills) for (const part of note?.split(";") ?? []) this.named(key, part, why);
    const roll = same || !dice ? undefined : this.roll(key, parseFormula(dice));
    const task: Task = {
      ...(same ?? { key, text: earlier && fills ? `${fills.label}: ${written}` : written, reason, place }),
      doubts: [...(same?.doubts ?? []), ...fresh],
      done: done ?? (filled ? !!note?.trim() : results.length > 0 && results.every((each) => each.text)),
      ...(results.length > 0 && { results }),
      ...(filled && { fills: filled }),
      ...(note && { note }),
      ...(roll && { rolled: { formula: roll.formula, total: roll.total } }),
    };
    // A written rule's own task is no sentence of a note, whatever its words.
    const isOwn = rule.said && !leaving.place;
    if (isOwn || !this.procedure.passesOver?.(written)) own[same ? own.indexOf(same) : own.length] = task;
    this.bySentence.set(id, task);
    return task;
  }
}
