//! The `--depth`, `--nodes` and `--time` flags of the commands that search many positions.

use logic::engine::Engine;
use logic::search::Limits;
use logic::settings::Setting;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Effort {
    /// Search each position to this depth; the result is deterministic
    #[arg(long, value_name = "D", conflicts_with = "time", value_parser = clap::value_parser!(u32).range(1..=100))]
    pub depth: Option<u32>,
    /// Search each position for N nodes; the result is deterministic
    #[arg(long, value_name = "N", conflicts_with_all = ["time", "depth"], value_parser = clap::value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
    /// Search each position for this many milliseconds
    #[arg(long, value_name = "MS", default_value_t = 200, value_parser = super::milliseconds())]
    time: u64,
}

impl Effort {
    pub fn time(&self) -> Option<Duration> {
        (self.depth.is_none() && self.nodes.is_none()).then(|| Duration::from_millis(self.time))
    }

    pub fn limits(&self) -> Limits {
        let limited = self.depth.map(Limits::depth).or(self.nodes.map(Limits::nodes));
        limited.unwrap_or(Limits::move_time(Duration::from_millis(self.time)))
    }

    /// An engine without move overhead, since no GUI is waiting.
    pub fn engine(&self) -> anyhow::Result<Engine> {
        let mut engine = Engine::new();
        engine.set(Setting::MoveOverhead(Duration::ZERO))?;
        engine.set(Setting::Seed(1))?;
        Ok(engine)
    }
}

impl std::fmt::Display for Effort {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (self.depth, self.nodes) {
            (Some(depth), _) => write!(f, "depth {depth}"),
            (_, Some(nodes)) => write!(f, "{nodes} nodes a position"),
            _ => write!(f, "{} ms a position", self.time),
        }
    }
}
