//! What makes a scripted conversation repeatable: no real time, no second thread, no fresh seed.

use crate::link::Pace;
use crate::player::Player;
use crate::search::Limits;
use crate::settings::Setting;
use std::num::NonZeroU64;

/// Slow enough that a script rarely takes longer than its clocks say.
const SCRIPTED_NODES_PER_SECOND: NonZeroU64 = NonZeroU64::new(250_000).unwrap();
const SCRIPTED_SEED: u64 = 1;

impl Pace {
    pub(super) fn prepare(self, player: &mut dyn Player) {
        let Some(settings) = player.settings().filter(|_| self == Pace::Scripted) else { return };
        for setting in [Setting::Seed(settings.seed), Setting::Threads(settings.threads)] {
            if let Err(error) = player.set(self.setting(setting)) {
                log::warn!("the script may not be repeatable: {error}");
            }
        }
    }

    pub(super) fn setting(self, setting: Setting) -> Setting {
        match (self, setting) {
            (Pace::Scripted, Setting::Seed(0)) => Setting::Seed(SCRIPTED_SEED),
            (Pace::Scripted, Setting::Threads(2..)) => Setting::Threads(1),
            (_, setting) => setting,
        }
    }

    pub(super) fn limits(self, mut limits: Limits) -> Limits {
        if self == Pace::Scripted {
            limits.nodes_per_second.get_or_insert(SCRIPTED_NODES_PER_SECOND);
        }
        limits
    }

    /// After how many nodes a search that only a request could end is ended all the same.
    pub(super) fn node_cap(self, limits: &Limits) -> Option<u64> {
        (self == Pace::Scripted && limits.is_endless()).then_some(SCRIPTED_NODES_PER_SECOND.get())
    }
}
