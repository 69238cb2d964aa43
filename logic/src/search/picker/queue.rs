//! A queue that hands out moves by descending score, without ever sorting them.
//!
//! A move and its score are packed into a sort key, and no two keys are equal. So the next move is the one with the
//! largest key below the last, which a few vector instructions find with no branch and no write.

use crate::containers::MAX_MOVES;
use crate::models::Move;
use arrayvec::ArrayVec;

/// The low bits of a key hold the move's index, and the next says whether it is a quiet check.
const CHECK: u32 = MAX_MOVES as u32;
const SCORE_UNIT: u32 = 2 * CHECK;
/// Added to the score, which is nearer to zero than this, so that every key is above `NONE`.
const OFFSET: i32 = 1 << 20;
const NONE: u32 = 0;
/// The number of keys that are compared at once.
const CHUNK: usize = 16;

pub(in crate::search) struct MoveQueue {
    moves: ArrayVec<Move, MAX_MOVES>,
    keys: ArrayVec<u32, { MAX_MOVES + CHUNK }>,
    /// The key of the next move.
    best: u32,
}

impl MoveQueue {
    #[inline(always)]
    pub fn new() -> MoveQueue {
        MoveQueue { moves: ArrayVec::new(), keys: ArrayVec::new(), best: NONE }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.moves.clear();
        self.keys.clear();
        self.best = NONE;
    }

    #[inline(always)]
    pub fn push(&mut self, mv: Move, score: i32, is_quiet_check: bool) {
        let key = (score + OFFSET) as u32 * SCORE_UNIT
            + u32::from(is_quiet_check) * CHECK
            + self.moves.len() as u32;
        self.best = self.best.max(key);
        self.moves.push(mv);
        self.keys.push(key);
    }

    /// Call after the last push: it pads the last chunk.
    #[inline(always)]
    pub fn close(&mut self) {
        let _ = self.keys.try_extend_from_slice(&[NONE; CHUNK]);
    }

    #[inline(always)]
    pub fn peek(&self) -> Option<Move> {
        self.moves.get((self.best % CHECK) as usize).copied().filter(|_| self.best != NONE)
    }

    /// The best move left, and its score. Of equal moves, a check comes first, and then the latest.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Move, i32)> {
        let picked = (self.peek()?, (self.best / SCORE_UNIT) as i32 - OFFSET);
        self.advance();
        Some(picked)
    }

    #[inline(always)]
    pub fn keep_only_checks(&mut self) {
        for chunk in self.keys.as_chunks_mut::<CHUNK>().0 {
            *chunk = chunk.map(|key| if key & CHECK == 0 { NONE } else { key });
        }
        if self.best != NONE && self.best & CHECK == 0 {
            self.advance();
        }
    }

    #[inline(always)]
    fn advance(&mut self) {
        let mut largest = [NONE; CHUNK];
        for chunk in self.keys[..self.moves.len() + CHUNK - 1].as_chunks::<CHUNK>().0 {
            for (largest, &key) in largest.iter_mut().zip(chunk) {
                *largest = if key < self.best { key } else { NONE }.max(*largest);
            }
        }
        self.best = largest.into_iter().fold(NONE, u32::max);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_the_order_that_sorting_would() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in (0..70).chain([MAX_MOVES as u16]) {
            let (mut queue, reach) = (MoveQueue::new(), random.choice([2, OFFSET - 1]).unwrap());
            let mut plain: Vec<_> =
                (1..=count).map(|bits| (random.i32(-reach..=reach), random.bool(), bits)).collect();
            for &(score, is_check, bits) in &plain {
                queue.push(Move::from_bits(bits).unwrap(), score, is_check);
            }
            queue.close();
            plain.sort();
            let checks_from = random.u16(..=count);
            for turn in 0..=count {
                if turn == checks_from {
                    queue.keep_only_checks();
                    plain.retain(|&(_, is_check, _)| is_check);
                }
                let expected = plain.pop().map(|(score, _, bits)| (bits, score));
                assert_eq!(queue.pop().map(|(mv, score)| (mv.bits(), score)), expected);
            }
        }
    }
}
