// The list of games: the player's own, or those of a file. Only the rows in view exist, so a file may be large.

/** @import {Entry, Summary} from "./types.js" */
/** @import {KeptGame, List} from "./database.js" */
import * as database from "./database.js";
import { button, byId, control, counted, download, element, enable, listen } from "./dom.js";
import { prefer, preferences } from "./memory.js";
import { showNotice, showProblem } from "./notice.js";
import { loadGame, reopen } from "./opening.js";
import { on, study } from "./study.js";

/** @typedef {{id: string, number: number, pgn: string, summary: Summary, kept?: KeptGame, entry?: Entry}} Row */

/** In pixels, as in the style sheet. */
const ROW_HEIGHT = 68;
/** Where the list has a column of its own, it stays open after a choice. */
const HAS_COLUMN = matchMedia("(min-width: 1180px)");

/** The file on view, if it is not the player's own games. @type {?{list: List, entries: Entry[]}} */
let file = null;
/** @type {Row[]} */
let rows = [];
/** Those that pass the filter. @type {Row[]} */
let matches = [];
/** @type {WeakMap<Summary, string>} */
const searchTexts = new WeakMap();

/** So that "reti" finds Réti. @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{Diacritic}/gu, "").toLowerCase();

/** @param {Summary} summary */
function searchText(summary) {
  if (!searchTexts.has(summary)) searchTexts.set(summary, plain(Object.values(summary).join(" ")));
  return searchTexts.get(summary) ?? "";
}

/** @param {Row} row */
function choose({ id, pgn, entry }) {
  if (entry) loadGame(entry, id);
  else reopen(id, pgn);
  if (!HAS_COLUMN.matches) closeLibrary();
}

/** @param {KeptGame} game */
async function discard(game) {
  await database.deleteGame(game.id);
  showNotice("The game was deleted.", { label: "Undo", action: () => database.putGame(game, null).then(refresh, showProblem) });
  await refresh();
}

/** @param {Row} row @param {number} index */
function drawRow(row, index) {
  const { white, black, event, date, round, result, start } = row.summary;
  const players = white || black ? [white || "?", black || "?"] : [start];
  const occasion = [row.entry && row.kept && "Edited", event, date].filter(Boolean).join(" · ");
  const chooser = button("game", () => choose(row),
    element("span", "number", String(row.number)),
    element("span", "players", ...players.map((name) => element("b", "", name))),
    element("span", "outcome", element("b", "", result), element("small", "", round && `Round ${round}`)),
    element("small", "occasion", occasion));
  Object.assign(chooser, { title: `${players.join(" – ")}\n${occasion}`, ariaCurrent: String(row.id === study.id) });
  const [made, { kept }] = [element("li", "", chooser), row];
  if (kept && !file) made.append(Object.assign(button("discard", () => discard(kept).catch(showProblem), "×"), { ariaLabel: "Delete this game" }));
  made.style.top = `${index * ROW_HEIGHT}px`;
  return Object.assign(made, { ariaPosInSet: String(index + 1), ariaSetSize: String(matches.length) });
}

/** The rows that exist, by their index among the matches. @type {Map<number, HTMLElement>} */
const drawn = new Map();

/** Rows that stay in view are left alone, as one of them may have the focus or be under a finger. */
function drawRows() {
  const first = Math.max(0, Math.floor(byId("scroller").scrollTop / ROW_HEIGHT) - 5);
  const end = Math.min(matches.length, first + Math.ceil(innerHeight / ROW_HEIGHT) + 10);
  for (const [index, made] of drawn) if (index < first || index >= end) drawn.delete(index) && made.remove();
  for (let index = end - 1; index >= first; index--) {
    if (!drawn.has(index)) drawn.set(index, byId("found").insertBefore(drawRow(matches[index], index), drawn.get(index + 1) ?? null));
    drawn.get(index)?.firstElementChild?.setAttribute("aria-current", String(matches[index].id === study.id));
  }
}

function filter() {
  const words = plain(control("filter").value).split(/\s+/).filter(Boolean);
  matches = rows.filter(({ number, summary }) => words.every((word) => word === `#${number}` || searchText(summary).includes(word)));
  byId("count").textContent = (words.length > 0 ? `${matches.length.toLocaleString("en")} of ` : "") + counted(rows.length, "game");
  enable({ "download-list": matches.length > 0 });
  drawn.clear();
  byId("found").replaceChildren();
  byId("found").style.height = `${matches.length * ROW_HEIGHT}px`;
  drawRows();
}

async function refresh() {
  if (byId("games").hidden) return;
  const [games, lists] = await Promise.all([database.allGames(), database.allLists()]);
  // A list that the browser had no room for lasts as long as it is on view.
  if (file && !lists.some(({ id }) => id === file?.list.id)) lists.push(file.list);
  const list = lists.find(({ id }) => id === preferences.list);
  if (list?.id !== file?.list.id) file = list ? { list, entries: await database.getEntries(list.id) } : null;
  const options = lists.sort((one, other) => other.loaded - one.loaded).map(({ id, name }) => new Option(name, id));
  byId("source").replaceChildren(new Option("My games", ""), ...options);
  control("source").value = list?.id ?? "";
  const edited = new Map(games.map((game) => [game.id, game]));
  rows = file?.entries.map((entry) => {
    const id = `${list?.id}/${entry.number}`;
    return { ...entry, ...edited.get(id), id, entry, kept: edited.get(id) };
  }) ?? games.sort((one, other) => other.changed - one.changed).map((kept, index) => ({ ...kept, kept, number: index + 1 }));
  byId("forget").hidden = !list;
  byId("refused").hidden = !list?.problems.length;
  byId("refused-count").textContent = `${counted(list?.problems.length ?? 0, "problem")} in this file`;
  byId("refused-text").textContent = list?.problems.join("\n") ?? "";
  filter();
}

/** @param {string} list Its id, or nothing for the player's own games. */
function openLibrary(list) {
  // A hidden list cannot be scrolled, and would come back where the last one was left.
  byId("games").hidden = false;
  if (list !== preferences.list) [control("filter").value, byId("scroller").scrollTop] = ["", 0];
  prefer({ list });
  byId("open-games").ariaExpanded = "true";
  return refresh();
}

function closeLibrary() {
  byId("games").hidden = true;
  byId("open-games").ariaExpanded = "false";
}

/** Keeps a file's games as a list, and shows it. @param {List} list @param {Entry[]} entries */
export async function addList(list, entries) {
  await database.putList(list, entries).catch(() => showProblem("This browser cannot keep the list for another visit."));
  file = { list, entries };
  await openLibrary(list.id);
}

/** Games of the list that were edited stay among the player's own. */
async function forgetList() {
  if (!file) return;
  const { list, entries } = file;
  await database.deleteList(list.id);
  file = null;
  showNotice(`${list.name} is no longer listed.`, { label: "Undo", action: () => addList(list, entries) });
  await openLibrary("");
}

listen("click", {
  "open-games": () => (byId("games").hidden ? openLibrary(preferences.list) : closeLibrary()),
  "close-games": closeLibrary,
  "download-list": () => download(file?.list.name ?? "my-games", matches.map(({ pgn }) => pgn)),
  forget: () => forgetList().catch(showProblem),
});
listen("change", { source: () => openLibrary(control("source").value) });
listen("input", { filter });
listen("scroll", { scroller: drawRows });
on("shown", drawRows);
on("kept", refresh);
