//! Stage 3: a search. The assignment judges it by games, so only what any search of two plies does counts here.

use super::{Check, Task};
use crate::grader::checks::puzzles::{Goal, Puzzle};
use crate::grader::checks::{features, games};
use logic::variants::Variant;

const REQUIRED: Check = Check { like: &["free piece"], ..Check::defaults(3, false, &["check"]) };
const ADVICE: Check = Check::defaults(3, true, &["free piece"]);

/// Where checks count or pieces return, other moves may be as good as a puzzle's answer.
fn is_chess(variant: Variant) -> bool {
    variant == Variant::Chess
}

const fn best(setup: &'static str, answer: &'static str, effect: &'static str) -> Puzzle {
    Puzzle { setup, goal: Goal::Play(answer, effect) }
}

const fn win(setup: &'static str) -> Puzzle {
    Puzzle { setup, goal: Goal::Win }
}

pub const CHECKS: &[Check] = &[
    Check {
        name: "free piece",
        like: &[],
        on_pass: "takes a queen that is left to be taken",
        advice: "Count the material from the side of the player to move, and change the sign at each ply.",
        task: Task::Puzzles(&[
            best("e4 e5 Nf3 Qg5", "Nxg5", "wins the queen"),
            best("e4 d5 Qg4", "Bxg4", "wins the queen"),
        ]),
        ..REQUIRED
    },
    Check {
        name: "mate in one",
        on_pass: "mates when it can",
        advice: "Score a position without moves as a mate or a stalemate, and a quicker mate higher than \
                 a slower one.",
        task: Task::Puzzles(&[
            win("f3 e5 g4"),
            win("e4 e5 Bc4 Nc6 Qh5 Nf6"),
            win("e4 c6 d4 d5 Nc3 dxe4 Nxe4 Nd7 Qe2 Ngf6"),
        ]),
        ..REQUIRED
    },
    Check {
        name: "third check",
        is_set_in: Variant::counts_checks,
        on_pass: "gives the third check when it can",
        advice: "Count each side's checks in the search too, and score the third like a mate.",
        task: Task::Puzzles(&[
            win("e4 e5 Bc4 Nc6 Bxf7+ Kxf7 Qh5+ g6"),
            win("e4 e5 Nc3 Bc5 a3 Bxf2+ Kxf2 Qh4+ g3"),
        ]),
        ..REQUIRED
    },
    Check {
        name: "defence",
        needs: &["free piece"],
        is_set_in: is_chess,
        on_pass: "sees its opponent's reply",
        advice: "Search at least two plies, and assume that the opponent plays the reply that is worst \
                 for you.",
        task: Task::Puzzles(&[Puzzle {
            setup: "e4 e5 Qh5 Nc6",
            goal: Goal::Avoid(&["Qxe5+", "Qxf7+", "Qxh7"]),
        }]),
        ..REQUIRED
    },
    Check {
        name: "beats random",
        on_pass: "beats a random mover with both colours",
        advice: "Check that unmaking a move restores everything, and that the search returns the move \
                 with the best score.",
        task: Task::Games(games::beats_random),
        ..REQUIRED
    },
    Check {
        name: "mate threat",
        needs: &["free piece", "mate in one"],
        on_pass: "parries the threat of a mate",
        advice: "Search at least two plies, and notice a mate at the last of them too.",
        task: Task::Puzzles(&[
            Puzzle { setup: "e4 e5 Bc4 Nc6 Qh5", goal: Goal::Survive },
            Puzzle { setup: "e4 e5 a3 Bc5 h3 Qh4", goal: Goal::Survive },
        ]),
        ..ADVICE
    },
    Check {
        name: "fork",
        is_set_in: is_chess,
        needs: &["defence"],
        on_pass: "wins a piece with a double attack",
        advice: "Search at least three plies. If minimax finds the move and alpha-beta does not, look at \
                 the bounds that you pass down.",
        task: Task::Puzzles(&[best("d4 Nf6 Bg5 c6 e3", "Qa5+", "wins the bishop on g5")]),
        ..ADVICE
    },
    Check {
        name: "mate in two",
        is_set_in: is_chess,
        needs: &["mate threat"],
        on_pass: "gives up material to mate in two",
        advice: "Search at least three plies, and notice a mate at the last of them too.",
        task: Task::Puzzles(&[best("e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1", "Bxf7+", "mates in two")]),
        ..ADVICE
    },
    Check {
        name: "clock",
        on_pass: "moves before its time runs out",
        advice: "`time N` gives your clock in hundredths of a second. Deepen one ply at a time, and stop \
                 when a small part of it is used.",
        task: Task::Run(features::clock),
        ..ADVICE
    },
    Check {
        name: "analyze",
        on_pass: "analyses without moving",
        advice: "After `analyze`, print thinking lines and no move until `exit`. Or declare analyze=0.",
        task: Task::Run(features::analyze),
        ..ADVICE
    },
];
