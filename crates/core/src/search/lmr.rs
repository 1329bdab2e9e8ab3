//! Late-move reductions (LMR): a move that looks poor is first searched less deeply.
//!
//! The reduction grows with how far the move's ordering search fell short of alpha, not with its
//! place in the list. `Worker::search_move` searches it again in full if it beats alpha after all.

use super::params::SearchParams;
use crate::board::Eval;

/// `r = (shortfall / sigma + base) * depth / divisor`, at most `max` and `depth - 2`.
///
/// `sigma` is the standard error of the static evaluation against a search to `depth`.
#[inline(always)]
pub(super) fn late_move_reduction(
    params: &SearchParams,
    shortfall: Eval,
    sigma: Eval,
    depth: u32,
) -> u32 {
    // The upper limit only keeps the product within 32 bits.
    let sigmas =
        (shortfall.units() * 100 / sigma.units().max(1) + params.lmr_base()).clamp(0, 100_000);
    let plies = sigmas as u32 * depth / params.lmr_divisor();
    plies.min(depth - 2).min(params.lmr_max())
}
