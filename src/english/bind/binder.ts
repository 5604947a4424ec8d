// Reads the sentences of a page in order, and takes for each the first reading whose names all mean something.
import { cached } from "../../data/cached.ts";
import { splitLabel } from "../../data/lines.ts";
import { anyOf, not } from "../../language/formula.ts";
import type { Formula, Rule as Written } from "../../language/model.ts";
import type { Note, Span } from "../../notes/model.ts";
import { parseAll } from "../../notes/words/parser.ts";
import { hasWord, type Token } from "../../notes/words/tokens.ts";
import { writesOfAll } from "../effects.ts";
import { is, isFact, RULES_BELOW } from "../formula.ts";
import { GEAR } from "../grammar/grants.ts";
import { isScoreWord } from "../grammar/names.ts";
import { bareOffer } from "../grammar/spending-offers.ts";
import { calculated } from "../grammar/values.ts";
import { itemOf } from "../lookup/listing.ts";
import type { LeadRule, Name, Rule } from "../model.ts";
import { isExample, speaksOfLater } from "../outline/timing.ts";
import { openerOf, type Unit } from "../outline/units.ts";
import { declareSpend } from "../spend/bind.ts";
import { givesTerms, isSmallPrint } from "../spend/doubts.ts";
import { isSpending } from "../spend/model.ts";
import { attempt, type Attempt } from "./attempt.ts";
import { declare, declareWritten } from "./declare.ts";
import { isWithin } from "./entries.ts";
import { inherited, opensWithHedge, passedOnByUnread } from "./inherit.ts";
import type { Bound, Inheritance, Leaf, Page, Part, Setting } from "./model.ts";
import { nameOfTitle } from "./picks.ts";
import { type Candidate, nameIn, namingIn, type Readings, readingsOf, tokensOf } from "./readings.ts";
import { asThing } from "./things.ts";
import { underHeadings } from "./titles.ts";
import { doubtsOf, isInstruction, isStory } from "./unread.ts";

const readingsIn = cached((_: Note) => new Map<string, Readings>());

/** Each sentence of a note is parsed once, however often it is bound. */
function parsed({ words, start }: Unit, { note, hero }: Page, lead?: LeadRule): Readings {
  const key = `${start} ${hero} ${JSON.stringify(lead)} ${words.plain}`;
  const found = readingsIn(note).get(key) ?? readingsOf(words, hero, lead);
  readingsIn(note).set(key, found);
  return found;
}

/** Binds one part. In the first pass, a sentence whose names are not known yet still declares its own. */
export class Binder {
  readonly bounds: Bound[] = [];
  private readonly byUnit = new Map<Unit, Bound>();
  private taken = new Set<Span>();
  private readonly before: Leaf[] = [];
  /** The last rule that was read, with the numbers that its sentence set before it. */
  private latest: readonly Leaf[] = [];
  /** None of its sentences is read, and no rule hangs on one. */
  private readonly isOnlyShown: boolean;

  constructor(
    private readonly page: Page,
    private readonly part: Part,
    /** Whether a sentence lies in a list of options, where it is an entry and no rule. The first pass cannot tell. */
    private readonly isEntry?: (unit: Unit) => boolean,
  ) {
    this.isOnlyShown = part.content.units.every(
      ({ role, statement, standsFor }) => role === "aside" || (statement && !standsFor),
    );
  }

  /** Binds the next sentence, if there is one. */
  bindNext(): boolean {
    const [unit, next] = this.part.content.units.slice(this.bounds.length, this.bounds.length + 2);
    if (!unit) return false;
    const bound = this.bind(unit, next);
    this.bounds.push(bound);
    this.byUnit.set(unit, bound);
    const rules = bound.leaves.filter(({ rule }) => rule.kind !== "task");
    this.before.push(...rules);
    if (rules.length > 0)
      this.latest = rules.filter(({ rule }, at) => rule.kind === "set" || at === rules.length - 1);
    return true;
  }

