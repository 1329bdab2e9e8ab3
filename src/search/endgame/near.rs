//! The middle tier: a private table, and the fewest replies first.

use bytemuck::Zeroable;

use super::children::Children;
use super::last::MOST_EMPTIES;
use super::{WORST, opposite};
use crate::board::{Bitboard, Board, Discs};
use crate::eval::Layers;

use crate::search::worker::Worker;

/// Proven bounds for small endings. It is small enough to stay in the cache.
#[derive(Zeroable)]
pub(in crate::search) struct NearTable {
    slots: [Slot; 1 << 15],
    /// Slots of another epoch count as empty.
    epoch: u32,
}

#[derive(Clone, Copy, Zeroable)]
struct Slot {
    mover: u64,
    opponent: u64,
    epoch: u32,
    lower: i8,
    upper: i8,
}

impl NearTable {
    /// Empties the table. A slot that outlasts every epoch is still true, so wrapping is harmless.
    pub(in crate::search) fn forget(&mut self) {
        self.epoch = self.epoch.wrapping_add(1);
    }

    #[inline(always)]
    fn index(&self, board: Board) -> usize {
        // The top bits of a product are mixed well enough for so small a table.
        let mixed = board.mover.0.wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ board.opponent.0.wrapping_mul(0xd6e8_feb8_6659_fd93);
        (mixed >> (64 - self.slots.len().ilog2())) as usize
    }

    #[inline(always)]
    fn settles(&self, board: Board, alpha: Discs) -> Option<Discs> {
        let slot = &self.slots[self.index(board)];
        if (slot.mover, slot.opponent, slot.epoch) != (board.mover.0, board.opponent.0, self.epoch)
        {
            return None;
        }
        let (lower, upper) = (Discs::of(slot.lower.into()), Discs::of(slot.upper.into()));
        if lower > alpha { Some(lower) } else { (upper <= alpha).then_some(upper) }
    }

    #[inline(always)]
    fn store(&mut self, board: Board, alpha: Discs, score: Discs) {
        let (lower, upper) = if score > alpha { (score, Discs::MAX) } else { (Discs::MIN, score) };
        self.slots[self.index(board)] = Slot {
            mover: board.mover.0,
            opponent: board.opponent.0,
            epoch: self.epoch,
            lower: lower.get() as i8,
            upper: upper.get() as i8,
        };
    }
}

impl<K: Layers> Worker<'_, K> {
    /// The exact answer for a small ending. It is too quick to need stopping.
    #[inline(always)]
    pub(super) fn near_end(&mut self, board: Board, alpha: Discs) -> Discs {
        if board.empties().len() <= MOST_EMPTIES {
            return self.last_empties(board, alpha);
        }
        self.near(board, self.kernel.moves(board), alpha)
    }

    #[inline(always)]
    fn near(&mut self, board: Board, moves: Bitboard, alpha: Discs) -> Discs {
        self.kernel.call_with(
            self,
            board,
            moves,
            alpha,
            #[inline(always)]
            |this, board, moves, alpha| this.near_node(board, moves, alpha),
        )
    }

    #[inline(always)]
    fn near_node(&mut self, board: Board, moves: Bitboard, alpha: Discs) -> Discs {
        self.nodes += 1;
        if moves.is_empty() {
            return match self.kernel.moves(board.pass()) {
                Bitboard::EMPTY => board.final_score(),
                replies => -self.near(board.pass(), replies, opposite(alpha)),
            };
        }
        if let Some(score) = self.scratch.near.settles(board, alpha) {
            return score;
        }
        if let Some(score) = self.stability_cut(board, alpha) {
            return score;
        }

        let mut children = Children::NONE;
        children.fill(self.kernel, board, moves);
        let is_last = board.empties().len() == MOST_EMPTIES + 1;
        // Enhanced transposition cutoff: the table may already know a move that is good enough.
        for at in 0..if is_last { 0 } else { moves.len() } {
            if let Some(score) = self.scratch.near.settles(children.get(at).0, opposite(alpha))
                && -score > alpha
            {
                return -score;
            }
        }
        let (mut best, mut floor) = (WORST, 0);
        for _ in 0..moves.len() {
            let (next, replies) = children.next_best(&mut floor);
            best = best.max(-match is_last {
                true => self.last_five(next, replies, opposite(alpha)),
                false => self.near(next, replies, opposite(alpha)),
            });
            if best > alpha {
                break;
            }
        }
        self.scratch.near.store(board, alpha, best);
        best
    }
}
