// The browser's IndexedDB, which keeps the player's games and the lists of the files that were loaded.

/** @import {Entry, Path, Player, Review, Summary} from "./types.js" */
/** @import {History} from "./history.js" */

/**
 * @typedef {object} KeptGame
 * @property {string} id For a game of a file, that of the list, a slash and its number.
 * @property {string} pgn
 * @property {Path} path
 * @property {Player} side
 * @property {History} history
 * @property {?Review} review
 * @property {Summary} summary
 * @property {number} changed When, in milliseconds since 1970.
 *
 * @typedef {{id: string, name: string, loaded: number, problems: string[]}} List
 */

/** The version of all three stores' form. */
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

/** A browser that keeps nothing has nothing to read. Writing is what reports it.
 * @param {string} name @param {(store: IDBObjectStore) => IDBRequest} work */
const read = (name, work) => transact("readonly", [name], work).catch(() => undefined);

/** @param {string} id @returns {Promise<KeptGame | undefined>} */
export const getGame = (id) => read("games", (games) => games.get(id));

/** @returns {Promise<KeptGame[]>} */
export const allGames = async () => (await read("games", (games) => games.getAll())) ?? [];

/**
 * Stores a game, and returns its id. That is a new one if another tab has changed the game, so both versions stay.
 * @param {KeptGame} game
 * @param {?string} known The PGN that this tab last stored or found under the id.
 */
export async function putGame(game, known) {
  let { id } = game;
  await transact("readwrite", ["games"], (games) => {
    const stored = games.get(id);
    stored.onsuccess = () => {
      if (stored.result && stored.result.pgn !== known) id = crypto.randomUUID();
      games.put({ ...game, id }, id);
    };
    return stored;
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
