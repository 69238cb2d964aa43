// The ways in which a game comes onto the board, and who plays it.

/** @import {Entry, Player, Side} from "./types.js" */
import { getGame } from "./database.js";
import { showNotice } from "./notice.js";
import { setTags } from "./pgn.js";
import { slot, store } from "./saving.js";
import { study } from "./state.js";
import { findBookmark, preferences } from "./storage.js";
import { edit, enqueue, open, refresh } from "./study.js";

/** @param {Player} side @param {number} level */
function namesFor(side, level = preferences.level) {
  const name = (/** @type {Side} */ colour) => (side === "both" ? "?" : side === colour ? "Player" : `Dyad level ${level}`);
  return { White: name("white"), Black: name("black") };
}

/** @param {Player} side */
function casualTags(side) {
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0"));
  return { Event: "Casual game", Date: date.join("."), ...namesFor(side) };
}

/** Opens a game, and says where the one before has gone. @param {Parameters<typeof open>} what */
async function replace(...what) {
  const [{ id, game }, { isStored }] = [study, slot];
  await open(...what);
  if (isStored) showNotice("The last game is stored under Games.", { label: "Back to it", action: () => reopen(id, game.pgn) });
}

/** @param {string} id @param {string} pgn */
export const reopen = (id, pgn) => enqueue(() => open(id, { pgn }, { side: "both" }));

/** @param {string} variant @param {Player} side @param {string} [fen] */
export function startGame(variant, side, fen) {
  enqueue(async () => {
    await replace(crypto.randomUUID(), { variant, fen }, { side, tags: casualTags(side) });
    if (fen) store();
  });
}

/** The player takes the side to move, unless they prefer to move for both. @param {Side} turn @returns {Player} */
export const sideFor = (turn) => (preferences.side === "both" ? "both" : turn);

/**
 * A game is loaded to be studied, from its start, and a position to be played.
 * @param {Entry} entry
 * @param {string} [id] Its id in a list. Any other game is stored at once.
 */
export function loadGame({ pgn, summary, turnOfPosition }, id) {
  const side = turnOfPosition ? sideFor(turnOfPosition) : "both";
  const tags = turnOfPosition ? (summary.event ? namesFor(side) : casualTags(side)) : undefined;
  enqueue(async () => {
    await (id ? open : replace)(id ?? crypto.randomUUID(), { pgn }, { side, tags });
    if (!id) store();
  });
}

/** The names follow, unless the game is over or someone else wrote them. @param {Player} side @param {number} level */
export function setOpponent(side, level) {
  const [tags, given] = [Object.fromEntries(study.game.tags), Object.entries(namesFor(study.side, study.level))];
  const isOwn = given.every(([tag, name]) => tags[tag] === name || (tags[tag] === "Dyad" && name.startsWith("Dyad")));
  const isNewSide = side !== study.side;
  edit(isNewSide ? "change of sides" : "change of level", () => {
    if (isOwn && tags.Result === "*") setTags(study.game, namesFor(side, level));
    Object.assign(study, { side, level }, isNewSide && { isPrompted: true }, isNewSide && side !== "both" && { isFlipped: side === "black" });
  });
  refresh();
}

/** Goes on where the player left off. */
export async function resume() {
  const bookmark = await findBookmark();
  if (!bookmark) return open(crypto.randomUUID(), {}, { side: "white", tags: casualTags("white") });
  const { id, pgn, path, side, level, isFlipped, unsaved } = bookmark;
  // An older bookmark does not say whether the database has its version, so both stay.
  const isCopy = !id || (level === undefined && ((await getGame(id))?.pgn ?? pgn) !== pgn);
  await open(isCopy ? crypto.randomUUID() : id, { pgn, path }, { side, level, unsaved });
  study.isFlipped = isFlipped;
  if (isCopy || unsaved) store();
}
