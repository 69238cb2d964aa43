// The board: draws a position, and lets the player pick one of the moves that the server listed.

/** @import {LegalMove, Position, Variant} from "./types.js" */
import { button, byId, dialog, element, pieceImage } from "./dom.js";
import { watchGestures } from "./gestures.js";
import { Grid } from "./grid.js";
import { drawPocket } from "./pocket.js";

export class Board {
  grid = new Grid(byId("board"));
  #chooser = dialog("choice");
  #position = /** @type {Position} */ ({});
  #isFlipped = false;
  /** @type {LegalMove[]} */
  #moves = [];
  /** A square, or a piece in a pocket. @type {?string} */
  #selected = null;
  #wasDragged = false;
  #onMove;

  /** @param {(san: string) => void} onMove */
  constructor(onMove) {
    this.#onMove = onMove;
    watchGestures(byId("play"), {
      tap: (name) => this.#choose(name, false),
      lift: (name) => this.#canMove(name) && (this.#select(name), true),
      drop: (_, to) => this.#movesTo(to).length > 0 && this.#choose(to, true),
    });
    byId("play").addEventListener("keydown", ({ key }) => key === "Escape" && this.#select(null));
    this.#chooser.addEventListener("click", () => this.#chooser.close());
  }

  /**
   * @param {Position} position
   * @param {{variant: Variant, isFlipped: boolean, mayMove: boolean, isNext: boolean}} how `isNext`: it follows the one shown.
   */
  show(position, { variant, isFlipped, mayMove, isNext }) {
    const isSame = position.fen === this.#position.fen && isFlipped === this.#isFlipped && mayMove;
    [this.#position, this.#isFlipped, this.#moves] = [position, isFlipped, mayMove ? position.legal : []];
    this.grid.layOut(position.size, isFlipped);
    if (isSame) this.#draw();
    else this.#select(null);
    this.#drawCastlings(variant);
    if (isNext && !this.#wasDragged && position.last) this.#slide(...position.last);
    this.#wasDragged &&= isSame;
  }

  #draw() {
    const { pieces, promoted, pockets, last, check } = this.#position;
    for (const name of this.grid.names) {
      const [move] = this.#movesTo(name);
      const states = {
        occupied: pieces[name],
        promoted: promoted.includes(name),
        movable: this.#canMove(name),
        selected: name === this.#selected,
        target: move,
        castling: move?.castling,
        last: last?.includes(name),
        check: name === check,
      };
      this.grid.draw(name, pieces[name], states, move && `play ${move.san}`);
      this.grid.square(name).querySelector(".badge")?.remove();
      if (pieces[name] && move?.castling) this.grid.square(name).append(element("span", "badge", move.san));
    }
    byId("table").classList.toggle("pockets", Boolean(pockets));
    ["near-pocket", "far-pocket"].forEach((id, index) => {
      const slots = (pockets?.[index ^ Number(this.#isFlipped)] ?? []).map(([piece, count]) => {
        return { name: piece, piece, count, isMovable: this.#canMove(piece), isSelected: piece === this.#selected };
      });
      drawPocket(byId(id), slots);
    });
  }

  /** Each side's castlings have buttons of their own, so a second tap never hits another move. @param {Variant} variant */
  #drawCastlings({ name, castlings }) {
    const root = byId("castlings");
    if (root.dataset.variant !== name) {
      root.replaceChildren(...castlings.map(({ side, san, word }) => {
        const made = button(side, () => this.#onMove(this.#castling(side, word)?.san ?? san), element("b", "", san), element("small", "", word));
        return Object.assign(made, { ariaLabel: `${san}, ${side} castles ${word}` });
      }));
    }
    root.dataset.variant = name;
    castlings.forEach(({ side, word }, index) => root.children[index].toggleAttribute("disabled", !this.#castling(side, word)));
  }

  /** @param {string} side @param {string} word */
  #castling = (side, word) => this.#moves.find((move) => side === this.#position.turn && move.castling === word);

  /** @param {string} from @param {string} to */
  #slide(from, to) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [[x, y], [toX, toY]] = [this.grid.place(from), this.grid.place(to)];
    const translate = [`${100 * (x - toX)}% ${100 * (y - toY)}%`, "0 0"];
    this.grid.square(to).querySelector("svg")?.animate({ translate }, { duration: 160, easing: "ease-out" });
  }

  /** @param {?string} name */
  #canMove = (name) => this.#moves.some((move) => move.from === name);

  /** @param {?string} name */
  #movesTo = (name) => this.#moves.filter((move) => move.from === this.#selected && move.targets.includes(name ?? ""));

  /** Moves the selected piece to a square, or else selects that square. @param {?string} name @param {boolean} isDrag */
  #choose(name, isDrag) {
    const moves = this.#movesTo(name);
    this.#wasDragged = isDrag;
    this.#select(moves.length === 0 && name !== this.#selected && this.#canMove(name) ? name : null);
    if (moves.length === 1) this.#onMove(moves[0].san);
    if (moves.length > 1) this.#ask(moves);
  }

  /** @param {?string} name */
  #select(name) {
    this.#selected = name;
    this.#chooser.close();
    this.#draw();
  }

  /** @param {LegalMove[]} moves */
  #ask(moves) {
    const options = moves.map(({ san, promotion }) => {
      const label = promotion ? [pieceImage(`${this.#position.turn}-${promotion}`), promotion] : [san];
      return button("", () => this.#onMove(san), ...label);
    });
    this.#chooser.replaceChildren(...options);
    this.#chooser.show();
  }
}
