//! The transposition table that all threads share.
//!
//! An entry holds the whole position, so keys never collide, and a sequence lock, so a torn entry
//! is never believed. Nobody waits: a reader that meets a writer misses, and a second writer gives up.

use std::io;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use bytemuck::Zeroable;

use super::selectivity::{Draft, Selectivity};
use crate::board::kernel::Kernel;
use crate::board::{Bitboard, Board, Eval, Square};
use crate::memory::Pages;

/// A position's bounds, with the draft that found them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TtEntry {
    pub(super) lower: Eval,
    pub(super) upper: Eval,
    pub(super) draft: Draft,
    /// The latest best move, and the one before it.
    pub(super) moves: [Option<Square>; 2],
}

impl TtEntry {
    /// The result of a search between `alpha` and `beta`.
    #[inline(always)]
    pub(super) fn new(
        score: Eval,
        (alpha, beta): (Eval, Eval),
        draft: Draft,
        best: Square,
    ) -> TtEntry {
        TtEntry {
            lower: if score > alpha { score } else { -Eval::INFINITY },
            upper: if score < beta { score } else { Eval::INFINITY },
            draft,
            moves: [(score > alpha).then_some(best), None],
        }
    }

    /// The bound that says whether the score is above `alpha`, if there is one of that draft.
    #[inline(always)]
    pub(super) fn cutoff(&self, alpha: Eval, draft: Draft) -> Option<Eval> {
        if self.draft < draft {
            None
        } else if self.lower > alpha {
            Some(self.lower)
        } else {
            (self.upper <= alpha).then_some(self.upper)
        }
    }

    /// This entry, with what is still worth keeping of an older one for the same position.
    #[inline(always)]
    fn merged_with(mut self, old: TtEntry) -> TtEntry {
        if self.draft < old.draft {
            return TtEntry { moves: [old.moves[0].or(self.moves[0]), old.moves[1]], ..old };
        }
        // Selective searches can contradict each other; then the newer one stands.
        if self.draft == old.draft && old.lower <= self.upper && self.lower <= old.upper {
            (self.lower, self.upper) = (self.lower.max(old.lower), self.upper.min(old.upper));
        }
        let changed = self.moves[0].is_some() && self.moves[0] != old.moves[0];
        self.moves = if changed { [self.moves[0], old.moves[0]] } else { old.moves };
        self
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        let score = |eval: Eval| u64::from(eval.units() as u16);
        let square = |square: Option<Square>| square.map_or(64, |square| square as u64);
        score(self.lower)
            | score(self.upper) << 16
            | square(self.moves[0]) << 32
            | square(self.moves[1]) << 40
            | (self.draft.selectivity as u64) << 48
            | u64::from(self.draft.depth) << 56
    }

    #[inline(always)]
    fn unpack(bits: u64) -> TtEntry {
        let score = |bits: u64| Eval::from_units((bits as i16).into());
        let square = |bits: u64| (bits & 64 == 0).then(|| Square::wrapping(bits as u32));
        let selectivity = Selectivity::ALL[(bits >> 48) as usize % Selectivity::ALL.len()];
        TtEntry {
            lower: score(bits),
            upper: score(bits >> 16),
            draft: Draft { depth: (bits >> 56) as u32, selectivity },
            moves: [square(bits >> 32), square(bits >> 40)],
        }
    }
}

#[derive(Zeroable)]
struct TtSlot {
    /// Odd while the slot is being written.
    sequence: AtomicU32,
    /// The number of the search that wrote it.
    age: AtomicU32,
    mover: AtomicU64,
    opponent: AtomicU64,
    entry: AtomicU64,
}

impl TtSlot {
    /// The entry, unless the slot has been written since it had this `sequence`.
    #[inline(always)]
    fn entry_since(&self, sequence: u32) -> Option<TtEntry> {
        let entry = self.entry.load(Relaxed);
        fence(Acquire);
        (self.sequence.load(Relaxed) == sequence & !1).then(|| TtEntry::unpack(entry))
    }

    #[inline(always)]
    fn board(&self) -> Board {
        Board {
            mover: Bitboard(self.mover.load(Relaxed)),
            opponent: Bitboard(self.opponent.load(Relaxed)),
        }
    }
}

#[derive(Zeroable)]
#[repr(align(64))]
struct TtBucket([TtSlot; 2]);

pub(super) struct TranspositionTable {
    buckets: Pages<TtBucket>,
    /// The number of the current search.
    age: AtomicU32,
    /// Entries of searches before this one count as absent.
    oldest: AtomicU32,
}

impl TranspositionTable {
    pub(super) fn new(megabytes: usize) -> io::Result<TranspositionTable> {
        let buckets = megabytes.max(1).saturating_mul((1 << 20) / size_of::<TtBucket>());
        Ok(TranspositionTable { buckets: Pages::zeroed(buckets)?, age: 1.into(), oldest: 1.into() })
    }

