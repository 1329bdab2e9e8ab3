//! The middle tier: a private table, and the cheapest-looking move first.

use bytemuck::Zeroable;

use super::last::MOST_EMPTIES;
use super::{WORST, opposite};
use crate::board::{Bitboard, Board, Discs};
use crate::eval::Layers;

use crate::search::worker::Worker;

/// Up to this many empties, a rule of thumb ranks nearly as well as the model, and sooner.
const RULE_EMPTIES: usize = 8;
const SLOTS: usize = 1 << 15;

/// Proven bounds for small endings. It is small enough to stay in the cache.
#[derive(Zeroable)]
pub(in crate::search) struct NearTable {
    /// A byte of each slot's hash. Most probes miss, and then never wait for the slot itself.
    tags: [u8; SLOTS],
    slots: [Slot; SLOTS],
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
    /// The bound that was asked about. Only training reads it.
    alpha: i8,
}

impl NearTable {
    /// Empties the table. A slot that outlasts every epoch is still true, so wrapping is harmless.
    pub(in crate::search) fn forget(&mut self) {
        self.epoch = self.epoch.wrapping_add(1);
    }

    /// The place of a board, and its tag.
    #[inline(always)]
    fn place(board: Board) -> (usize, u8) {
        // The top bits of a product are mixed well enough for so small a table.
        let mixed = board.mover.0.wrapping_mul(Board::MIXERS[0])
            ^ board.opponent.0.wrapping_mul(Board::MIXERS[1]);
        ((mixed >> (64 - SLOTS.ilog2())) as usize, (mixed >> (56 - SLOTS.ilog2())) as u8)
    }

    #[inline(always)]
    fn settles(&self, board: Board, alpha: Discs) -> Option<Discs> {
        let (at, tag) = NearTable::place(board);
        let slot = &self.slots[at];
        if self.tags[at] != tag
            || (slot.mover, slot.opponent, slot.epoch)
                != (board.mover.0, board.opponent.0, self.epoch)
        {
            return None;
        }
        let (lower, upper) = (Discs::of(slot.lower.into()), Discs::of(slot.upper.into()));
        if lower > alpha { Some(lower) } else { (upper <= alpha).then_some(upper) }
    }

    #[inline(always)]
    fn store(&mut self, board: Board, alpha: Discs, score: Discs) {
        let (lower, upper) = if score > alpha { (score, Discs::MAX) } else { (Discs::MIN, score) };
        let (at, tag) = NearTable::place(board);
        self.tags[at] = tag;
        self.slots[at] = Slot {
            mover: board.mover.0,
            opponent: board.opponent.0,
            epoch: self.epoch,
            lower: lower.get() as i8,
            upper: upper.get() as i8,
            alpha: alpha.get() as i8,
        };
    }

    /// The positions that beat their bound, each with that bound.
    pub(super) fn successes(&self) -> impl Iterator<Item = (Board, Discs)> {
        let slots = self.slots.iter().filter(|it| it.epoch == self.epoch && it.lower > it.alpha);
        slots.map(|slot| {
            let board = Board { mover: Bitboard(slot.mover), opponent: Bitboard(slot.opponent) };
            (board, Discs::of(slot.alpha.into()))
        })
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

        let ply = board.empties().len() % self.scratch.children.len();
        let children = &mut self.scratch.children[ply];
        let mut rank = match ply {
            ..=RULE_EMPTIES => children.by_rule(self.kernel, board, moves),
            _ => children.by_model(self.kernel, self.shared.network.costs(), board, moves),
        };
        let is_last = ply == MOST_EMPTIES + 1;
        // Enhanced transposition cutoff: the table may already know a move that is good enough.
        for at in 0..if is_last { 0 } else { moves.len() } {
            let (next, _) = self.scratch.children[ply].get(at);
            if let Some(score) = self.scratch.near.settles(next, opposite(alpha))
                && -score > alpha
            {
                return -score;
            }
        }
        let mut best = WORST;
        for _ in 0..moves.len() {
            let (next, replies) = self.scratch.children[ply].get(rank.child());
            best = best.max(-match is_last {
                true => self.last_five(next, replies, opposite(alpha)),
                false => self.near(next, replies, opposite(alpha)),
            });
            if best > alpha {
                break;
            }
            rank = self.scratch.children[ply].after(rank);
        }
        self.scratch.near.store(board, alpha, best);
        best
    }
}
