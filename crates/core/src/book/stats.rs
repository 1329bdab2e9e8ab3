//! Checking every value of a book against its children's.

use std::ops::Range;

use super::entry::BookValue;
use super::error::Error;
use super::graph::BookGraph;
use super::in_memory::MemoryBook;
use crate::board::Board;

/// What a check found in a book that is not damaged.
#[derive(Default)]
pub struct BookStats {
    /// The least and the greatest depth behind a value or a leaf that is not proven.
    pub depths: Option<(u8, u8)>,
    /// How many values are proven.
    pub proven: usize,
    /// Positions whose best move out of the book is not known.
    pub unsearched: Vec<Board>,
    /// How many values differ from their negamax back-up.
    pub outdated: usize,
}

impl BookStats {
    /// Adds the findings for another part of the book.
    pub fn add(&mut self, other: BookStats) {
        other.depths.into_iter().flat_map(<[u8; 2]>::from).for_each(|it| self.add_depth(it));
        self.proven += other.proven;
        self.unsearched.extend(other.unsearched);
        self.outdated += other.outdated;
    }

    fn add_depth(&mut self, depth: u8) {
        let (least, most) = self.depths.unwrap_or((depth, depth));
        self.depths = Some((least.min(depth), most.max(depth)));
    }
}

impl MemoryBook {
    /// Checks the whole book.
    #[cfg(any(test, fuzzing, feature = "testing"))]
    pub fn stats(&self) -> Result<BookStats, Error> {
        self.stats_of(0..self.len())
    }

    /// Checks the positions of a range, so that threads can share a book.
    pub fn stats_of(&self, part: Range<usize>) -> Result<BookStats, Error> {
        let mut stats = BookStats::default();
        for entry in &self.entries()[part] {
            let edges = self.edges(entry.board, entry.leaf)?;
            let differs = |best: BookValue| best.score() != entry.value.score();
            stats.unsearched.extend(edges.needs_search.then_some(entry.board));
            stats.outdated += usize::from(edges.value().is_some_and(differs));
            stats.proven += usize::from(entry.value.is_proven());
            let values = edges.leaf().map(|leaf| leaf.value).into_iter().chain([entry.value]);
            values.filter(|it| !it.is_proven()).for_each(|it| stats.add_depth(it.depth()));
        }
        Ok(stats)
    }

    /// The positions whose leaves are estimates from less than `depth`, the latest in a game first.
    pub fn shallower_than(&self, depth: u8) -> Vec<Board> {
        let entries = self.entries().iter();
        let shallow = entries
            .filter(|entry| entry.leaf.is_some_and(|leaf| leaf.value.is_shallower_than(depth)));
        let mut boards = Vec::from_iter(shallow.map(|entry| entry.board));
        boards.sort_by_key(|board| board.empties().len());
        boards
    }
}
