//! Late-move reductions (LMR): a move that looks poor is first searched less deeply.
//!
//! The reduction grows with how far the move's ordering search fell short of alpha, not with its
//! place in the list. `Worker::search_move` searches it again in full if it beats alpha after all.

use crate::board::Eval;

const MAX_REDUCTION: u32 = 4;

/// `r = (shortfall / sigma + 0.3) * (depth + 2) / 3`, at most 4 and at most `depth - 2`.
///
/// `sigma` is the standard error of the static evaluation against a search to `depth`.
#[inline(always)]
pub(super) fn late_move_reduction(shortfall: Eval, sigma: Eval, depth: u32) -> u32 {
    let hundredths = (shortfall.units() * 100 / sigma.units().max(1) + 30).max(0) as u32;
    (hundredths * (depth + 2) / 300).min(depth - 2).min(MAX_REDUCTION)
}
