// The ways in which a game comes onto the board, and the names of who plays it.

/** @import {Edit, Entry, Player, Side} from "./types.js" */
import { getGame } from "./database.js";
import { findBookmark, preferences } from "./memory.js";
import { showNotice } from "./notice.js";
import { change, enqueue, keep, open, study } from "./study.js";

/** @param {Player} side */
function namesFor(side) {
  const name = (/** @type {Side} */ colour) => (side === "both" ? "?" : side === colour ? "Player" : "Dyad");
  return { White: name("white"), Black: name("black") };
}

/** @param {Player} side @returns {Edit} */
function tagsOfToday(side) {
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0"));
  return { tags: { Event: "Casual game", Date: date.join("."), ...namesFor(side) } };
}

/** Opens a game, and says where the one before has gone. @param {Parameters<typeof open>} what */
async function replace(...what) {
  const { id, keptPgn } = study;
  await open(...what);
  if (keptPgn) showNotice("The last game is kept in “My games”.", { label: "Back to it", action: () => reopen(id, keptPgn) });
}

/** @param {string} id @param {string} pgn */
export const reopen = (id, pgn) => enqueue(() => open(id, { pgn }, () => "both"));

/** @param {string} variant @param {Player} side @param {string} [fen] */
export function startGame(variant, side, fen) {
  enqueue(async () => {
    await replace(crypto.randomUUID(), { variant, fen, edits: [tagsOfToday(side)] }, () => side);
    if (fen) await keep();
  });
}

/** A position is played from, unless the player likes to move for both sides. @param {Side} turn @returns {Player} */
export const sideFor = (turn) => (preferences.side === "both" ? "both" : turn);

/**
 * A game is loaded to be studied, from its start, and a position to be played.
 * @param {Entry} entry
 * @param {string} [id] Its place in a list. Any other game is kept at once.
 */
export function loadGame({ pgn, summary, turnOfPosition }, id) {
  const side = turnOfPosition ? sideFor(turnOfPosition) : "both";
  const edits = turnOfPosition ? [summary.event ? { tags: namesFor(side) } : tagsOfToday(side)] : [];
  enqueue(async () => {
    await (id ? open : replace)(id ?? crypto.randomUUID(), { pgn, edits }, () => side);
    if (!id) await keep();
  });
}

/** The names follow, unless they are those of real people. @param {Player} side */
export function changeSides(side) {
  change(() => {
    const { White, Black } = study.game.tags;
    const isOwn = [White, Black].every((name) => ["Player", "Dyad", "?"].includes(name));
    const edits = isOwn && study.game.summary.result === "*" ? [{ tags: namesFor(side) }] : [];
    return { name: "change of sides", edits, side, prompts: true };
  });
}

/** Goes on where the player left off. */
export function resume() {
  enqueue(async () => {
    const bookmark = await findBookmark();
    if (!bookmark) return open(crypto.randomUUID(), { edits: [tagsOfToday("white")] }, () => "white");
    const { id, pgn, path, side, isFlipped } = bookmark;
    // If another tab has taken the game further, this one goes on with a copy.
    const isCopy = !id || ((await getGame(id))?.pgn ?? pgn) !== pgn;
    await open(isCopy ? crypto.randomUUID() : id, { pgn, path }, () => side, path);
    study.isFlipped = isFlipped;
    if (isCopy) await keep();
  });
}
