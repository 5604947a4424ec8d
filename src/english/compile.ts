import { RollbookError } from "../error.ts";
import type { Given, Procedure, Sentence, Step } from "../language/procedure.ts";
import { findRuleset, isForPlay, quotes, readRuleset, type Ruleset } from "../language/ruleset.ts";
import { cached } from "../notes/cached.ts";
import type { Block, Note, Span } from "../notes/model.ts";
import { Notebook, NoteNotRead } from "../notes/notebook.ts";
import { atOnce, type Paced } from "../notes/paced.ts";
import { findSection, linksOf } from "../notes/sections.ts";
import { findingTables } from "../tables/find.ts";
import type { Insertion } from "./bind/blocks.ts";
import { entriesOf } from "./bind/entries.ts";
import type { Part } from "./bind/model.ts";
import { bindPage, type Unread } from "./bind/page.ts";
import type { Book } from "./emit/book.ts";
import { modifierOf } from "./emit/formulas.ts";
import { referencesOf } from "./emit/leftovers.ts";
import { readerOf } from "./emit/reader.ts";
import { emit, type Emitted } from "./emit/rules.ts";
import { withoutFrontMatter } from "./outline/layout.ts";
import { arrange, type Arranged, stampOfStep } from "./outline/stand-ins.ts";
import { outline, type StepOutline } from "./outline/steps.ts";
import { type Content, contentOf, type Unit, unitsOfText } from "./outline/units.ts";
import { type Definition, Scope } from "./scope.ts";

const MAX_SENTENCES = 5_000;

// "Make a mouse", "Creating your Investigator", "Tavern Generator".
const HERO =
  /^(?:mak|creat|build|generat|roll)(?:e|ing)? (?:up )?(?:an?|your) (?:new )?(\p{L}+)$|^(\p{L}+) (?:creation|generation|generator)$/iu;

// "To create a new operator, …".
const HERO_IN_TEXT = /\bto (?:create|make|generate) (?:an?|your) new ([^\s\d,.()-]+),/i;

const heroInText = cached(({ text }: Note) => HERO_IN_TEXT.exec(text)?.[1]);

function heroOf(note: Note, titles: readonly string[]): string | undefined {
  const { makes } = note.properties;
  const [, first, second] = titles.map((title) => HERO.exec(title)).find(Boolean) ?? [];
  const inText = heroInText(note);
  const titled = first ?? second;
  return (
    typeof makes === "string" ? makes : !titled || /^character$/i.test(titled) ? (inText ?? titled) : titled
  )?.toLowerCase();
}

/** What is to be compiled: a page or a section of it, with any ruleset. */
interface Source {
  readonly note: Note;
  readonly heading?: string;
  readonly blocks: readonly Block[];
  readonly ruleset?: Ruleset;
  readonly given: readonly Given[];
  /** The parts of the page that are wanted. Steps that have none of them need not be read. */
  readonly only?: readonly Span[];
}

/** A step's content. Where a ruleset stands in for its sentences or passes over them, they are only shown. */
function partOf({ outline: step, own, isOnPage }: Arranged, { note, ruleset }: Source): Part {
  const home = isOnPage ? note : (ruleset?.note ?? note);
  const isRead = isOnPage && (own?.page ?? "read") === "read";
  const role = isRead ? "body" : "aside";
  const title = step.heading && isRead ? unitsOfText(step.heading, [], { role: "title", headings: [] }) : [];
  const contents = [step, ...step.details].map(({ heading, blocks }, at) =>
    contentOf(home, at > 0 && heading && "kind" in heading ? [heading, ...blocks] : blocks, role),
  );
  const units = [...title, ...contents.flatMap((each) => each.units)];
  for (const unit of units) {
    if (!isOnPage) Object.assign(unit, { path: home.path });
    if (ruleset?.passedOver.some((quotation) => quotes(quotation, unit.text.plain))) unit.role = "aside";
  }
  const content: Content = {
    units,
    tables: contents.flatMap(({ tables }) => tables),
    blocks: isRead ? contents.flatMap(({ blocks }) => blocks) : [],
  };
  const isTouched = own ?? units.some((unit) => unit.role === "aside" && ruleset);
  return {
    kind: isTouched && step.kind === "numbered" ? "headed" : step.kind,
    title: step.title,
    content,
    isAccepted: !!own,
    // A title can say whom the page's sentences are for. It does not limit the rules that replace them.
    outline: isRead ? step : { ...step, heading: undefined },
  };
}

