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
  /^(?:[\s$=]|(?:your|their|its|his or her|the|an?|(?:player )?character's|pc's|hero's|(?:value|total|result|sum) of|roll(?:ing)?|tak(?:e|ing)|add(?:ing)?(?: together)?)\b)*/i;
const THEN = String.raw`,? ?(?:and )?(?:then |finally,? )?`;
const RESULT = String.raw`(?: (?:the|this|that) \w+| it| that| this)?`;
const OPERATORS: readonly (readonly [string, RegExp])[] = [
  ["+", new RegExp(String.raw`^\s*${THEN}(?:[+±]|plus\b|add(?:ing)?\b|modified by\b)`, "i")],
  ["-", new RegExp(String.raw`^\s*(?:-|[–—] |${THEN}(?:minus|subtract(?:ing)?)\b)`, "i")],
  [
    "*",
    new RegExp(
      String.raw`^\s*(?:[×*]|x(?=[\s\d(])|times\b(?= (?:\d|your|their|the))|${THEN}multipl(?:y|ying|ied)${RESULT} by\b)`,
      "i",
    ),
  ],
  ["/", new RegExp(String.raw`^\s*(?:[/÷](?= ?\d)|${THEN}divid(?:e|ed|ing)${RESULT} by\b)`, "i")],
];
const SCALED = new RegExp(
  String.raw`^\s*${THEN}(?:(doubled|double (?:it|the result))|halved|halve (?:it|the result))\b`,
  "i",
);
// What may stand between a term and the next sign: "(rounded)", "feet", ", add them together".
const BETWEEN =
  /^(?: \([^()+×*/]{1,40}\)| ?(?:feet|ft|met(?:er|re)s|squares|lbs?|pounds|kg)\b\.?|,? (?:and )?(?:add|sum|total) (?:them|the (?:dice|results))(?: together| up)?)+/i;
// "the best of", "the higher of", "average of", "max(".
const AMONG =
  /^(?:(greater|greatest|higher|highest|better|best|larger|max)|(lesser|lower|lowest|worse|worst|min)|(average|mean)|middle|median)(?:(?: value)? (?:of|between)\b|(?=\())/i;
const FACTORS: Readonly<Record<string, string>> = {
  twice: "* 2",
  double: "* 2",
  triple: "* 3",
  half: "/ 2",
  "½": "/ 2",
  "1/2": "/ 2",
  third: "/ 3",
  quarter: "/ 4",
  fifth: "/ 5",
  tenth: "/ 10",
  "tens digit": "/ 10",
};
const FACTOR = new RegExp(String.raw`^(?:one[ -])?(${Object.keys(FACTORS).join("|")})(?!\w)(?: of)?`, "i");
const ONE_NAME = /^(?:«\d+»|\p{L}[\p{L} ]*)$/u;
const WHICHEVER = /^,? ?\(?whichever is (?:(greater|higher|better|more|larger)|\w+)\)?/i;
const ROUNDING =
  /^,? ?(?:\(round(?:ed|ing)? (?:up|down)(?:\)|(?=[,;]))|(?:and )?round(?:ed|ing)? (?:up|down))/i;
// A term that no value has: "Running", "(Rank / 2)", "Weapon Bonus if any".
const UNKNOWN = /^(?:\([^()]{1,40}\)|\p{L}+(?: \p{L}+){0,3}?)(?= ?[+)]| - |\W*$)/u;
const NUMBER = new RegExp(
  String.raw`^([+-]?)(\d{1,3}(?:,\d{3})+|${COUNT})(?![\p{L}\d]|\.\d|[–-]\d|-in)`,
  "iu",
);
// What follows an amount and changes it: another term, or a way of rolling.
const GOES_ON =
  /^,? ?\(?(?:[+×*/]|[-x] |(?:and |then )?(?:plus|minus|add|subtract|times|per|(?:for )?(?:each|every)|drop\w*|keep\w*|re-?roll\w*|twice|or)\b)/i;
// "worn armor", "any other bonuses", "Encumbrance". Not "armor class".
const EXTRA =
  /^(?:(?:any|all|other|worn|equipped|applicable|relevant|misc\w*\.?) )*(?:armou?r(?! class)|shields?|encumbrance|circumstances?|misc\w*|bonuses|modifiers)(?: (?:bonus(?:es)?|rating|value|penalty|worn))?\b/i;

/** Words that scale an amount. */
export const SCALES = /\b(?:multipl(?:y|ied)|divided?|halved?|doubled?|tripled?)\b/i;

/** A formula with all that is in brackets taken out. */
function outermost(formula: string): string {
  const fewer = formula.replace(/\([^()]*\)/g, "");
  return fewer === formula ? formula : outermost(fewer);
}

const bracketed = (formula: string): string =>
  / [+*/-] /.test(outermost(formula)) ? `(${formula})` : formula;

/** Products that start with their signs, added up. Each that divides is rounded. */
const sumOf = (products: readonly string[]): string =>
  products
    .map((each) => (outermost(each).includes("/") ? each.replace(/^([+-] )?(.*)/, "$1floor($2)") : each))
    .join(" ");

class Reader {
  hasExtras = false;
  hasDice = false;
  hasNames = false;
  /** The scores that are named with no word to say whether the score or its modifier is meant. */
  readonly bare: { readonly label: string; readonly isShort: boolean }[] = [];
  /** Something other than a score is added or taken away. */
  hasOthers = false;
  /** A term that could not be read has been passed over. */
  hasGap = false;
  /** Each way that the words say to round. */
  readonly roundings = new Set<string>();
  private readonly adds: boolean;

  constructor(
    public rest: string,
    private readonly known: Known,
    private readonly lookup?: Lookup,
  ) {
    this.adds =
      /^\W*(?:(?:the|half|twice|of) )*(?:add|sum|total)|^[^.;]{0,60}\b(?:together|combined)\b|^\d+ ?\+/i.test(
        rest,
      );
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
    const words = [...this.rest.slice(0, 60).matchAll(/\p{L}+?(?=x\d)|[\p{L}\d]+/gu)].slice(0, 4);
    for (const { 0: word, index } of words.reverse()) {
      const written = this.rest.slice(0, index + word.length);
      const value = /^\p{L}[\p{L}\d ]*$/u.test(written) ? this.known.like(written) : undefined;
      if (!value || value.kind === "list" || value.options || /\bscores?$/i.test(written)) continue;
      this.rest = this.rest.slice(written.length);
      this.hasNames = true;
      if (!value.group) return inFormula(value.label);
      const [, skill, kind = ""] =
        this.take(
          /^\.?(?: \(\p{L}{3}\)| \(([\p{L} ]{4,})\))?(?: ability| attribute| check)?[ _](score|value|rating|rank|characteristic|attribute|stat|modifier|mod|bonus|adjustment)s?\b/iu,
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

  /** "a, b and c", "a or b", "a/b", "(a, b)". */
  private several(): string[] {
    const isBracketed = this.take(/^ ?\(/);
    const all: string[] = [];
    for (let next = this.term(); next;) {
      all.push(next);
      next = this.attempt(() => (this.take(/^,? (?:and|or)\b|^ ?[,/&]/i) ? this.term() : undefined));
    }
    const isModifiers = /^ (?:modifier|mod|bonus)/i.test(this.rest);
    return all.length < 2 || isModifiers || (isBracketed && !this.take(/^ ?\)/)) ? [] : all;
  }

  private among([, most, least, mean]: RegExpExecArray): string | undefined {
    const all = this.several();
    const [listed, total] = [all.join(", "), all.join(" + ")];
    if (all.length === 0) return undefined;
    if (most ?? least) return `${most ? "max" : "min"}(${listed})`;
    if (mean) return `(${total}) / ${all.length}`;
    return all.length === 3 ? `(${total} - max(${listed}) - min(${listed}))` : undefined;
  }

  private term(): string | undefined {
    this.take(FILLER);
    const among = this.take(AMONG);
    if (among) return this.among(among);
    const [, factor = ""] = this.take(FACTOR) ?? [];
    if (factor) {
      const of = this.term();
      return of && `${of} ${FACTORS[factor.toLowerCase()]}`;
    }
    const [, verb] = this.take(/^(multipl|divid)(?:y|e|y?ing)\b/i) ?? [];
    if (verb) {
      const both = [this.term(), this.take(/^ by\b/i) ? this.term() : undefined];
      return both.every(Boolean) ? both.join(/^m/i.test(verb) ? " * " : " / ") : undefined;
    }
    const [opening, way] = this.take(/^(floor|ceil)?[([]/i) ?? [];
    if (opening) {
      if (way) this.roundings.add(/ceil/i.test(way) ? "up" : "down");
      const inner = this.sum();
      return inner && this.take(/^ ?[)\]]/) ? bracketed(inner) : undefined;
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
    if (figure) return `${sign === "-" ? "-" : ""}${countOf(figure.replaceAll(",", ""))}`;
    const name = this.name();
    if (name && this.take(/^(?:²|\^2| squared)/)) return `(${name} * ${name})`;
    return name && this.adds ? this.joined(name) : name;
  }

  /** "The sum of Brawn, Grace and Wits". */
  private joined(first: string): string {
    const rest = this.attempt(() => {
      const next = this.take(/^,? (?:and|to)\b|^,/i) && this.take(FILLER) ? this.name() : undefined;
      return next && this.joined(next);
    });
    this.take(/^ (?:together|combined)\b/i);
    return rest ? `(${first} + ${rest.replace(/^\((.*)\)$/, "$1")})` : first;
  }

  private round(): void {
    const [way] = /up|down/i.exec(this.take(ROUNDING)?.[0] ?? "") ?? [];
    if (way) this.roundings.add(way.toLowerCase());
  }

  /** Reads one more sign and term into the products of a sum. Gives nothing if there is none. */
  private extend(products: string[]): string | undefined {
    this.round();
    this.take(BETWEEN);
    const isOfAll = /^(?:,| and| then)/i.test(this.rest);
    const scaled = this.take(SCALED);
    const [sign] = scaled ? [scaled[1] ? "*" : "/"] : (OPERATORS.find(([, each]) => this.take(each)) ?? []);
    const right = scaled ? "2" : sign && this.attempt(() => this.term());
    if (sign === "+" || sign === "-") {
      this.hasOthers ||= !!right;
      if (right) products.push(`${sign} ${right}`);
      else if (this.take(FILLER) && this.take(EXTRA)) this.hasExtras = true;
      else if (this.take(UNKNOWN)) this.hasGap = true;
      else return undefined;
      return sign;
    }
    if (!right) return undefined;
    // After a comma, "divided by 2" is of all that came before.
    const left = isOfAll && products.length > 1 ? `(${sumOf(products.splice(0))})` : products.pop();
    products.push(`${left} ${sign} ${right}`);
    return sign;
  }

  sum(): string | undefined {
    const first = this.attempt(() => this.term());
    if (!first) return undefined;
    const products = [first];
    while (this.attempt(() => this.extend(products)));
    const formula = sumOf(products);
    const other = this.attempt(() => {
      const right = this.take(/^ or\b/i) ? this.sum() : undefined;
      const which = right && this.take(WHICHEVER);
      if (!which) return undefined;
      const best = which[1] ? "max" : "min";
      // In "10 + Wits or Grit", the choice is between the two names.
      const [, added = ""] = /^\+ (.*)/.exec(products.at(-1) ?? "") ?? [];
      const last = ONE_NAME.test(right) && ONE_NAME.test(added) && added;
      return last
        ? `${sumOf(products.slice(0, -1))} + ${best}(${last}, ${right})`
        : `${best}(${formula}, ${right})`;
    });
    this.round();
    return other ?? formula;
  }
}

/** The amount that some words start with. */
export function amountAt(words: string, known: Known, lookup?: Lookup): Amount | undefined {
  const reader = new Reader(plainly(words).slice(0, 400), known, lookup);
  const read = reader.sum();
  if (!read) return undefined;
  const { rest, hasDice, hasNames, hasExtras, bare, hasOthers, hasGap, roundings } = reader;
  // In a game with modifiers, "1d6 + CON" means the modifier, and "equal to your Constitution" the score.
  const [isOnlyScores, saysModifier] = [!/\d(?!»)/.test(read) && !hasDice, /Modifier/.test(read)];
  const formula = read.replace(/«(\d+)»/g, (_, at: string) => {
    const { label = "", isShort } = bare[Number(at)] ?? {};
    const score = known.named(label);
    const isModifier =
      saysModifier || (hasOthers && !isOnlyScores && (hasDice || (isShort && !read.startsWith("«"))));
    return (isModifier && score && known.modifierOf(score)) || inFormula(label);
  });
  const isCut = hasGap || roundings.size > 1 || GOES_ON.test(rest.replace(BETWEEN, "")) || GOES_ON.test(rest);
  return {
    formula: roundings.has("up") ? roundedUp(formula) : formula,
    rest,
    hasDice,
    hasNames,
    hasExtras,
    isCut,
  };
}

/** Whether an amount does arithmetic on the sheet's values. */
export const isSum = ({ hasNames, formula }: Amount): boolean => hasNames && / [+*/-] /.test(formula);

export const roundedUp = (formula: string): string => formula.replaceAll("floor(", "ceil(");

/** An amount with what the next sentence does to it, as in "Add your CON modifier to the result." */
export function continued(amount: Amount, words: string, known: Known): Amount | undefined {
  const more = amount.isCut ? undefined : amountAt(`1d1, ${words}`, known);
  if (!more || more.formula === "1d1" || !/^(?: to (?:it|each|th\w+)(?: \w+)?)?\W*$/.test(more.rest))
    return undefined;
  const before = /^1d1 [+-] /.test(more.formula) ? amount.formula : bracketed(amount.formula);
  return {
    ...amount,
    formula: more.formula.replace("1d1", before),
    hasNames: amount.hasNames || more.hasNames,
    hasExtras: amount.hasExtras || more.hasExtras,
    isCut: more.isCut,
  };
}

/** Whether the words after an amount, whatever lies between, do more arithmetic on it. */
export const isChangedLater = ({ rest }: Amount): boolean =>
  SCALES.test(rest) ||
  /\b(?:add(?:ing)?|plus|minus|subtract(?:ing)?)\b(?! (?:them|it|up|together|the (?:\w+ )?(?:dice|rest|remaining|highest|three)))/i.test(
    rest,
  );

/** Each amount in some words that starts with a number or dice, with the index of its start. */
export function amountsIn(words: string, known: Known): (Amount & { readonly start: number })[] {
  const found: (Amount & { start: number })[] = [];
  const short = plainly(words).slice(0, 400);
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

/** The first sum or product of the sheet's values in some words, wherever it starts. */
export function formulaIn(words: string, known: Known): Amount | undefined {
  for (const { index } of words.slice(0, 200).matchAll(/\S+/g)) {
    const amount = amountAt(words.slice(index), known);
    if (amount && isSum(amount)) return amount;
    // What follows the start of a formula that cannot be read is only a part of it.
    if (amount?.isCut || /^(?:[+×*/-]|x |plus|minus|times)/.test(words.slice(index))) break;
  }
  return undefined;
}
