//! The deepest entries of the table, which hold nearly all the work of a solve, in a form to keep.

use std::cmp::Reverse;

use bytemuck::{Pod, Zeroable};

use super::selectivity::{Draft, Selectivity};
use super::tt::{TranspositionTable, TtEntry};
use crate::board::{Bitboard, Board, Eval, Percent, Square};

const NO_MOVE: u8 = 64;

/// An entry as a checkpoint file holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct SavedEntry {
    mover: u64,
    opponent: u64,
    /// The lower and the upper, in 128ths of a disc.
    bounds: [i16; 2],
    depth: u8,
    /// In percent; 100 for a proof.
    confidence: u8,
    moves: [u8; 2],
}

impl SavedEntry {
    fn new(board: Board, TtEntry { lower, upper, draft, moves }: TtEntry) -> SavedEntry {
        SavedEntry {
            mover: board.mover.0,
            opponent: board.opponent.0,
            bounds: [lower, upper].map(|bound| bound.units() as i16),
            depth: draft.depth as u8,
            confidence: draft.selectivity.confidence().get(),
            moves: moves.map(|square| square.map_or(NO_MOVE, |square| square as u8)),
        }
    }

    /// Whether a search could have left it.
    pub fn is_sound(&self) -> bool {
        self.unpack().is_some()
    }

    fn unpack(&self) -> Option<(Board, TtEntry)> {
        let board = Board { mover: Bitboard(self.mover), opponent: Bitboard(self.opponent) };
        let [lower, upper] = self.bounds.map(|bound| Eval::from_units(bound.into()));
        let selectivity = Selectivity::of_confidence(Percent(self.confidence))?;
        let draft = Draft { depth: self.depth.into(), selectivity };
        let moves = self.moves.map(|at| Square::ALL.get(usize::from(at)).copied());
        let is_sound = self.mover & self.opponent == 0
            && usize::from(self.depth) <= board.empties().len()
            && [-Eval::INFINITY, lower, upper, Eval::INFINITY].is_sorted()
            && moves.iter().flatten().all(|&square| board.moves().contains(square));
        is_sound.then_some((board, TtEntry { lower, upper, draft, moves }))
    }
}

impl TranspositionTable {
    /// Up to `limit` of the deepest entries that may lie below `root`. A search may be running.
    pub(super) fn snapshot(&self, root: Board, limit: usize) -> Vec<SavedEntry> {
        let (mut kept, mut floor) = (Vec::new(), 0);
        let trim = |kept: &mut Vec<SavedEntry>| {
            kept.sort_unstable_by_key(|entry| Reverse(entry.depth));
            kept.truncate(limit);
        };
        for (board, entry) in self.entries() {
            if entry.draft.depth > floor && (board.empties() & !root.empties()).is_empty() {
                kept.extend(Some(SavedEntry::new(board, entry)).filter(SavedEntry::is_sound));
            }
            if kept.len() > 2 * limit {
                trim(&mut kept);
                floor = kept.last().map_or(floor, |entry| entry.depth.into());
            }
        }
        trim(&mut kept);
        kept
    }

    /// Takes back a snapshot. The deepest go in last, so that none of them is displaced.
    pub(super) fn restore(&self, snapshot: &[SavedEntry]) {
        for (board, entry) in snapshot.iter().rev().filter_map(SavedEntry::unpack) {
            self.store(board, entry);
        }
    }
}
