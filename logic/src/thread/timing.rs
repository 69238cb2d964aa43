//! What makes a scripted conversation repeatable: no real time, no second thread, no fresh seed.

use crate::link::Timing;
use crate::player::Player;
use crate::search::Limits;
use crate::settings::Setting;
use std::num::NonZeroU64;

/// Slow enough that a script rarely takes longer than its clocks say.
const SCRIPTED_NODES_PER_SECOND: NonZeroU64 = NonZeroU64::new(250_000).unwrap();
const SCRIPTED_SEED: u64 = 1;

impl Timing {
    pub(super) fn prepare(self, player: &mut dyn Player) {
        let Some(settings) = player.settings().filter(|_| self == Timing::Scripted) else { return };
        for setting in [Setting::Seed(settings.seed), Setting::Threads(settings.threads)] {
            if let Err(error) = player.set(self.setting(setting)) {
                log::warn!("the script may not be repeatable: {error}");
            }
        }
    }

    pub(super) fn setting(self, setting: Setting) -> Setting {
        match (self, setting) {
            (Timing::Scripted, Setting::Seed(0)) => Setting::Seed(SCRIPTED_SEED),
            (Timing::Scripted, Setting::Threads(2..)) => Setting::Threads(1),
            (_, setting) => setting,
        }
    }

    pub(super) fn limits(self, mut limits: Limits) -> Limits {
        if self == Timing::Scripted {
            limits.nodes_per_second.get_or_insert(SCRIPTED_NODES_PER_SECOND);
        }
        limits
    }

    /// The node limit for an infinite search, which a script cannot interrupt.
    pub(super) fn max_nodes(self, limits: &Limits) -> Option<u64> {
        (self == Timing::Scripted && limits.is_infinite()).then_some(SCRIPTED_NODES_PER_SECOND.get())
    }
}
