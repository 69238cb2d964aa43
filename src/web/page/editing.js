// Editing the tree: marks, comments, the rank of variations, deleting, and the game's tags.

import { button, byId, control, dialog, enable, listen } from "./dom.js";
import { OFFERED_MARKS, meaningOf, signOf } from "./notes.js";
import { showNotice } from "./notice.js";
import { UNDO } from "./playing.js";
import { change, on, study } from "./study.js";
import { depthOf, numbered } from "./tree.js";

/** The history as the last key left it. More typing in the same field extends its last step. @type {unknown} */
let typing = null;

/** Every key is stored, so there is nothing to confirm and nothing to lose. @param {"comment" | "preface"} field */
function write(field) {
  const [prose, { id, place: { path } }] = [control(field).value, study];
  change(() => {
    if (study.id !== id) return null;
    const [before, extendsLast] = [study.history, typing === study.history];
    const onDone = () => (typing = extendsLast || study.history !== before ? study.history : null);
    return { name: "comment", edits: [{ go: path }, field === "comment" ? { comment: prose } : { preface: prose }], extendsLast, onDone };
  });
}

/** @param {number} mark */
function markButton(mark) {
  const toggle = () => change(({ move }) => move && { name: "mark", edits: [{ mark }] });
  const made = Object.assign(button("", toggle, signOf(mark)), { title: meaningOf(mark), ariaLabel: meaningOf(mark) });
  made.dataset.mark = String(mark);
  return made;
}

/** Any other mark that the move has gets a button too, to take it off. @param {number[]} marks */
function showMarks(marks) {
  const all = [...new Set([...OFFERED_MARKS.map(([mark]) => mark), ...marks])];
  if (byId("marks").dataset.all !== all.join()) byId("marks").replaceChildren(...all.map(markButton));
  byId("marks").dataset.all = all.join();
  for (const made of byId("marks").querySelectorAll("button")) {
    made.ariaPressed = String(marks.includes(Number(made.dataset.mark)));
    made.disabled = !study.place.move;
  }
}

let shownPlace = "";

on("shown", () => {
  const { id, place } = study;
  const hasMoved = shownPlace !== (shownPlace = `${id} ${place.path}`);
  if (hasMoved) typing = null;
  for (const [field, prose] of Object.entries({ comment: place.notes.prose, preface: place.preface })) {
    byId(field).hidden = prose === null;
    if (hasMoved || document.activeElement !== byId(field)) control(field).value = prose ?? "";
  }
  control("comment").placeholder = `Comment on ${place.move ? numbered(place.move) : "the game"}`;
  showMarks(place.move?.marks ?? []);
  enable({ promote: depthOf(place), "make-main": depthOf(place), delete: place.move });
});

function deleteFromHere() {
  change(({ move }) => {
    return move && { name: "deletion", edits: ["delete"], onDone: () => showNotice(`Deleted from ${numbered(move)} on.`, UNDO) };
  });
}

/** @param {(depth: number) => number} levels How far a variation of that depth is to rise. */
function promote(levels) {
  change((place) => (depthOf(place) > 0 ? { name: "promotion", edits: Array(levels(depthOf(place))).fill("promote") } : null));
}

function askForTags() {
  const form = /** @type {HTMLFormElement} */ (byId("tags-form"));
  const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
  /** @type {Record<string, string>} */
  const tags = { ...study.game.tags, Result: study.game.summary.result };
  for (const field of fields) field.value = tags[field.name] ?? "";
  const others = Object.entries(tags).filter(([name]) => !fields.some((field) => field.name === name));
  byId("other-tags").textContent = others.map(([name, value]) => `${name}: ${value}`).join("\n");
  form.onsubmit = () => {
    const changed = fields.filter(({ name, value }) => value !== (tags[name] ?? "")).map(({ name, value }) => [name, value]);
    change(() => ({ name: "details", edits: [{ tags: Object.fromEntries(changed) }] }));
  };
  dialog("tags").showModal();
}

listen("input", { comment: () => write("comment"), preface: () => write("preface") });
listen("focus", { comment: () => (typing = null), preface: () => (typing = null) });
listen("click", {
  promote: () => promote(() => 1),
  "make-main": () => promote((depth) => depth),
  delete: deleteFromHere,
  "open-tags": askForTags,
});
