//! Policy pruning: near the leaves, a move that the policy finds unlikely is not even evaluated.
//!
//! ```text
//! largest gap = base + per_ply * (depth - 1) + per_sigma * (static evaluation - alpha) / sigma
//! ```
//!
//! So a node that is expected to fail high looks further for a way to do so.

use super::params::SearchParams;
use crate::board::{Board, Eval};
use crate::eval::LogitGap;

/// Openings recur in self-play, so there the policy has learned one move by heart, and is too sure
/// of it. Each empty beyond `OPENING_EMPTIES` adds this many hundredths of a logit.
const GAP_PER_OPENING_EMPTY: i32 = 120;
const OPENING_EMPTIES: usize = 47;

/// The largest gap that a null-window node tries. Its static evaluation is `lead` above alpha.
#[inline(always)]
pub(super) fn largest_gap(
    params: &SearchParams,
    board: Board,
    depth: u32,
    lead: Eval,
    sigma: Eval,
) -> LogitGap {
    gap(params, board, depth, lead.units() * params.gap_per_sigma() / sigma.units().max(1))
}

#[inline(always)]
pub(super) fn largest_pv_gap(params: &SearchParams, board: Board, depth: u32) -> LogitGap {
    gap(params, board, depth, params.gap_of_pv())
}

/// Never negative, so the likeliest move is always tried.
#[inline(always)]
fn gap(params: &SearchParams, board: Board, depth: u32, more: i32) -> LogitGap {
    let opening = board.empties().len().saturating_sub(OPENING_EMPTIES) as i32;
    let hundredths = params.gap_base()
        + params.gap_per_ply() * (depth as i32 - 1)
        + GAP_PER_OPENING_EMPTY * opening
        + more;
    LogitGap(hundredths.max(0) * LogitGap::ONE / 100)
}