function prepare(
  source: Source,
  steps: readonly Arranged[],
  everything: Content,
  notebook: Notebook,
): Unread {
  const { note, heading, blocks, ruleset, given } = source;
  const parts = steps.map((step) => partOf(step, source));
  const isInSteps = ({ start }: { start: number }): boolean =>
    steps.some(
      ({ outline: step, isOnPage, own }) => isOnPage && own && step.start <= start && start < step.end,
    );
  const inParts = new Set(parts.flatMap(({ content }) => content.blocks));
  const loose = ruleset?.isWhole
    ? []
    : everything.blocks.filter((block) => !inParts.has(block) && !isInSteps(block));
  const insertions = parts.flatMap(({ content }, at): Insertion[] => [
    ...[...content.blocks, ...(at === parts.length - 1 ? loose : [])].map((block) => ({
      note,
      block,
      content,
    })),
    ...(ruleset
      ? (steps[at]?.own?.blocks ?? []).map((block) => ({ note: ruleset.note, block, content }))
      : []),
  ]);
  const titles = note.blocks.flatMap((block) =>
    block.kind === "heading" && block.depth === 1 ? [block.text.plain] : [],
  );
  const scope = new Scope(undefined, /\bmodifiers?\b/i.test(note.text));
  scope.isForPlay = given.length > 0;
  scope.defineSaved(given);
  const valuesOf = (path: string, section?: string): Definition[] =>
    atOnce(compilingAfresh(notebook, path, section)).scope.definitions;
  const page = { notebook, note, scope, valuesOf, hero: heroOf(note, [heading ?? "", ...titles, note.name]) };
  const whole =
    ruleset?.isWhole || source.only
      ? undefined
      : { blocks, units: everything.units.filter((unit) => !isInSteps(unit)) };
  return { page, parts, insertions, whole };
}

function stepOf(
  part: Part | undefined,
  all: readonly Emitted[],
  { note, ruleset }: Source,
  arranged?: Arranged,
): Step[] {
  const step = part?.outline;
  const isShown =
    all.some(({ sentence }) => sentence.reading !== "text") || (step?.kind === "numbered" && !arranged?.own);
  if (!step || !isShown) return [];
  const instructions = all.flatMap((each) => each.instructions);
  const { start, end, number, title, line, heading } = step;
  const { own, isOnPage = true } = arranged ?? {};
  const sentences = all
    .filter(({ unit }) => unit.text.plain !== heading?.plain && !(unit.path && unit.role === "block"))
    .map(({ sentence }) => sentence);
  const stamp = isOnPage ? stampOfStep(step) : undefined;
  const place = ruleset && { path: ruleset.note.path, line: (own?.heading ?? own?.blocks[0])?.line ?? 1 };
  const isStale = own?.stamp !== undefined && own.stamp !== stamp;
  const isWhole = isOnPage && own?.page !== "read";
  const standIn = own && place && { place, isStale, isWhole, sentences: all.map(({ sentence }) => sentence) };
  const home = (!isOnPage && place) || { path: note.path, line };
  return [{ start, end, number, title, place: home, sentences, instructions, stamp, standIn }];
}

/** Every sentence of the note at `path`: those that were read, and the page's others as text. */
function sentencesOf(path: string, all: readonly Emitted[], others: readonly Unit[]): Sentence[] {
  const read = all.map(({ sentence }) => sentence).filter(({ place }) => place.path === path);
  const lines = new Set(read.map(({ place }) => place.line));
  const texts = others.flatMap(({ text, start, end, line }): Sentence[] =>
    lines.has(line) ? [] : [{ text, start, end, place: { path, line }, reading: "text", plainest: [] }],
  );
  return [...read, ...texts].sort((a, b) => a.start - b.start);
}

/** By section. Setting a game up compiles one page many times. */
const outlinesOf = cached((_: Note) => new Map<string | undefined, StepOutline[]>());

