//! The policy: how likely each legal move is to be the best, with none of them evaluated.

use bytemuck::Zeroable;

use super::parameters::LOGIT_ONE;
use crate::board::{Bitboard, Square};

/// How much less likely a move is than the likeliest: `ln(p_top / p)`, in 32nds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LogitGap(pub(crate) i32);

impl LogitGap {
    pub(crate) const ONE: i32 = 32;
}

const NO_MOVE: u16 = u16::MAX;
const SQUARES: u16 = Square::ALL.len() as u16;

/// The likeliest legal moves, in order, each as ten bits that fall as its logit rises and then its square.
#[derive(Clone, Copy, Zeroable)]
pub(crate) struct Policy([u16; Policy::MAX_MOVES]);

impl Policy {
    /// With a hash, this many moves fill a cache line. Real games almost never have more.
    pub(crate) const MAX_MOVES: usize = 28;

    /// A `logit` is in units of `LOGIT_ONE`.
    #[inline(always)]
    pub(super) fn new(moves: Bitboard, logit: impl Fn(Square) -> i32) -> Policy {
        // Only differences between logits mean anything, so the keys count from the first.
        let (mut keys, mut origin) = ([NO_MOVE; Square::ALL.len()], None);
        for (key, square) in keys.iter_mut().zip(moves) {
            let logit = logit(square) >> (LOGIT_ONE / LogitGap::ONE).ilog2();
            let rank = (512 + *origin.get_or_insert(logit) - logit).clamp(0, 1022);
            *key = rank as u16 * SQUARES + square as u16;
        }
        // Counting the lesser keys in a vector sorts with no branch to mispredict.
        let mut sorted = [NO_MOVE; Square::ALL.len()];
        for &key in &keys[..moves.len()] {
            let mut lesser = 0_u16;
            for other in keys {
                lesser += u16::from(other < key);
            }
            sorted[usize::from(lesser % SQUARES)] = key;
        }
        Policy(std::array::from_fn(|at| sorted[at]))
    }

    /// The moves, the likeliest first, each with its gap.
    #[inline(always)]
    pub(crate) fn moves(&self) -> impl Iterator<Item = (Square, LogitGap)> {
        let top = self.0[0] / SQUARES;
        let keys = self.0.iter().take_while(|&&key| key != NO_MOVE);
        keys.map(move |&key| (Square::wrapping(key.into()), LogitGap((key / SQUARES - top).into())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Square::*;

    fn ranked(logits: &[(Square, i32)]) -> Vec<(Square, i32)> {
        let logit = |square| logits.iter().find(|it| it.0 == square).unwrap().1 * LOGIT_ONE;
        let policy = Policy::new(logits.iter().map(|it| it.0).collect(), logit);
        policy.moves().map(|(square, gap)| (square, gap.0)).collect()
    }

    #[test]
    fn gaps_do_not_depend_on_what_the_logits_have_in_common() {
        for common in [-1000, -20, 0, 20, 1000] {
            assert_eq!(ranked(&[(C4, common), (D3, common + 2)]), [(D3, 0), (C4, 64)]);
        }
    }

    #[test]
    fn moves_come_by_falling_logit_and_wild_logits_lose_none() {
        let logits = [(C4, -1), (A1, 2), (H8, i32::MIN / LOGIT_ONE), (B2, 2), (D3, 0)];
        assert_eq!(ranked(&logits), [(A1, 0), (B2, 0), (D3, 64), (C4, 96), (H8, 510)]);
    }

    #[test]
    fn of_too_many_moves_the_likeliest_are_kept() {
        let logits = Square::ALL.map(|square| (square, i32::from(square == H8)));
        let found = ranked(&logits);
        assert_eq!((found.len(), found[0], found[1]), (Policy::MAX_MOVES, (H8, 0), (A1, 32)));
    }
}
