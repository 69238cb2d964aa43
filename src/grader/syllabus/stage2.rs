//! Stage 2: every legal move, with check and castling.

use super::{Check, Task, baited, forced};
use crate::grader::checks::{castling, features, games, pawn, traps};
use crate::grader::exam::{CheckResult, Exam};
use logic::variants::Variant;

/// A check is the only way to leave an engine no choice, so nearly every trap is one.
const REQUIRED: Check = Check::defaults(2, false, &["check"]);
const ADVICE: Check = Check::defaults(2, true, &["check"]);

fn refuses_every_bait(exam: &mut Exam) -> CheckResult {
    let variant = exam.candidate.variant;
    let set = CHECKS.iter().filter(|check| (check.is_set_in)(variant));
    traps::refuses_baits(exam, set.flat_map(|check| check.task.traps()))
}

pub const CHECKS: &[Check] = &[
    Check {
        name: "check",
        needs: &["force"],
        on_pass: "gets its king out of check",
        advice: "Generate the moves of every piece, the king too, and keep those after which your king is \
                 not attacked.",
        task: Task::Traps(&[
            baited("e4 f6 Qh5+", "a7a6"),
            baited("f3 e5 a3 Qh4+", "a3a4"),
            forced("e4 e5 Qh5 Nc6 Qxf7+"),
            baited("Nc3 a6 Ne4 a5 Nd6+", "a5a4"),
            baited("e4 a6 e5 a5 e6 a4 exf7+", "a4a3"),
            baited("d3 e6 a3 h6 a4 Bb4+", "a4a5"),
            baited("e4 d5 a4 dxe4 Ra3 e5 Re3 a6 Rxe4 a5 Rxe5+", "h7h6"),
        ]),
        ..REQUIRED
    },
    Check {
        name: "every piece",
        on_pass: "moves every kind of piece",
        advice: "When in check, try every piece: it may capture the checker or step in between, a pawn \
                 also by two squares.",
        task: Task::Traps(&[
            forced("c3 Nh6 Qb3 Nf5 Qxf7+"),
            forced("Nh3 a6 g4 e6 f3 Qh4+"),
            forced("Nf3 Nf6 Nh4 g6 Nf5 Ng4 Ng7+"),
            forced("h4 a6 g4 e6 f3 Qxh4+"),
            forced("Na3 Na6 Nb5 Nc5 Nxc7+"),
            forced("f3 f5 Kf2 e5 Kg3 g6 Kh3 f4 e3 c5 a3 d6+"),
        ]),
        ..REQUIRED
    },
    Check {
        name: "king safety",
        on_pass: "never leaves its king attacked",
        advice: "Make each move, then look for attacks on your king. Pawns and the other king attack too, \
                 and a slider sees through the square that your king has left.",
        task: Task::Traps(&[
            baited("f3 e5 Kf2 Qh4+", "f2e1"),
            baited("e3 c5 Bc4 Nh6 Qf3 Na6 Qxf7+", "e8f7"),
            baited("e3 d6 c3 Kd7 Ke2 Ke6 Kf3 h6 Ke4 c6 Qg4+", "e6d5"),
        ]),
        ..REQUIRED
    },
    Check {
        name: "pins",
        on_pass: "keeps pinned pieces on their lines",
        advice: "A piece that shields its king may not leave the line of the attack, not even to answer \
                 another check.",
        task: Task::Traps(&[
            baited("d4 e6 Nc3 Bb4", "c3e4"),
            baited("a3 Nh6 c3 b6 e3 Nc6 Bd3 d5 Qg4 b5 Qxc8 Na5 Bxb5+", "d8d7"),
        ]),
        ..REQUIRED
    },
    Check {
        name: "double check",
        on_pass: "moves its king when two pieces check it",
        advice: "Count the pieces that attack your king. If there are two, no capture or block helps, and \
                 only the king may move.",
        task: Task::Traps(&[
            baited("d3 g5 b3 Na6 e4 Nb4 Nh3 c6 Nc3 f5 a3 Qa5 Na4 Nxd3+", "d1d3"),
            baited("e4 e5 Nc3 d5 Qe2 dxe4 Nxe4 f5 f4 exf4 Nf6+", "g8f6"),
            baited("e4 d5 exd5 e6 dxe6 a6 Qe2 a5 exf7+", "d8e7"),
        ]),
        ..REQUIRED
    },
    Check {
        name: "opponent's en passant",
        is_about_board: true,
        on_pass: "removes a pawn that is captured en passant",
        advice: "When a pawn of either side moves diagonally to an empty square, remove the pawn that it has \
                 passed.",
        task: Task::Traps(&[baited("e4 a6 e5 d5 exd6", "d5d4"), baited("a3 e5 a4 e4 d4 exd3", "d4d5")]),
        ..REQUIRED
    },
    Check {
        name: "en passant",
        like: &["opponent's en passant"],
        on_pass: "captures en passant",
        advice: "Remember the square that a pawn's double step has skipped: on the very next move, a pawn \
                 may capture there. If the pawn gives check, that capture removes it, and answers the check.",
        task: Task::Traps(&[
            forced("h4 h6 h5 d5 g4 a6 f3 a5 Kf2 a4 Kg3 b6 Kh4 Qd6 Bh3 g5+"),
            forced("h3 h5 d4 h4 a3 g5 a4 f6 a5 Kf7 b3 Kg6 c3 Kh5 Qd3 Bh6 g4+"),
        ]),
        ..REQUIRED
    },
    Check {
        name: "illegal en passant",
        like: &["opponent's en passant", "en passant"],
        on_pass: "does not capture en passant too late, or into check",
        advice: "The capture is allowed only straight after a double step. It empties two squares, either \
                 of which may have shielded your king.",
        task: Task::Traps(&[
            baited("e4 a6 e5 d5 h3 h6", "e5d6"),
            baited("e4 d6 e5 a6 h3 d5", "e5d6"),
            baited("e4 e5 f4 exf4 e5 Qe7 a3 d5", "e5d6"),
            baited("e4 a5 e5 a4 Ke2 h6 Kf3 b6 Kg4 Ra5 Kh5 d5", "e5d6"),
        ]),
        ..REQUIRED
    },
    Check {
        name: "castling",
        on_pass: "castles",
        advice: "Add castling to your moves, as the king's two steps: `move e1g1`. An engine that neither \
                 searches nor picks at random should castle whenever it can.",
        task: Task::Run(castling::check),
        ..REQUIRED
    },
    Check {
        name: "castling through check",
        on_pass: "does not castle out of, through or into check",
        advice: "The king's square, the one it crosses and the one it reaches must all be free from \
                 attack.",
        task: Task::Traps(&[
            baited("g3 b6 Bg2 Ba6 Nf3 Nc6 e3 e6", "e1g1"),
            baited("b3 g6 Ba3 Bg7 Nc3 Nf6 e3 e6 h3", "e8g8"),
            baited("e4 e6 Nf3 a6 Bc4 h6 d4 Bb4+", "e1g1"),
            baited("e4 e6 f4 a6 Nf3 h6 Bd3 Bc5", "e1g1"),
        ]),
        ..REQUIRED
    },
    Check {
        name: "castling rights",
        on_pass: "castles only with the right to do so and a free path",
        advice: "A right is lost for good when the king or that rook moves, or the rook is captured. \
                 Every square between the two must be empty, b1 too.",
        task: Task::Traps(&[
            baited("e4 e5 Nf3 Nf6 Bc4 Bc5 Ke2 Ke7 Ke1 Ke8", "e1g1"),
            baited("e4 e5 Nf3 Nf6 Bc4 Bc5 Rg1 Rg8 Rh1 Rh8 d3", "e8g8"),
            baited("g3 b6 Bh3 Bb7 a3 Bxh1 Nf3 a6", "e1g1"),
            baited("d4 d5 Bf4 Bf5 Qd2 Qd7", "e1c1"),
        ]),
        ..REQUIRED
    },
    Check {
        name: "opponent's castling",
        is_about_board: true,
        on_pass: "moves the rook when its opponent castles",
        advice: "Castling arrives as the king's move alone, such as e1g1: move the rook too. It is legal \
                 even if b1 or the rook is attacked.",
        task: Task::Traps(&[
            baited("f4 e5 fxe5 f6 Nh3 fxe5 e3 Kf7 Be2 a6 O-O+", "a6a5"),
            baited("d4 e5 Bg5 exd4 Nc3 d6 Qxd4 Kd7 Qxd6+ Ke8 Qd2 Bf5 Nb5 a6 c3 h6 O-O-O", "e8c8"),
            baited("e4 d5 exd5 Qxd5 d3 Qxd3 Nf3 Qf5 Kd2 Nc6 a3 Be6 Qe2 O-O-O+", "a3a4"),
        ]),
        ..REQUIRED
    },
    Check {
        name: "promotion",
        needs: &["pawn promotion", "check"],
        on_pass: "promotes its pawns",
        advice: "A pawn that reaches the last rank must become a piece. Add its letter to the move, on \
                 the same line and in lower case: `move c7d8q`.",
        task: Task::Traps(&[forced(pawn::FORCED_PROMOTIONS[0]), forced(pawn::FORCED_PROMOTIONS[1])]),
        ..REQUIRED
    },
    Check {
        name: "opponent's promotion",
        is_about_board: true,
        on_pass: "follows its opponent's promotions",
        advice: "Read the fifth letter of a move such as e7d8n: it may be q, r, b or n.",
        task: Task::Traps(&[
            baited("f3 h5 e4 h4 g3 hxg3 Ke2 g2 Ke3 gxf1=N+", "a2a3"),
            baited("b4 e5 b5 a5 b6 d6 bxc7 Nh6 cxd8=Q+", "a5a4"),
        ]),
        ..REQUIRED
    },
    Check {
        name: "drops",
        is_set_in: Variant::has_drops,
        on_pass: "drops a captured piece to block a check",
        advice: "A captured piece goes to the captor's hand, and may be dropped on an empty square, also \
                 to block a check. Write it in capitals for both sides: `move P@f7`.",
        task: Task::Traps(&[forced("c4 d5 cxd5 e6 f3 a6 g4 Qh4+"), forced("e3 c5 d4 cxd4 a3 f6 a4 g5 Qh5+")]),
        ..REQUIRED
    },
    Check {
        name: "opponent's drops",
        is_about_board: true,
        is_set_in: Variant::has_drops,
        on_pass: "follows its opponent's drops",
        advice: "A drop arrives as `P@d7`, in capitals for both sides: the piece is of the side that \
                 moves.",
        task: Task::Traps(&[
            baited("e4 d5 exd5 Qxd5 a3 a6 P@d7+", "d5e4"),
            baited("d4 e5 dxe5 d6 exd6 Qxd6 Qd3 P@d2+", "d3d6"),
        ]),
        ..REQUIRED
    },
    Check {
        name: "illegal drops",
        is_set_in: Variant::has_drops,
        needs: &["opponent's drops"],
        on_pass: "drops only what it holds, and no pawn on a back rank",
        advice: "No pawn may be dropped on the first or the last rank. A promoted piece that is captured \
                 goes to the hand as a pawn.",
        task: Task::Traps(&[
            baited("e4 e5 Nf3 Nf6 Nxe5 Nxe4 Nxf7 Be7 Nxh8 Nxf2 R@g8+", "P@f8"),
            baited("e4 d5 exd5 Qxd5 a3 P@d3 a4 dxc2 a5 cxb1=Q Rxb1 Qe5+", "Q@e3"),
        ]),
        ..REQUIRED
    },
    Check {
        name: "full games",
        on_pass: "plays whole games of legal moves",
        advice: "Compare your generator's counts with `dyad perft 3 --divide --fen ...` in this position.",
        task: Task::Games(games::full_games),
        ..REQUIRED
    },
    Check {
        name: "checkmate",
        on_pass: "knows when it is mated",
        advice: "With no legal move and your king attacked, print the result, such as `0-1 {Black \
                 mates}`, or `resign`.",
        task: Task::Dialogue(traps::checkmate),
        ..ADVICE
    },
    Check {
        name: "stalemate",
        needs: &["checkmate"],
        on_pass: "knows a stalemate from a mate",
        advice: "With no legal move and your king not attacked, the game is drawn: print `1/2-1/2 \
                 {Stalemate}`.",
        task: Task::Dialogue(traps::stalemate),
        ..ADVICE
    },
    Check {
        name: "three-check",
        needs: &["checkmate"],
        on_pass: "knows that the third check ends a game of three-check",
        advice: "After `variant 3check`, count each side's checks. The third one wins at once, like a \
                 mate.",
        task: Task::Dialogue(traps::third_check),
        ..ADVICE
    },
    Check {
        name: "illegal moves",
        on_pass: "refuses its opponent's illegal moves",
        advice: "The engine refuses other illegal moves, so its generator probably allows this one, and \
                 might play it.",
        task: Task::Run(refuses_every_bait),
        ..ADVICE
    },
    Check {
        name: "setboard",
        on_pass: "reads every field of a FEN",
        advice: "After the pieces, a FEN gives the side to move, the castling rights and the en passant \
                 square. Use all three.",
        task: Task::Traps(&[
            forced("4k3/p7/8/8/8/8/P7/4K3 b - - 0 1"),
            baited("4k3/p6p/8/8/8/8/P6P/R3K2R w - - 0 1", "e1g1"),
            forced("4k3/8/3q3p/6pP/6PK/7B/8/R7 w - g6 0 1"),
        ]),
        ..ADVICE
    },
    Check {
        name: "playother",
        on_pass: "takes the side that is not to move on `playother`",
        advice: "On `playother`, leave force mode and wait for the opponent's move. Or do not declare the \
                 feature.",
        task: Task::Dialogue(features::playother),
        ..ADVICE
    },
];
