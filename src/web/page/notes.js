// What annotators write: marks (PGN's numeric annotation glyphs), and commands in comments, such as `[%clk 0:05:00]`.

/** @import {Comment} from "./types.js" */
import { catalogue } from "./api.js";

/** The marks that have a button. @type {[glyph: number, meaning: string][]} */
export const OFFERED_MARKS = [
  [3, "Brilliant move"], [1, "Good move"], [5, "Interesting move"], [6, "Dubious move"], [2, "Mistake"], [4, "Blunder"],
  [146, "Novelty"], [18, "White wins"], [16, "White is better"], [14, "White is slightly better"], [10, "Equal"],
  [13, "Unclear"], [15, "Black is slightly better"], [17, "Black is better"], [19, "Black wins"],
];

/** Many fonts lack these two. @type {Record<number, string>} */
const SPELT_OUT = { 14: "+=", 15: "=+" };

/** @param {number} mark */
export const signOf = (mark) => SPELT_OUT[mark] ?? catalogue.signs[mark] ?? `$${mark}`;

/** @param {number} mark */
export const meaningOf = (mark) => OFFERED_MARKS.find(([glyph]) => glyph === mark)?.[1] ?? `Glyph ${mark}`;

/** From `!` to `?!`. The others judge the position. @param {number} mark */
export const judgesMove = (mark) => mark >= 1 && mark <= 6;

/** A comment without its commands. @param {Comment} comment */
export const proseOf = ({ text }) => text.replace(/\[%[^\]]*\]/g, "").replace(/ +/g, " ").trim();

/** @param {Comment[]} notes @param {string} name */
export function argumentsOf(notes, name) {
  const commands = [...notes.map(({ text }) => text).join(" ").matchAll(/\[%(\w+)\s+([^[\]]*)\]/g)].filter((command) => command[1] === name);
  return commands.flatMap((command) => command[2].split(",").map((argument) => argument.trim()));
}

/** @type {Record<string, string>} */
const COLOURS = { G: "green", R: "red", Y: "yellow", B: "blue" };

/** The arrows of `[%cal Ge2e4]`, and the rings of `[%csl Rd5]`, which end where they begin. @param {Comment[]} notes */
export function drawingsOf(notes) {
  return [...argumentsOf(notes, "cal"), ...argumentsOf(notes, "csl")].map((text) => {
    const from = text.slice(1, 3);
    return { colour: COLOURS[text[0]] ?? "green", from, to: text.slice(3, 5) || from };
  });
}
