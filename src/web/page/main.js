// Puts the page together: draws the game whenever it changes, and gives the buttons and keys their work.

/** @import {Player} from "./types.js" */
import { showChances } from "./analysis.js";
import * as api from "./api.js";
import { drawArrows } from "./arrows.js";
import { Board } from "./board.js";
import { fillDialogs } from "./dialogs.js";
import { byId, capitalised, control, enable, listen } from "./dom.js";
import "./editing.js";
import { FULL_STRENGTH, goDeeper, hint, restart } from "./engine.js";
import { prefer, preferences } from "./memory.js";
import { showMoves } from "./moves.js";
import { drawingsOf, signs } from "./notes.js";
import { changeSides, resume } from "./opening.js";
import { isEnginesTurn, lastOwnMove, play, playTyped, resign, takeBack } from "./playing.js";
import { currentVerdicts } from "./review.js";
import { enqueue, go, on, retrace, study } from "./study.js";
import { alternative, endOfLine } from "./tree.js";

const board = new Board((san) => play([san], { prompts: true }));
let shown = { id: "", path: "" };

function showStatus() {
  const { game, position, side } = study;
  const turn = isEnginesTurn() ? "Dyad is thinking…" : side === position.turn ? "Your move" : `${capitalised(position.turn)} to move`;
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
  enable({ back: lastOwnMove(place), hint: !isEnginesTurn() && position.legal.length, resign: place === tree.end && game.summary.result === "*" });
  byId("undo").title = `Undo ${history.undo.at(-1)?.name ?? ""}`;
  byId("redo").title = `Redo ${history.redo.at(-1)?.name ?? ""}`;
  byId("bar").classList.toggle("flipped", study.isFlipped);
  control("side").value = study.side;
  showPreferences();
}

function showPreferences() {
  byId("bar").classList.toggle("off", !preferences.analyses);
  byId("lines").hidden = !preferences.analyses;
  byId("lines").style.setProperty("--lines", String(preferences.lines));
  control("analyse").checked = preferences.analyses;
  control("line-count").value = String(preferences.lines);
  control("level").value = String(preferences.level);
}

on("shown", () => {
  const { id, place, position, isFlipped } = study;
  if (id !== shown.id) showChances(0.5);
  board.show(position, { isFlipped, mayMove: !isEnginesTurn(), isNext: id === shown.id && shown.path === place.parent?.path });
  shown = { id, path: place.path };
  drawArrows(board.grid, "drawings", drawingsOf(place.notes));
  drawArrows(board.grid, "advice", []);
  showStatus();
  showControls();
  showMoves(currentVerdicts());
});

/** @param {Partial<typeof preferences>} changes */
function adjust(changes) {
  prefer(changes);
  showPreferences();
  if (byId("table").ariaBusy === "false") restart();
}

const COMMANDS = {
  first: () => go(() => study.tree.root),
  previous: () => go((place) => place.parent),
  next: () => go((place) => place.children[0]),
  last: () => go(endOfLine),
  undo: () => retrace("undo"),
  redo: () => retrace("redo"),
  flip: () => enqueue(() => void (study.isFlipped = !study.isFlipped)),
  back: takeBack,
  resign,
  deeper: goDeeper,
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

const TOOLS = ["play", "edit", "review"];

/** @param {string} chosen */
function showTool(chosen) {
  for (const tool of TOOLS) {
    byId(`${tool}-tab`).ariaPressed = String(tool === chosen);
    byId(`${tool}-tool`).hidden = tool !== chosen;
  }
  showMoves(currentVerdicts());
}

listen("click", COMMANDS);
listen("click", Object.fromEntries(TOOLS.map((tool) => [`${tool}-tab`, () => showTool(tool)])));
listen("change", {
  analyse: () => adjust({ analyses: control("analyse").checked }),
  "line-count": () => adjust({ lines: Number(control("line-count").value) }),
  level: () => adjust({ level: Number(control("level").value) }),
  side: () => changeSides(/** @type {Player} */ (control("side").value)),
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

for (let level = 0; level <= FULL_STRENGTH; level++) {
  const label = level + ({ 0: " (random)", [FULL_STRENGTH]: " (strongest)" }[level] ?? "");
  for (const id of ["level", "new-level"]) byId(id).append(new Option(label, String(level)));
}

enqueue(async () => {
  const catalogue = await api.catalogue();
  Object.assign(signs, catalogue.signs);
  fillDialogs(catalogue);
});
resume();
