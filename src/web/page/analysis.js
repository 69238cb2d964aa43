// The engine's lines, and the evaluation bar beside the board.

/** @import {Analysis, LineMove} from "./types.js" */
import { byId, element } from "./dom.js";
import { playLine } from "./playing.js";
import { numbered } from "./tree.js";

const lines = byId("lines");

/**
 * Gives `root` a button for each move. The buttons are reused, so that one with the focus keeps it.
 * @param {Element} root @param {LineMove[]} moves @param {(sans: string[]) => void} playUpTo
 */
export function showLine(root, moves, playUpTo) {
  for (const surplus of [...root.children].slice(moves.length)) {
    if (surplus === document.activeElement) /** @type {HTMLElement} */ (root.previousElementSibling).focus();
    surplus.remove();
  }
  moves.forEach((move, index) => {
    Object.assign(root.children[index] ?? root.appendChild(element("button", "move")), {
      textContent: index === 0 || move.side === "white" ? numbered(move) : move.san,
      onclick: () => playUpTo(moves.slice(0, index + 1).map(({ san }) => san)),
    });
  });
}

/** An update waits while a pointer is down on the lines, or the click would hit another move. @type {?(() => void)} */
let deferred = null;

lines.addEventListener("pointerdown", () => (deferred = () => {}));
for (const type of ["click", "pointercancel"]) {
  addEventListener(type, () => {
    const update = deferred;
    deferred = null;
    update?.();
  });
}

/** Makes room for this many lines. @param {number} count */
export function setLineCount(count) {
  while (lines.children.length > count) lines.lastElementChild?.remove();
  while (lines.children.length < count) {
    lines.append(element("li", "", Object.assign(element("button", "score"), { title: "Play the whole line" }), element("span", "")));
  }
}

/** @param {?Analysis} analysis Null clears the lines, and leaves the bar until the next update. */
export function showAnalysis(analysis) {
  if (analysis && deferred) return void (deferred = () => showAnalysis(analysis));
  deferred = null;
  [...lines.children].forEach(({ children: [whole, row] }, index) => {
    const { score = "", whiteChances = 0, moves = [] } = analysis?.lines[index] ?? {};
    const onclick = () => moves.length > 0 && playLine(moves.map(({ san }) => san));
    Object.assign(whole, { textContent: score, className: `score ${whiteChances < 0.5 ? "black" : "white"}`, onclick });
    showLine(row, moves, playLine);
  });
  byId("depth").textContent = analysis && `depth ${analysis.depth}`;
  showChances(analysis?.lines[0]?.whiteChances ?? null);
}

/** @param {?number} share White's expected score, from 0 to 1, if it is known. */
export function showChances(share) {
  if (share === null) return;
  byId("bar-white").style.height = `${100 * share}%`;
  byId("bar").ariaValueNow = String(Math.round(100 * share));
}
