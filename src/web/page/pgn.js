// Writes a game as the server does, so that comments and tags can be edited, stored and saved without it.

/** @import {Game, Item, Move} from "./types.js" */
import { numbered } from "./tree.js";

const WIDTH = 79;
/** No line may break inside a command, or start with `[` or `%`. */
const COMMENT_WORD = /(?:\[%[^\]]*\]| (?=[[%])|[^ ])+/g;
const encoder = new TextEncoder();

/** The items without empty comments. A move gets a label: Black's has a number only after an interruption.
 * @param {Item[]} items @returns {(Exclude<Item, Move> | Move & {label: string})[]} */
export function labelled(items) {
  return items.filter((item) => item.kind !== "comment" || item.text).map((item, index, all) => {
    if (item.kind !== "move") return item;
    return { ...item, label: item.side === "black" && all[index - 1]?.kind === "move" ? item.san : numbered(item) };
  });
}

/** @param {Game} game */
export function writePgn({ tags, items, summary }) {
  /** @type {string[]} */
  const words = [];
  let opening = "";
  for (const item of labelled(items)) {
    if (item.kind === "open") opening = "(";
    else if (item.kind === "close") words[words.length - 1] += ")";
    else {
      const parts = item.kind === "move" ? [item.label, ...item.marks.map((mark) => `$${mark}`)] : `{${item.text}}`.match(COMMENT_WORD);
      parts?.forEach((part, index) => words.push(index === 0 ? opening + part : part));
      opening = "";
    }
  }
  const lines = tags.map(([name, value]) => `[${name} "${value.replace(/["\\]/g, "\\$&")}"]`).concat("");
  let width = WIDTH;
  for (const word of [...words, summary.result]) {
    const { length } = encoder.encode(word);
    width += 1 + length;
    if (width <= WIDTH) lines[lines.length - 1] += ` ${word}`;
    else [lines[lines.length], width] = [word, length];
  }
  return `${lines.join("\n")}\n`;
}

/** One space between words, as reading PGN leaves it. @param {string} text */
export const singleSpaced = (text) => text.toWellFormed().replace(/[\s\p{Cc}\u200b]+/gu, " ").trim();

/** Sets tags of the Seven Tag Roster, which every game has. @param {Game} game @param {Record<string, string>} values */
export function setTags(game, values) {
  for (const tag of game.tags.filter(([name]) => name in values)) {
    const value = singleSpaced(values[tag[0]]);
    tag[1] = value || (tag[0] === "Date" ? "????.??.??" : "?");
    Object.assign(game.summary, { [tag[0].toLowerCase()]: value.replace(/^[?.]+$|(\.\?\?)+$/, "") });
  }
}
