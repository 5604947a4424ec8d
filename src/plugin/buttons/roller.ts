import { newSeed, randomStream } from "../../dice/random.ts";
import { parseDiceSpan } from "../../dice/span.ts";
import { RollbookError } from "../../error.ts";
import { plainText } from "../../notes/text.ts";
import type { Odds } from "../../run/odds/model.ts";
import { requestOdds } from "../../run/odds/request.ts";
import type { Part } from "../../run/parts.ts";
import {
  type DiceSource,
  type Request,
  type RequestOptions,
  readRequest,
  rollSeveral,
} from "../../run/request.ts";
import { orderOfRoll } from "../../run/tables/order.ts";
import type { Table } from "../../tables/model.ts";
import type { PluginContext } from "../context.ts";
import type { Log } from "../log/log.ts";
import { reasonOf } from "../notices.ts";
import { reviewDependents } from "./dependents.ts";
import { type How, type Job, jobAt, nameOf, succeeds } from "./job.ts";
import { markedRows } from "./marked-rows.ts";
import type { Outcome } from "./outcome.ts";
import type { Page, Placed } from "./page.ts";
import { Pages } from "./pages.ts";
import { Procedures } from "./procedures.ts";
import { Results } from "./results.ts";
import { isDiceCodeTaken } from "./other-plugins.ts";
import { NamedValues } from "./values.ts";

type Alone = Job & { readonly caveat?: string };

/** What every button, command and the log roll through. */
export class Roller {
  readonly results = new Results();
  readonly values: NamedValues;
  readonly pages: Pages;
  readonly procedures: Procedures;
  private readonly random = randomStream(newSeed());
  private readonly redrawing = new Set<() => void>();

  constructor(
    readonly context: PluginContext,
    readonly log: Log,
  ) {
    this.values = new NamedValues(context);
    this.pages = new Pages(context.app, this.values.has);
    this.procedures = new Procedures(context, this.pages);
  }

  /** Whether dice and tables in the note at `path` get buttons as they are written. */
  isAutomatic(path: string): boolean {
    const { autoButtons, buttonFolders } = this.context.settings;
    const isIn = (folder: string): boolean =>
      folder === "/" || path.toLowerCase().startsWith(`${folder.toLowerCase()}/`);
    return autoButtons && (buttonFolders.length === 0 || buttonFolders.some(isIn));
  }

  /** Whether a spot gets its button now. */
  shows({ page, spot }: Placed): boolean {
    return spot.kind === "code" ? !isDiceCodeTaken(this.context.app) : this.isAutomatic(page.path);
  }

  /** Has all buttons drawn again, after a change in what gets one. */
  redraw(): void {
    this.pages.forget();
    for (const listener of this.redrawing) listener();
  }

  /** Calls `listener` at each `redraw`, until the function that this returns is called. */
  onRedraw(listener: () => void): () => void {
    this.redrawing.add(listener);
    return () => this.redrawing.delete(listener);
  }

  /** Follows a note to its new path. */
  rename(from: string, to: string): void {
    const isShown = this.pages.knows(from);
    for (const keeper of [this.results, this.values, this.procedures, this.log]) keeper.rename(from, to);
    if (isShown) this.redraw();
  }

  /** A spot as its note has it now. A button may be older than the last edit. */
  async current(placed: Placed): Promise<Placed> {
    if (!placed.page.isNote || !this.pages.has(placed.page.path)) return placed;
    const page = await this.pages.current(placed.page.path);
    const spot = page.spotFor(placed);
    return spot ? { page, spot } : placed;
  }

  /** Rolls at a spot, logs the result and shows it there. */
  async rollAt(placed: Placed, how: How = {}): Promise<Outcome> {
    return this.roll(await this.current(placed).then(jobAt), how);
  }

  /** As `rollAt`, but an error is shown on the button too. */
  click(placed: Placed, how: How = {}): Promise<Outcome> {
    return this.rollAt(placed, how).catch((error) => this.showError(placed, error));
  }

  /** Shows the roll that `dice:` code starts with. Nobody asked for it, so it is not logged and marks no row. */
  preview(placed: Placed): Promise<void> {
    return this.tryOut(jobAt(placed)).then(
      (outcome) => this.show(placed, { ...outcome, rows: [] }),
      (error) => void this.showError(placed, error),
    );
  }

  /** Rolls, logs the result, and shows it at the job's spot. */
  async roll(job: Job, how: How = {}): Promise<Outcome> {
    const outcome = await this.tryOut(job, how);
    const { page, spot } = job;
    this.log.add(job, how, outcome);
    if (page && spot) {
      this.show({ page, spot }, outcome);
      await reviewDependents(this, { page, spot }, outcome);
    }
    return outcome;
  }

