// The server knows the rules and stores nothing. Each request carries its game as PGN.

/** @import {Answer, Catalogue, Choice, Edit, Entry, Path, Position, Review, Analysis} from "./types.js" */

const MAX_FILE = 64 << 20;
/** How many milliseconds an answer may be late before the server counts as stopped. */
const TIMEOUT = 20_000;

/** @returns {never} */
function noAnswer() {
  throw new Error("No answer. Is “dyad serve” still running?");
}

/** @param {string} route @param {Blob} body @param {AbortSignal} signal */
async function post(route, body, signal = AbortSignal.timeout(TIMEOUT)) {
  const response = await fetch(`api/${route}`, { method: "POST", body, signal }).catch(noAnswer);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @param {object} value */
const json = (value) => new Blob([JSON.stringify(value)], { type: "application/json" });

/**
 * Reads an answer that comes a line at a time, up to the message named `last`.
 * @param {Response} response
 * @param {string} last
 * @param {(message: any) => void} onMessage Gets the others.
 * @param {AbortSignal} signal
 */
async function follow(response, last, onMessage, signal) {
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read().catch(noAnswer);
    signal.throwIfAborted();
    if (done) noAnswer();
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (message.error) throw new Error(message.error);
      if (last in message) return message[last];
      onMessage(message);
    }
  }
}

/** Empty until `loadCatalogue` has finished. */
export const catalogue = /** @type {Catalogue} */ ({});

export const loadCatalogue = async () => Object.assign(catalogue, await (await post("catalogue", json({}))).json());

/**
 * Makes the edits, in order, at `path` in the game. Without `pgn` the game is a new one.
 * @param {{pgn?: string, variant?: string, fen?: string, path?: Path, edits?: Edit[]}} request
 * @returns {Promise<Answer>}
 */
export const study = async (request) => (await post("study", json(request))).json();

/**
 * @param {{pgn: string, path: Path}} request
 * @returns {Promise<Position>}
 */
export const position = async (request) => (await post("position", json(request))).json();

/**
 * Finds the games or positions in a file.
 * @param {Blob} file
 * @param {{variant: string, language: string, encoding: string}} options
 * @param {AbortSignal} signal
 * @param {(count: number) => void} onProgress
 */
export async function list(file, options, signal, onProgress) {
  if (file.size > MAX_FILE) throw new Error(`The page takes at most ${MAX_FILE >> 20} MiB.`);
  /** @type {{entries: Entry[], problems: string[], warnings: string[]}} */
  const { entries, problems, warnings } = { entries: [], problems: [], warnings: [] };
  /** @type {{after: string}} */
  const { after } = await follow(await post(`list?${new URLSearchParams(options)}`, file, signal), "end", ({ entry, problem, warning }) => {
    if (entry) onProgress(entries.push(entry));
    else (problem ? problems : warnings).push(problem ?? warning);
  }, signal);
  return { entries, problems, warnings, after };
}

/**
 * Asks the engine for a move, and passes on its analysis as it comes.
 * @param {{pgn: string, path: Path, level: number, lines: number, milliseconds: number}} request
 * @param {AbortSignal} signal
 * @param {(thought: Analysis) => void} onAnalysis
 * @returns {Promise<Choice>}
 */
export async function think(request, signal, onAnalysis) {
  const response = await post("think", json(request), AbortSignal.any([signal, AbortSignal.timeout(request.milliseconds + TIMEOUT)]));
  return follow(response, "choice", ({ analysis }) => onAnalysis(analysis), signal);
}

/**
 * Has the engine judge each move of the main line.
 * @param {{pgn: string, nodes: number}} request
 * @param {AbortSignal} signal
 * @param {(moves: number) => void} onProgress
 * @returns {Promise<Review>}
 */
export async function review(request, signal, onProgress) {
  const response = await post("review", json(request), signal);
  return follow(response, "review", ({ progress }) => onProgress(progress), signal);
}
