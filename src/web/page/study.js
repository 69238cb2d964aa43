// Changes the game on the board. Text is edited at once, without the server. Whatever needs the rules waits in one
// queue, so no key press is lost while the server answers, and a request that fails changes nothing.

/** @import {Answer, Edit, Game, Player} from "./types.js" */
/** @import {StoredGame} from "./database.js" */
/** @import {Version} from "./history.js" */
/** @import {Unsaved} from "./storage.js" */
/** @import {Place} from "./tree.js" */
import * as api from "./api.js";
import { getGame } from "./database.js";
import { byId } from "./dom.js";
import { extend, record, travel } from "./history.js";
import { hideNotice, showNotice, showProblem } from "./notice.js";
import { setTags, writePgn } from "./pgn.js";
import { leaveBookmark, slot, store, tabs, useSlot, writes } from "./saving.js";
import { emit, study } from "./state.js";
import { preferences } from "./storage.js";
import { Tree } from "./tree.js";

let queue = Promise.resolve();
let waiting = 0;
/** The result or the moves have changed under `study.position`. */
let isStale = false;

/** @param {() => void | Promise<void>} task */
export function enqueue(task) {
  waiting++;
  byId("table").ariaBusy = "true";
  hideNotice();
  emit("busy");
  queue = queue.then(task).catch((error) => showProblem(error, study.game ? undefined : () => location.reload())).then(() => {
    waiting--;
    if (!study.game) return;
    redraw();
    // Not awaited: the next step through the moves need not wait for this one's position.
    if (waiting === 0) finish(queue);
  });
}

function redraw() {
  leaveBookmark();
  emit("changed");
}

/** @param {Promise<void>} last The queue's last task, unless another comes meanwhile. */
async function finish(last) {
  await fetchPosition().catch((error) => {
    if (last !== queue) return;
    study.place = study.boardPlace;
    showProblem(error);
  });
  redraw();
  if (last !== queue) return;
  byId("table").ariaBusy = "false";
  emit("idle");
}

async function fetchPosition() {
  const { place, game } = study;
  if (place === study.boardPlace && !isStale) return;
  const position = await api.position({ pgn: game.pgn, path: place.path });
  if (place !== study.place) return;
  Object.assign(study, { boardPlace: place, position, isPrompted: study.isPrompted && place === study.boardPlace });
  isStale = false;
}

/** Fetches the position again, and lets the engine start on it. */
export const refresh = () => enqueue(() => void (isStale = true));

/** @param {(place: Place) => ?Place | undefined} choose Nothing stays where it is. */
export const go = (choose) => enqueue(() => void (study.place = choose(study.place) ?? study.place));

/** @param {Answer} answer @param {Partial<typeof study>} rest */
function commit({ game, path, position }, rest) {
  const tree = new Tree(game);
  Object.assign(study, { game, tree, place: tree.at(path), boardPlace: tree.at(path), position, isPrompted: false }, rest);
  isStale = false;
}

/** @returns {Version} */
const version = () => ({ pgn: study.game.pgn, path: study.place.path, side: study.side, level: study.level });

/** @param {Version} before @param {string} name @param {boolean} [extendsLast] */
function addToHistory(before, name, extendsLast) {
  const { game, side, history } = study;
  if (game.pgn === before.pgn && side === before.side) return false;
  study.history = (extendsLast ? extend : record)(history, before, game.pgn, name);
  return true;
}

/**
 * Edits comments, tags or who plays.
 * @param {string} name What Undo will call it.
 * @param {() => void} apply Changes `study`.
 * @param {boolean} [extendsLast] It is undone together with the change before.
 */
export function edit(name, apply, extendsLast) {
  const before = version();
  apply();
  study.game.pgn = writePgn(study.game);
  if (addToHistory(before, name, extendsLast) || slot.isStored) store();
  emit("changed");
}

/**
 * @typedef {object} Change
 * @property {string} name What Undo will call it.
 * @property {Edit[]} edits
 * @property {boolean} [extendsLast] It is undone together with the change before.
 * @property {boolean} [prompts] It asks for Dyad's move.
 * @property {() => void} [onDone]
 */

/** Edits the moves. @param {(place: Place) => ?Change} describe Called when its turn has come. */
export function change(describe) {
  enqueue(async () => {
    for (;;) {
      await fetchPosition();
      const [wanted, before] = [describe(study.place), version()];
      if (!wanted) return;
      const answer = await api.study({ pgn: before.pgn, path: before.path, edits: wanted.edits });
      // The answer lacks whatever was typed meanwhile.
      if (study.game.pgn !== before.pgn || study.side !== before.side) continue;
      commit(answer, { isPrompted: wanted.prompts ?? false });
      if (addToHistory(before, wanted.name, wanted.extendsLast)) store();
      return wanted.onDone?.();
    }
  });
}

/** @param {"undo" | "redo"} direction */
export function undoOrRedo(direction) {
  enqueue(async () => {
    const [from, next] = [study.history, travel(study.history, direction, version())];
    if (!next) return;
    const { pgn, path, side, level = study.level } = next.version;
    const answer = await api.study({ pgn, path });
    if (study.history !== from) return showNotice(`The ${direction} was skipped, because you typed meanwhile.`);
    commit(answer, { side, level, history: next.history });
    store();
  });
}

/** @param {StoredGame} stored */
function settingsOf({ side, level = preferences.level, history, review }) {
  return { side, level, history, review: review?.verdicts ? { moves: review.verdicts, moments: review.moments } : review };
}

/**
 * Puts another game on the board: the one stored under `id`, if there is one. For a task of the queue.
 * @param {string} id
 * @param {Parameters<typeof api.study>[0]} request
 * @param {{side: Player, level?: number, tags?: Record<string, string>, unsaved?: Unsaved}} how
 */
export async function open(id, request, { side, level = preferences.level, tags, unsaved }) {
  if (id === study.id) return;
  await writes;
  if (slot.hasFailed && !confirm("This browser could not store the game on the board. Leave it without saving?")) {
    throw new Error("The game stays on the board.");
  }
  const stored = unsaved?.game ?? (await getGame(id));
  const path = stored?.pgn === request.pgn ? request.path : undefined;
  const answer = await api.study(stored ? { pgn: stored.pgn, path: path ?? stored.path } : request);
  if (tags && !stored) {
    setTags(answer.game, tags);
    answer.game.pgn = writePgn(answer.game);
  }
  const settings = stored ? settingsOf(stored) : { side, level, history: { undo: [], redo: [] }, review: null };
  commit(answer, { id, isFlipped: settings.side === "black", ...settings });
  useSlot(id, stored, unsaved);
  emit("opened");
}

// A game that is open in two tabs stays the same in both.
tabs.onmessage = (/** @type {MessageEvent<{stored: StoredGame, game: Game}>} */ { data: { stored, game } }) => {
  emit("stored");
  if (stored.id !== study.id || slot.unsaved) return;
  const [tree, isEdited] = [new Tree(game), game.pgn !== study.game.pgn];
  Object.assign(study, { game, tree, place: tree.find(study.place), boardPlace: tree.find(study.boardPlace), isPrompted: false }, settingsOf(stored));
  useSlot(stored.id, stored);
  refresh();
  if (isEdited) showNotice("This game was changed in another tab.");
};
