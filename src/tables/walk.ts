import type { Block, Grid, Paragraph, Text } from "../notes/model.ts";
import { atOnce, type Paced } from "../notes/paced.ts";
import { joinText } from "../notes/text.ts";
import type { Draft } from "./model.ts";
import { joinCutGrids } from "./parts.ts";
import { afterHeading, afterProse, afterTable, type Setting, settingOfText } from "./setting.ts";
import { readDrawn, readGrid } from "./shapes/grid.ts";
import { readHeadings } from "./shapes/headings.ts";
import { type Line, linesOfBlock } from "./shapes/lines.ts";
import { readLinesAt } from "./shapes/list.ts";
import { readProse } from "./shapes/prose.ts";

/** A table, with what the page had said on the way to it. */
export interface Found {
  readonly draft: Draft;
  readonly setting: Setting;
}

const LEAD_IN_LINES = 8;

/** Reads down a page, and hands each block to the readers of its shapes. */
class Walk {
  private readonly found: Found[] = [];

  constructor(private setting: Setting) {}

  *reading(written: readonly Block[]): Paced<Found[]> {
    const blocks = joinCutGrids(written);
    let lines: Line[] = [];
    // For each depth of heading, the first block that was not yet tried as a row.
    const tried: number[] = [];
    for (let at = 0, block; (block = blocks[at]); at++) {
      // A list may count on past a page break.
      if (block.kind === "divider" && blocks[at - 1]?.kind === "list" && blocks[at + 1]?.kind === "list")
        continue;
      if (block.kind === "paragraph" && this.drawn(block, lines)) continue;
      if (block.kind === "paragraph" || block.kind === "list") {
        for (const line of linesOfBlock(block)) lines.push(line);
        continue;
      }
      this.lines(lines);
      lines = [];
      if (block.kind === "heading" && at >= (tried[block.depth] ?? 0)) {
        const { draft, next } = readHeadings(blocks, at, this.setting);
        tried[block.depth] = next;
        // Sections with tables of their own are more than rows.
        if (draft && atOnce(walking(blocks.slice(at, next), settingOfText(""))).length === 0) {
          this.add([draft]);
          at = next - 1;
          continue;
        }
      }
      if (block.kind === "heading") this.setting = afterHeading(this.setting, block);
      else if (block.kind === "quote") this.quote(block.blocks);
      else if (block.kind === "grid") this.grid(block);
      yield 0;
    }
    this.lines(lines);
    return this.found;
  }

  private blocks(written: readonly Block[]): void {
    atOnce(this.reading(written));
  }

  /** A heading inside a quote ends with it. */
  private quote(blocks: readonly Block[]): void {
    const { scopes } = this.setting;
    this.blocks(blocks);
    if (blocks.some(({ kind }) => kind === "heading")) this.setting = { ...this.setting, scopes };
  }

  private add(drafts: readonly Draft[]): void {
    for (const draft of drafts) this.found.push({ draft, setting: this.setting });
  }

  /** Adds the tables of a grid or of some lines, which use up their lead-in. */
  private tables(drafts: readonly Draft[]): void {
    this.add(drafts);
    this.setting = afterTable(this.setting, drafts.at(-1)?.die);
  }

  private grid(grid: Grid): void {
    const drafts = readGrid(grid, this.setting);
    this.tables(drafts);
    if (drafts.length > 0) return;
    for (const cell of grid.rows.flatMap(({ cells }) => cells)) this.runs(cell);
  }

  /** Whether a paragraph is a grid of tables. The `waiting` lines come before it, and may name their die. */
  private drawn(paragraph: Paragraph, waiting: Line[]): boolean {
    const drafts = readDrawn(paragraph, (leadIn) => {
      this.lines(waiting.splice(0));
      return (this.setting = afterProse(this.setting, leadIn));
    });
    if (drafts.length > 0) this.tables(drafts);
    return drafts.length > 0;
  }

  private runs(text: Text): void {
    this.add(readProse(text, this.setting).map(({ draft }) => draft));
  }

  private prose(lines: readonly Text[]): void {
    if (lines.length === 0) return;
    const text = joinText(lines, "\n");
    this.runs(text);
    this.setting = afterProse(this.setting, text);
  }

  /** Finds the tables that run over lines and items. What is left may hold tables of its own. */
  private lines(lines: readonly Line[]): void {
    const prose: Text[] = [];
    let tried = 0;
    for (let at = 0, line; (line = lines[at]); at++) {
      if (at >= tried) {
        const setting = (): Setting => afterProse(this.setting, joinText(prose.slice(-LEAD_IN_LINES), "\n"));
        const { draft, next } = readLinesAt(lines, at, setting);
        tried = next;
        if (draft) {
          this.prose(prose.splice(0));
          this.tables([draft]);
          at = next - 1;
          continue;
        }
      }
      if (line.item) this.blocks(line.item.blocks);
      else if (line.block.kind === "paragraph") prose.push(line.whole);
      if (lines[at + 1]?.block !== line.block) this.prose(prose.splice(0));
    }
  }
}

/** The tables in some blocks, in page order. */
export const walking = (blocks: readonly Block[], setting: Setting): Paced<Found[]> =>
  new Walk(setting).reading(blocks);
