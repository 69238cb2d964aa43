// Setting up a position by hand. The server validates it as it changes.

/** @import {Position, Side, Variant} from "./types.js" */
import * as api from "./api.js";
import { byId, capitalised, control, dialog, element, enable, listen, messageOf } from "./dom.js";
import { watchGestures } from "./gestures.js";
import { Grid } from "./grid.js";
import { sideFor, startGame } from "./games.js";
import { drawPocket } from "./pocket.js";
import { study } from "./state.js";

/** @type {Record<string, string>} */
const LETTERS = { king: "k", queen: "q", rook: "r", bishop: "b", knight: "n", pawn: "p" };
const SIDES = ["white", "black"];
/** Before a piece's name, it names the piece's place in a pocket, and not in the palette. */
const POCKET = "pocket ";

const grid = new Grid(byId("setup-board"));
/** @type {Variant} */
let variant;
/** @type {Record<string, string>} */
let pieces = {};
/** The squares of promoted pieces. @type {Set<string>} */
let promoted = new Set();
/** The FEN that the editing started from, and the same as `editedFields` writes it. */
let start = { fen: "", edited: "" };
/** @type {[string, number][]} */
let pockets = [];
/** The piece of the palette that a tap puts down. Without one, a tap clears the square. @type {?string} */
let brush = null;

/** @param {string} piece */
function letterOf(piece) {
  const [side, kind] = piece.split("-");
  return side === "white" ? LETTERS[kind].toUpperCase() : LETTERS[kind];
}

/** An untouched position keeps its move counters. Any other keeps only three-check's `1+2`. */
function fen() {
  const checks = start.fen.split(" ").filter((field) => field.includes("+"));
  return editedFields() === start.edited ? start.fen : [editedFields(), ...checks].join(" ");
}

function editedFields() {
  const squares = grid.names.map((name) => (pieces[name] ? letterOf(pieces[name]) + (promoted.has(name) ? "~" : "") : "."));
  const ranks = (study.isFlipped ? squares.reverse() : squares).join("").match(new RegExp(`(.~?){${grid.size}}`, "g")) ?? [];
  const board = ranks.join("/").replace(/\.+/g, (gap) => String(gap.length));
  const held = pockets.length > 0 ? `[${pockets.map(([piece, count]) => letterOf(piece).repeat(count)).join("")}]` : "";
  const rights = [...byId("rights").querySelectorAll("input")].map(({ checked, value }) => (checked ? value : "")).join("");
  return `${board}${held} ${control("setup-turn").value[0]} ${rights || "-"} ${control("skipped").value.trim() || "-"}`;
}

async function validate() {
  const asked = fen();
  enable({ "setup-done": false });
  const check = await api.study({ variant: variant.name, fen: asked }).then(
    ({ position }) => ({ text: position.fen, isLegal: true }),
    (error) => ({ text: messageOf(error), isLegal: false }),
  );
  if (asked !== fen()) return;
  Object.assign(byId("setup-check"), { textContent: check.text, className: check.isLegal ? "" : "problem" });
  enable({ "setup-done": check.isLegal });
}

function draw() {
  for (const name of grid.names) grid.draw(name, pieces[name], { movable: pieces[name], promoted: promoted.has(name) });
  const palette = SIDES.flatMap((side) => Object.keys(LETTERS).map((kind) => `${side}-${kind}`));
  drawPocket(byId("palette"), palette.map((piece) => ({ name: piece, piece, isMovable: true, isSelected: piece === brush })));
  const held = pockets.map(([piece, count]) => ({ name: POCKET + piece, piece, count, isMovable: true, isSelected: false }));
  drawPocket(byId("setup-pockets"), held);
  byId("setup-pockets-field").hidden = held.length === 0;
  validate();
}

/** @param {string} name */
const isSquare = (name) => grid.names.includes(name);

watchGestures(byId("setup"), {
  tap(name) {
    if (name.startsWith(POCKET)) pockets = pockets.map(([piece, count]) => [piece, count + Number(POCKET + piece === name)]);
    else if (!isSquare(name)) brush = brush === name ? null : name;
    else if (brush && pieces[name] !== brush) pieces[name] = brush;
    else delete pieces[name];
    promoted.delete(name);
    draw();
  },
  lift: (name) => (isSquare(name) ? name in pieces : !name.startsWith(POCKET)),
  drop(from, to) {
    const piece = pieces[from] ?? from;
    const wasPromoted = promoted.delete(from);
    delete pieces[from];
    if (to && isSquare(to)) {
      pieces[to] = piece;
      promoted[wasPromoted ? "add" : "delete"](to);
    }
    draw();
  },
});

/** @param {Position} position */
function copy(position) {
  const [, , rights, skipped] = position.fen.split(" ");
  [pieces, promoted, pockets] = [{ ...position.pieces }, new Set(position.promoted), position.pockets?.flat() ?? []];
  [control("setup-turn").value, control("skipped").value] = [position.turn, skipped.replace("-", "")];
  // In Chess960 a right may name its rook's file.
  const byFile = [...rights].filter((letter) => letter !== "-" && variant.castlings.every((right) => right.letter !== letter)).map((letter) => {
    return { letter, side: letter < "a" ? "white" : "black", word: `${letter.toLowerCase()}-rook` };
  });
  byId("rights").replaceChildren(...[...variant.castlings, ...byFile].map(({ letter, side, word }) => {
    const box = Object.assign(element("input", ""), { type: "checkbox", value: letter, checked: rights.includes(letter) });
    return element("label", "", box, `${capitalised(side)} ${word}`);
  }));
  start = { fen: position.fen, edited: editedFields() };
  draw();
}

/** Starts from the position on the board. */
function askForPosition() {
  [variant, brush] = [api.catalogue.variants.filter(({ name }) => name === study.game.variant)[0], null];
  grid.layOut(study.position.size, study.isFlipped);
  copy(study.position);
  dialog("setup").showModal();
  dialog("setup").focus();
}

listen("input", { rights: validate, "setup-turn": validate, skipped: validate });
listen("click", {
  "open-setup": askForPosition,
  "setup-start": () => copy(variant.start),
  "setup-clear": () => {
    [pieces, promoted, pockets] = [{}, new Set(), pockets.map(([piece]) => [piece, 0])];
    draw();
  },
  "setup-done": () => {
    dialog("setup").close();
    startGame(variant.name, sideFor(/** @type {Side} */ (control("setup-turn").value)), fen());
  },
});
