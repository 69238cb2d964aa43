// Making moves and taking them back, and whose turn it is.

/** @import {Place} from "./tree.js" */
import { showNotice, showProblem } from "./notice.js";
import { change, retrace, study } from "./study.js";

export const UNDO = { label: "Undo", action: () => retrace("undo") };

export function isEnginesTurn() {
  const { side, position, place, isPrompted } = study;
  return side !== "both" && side !== position.turn && !position.ending && (isPrompted || place.children.length === 0);
}

/** Plays moves that were picked in the position on view, unless another has replaced it meanwhile.
 * @param {string[]} moves @param {{prompts?: boolean, extendsLast?: boolean}} how */
export function play(moves, how) {
  const { fen } = study.position;
  const name = moves.length > 1 ? "line" : `move ${moves[0]}`;
  change(() => (fen === study.position.fen ? { name, edits: moves.map((move) => ({ play: move })), ...how } : null));
}

/** @param {string} text @param {() => void} onDone */
export function playTyped(text, onDone) {
  change(() => {
    if (!isEnginesTurn()) return { name: "move", edits: [{ play: text }], prompts: true, onDone };
    showProblem("It is Dyad's turn.");
    return null;
  });
}

/** The player's last move before `place`, or at it. @param {Place} place */
export function lastOwnMove(place) {
  const own = study.side === "both" || place.move?.side === study.side ? place : place.parent;
  return own?.move ? own : null;
}

/** Play after the end of a game begins by repeating its last move, which is no use alone. @param {Place} place */
function isBareRepeat({ move, parent, notes, preface, children }) {
  const { end } = study.tree;
  const isBare = preface === "" && notes.text === "" && move?.marks.length === 0 && children.length === 1;
  return isBare && parent === end.parent && move.san === end.move?.san;
}

/** Only the last moves of a line are deleted, and none of a game that its players ended. Elsewhere it steps back. */
export function takeBack() {
  change((place) => {
    const own = lastOwnMove(place);
    if (!own?.parent) return null;
    const isDecided = place === study.tree.end && study.game.summary.result !== "*" && study.position.whiteScore === null;
    if (place.children.length > 0 || isDecided || (own !== place && own.children.length > 1)) {
      return { name: "step", edits: [{ go: own.parent.path }] };
    }
    const repeat = isBareRepeat(own.parent) && own.parent;
    return { name: "take back", edits: repeat ? [{ go: repeat.path }, "delete", { go: study.tree.end.path }] : [{ go: own.path }, "delete"] };
  });
}

export function resign() {
  change(() => {
    if (study.game.summary.result !== "*") return null;
    const loser = study.side === "both" ? study.position.turn : study.side;
    const edits = [{ tags: { Result: loser === "white" ? "0-1" : "1-0" } }];
    return { name: "resignation", edits, onDone: () => showNotice("You resigned.", UNDO) };
  });
}
