//! Policy pruning: near the leaves, a move that the policy finds unlikely is not even evaluated.
//!
//! ```text
//! largest gap = 1.7 + 0.55 * (depth - 1) + 0.85 * (static evaluation - alpha) / sigma
//! ```
//!
//! So a node that is expected to fail high looks further for a way to do so.

use crate::board::{Board, Eval};
use crate::eval::LogitGap;

// The formula's terms, in hundredths of a logit.
const GAP_BASE: i32 = 170;
const GAP_PER_PLY: i32 = 55;
const GAP_PER_SIGMA: i32 = 85;
/// What a PV node has in place of the last term.
const GAP_OF_PV: i32 = 200;
/// Openings recur in self-play, so there the policy has learned one move by heart, and is too sure
/// of it. Each empty beyond `OPENING_EMPTIES` adds this.
const GAP_PER_OPENING_EMPTY: i32 = 120;
const OPENING_EMPTIES: usize = 47;

/// The largest gap that a null-window node tries. Its static evaluation is `lead` above alpha.
#[inline(always)]
pub(super) fn largest_gap(board: Board, depth: u32, lead: Eval, sigma: Eval) -> LogitGap {
    gap(board, depth, lead.units() * GAP_PER_SIGMA / sigma.units().max(1))
}

#[inline(always)]
pub(super) fn largest_pv_gap(board: Board, depth: u32) -> LogitGap {
    gap(board, depth, GAP_OF_PV)
}

/// Never negative, so the likeliest move is always tried.
#[inline(always)]
fn gap(board: Board, depth: u32, more: i32) -> LogitGap {
    let opening = board.empties().len().saturating_sub(OPENING_EMPTIES) as i32;
    let hundredths =
        GAP_BASE + GAP_PER_PLY * (depth as i32 - 1) + GAP_PER_OPENING_EMPTY * opening + more;
    LogitGap(hundredths.max(0) * LogitGap::ONE / 100)
}
