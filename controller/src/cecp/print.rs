//! The lines that we send in CECP.

use crate::connection::{MAX_MOVES_PER_LINE, Protocol};
use crate::options::{EngineOption, OptionType, Options};
use logic::link::PlayerInfo;
use logic::models::{Bound, Color, Outcome};
use logic::search::{Line, Progress, Report};
use std::time::Duration;

/// A mate in N moves is shown as this plus N.
const MATE: i32 = 100_000;

pub(super) fn features(player: &PlayerInfo, options: &Options) -> Vec<String> {
    let variants: Vec<&str> = player.variants.iter().map(|variant| variant.cecp_name()).collect();
    let mut features = vec![
        "done=0".to_string(),
        format!("{} variants=\"{}\"", name(player), variants.join(",")),
        "ping=1 setboard=1 usermove=1 playother=1 san=0 time=1 draw=1 reuse=1 colors=0".to_string(),
        "sigint=0 sigterm=0 debug=1 pause=1 highlight=1 xedit=1".to_string(),
        match player.settings {
            Some(_) => "analyze=1 exclude=1 nps=1 memory=1 smp=1 egt=\"syzygy\"".to_string(),
            None => "analyze=0 nps=0".to_string(),
        },
    ];
    // Each has a line to itself: xboard crashes on an option that follows a feature which it rejects.
    features.extend(options.announced_in(Protocol::Cecp).map(option));
    features.push("done=1".to_string());
    features.iter().map(|features| format!("feature {features}")).collect()
}

pub(super) fn name(player: &PlayerInfo) -> String {
    format!("myname=\"{}\"", player.name.replace('"', "'"))
}

fn option(option: &EngineOption) -> String {
    let kind = match &option.kind {
        OptionType::Spin(value, range, _) => format!("-spin {value} {} {}", range.start(), range.end()),
        OptionType::Check(value, _) => format!("-check {}", u8::from(*value)),
        OptionType::Combo(value, choices) => {
            let marked = |name: &str| if name == *value { format!("*{name}") } else { name.to_string() };
            format!(
                "-combo {}",
                choices.iter().map(|(name, _)| marked(name)).collect::<Vec<_>>().join(" /// ")
            )
        }
        OptionType::File(value, _) => format!("-file {value}"),
        OptionType::Text(_) => "-string ".to_string(),
        OptionType::Button(_) => "-button".to_string(),
    };
    format!("option=\"{} {kind}\"", option.name.replace(' ', ""))
}

fn centiseconds(time: Duration) -> u128 {
    time.as_millis() / 10
}

/// A score and its principal variation.
pub(super) struct ScoredPv {
    score: i32,
    text: String,
}

impl ScoredPv {
    pub fn of(line: &Line<String>) -> ScoredPv {
        let score = match line.score.moves_to_mate() {
            Some(moves) if moves > 0 => MATE + moves,
            Some(moves) => moves - MATE,
            None => line.score.0,
        };
        let bound = match line.bound {
            Bound::Exact => "",
            Bound::Lower => " !",
            Bound::Upper => " ?",
        };
        ScoredPv { score, text: line.moves[..line.moves.len().min(MAX_MOVES_PER_LINE)].join(" ") + bound }
    }

    pub fn game_over(outcome: Outcome, side_to_move: Color) -> ScoredPv {
        let score = outcome.winner.map_or(0, |winner| if winner == side_to_move { MATE } else { -MATE });
        ScoredPv { score, text: "game over".to_string() }
    }

    /// The line has none of the optional numbers, which would push the first move out of view in XBoard.
    pub fn line(&self, depth: u32, centiseconds: u128, nodes: u64) -> String {
        format!("{depth} {} {centiseconds} {nodes} {}", self.score, self.text)
    }

    /// A line with nines for its depth and nodes: no amount of search would change it.
    pub fn beyond_any_limit(&self, report: &Report<String>) -> String {
        self.line(999, centiseconds(report.elapsed), 999_999_999_999)
    }
}

pub(super) fn thinking(report: &Report<String>, line: &Line<String>) -> String {
    ScoredPv::of(line).line(report.depth, centiseconds(report.elapsed), report.nodes)
}

pub(super) fn progress(progress: &Progress, current: Option<&str>) -> String {
    let Progress { nodes, depth, moves_left, moves, .. } = progress;
    let line = format!("stat01: {} {nodes} {depth} {moves_left} {moves}", centiseconds(progress.elapsed));
    current.map_or(line.clone(), |current| format!("{line} {current}"))
}

/// A move in two legs takes a line for each, and the first ends in a comma.
pub(super) fn played(text: &str) -> Vec<String> {
    text.split_inclusive(',').map(|leg| format!("move {leg}")).collect()
}

pub(super) fn result(outcome: Outcome) -> String {
    format!("{} {{{outcome}}}", outcome.result())
}

pub(super) fn book(moves: &[(String, u32)]) -> Vec<String> {
    let total: u64 = moves.iter().map(|(_, weight)| u64::from(*weight)).sum();
    let share = |weight: u32| (100 * u64::from(weight) + total / 2) / total.max(1);
    let mut lines: Vec<String> =
        moves.iter().map(|(san, weight)| format!(" {san} {}%", share(*weight))).collect();
    if lines.is_empty() {
        lines.push(" no book moves".to_string());
    }
    lines.push(String::new());
    lines
}
