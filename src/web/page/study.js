// The game on the board. Whatever changes it, or the place in it, takes its turn in one queue, so no key press is
// lost while the server answers, and a request that fails leaves everything as it was.

/** @import {Answer, Edit, Game, Path, Player, Position, Review} from "./types.js" */
/** @import {History} from "./history.js" */
/** @import {Place} from "./tree.js" */
import * as api from "./api.js";
import { getGame, putGame } from "./database.js";
import { byId } from "./dom.js";
import { extend, record, travel } from "./history.js";
import { setBookmark } from "./memory.js";
import { hideNotice, showProblem } from "./notice.js";
import { Tree } from "./tree.js";

/**
 * @typedef {object} Study
 * @property {string} id
 * @property {Game} game
 * @property {Tree} tree
 * @property {Place} place
 * @property {Position} position The one at `place`.
 * @property {Player} side The player's. Dyad has the other.
 * @property {boolean} isFlipped
 * @property {boolean} isPrompted Dyad is to answer here even if the line goes on.
 * @property {History} history
 * @property {?Review} review
 * @property {?string} keptPgn What the database has of it.
 */

/** Others only read it. It is empty until the first game is open. */
export const study = /** @type {Study} */ ({});

/** `busy`: something is about to change. `shown`: it has. `idle`: no more is waiting. `kept`: the database has it. */
const listeners = { busy: new Set(), shown: new Set(), idle: new Set(), kept: new Set() };

/** @param {keyof typeof listeners} event @param {() => void} listener */
export const on = (event, listener) => void listeners[event].add(listener);

/** @param {keyof typeof listeners} event */
const announce = (event) => listeners[event].forEach((listener) => listener());

let queue = Promise.resolve();
let waiting = 0;
/** Runs ahead of `study.place` while steps are made faster than positions arrive. @type {Place} */
let cursor;
let isUnkept = false;

/** @param {() => void | Promise<void>} task */
export function enqueue(task) {
  waiting++;
  byId("table").ariaBusy = "true";
  hideNotice();
  announce("busy");
  queue = queue.then(async () => {
    try {
      await task();
      if (waiting === 1) await catchUp();
    } catch (error) {
      cursor = study.place;
      showProblem(error, study.game ? undefined : () => location.reload());
    }
    byId("table").ariaBusy = String(--waiting > 0);
    if (!study.game) return;
    leaveBookmark();
    announce("shown");
    if (waiting === 0) announce("idle");
  });
}

async function catchUp() {
  if (cursor === study.place) return;
  const position = await api.position({ pgn: study.game.pgn, path: cursor.path });
  Object.assign(study, { place: cursor, position, isPrompted: false });
}

/** @param {(place: Place) => ?Place | undefined} choose Nothing stays where it is. */
export const go = (choose) => enqueue(() => void (cursor = choose(cursor) ?? cursor));

/** @param {Answer} answer @param {Partial<Study>} rest */
function commit({ game, path, position }, rest) {
  const tree = new Tree(game);
  cursor = tree.at(path);
  Object.assign(study, { game, tree, place: cursor, position, isPrompted: false }, rest);
  leaveBookmark();
}

const version = () => ({ pgn: study.game.pgn, path: cursor.path, side: study.side });

function leaveBookmark() {
  const { id, game, place, side, isFlipped } = study;
  setBookmark({ id, pgn: game.pgn, path: place.path, side, isFlipped });
}

/** Puts the game into the database. For a task of the queue. */
export async function keep() {
  const { id, game, history, review } = study;
  isUnkept = true;
  try {
    study.id = await putGame({ id, ...version(), history, review, summary: game.summary, changed: Date.now() }, study.keptPgn);
    [study.keptPgn, isUnkept] = [game.pgn, false];
    announce("kept");
  } catch {
    showProblem("This browser cannot keep the game. Save it before you leave.");
  }
}

/**
 * @typedef {object} Change
 * @property {string} name What Undo will call it.
 * @property {Edit[]} edits
 * @property {boolean} [extendsLast] It is undone together with the change before.
 * @property {boolean} [prompts] It asks for Dyad's move.
 * @property {Player} [side]
 * @property {() => void} [onDone]
 */

/** @param {(place: Place) => ?Change} describe Asked when its turn has come. */
export function change(describe) {
  enqueue(async () => {
    await catchUp();
    const [wish, before] = [describe(cursor), version()];
    if (!wish) return;
    const answer = await api.study({ pgn: before.pgn, path: before.path, edits: wish.edits });
    const [{ pgn }, side] = [answer.game, wish.side ?? before.side];
    const isChanged = pgn !== before.pgn || side !== before.side;
    const history = isChanged ? (wish.extendsLast ? extend : record)(study.history, before, pgn, wish.name) : study.history;
    commit(answer, { side, history, isPrompted: wish.prompts ?? false });
    wish.onDone?.();
    if (isChanged) await keep();
  });
}

/** @param {"undo" | "redo"} direction */
export function retrace(direction) {
  enqueue(async () => {
    const next = travel(study.history, direction, version());
    if (!next) return;
    const { pgn, path, side } = next.version;
    commit(await api.study({ pgn, path }), { side, history: next.history });
    await keep();
  });
}

/**
 * Puts another game on the board: the one kept under `id`, if there is one. For a task of the queue.
 * @param {string} id
 * @param {Parameters<typeof api.study>[0]} request
 * @param {(position: Position) => Player} chooseSide
 * @param {Path} [path] Where to open a kept game, if not at its last change.
 */
export async function open(id, request, chooseSide, path) {
  if (isUnkept && !confirm("This browser could not keep the game on the board. Leave it without saving?")) {
    throw new Error("The game stays on the board.");
  }
  const kept = await getGame(id);
  const answer = await api.study(kept ? { pgn: kept.pgn, path: path ?? kept.path } : request);
  const side = kept?.side ?? chooseSide(answer.position);
  const [history, review] = [kept?.history ?? { undo: [], redo: [] }, kept?.review ?? null];
  isUnkept = false;
  commit(answer, { id, side, isFlipped: side === "black", history, review, keptPgn: kept?.pgn ?? null });
}

addEventListener("beforeunload", (event) => isUnkept && event.preventDefault());
