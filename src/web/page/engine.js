// Keeps the engine at work on the position on view: for its own move, for a hint, or for analysis.

/** @import {Choice} from "./types.js" */
import { setLineCount, showAnalysis, showChances } from "./analysis.js";
import * as api from "./api.js";
import { byId, control, listen } from "./dom.js";
import { setRetry } from "./notice.js";
import { isEnginesTurn, playReply } from "./playing.js";
import { emit, on, study } from "./state.js";
import { prefer, preferences } from "./storage.js";

export const FULL_STRENGTH = 10;
const MILLISECONDS = { reply: 1000, hint: 600, analysis: 4000, deeper: 60_000 };
/** Someone who is stepping through a game needs no analysis of the positions on the way. */
const PAUSE = 120;

let search = new AbortController();
let timer = 0;
/** The last search ended in an error. */
export let hasFailed = false;
/** A game against Dyad has analysis only once it is switched on for that game. */
let isAnalysisAsked = false;

const analyses = () => (study.side === "both" ? preferences.analyses : isAnalysisAsked);

function stop() {
  clearTimeout(timer);
  search.abort();
  byId("deeper").hidden = true;
}

/** @param {unknown} error */
function setFailure(error) {
  setRetry(error, restart);
  if (hasFailed === Boolean(error)) return;
  hasFailed = Boolean(error);
  emit("changed");
}

/**
 * @param {{level: number, lines: number, milliseconds: number}} effort
 * @param {(choice: Choice) => void} onChoice
 */
async function think(effort, onChoice) {
  stop();
  const { signal } = (search = new AbortController());
  try {
    const request = { pgn: study.game.pgn, path: study.boardPlace.path, ...effort };
    onChoice(await api.think(request, signal, (analysis) => analyses() && showAnalysis(analysis)));
  } catch (error) {
    if (!signal.aborted) setFailure(error);
  }
}

/** @param {number} milliseconds */
function analyse(milliseconds) {
  think({ level: FULL_STRENGTH, lines: preferences.lines, milliseconds }, () => (byId("deeper").hidden = false));
}

/** @param {(choice: Choice) => void} onChoice */
export const hint = (onChoice) => think({ level: FULL_STRENGTH, lines: 1, milliseconds: MILLISECONDS.hint }, onChoice);

function restart() {
  stop();
  setFailure(null);
  showAnalysis(null);
  showChances(analyses() ? study.position.whiteScore : 0.5);
  if (isEnginesTurn()) {
    think({ level: study.level, lines: 1, milliseconds: MILLISECONDS.reply }, ({ san }) => playReply(san));
  } else if (analyses() && study.position.legal.length > 0) {
    timer = setTimeout(() => analyse(MILLISECONDS.analysis), PAUSE);
  }
}

function showSettings() {
  byId("bar").classList.toggle("off", !analyses());
  setLineCount(analyses() ? preferences.lines : 0);
  control("analyse").checked = analyses();
  control("line-count").value = String(preferences.lines);
}

function readSettings() {
  const [{ checked }, lines] = [control("analyse"), Number(control("line-count").value)];
  if (study.side !== "both") isAnalysisAsked = checked;
  prefer(study.side === "both" ? { analyses: checked, lines } : { lines });
  showSettings();
  if (byId("table").ariaBusy === "false") restart();
}

listen("change", { analyse: readSettings, "line-count": readSettings });
listen("click", { deeper: () => analyse(MILLISECONDS.deeper) });
on("opened", () => {
  isAnalysisAsked = false;
  showChances(0.5);
});
on("changed", showSettings);
on("busy", stop);
on("idle", restart);
