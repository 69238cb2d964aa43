// The list of moves: the main line in two columns, broken by comments and variations.

/** @import {Game, Move, Verdict} from "./types.js" */
import { byId, element } from "./dom.js";
import { argumentsOf, judgesMove, meaningOf, signOf } from "./notes.js";
import { go, study } from "./study.js";
import { numbered } from "./tree.js";

const list = byId("moves");
/** @type {{game?: Game, verdicts?: Verdict[]}} */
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

/** A review's mark shows only where the author has given none. @param {Move} move @param {Verdict} [verdict] */
function mainMove(move, verdict) {
  const made = moveButton(move, move.san, verdict?.mark && !move.marks.some(judgesMove) ? [verdict.mark, ...move.marks] : move.marks);
  const figure = verdict?.score ?? argumentsOf(move.notes, "eval")[0] ?? argumentsOf(move.notes, "clk")[0];
  made.classList.add("main", move.side);
  if (figure) made.append(element("small", "", figure));
  return made;
}

/** @param {Game} game @param {Verdict[]} verdicts */
function rowsOf({ items, summary }, verdicts) {
  const rows = document.createDocumentFragment();
  /** The variations that are open, the innermost last. @type {Element[]} */
  const open = [];
  /** The last row if it is of this kind, or else a new one. @param {string} kind @param {...Node} heading */
  const row = (kind, ...heading) => (rows.lastElementChild?.className === kind ? rows.lastElementChild : rows.appendChild(element("li", kind, ...heading)));
  const aside = (/** @type {Element} */ part) => (open.at(-1) ?? row("aside")).appendChild(part);
  for (const item of items) {
    if (item.kind === "open") open.push(aside(element("span", "variation")));
    else if (item.kind === "close") open.pop();
    else if (item.kind === "comment") item.prose && aside(element("span", "comment", item.prose));
    else if (open.length > 0) aside(moveButton(item, item.isNumbered ? numbered(item) : item.san, item.marks));
    else {
      const number = element("span", "number", `${item.number}.`);
      const pair = item.side === "white" ? rows.appendChild(element("li", "pair", number)) : row("pair", number);
      pair.append(mainMove(item, verdicts[Number(item.path) - 1]));
    }
  }
  if (summary.result !== "*") rows.append(element("li", "result", summary.result));
  return rows;
}

/** @param {Verdict[]} verdicts */
export function showMoves(verdicts) {
  const { game, place } = study;
  if (drawn.game !== game || drawn.verdicts !== verdicts) list.replaceChildren(rowsOf(game, verdicts));
  drawn = { game, verdicts };
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = /** @type {?HTMLElement} */ (list.querySelector(`[data-path="${place.path}"]`));
  current?.setAttribute("aria-current", "true");
  // Not `scrollIntoView`, which would also scroll the board out of a phone's view.
  const top = current ? current.offsetTop : 0;
  const isInView = top >= list.scrollTop && top + 56 <= list.scrollTop + list.clientHeight;
  if (!isInView) list.scrollTop = top - list.clientHeight / 3;
}
