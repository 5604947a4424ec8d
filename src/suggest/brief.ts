// The brief for an assistant: the task, the page, an inventory of the game's notes, and the language's reference.
import { tablesOf } from "../data/collections.ts";
import { noteItem } from "../data/contents.ts";
import type { Item } from "../data/model.ts";
import { indexBy } from "../notes/cached.ts";
import { folderOf, noteName } from "../notes/link.ts";
import type { Note } from "../notes/model.ts";
import type { Paced } from "../notes/paced.ts";
import { findSection } from "../notes/sections.ts";
import { gameNotes } from "./game-notes.ts";
import { some } from "./idea.ts";
import { aboutTable, inventory } from "./inventory.ts";
import type { Planned, Setup } from "./setup.ts";

/** The build fills this in from `docs/language.md`. */
declare const LANGUAGE_REFERENCE: string;

/** In characters. What the page does not need of its room goes to the inventory. */
const [ROOM, PAGE_ROOM] = [240_000, 60_000];
const [MAX_FOLDERS, MAX_OF_A_FOLDER] = [40, 40];
/** The worth of a page's own note, where only its steps are given whole. */
const PAGE_WORTH = 6;

const TASK = `Write a Rollbook ruleset for the page below: exact rules that make a complete starting character.

- Answer in Markdown. Give each step a \`##\` heading, exactly as it is listed under Steps, with one \`rules\` block under it. Any other heading adds a step. Steps run in your order.
- Use only the rule language in the reference at the end. Your rules take the place of all the step's text. Write \`Pass over this step.\` for a step that gives the character nothing.
- Give every value that the game's sheet has, also those that only other notes tell of: scores, modifiers, each derived number, skills, money, gear, languages, features and spells. Make each number a value of its own, and put several things of one kind in one list. Name them as the game does. Use the game's standard method, and no optional rules.
- Point at the vault's tables, notes and fields, and retype only what no field can give.
- A rule must work for every option that can be picked. Where only some have a field, test it with \`gives\`. Where an option's words change a number, write that under an \`If\`.
- Rollbook also makes characters with no player. So spend points with \`Buy ranks\` or \`Change COUNT of\`, within the game's limits, and give each \`Ask for\` a \`usually\` from the game's text.
- Never guess a number. Write \`Leave "…" to the player (may change NAME)\` for what you cannot say exactly.
- The inventory has the link to each part, and "…" where words are left out. If you may need those, end your answer with lines such as \`Show [[Note#Heading]]\` or \`Show "Folder"\`, outside any block. Rollbook's reply has them, with your faults and the characters that your rules made, and you can then answer again.`;

function folders(notes: Iterable<Item>): string[] {
  return [...indexBy(notes, ({ path }) => [folderOf(path)])].slice(0, MAX_FOLDERS).map(
    ([folder, own]) =>
      `- "${folder.slice(0, -1)}": ${some(
        own.map(({ path }) => noteName(path)),
        MAX_OF_A_FOLDER,
      )}`,
  );
}

function stepLine({ key, state, rules, kind }: Planned): string[] {
  if (kind === "rest") return [];
  const note = state === "saved" ? " (settled: build on these rules, and leave the step out)" : "";
  return [
    `- ${key}${note}`,
    ...(state === "saved" ? (rules ?? "").split("\n").map((line) => `      ${line}`) : []),
  ];
}

/** The page as it is written, without its padding. Of a long one, only the steps. */
function pageText({ page }: Setup, note: Note): { text: string; isWhole: boolean } {
  const tight = (start?: number, end?: number): string =>
    note.text
      .slice(start, end)
      .replace(/(\S)[ \t]{2,}/g, "$1 ")
      .replace(/-{4,}/g, "---")
      .replace(/\s*\n\s*(?=<\/?t[dhr])/g, "");
  const blocks = page.heading ? findSection(note, page.heading)?.blocks : undefined;
  const whole = tight(blocks?.[0]?.start, blocks?.at(-1)?.end);
  if (whole.length <= PAGE_ROOM) return { text: whole, isWhole: !blocks };
  const steps = page.steps.map(({ outline }) => tight(outline.start, outline.end));
  return { text: steps.join("\n\n").slice(0, PAGE_ROOM), isWhole: false };
}

export function* briefing(setup: Setup): Paced<string> {
  const { page, plan } = setup;
  const { notebook, note } = page;
  const { text, isWhole } = pageText(setup, note);
  const others = yield* gameNotes(page);
  const records = isWhole ? others : new Map([[noteItem(note), PAGE_WORTH], ...others]);
  const tables = isWhole ? tablesOf(noteItem(note), notebook).items : [];
  return [
    `# Task\n\n${TASK}`,
    `# Steps\n\n${plan.flatMap(stepLine).join("\n")}`,
    `# The page: ${note.path}\n\n\`\`\`\`\`markdown\n${text.trim()}\n\`\`\`\`\``,
    tables
      .map((table, at) => aboutTable(table, page, `nth(the tables of [[${note.name}]], ${at + 1})`))
      .join("\n"),
    `# Inventory\n\n## Folders\n\n${folders(others.keys()).join("\n")}\n\n## Notes`,
    yield* inventory(page, records, ROOM - text.length),
    LANGUAGE_REFERENCE,
  ].join("\n\n");
}
