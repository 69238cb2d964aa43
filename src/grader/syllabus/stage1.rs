//! Stage 1: the commands `xboard`, `new`, `force`, `go` and `quit`, and one pawn that advances, captures and
//! promotes. It waives features, en passant, castling and check.

use super::{Check, Task, baited};
use crate::grader::checks::{features, pawn, protocol, stray};

const REQUIRED: Check = Check::defaults(1, false, &["reply", "go"]);
const ADVICE: Check = Check::defaults(1, true, &["reply", "go"]);

pub const CHECKS: &[Check] = &[
    Check {
        name: "reply",
        needs: &[],
        on_pass: "answers White's move as Black",
        advice: "After `new` the engine plays Black. Answer each move with one line such as `move e7e5`, \
                 and flush it.",
        task: Task::Dialogue(protocol::answers_as_black),
        ..REQUIRED
    },
    Check {
        name: "go",
        needs: &[],
        on_pass: "takes the side to move on `go`, and keeps it",
        advice: "On `go`, move for the side whose turn it is, and go on playing that side. Unless you \
                 declare colors=0, xboard sends `white` or `black` before it.",
        task: Task::Dialogue(protocol::go),
        ..REQUIRED
    },
    Check {
        name: "force",
        needs: &["go"],
        on_pass: "follows both sides' moves in force mode without answering",
        advice: "After `force`, play the moves that arrive on your board, for both sides, and make none \
                 of your own until `go`.",
        task: Task::Dialogue(protocol::force),
        ..REQUIRED
    },
    Check {
        name: "change of sides",
        needs: &["reply", "force"],
        on_pass: "changes colour in the middle of a game",
        advice: "Keep whose turn it is apart from which side the engine plays. `force` means neither \
                 side, and `go` the side to move.",
        task: Task::Dialogue(protocol::change_of_sides),
        ..REQUIRED
    },
    Check {
        name: "new",
        needs: &["reply", "force"],
        on_pass: "starts a new game on `new`",
        advice: "On `new`, set up the start position, give White the move, leave force mode and play \
                 Black. Nothing of the game before may stay.",
        task: Task::Dialogue(protocol::new),
        ..REQUIRED
    },
    Check {
        name: "quit",
        needs: &["go"],
        on_pass: "exits on `quit`",
        advice: "On `quit`, stop any other threads and exit.",
        task: Task::Dialogue(protocol::quit),
        ..REQUIRED
    },
    Check {
        name: "stray output",
        needs: &["reply"],
        on_pass: "prints nothing that xboard could mistake for a command",
        advice: "xboard reads stderr too. Write debugging text to a file, or declare debug=1 and begin \
                 each such line with `#`.",
        task: Task::Dialogue(stray::misread_text),
        ..REQUIRED
    },
    Check {
        name: "pawn moves",
        needs: &["force"],
        on_pass: "moves its pawns legally",
        advice: "A pawn needs empty squares to go straight, and an enemy piece to go diagonally. It may \
                 go two squares only from its starting rank.",
        task: Task::PawnTraps(&[
            baited("Nf3 Nc6", "f2f4"),
            baited("e4 e5", "e4e5"),
            baited("a3 e6 h3", "e6e4"),
            baited("h4 a5 h5 a4 h6 a3", "h6h7"),
            baited("e4 d5 exd5", "d5d4"),
            baited("d4 e5 a3 exd4", "d4d5"),
        ]),
        ..REQUIRED
    },
    Check {
        name: "pawn capture",
        on_pass: "captures with a pawn, with either colour",
        advice: "A pawn captures one square diagonally ahead. Resign only when the pawn that you moved \
                 last can neither advance nor capture.",
        task: Task::Games(pawn::captures),
        ..REQUIRED
    },
    Check {
        name: "pawn promotion",
        needs: &["pawn capture"],
        on_pass: "promotes a pawn, with either colour",
        advice: "A pawn that reaches the last rank becomes a queen: `move c7d8q`. Resign only when the \
                 pawn that you moved last has no move.",
        task: Task::Games(pawn::promotes),
        ..REQUIRED
    },
    Check {
        name: "resign",
        on_pass: "moves or resigns when its pawn is taken or blocked",
        advice: "When you have no legal move that you know how to make, print `resign`.",
        task: Task::Games(pawn::resigns),
        ..REQUIRED
    },
    Check {
        name: "pawn games",
        on_pass: "plays legal moves until it resigns",
        advice: "Follow every move of the opponent on your board, and notice when it takes your pawn.",
        task: Task::Games(pawn::games),
        ..REQUIRED
    },
    Check {
        name: "handshake",
        on_pass: "declares its features and ends them with done=1",
        advice: "Answer `protover 2` with a line such as `feature sigint=0 done=1`, and flush it. If it \
                 lists `variants`, the graded one must be among them.",
        task: Task::Run(protocol::handshake),
        ..ADVICE
    },
    Check {
        name: "machine white",
        on_pass: "starts a new game as White",
        advice: "New Game and then Machine White send `go` with no `force` before it. Move on every `go`.",
        task: Task::Dialogue(protocol::machine_white),
        ..ADVICE
    },
    Check {
        name: "result",
        needs: &["new"],
        on_pass: "plays another game after `result`",
        advice: "After `result`, wait for `new`. An engine that needs a fresh process for each game must \
                 declare reuse=0.",
        task: Task::Dialogue(protocol::result),
        ..ADVICE
    },
    Check {
        name: "unknown commands",
        on_pass: "ignores commands that it does not know",
        advice: "Ignore a command that you do not know, or answer `Error (unknown command): ...`. Never \
                 read it as a move.",
        task: Task::Dialogue(protocol::unknown_commands),
        ..ADVICE
    },
    Check {
        name: "flood",
        on_pass: "prints no more than xboard can read",
        advice: "xboard reads every line, on your clock. Write debugging text to a file.",
        task: Task::Run(stray::flood),
        ..ADVICE
    },
    Check {
        name: "sigint",
        on_pass: "survives xboard's interrupt signal",
        advice: "Declare `feature sigint=0`, and xboard will not send the signal.",
        task: Task::Run(features::sigint),
        ..ADVICE
    },
    Check {
        name: "ping",
        on_pass: "answers `ping` in its turn",
        advice: "Answer `ping N` with `pong N`, but only when every earlier command is done, its move \
                 included.",
        task: Task::Run(features::ping),
        ..ADVICE
    },
    Check {
        name: "interruption",
        needs: &["new", "ping"],
        on_pass: "prints no late move after `force`",
        advice: "When `force` arrives during a search, print the move or drop it before you answer the \
                 next `ping`.",
        task: Task::Run(features::interruption),
        ..ADVICE
    },
];
