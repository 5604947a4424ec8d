import {
  type App,
  type Component,
  MarkdownView,
  parseFrontMatterAliases,
  type Plugin,
  type TFile,
  type View,
  type WorkspaceLeaf,
} from "obsidian";
import { RollbookError } from "../error.ts";
import type { NoteSummary, Vault } from "../notes/model.ts";
import { Notebook } from "../notes/notebook.ts";
import { isCharacter, shownHeading, tagsOf } from "../notes/summary.ts";
import { reporting } from "./notices.ts";

/** The note at `path`. Throws if it has been moved or deleted. */
export function fileAt(app: App, path: string): TFile {
  const file = app.vault.getFileByPath(path);
  if (!file) throw new RollbookError(`There is no note at ${path}.`);
  return file;
}

/** The tabs that show notes, or the note at `path`. Tabs that have not been opened yet are left out. */
export function viewsOf(app: App, path?: string): MarkdownView[] {
  return app.workspace
    .getLeavesOfType("markdown")
    .flatMap(({ view }) =>
      view instanceof MarkdownView && (!path || view.file?.path === path) ? [view] : [],
    );
}

/** A note's text, with any edits that are not saved yet. */
export async function currentText(app: App, path: string): Promise<string> {
  const file = fileAt(app, path);
  return viewsOf(app, path)[0]?.getViewData() ?? app.vault.cachedRead(file);
}

/** Writes what has just been typed into a note, which Obsidian would otherwise hold back for two seconds. */
export async function saveEditors(app: App, path: string): Promise<void> {
  for (const view of viewsOf(app, path)) await view.save();
}

/** Shows a file in the tab that has it, or in a new one: `at` a line from 1, or with its title selected for renaming. */
export async function showFile(app: App, path: string, at?: number | "rename"): Promise<void> {
  const { workspace } = app;
  const file = fileAt(app, path);
  const open = findTab(app, "markdown", (state) => state.file === path);
  const eState = at === "rename" ? { rename: "all" } : at ? { line: at - 1 } : undefined;
  await (open ?? workspace.getLeaf("tab")).openFile(file, { active: true, eState });
  // It may be in another window, or a closed sidebar.
  if (open) await workspace.revealLeaf(open);
}

/** The tab with a view of `type` whose state `fits`, if there is one. */
export const findTab = (
  { workspace }: App,
  type: string,
  fits: (state: Record<string, unknown>, leaf: WorkspaceLeaf) => boolean,
): WorkspaceLeaf | undefined =>
  workspace.getLeavesOfType(type).find((leaf) => fits(leaf.getViewState().state ?? {}, leaf));

/** Shows a view in `leaf`, or else in a new tab, and gives it once it is loaded. */
export async function showView(
  { workspace }: App,
  type: string,
  state: Record<string, unknown>,
  leaf = workspace.getLeaf("tab"),
): Promise<View> {
  await leaf.setViewState({ type, state, active: true });
  // It can be closed while it loads.
  if (workspace.getLeavesOfType(type).includes(leaf)) await workspace.revealLeaf(leaf);
  return leaf.view;
}

/** Shows the view of `type` in the right sidebar, or wherever the user has put it, and gives it once it is loaded. */
export async function showSideView({ workspace }: App, type: string): Promise<View> {
  const leaf = await workspace.ensureSideLeaf(type, "right", { active: true });
  await workspace.revealLeaf(leaf);
  return leaf.view;
}

function obsidianVault(app: App): Vault {
  return {
    paths: () => app.vault.getMarkdownFiles().map((file) => file.path),
    resolve(target, from) {
      if (target === "") return from;
      const file = app.metadataCache.getFirstLinkpathDest(target, from);
      return file?.extension === "md" ? file.path : undefined;
    },
    read: (path) => app.vault.cachedRead(fileAt(app, path)),
    summary(path) {
      const cache = app.metadataCache.getCache(path);
      return {
        aliases: parseFrontMatterAliases(cache?.frontmatter ?? null) ?? [],
        headings: cache?.headings?.map(({ heading }) => shownHeading(heading)) ?? [],
        tags: tagsOf(cache?.frontmatter ?? {}, cache?.tags?.map(({ tag }) => tag) ?? []),
        isCharacter: isCharacter(cache?.frontmatter ?? {}),
      };
    },
  };
}

/** A notebook of the app's vault, which forgets each note as it changes. Opening it reads nothing. */
export function openNotebook(plugin: Plugin): Notebook {
  const { vault, metadataCache, workspace } = plugin.app;
  const notes = obsidianVault(plugin.app);
  const read = new Set<string>();
  const summaries = new Map<string, NoteSummary>();
  let paths: readonly string[] | undefined;
  const notebook = new Notebook({
    ...notes,
    paths: () => (workspace.layoutReady ? (paths ??= notes.paths()) : notes.paths()),
    read(path) {
      read.add(path);
      return notes.read(path);
    },
    summary(path) {
      const summary = summaries.get(path) ?? notes.summary(path);
      summaries.set(path, summary);
      return summary;
    },
  });
  const forget = ({ path }: { path: string }): void => {
    paths = undefined;
    read.delete(path);
    summaries.delete(path);
    notebook.forget(path);
  };
  // Forgetting drops every compiled procedure, so typing in a note that nothing depends on must not do it.
  plugin.registerEvent(vault.on("modify", (file) => read.has(file.path) && forget(file)));
  plugin.registerEvent(vault.on("delete", forget));
  plugin.registerEvent(vault.on("rename", (_file, path) => forget({ path })));
  // Aliases and headings come from the metadata cache, which lags the write.
  plugin.registerEvent(
    metadataCache.on("changed", (file) => {
      const known = summaries.get(file.path);
      if (known && JSON.stringify(known) !== JSON.stringify(notes.summary(file.path))) forget(file);
    }),
  );
  // Until the layout is ready, "create" fires for every file in the vault.
  workspace.onLayoutReady(() => plugin.registerEvent(vault.on("create", forget)));
  return notebook;
}

/** Calls `moved` when a file or folder gets a new path, until `owner` unloads. */
export function onRename(
  owner: Component,
  { vault }: App,
  moved: (from: string, to: string) => unknown,
): void {
  owner.registerEvent(vault.on("rename", ({ path }, from) => reporting(() => moved(from, path))));
}

/** Whether a note has a number among its properties, as a character that was written by hand does. */
export const hasNumbers = (app: App, path: string): boolean =>
  Object.values(app.metadataCache.getCache(path)?.frontmatter ?? {}).some(
    (value) => typeof value === "number",
  );
