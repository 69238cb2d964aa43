//! The lines that we send in UCI.

use crate::options::{Entry, Widget};
use crate::output::MAX_PV_MOVES;
use logic::evaluator::WinRateModel;
use logic::link::Proposal;
use logic::models::Bound;
use logic::search::{Line, Report};

pub(super) fn option(entry: &Entry) -> String {
    let widget = match &entry.widget {
        Widget::Spin(value, range, _) => {
            format!("spin default {value} min {} max {}", range.start(), range.end())
        }
        Widget::Check(value, _) => format!("check default {value}"),
        Widget::Combo(value, choices) => {
            choices.iter().fold(format!("combo default {value}"), |line, (name, _)| line + " var " + name)
        }
        Widget::File(value, _) => {
            format!("string default {}", if value.is_empty() { "<empty>" } else { value })
        }
        Widget::Button(_) => "button".to_string(),
    };
    format!("option name {} type {widget}", entry.name)
}

pub(super) fn info(
    report: &Report<String>,
    rank: usize,
    variation: &Line<String>,
    shows_wdl: bool,
) -> String {
    let mut score = match variation.score.moves_to_mate() {
        Some(moves) => format!("mate {moves}"),
        None => format!("cp {}", variation.score.0),
    };
    score += match variation.bound {
        Bound::Exact => "",
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
    };
    if shows_wdl {
        let [win, draw, loss] = if report.is_solved {
            [1, 0, -1].map(|sign| 1000 * u32::from(variation.score.0.signum() == sign))
        } else {
            WinRateModel::SELF_PLAY.wdl(variation.score)
        };
        score += &format!(" wdl {win} {draw} {loss}");
    }
    let Report { depth, seldepth, nodes, hashfull, tablebase_hits, .. } = report;
    let (speed, time) = (report.nodes_per_second(), report.elapsed.as_millis());
    let moves = variation.moves[..variation.moves.len().min(MAX_PV_MOVES)].join(" ");
    format!(
        "info depth {depth} seldepth {seldepth} multipv {rank} score {score} nodes {nodes} nps {speed} \
         hashfull {hashfull} tbhits {tablebase_hits} time {time} pv {moves}"
    )
}

pub(super) fn best_move(proposal: &Proposal) -> String {
    match &proposal.ponder {
        Some(reply) => format!("bestmove {} ponder {reply}", proposal.text),
        None => format!("bestmove {}", proposal.text),
    }
}
