// The fields in which comments are typed: one for each comment on the move, so that each stays where it is.

/** @import {Comment} from "./types.js" */
/** @import {Place} from "./tree.js" */
import { catalogue } from "./api.js";
import { byId, element } from "./dom.js";
import { showProblem } from "./notice.js";
import { singleSpaced } from "./pgn.js";
import { on, study } from "./state.js";
import { edit } from "./study.js";
import { isReviews, numbered } from "./tree.js";

/** Clocks and evaluations at the start or end of a comment stay out of the field, and out of harm's way. */
const DATA = String.raw`((?: ?\[%(?:clk|emt|egt|mct|eval) [^\]]*\])*)`;
const PARTS = new RegExp(`^${DATA} ?(.*?)${DATA}$`, "s");

const root = byId("comments");
/** The place whose comments the fields hold. @type {?Place} */
let bound = null;
/** The history as the last key left it. More typing in the same field extends its last step. @type {unknown} */
let typing = null;

/** @param {Comment} comment */
function split({ text }) {
  const [, before = "", body = "", after = ""] = text.match(PARTS) ?? [];
  return { before, body, after };
}

/** The comments that have words, or else one to type into. @param {Comment[]} comments */
function editable(comments) {
  const own = comments.filter((comment) => !isReviews(comment));
  const worded = own.filter((comment) => split(comment).body);
  return worded.length > 0 ? worded : own.slice(0, 1);
}

/** PGN cannot hold the brace that would end the comment. @param {string} text */
const asComment = (text) => singleSpaced(text).replace(/\{([^{}]*)\}/g, "($1)").replaceAll("}", ")");

/** @param {HTMLTextAreaElement} field @param {Comment} comment @param {string} id @param {string} label */
function bind(field, comment, id, label) {
  const { before, body, after } = split(comment);
  Object.assign(field, { id, placeholder: label, ariaLabel: label });
  if (!typing || asComment(field.value) !== body) field.value = body;
  field.oninput = () => {
    const text = singleSpaced(`${before} ${asComment(field.value)} ${after}`);
    const bytes = new Blob([study.game.pgn, text]).size - new Blob([comment.text]).size;
    if (bytes > catalogue.maxPgn) return showProblem("The comment is not stored: it makes the game too large for the page.");
    const [history, extendsLast] = [study.history, typing === study.history];
    edit("comment", () => (comment.text = text), extendsLast);
    typing = study.history !== history ? study.history : typing;
  };
}

function showFields() {
  // Dyad's reply must not take the field away in the middle of a word.
  const place = typing && bound ? (study.tree.at(bound.path) === bound ? bound : study.tree.find(bound)) : study.place;
  if (place === bound) return;
  bound = place;
  const name = place.move ? numbered(place.move) : "the game";
  const fields = [
    ...editable(place.comments).map((comment, index) => ({ comment, id: `comment${index || ""}`, label: `Comment on ${name}` })),
    ...editable(place.preface).map((comment, index) => ({ comment, id: `preface${index || ""}`, label: `Comment before ${name}` })),
  ];
  while (root.children.length > fields.length) root.lastElementChild?.remove();
  fields.forEach(({ comment, id, label }, index) => {
    const field = root.children[index] ?? root.appendChild(element("textarea", ""));
    bind(/** @type {HTMLTextAreaElement} */ (field), comment, id, label);
  });
}

function stopTyping() {
  typing = null;
}

// Anything but typing lets the fields follow the board again.
for (const type of ["pointerdown", "click", "keydown", "submit", "focusin"]) {
  addEventListener(type, ({ target }) => {
    if (!typing || (root.contains(/** @type {Node} */ (target)) && type !== "focusin")) return;
    stopTyping();
    if (!root.contains(/** @type {Node} */ (target))) showFields();
  }, true);
}
on("opened", stopTyping);
on("changed", showFields);
