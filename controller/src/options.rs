//! The one table of options. Both handshakes are printed from it, and both protocols set options through it.

use crate::numbers;
use logic::link::Profile;
use logic::settings::{EvaluatorKind, Setting, Settings};
use logic::variants::Variant;
use std::ops::RangeInclusive;
use std::time::Duration;

/// GUIs keep a spin's value in a signed 32-bit integer.
const MAX_SPIN: u32 = i32::MAX as u32;

/// What setting an option does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Player(Setting),
    Chess960(bool),
    Variant(Variant),
    ShowWdl(bool),
    AnalyseMode(bool),
    /// The option only tells the GUI what we can do.
    Nothing,
}

/// An option's widget with its first value, and the change that another value makes.
pub(crate) enum Widget {
    Spin(u32, RangeInclusive<u32>, fn(u32) -> Setting),
    Check(bool, fn(bool) -> Change),
    Combo(&'static str, Vec<(&'static str, Change)>),
    File(String, fn(String) -> Setting),
    Button(Setting),
}

pub(crate) struct Entry {
    /// As UCI spells it. CECP leaves out the spaces.
    pub name: &'static str,
    pub widget: Widget,
    /// False if CECP has a command for it, or no use for it.
    pub is_in_cecp: bool,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum OptionError {
    #[error("unknown option")]
    Unknown,
    #[error("{0} takes a whole number from {min} to {max}", min = .1.start(), max = .1.end())]
    Number(&'static str, RangeInclusive<u32>),
    #[error("{0} is true or false, 1 or 0")]
    Boolean(&'static str),
    #[error("{0} is one of {1}")]
    Choice(&'static str, String),
}

pub(crate) struct Options(pub Vec<Entry>);

fn both(name: &'static str, widget: Widget) -> Entry {
    Entry { name, widget, is_in_cecp: true }
}

fn uci(name: &'static str, widget: Widget) -> Entry {
    Entry { name, widget, is_in_cecp: false }
}

fn player_entries(now: &Settings) -> Vec<Entry> {
    use Widget::{Button, Check, Combo, File, Spin};
    let evaluators =
        EvaluatorKind::ALL.iter().map(|&kind| (kind.name(), Change::Player(Setting::Evaluator(kind))));
    let seed = now.seed.min(MAX_SPIN.into()) as u32;
    let overhead = |milliseconds: u32| Setting::MoveOverhead(Duration::from_millis(milliseconds.into()));
    vec![
        uci("Hash", Spin(now.hash_megabytes, Settings::HASH_MEGABYTES, Setting::HashMegabytes)),
        uci("Threads", Spin(now.threads, Settings::THREADS, Setting::Threads)),
        both("Level", Spin(now.level, Settings::LEVELS, Setting::Level)),
        both("Seed", Spin(seed, 0..=MAX_SPIN, |seed| Setting::Seed(seed.into()))),
        both("Evaluator", Combo(now.evaluator.name(), evaluators.collect())),
        both("Resign", Spin(now.resign, 0..=10_000, Setting::Resign)),
        both("MultiPV", Spin(now.multi_pv, Settings::MULTI_PV, Setting::MultiPv)),
        both("Move Overhead", Spin(now.move_overhead.as_millis() as u32, 0..=10_000, overhead)),
        both("OwnBook", Check(now.own_book, |on| Change::Player(Setting::OwnBook(on)))),
        both("BookFile", File(now.book_file.clone(), Setting::BookFile)),
        both("EvalFile", File(now.eval_file.clone(), Setting::EvalFile)),
        uci("SyzygyPath", File(now.syzygy_path.clone(), Setting::SyzygyPath)),
        both(
            "SyzygyProbeLimit",
            Spin(now.syzygy_probe_limit, Settings::SYZYGY_PROBE_LIMIT, Setting::SyzygyProbeLimit),
        ),
        both("Clear Hash", Button(Setting::ClearHash)),
        uci("UCI_LimitStrength", Check(now.limit_strength, |on| Change::Player(Setting::LimitStrength(on)))),
        uci("UCI_Elo", Spin(now.elo, Settings::ELO, Setting::Elo)),
        uci("UCI_ShowWDL", Check(false, Change::ShowWdl)),
        uci("UCI_AnalyseMode", Check(false, Change::AnalyseMode)),
        uci("Ponder", Check(false, |_| Change::Nothing)),
    ]
}

impl Options {
    pub fn of(profile: &Profile) -> Options {
        let mut entries = profile.settings.as_ref().map(player_entries).unwrap_or_default();
        if profile.variants.contains(&Variant::Chess960) {
            entries.push(uci("UCI_Chess960", Widget::Check(false, Change::Chess960)));
        }
        if profile.variants.len() > 1 {
            let variants = profile.variants.iter().map(|&variant| (variant.name(), Change::Variant(variant)));
            entries.push(uci("UCI_Variant", Widget::Combo(Variant::Chess.name(), variants.collect())));
        }
        Options(entries)
    }

    /// What it means to give the option `name` this value. Case and spaces in the name do not matter.
    pub fn read(&self, name: &str, value: &str) -> Result<Change, OptionError> {
        let plain = |name: &str| name.split_whitespace().collect::<String>().to_lowercase();
        let wanted = plain(name);
        let entry = self.0.iter().find(|entry| plain(entry.name) == wanted).ok_or(OptionError::Unknown)?;
        match &entry.widget {
            Widget::Spin(_, range, setting) => numbers::small_count(value)
                .filter(|number| range.contains(number) && !value.starts_with('-'))
                .map(|number| Change::Player(setting(number)))
                .ok_or(OptionError::Number(entry.name, range.clone())),
            Widget::Check(_, change) => match value.to_lowercase().as_str() {
                "true" | "1" => Ok(change(true)),
                "false" | "0" => Ok(change(false)),
                _ => Err(OptionError::Boolean(entry.name)),
            },
            Widget::Combo(_, choices) => {
                let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(value));
                let names = || choices.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
                chosen
                    .map(|(_, change)| change.clone())
                    .ok_or_else(|| OptionError::Choice(entry.name, names()))
            }
            Widget::File(_, setting) => {
                Ok(Change::Player(setting(if value == "<empty>" { "" } else { value }.to_string())))
            }
            Widget::Button(setting) => Ok(Change::Player(setting.clone())),
        }
    }
}
