//! Times perft implementations in interleaved rounds, on one thread without a hash table, and prints their speeds.
//!
//! Each argument adds an external one: a shell command in which `{depth}` and `{fen}` are filled in.

use dyad::perft::{Counter, Method, PerftOptions};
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

/// Runs a perft of a FEN to a depth, and returns every number in its output. One must be the right count.
type Perft = Box<dyn Fn(&str, u32) -> Vec<u128>>;

fn dyad(method: Method, variant: Variant, fen: &str, depth: u32) -> u128 {
    let mut counter = Counter::new(PerftOptions { method, ..PerftOptions::default() }).unwrap();
    counter.count(&AnyPosition::from_fen(variant, fen).unwrap(), depth).unwrap().nodes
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

fn external(command: String) -> Perft {
    Box::new(move |fen, depth| {
        let line = command.replace("{depth}", &depth.to_string()).replace("{fen}", &format!("'{fen}'"));
        let output = Command::new("sh").args(["-c", &line]).output().expect("there is a shell");
        let text = String::from_utf8_lossy(&output.stdout).replace([',', '_', '\''], "");
        text.split(|letter: char| !letter.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
    })
}

/// Million nodes per second.
fn speed(name: &str, nodes: u128, perft: impl FnOnce() -> Vec<u128>) -> f64 {
    let started = Instant::now();
    assert!(perft().contains(&nodes), "{name} does not count {nodes} nodes");
    nodes as f64 / 1e6 / started.elapsed().as_secs_f64()
}

fn main() {
    // The name, whether it is slow and so goes one ply less, and the function.
    let mut perfts: Vec<(String, bool, Perft)> = vec![
        ("cozy-chess".into(), true, Box::new(|fen, depth| vec![cozy(&fen.parse().unwrap(), depth).into()])),
        ("Stockfish".into(), true, external(STOCKFISH.into())),
    ];
    for command in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        perfts.push((command.clone(), false, external(command)));
    }
    for method in Method::available() {
        let perft: Perft = Box::new(move |fen, depth| vec![dyad(method, Variant::Chess, fen, depth)]);
        perfts.push((format!("Dyad, {method}"), matches!(method, Method::MakeUnmake | Method::Bulk), perft));
    }
    let nodes = POSITIONS
        .map(|(_, fen, depth)| [0, 1].map(|less| dyad(Method::fastest(), Variant::Chess, fen, depth - less)));
    let octad = || dyad(Method::Bulk, Variant::Octad, Variant::Octad.start_fen(), OCTAD_DEPTH);
    let (octad_nodes, mut octad_best) = (octad(), 0.0_f64);

    let mut best = vec![[0.0_f64; 3]; perfts.len()];
    for round in 1..=ROUNDS {
        eprintln!("round {round} of {ROUNDS}");
        for (column, (_, fen, depth)) in POSITIONS.into_iter().enumerate() {
            for ((name, is_slow, perft), best) in perfts.iter().zip(&mut best) {
                let (nodes, depth) = (nodes[column][usize::from(*is_slow)], depth - u32::from(*is_slow));
                best[column] = best[column].max(speed(name, nodes, || perft(fen, depth)));
            }
        }
        octad_best = octad_best.max(speed("Octad", octad_nodes, || vec![octad()]));
    }

    let means: Vec<f64> = best.iter().map(|speeds| speeds.iter().product::<f64>().cbrt()).collect();
    println!("Million nodes per second, best of {ROUNDS}, and ratios of the geometric means");
    let [first, second, third] = POSITIONS.map(|position| position.0);
    println!("{first:>10} {second:>10} {third:>10} {:>10} {:>10}", "x cozy", "Dyad's x");
    for (((name, ..), [first, second, third]), mean) in perfts.iter().zip(&best).zip(&means) {
        let (to_cozy, ours_to_it) = (mean / means[0], means[means.len() - 1] / mean);
        println!("{first:10.0} {second:10.0} {third:10.0} {to_cozy:10.2} {ours_to_it:10.2}  {name}");
    }
    println!("{octad_best:10.0} {:21} {:10.2} {:10}  Dyad, Octad", "", octad_best / best[0][0], "");
}
