// Undo and redo. A step holds only the part of the PGN that differs, so a game's whole history is stored with it.

/** @import {Path, Player} from "./types.js" */

/**
 * @typedef {{pgn: string, path: Path, side: Player, level?: number}} Version
 * @typedef {{head: number, tail: number, middle: string, path: Path, side: Player, level?: number, name: string}} Step
 *   Leads from a PGN to another, which shares its first `head` and its last `tail` characters.
 * @typedef {{undo: Step[], redo: Step[]}} History
 */

/** @param {string} from @param {Version} to @param {string} name @returns {Step} */
function stepTo(from, { pgn, path, side, level }, name) {
  const shared = Math.min(from.length, pgn.length);
  let [head, tail] = [0, 0];
  while (head < shared && from[head] === pgn[head]) head++;
  while (head + tail < shared && from.at(-1 - tail) === pgn.at(-1 - tail)) tail++;
  return { head, tail, middle: pgn.slice(head, pgn.length - tail), path, side, level, name };
}

/** @param {string} from @param {Step} step @returns {Version} */
function apply(from, { head, tail, middle, path, side, level }) {
  return { pgn: from.slice(0, head) + middle + from.slice(from.length - tail), path, side, level };
}

/** Adds a change as a step of its own.
 * @param {History} history @param {Version} before @param {string} after @param {string} name @returns {History} */
export const record = ({ undo }, before, after, name) => ({ undo: [...undo, stepTo(after, before, name)], redo: [] });

/** Makes a change part of the last step, as a reply is of the move that it answers.
 * @param {History} history @param {Version} before @param {string} after @returns {History} */
export function extend({ undo }, before, after) {
  const last = undo.at(-1);
  return last ? record({ undo: undo.slice(0, -1), redo: [] }, apply(before.pgn, last), after, last.name) : { undo, redo: [] };
}

/** The game as it was loaded or started. @param {History} history @param {string} pgn */
export const original = ({ undo }, pgn) => undo.reduceRight((later, step) => apply(later, step).pgn, pgn);

/** The version that lies one step away, and the history as it will be there.
 * @param {History} history @param {"undo" | "redo"} direction @param {Version} present */
export function travel(history, direction, present) {
  const [step, opposite] = [history[direction].at(-1), /** @type {keyof History} */ (direction === "undo" ? "redo" : "undo")];
  if (!step) return null;
  const version = apply(present.pgn, step);
  const reverse = [...history[opposite], stepTo(version.pgn, present, step.name)];
  return { version, history: { ...history, [direction]: history[direction].slice(0, -1), [opposite]: reverse } };
}
