//! The lines that we send in UCI.

use crate::connection::MAX_MOVES_PER_LINE;
use crate::options::{EngineOption, OptionType};
use logic::evaluator::WinRateModel;
use logic::link::Proposal;
use logic::models::Bound;
use logic::search::{Line, Report};

pub(super) fn option(option: &EngineOption) -> String {
    let kind = match &option.kind {
        OptionType::Spin(value, range, _) => {
            format!("spin default {value} min {} max {}", range.start(), range.end())
        }
        OptionType::Check(value, _) => format!("check default {value}"),
        OptionType::Combo(value, choices) => {
            choices.iter().fold(format!("combo default {value}"), |text, (name, _)| text + " var " + name)
        }
        OptionType::File(value, _) => {
            format!("string default {}", if value.is_empty() { "<empty>" } else { value })
        }
        OptionType::Text(_) => "string default <empty>".to_string(),
        OptionType::Button(_) => "button".to_string(),
    };
    format!("option name {} type {kind}", option.name)
}

pub(super) fn info(
    report: &Report<String>,
    rank: usize,
    line: &Line<String>,
    wdl: Option<WinRateModel>,
) -> String {
    let mut score = match line.score.moves_to_mate() {
        Some(moves) => format!("mate {moves}"),
        None => format!("cp {}", line.score.0),
    };
    score += match line.bound {
        Bound::Exact => "",
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
    };
    if let Some(model) = wdl {
        let [win, draw, loss] = if report.is_solved {
            [1, 0, -1].map(|sign| 1000 * u32::from(line.score.0.signum() == sign))
        } else {
            model.wdl(line.score)
        };
        score += &format!(" wdl {win} {draw} {loss}");
    }
    let Report { depth, seldepth, nodes, hashfull, tablebase_hits, .. } = report;
    let (speed, time) = (report.nodes_per_second(), report.elapsed.as_millis());
    let moves = line.moves[..line.moves.len().min(MAX_MOVES_PER_LINE)].join(" ");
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
