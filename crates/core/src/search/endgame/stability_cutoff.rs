//! The enhanced stability cutoff: a node fails high if some move leaves the mover enough stable discs.
//!
//! ```text
//! score >= 2 * (stable discs) - 64
//! ```
//!
//! Testing every move in one vector finds the cutoff that move ordering would often pass by.

use crate::board::kernel::{Kernel, Lanes};
use crate::board::stability::stable_discs;
use crate::board::{Bitboard, Board, Discs};
use crate::search::counters::{Attempt, ThreadCounters};
use crate::search::params::SearchParams;

/// The most discs that the mover can end with, and still not beat alpha.
#[derive(Clone, Copy)]
pub(in crate::search) struct DiscsToBeat(i32);

impl DiscsToBeat {
    #[inline(always)]
    pub(in crate::search) fn of(alpha: Discs) -> DiscsToBeat {
        DiscsToBeat((alpha.get() >> 1) + 32)
    }

    /// `None` if a cutoff is too unlikely to pay for the counting.
    #[inline(always)]
    pub(super) fn if_within_reach(
        params: &SearchParams,
        board: Board,
        alpha: Discs,
    ) -> Option<DiscsToBeat> {
        let (target, empties) = (DiscsToBeat::of(alpha), board.empties().len() as i32);
        let spare = params.stability_spare() + params.stability_spare_per_empty() * empties / 100;
        // Near a wipe-out a few stable discs settle it, and the mover never has many to spare.
        (board.mover.len() as i32 >= target.0 + spare.min(2 * target.0 - 4)).then_some(target)
    }

    /// Whether the move of some lane secures more.
    #[inline(always)]
    pub(super) fn is_beaten<L: Lanes>(self, board: Board, [played, flips]: [L; 2]) -> bool {
        stable_discs(flips ^ played ^ board.mover.0, played | !board.empties().0)
            .any_has_more(self.0)
    }

    /// Whether one of `moves` does.
    #[inline(always)]
    pub(in crate::search) fn is_beaten_by_any(
        self,
        kernel: impl Kernel,
        board: Board,
        mut moves: Bitboard,
    ) -> bool {
        loop {
            if self.is_beaten(board, kernel.flips_of_each(board, &mut moves)) {
                return true;
            }
            if moves.is_empty() {
                return false;
            }
        }
    }
}

#[inline(always)]
pub(super) fn has_stability_cutoff(
    kernel: impl Kernel,
    params: &SearchParams,
    counters: &ThreadCounters,
    board: Board,
    moves: Bitboard,
    alpha: Discs,
) -> bool {
    let Some(target) = DiscsToBeat::if_within_reach(params, board, alpha) else { return false };
    let is_cut = target.is_beaten_by_any(kernel, board, moves);
    counters.count(Attempt::Stability, is_cut);
    is_cut
}
