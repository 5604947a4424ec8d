import type { NoteSummary } from "./model.ts";
import { aliasesIn, propertiesLength } from "./properties.ts";
import { parseInline } from "./parse.ts";

/** Whether a note's properties are those of a character that Rollbook made. */
export const isCharacter = (properties: Readonly<Record<string, unknown>>): boolean =>
  properties.rollbook !== undefined && properties.rollbook_kind === undefined;

/** The tags in a note's properties and in its text, without their `#`. */
export function tagsOf(
  { tags, tag }: Readonly<Record<string, unknown>>,
  inline: readonly string[],
): string[] {
  const listed = [tags, tag].flat().filter((each) => typeof each === "string");
  return [...listed, ...inline].flatMap((each) => each.match(/[^\s,#]+/g) ?? []);
}

const HEADING = /^\uFEFF?#{1,6}[ \t\u00A0](.{1,500})$/gm;
const UNMARKED = /^[a-z\d,.:;'"?!()/+–—-]+(?: &| [a-z\d,.:;'"?!()/+–—-]+)*$/i;

/** A heading's Markdown as the words that it shows. */
export const shownHeading = (written: string): string =>
  UNMARKED.test(written) ? written : parseInline(written.slice(0, 500)).plain;

/** A note's summary from its properties and a quick look at its lines, for a host with no index of its own. */
export function summarize(text: string, read: () => Readonly<Record<string, unknown>>): NoteSummary {
  const prose = (): string =>
    text.slice(propertiesLength(text)).replace(/^(```|~~~)[^]*?(?:^\1|$(?![^]))/gm, "");
  let headings: string[] | undefined;
  let properties: ReturnType<typeof read> | undefined;
  return {
    get aliases() {
      return aliasesIn((properties ??= read()));
    },
    get isCharacter() {
      return isCharacter((properties ??= read()));
    },
    get tags() {
      const inline = prose()
        .replace(/`[^`\n]*`/g, "")
        .match(/(?:^|\s)#[\p{L}\p{N}_/-]+/gu);
      return tagsOf((properties ??= read()), inline ?? []);
    },
    get headings() {
      return (headings ??= Array.from(prose().matchAll(HEADING), ([, heading = ""]) =>
        shownHeading(heading.replace(/ #+ *$/, "")),
      ));
    },
  };
}