  private bind(unit: Unit, next: Unit | undefined): Bound {
    const { page, part } = this;
    if (this.isOnlyShown && !unit.statement) return this.text(unit, { when: [] });
    const from = inherited(unit, (other) => this.byUnit.get(other), part, page);
    if (unit.statement) return this.written(unit, unit.statement.rule, from);
    if (unit.replacedAt !== undefined)
      return this.text(unit, passedOnByUnread(from, tokensOf(unit.words), page.scope));
    if (
      unit.role === "aside" ||
      from.isAside ||
      (!unit.path && (isWithin(this.taken, unit) || this.isEntry?.(unit)))
    )
      return this.text(unit, from);

    const isFactLine =
      part.kind === "fact" && !unit.previous && (unit.isListed ?? !/[.:!]$/.test(unit.text.plain));
    const lead = from.lead ?? (isFactLine || isKit(unit, part) ? thingsFor(part.into) : undefined);
    const items = lead ?? (part.kind === "row" ? RULES_BELOW : undefined);
    const { candidates, stoppedAt } = parsed(unit, page, items);
    const following = next?.previous === unit ? next : undefined;
    const topic = (following && namingIn(following.words)?.name) ?? topicOf(unit, part);
    const setting: Setting = { page, part, unit, taken: this.taken, topic, before: this.before.slice(-50) };
    const failures: Attempt[] = [];
    for (const candidate of from.blocked ? [] : [...this.inContext(unit, following), ...candidates]) {
      const tried = attempt(candidate, from, setting);
      if (!tried.fault) return this.accept(unit, tried, from);
      failures.push(tried);
    }
    const nearest = failures.find(({ leaves }) => leaves.length > 0);
    const worthy =
      (!this.isEntry && nearest?.leaves.filter(({ rule }) => isWorthDeclaring(rule, page))) || [];
    if (nearest && worthy.length > 0) return this.accept(unit, { ...nearest, leaves: worthy }, from);

    const tokens = tokensOf(unit.words, page.hero);
    const mayBeThing = lead?.items === "things" && !unit.previous;
    const isDescribed = mayBeThing && !!itemOf(unit.text, "").detail;
    // A row's story has no bearing on the rule after it, whatever its "when" or "every time".
    if (part.kind === "row" && isStory(tokens) && !isInstruction(tokens, page.scope, true))
      return this.text(unit, from);
    if (!isForNow(unit, page) && !isDescribed) return this.text(unit, { ...from, isAside: true });
    const things = mayBeThing && !from.blocked ? asThing(unit, tokens, lead.terms.into ?? GEAR, page) : [];
    const given = things.map((rule) => ({ rule, when: from.when }));
    if (given.length > 0) return this.accept(unit, { leaves: given, taken: this.taken }, from);

    const passesOn = passedOnByUnread(from, tokens, page.scope);
    const isAsked =
      unit.role === "block" ||
      !!unit.isImplied ||
      (!!from.blocked && candidates.length + unit.tables.length > 0) ||
      ((!!from.lead || isKit(unit, part)) && !unit.previous) ||
      isInstruction(tokens, page.scope, this.isAmongStory(unit)) ||
      (!this.isAmongStory(unit) && isSmallPrint(unit, part));
    if (!isAsked || isCaption(unit, tokens)) return this.text(unit, passesOn);

    // A condition of its own may be a case beside the one before it, and not inside it.
    const when = opensWithHedge(unit) ? underHeadings(unit, part, page) : from.when;
    const reason = from.blocked ?? failures[0]?.fault ?? "Rollbook does not understand all of this sentence.";
    const rule = this.taskFor(tokens, reason, nearest?.leaves ?? [], failures[0]?.doubts);
    const leaves = [{ rule, when: [...when, ...forOthers(unit, page)] }];
    const where = candidates.length === 0 && { stoppedAt };
    return { unit, part, reading: "by-hand", leaves, reason, passesOn, ...where };
  }

  /** A statement of the language is taken as it stands. */
  private written(unit: Unit, rule: Written | undefined, from: Inheritance): Bound {
    const spans = rule ? declareWritten(rule, this.page) : [];
    for (const span of spans) this.taken.add(span);
    const leaves = rule ? [{ rule: { kind: "written", rule, spans } as const, when: from.when }] : [];
    return { ...this.text(unit, from), reading: "rule", leaves };
  }

  private text(unit: Unit, passesOn: Inheritance): Bound {
    return { unit, part: this.part, reading: "text", leaves: [], passesOn };
  }

  /** The readings that only its neighbours allow: "Roll 1d6. This is your Grit", or goods before their price. */
  private inContext({ words, previous }: Unit, next: Unit | undefined): Candidate[] {
    const naming = namingIn(words);
    const made = previous && this.byUnit.get(previous)?.leaves.at(-1)?.rule;
    if (naming && made?.kind === "set" && made.name?.label === naming.name.label) return [naming];
    const parser = next && (namingIn(next.words) ? calculated : givesTerms(next) && bareOffer);
    return parser ? parseAll(parser, tokensOf(words)).readings.map((rules) => ({ rules })) : [];
  }

