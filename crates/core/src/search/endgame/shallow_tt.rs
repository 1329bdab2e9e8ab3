//! Each thread's own transposition table, for the shallow endgame.

use bytemuck::Zeroable;

use crate::board::{Bitboard, Board, Discs};

const SLOTS: usize = 1 << 15;

/// Proven bounds for small endings. It is small enough to stay in the cache.
#[derive(Zeroable)]
pub(in crate::search) struct ShallowTt {
    /// A byte of each slot's hash. Most probes miss, and then never wait for the slot itself.
    tags: [u8; SLOTS],
    slots: [ShallowSlot; SLOTS],
    /// Slots of another epoch count as empty.
    epoch: u32,
}

#[derive(Clone, Copy, Zeroable)]
struct ShallowSlot {
    mover: u64,
    opponent: u64,
    epoch: u32,
    lower: i8,
    upper: i8,
    /// The bound that was asked about. Only training reads it.
    alpha: i8,
}

impl ShallowTt {
    /// Empties the table. A slot that outlasts every epoch is still true, so wrapping is harmless.
    pub(in crate::search) fn forget(&mut self) {
        self.epoch = self.epoch.wrapping_add(1);
    }

    /// The place of a board, and its tag.
    #[inline(always)]
    fn place(board: Board) -> (usize, u8) {
        // The top bits of a product are mixed well enough for so small a table.
        let mixed = board.mover.0.wrapping_mul(Board::HASH_MULTIPLIERS[0])
            ^ board.opponent.0.wrapping_mul(Board::HASH_MULTIPLIERS[1]);
        ((mixed >> (64 - SLOTS.ilog2())) as usize, (mixed >> (56 - SLOTS.ilog2())) as u8)
    }

    #[inline(always)]
    pub(super) fn cutoff(&self, board: Board, alpha: Discs) -> Option<Discs> {
        let (at, tag) = ShallowTt::place(board);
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
    pub(super) fn store(&mut self, board: Board, alpha: Discs, score: Discs) {
        let (lower, upper) = if score > alpha { (score, Discs::MAX) } else { (Discs::MIN, score) };
        let (at, tag) = ShallowTt::place(board);
        self.tags[at] = tag;
        self.slots[at] = ShallowSlot {
            mover: board.mover.0,
            opponent: board.opponent.0,
            epoch: self.epoch,
            lower: lower.get() as i8,
            upper: upper.get() as i8,
            alpha: alpha.get() as i8,
        };
    }

    /// The positions that failed high, each with that bound.
    pub(super) fn fail_highs(&self) -> impl Iterator<Item = (Board, Discs)> {
        let slots = self.slots.iter().filter(|it| it.epoch == self.epoch && it.lower > it.alpha);
        slots.map(|slot| {
            let board = Board { mover: Bitboard(slot.mover), opponent: Bitboard(slot.opponent) };
            (board, Discs::of(slot.alpha.into()))
        })
    }
}
