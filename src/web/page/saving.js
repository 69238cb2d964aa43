// Stores the game on the board after every change, and tells the other tabs.

/** @import {Game} from "./types.js" */
/** @import {StoredGame} from "./database.js" */
/** @import {Unsaved} from "./storage.js" */
import { putGame } from "./database.js";
import { showProblem } from "./notice.js";
import { setBookmark } from "./storage.js";
import { emit, study } from "./state.js";

/**
 * @typedef {object} Slot Where the game on the board is stored.
 * @property {string} id
 * @property {string} writer
 * @property {number} [seen] See `putGame`.
 * @property {boolean} isStored
 * @property {Unsaved} [unsaved] The last version, until the database has it.
 * @property {boolean} [hasFailed]
 */

export let slot = /** @type {Slot} */ ({});
/** Settles when every write so far has. */
export let writes = Promise.resolve();

/** Messages are `{stored: StoredGame, game: Game}`. */
export const tabs = new BroadcastChannel("dyad");

/** @param {string} id @param {StoredGame} [stored] @param {Unsaved} [unsaved] */
export function useSlot(id, stored, unsaved) {
  slot = { id, writer: unsaved?.game.writer ?? crypto.randomUUID(), seen: unsaved ? unsaved.seen : stored?.changed, isStored: Boolean(stored) };
}

export function leaveBookmark() {
  const { id, game, place, side, level, isFlipped } = study;
  const isBlank = !slot.isStored && !id.includes("/");
  setBookmark({ id, pgn: game.pgn, path: place.path, side, level, isFlipped, unsaved: slot.unsaved }, isBlank);
}

export function store() {
  const [own, { id, game, place, side, level, history, review }] = [slot, study];
  const stored = { id, pgn: game.pgn, path: place.path, side, level, history, review, summary: { ...game.summary }, changed: Date.now(), writer: own.writer };
  const unsaved = { game: stored, seen: own.seen };
  Object.assign(own, { unsaved, isStored: true });
  // Unlike the database, the bookmark is written at once.
  leaveBookmark();
  writes = writes.then(() => (own.unsaved === unsaved ? write(own, stored, game) : undefined));
}

let hasAskedToPersist = false;

/** @param {Slot} own @param {StoredGame} stored @param {Game} game */
async function write(own, stored, game) {
  const id = await putGame({ ...stored, id: own.id }, own.seen).catch(() => null);
  own.hasFailed = !id;
  if (!id) return showProblem("This browser cannot store the game. Save it before you leave.");
  if (id !== own.id) showProblem("Another tab changed this game at the same time. Both versions are in the list.");
  own.id = id;
  if (own.unsaved?.game === stored) {
    own.unsaved = undefined;
    tabs.postMessage({ stored: { ...stored, id }, game });
  }
  if (own === slot) study.id = id;
  leaveBookmark();
  emit("stored");
  persist();
}

/** Asks the browser not to evict the storage when space is short. */
export function persist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.();
  hasAskedToPersist = true;
}

addEventListener("beforeunload", (event) => slot.hasFailed && event.preventDefault());
