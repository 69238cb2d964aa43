// Keeps the engine at work on the position on view: for its own move, for a hint, or for analysis.

/** @import {Choice} from "./types.js" */
import { showChances, showThought } from "./analysis.js";
import * as api from "./api.js";
import { byId } from "./dom.js";
import { preferences } from "./memory.js";
import { showProblem } from "./notice.js";
import { isEnginesTurn, play } from "./playing.js";
import { on, study } from "./study.js";

export const FULL_STRENGTH = 10;
const MILLISECONDS = { reply: 1000, hint: 600, analysis: 4000, deeper: 60_000 };
/** Someone who is stepping through a game needs no analysis of the positions on the way. */
const PAUSE = 120;

let search = new AbortController();
let timer = 0;

function stop() {
  clearTimeout(timer);
  search.abort();
  byId("deeper").hidden = true;
}

/**
 * @param {{level: number, lines: number, milliseconds: number}} effort
 * @param {(choice: Choice) => void} onChoice
 */
async function think(effort, onChoice) {
  stop();
  const { signal } = (search = new AbortController());
  try {
    const request = { pgn: study.game.pgn, path: study.place.path, ...effort };
    onChoice(await api.think(request, signal, (thought) => preferences.analyses && showThought(thought)));
  } catch (error) {
    if (!signal.aborted) showProblem(error, restart);
  }
}

/** @param {number} milliseconds */
function analyse(milliseconds) {
  think({ level: FULL_STRENGTH, lines: preferences.lines, milliseconds }, () => (byId("deeper").hidden = false));
}

export const goDeeper = () => analyse(MILLISECONDS.deeper);

/** @param {(choice: Choice) => void} onChoice */
export const hint = (onChoice) => think({ level: FULL_STRENGTH, lines: 1, milliseconds: MILLISECONDS.hint }, onChoice);

export function restart() {
  stop();
  showThought(null);
  showChances(preferences.analyses ? study.position.whiteScore : 0.5);
  if (isEnginesTurn()) {
    const effort = { level: preferences.level, lines: 1, milliseconds: MILLISECONDS.reply };
    think(effort, ({ san }) => play([san], { extendsLast: true }));
  } else if (preferences.analyses && study.position.legal.length > 0) {
    timer = setTimeout(() => analyse(MILLISECONDS.analysis), PAUSE);
  }
}

on("busy", stop);
on("idle", restart);
