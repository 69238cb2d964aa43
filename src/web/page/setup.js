// Setting up a position by hand. The server judges it as it changes.

/** @import {Side, VariantFacts} from "./types.js" */
import * as api from "./api.js";
import { byId, capitalised, control, dialog, element, enable, listen, messageOf } from "./dom.js";
import { watchGestures } from "./gestures.js";
import { Grid } from "./grid.js";
import { sideFor, startGame } from "./opening.js";
import { drawPocket } from "./pocket.js";
import { study } from "./study.js";

/** @type {Record<string, string>} */
const LETTERS = { king: "k", queen: "q", rook: "r", bishop: "b", knight: "n", pawn: "p" };
const SIDES = ["white", "black"];
/** Before a piece's name, it names the piece's place in a pocket, and not in the palette. */
const POCKET = "pocket ";

const grid = new Grid(byId("setup-board"));
/** @type {VariantFacts} */
let variant;
/** @type {Record<string, string>} */
let pieces = {};
/** @type {[string, number][]} */
let pockets = [];
/** The piece of the palette that a tap puts down. Without one, a tap clears the square. @type {?string} */
let brush = null;

/** @param {string} piece */
function letterOf(piece) {
  const [side, kind] = piece.split("-");
  return side === "white" ? LETTERS[kind].toUpperCase() : LETTERS[kind];
}

function fen() {
  const squares = grid.names.map((name) => (pieces[name] ? letterOf(pieces[name]) : "."));
  const ranks = (study.isFlipped ? squares.reverse() : squares).join("").match(new RegExp(`.{${grid.size}}`, "g")) ?? [];
  const board = ranks.join("/").replace(/\.+/g, (gap) => String(gap.length));
  const held = pockets.length > 0 ? `[${pockets.map(([piece, count]) => letterOf(piece).repeat(count)).join("")}]` : "";
  const rights = [...byId("rights").querySelectorAll("input")].map(({ checked, value }) => (checked ? value : "")).join("");
  return `${board}${held} ${control("setup-turn").value[0]} ${rights || "-"} ${control("skipped").value.trim() || "-"}`;
}

async function judge() {
  const asked = fen();
  enable({ "setup-done": false });
  const verdict = await api.study({ variant: variant.name, fen: asked }).then(
    ({ position }) => ({ text: position.fen, isLegal: true }),
    (error) => ({ text: messageOf(error), isLegal: false }),
  );
  if (asked !== fen()) return;
  Object.assign(byId("setup-verdict"), { textContent: verdict.text, className: verdict.isLegal ? "" : "problem" });
  enable({ "setup-done": verdict.isLegal });
}

function draw() {
  for (const name of grid.names) grid.draw(name, pieces[name], { movable: pieces[name] });
  const palette = SIDES.flatMap((side) => Object.keys(LETTERS).map((kind) => `${side}-${kind}`));
  drawPocket(byId("palette"), palette.map((piece) => ({ name: piece, piece, isMovable: true, isSelected: piece === brush })));
  const held = pockets.map(([piece, count]) => ({ name: POCKET + piece, piece, count, isMovable: true, isSelected: false }));
  drawPocket(byId("setup-pockets"), held);
  byId("setup-pockets-field").hidden = held.length === 0;
  judge();
}

/** @param {string} name */
const isSquare = (name) => grid.names.includes(name);

watchGestures(byId("setup"), {
  tap(name) {
    if (name.startsWith(POCKET)) pockets = pockets.map(([piece, count]) => [piece, count + Number(POCKET + piece === name)]);
    else if (!isSquare(name)) brush = brush === name ? null : name;
    else if (brush && pieces[name] !== brush) pieces[name] = brush;
    else delete pieces[name];
    draw();
  },
  lift: (name) => (isSquare(name) ? name in pieces : !name.startsWith(POCKET)),
  drop(from, to) {
    const piece = pieces[from] ?? from;
    delete pieces[from];
    if (to && isSquare(to)) pieces[to] = piece;
    draw();
  },
});

/** @param {{pieces: Record<string, string>, pockets: ?[string, number][][], turn: Side, fen: string}} position */
function copy(position) {
  const [, , rights, skipped] = position.fen.split(" ");
  [pieces, pockets] = [{ ...position.pieces }, position.pockets?.flat() ?? []];
  [control("setup-turn").value, control("skipped").value] = [position.turn, skipped.replace("-", "")];
  byId("rights").replaceChildren(...variant.castlings.map(({ letter, side, word }) => {
    const box = Object.assign(element("input", ""), { type: "checkbox", value: letter, checked: rights.includes(letter) });
    return element("label", "", box, `${capitalised(side)} ${word}`);
  }));
  draw();
}

/** @param {VariantFacts} facts Those of the game on the board, whose position is the one to begin with. */
export function askForPosition(facts) {
  [variant, brush] = [facts, null];
  grid.layOut(study.position.size, study.isFlipped);
  copy(study.position);
  dialog("setup").showModal();
  dialog("setup").focus();
}

listen("input", { rights: judge, "setup-turn": judge, skipped: judge });
listen("click", {
  "setup-start": () => copy(variant.start),
  "setup-clear": () => {
    [pieces, pockets] = [{}, pockets.map(([piece]) => [piece, 0])];
    draw();
  },
  "setup-done": () => {
    dialog("setup").close();
    startGame(variant.name, sideFor(/** @type {Side} */ (control("setup-turn").value)), fen());
  },
});
