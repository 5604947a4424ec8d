// A line of the language as tokens, and a cursor over them that remembers what would have worked.
import { cachedByText } from "../notes/cached.ts";
import type { Span } from "../notes/model.ts";

export interface Token extends Span {
  readonly kind: "word" | "number" | "dice" | "text" | "quoted" | "link" | "owner" | "sign";
  /** As written, without any quotation marks. */
  readonly text: string;
}

const PATTERNS: Record<Token["kind"] | "comment", RegExp> = {
  comment: /\/\/.*/,
  link: /\[\[.*?\]\]/,
  // A quotation mark within braces belongs to the formula there, and a doubled one stands for itself.
  text: /["“](?:\{[^{}]*\}|""|[^"“”])*["”]/,
  quoted: /`[^`]+`/,
  // "3d6", "d%", "4d6kh3", "1d6r<=2". Not "dwarf" or "d6x".
  dice: /\d*d(?:\d+|%|F)(?:(?:k[hl]?|d[hl]|ro?|min|max|!{1,2}|[<>]=?)=?\d*)*(?![\p{L}\p{N}])/u,
  number: /(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?![\p{L}\p{N}])/u,
  // The end of "Class's" and of "Skills'".
  owner: /['’]s?(?![\p{L}\p{N}])/u,
  // "THAC0", "Magic-User", "{Score}". In "STR-1" the hyphen is a minus.
  word: /(?:[\p{L}\p{N}\p{M}_]|\{[^{}]+\}|-(?=\p{L})(?!d\d))+/u,
  sign: /<=|>=|[^\s\p{Cf}]/u,
};

const KINDS = Object.keys(PATTERNS) as (keyof typeof PATTERNS)[];
const SIGNS: Readonly<Record<string, string>> = {
  "×": "*",
  "÷": "/",
  "−": "-",
  "–": "-",
  "≤": "<=",
  "≥": ">=",
};
let pattern: RegExp | undefined;

/** What stands between quotation marks. Within braces, a doubled one is an empty text. */
const unquoted = (written: string): string => written.slice(1, -1).replace(/(\{[^{}]*\})|(")"/g, "$1$2");

/** The tokens of one line, up to any `//` comment. */
export const tokenize = cachedByText((line): readonly Token[] => {
  pattern ??= new RegExp(`(-)|${KINDS.map((kind) => `(${PATTERNS[kind].source})`).join("|")}`, "gu");
  return [...line.matchAll(pattern)].flatMap((match): Token[] => {
    const [written] = match;
    const kind = match[1] ? "sign" : (KINDS[match.indexOf(written, 2) - 2] ?? "sign");
    if (kind === "comment") return [];
    const isQuoted = kind === "text" || kind === "quoted";
    const text = isQuoted ? unquoted(written) : (SIGNS[written] ?? written);
    return [{ kind, text, start: match.index, end: match.index + written.length }];
  });
});

const MAX_DEPTH = 50;

export class Cursor {
  at = 0;
  /** The furthest token at which something else was wanted, and what would have worked there. */
  stuckAt = 0;
  readonly wanted = new Set<string>();
  /** A fault at `stuckAt` that needs its own words. */
  complaint?: string;
  private depth = 0;

  constructor(readonly tokens: readonly Token[]) {}

  peek(ahead = 0): Token | undefined {
    return this.tokens[this.at + ahead];
  }

  /** Notes what was wanted here. */
  want(what: string): undefined {
    if (this.at > this.stuckAt) {
      Object.assign(this, { stuckAt: this.at, complaint: undefined });
      this.wanted.clear();
    }
    if (this.at === this.stuckAt && what) this.wanted.add(what);
    return undefined;
  }

  complain(complaint: string): undefined {
    this.want("");
    if (this.at === this.stuckAt) this.complaint = complaint;
    return undefined;
  }

  /** Takes the next token if it is of this kind. */
  take(kind: Token["kind"]): string | undefined {
    const token = this.peek();
    if (token?.kind !== kind) return undefined;
    this.at++;
    return token.text;
  }

  /** Takes these words and signs, which have spaces between them, if they all come next. */
  skip(words: string): boolean {
    if (!words.startsWith(this.peek()?.text ?? " ")) return false;
    const parts = words.split(" ");
    const isNext = parts.every((part, i) => {
      const token = this.peek(i);
      return token?.text === part && (token.kind === "word" || token.kind === "sign");
    });
    if (isNext) this.at += parts.length;
    return isNext;
  }

  /** As `skip`, where the line cannot go on without them. */
  need(words: string): boolean {
    return this.skip(words) || !!this.want(`"${words}"`);
  }

  /** What `read` gives. If that is nothing, the cursor goes back to where it was. */
  attempt<T>(read: () => T | undefined): T | undefined {
    if (this.depth >= MAX_DEPTH)
      return this.complain(`It nests more than ${MAX_DEPTH} deep, which is the limit.`);
    const { at } = this;
    this.depth++;
    const result = read();
    this.depth--;
    if (result === undefined) this.at = at;
    return result;
  }
}
