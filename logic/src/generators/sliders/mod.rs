//! Four ways to find where a bishop or rook is stopped. `cargo bench --bench sliders` compares them.
//!
//! Each module has a `bishop` and a `rook` function, which give the attacks up to and including the first
//! occupied square each way. [`rays`] is the oracle for the others.

pub mod hyperbola;
pub mod magic;
#[cfg(target_arch = "x86_64")]
pub mod pext;
pub mod rays;
mod tables;

// The engine uses PEXT where the build's processor has it in hardware. AMD before Zen 3, known by SSE4a without
// VAES, runs it in slow microcode.
#[cfg(not(all(
    target_feature = "bmi2",
    target_arch = "x86_64",
    any(not(target_feature = "sse4a"), target_feature = "vaes")
)))]
pub(super) use magic::{bishop, rook};
#[cfg(all(
    target_feature = "bmi2",
    target_arch = "x86_64",
    any(not(target_feature = "sse4a"), target_feature = "vaes")
))]
pub(super) use pext::{bishop, rook};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::models::{Bitboard, Square};

    /// Tries every arrangement of the blockers that matter, with and without all those that do not.
    fn agrees_with_rays(steps: rays::Steps, method: impl Fn(Square, Bitboard) -> Bitboard) {
        for from in Bitboard::FULL {
            let mask = rays::relevant_blockers(from, steps).0;
            let next = |&subset: &u64| Some(subset.wrapping_sub(mask) & mask).filter(|&next| next != 0);
            for blockers in std::iter::successors(Some(0), next) {
                for occupied in [Bitboard(blockers), Bitboard(blockers | !mask)] {
                    assert_eq!(
                        method(from, occupied),
                        rays::attacks(from, occupied, steps),
                        "{from}\n{occupied}"
                    );
                }
            }
        }
    }

    #[test]
    fn hyperbola_agrees_with_rays() {
        agrees_with_rays(rays::DIAGONAL, hyperbola::bishop);
        agrees_with_rays(rays::STRAIGHT, hyperbola::rook);
    }

    #[test]
    fn magics_agree_with_rays() {
        agrees_with_rays(rays::DIAGONAL, magic::bishop);
        agrees_with_rays(rays::STRAIGHT, magic::rook);
    }

    #[test]
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    fn pext_agrees_with_rays() {
        if !is_x86_feature_detected!("bmi2") {
            return eprintln!("skipped: this processor has no PEXT");
        }
        for (steps, slots) in [(rays::DIAGONAL, &tables::BISHOP_SLOTS), (rays::STRAIGHT, &tables::ROOK_SLOTS)]
        {
            // SAFETY: BMI2 was detected above.
            agrees_with_rays(steps, |from, occupied| unsafe {
                pext::look_up(&slots[from.index()], occupied)
            });
        }
    }
}
