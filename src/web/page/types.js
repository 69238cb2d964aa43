// What the server sends and takes. This file holds only types, and no browser loads it.

/**
 * @typedef {"white" | "black"} Side
 * @typedef {Side | "both"} Player The side that the player moves for.
 * @typedef {string} Path A place in a game: "12" is the main line after 12 plies, and "3.0.2" is two plies into the
 *   first variation of the move that has three before it.
 *
 * @typedef {object} LegalMove
 * @property {string} san
 * @property {string} from A square, or the name of a piece in a pocket.
 * @property {string[]} targets The squares that choose it. Castling may have two.
 * @property {?string} promotion The piece that the pawn becomes.
 * @property {?string} castling The name of the castling.
 *
 * @typedef {object} Position
 * @property {string} fen
 * @property {number} size
 * @property {Side} turn
 * @property {Record<string, string>} pieces Names such as `white-pawn`, by square.
 * @property {string[]} promoted The squares of pieces that return to a pocket as pawns.
 * @property {?[piece: string, count: number][][]} pockets White's and Black's, in a variant that has them.
 * @property {LegalMove[]} legal
 * @property {?[string, string]} last
 * @property {?string} check
 * @property {?[number, number]} checksLeft
 * @property {?string} ending
 * @property {?number} whiteScore 1, 0.5 or 0 if the rules end the game here.
 *
 * @typedef {{number: number, side: Side, san: string}} LineMove
 * @typedef {LineMove & {kind: "move", path: Path, parent: Path, marks: number[]}} Move
 * @typedef {{kind: "comment", text: string}} Comment
 * @typedef {Move | Comment | {kind: "open"} | {kind: "close"}} Item
 * @typedef {Record<"white" | "black" | "event" | "site" | "date" | "round" | "opening" | "result" | "start", string>} Summary
 *
 * @typedef {object} Game
 * @property {string} pgn
 * @property {string} variant
 * @property {string} title The variant's.
 * @property {[name: string, value: string][]} tags In written order.
 * @property {Summary} summary
 * @property {Item[]} items The tree, in written order.
 *
 * @typedef {{game: Game, path: Path, position: Position}} Answer
 * @typedef {"promote" | "delete" | {go: Path} | {play: string} | {mark: number}
 *   | {takeBack: {plies: number, loaded: string}} | {playOn: {loaded: string}} | {annotate: object[]}} Edit
 *
 * @typedef {{number: number, pgn: string, summary: Summary, turnOfPosition: ?Side, before?: string}} Entry
 *   A game or a bare position of a file. `before` is the text since the previous entry that could not be read.
 *
 * @typedef {{depth: number, lines: {score: string, whiteChances: number, moves: LineMove[]}[]}} Analysis
 * @typedef {{san: string, from: string, to: string}} Choice
 *
 * @typedef {object} ReviewedMove A move of the main line.
 * @property {string} san
 * @property {string} score
 * @property {[before: number, after: number]} whiteChances
 * @property {?number} mark
 * @property {?string} text
 * @property {LineMove[]} better
 * @property {LineMove[]} reply
 * @property {object} finding For the edit `annotate`.
 * @typedef {{moves: ReviewedMove[], result?: string, moments: number[]}} Review `moments` are the moves that decided the game.
 *
 * @typedef {object} Variant
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {Position} start
 * @property {{letter: string, side: Side, san: string, word: string}[]} castlings
 *
 * @typedef {object} Catalogue
 * @property {Variant[]} variants
 * @property {number[]} ratings Of the levels from 1 on.
 * @property {[code: string, name: string][]} languages
 * @property {Record<number, string>} signs The glyphs' symbols.
 * @property {number} maxPgn The longest game that the server takes.
 * @property {?number} busyPort The default port, if the server could not have it.
 */

export {};
