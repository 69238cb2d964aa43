// The list of moves: the main line in two columns, broken by comments and variations.

/** @import {Game, Move, ReviewedMove} from "./types.js" */
import { byId, element } from "./dom.js";
import { argumentsOf, judgesMove, meaningOf, proseOf, signOf } from "./notes.js";
import { labelled } from "./pgn.js";
import { study } from "./state.js";
import { go } from "./study.js";
import { isReviews } from "./tree.js";

const list = byId("moves");
/** @type {{pgn?: string, reviewed?: ReviewedMove[]}} */
let drawn = {};

list.addEventListener("click", ({ target }) => {
  const path = /** @type {Element} */ (target).closest("button")?.dataset.path;
  if (path) go(() => study.tree.at(path));
});

/** @param {Move} move @param {string} label @param {number[]} marks */
function moveButton({ path, san }, label, marks) {
  const signs = marks.map((mark) => {
    const sign = element("span", `mark mark-${mark}`, (judgesMove(mark) ? "" : " ") + signOf(mark));
    return Object.assign(sign, { title: meaningOf(mark) });
  });
  const made = Object.assign(element("button", "move", label, ...signs), { tabIndex: -1 });
  Object.assign(made.dataset, { path, san });
  return made;
}

/** A review's mark shows only where the author has given none. @param {Move} move @param {ReviewedMove} [review] */
function mainMove(move, review) {
  const made = moveButton(move, move.san, review?.mark && !move.marks.some(judgesMove) ? [review.mark, ...move.marks] : move.marks);
  const { comments } = study.tree.at(move.path);
  const figure = review?.score ?? argumentsOf(comments, "eval")[0] ?? argumentsOf(comments, "clk")[0];
  made.classList.add("main", move.side);
  if (figure) made.append(element("small", "", figure));
  return made;
}

/** @param {Game} game @param {ReviewedMove[]} reviewed */
function rowsOf({ items, summary }, reviewed) {
  const rows = document.createDocumentFragment();
  /** The variations that are open, the innermost last. @type {Element[]} */
  const open = [];
  /** The last row if it is of this kind, or else a new one. @param {string} kind @param {...Node} heading */
  const row = (kind, ...heading) => (rows.lastElementChild?.className === kind ? rows.lastElementChild : rows.appendChild(element("li", kind, ...heading)));
  const aside = (/** @type {Element} */ part) => (open.at(-1) ?? row("aside")).appendChild(part);
  for (const item of labelled(items.filter((item) => item.kind !== "comment" || proseOf(item)))) {
    if (item.kind === "open") open.push(aside(element("span", "variation")));
    else if (item.kind === "close") open.pop();
    else if (item.kind === "comment") aside(element("span", isReviews(item) ? "comment by-review" : "comment", proseOf(item)));
    else if (open.length > 0) aside(moveButton(item, item.label, item.marks));
    else {
      const number = element("span", "number", `${item.number}.`);
      const pair = item.side === "white" ? rows.appendChild(element("li", "pair", number)) : row("pair", number);
      pair.append(mainMove(item, reviewed[Number(item.path) - 1]));
    }
  }
  if (summary.result !== "*") rows.append(element("li", "result", summary.result));
  return rows;
}

/** @param {ReviewedMove[]} reviewed */
export function showMoves(reviewed) {
  const { game, place } = study;
  if (drawn.pgn !== game.pgn || drawn.reviewed !== reviewed) list.replaceChildren(rowsOf(game, reviewed));
  drawn = { pgn: game.pgn, reviewed };
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = /** @type {?HTMLElement} */ (list.querySelector(`[data-path="${place.path}"]`));
  current?.setAttribute("aria-current", "true");
  // Not `scrollIntoView`, which would also scroll the board out of a phone's view.
  const top = current ? current.offsetTop : 0;
  const isInView = top >= list.scrollTop && top + (current?.offsetHeight ?? 0) <= list.scrollTop + list.clientHeight;
  if (!isInView) list.scrollTop = top - list.clientHeight / 3;
}
