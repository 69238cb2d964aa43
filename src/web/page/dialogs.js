// The dialogs that start, load and save a game.

import * as api from "./api.js";
import { byId, capitalised, control, counted, dialog, download, element, enable, listen, messageOf } from "./dom.js";
import { loadGame, startGame } from "./games.js";
import { addList } from "./library.js";
import { showNotice } from "./notice.js";
import { on, study } from "./state.js";
import { prefer, preferences } from "./storage.js";
import { enqueue } from "./study.js";

const newForm = /** @type {HTMLFormElement} */ (byId("new-form"));
let loading = new AbortController();

/** Offers the variants, levels and languages that the server has. */
export function fillDialogs() {
  const { variants, ratings, languages } = api.catalogue;
  byId("variants").append(...variants.map(({ name, title, summary }) => {
    const radio = Object.assign(element("input", ""), { type: "radio", name: "variant", value: name });
    return element("label", "", radio, element("b", "", title), element("small", "", summary));
  }));
  ["random", ...ratings.map((rating) => `${rating} Elo`), "strongest"].forEach((strength, level) => {
    for (const id of ["level", "new-level"]) byId(id).append(new Option(`${level} (${strength})`, String(level)));
  });
  byId("language").append(...languages.map(([code, name]) => new Option(name, code)));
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
  const { signal } = (loading = new AbortController());
  prefer({ language: control("language").value });
  enable({ read: false, file: false });
  byId("load-problem").textContent = "";
  try {
    const options = { variant: study.game.variant, language: preferences.language, encoding: text instanceof File ? control("encoding").value : "" };
    const { entries, ...rest } = await api.list(text, options, signal, (count) => {
      if (count % 100 === 0) byId("load-progress").textContent = `${counted(count, "game")} so far…`;
    });
    if (entries.length === 0) throw new Error([...rest.problems.slice(0, 100), ...rest.warnings].join("\n") || "This holds neither a game nor a position.");
    dialog("load").close();
    const isLone = entries.length === 1 && rest.problems.length === 0;
    if (isLone) loadGame(entries[0]);
    // Only a list can give back the text around a file's games.
    if (!isLone || (text instanceof File && (entries[0].before || rest.after))) {
      enqueue(() => addList({ id: crypto.randomUUID(), name, loaded: Date.now(), ...rest }, entries));
    }
    if (rest.warnings.length > 0) enqueue(() => showNotice(`${capitalised(rest.warnings[0])}.`));
  } catch (error) {
    if (!signal.aborted) byId("load-problem").textContent = messageOf(error);
  }
  byId("load-progress").textContent = "";
  enable({ read: true, file: true });
}

/** The chosen file can be read again, in another language or encoding. */
function loadWhatIsGiven() {
  const [text, [file]] = [control("pasted").value, control("file").files ?? []];
  if (file && !text.trim()) load(file, file.name);
  else load(new Blob([text]), `Pasted ${new Date().toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}`);
}

function showSaved() {
  if (!dialog("save").open) return;
  control("fen").value = study.position.fen;
  control("pgn").value = study.game.pgn;
}

function offerToSave() {
  dialog("save").showModal();
  showSaved();
}

function downloadGame() {
  const { white, black } = study.game.summary;
  download([white, black].filter(Boolean).join(" - ") || "game", [study.game.pgn]);
}

listen("click", { "open-new": askForNewGame, "open-load": askForGame, "open-save": offerToSave, read: loadWhatIsGiven, download: downloadGame });
listen("close", { load: () => loading.abort() });
on("changed", showSaved);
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
