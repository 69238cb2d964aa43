// The server knows the rules and keeps nothing. A game travels with every request, as PGN.

/** @import {Answer, Catalogue, Choice, Edit, Entry, Path, Position, Review, Thought} from "./types.js" */

const MIB = 1 << 20;

/**
 * @param {string} route
 * @param {Blob} body
 * @param {{signal?: AbortSignal, limit?: number}} [options] The server refuses more than `limit` MiB.
 */
async function post(route, body, { signal, limit = 1 } = {}) {
  if (body.size > limit * MIB) throw new Error(`The page takes at most ${limit} MiB.`);
  const response = await fetch(`api/${route}`, { method: "POST", body, signal }).catch(() => {
    throw new Error("No answer. Is “dyad serve” still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @param {object} value */
const json = (value) => new Blob([JSON.stringify(value)], { type: "application/json" });

/**
 * Reads an answer that comes a line at a time, up to the message named `last`.
 * @param {Response} response
 * @param {string} last
 * @param {(message: any) => void} onMessage Hears the others.
 * @param {AbortSignal} [signal]
 */
async function follow(response, last, onMessage, signal) {
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read();
    signal?.throwIfAborted();
    if (done) throw new Error("The server stopped before it had finished.");
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (message.error) throw new Error(message.error);
      if (last in message) return message[last];
      onMessage(message);
    }
  }
}

/** @returns {Promise<Catalogue>} */
export const catalogue = async () => (await post("catalogue", json({}))).json();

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
 * @param {{variant: string, language: string}} guesses
 * @param {(count: number) => void} onProgress
 */
export async function list(file, { variant, language }, onProgress) {
  const found = { entries: /** @type {Entry[]} */ ([]), problems: /** @type {string[]} */ ([]) };
  await follow(await post(`list?${new URLSearchParams({ variant, language })}`, file, { limit: 64 }), "end", ({ entry, problem }) => {
    if (entry) onProgress(found.entries.push(entry));
    else found.problems.push(problem);
  });
  return found;
}

/**
 * Asks the engine for a move, and passes on its thoughts as they come.
 * @param {{pgn: string, path: Path, level: number, lines: number, milliseconds: number}} request
 * @param {AbortSignal} signal
 * @param {(thought: Thought) => void} onThought
 * @returns {Promise<Choice>}
 */
export async function think(request, signal, onThought) {
  const response = await post("think", json(request), { signal });
  return follow(response, "choice", ({ analysis }) => onThought(analysis), signal);
}

/**
 * Has the engine judge each move of the main line.
 * @param {{pgn: string, nodes: number}} request
 * @param {AbortSignal} signal
 * @param {(moves: number) => void} onProgress
 * @returns {Promise<Review>}
 */
export async function review(request, signal, onProgress) {
  const response = await post("review", json(request), { signal });
  return follow(response, "review", ({ progress }) => onProgress(progress), signal);
}
