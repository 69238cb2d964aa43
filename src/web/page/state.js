// The game on the board, and the events that announce its changes. Changes go through study.js.

/** @import {Game, Player, Position, Review} from "./types.js" */
/** @import {History} from "./history.js" */
/** @import {Place, Tree} from "./tree.js" */

/**
 * @typedef {object} Study
 * @property {string} id
 * @property {Game} game
 * @property {Tree} tree
 * @property {Place} place
 * @property {Place} boardPlace It follows `place` as soon as the server has sent the position.
 * @property {Position} position The one at `boardPlace`.
 * @property {Player} side The player's. Dyad has the other.
 * @property {number} level
 * @property {boolean} isFlipped
 * @property {boolean} isPrompted Dyad is to answer here even if the line goes on.
 * @property {History} history
 * @property {?Review} review
 */

/** Empty until the first game is open. */
export const study = /** @type {Study} */ ({});

/**
 * `busy`: the position is about to change. `opened`: another game is on the board. `changed`: draw again.
 * `idle`: no more changes are waiting. `stored`: the database has changed.
 * @typedef {"busy" | "opened" | "changed" | "idle" | "stored"} StudyEvent
 */
const events = new EventTarget();

/** @param {StudyEvent} event @param {() => void} listener */
export const on = (event, listener) => events.addEventListener(event, () => listener());

/** @param {StudyEvent} event */
export const emit = (event) => void events.dispatchEvent(new Event(event));
