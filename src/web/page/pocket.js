// A row of pieces beside a board: a side's pocket, or the palette for setting up a position.

import { element, pieceImage } from "./dom.js";

/**
 * @param {HTMLElement} root
 * @param {{name: string, piece: string, count?: number, isMovable: boolean, isSelected: boolean}[]} slots
 */
export function drawPocket(root, slots) {
  // The buttons outlive a redrawing, which may come in the middle of a drag.
  if (root.dataset.names !== slots.map((slot) => slot.name).join()) {
    root.dataset.names = slots.map((slot) => slot.name).join();
    root.replaceChildren(...slots.map(({ piece }) => element("button", "slot", pieceImage(piece))));
  }
  slots.forEach(({ name, piece, count, isMovable, isSelected }, index) => {
    const slot = /** @type {HTMLElement} */ (root.children[index]);
    Object.assign(slot.dataset, { square: name, count: count ?? "" });
    slot.ariaLabel = `${count ?? ""} ${piece.replace("-", " ")}`.trim();
    slot.ariaPressed = String(isSelected);
    slot.tabIndex = isMovable ? 0 : -1;
    slot.classList.toggle("movable", isMovable);
  });
}
