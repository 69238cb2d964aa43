// The dialogs that start, load and save a game.

/** @import {Catalogue} from "./types.js" */
import * as api from "./api.js";
import { byId, control, counted, dialog, download, element, enable, listen, messageOf } from "./dom.js";
import { addList } from "./library.js";
import { prefer, preferences } from "./memory.js";
import { loadGame, startGame } from "./opening.js";
import { askForPosition } from "./setup.js";
import { study } from "./study.js";

const newForm = /** @type {HTMLFormElement} */ (byId("new-form"));

/** Offers the variants and languages that the server has. @param {Catalogue} catalogue */
export function fillDialogs({ variants, languages }) {
  byId("variants").append(...variants.map(({ name, title, summary }) => {
    const radio = Object.assign(element("input", ""), { type: "radio", name: "variant", value: name });
    return element("label", "", radio, element("b", "", title), element("small", "", summary));
  }));
  byId("language").append(...languages.map(([code, name]) => new Option(name, code)));
  listen("click", { "open-setup": () => variants.filter(({ name }) => name === study.game.variant).forEach(askForPosition) });
}

function askForNewGame() {
  newForm.variant.value = study.game.variant;
  newForm.side.value = preferences.side;
  control("new-level").value = String(preferences.level);
  dialog("new").showModal();
}

function startNewGame() {
  const side = newForm.side.value;
  prefer({ side, level: Number(control("new-level").value) });
  startGame(newForm.variant.value, side === "random" ? (Math.random() < 0.5 ? "white" : "black") : side);
}

function askForGame() {
  control("pasted").value = control("file").value = byId("load-problem").textContent = "";
  control("language").value = preferences.language;
  dialog("load").showModal();
}

/** A lone game goes onto the board, and more make a list. @param {Blob} text @param {string} name */
async function load(text, name) {
  prefer({ language: control("language").value });
  enable({ read: false, file: false });
  byId("load-problem").textContent = "";
  try {
    const guesses = { variant: study.game.variant, language: preferences.language };
    const { entries, problems } = await api.list(text, guesses, (count) => {
      if (count % 100 === 0) byId("load-progress").textContent = `${counted(count, "game")} so far…`;
    });
    if (entries.length === 0) throw new Error(problems.slice(0, 100).join("\n"));
    if (entries.length === 1 && problems.length === 0) loadGame(entries[0]);
    else await addList({ id: crypto.randomUUID(), name, loaded: Date.now(), problems }, entries);
    dialog("load").close();
  } catch (error) {
    byId("load-problem").textContent = messageOf(error);
  }
  byId("load-progress").textContent = "";
  enable({ read: true, file: true });
}

/** The chosen file can be read again, in another language. */
function loadWhatIsGiven() {
  const [text, [file]] = [control("pasted").value, control("file").files ?? []];
  if (file && !text.trim()) load(file, file.name);
  else load(new Blob([text]), `Pasted ${new Date().toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}`);
}

function offerToSave() {
  control("fen").value = study.position.fen;
  control("pgn").value = study.game.pgn;
  dialog("save").showModal();
}

function downloadGame() {
  const { white, black } = study.game.summary;
  download(`${[white, black].filter(Boolean).join(" - ") || "game"}.pgn`, [study.game.pgn]);
}

listen("click", { "open-new": askForNewGame, "open-load": askForGame, "open-save": offerToSave, read: loadWhatIsGiven, download: downloadGame });
listen("submit", { "new-form": startNewGame });
listen("change", { file: () => [...(control("file").files ?? [])].forEach((file) => load(file, file.name)) });

for (const closer of document.querySelectorAll("[data-close]")) {
  closer.addEventListener("click", () => closer.closest("dialog")?.close());
}

for (const copier of document.querySelectorAll("[data-copy]")) {
  const source = control(copier.getAttribute("data-copy") ?? "");
  copier.addEventListener("click", () => {
    source.select();
    navigator.clipboard.writeText(source.value);
  });
}
