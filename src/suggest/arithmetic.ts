// An amount in a game's own words, such as "15 minus the better of your STR and CON", as a formula of the language.
import { findDice } from "../dice/find.ts";
import { MODIFIER, PROFICIENCY } from "./hobby.ts";
import type { Known } from "./known.ts";
import { COUNT, countOf, inFormula, plainly } from "./words.ts";

export interface Amount {
  readonly formula: string;
  /** The words after it. */
  readonly rest: string;
  readonly hasDice: boolean;
  readonly hasNames: boolean;
  /** The words go on to add or change something that could not be read. */
  readonly isCut: boolean;
  /** It has a term that a new character is taken to lack, such as armour or "other bonuses". */
  readonly hasExtras: boolean;
}

/** Gives the formula for a name that no value has, such as "class's hit die", and how many characters it takes. */
export type Lookup = (words: string) => { formula: string; length: number; isDice?: boolean } | undefined;

const FILLER =
  /^(?:\s|(?:your|their|its|his or her|the|an?|(?:player )?character's|pc's|total of|result of|sum of|roll(?:ing)?|add(?:ing)?(?: together)?)\b)*/i;
const OPERATORS: readonly (readonly [string, RegExp])[] = [
  ["+", /^\s*(?:,? ?[+±]|,? ?plus\b|,? ?(?:and |then )?add(?:ing)?\b|,? ?modified by\b)/i],
  ["-", /^\s*(?:-|[–—] |,? ?minus\b|,? ?(?:and |then )?subtract(?:ing)?\b)/i],
  [
    "*",
    /^\s*(?:[×*]|x(?=[\s\d])|times\b(?= (?:\d|your|the))|,? ?(?:and )?multipl(?:y|ied)(?: the \w+| it| that)? by\b)/i,
  ],
  ["/", /^\s*(?:[/÷](?= ?\d)|divided by\b)/i],
];
const EXTREME =
  /^(?:(greater|higher|highest|better|best|larger)|lesser|lower|lowest|worse|worst) (?:of|between)\b/i;
