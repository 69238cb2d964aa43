//! The engine's options, as values. The controller has their names in each protocol.

use crate::book::BookError;
use crate::evaluator::nnue::NetworkError;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

/// One of the built-in evaluators.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum EvaluatorKind {
    Material,
    Classical,
    #[default]
    Nnue,
}

impl EvaluatorKind {
    /// All of them, the weakest first.
    pub const ALL: &[EvaluatorKind] =
        &[EvaluatorKind::Material, EvaluatorKind::Classical, EvaluatorKind::Nnue];

    /// The name in options and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            EvaluatorKind::Material => "material",
            EvaluatorKind::Classical => "classical",
            EvaluatorKind::Nnue => "nnue",
        }
    }
}

impl FromStr for EvaluatorKind {
    type Err = SettingError;

    fn from_str(name: &str) -> Result<EvaluatorKind, SettingError> {
        let kind = EvaluatorKind::ALL.iter().find(|kind| kind.name().eq_ignore_ascii_case(name));
        kind.copied().ok_or(SettingError::UnknownEvaluator)
    }
}

/// The current value of every option. [`Setting`] explains them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Settings {
    pub hash_megabytes: u32,
    pub threads: u32,
    pub level: u32,
    pub rating: u32,
    pub human_pace: bool,
    pub limit_strength: bool,
    pub elo: u32,
    pub seed: u64,
    pub evaluator: EvaluatorKind,
    pub resign: u32,
    pub multi_pv: u32,
    pub move_overhead: Duration,
    pub random: bool,
    pub own_book: bool,
    pub book_file: String,
    pub eval_file: String,
    pub syzygy_path: String,
    pub syzygy_probe_limit: u32,
}

#[allow(missing_docs)]
impl Settings {
    pub const HASH_MEGABYTES: RangeInclusive<u32> = 1..=1_048_576;
    pub const THREADS: RangeInclusive<u32> = 1..=512;
    pub const LEVELS: RangeInclusive<u32> = 0..=10;
    /// The ratings of levels 1 to 9.
    pub const LEVEL_RATINGS: [u32; 9] = [200, 550, 900, 1250, 1550, 1850, 2150, 2450, 2750];
    pub const ELO: RangeInclusive<u32> = Settings::LEVEL_RATINGS[0]..=Settings::LEVEL_RATINGS[8];
    pub const RATING: RangeInclusive<u32> = 0..=*Settings::ELO.end();
    pub const MULTI_PV: RangeInclusive<u32> = 1..=256;
    pub const SYZYGY_PROBE_LIMIT: RangeInclusive<u32> = 0..=crate::tablebase::MAX_PIECES as u32;

    /// The rating that has been chosen in place of the level.
    pub(crate) fn chosen_rating(&self) -> Option<u32> {
        let rating = (self.rating > 0).then_some(self.rating.max(*Settings::ELO.start()));
        self.limit_strength.then_some(self.elo).or(rating)
    }
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            hash_megabytes: 64,
            threads: 1,
            level: *Settings::LEVELS.end(),
            rating: 0,
            human_pace: true,
            limit_strength: false,
            elo: 1500,
            seed: 0,
            evaluator: EvaluatorKind::default(),
            resign: 0,
            multi_pv: 1,
            move_overhead: Duration::from_millis(30),
            random: false,
            own_book: true,
            book_file: String::new(),
            eval_file: String::new(),
            syzygy_path: String::new(),
            syzygy_probe_limit: *Settings::SYZYGY_PROBE_LIMIT.end(),
        }
    }
}

/// A change to one option.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// The size of the transposition table.
    HashMegabytes(u32),
    /// Clears the transposition table and the histories.
    ClearHash,
    /// The number of search threads. The search is deterministic only with one.
    Threads(u32),
    /// From 0, a random mover, to 10, full strength. It resets [`Setting::Rating`].
    Level(u32),
    /// A rating to play at in place of the level, or 0. One below level 1's is raised to that.
    Rating(u32),
    /// Under a clock against a person, a level takes a person's time over its moves.
    HumanPace(bool),
    /// Plays at the strength of [`Setting::Elo`], whatever the level.
    LimitStrength(bool),
    /// The rating for [`Setting::LimitStrength`], on or between the levels.
    Elo(u32),
    /// The seed of every random choice. With 0, each game gets a new one.
    Seed(u64),
    /// The static evaluation.
    Evaluator(EvaluatorKind),
    /// Resigns when this many centipawns down. With 0, never.
    Resign(u32),
    /// The number of principal variations.
    MultiPv(u32),
    /// The time reserved on each move for GUI and network lag.
    MoveOverhead(Duration),
    /// Full strength varies its first moves.
    Random(bool),
    /// Plays from the book.
    OwnBook(bool),
    /// A Polyglot book, or nothing for the built-in one.
    BookFile(String),
    /// A network file, or nothing for the built-in one.
    EvalFile(String),
    /// Folders of Syzygy tablebases, or nothing.
    SyzygyPath(String),
    /// The most pieces, kings included, for which tablebases are probed.
    SyzygyProbeLimit(u32),
}

/// Why an option could not be set. It keeps its old value, except that with `Tablebases` the usable files are loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum SettingError {
    #[error("{value} is not between {} and {}", range.start(), range.end())]
    OutOfRange { value: u32, range: RangeInclusive<u32> },
    #[error("the evaluators are material, classical and nnue")]
    UnknownEvaluator,
    #[error("cannot allocate {megabytes} MB of hash: {cause}")]
    Memory { megabytes: u32, cause: std::io::Error },
    #[error("cannot start {threads} threads: {cause}")]
    Threads { threads: u32, cause: std::io::Error },
    #[error("cannot use the network {path}: {cause}")]
    Network { path: String, cause: NetworkError },
    #[error(transparent)]
    Book(#[from] BookError),
    #[error("{0}")]
    Tablebases(String),
}
