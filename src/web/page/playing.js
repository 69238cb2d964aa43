// Making moves and taking them back, resigning, and whose turn it is.

/** @import {Edit} from "./types.js" */
/** @import {Place} from "./tree.js" */
import { original } from "./history.js";
import { showNotice, showProblem } from "./notice.js";
import { setTags } from "./pgn.js";
import { study } from "./state.js";
import { change, edit, refresh, undoOrRedo } from "./study.js";

export const UNDO = { label: "Undo", action: () => undoOrRedo("undo") };

/** What the game held then is the author's. */
const asLoaded = () => original(study.history, study.game.pgn);

export function isEnginesTurn() {
  const { side, position, boardPlace, isPrompted } = study;
  return side !== "both" && side !== position.turn && !position.ending && (isPrompted || boardPlace.children.length === 0);
}

/** Against Dyad a move continues the game, wherever it is played. @param {string} move @returns {Edit[]} */
const editsFor = (move) => (study.side === "both" ? [{ play: move }] : [{ play: move }, { playOn: { loaded: asLoaded() } }]);

/** Makes a change that was picked for the position on view, unless another has replaced it meanwhile.
 * @param {Parameters<typeof change>[0]} describe */
function changeHere(describe) {
  const { fen } = study.position;
  change((place) => (fen === study.position.fen ? describe(place) : null));
}

/** @param {string} san */
export const playOwn = (san) => changeHere(() => ({ name: `move ${san}`, edits: editsFor(san), prompts: true }));

/** @param {string} san */
export const playReply = (san) => changeHere(() => (isEnginesTurn() ? { name: "move", edits: editsFor(san), extendsLast: true } : null));

/** @param {string[]} sans */
export const playLine = (sans) => changeHere(() => (isEnginesTurn() ? null : { name: "line", edits: sans.map((san) => ({ play: san })) }));

/** @param {string} text @param {() => void} onDone */
export function playTyped(text, onDone) {
  change(() => {
    if (!isEnginesTurn()) return { name: "move", edits: editsFor(text), prompts: true, onDone };
    showProblem("It is Dyad's turn.");
    return null;
  });
}

/** How many plies back the player's last move began, or 0 if there is none. @param {Place} place */
export function pliesToTakeBack({ move, parent }) {
  if (move && [move.side, "both"].includes(study.side)) return 1;
  return parent?.move ? 2 : 0;
}

export function takeBack() {
  change((place) => {
    const plies = pliesToTakeBack(place);
    return plies > 0 ? { name: "take back", edits: [{ takeBack: { plies, loaded: asLoaded() } }] } : null;
  });
}

export function resign() {
  if (study.game.summary.result !== "*") return;
  const loser = study.side === "both" ? study.position.turn : study.side;
  edit("resignation", () => setTags(study.game, { Result: loser === "white" ? "0-1" : "1-0" }));
  refresh();
  showNotice("You resigned.", UNDO);
}
