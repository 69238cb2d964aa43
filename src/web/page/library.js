// The list of games: the player's own, or those of a file. Only the rows in view exist, so a file may be large.

/** @import {Entry, Summary} from "./types.js" */
/** @import {List, StoredGame} from "./database.js" */
import * as database from "./database.js";
import { button, byId, control, counted, download, element, enable, listen } from "./dom.js";
import { loadGame, reopen } from "./games.js";
import { showNotice, showProblem } from "./notice.js";
import { persist, slot, writes } from "./saving.js";
import { on, study } from "./state.js";
import { prefer, preferences } from "./storage.js";

/**
 * @typedef {{id: string, number: number, pgn: string, summary: Summary, stored?: StoredGame, entry?: Entry, before?: string}} Row
 */

/** In pixels, as in the style sheet. */
const ROW_HEIGHT = 68;
/** Letters that have no accent to strip. @type {Record<string, string>} */
const LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

/** The file on view, if it is not the player's own games. @type {?{list: List, entries: Entry[]}} */
let file = null;
/** @type {Row[]} */
let rows = [];
/** Those that pass the filter. @type {Row[]} */
let matches = [];
/** @type {WeakMap<Summary, string>} */
const searchTexts = new WeakMap();

/** So that "reti" finds Réti, and "bjorn" Bjørn. @param {string} text */
const plain = (text) => text.toLowerCase().normalize("NFD").replace(/\p{Diacritic}/gu, "").replace(/[^ -~]/g, (letter) => LETTERS[letter] ?? letter);

/** @param {Summary} summary */
function searchText(summary) {
  if (!searchTexts.has(summary)) searchTexts.set(summary, plain(Object.values(summary).join(" ")));
  return searchTexts.get(summary) ?? "";
}

/** @param {Row} row */
function choose({ id, pgn, entry }) {
  if (entry) loadGame(entry, id);
  else reopen(id, pgn);
  // Where the list has a column of its own, it stays open.
  if (getComputedStyle(byId("games")).gridColumnStart !== "games") closeLibrary();
}

/** @param {StoredGame} game */
async function discard(game) {
  await writes;
  await database.deleteGame(game.id);
  showNotice("The game was deleted.", { label: "Undo", action: () => database.putGame(game).then(refresh, showProblem) });
  await refresh();
}

