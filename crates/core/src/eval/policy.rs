//! The policy: how likely each legal move is to be the best, with none of them evaluated.

use super::parameters::LOGIT_ONE;
use crate::board::Square;

/// How much less likely a move is than the likeliest: `ln(p_top / p)`, in 32nds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LogitGap(pub(crate) i32);

impl LogitGap {
    pub(crate) const ONE: i32 = 32;
}

/// Yields the legal moves, the likeliest first, each with its gap.
pub(crate) struct Policy {
    /// By square, ten bits that fall as the logit rises, and then the square. The least is next.
    keys: [u16; Square::ALL.len()],
    /// The first move's logit, in a gap's units. Only differences between logits mean anything,
    /// so the keys count from this.
    origin: Option<i32>,
    /// The least key of all, once it is known.
    top: u16,
    /// Keys below this have been yielded.
    next: u16,
}

const NO_MOVE: u16 = u16::MAX;

impl Policy {
    pub(super) const EMPTY: Policy =
        Policy { keys: [NO_MOVE; _], origin: None, top: NO_MOVE, next: 0 };

    /// Adds a move, whose `logit` is in units of `LOGIT_ONE`.
    #[inline(always)]
    pub(super) fn add(&mut self, square: Square, logit: i32) {
        let logit = logit >> (LOGIT_ONE / LogitGap::ONE).ilog2();
        let rank = (512 + *self.origin.get_or_insert(logit) - logit).clamp(0, 1022);
        self.keys[square.index()] = rank as u16 * 64 + square as u16;
    }
}

impl Iterator for Policy {
    type Item = (Square, LogitGap);

    /// Most nodes want only the first few moves, so a minimum over vectors beats a sort.
    #[inline(always)]
    fn next(&mut self) -> Option<(Square, LogitGap)> {
        let mut least = u16::MAX;
        for key in self.keys {
            least = least.min(key.wrapping_sub(self.next));
        }
        let key = least.checked_add(self.next).filter(|&key| key != NO_MOVE)?;
        (self.top, self.next) = (self.top.min(key), key + 1);
        Some((Square::wrapping(key.into()), LogitGap((key / 64 - self.top / 64).into())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Square::*;

    #[test]
    fn gaps_do_not_depend_on_what_the_logits_have_in_common() {
        for common in [-1000, -20, 0, 20, 1000] {
            let mut policy = Policy::EMPTY;
            policy.add(C4, common * LOGIT_ONE);
            policy.add(D3, (common + 2) * LOGIT_ONE);
            assert_eq!(Vec::from_iter(policy), [(D3, LogitGap(0)), (C4, LogitGap(64))]);
        }
    }

    #[test]
    fn moves_come_by_falling_logit_and_wild_logits_lose_none() {
        let mut policy = Policy::EMPTY;
        for (square, logit) in [(C4, -1), (A1, 2), (H8, i32::MIN / LOGIT_ONE), (B2, 2), (D3, 0)] {
            policy.add(square, logit * LOGIT_ONE);
        }
        let expected = [(A1, 0), (B2, 0), (D3, 64), (C4, 96), (H8, 606)];
        assert_eq!(Vec::from_iter(policy), expected.map(|(square, gap)| (square, LogitGap(gap))));

        let mut policy = Policy::EMPTY;
        Square::ALL.into_iter().for_each(|square| policy.add(square, i32::MAX));
        assert!(policy.map(|(square, _)| square).eq(Square::ALL));
    }
}
