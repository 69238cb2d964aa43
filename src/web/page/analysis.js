// The engine's lines, and the bar beside the board.

/** @import {LineMove, Thought} from "./types.js" */
import { button, byId, element } from "./dom.js";
import { isEnginesTurn, play } from "./playing.js";
import { numbered } from "./tree.js";

/** A button for each move. @param {LineMove[]} moves @param {(sans: string[]) => void} playUpTo */
export function lineButtons(moves, playUpTo) {
  return moves.map((move, index) => {
    const sans = moves.slice(0, index + 1).map(({ san }) => san);
    return button("move", () => playUpTo(sans), index === 0 || move.side === "white" ? numbered(move) : move.san);
  });
}

/** News waits while a pointer is down on the lines, or the click would find its move gone. @type {?(() => void)} */
let withheld = null;

byId("lines").addEventListener("pointerdown", () => (withheld = () => {}));
for (const type of ["click", "pointercancel"]) {
  addEventListener(type, () => {
    const news = withheld;
    withheld = null;
    news?.();
  });
}

/** @param {?Thought} thought Nothing clears the words, and leaves the bar until there is news. */
export function showThought(thought) {
  if (thought && withheld) return void (withheld = () => showThought(thought));
  withheld = null;
  const playLine = (/** @type {string[]} */ sans) => isEnginesTurn() || play(sans, {});
  const rows = (thought?.lines ?? []).map(({ score, whiteChances, moves }) => {
    const whole = button(`score ${whiteChances < 0.5 ? "black" : "white"}`, () => playLine(moves.map(({ san }) => san)), score);
    whole.title = "Play the whole line";
    return element("li", "", whole, element("span", "", ...lineButtons(moves, playLine)));
  });
  byId("lines").replaceChildren(...rows);
  byId("depth").textContent = thought && `depth ${thought.depth}`;
  if (thought?.lines[0]) showChances(thought.lines[0].whiteChances);
}

/** @param {?number} share White's share of the point, from 0 to 1, if it is known. */
export function showChances(share) {
  if (share === null) return;
  byId("bar-white").style.height = `${100 * share}%`;
  byId("bar").ariaValueNow = String(Math.round(100 * share));
}
