//! Tests of the search's internals.

use super::mate::{Solution, Solver};
use super::window::Window;
use super::worker::Worker;
use super::{Job, Limits, ThreadPool, TranspositionTable};
use crate::evaluator::AnyEvaluator;
use crate::generators::attacks;
use crate::models::Score;
use crate::notation::read_move;
use crate::variants::{Chess, Position};
use std::time::Duration;

fn with_worker<T>(position: &Chess, work: impl FnOnce(&mut Worker<Chess>) -> T) -> T {
    let job = Job {
        root_moves: &position.legal_moves(),
        limits: &Limits::default(),
        move_overhead: Duration::ZERO,
        multi_pv: 1,
        uses_helpers: false,
        tablebase: None,
        evaluator: &|_| AnyEvaluator::Material,
        finish_report: &|_| {},
    };
    let pool = ThreadPool::new(TranspositionTable::new(1).unwrap()).unwrap();
    pool.with_shared(job, |shared, data| Worker::run(position, shared, data, None, |worker| work(worker)))
}

fn play(worker: &mut Worker<Chess>, line: &str) -> usize {
    for (ply, text) in line.split(' ').enumerate() {
        worker.make(ply, read_move(&worker.position, text).unwrap(), 1);
    }
    line.split(' ').count()
}

#[test]
fn evasions_are_ordered_by_the_threats_of_their_own_position() {
    with_worker(&Chess::start(), |worker| {
        worker.root_depth = 6;
        worker.search::<true>(Window { alpha: -Score::INFINITE, beta: Score::INFINITE }, 6, 0, false, None);
        let ply = play(worker, "e4 d5 Bb5+");
        let (board, them) = (worker.position.board(), !worker.position.side_to_move());
        assert_eq!(worker.ordering(ply).threats.all, attacks::attacked_by(board, them, board.occupied()));
    });
}

#[test]
fn an_upcoming_repetition_raises_alpha_to_a_draw() {
    let start = Chess::from_fen("1n2k3/8/8/8/8/8/8/QN2K3 w - - 0 1").unwrap();
    for (line, can_repeat) in [
        ("Kd2 Kd7 Nc3 Nc6 Nb1", true),
        ("Kd2 Kd7 Nc3 Nc6 Ne4", false),
        ("Kd2 Kd7 Nc3 Nc6 Nb1 Kd6 Kd3", false),
    ] {
        with_worker(&start, |worker| {
            let ply = play(worker, line);
            let settled = worker.open_node::<false>(Window::above(Score(-500)), ply).break_value();
            assert_eq!(settled, can_repeat.then_some(Score::DRAW), "{line}");
        });
    }
}

#[test]
fn the_mate_solver_alone_finds_the_shortest_mate_and_no_shorter_one() {
    for (fen, moves) in [
        ("8/2pQ4/k6b/2K5/4R3/r7/8/8 w - - 0 1", 3),
        ("8/2R5/1B6/8/5pQ1/8/K3p3/3kn3 w - - 0 1", 3),
        // By zugzwang, by promoting to a rook because a queen stalemates, and by castling.
        ("k7/8/2K5/8/8/8/8/1R6 w - - 0 1", 2),
        ("8/k1P5/2K5/8/8/8/8/8 w - - 0 1", 2),
        ("4rkr1/4p1p1/8/8/8/8/8/4K2R w K - 0 1", 1),
    ] {
        let mut position = Chess::from_fen(fen).unwrap();
        let solve =
            |most| with_worker(&position, |worker| worker.solve_mate(&mut Solver::default(), most, u64::MAX));
        assert!(matches!(solve(moves - 1), Some(Solution::NoMate)), "{fen}");
        let Some(Solution::Mate(line)) = solve(moves + 1) else { panic!("no mate in {fen}") };
        assert_eq!(
            (line.score.moves_to_mate(), line.moves.len() as u32),
            (Some(moves as i32), 2 * moves - 1)
        );
        for mv in line.moves {
            position.make(mv);
        }
        assert!(position.in_check() && position.count_moves() == 0, "{fen}");
    }
}

#[test]
fn the_mate_solver_respects_the_fifty_move_rule() {
    for (clock, is_mate) in [(97, true), (98, false)] {
        let position = Chess::from_fen(&format!("k7/8/2K5/8/8/8/8/1R6 w - - {clock} 90")).unwrap();
        let solution =
            with_worker(&position, |worker| worker.solve_mate(&mut Solver::default(), 2, u64::MAX));
        assert_eq!(matches!(solution, Some(Solution::Mate(_))), is_mate);
    }
}
