// The Edit tool: marks, promoting and deleting variations, and the game's tags.

import { button, byId, dialog, enable, listen } from "./dom.js";
import { OFFERED_MARKS, meaningOf, signOf } from "./notes.js";
import { showNotice } from "./notice.js";
import { setTags } from "./pgn.js";
import { UNDO } from "./playing.js";
import { on, study } from "./state.js";
import { change, edit, refresh } from "./study.js";
import { depthOf, numbered } from "./tree.js";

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

on("changed", () => {
  const { place } = study;
  showMarks(place.move?.marks ?? []);
  enable({ promote: depthOf(place), "make-main": depthOf(place), delete: place.move });
});

function deleteFromHere() {
  change(({ move }) => {
    return move && { name: "deletion", edits: ["delete"], onDone: () => showNotice(`Deleted from ${numbered(move)} on.`, UNDO) };
  });
}

/** @param {(depth: number) => number} levels How far a variation of that depth is promoted. */
function promote(levels) {
  change((place) => (depthOf(place) > 0 ? { name: "promotion", edits: Array(levels(depthOf(place))).fill("promote") } : null));
}

function askForTags() {
  const form = /** @type {HTMLFormElement} */ (byId("tags-form"));
  const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
  /** @type {Record<string, string>} */
  const tags = { ...Object.fromEntries(study.game.tags), Result: study.game.summary.result };
  for (const field of fields) field.value = tags[field.name] ?? "";
  const others = Object.entries(tags).filter(([name]) => !fields.some((field) => field.name === name));
  byId("other-tags").textContent = others.map(([name, value]) => `${name}: ${value}`).join("\n");
  form.onsubmit = () => {
    const changed = fields.filter(({ name, value }) => value !== (tags[name] ?? "")).map(({ name, value }) => [name, value]);
    edit("details", () => setTags(study.game, Object.fromEntries(changed)));
    refresh();
  };
  dialog("tags").showModal();
}

listen("click", {
  promote: () => promote(() => 1),
  "make-main": () => promote((depth) => depth),
  delete: deleteFromHere,
  "open-tags": askForTags,
});
