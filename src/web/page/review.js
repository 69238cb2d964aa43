// The review of a whole game: a graph to click in, the moves that decided it, and the judgement of the move in view.

/** @import {LineMove, Review, ReviewedMove} from "./types.js" */
/** @import {Place, Tree} from "./tree.js" */
import { showLine } from "./analysis.js";
import * as api from "./api.js";
import { button, byId, control, element, enable, listen, shape } from "./dom.js";
import { signOf } from "./notes.js";
import { showProblem } from "./notice.js";
import { store } from "./saving.js";
import { emit, on, study } from "./state.js";
import { change, go } from "./study.js";
import { depthOf, numbered } from "./tree.js";

/** Cancels the review that is under way. @type {?AbortController} */
let running = null;
/** @type {{tree?: Tree, review?: ?Review, moves: ReviewedMove[]}} */
let cached = { moves: [] };

/** The reviewed moves, as far as they are still the main line. */
export function reviewedMoves() {
  const { tree, review } = study;
  if (cached.tree !== tree || cached.review !== review) {
    const moves = review?.moves ?? [];
    const changed = moves.findIndex(({ san }, index) => san !== tree.mainLine[index]?.san);
    cached = { tree, review, moves: changed < 0 ? moves : moves.slice(0, changed) };
  }
  return cached.moves;
}

function isUpToDate() {
  const [{ review, tree, game: { summary } }, { length }] = [study, reviewedMoves()];
  return length === tree.mainLine.length && length === review?.moves.length && (review.result ?? summary.result) === summary.result;
}

async function run() {
  const [{ signal }, bar] = [(running = new AbortController()), /** @type {HTMLProgressElement} */ (byId("progress"))];
  Object.assign(bar, { max: study.tree.mainLine.length, value: 0 });
  showReview();
  try {
    const request = { pgn: study.game.pgn, nodes: Number(control("effort").value) };
    study.review = await api.review(request, signal, (moves) => (bar.value = moves));
    store();
  } catch (error) {
    if (!signal.aborted) showProblem(error, run);
  }
  running = null;
  emit("changed");
}

/** The graph is 100 high, and one unit wide for each ply. @param {ReviewedMove[]} moves */
function drawGraph(moves) {
  const heights = [moves[0].whiteChances[0], ...moves.map(({ whiteChances }) => whiteChances[1])].map((share) => 100 - 100 * share);
  const ply = Math.min(parseInt(study.place.path), moves.length);
  // A stroke without length stays a round dot, however the graph is stretched.
  const dots = moves.flatMap(({ mark }, index) => (mark ? shape("path", { class: `dot mark-${mark}`, d: `M${index + 1} ${heights[index + 1]}h0` }) : []));
  byId("graph").setAttribute("viewBox", `0 0 ${moves.length} 100`);
  byId("graph").replaceChildren(
    shape("path", { class: "area", d: `M0 100L${heights.map((height, index) => `${index} ${height}`).join(" ")}V100z` }),
    shape("path", { class: "level", d: `M0 50H${moves.length}` }),
    shape("path", { class: "cursor", d: `M${ply} 0V100` }),
    ...dots,
  );
}

/** @param {string} id @param {?Place} from @param {LineMove[]} moves */
function showPlayableLine(id, from, moves) {
  byId(id).hidden = moves.length === 0;
  showLine(byId(id).children[1], moves, (sans) => {
    change(() => from && { name: "line", edits: [{ go: study.tree.find(from).path }, ...sans.map((san) => ({ play: san }))] });
  });
}

/** @param {ReviewedMove[]} moves */
function showJudgement(moves) {
  const { place } = study;
  const move = depthOf(place) === 0 ? moves[Number(place.path) - 1] : undefined;
  byId("judgement").textContent = move?.text ?? "";
  showPlayableLine("better", place.parent, move?.text ? move.better : []);
  showPlayableLine("reply", place, move?.text ? move.reply : []);
}

/** @param {ReviewedMove[]} moves */
function showMoments(moves) {
  const moments = (isUpToDate() ? study.review?.moments ?? [] : []).map((index) => {
    const { mark } = moves[index];
    const sign = mark ? element("span", `mark mark-${mark}`, signOf(mark)) : "";
    return button("move", () => go(() => study.tree.at(String(index + 1))), numbered(study.tree.mainLine[index]), sign);
  });
  const label = !isUpToDate() ? "The review is out of date: the game has changed." : moments.length > 0 ? "Decided by" : "No single move decided it";
  const made = [element("small", "", label), ...moments];
  // Unchanged buttons stay, as one may have the focus.
  if (made.map((part) => part.textContent).join("") !== byId("moments").textContent) byId("moments").replaceChildren(...made);
}

function showReview() {
  const moves = reviewedMoves();
  byId("progress").hidden = !running;
  byId("effort").hidden = Boolean(running);
  byId("start-review").textContent = running ? "Stop" : "Review game";
  byId("findings").hidden = !study.review;
  enable({ "start-review": running || study.tree.mainLine.length, annotate: isUpToDate() });
  if (moves.length > 0) drawGraph(moves);
  else byId("graph").replaceChildren();
  showJudgement(moves);
  showMoments(moves);
}

listen("click", {
  "start-review": () => (running ? running.abort() : run()),
  annotate: () => change(() => (isUpToDate() ? { name: "review's notes", edits: [{ annotate: reviewedMoves().map(({ finding }) => finding) }] } : null)),
});
byId("graph").addEventListener("click", ({ clientX }) => {
  const { left, width } = byId("graph").getBoundingClientRect();
  const ply = Math.round(((clientX - left) / width) * reviewedMoves().length);
  go(() => study.tree.at(String(ply)));
});
on("opened", () => running?.abort());
on("changed", showReview);
