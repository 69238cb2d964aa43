// A game's moves, linked up so that they can be walked.

/** @import {Comment, Game, Item, LineMove, Move, Path} from "./types.js" */

/**
 * @typedef {object} Place A node of the tree: the position after a move, or the start position.
 * @property {Path} path
 * @property {string} line The moves from the start, which identify it even if an edit changes its path.
 * @property {?Move} move
 * @property {Comment[]} comments Those after the move, also after its variations.
 * @property {Comment[]} preface Those that introduce the move.
 * @property {?Place} parent
 * @property {Place[]} children The line's own next move comes first.
 */

/** The markers of src/pgn/splice.rs. */
const [PREFACE, VARIATIONS] = ["[%preface]", "[%variations]"];

/** See src/review/notes.rs. @param {Comment} comment */
export const isReviews = ({ text }) => /\[%dyad\b/.test(text);

/** @param {Comment} comment */
const isMarker = ({ text }) => text === PREFACE || text === VARIATIONS;

/** @param {Item} item */
const startsPreface = (item) => item.kind === "open" || (item.kind === "comment" && item.text === PREFACE);

/** Adds an empty comment at the start, after a move and before a variation, unless a person's is there.
 * @param {Item[]} items */
function withBlanks(items) {
  /** @type {Item[]} */
  const all = [];
  let needsBlank = /** @type {boolean} */ (true);
  for (const item of items) {
    const isText = item.kind === "comment" && !isMarker(item);
    if (needsBlank && !isText) all.push({ kind: "comment", text: "" });
    needsBlank = isText ? needsBlank && isReviews(item) : item.kind === "move" || startsPreface(item);
    all.push(item);
  }
  return needsBlank ? all.concat({ kind: "comment", text: "" }) : all;
}

export class Tree {
  /** @type {Map<Path, Place>} */
  #places = new Map();
  /** @type {Move[]} */
  mainLine = [];

  /** Also gives the game's items an empty comment wherever one could be typed. @param {Game} game */
  constructor(game) {
    game.items = withBlanks(game.items);
    let place = (this.root = this.#add({ path: "0", line: "", move: null, comments: [], preface: [], parent: null, children: [] }));
    /** The places at which the open variations began. @type {Place[]} */
    const outer = [];
    /** @type {?Comment[]} */
    let preface = null;
    for (const item of game.items) {
      if (startsPreface(item)) preface = [];
      if (item.kind === "open") outer.push(place);
      else if (item.kind === "close") [place, preface] = [outer.pop() ?? place, null];
      else if (item.kind === "comment") isMarker(item) || (preface ?? place.comments).push(item);
      else {
        const parent = this.at(item.parent);
        place = this.#add({ path: item.path, line: `${parent.line} ${item.san}`, move: item, comments: [], preface: preface ?? [], parent, children: [] });
        if (depthOf(place) === 0) this.mainLine.push(item);
        preface = null;
      }
    }
    this.end = this.at(String(this.mainLine.length));
  }

  /** @param {Path} path */
  at(path) {
    return /** @type {Place} */ (this.#places.get(path));
  }

  /** This tree's place for one of an earlier version, or else its nearest ancestor. @param {Place} old */
  find(old) {
    const ancestors = [...this.#places.values()].filter(({ line }) => `${old.line} `.startsWith(`${line} `));
    return ancestors.reduce((best, place) => (place.line.length > best.line.length || (place.line === best.line && place.path === old.path) ? place : best));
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