function* compile(source: Source, asked: Note, notebook: Notebook): Paced<Procedure> {
  const { note, heading, blocks, ruleset } = source;
  const { path } = note;
  yield* findingTables(note);
  yield 0;
  // A ruleset that passes over the rest of its page needs none of it, unless the page is to be shown.
  const everything = contentOf(note, ruleset?.isWhole && asked !== note ? [] : blocks);
  if (everything.units.length > MAX_SENTENCES && !ruleset?.isWhole) {
    throw new RollbookError(
      `This page has ${everything.units.length} sentences, and a procedure may have ${MAX_SENTENCES}.`,
      { path, line: 1 },
    );
  }
  yield 0;
  const outlines = outlinesOf(note);
  const onPage = outlines.get(heading) ?? outline(note, blocks);
  outlines.set(heading, onPage);
  // A `rules` block in one step may stand in for a sentence of another.
  const only = everything.blocks.length > 0 ? undefined : source.only;
  const wanted = onPage.filter(
    (step) => only?.some(({ start, end }) => start < step.end && step.start < end) ?? true,
  );
  const arranged = arrange(wanted, note, ruleset);
  const {
    page,
    parts,
    steps: bound,
    faults,
  } = yield* bindPage(() => prepare(source, arranged, everything, notebook));
  const { scope } = page;
  const book: Book = { ...page, top: scope, placed: entriesOf(bound.flat()) };
  const emitted = bound.map((step) => step.map((each) => emit(each, book)));
  const all = emitted.flat();
  if (referencesOf(book).some(({ kind }) => kind === "modifier"))
    for (const score of scope.definitions.filter(({ group }) => group))
      score.modifier = modifierOf(score, book);

  const steps = emitted.flatMap((own, at) => stepOf(parts[at] ?? own[0]?.part, own, source, arranged[at]));
  const rules = all.flatMap(({ instructions }) => instructions.map(({ rule }) => rule));
  const allows = (what: "reroll" | "select"): boolean =>
    !rules.some((rule) => rule.kind === "forbid" && rule.what === what);
  return {
    path,
    heading,
    title: heading ?? note.name,
    ruleset: ruleset?.note.path,
    // A ruleset that only adds steps leaves the page its own numbers.
    steps:
      ruleset?.isWhole || arranged.some(({ own, isOnPage }) => own && isOnPage)
        ? steps.map((step, at) => ({ ...step, number: at + 1 }))
        : steps,
    sentences: sentencesOf(asked.path, all, asked === note ? everything.units : []),
    faults,
    allows: { reroll: allows("reroll"), select: allows("select") },
    passesOver:
      ruleset && ((sentence) => ruleset.passedOver.some((quotation) => quotes(quotation, sentence))),
    scope,
    reader: readerOf(book),
  };
}

/** Works out the procedure of a note, of one of its sections, or of a ruleset's page, and keeps nothing. */
export function* compilingAfresh(
  notebook: Notebook,
  path: string,
  section?: string,
  given: readonly Given[] = [],
  only?: readonly Span[],
): Paced<Procedure> {
  const asked = notebook.note(path);
  const own = isForPlay(asked, section) ? undefined : readRuleset(asked, notebook);
  const ruleset = own ?? findRuleset(notebook, path, section);
  const [note, heading] = own ? [notebook.note(own.path), own.heading] : [asked, section];
  yield 0;
  const { blocks } = (heading ? findSection(note, heading) : note) ?? {};
  if (!blocks) throw new RollbookError(`${note.path} has no heading "${heading}".`);
  try {
    return yield* compile(
      { note, heading, blocks: withoutFrontMatter(note, blocks), ruleset, given, only },
      asked,
      notebook,
    );
  } catch (error) {
    // Compiling starts again after each wait, so the page's other notes are awaited along with this one.
    if (error instanceof NoteNotRead)
      notebook.readAhead(linksOf(blocks).flatMap((link) => notebook.pathOf(link, note.path) ?? []));
    throw error;
  }
}

/** As `compilingAfresh`, but the procedure is kept until a note changes. */
export const compiling = (
  notebook: Notebook,
  path: string,
  heading?: string,
  given: readonly Given[] = [],
): Paced<Procedure> =>
  notebook.rememberPaced(
    `procedure ${path}#${heading ?? ""} ${given.map(({ label, kind }) => `${label}:${kind}`).join()}`,
    () => compilingAfresh(notebook, path, heading, given),
  );

/** As `compiling`, with no rest. */
export const compileProcedure = (...what: Parameters<typeof compiling>): Procedure =>
  atOnce(compiling(...what));

/** The procedure that makes a character. It throws if the note or section has none. */
export function creationProcedure(notebook: Notebook, path: string, heading?: string): Procedure {
  const procedure = compileProcedure(notebook, path, heading);
  if (procedure.faults.length > 0 || procedure.steps.some(({ instructions }) => instructions.length > 0))
    return procedure;
  throw new RollbookError(
    `"${procedure.title}" has no steps to follow. Pick the note that says how to make a character.`,
    { path, line: 1 },
  );
}
