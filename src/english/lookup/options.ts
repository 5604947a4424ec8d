// Whether a list that stands near a pick, or under its name, holds its options. Many lists only tell about it.
import type { Item } from "../../data/model.ts";
import type { Note } from "../../notes/model.ts";
import { nameId } from "../../notes/names.ts";
import { sections } from "../../notes/sections.ts";
import { lastWord } from "../grammar/names.ts";
import { PARTS_OF_A_RULE } from "../grammar/vocabulary.ts";
import { isRolled, leadsTo, type Listing, speaksOf } from "./listing.ts";

/** "Otters are quick", or "*Otters* swim well.": the name is only a part of it. */
function isDescription({ label, text, detail }: Item): boolean {
  const name = text?.marks.find(({ start }) => start === 0);
  const goesOn = name && !detail && /^s? \p{Ll}.*\.$/u.test(text?.plain.slice(name.end) ?? "");
  return goesOn || /^\S+s (?:are|have|can|get|gain) /.test(label);
}

// "Read the list", "Write down traits". Not "Read Minds".
const CHORE = /^(?:read|note|write|check|review|consider|ask|discuss) (?:an?|the|your|down|with) /i;

/** Whether an item is a term of the rule, as "Cost: free" is, or a thing to do. */
const isTerm = ({ label }: Item): boolean =>
  PARTS_OF_A_RULE.has(nameId(label.replace(/:.*/, ""))) || CHORE.test(label);

/** Whether a list states numbers: "Veteran: +3", "Speed: 30 feet". Not "Rope: 5 gp", an option with its price. */
export const statesNumbers = (listing: Listing): boolean =>
  !isRolled(listing) &&
  listing.items.some(({ detail }) => /^[+−-]?\d+ ?(?:feet|ft|%)?\.?$/.test(detail?.plain ?? ""));

/** Whether the header over a table's labels says that they are the options. Beside "Better Kin", "Poor Kin" does not. */
function headsOptions({ column, items }: Listing, name: string): boolean {
  const isAlike = (header: string): boolean => lastWord({ label: header }) === lastWord({ label: name });
  return (
    /^(?:name|item|type|kind|option|choice|)s?$/i.test(column) ||
    nameId(column) === lastWord({ label: name }) ||
    (speaksOf(column, name) && !items[0]?.cells.some((cell) => isAlike(cell.column)))
  );
}

/** Whether a listing's header, and the words that lead to it, say that it lists something called `name`. */
export function isListOf(listing: Listing, name: string, note: Note, lead?: string): boolean {
  // One label over all of it leads to it. Several labels, or headings, only divide it into groups.
  const [label, other] = new Set(listing.items.map(({ group }) => group));
  if (!other && !sections(note).some(({ heading }) => heading?.text.plain === label)) lead ??= label;
  return isRolled(listing) || (headsOptions(listing, name) && (!lead || leadsTo(lead, name)));
}

/** Whether the items are options for `name`. Where the pick's own sentence leads to them, few are doubted. */
export function areOptions(listing: Listing, name: string, isLedTo = false): boolean {
  if (isRolled(listing)) return true;
  const { items } = listing;
  // "Changing: your kin is for life" tells of every kin, where "Otter: a quick kin" tells of one.
  const isRemark = ({ detail }: Item): boolean =>
    speaksOf(detail?.plain.match(/\b(?:your|each|every|any) \S+/gi)?.join() ?? "", name);
  return !items.every(isDescription) && (isLedTo || !(items.some(isTerm) || items.every(isRemark)));
}
