import type { Text } from "../notes/model.ts";
import { joinText, linksIn, positionIn, sliceText, trimText } from "../notes/text.ts";
import { MAX_LABEL_WORDS, splitLabel, wordCount } from "./lines.ts";
import type { Item } from "./model.ts";
import { withoutMarks } from "./names.ts";

/** Whether some words beside a name say whom it is open to. */
export type Restricts = (text: Text) => boolean;

// In a long description, "only one person knew" is story, where "only elves may" is not.
const ONLY_FOR_SOME =
  /\bonly(?:\s*(?:[.,;:)]|$)| (?:for|if|to|by|when|with|available|open|be|appl\w+)\b| (?:\S+ ){1,4}(?:can|may|qualify)\b)/i;

/** Whether the words say "only" of who may have something. */
export const saysOnly: Restricts = ({ plain }) =>
  (wordCount(plain) <= MAX_LABEL_WORDS ? /\bonly\b/i : ONLY_FOR_SOME).test(plain);

function withoutOnly(text: Text, restricts: Restricts): { text: Text; only?: Text } {
  for (const { 0: whole, 1: inner = "", index } of text.plain.matchAll(
    /\s*[([]([^()[\]]+)[)\]]|\s*[,;–—]\s+([^,;]+ only)$/g,
  )) {
    const start = index + whole.indexOf(inner || whole.replace(/^\s*[,;–—]\s+/, ""));
    const only = sliceText(text, start, index + whole.length - (inner ? 1 : 0));
    if (restricts(only))
      return { text: joinText([sliceText(text, 0, index), sliceText(text, index + whole.length)]), only };
  }
  return { text };
}

/** The thing that a cell or line names, apart from what it goes on to say of it. */
export function itemOf(written: Text, path: string, more: Partial<Item> = {}, restricts = saysOnly): Item {
  const whole = trimText(written);
  const { text, only: own } = withoutOnly(whole, restricts);
  const split = splitLabel(text);
  // "Spell: Heal" and "Pilot - Space" are whole names.
  const parts =
    split && (wordCount(split.rest.plain) > 2 || /[\d,]/.test(split.rest.plain)) ? split : undefined;
  const label = parts?.label ?? text;
  const [link] = linksIn(label);
  const only = own ?? (parts && restricts(parts.rest) ? parts.rest : undefined);
  return {
    label: label.plain
      .replace(/\s+/g, " ")
      .replace(/^you are an? (?=\S+(?: \S+)?$)/, "")
      .replace(/^([^.]*)[.,;:]$/, "$1"),
    path,
    line: positionIn(whole, 0).line,
    text: whole,
    cells: [],
    ...(link && { link }),
    ...(parts && { detail: parts.rest }),
    ...(only && { only }),
    ...more,
  };
}

/** The item without the footnote marks of its label. */
export const unmarked = (item: Item): Item => ({ ...item, label: withoutMarks(item.label) });

/** A cell or a value, whose label is all of its text. It has a link only if it is one. */
export function valueItem(written: Text, path: string, more: Partial<Item> = {}): Item {
  const text = trimText(written);
  const whole = text.marks.find(
    ({ kind, start, end }) => kind === "link" && start === 0 && /^\.?$/.test(text.plain.slice(end)),
  );
  return {
    label: text.plain.replace(/\s+/g, " "),
    path,
    line: positionIn(text, 0).line,
    text,
    cells: [],
    ...(whole?.kind === "link" && { link: whole.link }),
    ...more,
  };
}

/** Whether a cell says that there is nothing. */
export const isNothing = ({ plain }: Pick<Text, "plain">): boolean =>
  /^(?:[-–—]*|none|n\/a|nothing)\.?$/i.test(plain.trim());
