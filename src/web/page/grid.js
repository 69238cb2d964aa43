// The squares of a board: their layout, their pieces, and keyboard navigation.

import { element, pieceImage } from "./dom.js";
import { nameOf } from "./gestures.js";

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Grid {
  /** The squares' names, as they lie on the screen. @type {string[]} */
  names = [];
  size = 0;
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.addEventListener("keydown", (event) => this.#step(event));
    root.addEventListener("focusin", (event) => this.#makeTabStop(nameOf(event.target)));
  }

  /** @param {string} name */
  square = (name) => /** @type {HTMLElement} */ (this.#root.children[this.names.indexOf(name)]);

  /** A square's column and row on the screen. @param {string} name */
  place(name) {
    const index = this.names.indexOf(name);
    return [index % this.size, Math.floor(index / this.size)];
  }

  /** The squares outlive the positions, so that the keyboard's focus stays where it is.
   * @param {number} size @param {boolean} isFlipped */
  layOut(size, isFlipped) {
    const nameAt = (/** @type {number} */ index) => "abcdefgh"[index % size] + (size - Math.floor(index / size));
    const names = Array.from({ length: size * size }, (_, index) => nameAt(index));
    if (isFlipped) names.reverse();
    if (names.join() === this.names.join()) return;
    [this.names, this.size] = [names, size];
    this.#root.style.setProperty("--size", String(size));
    this.#root.replaceChildren(...names.map(() => element("button", "square")));
    for (const name of names) {
      const [column, row] = this.place(name);
      this.square(name).dataset.square = name;
      this.square(name).classList.toggle("dark", (column + row) % 2 === 1);
    }
    this.#makeTabStop(names[size * (size - 1)]);
  }

  /**
   * @param {string} name
   * @param {string | undefined} piece
   * @param {Record<string, unknown>} states Classes, and whether the square has each.
   * @param {string} [action] What choosing it would do.
   */
  draw(name, piece, states, action) {
    const [square, [column, row]] = [this.square(name), this.place(name)];
    for (const [state, holds] of Object.entries(states)) square.classList.toggle(state, Boolean(holds));
    square.ariaLabel = [name, piece?.replace("-", " "), states.promoted && "promoted", action].filter(Boolean).join(", ");
    square.ariaPressed = String(Boolean(states.selected));
    if (square.dataset.piece === (piece ?? "")) return;
    square.dataset.piece = piece ?? "";
    square.replaceChildren();
    if (column === 0) square.append(element("span", "rank", name[1]));
    if (row === this.size - 1) square.append(element("span", "file", name[0]));
    if (piece) square.append(pieceImage(piece));
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const name = nameOf(event.target);
    if (!name || !(event.key in STEPS) || event.altKey) return;
    event.preventDefault();
    const [column, row] = this.place(name).map((at, axis) => at + STEPS[event.key][axis]);
    const isOnBoard = Math.min(column, row) >= 0 && Math.max(column, row) < this.size;
    if (isOnBoard) this.square(this.names[row * this.size + column]).focus();
  }

  /** The board is one stop for the Tab key. @param {?string} stop */
  #makeTabStop(stop) {
    for (const name of this.names) this.square(name).tabIndex = name === stop ? 0 : -1;
  }
}
