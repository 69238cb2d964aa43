//! The lines that we send in CECP.

use crate::options::{Entry, Options, Widget};
use crate::output::MAX_PV_MOVES;
use logic::link::Profile;
use logic::models::{Bound, Color, Outcome};
use logic::search::{Line, Progress, Report};
use std::time::Duration;

/// A mate in N moves is shown as this plus N.
const MATE: i32 = 100_000;

pub(super) fn features(profile: &Profile, options: &Options) -> Vec<String> {
    let variants: Vec<&str> = profile.variants.iter().map(|variant| variant.cecp_name()).collect();
    let mut features = vec![
        "done=0".to_string(),
        format!("myname=\"{}\" variants=\"{}\"", profile.name.replace('"', "'"), variants.join(",")),
        "ping=1 setboard=1 usermove=1 playother=1 san=0 time=1 draw=1 reuse=1 colors=0".to_string(),
        "sigint=0 sigterm=0 debug=1 pause=1 highlight=1 xedit=1".to_string(),
        match profile.settings {
            Some(_) => "analyze=1 exclude=1 nps=1 memory=1 smp=1 egt=\"syzygy\"".to_string(),
            None => "analyze=0 nps=0".to_string(),
        },
    ];
    // Each has a line to itself: xboard crashes on an option that follows a feature which it rejects.
    features.extend(options.0.iter().filter(|entry| entry.is_in_cecp).map(option));
    features.push("done=1".to_string());
    features.iter().map(|features| format!("feature {features}")).collect()
}

fn option(entry: &Entry) -> String {
    let widget = match &entry.widget {
        Widget::Spin(value, range, _) => format!("-spin {value} {} {}", range.start(), range.end()),
        Widget::Check(value, _) => format!("-check {}", u8::from(*value)),
        Widget::Combo(value, choices) => {
            let marked = |name: &str| if name == *value { format!("*{name}") } else { name.to_string() };
            format!(
                "-combo {}",
                choices.iter().map(|(name, _)| marked(name)).collect::<Vec<_>>().join(" /// ")
            )
        }
        Widget::File(value, _) => format!("-file {value}"),
        Widget::Button(_) => "-button".to_string(),
    };
    format!("option=\"{} {widget}\"", entry.name.replace(' ', ""))
}

fn centiseconds(time: Duration) -> u128 {
    time.as_millis() / 10
}

/// A score, and the play that it rests on.
pub(super) struct ScoredPv {
    score: i32,
    text: String,
}

impl ScoredPv {
    pub fn of(variation: &Line<String>) -> ScoredPv {
        let score = match variation.score.moves_to_mate() {
            Some(moves) if moves > 0 => MATE + moves,
            Some(moves) => moves - MATE,
            None => variation.score.0,
        };
        let bound = match variation.bound {
            Bound::Exact => "",
            Bound::Lower => " !",
            Bound::Upper => " ?",
        };
        ScoredPv { score, text: variation.moves[..variation.moves.len().min(MAX_PV_MOVES)].join(" ") + bound }
    }

    pub fn game_over(outcome: Outcome, side_to_move: Color) -> ScoredPv {
        let score = outcome.winner.map_or(0, |winner| if winner == side_to_move { MATE } else { -MATE });
        ScoredPv { score, text: "game over".to_string() }
    }

    /// The line has none of the optional numbers, which would push the first move out of XBoard's sight.
    pub fn line(&self, depth: u32, centiseconds: u128, nodes: u64) -> String {
        format!("{depth} {} {centiseconds} {nodes} {}", self.score, self.text)
    }

    /// A line with nines for its depth and nodes: no amount of search would change it.
    pub fn beyond_any_limit(&self, report: &Report<String>) -> String {
        self.line(999, centiseconds(report.elapsed), 999_999_999_999)
    }
}

pub(super) fn thinking(report: &Report<String>, variation: &Line<String>) -> String {
    ScoredPv::of(variation).line(report.depth, centiseconds(report.elapsed), report.nodes)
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
