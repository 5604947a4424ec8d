import type { Place } from "../error.ts";
import type { Block, Link, Note, Text } from "../notes/model.ts";
import type { Section } from "../notes/sections.ts";
import type { Range, Row, Table } from "../tables/model.ts";

/** A note, or a part of one. */
export interface Passage {
  readonly note: Note;
  readonly blocks: readonly Block[];
}

/** A named cell of a row. */
export interface Cell {
  readonly column: string;
  /** The upper header, in a table that has two. */
  readonly over?: string;
  readonly text: Text;
}

/** A record: a note, section, table, row, cell, list item or the value of a labelled line. */
export interface Item {
  readonly label: string;
  readonly link?: Link;
  /** The note that it is written in. Plain words have none. */
  readonly path: string;
  readonly line?: number;
  /** All its own words: the whole cell, list item or value, or a section's opening paragraph. */
  readonly text?: Text;
  /** For a field's value, the field's name. */
  readonly title?: string;
  /** What follows its label. */
  readonly detail?: Text;
  /** The other cells of its row. */
  readonly cells: readonly Cell[];
  /** Every cell of its row, with those that gave its label and its key. */
  readonly allCells?: readonly Cell[];
  /** The numbers that it is found by: its row's range, or the 3 of "(3) Butcher". */
  readonly keys?: readonly Range[];
  /** The heading, caption or list item that it stands under. */
  readonly group?: string;
  /** The words that say whom it is open to: "elves only". */
  readonly only?: Text;
  /** The table in its row that says which kind of it: "dwarf (1d4: 1-2 hill, 3-4 deep)". */
  readonly kinds?: Table;
  readonly row?: Row;
  readonly section?: Section;
  /** Its own blocks. */
  readonly passage?: Passage;
  /** The rows of a table. */
  readonly rows?: Collection;
  /** The entries of a property that is a list, or the cells of a column. */
  readonly parts?: readonly Item[];
}

/** Records in page order. */
export interface Collection {
  readonly name: string;
  readonly place: Place;
  readonly items: readonly Item[];
  /** Where it is a random table. Then `items[i]` is `table.rows[i]`. */
  readonly table?: Table;
  /** Records that only a key finds: rows that no roll gives, the columns of a table that reads both ways, or callouts beside a list. */
  readonly others?: readonly Item[];
}

/** Something that a record states under a name. */
export interface Field {
  readonly name: string;
  readonly value: Item;
}

/** Plain words as a record. */
export const textItem = (label: string): Item => ({ label, path: "", cells: [] });

/** Whether a record is a whole note. */
export const isNote = ({ passage }: Item): boolean => !!passage && passage.blocks === passage.note.blocks;

/** Where a record is written. */
export const placeOf = ({ path, line = 1 }: Item): Place => ({ path, line });
