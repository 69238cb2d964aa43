// The browser's IndexedDB, which stores the player's games and the lists of loaded files.

/** @import {Entry, Path, Player, Review, ReviewedMove, Summary} from "./types.js" */
/** @import {History} from "./history.js" */

/**
 * Optional fields are missing from older records.
 *
 * @typedef {object} StoredGame
 * @property {string} id For a game of a file: the list's id, a slash and its number. A copy adds another slash.
 * @property {string} pgn
 * @property {Path} path
 * @property {Player} side
 * @property {number} [level]
 * @property {History} history
 * @property {?(Review & {verdicts?: ReviewedMove[]})} review Older ones have `verdicts` for `moves`.
 * @property {Summary} summary
 * @property {number} changed Milliseconds since 1970.
 * @property {string} [writer] Identifies the tab that wrote it.
 *
 * @typedef {{id: string, name: string, loaded: number, problems: string[], warnings?: string[], after?: string}} List
 *   `after` is the text after the last entry that could not be read.
 */

/** The version of all three stores. */
const VERSION = 1;

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("dyad", VERSION);
    request.onupgradeneeded = () => ["games", "lists", "entries"].forEach((name) => request.result.createObjectStore(name));
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Resolves once all that `work` asked for has been done, to the result of the request that it returns.
 * @param {IDBTransactionMode} mode
 * @param {string[]} names
 * @param {(...stores: IDBObjectStore[]) => IDBRequest} work
 * @returns {Promise<any>}
 */
async function transact(mode, names, work) {
  const transaction = (await (connection ??= connect())).transaction(names, mode);
  const request = work(...names.map((name) => transaction.objectStore(name)));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** A browser that stores nothing has nothing to read. Only writing reports it.
 * @param {string} name @param {(store: IDBObjectStore) => IDBRequest} work */
const read = (name, work) => transact("readonly", [name], work).catch(() => undefined);

/** @param {string} id @returns {Promise<StoredGame | undefined>} */
export const getGame = (id) => read("games", (games) => games.get(id));

/** @returns {Promise<StoredGame[]>} */
export const allGames = async () => (await read("games", (games) => games.getAll())) ?? [];

/**
 * Stores a game, and returns its id. That is a new one if another tab has changed the game, so both versions stay.
 * @param {StoredGame} game
 * @param {number} [seen] The `changed` of the version that this tab last read.
 */
export async function putGame(game, seen) {
  let { id } = game;
  await transact("readwrite", ["games"], (games) => {
    const request = games.get(id);
    request.onsuccess = () => {
      const stored = request.result;
      if (stored && stored.writer !== game.writer && stored.changed !== seen) id += `/${crypto.randomUUID()}`;
      games.put({ ...game, id }, id);
    };
    return request;
  });
  return id;
}

/** @param {string} id */
export const deleteGame = (id) => transact("readwrite", ["games"], (games) => games.delete(id));

/** @returns {Promise<List[]>} */
export const allLists = async () => (await read("lists", (lists) => lists.getAll())) ?? [];

/** @param {string} id @returns {Promise<Entry[]>} */
export const getEntries = async (id) => (await read("entries", (entries) => entries.get(id))) ?? [];

/** @param {List} list @param {Entry[]} games */
export function putList(list, games) {
  return transact("readwrite", ["lists", "entries"], (lists, entries) => {
    lists.put(list, list.id);
    return entries.put(games, list.id);
  });
}

/** @param {string} id */
export function deleteList(id) {
  return transact("readwrite", ["lists", "entries"], (lists, entries) => {
    lists.delete(id);
    return entries.delete(id);
  });
}
