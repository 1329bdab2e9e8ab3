//! Policy pruning: near the leaves, a move that the policy finds unlikely is not even evaluated.
//!
//! ```text
//! largest gap = base + per_ply * depth + per_sigma * (static evaluation - alpha) / sigma
//! ```
//!
//! So a node that is expected to fail high looks further for a way to do so.

use arrayvec::ArrayVec;

use super::params::SearchParams;
use super::worker::Worker;
use crate::board::{Bitboard, Board, Eval, Square};
use crate::eval::{Layers, LogitGap, Policy};

/// Openings recur in self-play, so there the policy has learned one move by heart, and is too sure
/// of it. Each empty beyond `OPENING_EMPTIES` adds this many hundredths of a logit.
const GAP_PER_OPENING_EMPTY: i32 = 120;
const OPENING_EMPTIES: usize = 47;

#[derive(Clone, Copy)]
pub(super) struct LikelyMove {
    pub(super) square: Square,
    pub(super) next: Board,
    pub(super) gap: LogitGap,
}

impl<K: Layers> Worker<'_, K> {
    /// The moves up to the gap `limit`, the likeliest first. Their cached evaluations are on their way.
    #[inline(always)]
    pub(super) fn likely_moves(
        &mut self,
        board: Board,
        moves: Bitboard,
        limit: LogitGap,
    ) -> ArrayVec<LikelyMove, { Policy::MAX_MOVES }> {
        let mut likely = ArrayVec::new();
        for (square, gap) in self.policy(board, moves).moves() {
            if gap > limit {
                break;
            }
            let next = self.kernel.play(board, square);
            self.data.prefetch(self.kernel, next);
            likely.push(LikelyMove { square, next, gap });
        }
        likely
    }
}

/// The largest gap that a null-window node tries. Its static evaluation is `lead` above alpha.
#[inline(always)]
pub(super) fn largest_gap(
    params: &SearchParams,
    board: Board,
    depth: u32,
    lead: Eval,
    sigma: Eval,
) -> LogitGap {
    let base = match depth {
        1 => params.frontier_gap(),
        _ => params.gap_base() + params.gap_per_ply() * depth as i32,
    };
    gap(board, base + lead.units() * params.gap_per_sigma() / sigma.units().max(1))
}

#[inline(always)]
pub(super) fn largest_pv_gap(params: &SearchParams, board: Board, depth: u32) -> LogitGap {
    gap(board, params.pv_gap_base() + params.pv_gap_per_ply() * depth as i32)
}

/// Never negative, so the likeliest move is always tried.
#[inline(always)]
fn gap(board: Board, hundredths: i32) -> LogitGap {
    let opening = board.empties().len().saturating_sub(OPENING_EMPTIES) as i32;
    LogitGap((hundredths + GAP_PER_OPENING_EMPTY * opening).max(0) * LogitGap::ONE / 100)
}
