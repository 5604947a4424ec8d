import { parseDocument } from "yaml";
import type { Note } from "./model.ts";

/** Longer properties are not read: checking keys for repeats takes the square of their number. */
export const MAX_PROPERTIES_LENGTH = 100_000;

/** The length of the properties that start a note, with their `---` lines and any byte order mark; or 0. */
export function propertiesLength(text: string): number {
  return /^\uFEFF?---[ \t]*(?:\r\n?|\n)(?:[^]*?[\r\n])??---[ \t]*(?:\r\n?|\n|$)/.exec(text)?.[0].length ?? 0;
}

/** A note's text in parts. Joined in this order, they give it back. */
export interface NoteParts {
  /** Any byte order mark, and the first `---` line. */
  readonly open: string;
  readonly yaml: string;
  readonly close: string;
  readonly body: string;
}

/** Cuts a note at its properties. With none, all of it is body. */
export function splitNote(text: string): NoteParts {
  const head = text.slice(0, propertiesLength(text));
  const [start, end] = [head.search(/\n|\r(?!\n)/) + 1, head.lastIndexOf("---")];
  return {
    open: head.slice(0, start),
    yaml: head.slice(start, end),
    close: head.slice(end),
    body: text.slice(head.length),
  };
}

/** YAML reads an unquoted `[[Note]]` as a list in a list. */
function relink(value: unknown): unknown {
  if (!Array.isArray(value)) return value;
  const [inner] = value as unknown[];
  const isLink =
    value.length === 1 && Array.isArray(inner) && inner.length === 1 && typeof inner[0] === "string";
  return isLink ? `[[${String(inner[0])}]]` : value;
}

/** The properties that some YAML gives, or none if it is broken, too long or not a map. */
export function readProperties(yaml: string): Record<string, unknown> {
  if (yaml.length > MAX_PROPERTIES_LENGTH) return {};
  try {
    const document = parseDocument(yaml, { logLevel: "error", prettyErrors: false });
    const data: unknown = document.errors.length === 0 ? document.toJS() : undefined;
    if (typeof data !== "object" || data === null || Array.isArray(data)) return {};
    return Object.fromEntries(
      Object.entries(data).map(([key, value]) => [
        key,
        relink(Array.isArray(value) ? value.map(relink) : value),
      ]),
    );
  } catch {
    // Aliases that multiply, and nesting that overflows the stack, throw.
    return {};
  }
}

/** One of a note's properties. Their YAML, which can be long, is not parsed unless it has the key. */
export const propertyOf = (note: Note, key: string): unknown =>
  note.text.slice(0, note.blocks[0]?.start).includes(key) ? note.properties[key] : undefined;

/** The other names that a note's properties give it. */
export function aliasesIn({ aliases, alias }: Readonly<Record<string, unknown>>): string[] {
  const given = aliases ?? alias;
  const names: unknown[] = Array.isArray(given) ? given : typeof given === "string" ? given.split(",") : [];
  return names.flatMap((name) => (typeof name === "string" && name.trim() ? [name.trim()] : []));
}