    /// Lets the entries so far give way to new ones. No search may be running.
    pub(super) fn begin_search(&self) {
        if self.age.load(Relaxed) == u32::MAX {
            self.slots().for_each(|slot| slot.age.store(0, Relaxed));
            self.age.store(0, Relaxed);
            self.oldest.store(1, Relaxed);
        }
        self.age.fetch_add(1, Relaxed);
    }

    /// Empties the table without touching its memory. No search may be running.
    pub(super) fn forget(&self) {
        self.begin_search();
        self.oldest.store(self.age.load(Relaxed), Relaxed);
    }

    fn slots(&self) -> impl Iterator<Item = &TtSlot> {
        self.buckets.iter().flat_map(|bucket| &bucket.0)
    }

    /// Every entry that is not being written.
    pub(super) fn entries(&self) -> impl Iterator<Item = (Board, TtEntry)> {
        self.slots().filter_map(|slot| {
            let (sequence, board) = (slot.sequence.load(Acquire), slot.board());
            self.holds(slot, board).then(|| Some((board, slot.entry_since(sequence)?)))?
        })
    }

    #[inline(always)]
    fn bucket(&self, board: Board) -> &TtBucket {
        &self.buckets[board.slot(self.buckets.len())]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, kernel: impl Kernel, board: Board) {
        kernel.prefetch(self.bucket(board));
    }

    #[inline(always)]
    fn holds(&self, slot: &TtSlot, board: Board) -> bool {
        slot.board() == board && slot.age.load(Relaxed) >= self.oldest.load(Relaxed)
    }

    #[inline(always)]
    pub(super) fn probe(&self, board: Board) -> Option<TtEntry> {
        for slot in &self.bucket(board).0 {
            let sequence = slot.sequence.load(Acquire);
            if self.holds(slot, board) {
                return slot.entry_since(sequence);
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn store(&self, board: Board, entry: TtEntry) {
        let [first, second] = &self.bucket(board).0;
        let second_is_better = self.holds(second, board)
            || self.replacement_priority(second) < self.replacement_priority(first);
        let slot = if second_is_better && !self.holds(first, board) { second } else { first };
        let sequence = slot.sequence.load(Relaxed) & !1;
        if slot.sequence.compare_exchange(sequence, sequence + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let entry = match self.holds(slot, board) {
            true => entry.merged_with(TtEntry::unpack(slot.entry.load(Relaxed))),
            false => entry,
        };
        slot.age.store(self.age.load(Relaxed), Relaxed);
        slot.mover.store(board.mover.0, Relaxed);
        slot.opponent.store(board.opponent.0, Relaxed);
        slot.entry.store(entry.pack(), Relaxed);
        slot.sequence.store(sequence.wrapping_add(2), Release);
    }

    /// Which slot to keep: the deeper one, less two plies for each search since it was written.
    #[inline(always)]
    fn replacement_priority(&self, slot: &TtSlot) -> i64 {
        let age = slot.age.load(Relaxed);
        let depth = i64::from(TtEntry::unpack(slot.entry.load(Relaxed)).draft.depth);
        if age < self.oldest.load(Relaxed) {
            i64::MIN
        } else {
            depth - 2 * i64::from(self.age.load(Relaxed) - age)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Position;

    fn above(discs: i32, depth: u32, best: Square) -> TtEntry {
        let score = Eval::whole(discs);
        TtEntry::new(score, (score - Eval::UNIT, score), Draft::midgame(depth), best)
    }

    #[test]
    fn the_deeper_result_stands_until_it_is_forgotten() {
        let (table, board) = (TranspositionTable::new(1).unwrap(), Position::START.board());
        table.store(board, above(1, 4, Square::D3));
        table.store(board, above(-2, 6, Square::F5));
        table.store(board, above(3, 5, Square::C4));
        let moves = [Some(Square::F5), Some(Square::D3)];
        assert_eq!(table.probe(board), Some(TtEntry { moves, ..above(-2, 6, Square::F5) }));
        assert_eq!(table.probe(board.pass()), None);
        table.forget();
        assert_eq!(table.probe(board), None);
    }

    #[test]
    fn a_selective_bound_never_cuts_off_an_exact_search() {
        let draft = |selectivity| Draft { depth: 20, selectivity };
        let entry = TtEntry { draft: draft(Selectivity::P99), ..above(4, 20, Square::A1) };
        assert_eq!(entry.cutoff(Eval::ZERO, draft(Selectivity::P95)), Some(Eval::whole(4)));
        assert_eq!(entry.cutoff(Eval::ZERO, draft(Selectivity::Exact)), None);
    }
}
