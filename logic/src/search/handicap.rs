//! Playing worse the way a person does: by misjudging positions, and by not seeing moves.
//!
//! Both are fixed by a hash, so that what is missed stays missed for the whole search.

use crate::models::Move;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Handicap {
    /// Evaluations are off by up to so many centipawns.
    pub noise: i32,
    /// The chance in a hundred of not seeing a move of average length.
    pub oversight: u32,
    pub seed: u64,
}

impl Handicap {
    fn roll(&self, subject: u64, sides: u32) -> u32 {
        fastrand::Rng::with_seed(subject ^ self.seed).u32(..sides)
    }

    #[inline(always)]
    pub(super) fn misjudgement(&self, key: u64) -> i32 {
        if self.noise == 0 { 0 } else { self.roll(key, 2 * self.noise as u32 + 1) as i32 - self.noise }
    }

    /// Long moves are missed most. The same move is missed in every line, as by someone who has not noticed it.
    #[inline(always)]
    pub(super) fn overlooks(&self, mv: Move) -> bool {
        const AVERAGE_LENGTH: u32 = 2;
        self.oversight != 0 && {
            let length = mv.origin().map_or(AVERAGE_LENGTH, |from| from.distance(mv.to()).into());
            self.roll(u64::from(mv.bits()), 100 * (AVERAGE_LENGTH + 3)) < self.oversight * (length + 3)
        }
    }
}
