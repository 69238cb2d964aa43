//! The arguments that `check` and `grade` share.

use crate::grader::{LAST_STAGE, Selection, Settings, VARIANTS, check_names};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use logic::variants::Variant;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Rubric {
    /// Run the checks of this stage and the earlier ones [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(LAST_STAGE)))]
    stage: Option<u8>,
    /// Skip the check with this name; may be given several times
    #[arg(long, value_name = "NAME", hide_possible_values = true, value_parser = check())]
    skip: Vec<&'static str>,
    /// Count a check that is otherwise only advice; may be given several times
    #[arg(long, value_name = "NAME", hide_possible_values = true, value_parser = check())]
    require: Vec<&'static str>,
    /// The variant to grade [default: chess, unless the engine declares only another]
    #[arg(long, value_parser = PossibleValuesParser::new(VARIANTS.map(Variant::name)).try_map(|name| name.parse::<Variant>()))]
    variant: Option<Variant>,
    /// Time limit for each of the engine's answers
    #[arg(long, value_name = "SECONDS", default_value = crate::grader::DEFAULT_TIMEOUT, value_parser = crate::cli::engines::timeout)]
    timeout: Duration,
    /// Seed for the random moves of the engine's opponents
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

/// Reads the name of a check.
pub fn check() -> impl TypedValueParser<Value = &'static str> {
    PossibleValuesParser::new(check_names())
        .map(|name| check_names().find(|&known| known == name).unwrap_or_default())
}

impl Rubric {
    pub fn settings(&self) -> Settings {
        Settings { variant: self.variant, timeout: self.timeout, seed: self.seed }
    }

    pub fn selection(&self) -> Selection {
        let (skipped, required) = (self.skip.clone(), self.require.clone());
        Selection { stage: self.stage.unwrap_or(LAST_STAGE), only: Vec::new(), skipped, required }
    }
}
