// Puts the page together: draws the game whenever it changes, and binds the buttons and keys.

/** @import {Player} from "./types.js" */
import { catalogue, loadCatalogue } from "./api.js";
import { drawArrows } from "./arrows.js";
import { Board } from "./board.js";
import "./comments.js";
import { fillDialogs } from "./dialogs.js";
import { byId, capitalised, control, dialog, enable, listen } from "./dom.js";
import "./editing.js";
import { hasFailed, hint } from "./engine.js";
import { resume, setOpponent } from "./games.js";
import { showMoves } from "./moves.js";
import { drawingsOf } from "./notes.js";
import { showProblem } from "./notice.js";
import { isEnginesTurn, playOwn, playTyped, pliesToTakeBack, resign, takeBack } from "./playing.js";
import { reviewedMoves } from "./review.js";
import "./setup.js";
import { on, study } from "./state.js";
import { prefer } from "./storage.js";
import { enqueue, go, undoOrRedo } from "./study.js";
import { alternative, endOfLine } from "./tree.js";

const board = new Board(playOwn);
/** The moves that led to the position on the board. @type {?string} */
let shownLine = null;

function showBoard() {
  const { game, boardPlace, position, isFlipped } = study;
  const [variant] = catalogue.variants.filter(({ name }) => name === game.variant);
  board.show(position, { variant, isFlipped, mayMove: !isEnginesTurn(), isNext: shownLine === boardPlace.parent?.line });
  shownLine = boardPlace.line;
  drawArrows(board.grid, "drawings", drawingsOf(boardPlace.comments));
  drawArrows(board.grid, "advice", []);
  byId("bar").classList.toggle("flipped", isFlipped);
}

function showStatus() {
  const { game, position, side } = study;
  const engine = hasFailed ? "Dyad cannot answer" : "Dyad is thinking…";
  const turn = isEnginesTurn() ? engine : side === position.turn ? "Your move" : `${capitalised(position.turn)} to move`;
  byId("status").textContent = position.ending ?? (position.check ? `Check! ${turn}` : turn);
  byId("status").classList.toggle("over", position.ending !== null);
  const { white, black, event, date } = game.summary;
  const checks = position.checksLeft && `Checks to go: White ${position.checksLeft[0]}, Black ${position.checksLeft[1]}`;
  byId("players").textContent = white || black ? `${white || "?"} – ${black || "?"}` : "";
  byId("occasion").textContent = checks ?? [game.title, event, date].filter(Boolean).join(" · ");
}

function showControls() {
  const { place, tree, game, history, position } = study;
  const [isAfterStart, goesOn] = [place.parent, place.children.length > 0];
  enable({ first: isAfterStart, previous: isAfterStart, next: goesOn, last: goesOn, undo: history.undo.length, redo: history.redo.length });
  enable({ back: pliesToTakeBack(place), hint: !isEnginesTurn() && position.legal.length, resign: place === tree.end && game.summary.result === "*" });
  byId("undo").title = `Undo ${history.undo.at(-1)?.name ?? ""}`;
  byId("redo").title = `Redo ${history.redo.at(-1)?.name ?? ""}`;
  control("side").value = study.side;
  control("level").value = String(study.level);
}

on("opened", () => (shownLine = null));
on("changed", () => {
  showBoard();
  showStatus();
  showControls();
  showMoves(reviewedMoves());
});

const COMMANDS = {
  first: () => go(() => study.tree.root),
  previous: () => go((place) => place.parent),
  next: () => go((place) => place.children[0]),
  last: () => go(endOfLine),
  undo: () => undoOrRedo("undo"),
  redo: () => undoOrRedo("redo"),
  flip: () => enqueue(() => void (study.isFlipped = !study.isFlipped)),
  back: takeBack,
  resign: () => dialog("resigning").showModal(),
  hint: () => hint(({ san, from, to }) => {
    drawArrows(board.grid, "advice", [{ from, to, colour: "blue" }]);
    byId("status").textContent = `Try ${san}`;
  }),
};

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: COMMANDS.previous,
  ArrowRight: COMMANDS.next,
  ArrowUp: () => go((place) => alternative(place, -1)),
  ArrowDown: () => go((place) => alternative(place, 1)),
  Home: COMMANDS.first,
  End: COMMANDS.last,
  f: COMMANDS.flip,
  "Control+z": COMMANDS.undo,
  "Control+Z": COMMANDS.redo,
  "Control+y": COMMANDS.redo,
};

/** The last two have tabs only on a phone, and otherwise are always in view. */
const TOOLS = ["play", "edit", "review", "moves", "analysis"];

/** @param {string} chosen */
function showTool(chosen) {
  byId("panel").dataset.tool = chosen;
  for (const tool of TOOLS) byId(`${tool}-tab`).ariaPressed = String(tool === chosen);
  showMoves(reviewedMoves());
}

listen("click", COMMANDS);
listen("click", Object.fromEntries(TOOLS.map((tool) => [`${tool}-tab`, () => showTool(tool)])));
listen("submit", { "resign-form": resign });
listen("change", {
  level: () => {
    prefer({ level: Number(control("level").value) });
    setOpponent(study.side, Number(control("level").value));
  },
  side: () => setOpponent(/** @type {Player} */ (control("side").value), study.level),
});
byId("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = control("typed").value;
  playTyped(text, () => (control("typed").value = control("typed").value.replace(text, "")));
});
document.addEventListener("keydown", (event) => {
  const command = KEYS[(event.ctrlKey || event.metaKey ? "Control+" : "") + event.key];
  const field = /** @type {Element} */ (event.target).closest("input:not([type=checkbox]), textarea, select, dialog");
  if (!command || field || event.altKey || event.defaultPrevented) return;
  event.preventDefault();
  command();
});

enqueue(async () => {
  await loadCatalogue();
  fillDialogs();
  await resume();
  if (catalogue.busyPort) showProblem(`Port ${catalogue.busyPort} was busy. Games that you stored there show only at that port.`);
});
