// A game's moves, linked up so that they can be walked.

/** @import {Game, LineMove, Move, Notes, Path} from "./types.js" */

/**
 * @typedef {object} Place The position after a move, or the first one.
 * @property {Path} path
 * @property {?Move} move
 * @property {Notes} notes
 * @property {?string} preface The comment before the move, if that begins a variation.
 * @property {?Place} parent
 * @property {Place[]} children The line's own next move comes first.
 */

export class Tree {
  /** @type {Map<Path, Place>} */
  #places = new Map();
  /** @type {Move[]} */
  mainLine = [];

  /** @param {Game} game */
  constructor({ notes, items }) {
    this.root = this.#add({ path: "0", move: null, notes, preface: null, parent: null, children: [] });
    /** @type {?string} */
    let preface = null;
    for (const item of items) {
      if (item.kind === "open") preface = "";
      if (item.kind === "comment" && preface !== null) preface = `${preface} ${item.prose}`.trim();
      if (item.kind !== "move") continue;
      const place = this.#add({ path: item.path, move: item, notes: item.notes, preface, parent: this.at(item.parent), children: [] });
      if (depthOf(place) === 0) this.mainLine.push(item);
      preface = null;
    }
    this.end = this.at(String(this.mainLine.length));
  }

  /** @param {Path} path */
  at(path) {
    return /** @type {Place} */ (this.#places.get(path));
  }

  /** @param {Place} place */
  #add(place) {
    this.#places.set(place.path, place);
    place.parent?.children.push(place);
    return place;
  }
}

/** @param {Place} place @returns {Place} */
export function endOfLine(place) {
  while (place.children.length > 0) place = place.children[0];
  return place;
}

/** The move that could have been played instead, `offset` places further down the list.
 * @param {Place} place @param {number} offset */
export function alternative(place, offset) {
  const siblings = place.parent?.children ?? [];
  return siblings[siblings.indexOf(place) + offset] ?? place;
}

/** How many variations deep it lies. @param {Place} place */
export const depthOf = ({ path }) => (path.split(".").length - 1) / 2;

/** Such as `12... Nf6`. @param {LineMove} move */
export const numbered = ({ number, side, san }) => `${number}${side === "white" ? "." : "..."} ${san}`;
