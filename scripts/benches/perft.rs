//! Times move counters in turns, on one thread and without a hash table, and prints their speeds and ratios.
//!
//! Each argument is another counter: a shell command in which `{depth}` and `{fen}` are filled in.

use dyad::perft::{Counter, Method, Options};
use logic::variants::{AnyPosition, Variant};
use std::process::Command;
use std::time::Instant;

const ROUNDS: usize = 3;
const POSITIONS: [(&str, &str, u32); 3] = [
    ("start", Variant::Chess.start_fen(), 7),
    ("Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 6),
    ("position 3", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 8),
];
const OCTAD_DEPTH: u32 = 10;
const STOCKFISH: &str = "printf 'position fen %s\\ngo perft %s\\n' {fen} {depth} | stockfish";

enum Contender {
    Ours(Method),
    Cozy,
    Outside(String),
}

impl Contender {
    fn name(&self) -> String {
        match self {
            Contender::Ours(method) => format!("Dyad, {method}"),
            Contender::Cozy => "cozy-chess".into(),
            Contender::Outside(command) if command == STOCKFISH => "Stockfish".into(),
            Contender::Outside(command) => command.clone(),
        }
    }

    /// The slow ones go a ply less, or a round would take several minutes.
    fn is_slow(&self) -> bool {
        match self {
            Contender::Ours(method) => matches!(method, Method::MakeUnmake | Method::Bulk),
            Contender::Cozy => true,
            Contender::Outside(command) => command == STOCKFISH,
        }
    }

    fn counts(&self, fen: &str, depth: u32, expected: u128) -> bool {
        match self {
            Contender::Ours(method) => ours(*method, Variant::Chess, fen, depth) == expected,
            Contender::Cozy => u128::from(cozy(&fen.parse().unwrap(), depth)) == expected,
            Contender::Outside(command) => {
                let line =
                    command.replace("{depth}", &depth.to_string()).replace("{fen}", &format!("'{fen}'"));
                let output = Command::new("sh").args(["-c", &line]).output().expect("there is a shell");
                let text = String::from_utf8_lossy(&output.stdout).replace([',', '_', '\''], "");
                text.split(|letter: char| !letter.is_ascii_digit())
                    .any(|number| number.parse() == Ok(expected))
            }
        }
    }
}

fn ours(method: Method, variant: Variant, fen: &str, depth: u32) -> u128 {
    let mut options = Options::default();
    options.method = method;
    Counter::new(options).unwrap().count(&AnyPosition::from_fen(variant, fen).unwrap(), depth).unwrap().nodes
}

fn cozy(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut nodes = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            nodes += moves.len() as u64;
        } else {
            for mv in moves {
                let mut next = board.clone();
                next.play_unchecked(mv);
                nodes += cozy(&next, depth - 1);
            }
        }
        false
    });
    nodes
}

/// Millions of leaves a second, if `count` gets the right number.
fn speed(leaves: u128, count: impl FnOnce() -> bool) -> Option<f64> {
    let started = Instant::now();
    count().then(|| leaves as f64 / 1e6 / started.elapsed().as_secs_f64())
}

fn main() -> Result<(), String> {
    let mut contenders = vec![Contender::Cozy, Contender::Outside(STOCKFISH.into())];
    contenders
        .extend(std::env::args().skip(1).filter(|argument| argument != "--bench").map(Contender::Outside));
    contenders
        .extend(Method::ALL.iter().copied().filter(|method| method.is_available()).map(Contender::Ours));
    let leaves = POSITIONS
        .map(|(_, fen, depth)| [0, 1].map(|less| ours(Method::fastest(), Variant::Chess, fen, depth - less)));
    let octad = || ours(Method::Bulk, Variant::Octad, Variant::Octad.start_fen(), OCTAD_DEPTH);
    let (octad_leaves, mut octad_best) = (octad(), 0.0_f64);

    let mut best = vec![[0.0_f64; 3]; contenders.len()];
    for round in 1..=ROUNDS {
        eprintln!("round {round} of {ROUNDS}");
        for (column, (name, fen, depth)) in POSITIONS.into_iter().enumerate() {
            for (contender, best) in contenders.iter().zip(&mut best) {
                let less = u32::from(contender.is_slow());
                let expected = leaves[column][less as usize];
                let speed = speed(expected, || contender.counts(fen, depth - less, expected));
                let wrong = || format!("{} does not count {expected} for {name}", contender.name());
                best[column] = best[column].max(speed.ok_or_else(wrong)?);
            }
        }
        octad_best = octad_best.max(speed(octad_leaves, || octad() == octad_leaves).unwrap_or_default());
    }

    let mean = |speeds: &[f64; 3]| speeds.iter().product::<f64>().cbrt();
    println!("Million leaves a second, best of {ROUNDS}, and ratios of the geometric means");
    let [first, second, third] = POSITIONS.map(|position| position.0);
    println!("{first:>10} {second:>10} {third:>10} {:>10} {:>10}", "x cozy", "Dyad's x");
    for (contender, speeds @ [first, second, third]) in contenders.iter().zip(&best) {
        let (to_cozy, ours_to_it) =
            (mean(speeds) / mean(&best[0]), mean(&best[best.len() - 1]) / mean(speeds));
        println!(
            "{first:10.0} {second:10.0} {third:10.0} {to_cozy:10.2} {ours_to_it:10.2}  {}",
            contender.name()
        );
    }
    println!("{octad_best:10.0} {:21} {:10.2} {:10}  Dyad, Octad", "", octad_best / best[0][0], "");
    Ok(())
}
