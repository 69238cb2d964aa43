// The review of a whole game: a graph to click in, the moments that decided it, and the verdict on the move in view.

/** @import {LineMove, Review, Verdict} from "./types.js" */
/** @import {Place, Tree} from "./tree.js" */
import { lineButtons } from "./analysis.js";
import * as api from "./api.js";
import { button, byId, control, element, enable, listen, shape } from "./dom.js";
import { signOf } from "./notes.js";
import { showProblem } from "./notice.js";
import { change, enqueue, go, keep, on, study } from "./study.js";
import { depthOf, numbered } from "./tree.js";

/** The review that is under way, and the game that it is of. @type {?{stopper: AbortController, id: string}} */
let running = null;
/** @type {{tree?: Tree, review?: ?Review, verdicts: Verdict[]}} */
let known = { verdicts: [] };

/** The verdicts, as far as the main line is still the one that was reviewed. */
export function currentVerdicts() {
  const { tree, review } = study;
  if (known.tree !== tree || known.review !== review) {
    const verdicts = review?.verdicts ?? [];
    const changed = verdicts.findIndex(({ san }, index) => san !== tree.mainLine[index]?.san);
    known = { tree, review, verdicts: changed < 0 ? verdicts : verdicts.slice(0, changed) };
  }
  return known.verdicts;
}

async function run() {
  const [{ id, game, tree }, stopper, bar] = [study, new AbortController(), /** @type {HTMLProgressElement} */ (byId("progress"))];
  running = { stopper, id };
  Object.assign(bar, { max: tree.mainLine.length, value: 0 });
  showReview();
  try {
    const request = { pgn: game.pgn, nodes: Number(control("effort").value) };
    const review = await api.review(request, stopper.signal, (moves) => (bar.value = moves));
    enqueue(async () => {
      if (study.id !== id) return;
      study.review = review;
      await keep();
    });
  } catch (error) {
    if (!stopper.signal.aborted) showProblem(error, run);
  }
  running = null;
  showReview();
}

/** The graph is 100 high, and a ply wide for each move. @param {Verdict[]} verdicts */
function drawGraph(verdicts) {
  const heights = [verdicts[0].whiteChances[0], ...verdicts.map(({ whiteChances }) => whiteChances[1])].map((share) => 100 - 100 * share);
  const ply = study.place.path.split(".")[0];
  // A stroke without length stays a round dot, however the graph is stretched.
  const dots = verdicts.flatMap(({ mark }, index) => (mark ? shape("path", { class: `dot mark-${mark}`, d: `M${index + 1} ${heights[index + 1]}h0` }) : []));
  byId("graph").setAttribute("viewBox", `0 0 ${verdicts.length} 100`);
  byId("graph").replaceChildren(
    shape("path", { class: "area", d: `M0 100L${heights.map((height, index) => `${index} ${height}`).join(" ")}V100z` }),
    shape("path", { class: "level", d: `M0 50H${verdicts.length}` }),
    shape("path", { class: "cursor", d: `M${ply} 0V100` }),
    ...dots,
  );
}

/** @param {string} label @param {Place} from @param {LineMove[]} moves */
function lineOf(label, from, moves) {
  const play = (/** @type {string[]} */ sans) => change(() => ({ name: "line", edits: [{ go: from.path }, ...sans.map((san) => ({ play: san }))] }));
  return moves.length > 0 ? element("p", "line", element("small", "", label), ...lineButtons(moves, play)) : "";
}

/** @param {Verdict[]} verdicts */
function showVerdict(verdicts) {
  const { place } = study;
  const verdict = depthOf(place) === 0 ? verdicts[Number(place.path) - 1] : undefined;
  if (!verdict?.text || !place.parent) return byId("verdict").replaceChildren();
  const lines = [lineOf("Better", place.parent, verdict.better), lineOf("Reply", place, verdict.reply)];
  byId("verdict").replaceChildren(element("p", "", verdict.text), ...lines);
}

function showReview() {
  const [verdicts, { review, tree }] = [currentVerdicts(), study];
  if (running && running.id !== study.id) running.stopper.abort();
  byId("progress").hidden = !running;
  byId("effort").hidden = Boolean(running);
  byId("start-review").textContent = running ? "Stop" : "Review game";
  byId("findings").hidden = verdicts.length === 0;
  enable({ "start-review": running || tree.mainLine.length, annotate: isWhole() });
  if (verdicts.length === 0) return;
  drawGraph(verdicts);
  showVerdict(verdicts);
  const moments = (review?.moments ?? []).filter((index) => index < verdicts.length).map((index) => {
    const { mark } = verdicts[index];
    const sign = mark ? element("span", `mark mark-${mark}`, signOf(mark)) : "";
    return button("move", () => go(() => study.tree.at(String(index + 1))), numbered(tree.mainLine[index]), sign);
  });
  byId("moments").replaceChildren(element("small", "", moments.length > 0 ? "Decided by" : "No single move decided it"), ...moments);
}

const isWhole = () => study.tree.mainLine.length > 0 && currentVerdicts().length === study.tree.mainLine.length;

listen("click", {
  "start-review": () => (running ? running.stopper.abort() : run()),
  annotate: () => change(() => (isWhole() ? { name: "review's notes", edits: [{ annotate: currentVerdicts().map(({ finding }) => finding) }] } : null)),
});
byId("graph").addEventListener("click", ({ clientX }) => {
  const { left, width } = byId("graph").getBoundingClientRect();
  const ply = Math.round(((clientX - left) / width) * currentVerdicts().length);
  go(() => study.tree.at(String(ply)));
});
on("shown", showReview);