  /** Rolls one part of an outcome again, logs the whole, and shows it at the spot. */
  async rerollPart(placed: Placed, before: Outcome, part: Part): Promise<void> {
    const { notebook } = this.context;
    const pageOf = (table: Table): Page => this.pages.saved(notebook.note(table.path));
    const outcome = await notebook.settle(() => {
      const results = before.results.map((result) => result.reroll?.(part, this.source({})) ?? result);
      return { ...before, results, rows: markedRows(results, pageOf) };
    });
    this.log.add(jobAt(placed), {}, outcome);
    this.show(placed, outcome);
  }

  /** Rolls, and leaves no trace of it. Unless it `asks`, it throws where an earlier result is missing. */
  async tryOut(asked: Job, how: How = {}, asks = true): Promise<Outcome> {
    const { notebook } = this.context;
    const { page, spot } = asked;
    const isAsWritten = !how.modifier && !how.keep && !how.count && !how.column;
    const rule =
      page && spot && isAsWritten
        ? await this.procedures.roll({ page, spot }, this.source(how), asks)
        : undefined;
    const job: Alone = isAsWritten ? asked : await this.alone(asked);
    const pageOf = (table: Table): Page =>
      table === asked.table && page ? page : this.pages.saved(notebook.note(table.path));
    return notebook.settle(() => {
      const given = new Set(job.caveat ? [job.caveat] : []);
      const options = { ...this.optionsFor(job, how, given), repeats: how.repeats };
      const results = rule
        ? [rule.rolled]
        : [...rollSeveral(this.requestOf(job, how), how.count ?? 1, this.source(how), notebook, options)];
      const unused = how.faces?.slice(results.flatMap(({ dice }) => dice).length) ?? [];
      if (unused.length > 0)
        throw new RollbookError(`This roll needs fewer dice: ${unused.join(", ")} left over.`);
      return {
        name: nameOf(job, how),
        results: results.map((result) => {
          const isMet = succeeds(result.total, how);
          return isMet === undefined
            ? result
            : { ...result, text: plainText(`${result.total}, ${isMet ? "success" : "failure"}`) };
        }),
        earlier: rule?.given.join(", "),
        settles: rule?.settles,
        given: [...given],
        rows: markedRows(results, pageOf),
      };
    });
  }

  /** A job's dice or table alone. A procedure's rule is only rolled as it is written, and has no odds of its own. */
  async alone(job: Job): Promise<Alone> {
    const { page, spot } = job;
    if (!page || !spot) return job;
    const { table, depends } = await this.procedures.survey({ page, spot }, this.source({}));
    const caveat = depends ? "Earlier results are not taken into account." : undefined;
    return { ...job, table: job.table ?? table, caveat };
  }

  /** Exact odds. With `rows`, a table's outcomes are its own rows, and not all that they lead to. */
  odds(job: Job, how: How, rows: boolean): Promise<Odds> {
    const { notebook } = this.context;
    const options = { ...this.optionsFor(job, how, new Set()), rows };
    return notebook.settle(() => requestOdds(this.requestOf(job), notebook, options));
  }

  /** Shows an outcome at a spot, or nothing. Later rolls no longer know the result that was there. */
  show(placed: Placed, outcome?: Outcome): void {
    const before = this.results.at(placed)?.outcome?.settles;
    if (before ?? outcome?.settles) this.procedures.replace(placed.page.path, before, outcome?.settles);
    this.results.show(placed, outcome);
  }

  showError(placed: Placed, error: unknown): Outcome {
    const outcome = { name: nameOf(jobAt(placed)), results: [], error: reasonOf(error), given: [], rows: [] };
    this.show(placed, outcome);
    return outcome;
  }

  private source({ faces = [] }: How): DiceSource {
    return { random: this.random, dice: [...faces] };
  }

  private requestOf({ what, table, page, spot }: Job, { column }: How = {}): Request {
    const { notebook, aliases } = this.context;
    if (table) return { kind: "table", table };
    if (spot?.rollOn && page) return { kind: "table", ...orderOfRoll(spot.rollOn, page.path, notebook) };
    const span = parseDiceSpan(what, aliases);
    return readRequest(span ? `dice:${span.source}` : what, notebook, page?.path, column);
  }

  private optionsFor(job: Job, { modifier, keep, column }: How, given: Set<string>): RequestOptions {
    const values = this.values.from(job.page?.head, given);
    // The "+ Wits" of a table's header may mean a score or its modifier.
    const isUnclear = (name: string): boolean =>
      name === job.table?.adds && this.values.from(job.page?.head, new Set())(`${name}_mod`) !== undefined;
    return {
      modifier,
      keep,
      column,
      values: (name) => job.values?.(name) ?? (isUnclear(name) ? undefined : values(name)),
    };
  }
}
