// The notes that an assistant may be shown. The vault may hold private ones too, so each needs a sign that it is the game's.
import { linksOf } from "../data/collections.ts";
import { noteItem } from "../data/contents.ts";
import type { Item } from "../data/model.ts";
import { CREATION } from "../english/outline/timing.ts";
import { indexBy } from "../notes/cached.ts";
import { folderOf, noteName } from "../notes/link.ts";
import type { Note } from "../notes/model.ts";
import type { Paced } from "../notes/paced.ts";
import { NOT_FOR_PLAYERS, SHEET_WORDS } from "./hobby.ts";
import { gamePaths, type Home, recordAt } from "./nearby.ts";
import { thinned } from "./relevance.ts";
import { mentions, thingsIn } from "./words.ts";

const [MAX_RANKED, MAX_FOLLOWED, MAX_NOTES] = [3000, 300, 1000];
/** What a link from the page is worth. Each further link halves that, and none is followed from below `LEAST_LED`. */
const [LINKED, LEAST_LED] = [6, 1.5];
/** A note with no dice is a game's if its opening names so many of the things that sheets have. */
const [LEAST_THINGS, OPENING] = [6, 4000];

const namesOf = (path: string): string[] =>
  [noteName(path), noteName(folderOf(path).slice(0, -1))].map((name) => name.replace(/^[\d\W_]+/, ""));

function isForOthers(path: string, { note }: Home): boolean {
  const steps = note.path.split("/");
  const own = path.split("/").filter((step, at) => step !== steps[at]);
  return NOT_FOR_PLAYERS.test(own.join(" ").replace(/[_-]/g, " "));
}

const isAboutGames = ({ text }: Note): boolean =>
  /\b\d*d(?:[468]|1[02]|20|66|100)\b/i.test(text) ||
  new Set(thingsIn(text.slice(0, OPENING)).map(({ thing }) => thing)).size >= LEAST_THINGS;

const pathsFrom = (item: Item, { notebook, note }: Home): string[] =>
  [
    ...new Set(linksOf(item, notebook).items.map(({ link }) => link && notebook.pathOf(link, item.path))),
  ].filter((path): path is string => !!path && path !== note.path);

/** The notes that links lead to from the page, and from the others in a folder on making characters. */
function* ledTo(home: Home, game: readonly string[]): Paced<Map<string, number>> {
  const { notebook, note } = home;
  const folder = folderOf(note.path);
  const steps = CREATION.test(noteName(folder.slice(0, -1)))
    ? game.filter((path) => folderOf(path) === folder)
    : [];
  const led = new Map([...pathsFrom(noteItem(note), home), ...steps].map((path) => [path, LINKED]));
  notebook.readAhead(led.keys());
  let followed = 0;
  for (const [from, worth] of led) {
    const own = worth >= LEAST_LED && followed++ < MAX_FOLLOWED && recordAt(home, from);
    const paths = own ? pathsFrom(own, home) : [];
    const next = paths.filter((path) => !led.has(path) && !isForOthers(path, home));
    notebook.readAhead(next);
    for (const path of next) led.set(path, (worth / 2) * thinned(paths.length));
    yield 0;
  }
  return led;
}

function* ranking(home: Home): Paced<Map<Item, number>> {
  const { notebook, note } = home;
  const game = gamePaths(home).slice(0, MAX_RANKED);
  const led = yield* ledTo(home, game);
  const reached = new Set([...led.keys()].map(folderOf));
  const beside = notebook.vault.paths().filter((path) => folderOf(path) && reached.has(folderOf(path)));
  // A folder with a namesake of the page is a translation or another edition.
  const namesakes = /^_?(?:index|readme)$/i.test(note.name)
    ? []
    : game.filter((path) => noteName(path) === note.name);
  const copies = new Set(namesakes.map(folderOf));
  const others = [...game, ...beside].filter(
    (path) => !copies.has(folderOf(path)) && !isForOthers(path, home),
  );
  const worthOf = (path: string): number => {
    const names = namesOf(path);
    const signs = [
      names.some((name) => name && mentions(note.text, name)),
      SHEET_WORDS.test(names.join(" ")),
      CREATION.test(names.join(" ")),
      path.startsWith(folderOf(note.path)),
    ];
    return 0.5 + (led.get(path) ?? 0) + 1.5 * signs.filter(Boolean).length;
  };
  const ranked = [...new Set([...led.keys(), ...others])]
    .filter((path) => path !== note.path && !/\bruleset\.md$/i.test(path))
    .map((path) => ({ path, worth: worthOf(path) }))
    .sort((a, b) => b.worth - a.worth)
    .slice(0, MAX_NOTES);
  notebook.readAhead(ranked.map(({ path }) => path));

  const read: { own: Note; worth: number; isSure: boolean }[] = [];
  for (const { path, worth } of ranked) {
    const own = recordAt(home, path)?.passage?.note;
    if (own) read.push({ own, worth, isSure: led.has(path) || isAboutGames(own) });
    yield read.length / ranked.length;
  }
  // An option's note may say little. It is the game's if many in its folder are, or the page names that folder.
  const kept = [...indexBy(read, ({ own }) => [folderOf(own.path)])].flatMap(([folder, all]) => {
    const sure = all.filter(({ isSure }) => isSure);
    const name = noteName(folder.slice(0, -1));
    const isNamed = SHEET_WORDS.test(name) && mentions(note.text, namesOf(`${name}.md`)[0] ?? "");
    return folder && (sure.length * 3 > all.length || (isNamed && sure.length > 0)) ? all : sure;
  });
  return new Map(kept.map(({ own, worth }) => [noteItem(own), worth]));
}

/** The game's other notes, each with how likely a new character is to need it: by the links to it, and by its name. */
export const gameNotes = (home: Home): Paced<ReadonlyMap<Item, number>> =>
  home.notebook.rememberPaced(`notes of the game of ${home.note.path}`, () => ranking(home));
