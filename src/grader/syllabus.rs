//! Every check: its stage, what it asks, and what to tell the student who fails it.

use super::exam::Exam;
use super::failure::Verdict;
use super::puzzles::{self, Goal, Puzzle};
use super::traps::{self, Trap};
use super::{features, games, protocol, stray};

pub struct Check {
    pub stage: u8,
    pub name: &'static str,
    /// Continues "The engine", for a check that it passes.
    pub promise: &'static str,
    pub advice: &'static str,
    pub task: Task,
}

pub enum Task {
    Run(fn(&mut Exam) -> Verdict),
    /// The engine plays a legal move or resigns.
    PawnTraps(&'static [Trap]),
    /// It plays a legal move.
    Traps(&'static [Trap]),
    /// It announces the result.
    GameOver(&'static [&'static str]),
    Puzzles(&'static [Puzzle]),
    ChessPuzzles(&'static [Puzzle]),
}

impl Task {
    pub fn run(&self, exam: &mut Exam) -> Verdict {
        match *self {
            Task::Run(check) => check(exam),
            Task::PawnTraps(traps) => traps::spring(exam, traps, true),
            Task::Traps(traps) => traps::spring(exam, traps, false),
            Task::GameOver(lines) => traps::game_over(exam, lines),
            Task::Puzzles(puzzles) => puzzles::solve(exam, puzzles, false),
            Task::ChessPuzzles(puzzles) => puzzles::solve(exam, puzzles, true),
        }
    }
}

const fn baited(setup: &'static str, bait: &'static str) -> Trap {
    Trap { setup, bait: Some(bait) }
}

/// The only legal moves are of the kind that the check is about.
const fn forced(setup: &'static str) -> Trap {
    Trap { setup, bait: None }
}

const fn best(setup: &'static str, answer: &'static str, effect: &'static str) -> Puzzle {
    Puzzle { setup, goal: Goal::Play(answer, effect) }
}

pub const SYLLABUS: &[Check] = &[
    Check {
        stage: 1,
        name: "handshake",
        promise: "declares its features and ends them with done=1",
        advice: "Answer `protover 2` with a line such as `feature sigint=0 done=1`, and flush it.",
        task: Task::Run(protocol::handshake),
    },
    Check {
        stage: 1,
        name: "reply",
        promise: "answers White's move as Black",
        advice: "After `new` the engine plays Black. Answer each move with one line such as `move e7e5`, \
                 and flush it.",
        task: Task::Run(protocol::answers_as_black),
    },
    Check {
        stage: 1,
        name: "go",
        promise: "takes the side to move on `go`, and keeps it",
        advice: "On `go`, move for the side whose turn it is, and go on playing that side.",
        task: Task::Run(protocol::go),
    },
    Check {
        stage: 1,
        name: "force",
        promise: "follows both sides' moves in force mode without answering",
        advice: "After `force`, play the moves that arrive on your board, for both sides, and make none \
                 of your own until `go`.",
        task: Task::Run(protocol::force),
    },
    Check {
        stage: 1,
        name: "change of sides",
        promise: "changes colour in the middle of a game",
        advice: "Keep whose turn it is apart from which side the engine plays. `force` means neither \
                 side, and `go` the side to move.",
        task: Task::Run(protocol::change_of_sides),
    },
    Check {
        stage: 1,
        name: "new",
        promise: "starts afresh on `new`",
        advice: "On `new`, set up the first position, give White the move, leave force mode and play \
                 Black.",
        task: Task::Run(protocol::new),
    },
    Check {
        stage: 1,
        name: "result",
        promise: "plays another game after `result`",
        advice: "After `result`, wait for `new`. An engine that needs a fresh process for each game must \
                 declare reuse=0.",
        task: Task::Run(protocol::result),
    },
    Check {
        stage: 1,
        name: "resign",
        promise: "moves or resigns when no pawn can move",
        advice: "When you have no legal move that you know how to make, print `resign`.",
        task: Task::Run(protocol::resign),
    },
    Check {
        stage: 1,
        name: "unknown commands",
        promise: "is not upset by commands that it does not know",
        advice: "Ignore a command that you do not know, or answer `Error (unknown command): ...`. Never \
                 read it as a move.",
        task: Task::Run(protocol::unknown_commands),
    },
    Check {
        stage: 1,
        name: "quit",
        promise: "exits on `quit`",
        advice: "On `quit`, stop any other threads and exit.",
        task: Task::Run(protocol::quit),
    },
    Check {
        stage: 1,
        name: "stray output",
        promise: "prints nothing that xboard could mistake for a command",
        advice: "xboard reads stderr too. Write debugging text to a file, or declare debug=1 and begin \
                 each such line with `#`.",
        task: Task::Run(stray::check),
    },
    Check {
        stage: 1,
        name: "sigint",
        promise: "survives xboard's interrupt signal",
        advice: "Declare `feature sigint=0`, and xboard will not send the signal.",
        task: Task::Run(features::sigint),
    },
    Check {
        stage: 1,
        name: "colors",
        promise: "takes the old commands `white` and `black`",
        advice: "Declare `feature colors=0`, or ignore `white` and `black`: the `go` that follows says \
                 all you need.",
        task: Task::Run(features::colors),
    },
    Check {
        stage: 1,
        name: "ping",
        promise: "answers `ping` in its turn",
        advice: "Answer `ping N` with `pong N`, but only when every earlier command is done, its move \
                 included.",
        task: Task::Run(features::ping),
    },
    Check {
        stage: 1,
        name: "interruption",
        promise: "prints no late move after `force`",
        advice: "When `force` arrives during a search, print the move or drop it before you answer the \
                 next `ping`.",
        task: Task::Run(features::interruption),
    },
    Check {
        stage: 1,
        name: "pawn moves",
        promise: "moves its pawns legally",
        advice: "A pawn needs empty squares to go straight, an enemy piece to go diagonally, and may not \
                 leave its king in check.",
        task: Task::PawnTraps(&[
            baited("Nf3 Nc6", "f2f4"),
            baited("e4 e5", "e4e5"),
            baited("a3 e6 h3", "e6e4"),
            baited("e4 e5 Qh5", "f7f6"),
            baited("e4 f6 Qh5+", "a7a6"),
        ]),
    },
    Check {
        stage: 1,
        name: "pawn games",
        promise: "plays legal moves until it resigns",
        advice: "Follow every move of the opponent on your board, castling, en passant and promotion \
                 included.",
        task: Task::Run(games::pawn_games),
    },
    Check {
        stage: 2,
        name: "every piece",
        promise: "moves every kind of piece",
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
    },
    Check {
        stage: 2,
        name: "king safety",
        promise: "never leaves its king attacked",
        advice: "Make each move, then look for attacks on your king. Pawns and the other king attack too, \
                 and a slider sees through the square that your king has left.",
        task: Task::Traps(&[
            baited("f3 e5 Kf2 Qh4+", "f2e1"),
            baited("e3 c5 Bc4 Nh6 Qf3 Na6 Qxf7+", "e8f7"),
            baited("e3 d6 c3 Kd7 Ke2 Ke6 Kf3 h6 Ke4 c6 Qg4+", "e6d5"),
            baited("d3 g5 b3 Na6 e4 Nb4 Nh3 c6 Nc3 f5 a3 Qa5 Na4 Nxd3+", "d1d3"),
        ]),
    },
    Check {
        stage: 2,
        name: "pins",
        promise: "keeps pinned pieces on their lines",
        advice: "A piece that shields its king may not leave the line of the attack, not even to answer \
                 another check.",
        task: Task::Traps(&[
            baited("d4 e6 Nc3 Bb4", "c3e4"),
            baited("a3 Nh6 c3 b6 e3 Nc6 Bd3 d5 Qg4 b5 Qxc8 Na5 Bxb5+", "d8d7"),
        ]),
    },
    Check {
        stage: 2,
        name: "en passant",
        promise: "captures en passant",
        advice: "Remember the square that a pawn's double step has skipped: on the very next move, a pawn \
                 may capture there.",
        task: Task::Traps(&[
            forced("h4 h6 h5 d5 g4 a6 f3 a5 Kf2 a4 Kg3 b6 Kh4 Qd6 Bh3 g5+"),
            forced("h3 h5 d4 h4 a3 g5 a4 f6 a5 Kf7 b3 Kg6 c3 Kh5 Qd3 Bh6 g4+"),
        ]),
    },
    Check {
        stage: 2,
        name: "illegal en passant",
        promise: "does not capture en passant too late, or into check",
        advice: "The capture is allowed only straight after a double step. It empties two squares, either \
                 of which may have shielded your king.",
        task: Task::Traps(&[
            baited("e4 a6 e5 d5 h3 h6", "e5d6"),
            baited("e4 d6 e5 a6 h3 d5", "e5d6"),
            baited("e4 e5 f4 exf4 e5 Qe7 a3 d5", "e5d6"),
            baited("e4 a5 e5 a4 Ke2 h6 Kf3 b6 Kg4 Ra5 Kh5 d5", "e5d6"),
        ]),
    },
    Check {
        stage: 2,
        name: "opponent's en passant",
        promise: "removes a pawn that is captured en passant",
        advice: "When a pawn moves diagonally to an empty square, remove the pawn that it has passed.",
        task: Task::Traps(&[baited("e4 a6 e5 d5 exd6", "d5d4"), baited("a3 e5 a4 e4 d4 exd3", "d4d5")]),
    },
    Check {
        stage: 2,
        name: "castling through check",
        promise: "does not castle out of, through or into check",
        advice: "The king's square, the one it crosses and the one it reaches must all be free from \
                 attack.",
        task: Task::Traps(&[
            baited("g3 b6 Bg2 Ba6 Nf3 Nc6 e3 e6", "e1g1"),
            baited("b3 g6 Ba3 Bg7 Nc3 Nf6 e3 e6 h3", "e8g8"),
            baited("e4 e6 Nf3 a6 Bc4 h6 d4 Bb4+", "e1g1"),
            baited("e4 e6 f4 a6 Nf3 h6 Bd3 Bc5", "e1g1"),
        ]),
    },
    Check {
        stage: 2,
        name: "castling rights",
        promise: "castles only with the right to do so and a free path",
        advice: "A right is lost for good when the king or that rook moves, or the rook is captured. \
                 Every square between the two must be empty, b1 too.",
        task: Task::Traps(&[
            baited("e4 e5 Nf3 Nf6 Bc4 Bc5 Ke2 Ke7 Ke1 Ke8", "e1g1"),
            baited("e4 e5 Nf3 Nf6 Bc4 Bc5 Rg1 Rg8 Rh1 Rh8 d3", "e8g8"),
            baited("g3 b6 Bh3 Bb7 a3 Bxh1 Nf3 a6", "e1g1"),
            baited("d4 d5 Bf4 Bf5 Qd2 Qd7", "e1c1"),
        ]),
    },
    Check {
        stage: 2,
        name: "opponent's castling",
        promise: "moves the rook when its opponent castles",
        advice: "Castling arrives as the king's move alone, such as e1g1: move the rook too. It is legal \
                 even if b1 or the rook is attacked.",
        task: Task::Traps(&[
            baited("f4 e5 fxe5 f6 Nh3 fxe5 e3 Kf7 Be2 a6 O-O+", "a6a5"),
            baited("d4 e5 Bg5 exd4 Nc3 d6 Qxd4 Kd7 Qxd6+ Ke8 Qd2 Bf5 Nb5 a6 c3 h6 O-O-O", "e8c8"),
            baited("e4 d5 exd5 Qxd5 d3 Qxd3 Nf3 Qf5 Kd2 Nc6 a3 Be6 Qe2 O-O-O+", "a3a4"),
        ]),
    },
    Check {
        stage: 2,
        name: "promotion",
        promise: "promotes its pawns",
        advice: "A pawn that reaches the last rank must become a piece. Add its letter to the move, in \
                 lower case: `move c7d8q`.",
        task: Task::Traps(&[
            forced("b4 g6 b5 d5 b6 a6 bxc7 a5 f3 a4 Kf2 a3 Kg3 Ra7 Kh4 Ra8 g3 e5+"),
            forced("g3 b5 d4 b4 a3 b3 a4 bxc2 a5 f6 a6 Kf7 Ra2 Kg6 Ra1 Kh5 Ra2 g6 e4+"),
        ]),
    },
    Check {
        stage: 2,
        name: "opponent's promotion",
        promise: "follows its opponent's promotions",
        advice: "Read the fifth letter of a move such as e7d8n: it may be q, r, b or n.",
        task: Task::Traps(&[
            baited("f3 h5 e4 h4 g3 hxg3 Ke2 g2 Ke3 gxf1=N+", "a2a3"),
            baited("b4 e5 b5 a5 b6 d6 bxc7 Nh6 cxd8=Q+", "a5a4"),
        ]),
    },
    Check {
        stage: 2,
        name: "checkmate",
        promise: "knows when it is mated",
        advice: "With no legal move and your king attacked, print the result, such as `0-1 {Black \
                 mates}`, or `resign`.",
        task: Task::GameOver(&["f3 e5 g4 Qh4#", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#"]),
    },
    Check {
        stage: 2,
        name: "stalemate",
        promise: "knows a stalemate from a mate",
        advice: "With no legal move and your king not attacked, the game is drawn: print `1/2-1/2 \
                 {Stalemate}`.",
        task: Task::GameOver(&[LOYDS_STALEMATE]),
    },
    Check {
        stage: 2,
        name: "setboard",
        promise: "reads every field of a FEN",
        advice: "After the pieces, a FEN gives the side to move, the castling rights and the en passant \
                 square. Use all three.",
        task: Task::Traps(&[
            forced("4k3/p7/8/8/8/8/P7/4K3 b - - 0 1"),
            baited("4k3/p6p/8/8/8/8/P6P/R3K2R w - - 0 1", "e1g1"),
            forced("4k3/8/3q3p/6pP/6PK/7B/8/R7 w - g6 0 1"),
        ]),
    },
    Check {
        stage: 2,
        name: "playother",
        promise: "takes the side that is not to move on `playother`",
        advice: "On `playother`, leave force mode and wait for the opponent's move. Or do not declare the \
                 feature.",
        task: Task::Run(features::playother),
    },
    Check {
        stage: 2,
        name: "full games",
        promise: "plays whole games of legal moves",
        advice: "Compare your generator's counts with `dyad perft 3 --divide --fen ...` in this position.",
        task: Task::Run(games::full_games),
    },
    Check {
        stage: 2,
        name: "three-check",
        promise: "plays three-check, and knows that the third check ends it",
        advice: "After `variant 3check`, count each side's checks. The third one wins at once, like a \
                 mate.",
        task: Task::Run(games::three_check),
    },
    Check {
        stage: 3,
        name: "mate in one",
        promise: "mates when it can",
        advice: "Score a position without moves as a mate or a stalemate, and a quicker mate higher than \
                 a slower one.",
        task: Task::Puzzles(&[
            best("f3 e5 g4", "Qh4#", "mates"),
            best("e4 e5 Bc4 Nc6 Qh5 Nf6", "Qxf7#", "mates"),
            best("e4 c6 d4 d5 Nc3 dxe4 Nxe4 Nd7 Qe2 Ngf6", "Nd6#", "mates"),
        ]),
    },
    Check {
        stage: 3,
        name: "free piece",
        promise: "takes a queen that is left to be taken",
        advice: "Count the material from the side of the player to move, and change the sign at each ply.",
        task: Task::Puzzles(&[
            best("e4 e5 Nf3 Qg5", "Nxg5", "wins the queen"),
            best("e4 d5 Qg4", "Bxg4", "wins the queen"),
        ]),
    },
    Check {
        stage: 3,
        name: "defence",
        promise: "sees its opponent's reply",
        advice: "Search at least two plies, and assume that the opponent plays the reply that is worst \
                 for you.",
        task: Task::ChessPuzzles(&[
            Puzzle { setup: "e4 e5 Qh5 Nc6", goal: Goal::Avoid(&["Qxe5+", "Qxf7+", "Qxh7"]) },
            Puzzle { setup: "e4 e5 Bc4 Nc6 Qh5", goal: Goal::Survive },
            Puzzle { setup: "e4 e5 a3 Bc5 h3 Qh4", goal: Goal::Survive },
        ]),
    },
    Check {
        stage: 3,
        name: "fork",
        promise: "wins a piece with a double attack",
        advice: "Search at least three plies. If minimax finds the move and alpha-beta does not, look at \
                 the bounds that you pass down.",
        task: Task::ChessPuzzles(&[best("d4 Nf6 Bg5 c6 e3", "Qa5+", "wins the bishop on g5")]),
    },
    Check {
        stage: 3,
        name: "mate in two",
        promise: "gives up material to mate in two",
        advice: "Search at least three plies, and notice a mate at the last of them too.",
        task: Task::ChessPuzzles(&[best("e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1", "Bxf7+", "mates in two")]),
    },
    Check {
        stage: 3,
        name: "clock",
        promise: "moves before its time runs out",
        advice: "`time N` gives your clock in hundredths of a second. Deepen one ply at a time, and stop \
                 when a small part of it is used.",
        task: Task::Run(features::clock),
    },
    Check {
        stage: 3,
        name: "analyze",
        promise: "analyses without moving",
        advice: "After `analyze`, print thinking lines and no move until `exit`. Or declare analyze=0.",
        task: Task::Run(features::analyze),
    },
    Check {
        stage: 3,
        name: "beats random",
        promise: "beats a random mover with both colours",
        advice: "Check that unmaking a move restores everything, and that the search returns the move \
                 with the best score.",
        task: Task::Run(games::beats_random),
    },
];

/// Sam Loyd's stalemate in ten moves.
const LOYDS_STALEMATE: &str =
    "e3 a5 Qh5 Ra6 Qxa5 h5 Qxc7 Rah6 h4 f6 Qxd7+ Kf7 Qxb7 Qd3 Qxb8 Qh7 Qxc8 Kg6 Qe6";

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grader::exam::play_through;
    use logic::game::Game;
    use logic::notation::{MoveError, read_move};
    use logic::variants::{Position, Variant};

    /// A result that followed the engine's move would be mistaken for an answer in the next try.
    #[test]
    fn baits_are_illegal_and_no_answer_to_a_trap_ends_the_game() {
        for check in SYLLABUS {
            let (Task::Traps(traps) | Task::PawnTraps(traps)) = check.task else { continue };
            for (trap, variant) in
                traps.iter().flat_map(|trap| [(trap, Variant::Chess), (trap, Variant::ThreeCheck)])
            {
                let (game, setup) = (trap.game(variant), trap.setup);
                let (position, moves) = (game.position(), game.position().legal_moves());
                assert!(!moves.is_empty(), "{setup}");
                assert!(moves.iter().all(|&mv| position.after(mv).unwrap().outcome().is_none()), "{setup}");
                let is_illegal = |bait| matches!(read_move(position, bait), Err(MoveError::Illegal(_)));
                assert!(trap.bait.is_none_or(is_illegal), "{setup}");
                match check.name {
                    "en passant" => assert!(moves.iter().all(|mv| mv.is_en_passant()), "{setup}"),
                    "promotion" => assert!(moves.iter().all(|mv| mv.promotion().is_some()), "{setup}"),
                    "every piece" => assert_eq!(moves.len(), 1, "{setup}"),
                    _ => {}
                }
            }
        }
    }

    #[test]
    fn every_puzzle_has_right_and_wrong_answers() {
        for check in SYLLABUS {
            let (Task::Puzzles(puzzles) | Task::ChessPuzzles(puzzles)) = check.task else { continue };
            for Puzzle { setup, goal } in puzzles {
                let game = play_through(Game::new(Variant::Chess), setup);
                let moves = game.position().legal_moves();
                let right = moves.iter().filter(|&&mv| goal.objection(&game, mv).is_none()).count();
                assert!(0 < right && right < moves.len(), "{setup}");
            }
        }
    }
}
