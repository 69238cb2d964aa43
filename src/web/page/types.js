// What the server sends and takes. This file holds only types, and no browser loads it.

/**
 * @typedef {"white" | "black"} Side
 * @typedef {Side | "both"} Player Whom the player moves for.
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
 * @property {?[piece: string, count: number][][]} pockets White's and Black's, in a variant that has them.
 * @property {LegalMove[]} legal
 * @property {?[string, string]} last
 * @property {?string} check
 * @property {?[number, number]} checksLeft
 * @property {?string} ending
 * @property {?number} whiteScore 1, 0.5 or 0 if the rules end the game here.
 *
 * @typedef {{number: number, side: Side, san: string}} LineMove
 * @typedef {{prose: string, text: string}} Notes Comments, without and with their commands.
 * @typedef {LineMove & {kind: "move", path: Path, parent: Path, isNumbered: boolean, marks: number[], notes: Notes}} Move
 * @typedef {Move | {kind: "comment", prose: string} | {kind: "open"} | {kind: "close"}} Item
 * @typedef {Record<"white" | "black" | "event" | "site" | "date" | "round" | "opening" | "result" | "start", string>} Summary
 *
 * @typedef {object} Game
 * @property {string} pgn
 * @property {string} variant
 * @property {string} title The variant's.
 * @property {Record<string, string>} tags
 * @property {Summary} summary
 * @property {Notes} notes At the first position.
 * @property {Item[]} items The tree, in written order.
 *
 * @typedef {{game: Game, path: Path, position: Position}} Answer
 * @typedef {"promote" | "delete" | {go: Path} | {play: string} | {comment: string} | {preface: string} | {mark: number}
 *   | {tags: Record<string, string>} | {annotate: object[]}} Edit
 *
 * @typedef {{number: number, pgn: string, summary: Summary, turnOfPosition: ?Side}} Entry A game or a bare position of a file.
 *
 * @typedef {{depth: number, lines: {score: string, whiteChances: number, moves: LineMove[]}[]}} Thought
 * @typedef {{san: string, from: string, to: string}} Choice
 *
 * @typedef {object} Verdict On a move of the main line.
 * @property {string} san
 * @property {string} score
 * @property {[before: number, after: number]} whiteChances
 * @property {?number} mark
 * @property {?string} text
 * @property {LineMove[]} better
 * @property {LineMove[]} reply
 * @property {object} finding For the edit `annotate`.
 * @typedef {{verdicts: Verdict[], moments: number[]}} Review `moments` are the verdicts that decided the game.
 *
 * @typedef {object} VariantFacts
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {Position} start
 * @property {{letter: string, side: Side, word: string}[]} castlings
 * @typedef {{variants: VariantFacts[], languages: [code: string, name: string][], signs: Record<number, string>}} Catalogue
 */

export {};
