// Web storage: the player's preferences, and a bookmark for each tab.

/** @import {Path, Player} from "./types.js" */
/** @import {StoredGame} from "./database.js" */

/**
 * @typedef {{id: string, pgn: string, path: Path, side: Player, level?: number, isFlipped: boolean, unsaved?: Unsaved}} Bookmark
 * @typedef {{game: StoredGame, seen?: number}} Unsaved A write to the database that a reload may have cut short.
 */

/** The numbers are the versions of the formats. */
const [PREFERENCES, BOOKMARK, VERSION_1] = ["dyad-2-preferences", "dyad-2-bookmark", "dyad-1"];

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @param {Area} area @param {string} key */
function read(area, key) {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Area} area @param {string} key @param {object} value */
function write(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
  } catch {
    // Games are safe in the database, or the page says that they are not.
  }
}

/** `side` is the one last chosen for a new game. */
export const preferences = { side: "white", level: 3, analyses: true, lines: 3, language: "en", list: "" };
Object.assign(preferences, read("localStorage", PREFERENCES));

/** @param {Partial<typeof preferences>} changes */
export function prefer(changes) {
  write("localStorage", PREFERENCES, Object.assign(preferences, changes));
}

let held = { id: "", release: () => {} };

/** Session storage is this tab's, for a reload. Local storage is for the tab that follows a closed one.
 * @param {Bookmark} bookmark @param {boolean} isBlank A game in which nothing has happened is not worth reopening. */
export function setBookmark(bookmark, isBlank) {
  write("sessionStorage", BOOKMARK, bookmark);
  if (!isBlank) write("localStorage", BOOKMARK, bookmark);
  if (held.id === bookmark.id) return;
  // A lock is released when its tab closes, and so tells the others which games are open.
  held.release();
  const released = new Promise((resolve) => (held = { id: bookmark.id, release: () => resolve(null) }));
  navigator.locks.request(bookmark.id, { mode: "shared" }, () => released).catch(() => {});
}

/** Where this tab was, or else the last tab, unless that one is still open. @returns {Promise<?Bookmark>} */
export async function findBookmark() {
  const own = read("sessionStorage", BOOKMARK) ?? fromVersion1(read("sessionStorage", VERSION_1));
  const last = read("localStorage", BOOKMARK);
  if (own || !last) return own;
  return (await navigator.locks.query()).held?.some((lock) => lock.name === last.id) ? null : last;
}

/**
 * A bookmark of version 1. It has no id, as it is not in the database yet.
 * @param {?{settings: {side: Player, level: number, isFlipped: boolean, analyses: boolean}, pgn: string, ply: number}} saved
 * @returns {?Bookmark}
 */
function fromVersion1(saved) {
  if (!saved) return null;
  const { side, level, isFlipped, analyses } = saved.settings;
  prefer({ level, analyses });
  return { id: "", pgn: saved.pgn, path: String(saved.ply), side, isFlipped };
}