const WHICHEVER = /^,? ?\(?whichever is (?:(greater|higher|better|more|larger)|\w+)\)?/i;
const ONE_NAME = String.raw`(?:«\d+»|\p{L}[\p{L} ]*?)`;
const LAST_NAME = new RegExp(String.raw`^(.+) \+ (${ONE_NAME}) or ${ONE_NAME}$`, "u");
const ROUNDING = /^,? ?\(?round(?:ed|ing)? (?:(up)|down)\)?/i;
const NUMBER = new RegExp(
  String.raw`^([+-]?)(\d{1,3}(?:,\d{3})+|${COUNT})(?![\p{L}\d]|\.\d|[–-]\d|-in)`,
  "iu",
);
// What follows an amount and changes it: another term, or a way of rolling.
const GOES_ON =
  /^\)?,? ?\(?(?:[+×*/]|[-x] |(?:and |then )?(?:plus|minus|add|subtract|times|per|(?:for )?(?:each|every)|drop\w*|keep\w*|re-?roll\w*|twice|or)\b)/i;
// "worn armor", "any other bonuses", "Encumbrance". Not "armor class".
const EXTRA =
  /^(?:(?:any|all|other|worn|equipped|applicable|relevant|misc\w*\.?) )*(?:armou?r(?! class)|shields?|encumbrance|circumstances?|misc\w*|bonuses|modifiers)(?: (?:bonus(?:es)?|rating|value|penalty|worn))?\b/i;

/** Words that scale an amount. */
export const SCALES = /\b(?:multipl(?:y|ied)|divided?|halved?|doubled?|tripled?)\b/i;

class Reader {
  hasExtras = false;
  hasDice = false;
  hasNames = false;
  /** The scores that are named with no word to say whether the score or its modifier is meant. */
  readonly bare: { readonly label: string; readonly isShort: boolean }[] = [];
  /** Something other than a score is added or taken away. */
  isSum = false;
  private readonly adds: boolean;

  constructor(
    public rest: string,
    private readonly known: Known,
    private readonly lookup?: Lookup,
  ) {
    this.adds = /^\W*(?:the )?(?:add|sum|total)|^[^.;]{0,60}\b(?:together|combined)\b|^\d+ ?\+/i.test(rest);
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    const match = pattern.exec(this.rest);
    if (match) this.rest = this.rest.slice(match[0].length);
    return match;
  }

  /** What `read` gives. If that is nothing, no words are used up. */
  private attempt(read: () => string | undefined): string | undefined {
    const { rest } = this;
    const result = read();
    if (result === undefined) this.rest = rest;
    return result;
  }

  private name(): string | undefined {
    const [lead] = this.take(/^(?:any )?(?:bonus(?:es)?|modifiers?) (?:from|for) (?:your |their )?/i) ?? [];
    const words = [...this.rest.slice(0, 60).matchAll(/[\p{L}\d]+/gu)].slice(0, 4);
    for (const { 0: word, index } of words.reverse()) {
      const written = this.rest.slice(0, index + word.length);
      const value = /^\p{L}[\p{L}\d ]*$/u.test(written) ? this.known.like(written) : undefined;
      if (!value || value.kind === "list" || value.options || /\bscores?$/i.test(written)) continue;
      this.rest = this.rest.slice(written.length);
      this.hasNames = true;
      if (!value.group) return inFormula(value.label);
      const [, skill, kind = ""] =
        this.take(
          /^\.?(?: \(([\p{L} ]{4,})\))?(?: ability| check)? (score|value|characteristic|attribute|stat|modifier|mod|bonus|adjustment)s?\b/iu,
        ) ?? [];
      const modifier = this.known.modifierOf(value);
      // "Wisdom (Perception) modifier" has the bonus of a character with that skill.
      const [bonus, skills] = [this.known.like(PROFICIENCY.names[0] ?? ""), this.known.like("Skills")];
      if (skill)
        return (
          modifier &&
          bonus &&
          skills &&
          `${modifier} + (${bonus.label} if ${skills.label} has "${skill}" otherwise 0)`
        );
      if (lead ?? MODIFIER.test(kind)) return modifier;
      if (kind) return inFormula(value.label);
      return `«${this.bare.push({ label: value.label, isShort: written.length <= 3 }) - 1}»`;
    }
    return undefined;
  }

  private term(): string | undefined {
    this.take(FILLER);
    const extreme = this.take(EXTREME);
    if (extreme) {
      const both = [this.term(), this.take(/^ (?:and|or)\b|^\//i) ? this.term() : undefined];
      return both.every(Boolean) ? `${extreme[1] ? "max" : "min"}(${both.join(", ")})` : undefined;
    }
    if (this.take(/^average of\b/i)) {
      const both = [this.term(), this.take(/^ and\b/i) ? this.term() : undefined];
      return both.every(Boolean) ? `(${both.join(" + ")}) / 2` : undefined;
    }
    const [, factor] = this.take(/^(half|twice|double)\b(?: of)?/i) ?? [];
    if (factor) {
      const of = this.term();
      return of && (/half/i.test(factor) ? `${of} / 2` : `2 * ${of}`);
    }
    if (this.take(/^\(/)) {
      const inner = this.sum();
      return inner && this.take(/^ ?\)/) ? `(${inner})` : undefined;
    }
    const [dice] = /^\d*d[\d%]/i.test(this.rest)
      ? findDice(/^\w+%?/.exec(this.rest)?.[0].replace(/x\d*$/i, "") ?? "")
      : [];
    const found = dice ? { ...dice, length: dice.end, isDice: true } : this.lookup?.(this.rest);
    if (found) {
      this.rest = this.rest.slice(found.length);
      this.hasDice ||= !!found.isDice;
      this.hasNames ||= !dice;
      return found.formula;
    }
    const [, sign, figure] = this.take(NUMBER) ?? [];
    return figure ? `${sign === "-" ? "-" : ""}${countOf(figure.replaceAll(",", ""))}` : this.name();
  }

  /** The second score of "the sum of Brawn and Wits". */
  private joined(left: string): string | undefined {
    const right = this.adds && left.endsWith("»") && this.take(/^ (?:and|to)\b/i) ? this.term() : undefined;
    this.take(/^ together\b/i);
    return right?.startsWith("«") ? right : undefined;
  }

  sum(): string | undefined {
    let formula = this.attempt(() => this.term());
    while (formula) {
      const left: string = formula;
      const longer = this.attempt(() => {
        const [sign] = OPERATORS.find(([, pattern]) => this.take(pattern)) ?? [];
        const right = sign ? this.attempt(() => this.term()) : this.joined(left);
        if (!right && (sign === "+" || sign === "-") && this.take(FILLER) && this.take(EXTRA)) {
          this.hasExtras = true;
          return left;
        }
        this.isSum ||= !!right && (sign === "+" || sign === "-");
        return right ? `${left} ${sign ?? "+"} ${right}` : undefined;
      });
      if (!longer) break;
      formula = longer;
    }
    const other = this.attempt(() => {
      const right = formula && this.take(/^ or\b/i) ? this.sum() : undefined;
      const which = right && this.take(WHICHEVER);
      if (!which) return undefined;
      const best = which[1] ? "max" : "min";
      // In "10 + Wits or Grit", the choice is between the two names.
      const [, before, last] = LAST_NAME.exec(`${formula} or ${right}`) ?? [];
      return last ? `${before} + ${best}(${last}, ${right})` : `${best}(${formula}, ${right})`;
    });
    const rounding = this.take(ROUNDING);
    formula = other ?? formula;
    return formula?.includes("/") && !/^(?:floor|ceil)\(/.test(formula)
      ? `${rounding?.[1] ? "ceil" : "floor"}(${formula})`
      : formula;
  }
}

/** The amount that some words start with. */
export function amountAt(words: string, known: Known, lookup?: Lookup): Amount | undefined {
  const reader = new Reader(plainly(words).slice(0, 400), known, lookup);
  const read = reader.sum();
  if (!read) return undefined;
  const { rest, hasDice, hasNames, hasExtras, bare, isSum } = reader;
  // In a game with modifiers, "1d6 + CON" means the modifier, and "equal to your Constitution" the score.
  const [isOnlyScores, saysModifier] = [!/\d(?!»)/.test(read) && !hasDice, /Modifier/.test(read)];
  const formula = read.replace(/«(\d+)»/g, (_, at: string) => {
    const { label = "", isShort } = bare[Number(at)] ?? {};
    const score = known.named(label);
    const isModifier =
      saysModifier || (isSum && !isOnlyScores && (hasDice || (isShort && !read.startsWith("«"))));
    return (isModifier && score && known.modifierOf(score)) || inFormula(label);
  });
  return { formula, rest, hasDice, hasNames, hasExtras, isCut: GOES_ON.test(rest) };
}

/** Each amount in some words that starts with a number or dice, with the index of its start. */
export function amountsIn(words: string, known: Known): (Amount & { readonly start: number })[] {
  const found: (Amount & { start: number })[] = [];
  const short = words.slice(0, 400);
  for (const { index: start } of short.matchAll(
    new RegExp(String.raw`\B[+-]\d|\b(?:d?\d|${COUNT}\b)`, "gi"),
  )) {
    const isPast = start >= short.length - (found.at(-1)?.rest.length ?? short.length);
    const amount =
      isPast && !/[.+-]/.test(short[start - 1] ?? "") ? amountAt(short.slice(start), known) : undefined;
    if (amount) found.push({ ...amount, start });
  }
  return found;
}
