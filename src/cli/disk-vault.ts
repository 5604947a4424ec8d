import fs from "node:fs";
import path from "node:path";
import { attempt, RollbookError } from "../error.ts";
import type { NoteSummary, Vault } from "../notes/model.ts";
import { linkResolver } from "../notes/resolve.ts";
import { summarize } from "../notes/summary.ts";
import { onDisk } from "./disk-error.ts";
import { indexedProperties } from "./front-matter.ts";

const UTF_8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Whether `inner` is `outer` or lies under it. Both are absolute. */
export const isWithin = (inner: string, outer: string): boolean =>
  path.join(inner, path.sep).startsWith(path.join(outer, path.sep));

/** What `work` gives, or nothing if the disk refuses: a link may dangle, and a folder may be closed to us. */
function ifAllowed<T>(work: () => T): T | undefined {
  const result = attempt(() => onDisk("read", work));
  return result instanceof RollbookError ? undefined : result;
}

function listNotes(root: string): string[] {
  const notes: string[] = [];
  const trees = [fs.realpathSync(root)];

  /** As in Obsidian, a linked folder counts only if it overlaps neither the vault nor another linked folder. */
  const isNewTree = (link: string): boolean => {
    const tree = fs.realpathSync(link);
    return !trees.some((other) => isWithin(tree, other) || isWithin(other, tree)) && trees.push(tree) > 0;
  };

  const walk = (folder: string): void => {
    for (const entry of ifAllowed(() => fs.readdirSync(path.join(root, folder), { withFileTypes: true })) ??
      []) {
      const { name } = entry;
      if (name.startsWith(".") || name === "node_modules") continue;
      const link = entry.isSymbolicLink() ? path.join(root, folder, name) : undefined;
      const kind = link ? ifAllowed(() => fs.statSync(link)) : entry;
      if (kind?.isFile() && /\.md$/i.test(name)) notes.push(folder + name);
      else if (kind?.isDirectory() && (!link || isNewTree(link))) walk(`${folder}${name}/`);
    }
  };
  walk("");
  return notes;
}

/** The notes under a folder, as they are when first asked for. Nothing is listed or read before it is needed. */
export function diskVault(root: string): Vault {
  let paths: string[] | undefined;
  let resolve: Vault["resolve"] | undefined;
  const summaries = new Map<string, NoteSummary>();
  const read = (note: string): string => {
    const bytes = onDisk(`read ${note}`, () => fs.readFileSync(`${root}/${note}`));
    try {
      return UTF_8.decode(bytes);
    } catch {
      throw new RollbookError("This note is not UTF-8 text. Save it again with that encoding.", {
        path: note,
        line: 1,
      });
    }
  };

  const vault: Vault = {
    paths: () => (paths ??= listNotes(root)),
    resolve: (target, from) => (resolve ??= linkResolver(vault.paths()))(target, from),
    read,
    summary(note) {
      let summary = summaries.get(note);
      if (!summary) {
        const text = ifAllowed(() => read(note)) ?? "";
        summaries.set(note, (summary = summarize(text, () => indexedProperties(text))));
      }
      return summary;
    },
  };
  return vault;
}