/** @param {Row} row @param {number} index */
function drawRow(row, index) {
  const { white, black, event, date, round, result, start } = row.summary;
  const players = white || black ? [white || "?", black || "?"] : [start];
  const occasion = [file && row.pgn !== row.entry?.pgn && (row.entry ? "Edited" : "Other version"), event, date].filter(Boolean).join(" · ");
  const chooser = button("game", () => choose(row),
    element("span", "number", String(row.number)),
    element("span", "players", ...players.map((name) => element("b", "", name))),
    element("span", "outcome", element("b", "", result), element("small", "", round && `Round ${round}`)),
    element("small", "occasion", occasion));
  Object.assign(chooser, { title: `${players.join(" – ")}\n${occasion}`, ariaCurrent: String(row.id === study.id) });
  const [made, { stored }] = [element("li", "", chooser), row];
  if (stored && !file) made.append(Object.assign(button("discard", () => discard(stored).catch(showProblem), "×"), { ariaLabel: "Delete this game" }));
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
  const words = plain(control("filter").value).split(/[\s,;"]+/).map((word) => word.replace(/\.$/, "")).filter(Boolean);
  matches = rows.filter(({ number, summary }) => words.every((word) => word === `#${number}` || searchText(summary).includes(word)));
  byId("count").textContent = (words.length > 0 ? `${matches.length.toLocaleString("en")} of ` : "") + counted(rows.length, "game");
  enable({ "download-list": matches.length > 0 });
  drawn.clear();
  byId("found").replaceChildren();
  byId("found").style.height = `${matches.length * ROW_HEIGHT}px`;
  drawRows();
}

/** A file's games with their edits. The other versions that a conflict has left follow their game.
 * @param {List} list @param {Entry[]} entries @param {StoredGame[]} games @returns {Row[]} */
function rowsOfFile(list, entries, games) {
  const versions = Map.groupBy(games, ({ id }) => id.split("/", 2).join("/"));
  return entries.flatMap((entry) => {
    const [id, { number }] = [`${list.id}/${entry.number}`, entry];
    const [all, isOriginal] = [versions.get(id) ?? [], (/** @type {StoredGame} */ game) => game.id === id];
    return [{ ...entry, ...all.find(isOriginal), id, entry }, ...all.filter((game) => !isOriginal(game)).map((game) => ({ ...game, number }))];
  });
}

/** A game of a list that was only reviewed is not one of them. @param {StoredGame[]} games @param {List[]} lists @returns {Row[]} */
function ownRows(games, lists) {
  const isOwn = (/** @type {StoredGame} */ { id, history }) => history.undo.length + history.redo.length > 0 || !lists.some((list) => id.startsWith(list.id));
  return games.filter(isOwn).sort((one, other) => other.changed - one.changed).map((stored, index) => ({ ...stored, stored, number: index + 1 }));
}

async function refresh() {
  if (byId("games").hidden) return;
  await writes;
  const [games, lists] = await Promise.all([database.allGames(), database.allLists()]);
  if (slot.unsaved) games.splice(0, games.length, { ...slot.unsaved.game, id: slot.id }, ...games.filter(({ id }) => id !== slot.id));
  // A list that the browser had no room for lasts as long as it is on view.
  if (file && !lists.some(({ id }) => id === file?.list.id)) lists.push(file.list);
  const list = lists.find(({ id }) => id === preferences.list);
  if (list?.id !== file?.list.id) file = list ? { list, entries: await database.getEntries(list.id) } : null;
  const options = lists.sort((one, other) => other.loaded - one.loaded).map(({ id, name }) => new Option(name, id));
  byId("source").replaceChildren(new Option("My games", ""), ...options);
  control("source").value = list?.id ?? "";
  rows = file ? rowsOfFile(file.list, file.entries, games) : ownRows(games, lists);
  const { problems = [], warnings = [] } = list ?? {};
  byId("forget").hidden = !list;
  byId("refused").hidden = problems.length + warnings.length === 0;
  byId("refused-count").textContent = problems.length > 0 ? `${counted(problems.length, "problem")} in this file` : counted(warnings.length, "warning");
  byId("refused-text").textContent = [...problems, ...warnings].join("\n");
  filter();
}

/** Only the whole file gets the file's name. It includes what could not be read, as it was. */
async function downloadList() {
  await refresh();
  const name = file?.list.name.replace(/\.\w+$/, "") ?? "my-games";
  // An older list has not stored its unreadable games.
  const isWhole = matches.length === rows.length && (file?.list.after !== undefined || !file?.list.problems.length);
  const parts = isWhole ? [...rows.flatMap(({ before, pgn }) => [before, pgn]), file?.list.after] : matches.map(({ pgn }) => pgn);
  const count = `${matches.length} of ${rows.length + (file?.list.problems.length ?? 0)} games`;
  download(isWhole ? name : `${name} (${count})`, parts.flatMap((part) => (part ? `${part.trimEnd()}\n` : [])));
  if (!isWhole) showNotice(`Downloaded ${count}.`);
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

/** Stores a file's games as a list, and shows it. @param {List} list @param {Entry[]} entries */
export async function addList(list, entries) {
  await database.putList(list, entries).catch(() => showProblem("This browser cannot store the list for another visit."));
  persist();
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
  "download-list": downloadList,
  forget: () => forgetList().catch(showProblem),
});
listen("change", { source: () => openLibrary(control("source").value) });
listen("input", { filter });
listen("scroll", { scroller: drawRows });
on("changed", drawRows);
let timer = 0;
on("stored", () => {
  // Each key of a comment is stored.
  clearTimeout(timer);
  timer = setTimeout(refresh, 200);
});
