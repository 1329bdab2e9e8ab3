//! A book held in memory, for the work that visits every position: merging, checking, exporting.

use std::io::{self, Write};

use super::built_in::BuiltInBook;
use super::entry::{self, BookEntry, Leaf};
use super::error::{BookFault, EntryFault, Error};
use super::graph::{self, BookGraph, Edge};
use super::parents::parents;
use super::probe::Book;
use super::{packed, sorted};
use crate::board::Board;

/// Every entry of a book, with a hash index.
#[derive(Default)]
pub struct MemoryBook {
    /// Canonical, and sorted by board.
    entries: Vec<BookEntry>,
    /// Indexes into `entries`, hashed with linear probing: a sixth of the memory of a map of boards.
    slots: Vec<u32>,
    /// The built-in book, if it is among the entries.
    base: Option<&'static BuiltInBook>,
}

const VACANT: u32 = u32::MAX;

impl MemoryBook {
    /// From canonical entries in any order. A position may come more than once.
    pub(super) fn new(entries: Vec<BookEntry>) -> Result<MemoryBook, Error> {
        let mut book = MemoryBook { entries, ..MemoryBook::default() };
        book.sort_and_dedup()?;
        Ok(book)
    }

    /// Reads a book to its end, which finds any damage in it.
    pub fn load(book: &Book) -> Result<MemoryBook, Error> {
        let mut loaded = MemoryBook::default();
        loaded.merge(book)?;
        Ok(loaded)
    }

    /// Adds the positions of another book. The values are then still to be backed up.
    pub fn merge(&mut self, book: &Book) -> Result<(), Error> {
        if let Some(file) = &book.file {
            let room = self.entries.try_reserve_exact(book.file_len() + book.base_entries().len());
            room.map_err(|_| file.error(BookFault::Memory(file.len() as u64)))?;
        }
        for (at, entry) in book.entries().enumerate() {
            let entry = entry?;
            if let Some(file) = book.file.as_ref().filter(|_| entry != entry.canonical()) {
                return Err(file.error(EntryFault::Order.at(at)));
            }
            self.entries.push(entry);
        }
        self.base = self.base.or(book.base());
        self.sort_and_dedup()
    }

    /// Sorts and indexes the entries. Of a position's duplicates, the better leaf is kept.
    fn sort_and_dedup(&mut self) -> Result<(), Error> {
        self.entries.sort_unstable_by_key(|entry| (entry.board, entry.value));
        self.rebuild_index();
        let count = self.entries.len();
        for at in (1..count).rev() {
            let [first, second] = [self.entries[at - 1], self.entries[at]];
            if first.board == second.board {
                let leaf = self.better_leaf(first.board, [first.leaf, second.leaf])?;
                self.entries[at - 1].leaf = leaf;
            }
        }
        self.entries.dedup_by_key(|entry| entry.board);
        if self.entries.len() < count {
            self.rebuild_index();
        }
        Ok(())
    }

    fn rebuild_index(&mut self) {
        self.slots.clear();
        self.slots.resize(2 * self.entries.len() + 1, VACANT);
        for at in 0..self.entries.len() {
            let slot = self.slot(self.entries[at].board);
            self.slots[slot] = at as u32;
        }
    }

    /// The slot that holds a board, or the vacant one where it belongs.
    fn slot(&self, key: Board) -> usize {
        let mut slot = key.slot(self.slots.len());
        while self.at(slot).is_some_and(|entry| entry.board != key) {
            slot = (slot + 1) % self.slots.len();
        }
        slot
    }

    fn at(&self, slot: usize) -> Option<&BookEntry> {
        self.entries.get(*self.slots.get(slot)? as usize)
    }

