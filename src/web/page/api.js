// The server knows the rules and keeps nothing. A game travels with every request, as PGN.

/**
 * @typedef {"white" | "black"} Side
 *
 * @typedef {object} LegalMove
 * @property {string} san
 * @property {string} from
 * @property {string[]} targets The squares that choose it. Castling may have two.
 * @property {?string} promotion The piece that the pawn becomes.
 * @property {?string} castling The name of the castling.
 *
 * @typedef {object} View A game, and its position after `ply` moves.
 * @property {string} pgn
 * @property {string} variant
 * @property {?string} players
 * @property {{number: number, side: Side, san: string}[]} history
 * @property {number} ply
 * @property {string} fen
 * @property {number} size
 * @property {Side} turn
 * @property {Record<string, string>} pieces Names such as `white-pawn`, by square.
 * @property {LegalMove[]} legal
 * @property {?[string, string]} last
 * @property {?string} check
 * @property {?[number, number]} checksLeft
 * @property {?string} ending
 * @property {?number} whiteScore 1, 0.5 or 0 if the rules end the game here.
 *
 * @typedef {{depth: number, score: string, whiteChances: number, line: string}} Thought
 * @typedef {{san: string, from: string, to: string}} Choice
 * @typedef {{title: string, pgn: string, hasMoves: boolean}} Found
 */

/** The server refuses more. */
const MAX_BYTES = 1 << 20;

/**
 * @param {string} path
 * @param {Blob} body
 * @param {AbortSignal} [signal]
 */
async function post(path, body, signal) {
  if (body.size > MAX_BYTES) throw new Error("The page takes at most 1 MiB.");
  const response = await fetch(`api/${path}`, { method: "POST", body, signal }).catch(() => {
    throw new Error("No answer. Is “dyad serve” still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @param {object} value */
const json = (value) => new Blob([JSON.stringify(value)], { type: "application/json" });

/**
 * Starts a game if there is no `pgn`, makes the changes that are asked for, and describes the result.
 * @param {{pgn?: string, variant?: string, ply?: number, play?: string, keep?: number, resign?: string,
 *          tags?: Record<string, string>}} request
 * @returns {Promise<View>}
 */
export async function game(request) {
  return (await post("game", json(request))).json();
}

/**
 * Finds the games or positions in a file.
 * @param {Blob} file
 * @param {string} variant
 * @returns {Promise<{games: Found[], problems: string[]}>}
 */
export async function read(file, variant) {
  return (await post(`read?${variant}`, file)).json();
}

/**
 * Asks the engine for a move, and passes on its thoughts as they come.
 * @param {{pgn: string, ply: number, level: number, milliseconds: number}} request
 * @param {AbortSignal} signal
 * @param {(thought: Thought) => void} onThought
 * @returns {Promise<Choice>}
 */
export async function think(request, signal, onThought) {
  const body = /** @type {ReadableStream} */ ((await post("think", json(request), signal)).body);
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read();
    signal.throwIfAborted();
    if (done) throw new Error("The engine stopped without a move.");
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (message.error) throw new Error(message.error);
      if (message.choice) return message.choice;
      onThought(message.analysis);
    }
  }
}
