//! The one table of options. Both handshakes are printed from it, and both protocols set options through it.

use crate::connection::Protocol;
use crate::words;
use logic::link::PlayerInfo;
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
    /// True if the opponent is a person.
    Opponent(bool),
    /// The option only tells the GUI what we can do.
    Nothing,
}

/// An option's type with its default value, and the change that another value makes.
pub(crate) enum OptionType {
    Spin(u32, RangeInclusive<u32>, fn(u32) -> Setting),
    Check(bool, fn(bool) -> Change),
    Combo(&'static str, Vec<(&'static str, Change)>),
    File(String, fn(String) -> Setting),
    Text(fn(&str) -> Change),
    Button(Setting),
}

pub(crate) struct EngineOption {
    /// As UCI spells it. CECP leaves out the spaces.
    pub name: &'static str,
    pub kind: OptionType,
    /// The only protocol that announces it. The other has a command or an option of its own, or no use for it.
    pub only_in: Option<Protocol>,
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

pub(crate) struct Options(Vec<EngineOption>);

fn both(name: &'static str, kind: OptionType) -> EngineOption {
    EngineOption { name, kind, only_in: None }
}

fn uci(name: &'static str, kind: OptionType) -> EngineOption {
    EngineOption { name, kind, only_in: Some(Protocol::Uci) }
}

fn cecp(name: &'static str, kind: OptionType) -> EngineOption {
    EngineOption { name, kind, only_in: Some(Protocol::Cecp) }
}

/// In the order of a settings dialog: what a player wants first, and what a developer wants last.
fn player_options(settings: &Settings) -> Vec<EngineOption> {
    use OptionType::{Button, Check, Combo, File, Spin, Text};
    let evaluators =
        EvaluatorKind::ALL.iter().map(|&kind| (kind.name(), Change::Player(Setting::Evaluator(kind))));
    let seed = settings.seed.min(MAX_SPIN.into()) as u32;
    let overhead = |milliseconds: u32| Setting::MoveOverhead(Duration::from_millis(milliseconds.into()));
    vec![
        uci("Hash", Spin(settings.hash_megabytes, Settings::HASH_MEGABYTES, Setting::HashMegabytes)),
        uci("Threads", Spin(settings.threads, Settings::THREADS, Setting::Threads)),
        both("Level", Spin(settings.level, Settings::LEVELS, Setting::Level)),
        cecp("Rating", Spin(settings.rating, Settings::RATING, Setting::Rating)),
        uci(
            "UCI_LimitStrength",
            Check(settings.limit_strength, |on| Change::Player(Setting::LimitStrength(on))),
        ),
        uci("UCI_Elo", Spin(settings.elo, Settings::ELO, Setting::Elo)),
        both("Human Pace", Check(settings.human_pace, |on| Change::Player(Setting::HumanPace(on)))),
        both("Resign", Spin(settings.resign, 0..=10_000, Setting::Resign)),
        both("OwnBook", Check(settings.own_book, |on| Change::Player(Setting::OwnBook(on)))),
        both("BookFile", File(settings.book_file.clone(), Setting::BookFile)),
        both("MultiPV", Spin(settings.multi_pv, Settings::MULTI_PV, Setting::MultiPv)),
        both("Move Overhead", Spin(settings.move_overhead.as_millis() as u32, 0..=10_000, overhead)),
        uci("SyzygyPath", File(settings.syzygy_path.clone(), Setting::SyzygyPath)),
        both(
            "SyzygyProbeLimit",
            Spin(settings.syzygy_probe_limit, Settings::SYZYGY_PROBE_LIMIT, Setting::SyzygyProbeLimit),
        ),
        both("Seed", Spin(seed, 0..=MAX_SPIN, |seed| Setting::Seed(seed.into()))),
        both("Evaluator", Combo(settings.evaluator.name(), evaluators.collect())),
        both("EvalFile", File(settings.eval_file.clone(), Setting::EvalFile)),
        both("Clear Hash", Button(Setting::ClearHash)),
        // The value is a title, a rating, `human` or `computer`, and a name.
        uci("UCI_Opponent", Text(|value| Change::Opponent(value.split_whitespace().nth(2) == Some("human")))),
        uci("UCI_ShowWDL", Check(false, Change::ShowWdl)),
        uci("UCI_AnalyseMode", Check(false, Change::AnalyseMode)),
        uci("Ponder", Check(false, |_| Change::Nothing)),
    ]
}

impl Options {
    pub fn of(player: &PlayerInfo) -> Options {
        let mut options = player.settings.as_ref().map(player_options).unwrap_or_default();
        if player.variants.contains(&Variant::Chess960) {
            options.push(uci("UCI_Chess960", OptionType::Check(false, Change::Chess960)));
        }
        if player.variants.len() > 1 {
            let variants = player.variants.iter().map(|&variant| (variant.name(), Change::Variant(variant)));
            options.push(uci("UCI_Variant", OptionType::Combo(Variant::Chess.name(), variants.collect())));
        }
        Options(options)
    }

    /// The options that `protocol` announces.
    pub fn announced_in(&self, protocol: Protocol) -> impl Iterator<Item = &EngineOption> {
        self.0.iter().filter(move |option| option.only_in.is_none_or(|only| only == protocol))
    }

    /// What it means to give the option `name` this value. Case and spaces in the name do not matter.
    pub fn read(&self, name: &str, value: &str) -> Result<Change, OptionError> {
        let plain = |name: &str| name.split_whitespace().collect::<String>().to_lowercase();
        let wanted = plain(name);
        let option = self.0.iter().find(|option| plain(option.name) == wanted).ok_or(OptionError::Unknown)?;
        match &option.kind {
            OptionType::Spin(_, range, setting) => words::small_count(value)
                .filter(|number| range.contains(number) && !value.starts_with('-'))
                .map(|number| Change::Player(setting(number)))
                .ok_or(OptionError::Number(option.name, range.clone())),
            OptionType::Check(_, change) => match value.to_lowercase().as_str() {
                "true" | "1" => Ok(change(true)),
                "false" | "0" => Ok(change(false)),
                _ => Err(OptionError::Boolean(option.name)),
            },
            OptionType::Combo(_, choices) => {
                let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(value));
                let names = || choices.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
                chosen
                    .map(|(_, change)| change.clone())
                    .ok_or_else(|| OptionError::Choice(option.name, names()))
            }
            OptionType::File(_, setting) => {
                Ok(Change::Player(setting(if value == "<empty>" { "" } else { value }.to_string())))
            }
            OptionType::Text(change) => Ok(change(value)),
            OptionType::Button(setting) => Ok(Change::Player(setting.clone())),
        }
    }
}