    /// Where a canonical board is among the entries.
    fn place(&self, key: Board) -> Option<usize> {
        Some(*self.slots.get(self.slot(key))?).filter(|&at| at != VACANT).map(|at| at as usize)
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it has no positions.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(super) fn entries(&self) -> &[BookEntry] {
        &self.entries
    }

    /// Gives the position at a canonical board this leaf, if that is better than its own.
    pub(super) fn offer_leaf(&mut self, key: Board, leaf: Leaf) {
        if let Some(at) = self.place(key) {
            self.entries[at].leaf = self.entries[at].leaf.max(Some(leaf));
        }
    }

    /// Makes each forced pass worth what the position after it is worth, and adds the ones that
    /// lie between two positions of the book.
    ///
    /// Egaroucid stores only the position after a pass, and its export for Edax gives the one
    /// before it the other side's value.
    pub(super) fn link_passes(&mut self) -> Result<(), Error> {
        let mut missing = Vec::new();
        for at in 0..self.entries.len() {
            let BookEntry { board, value, .. } = self.entries[at];
            if !board.pass().moves().is_empty() {
                continue;
            }
            let before = BookEntry { board: board.pass(), value: -value, leaf: None }.canonical();
            match self.place(before.board) {
                None => {
                    let is_held = |parent: Board| self.place(parent.canonical().0).is_some();
                    missing
                        .extend(parents(before.board).into_iter().any(is_held).then_some(before));
                }
                Some(index) if before.board.must_pass() => self.entries[index] = before,
                Some(_) => {}
            }
        }
        if missing.is_empty() {
            return Ok(());
        }
        self.entries.reserve_exact(missing.len());
        self.entries.extend(missing);
        self.sort_and_dedup()
    }

    /// The indexes of the entries, with children before their parents.
    fn topological_order(&self) -> Vec<u32> {
        let mut order: Vec<u32> = (0..self.entries.len() as u32).collect();
        order.sort_by_cached_key(|&at| graph::topological_key(self.entries[at as usize].board));
        order
    }

    /// Where the built-in book's deeper search overrules a move's value, stores the value that
    /// counts. An export has no built-in book under it.
    pub fn store_overruled_values(&mut self) -> Result<(), Error> {
        let mut overruled = Vec::new();
        for at in 0..self.entries.len() {
            let BookEntry { board, leaf, .. } = self.entries[at];
            if self.find_in_base(board).is_none() {
                continue;
            }
            for Edge { mv, value, .. } in self.edges(board, leaf)?.valued {
                if let Some(child) = self.place(board.after(mv).canonical().0) {
                    overruled
                        .extend((self.entries[child].value != -value).then_some((child, -value)));
                } else if leaf.is_some_and(|leaf| leaf.mv == mv) {
                    self.entries[at].leaf = Some(Leaf { mv, value });
                }
            }
        }
        // Between the parents of a transposition, the deepest has the last word.
        overruled.sort_by_key(|(_, value)| (value.is_proven(), value.depth()));
        overruled.into_iter().for_each(|(child, value)| self.entries[child].value = value);
        Ok(())
    }

    /// Writes the packed format.
    pub fn write_packed(&self, out: &mut dyn Write) -> io::Result<()> {
        packed::write(&self.entries, |key| self.place(key), out)
    }

    /// The entries that differ from the built-in book's, if it lies over that, or else all.
    pub(super) fn own_entries(&self) -> impl Iterator<Item = BookEntry> {
        let base = self.base.map_or(&[][..], BuiltInBook::entries);
        self.entries.iter().copied().filter(|it| entry::binary_search(base, it.board) != Some(*it))
    }

    /// Writes the sorted format.
    pub fn write_sorted(&self, out: &mut dyn Write) -> io::Result<()> {
        let (base, count) = (self.base.map(|base| base.edition), self.own_entries().count());
        sorted::write(out, base, count, self.own_entries().map(Ok))
    }

    /// Recomputes every value by negamax, from the leaves up.
    pub fn back_up(&mut self) -> Result<(), Error> {
        self.topological_order().into_iter().try_for_each(|at| self.back_up_at(at as usize))
    }

    fn back_up_at(&mut self, at: usize) -> Result<(), Error> {
        let BookEntry { board, value, leaf } = self.entries[at];
        self.entries[at].value = self.negamax(board, leaf)?.unwrap_or(value);
        Ok(())
    }

    /// A file and the built-in book as one. Each position keeps the better of its two leaves.
    ///
    /// Only the values that the built-in book bears on are backed up, since an imported value may
    /// have no move behind it.
    pub(super) fn rebase(book: &Book) -> Result<MemoryBook, Error> {
        let mut rebased = MemoryBook::load(&book.clone().with_built_in(false))?;
        rebased.merge(&Book::built_in())?;
        let mut is_reached = vec![false; rebased.len()];
        for at in rebased.topological_order().into_iter().map(|at| at as usize) {
            let board = rebased.entries[at].board;
            let mut children = graph::children(board).map(|(_, next)| next.canonical().0);
            if rebased.find_in_base(board).is_some()
                || children.any(|key| rebased.place(key).is_some_and(|child| is_reached[child]))
            {
                is_reached[at] = true;
                rebased.back_up_at(at)?;
            }
        }
        Ok(rebased)
    }
}

impl BookGraph for MemoryBook {
    fn find(&self, key: Board) -> Result<Option<BookEntry>, Error> {
        Ok(self.at(self.slot(key)).copied())
    }

    fn find_in_base(&self, key: Board) -> Option<BookEntry> {
        self.base?.find(key)
    }
}