  /** Whether a sentence stands where most are story or description. */
  private isAmongStory(unit: Unit): boolean {
    const { kind, outline } = this.part;
    if (kind === "intro") return !this.before.some(({ rule }) => rule.kind === "assign");
    return !outline || outline.number === undefined || (unit.role !== "block" && unit.start >= outline.end);
  }

  /** The task for an unread sentence. It doubts what its nearest reading would have written. */
  private taskFor(
    tokens: readonly Token[],
    reason: string,
    nearest: readonly Leaf[],
    also: readonly string[] = [],
  ): Rule {
    const { scope } = this.page;
    const isOfSeveral = hasWord(tokens, /^(?:both|results|rolls|reroll)$/);
    const last = writesOfAll(isOfSeveral ? this.before : this.latest, scope);
    const doubts = new Set([...also, ...writesOfAll(nearest, scope), ...doubtsOf(tokens, scope, last)]);
    const [fills] = nearest.flatMap(({ rule }) =>
      rule.kind === "set" && rule.name && scope.find(rule.name) ? [rule.name] : [],
    );
    return { kind: "task", reason, doubts: [...doubts], ...(fills && { fills }) };
  }

  private accept(unit: Unit, { leaves, taken }: Attempt, from: Inheritance): Bound {
    this.taken = taken;
    for (const { rule } of leaves) {
      if (isSpending(rule)) declareSpend(rule, this.page);
      else declare(rule, this.page);
    }
    const lead = leaves.findLast(({ rule }) => rule.kind === "lead");
    const conditions = (lead ?? leaves[0])?.when ?? from.when;
    const isAllUnder = leaves.every(({ when }) => conditions.every((each) => when.includes(each)));
    const passesOn: Inheritance = {
      when: isAllUnder ? conditions : from.when,
      lead: lead?.rule.kind === "lead" ? lead.rule : undefined,
    };

    return { unit, part: this.part, reading: leaves.length === 0 ? "text" : "rule", leaves, passesOn };
  }
}

/** What a sentence is about if it does not say: its paragraph's label, as in "Age: Most are young", or its title. */
function topicOf(unit: Unit, part: Part): Name | undefined {
  const { text } = openerOf(unit);
  const label = unit.previous && /^[^.]*:/.test(text.plain) ? splitLabel(text)?.label : undefined;
  return (label && nameIn(label)) ?? nameOfTitle(unit.headings.at(-1)?.text.plain ?? part.title);
}

/** "For kin other than these, ask the referee" is only for a result that the page does not list. */
function forOthers({ text }: Unit, { scope }: Page): Formula[] {
  const [, label = ""] = /^for (\p{L}+) other than th[eo]se\b/iu.exec(text.plain) ?? [];
  const listed = scope.find({ label })?.listing?.items ?? [];
  return listed.length > 0 ? [not(anyOf(listed.map(({ label }) => is({ label }))))] : [];
}

const isForNow = (unit: Unit, { scope }: Page): boolean =>
  unit.role === "block" ||
  !!unit.isImplied ||
  (!isExample(unit.text.plain) && (scope.isForPlay || !speaksOfLater(unit.text.plain) || isAlsoForNow(unit)));

const isCaption = ({ role, text, words, tables }: Unit, tokens: readonly Token[]): boolean =>
  role !== "block" &&
  (/^table \d/i.test(text.plain) || (tokens.length < 4 && tables.length > 0 && !/^roll/i.test(words.plain)));

/** Whether a sentence opens an item of a list that has no lead but a title such as "Starting Gear". */
const isKit = ({ isListed, parent, previous, headings }: Unit, { title }: Part): boolean =>
  !!isListed &&
  !parent &&
  !previous &&
  /^starting (?:gear|equipment|items)$/i.test(headings.at(-1)?.text.plain ?? title);

const thingsFor = (into: Name = GEAR): LeadRule => ({ kind: "lead", items: "things", terms: { into } });

/** "Roll 1d6 for HP, and again at each level" has a part that is for now. */
const isAlsoForNow = ({ text }: Unit): boolean =>
  /^(?:roll|choose|pick|you (?:start|begin)|your [\w ]+ (?:is|are|equals?|starts?))\b.*(?:,|;|\band\b|\()/i.test(
    text.plain,
  );

/** A statement such as "your class is your profession" makes no value. */
function isWorthDeclaring(rule: Rule, { scope }: Page): boolean {
  if (rule.kind !== "set") return !/^(?:add|group|mark)$/.test(rule.kind);
  const { name, to } = rule;
  return !!name && !isScoreWord(name) && !scope.isResult(name) && to.kind !== "name" && !isFact(to);
}
