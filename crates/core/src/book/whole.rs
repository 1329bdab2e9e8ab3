//! A book held in memory, for the work that visits every position: merging, checking, exporting.

use super::entry::{Entry, Leaf};
use super::error::{Fault, Flaw};
use super::graph::{self, Graph};
use super::{Book, Error};
use crate::board::Board;

#[derive(Default)]
#[doc(hidden)]
pub struct Whole {
    /// Canonical, and in order.
    entries: Vec<Entry>,
    /// A hash table of places in `entries`. It takes a sixth of the memory of a map of boards.
    slots: Vec<u32>,
    /// Whether the built-in book is among the entries.
    pub(super) over_built_in: bool,
}

/// What a check found in a book that is not damaged.
#[derive(Default)]
#[doc(hidden)]
pub struct Survey {
    /// The least and the greatest depth behind a value that is not proven.
    #[doc(hidden)]
    pub depths: Option<(u8, u8)>,
    #[doc(hidden)]
    pub proven: usize,
    /// Positions whose best move out of the book is not known.
    #[doc(hidden)]
    pub unsearched: Vec<Board>,
    /// Positions whose value is not the best of their moves'.
    #[doc(hidden)]
    pub outdated: usize,
}

const VACANT: u32 = u32::MAX;

impl Whole {
    /// From canonical entries in any order. A position may come more than once.
    pub(super) fn new(entries: Vec<Entry>) -> Result<Whole, Error> {
        let mut whole = Whole { entries, ..Whole::default() };
        whole.arrange()?;
        Ok(whole)
    }

    /// Reads a book to its end, which finds any damage in it.
    #[doc(hidden)]
    pub fn load(book: &Book) -> Result<Whole, Error> {
        let mut whole = Whole::default();
        whole.absorb(book)?;
        Ok(whole)
    }

    /// Adds the positions of another book. The values are then still to be backed up.
    #[doc(hidden)]
    pub fn absorb(&mut self, book: &Book) -> Result<(), Error> {
        if let Some(file) = &book.file {
            let room = self.entries.try_reserve_exact(file.len() + book.foundation().len());
            room.map_err(|_| Error::reading(&file.path, Fault::Memory(file.len() as u64)))?;
        }
        for (at, entry) in book.entries().enumerate() {
            let entry = entry?;
            if let Some(file) = book.file.as_ref().filter(|_| entry != entry.canonical()) {
                return Err(Error::reading(&file.path, Flaw::Order.at(at)));
            }
            self.entries.push(entry);
        }
        self.over_built_in |= book.over_built_in;
        self.arrange()
    }

    /// Sorts and indexes the entries, and leaves one for each position.
    fn arrange(&mut self) -> Result<(), Error> {
        self.entries.sort_unstable_by_key(|entry| (entry.board, entry.value));
        self.index();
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
            self.index();
        }
        Ok(())
    }

    fn index(&mut self) {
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

    fn at(&self, slot: usize) -> Option<&Entry> {
        self.entries.get(*self.slots.get(slot)? as usize)
    }

    #[doc(hidden)]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Gives the position at a canonical board this leaf, if that is better than its own.
    pub(super) fn offer_leaf(&mut self, key: Board, leaf: Leaf) {
        let at = self.slots[self.slot(key)];
        if let Some(entry) = self.entries.get_mut(at as usize) {
            entry.leaf = entry.leaf.max(Some(leaf));
        }
    }

    /// The places of the entries, each before those that lead to it.
    fn order(&self) -> Vec<u32> {
        let mut order: Vec<u32> = (0..self.entries.len() as u32).collect();
        order.sort_by_cached_key(|&at| graph::height(self.entries[at as usize].board));
        order
    }

    pub(super) fn children_first(&self) -> impl DoubleEndedIterator<Item = Entry> {
        self.order().into_iter().map(|at| self.entries[at as usize])
    }

    pub(super) fn back_up(&mut self) -> Result<(), Error> {
        for at in self.order() {
            let Entry { board, value, leaf } = self.entries[at as usize];
            self.entries[at as usize].value = self.backed_up(board, leaf)?.unwrap_or(value);
        }
        Ok(())
    }

    #[doc(hidden)]
    pub fn survey(&self) -> Result<Survey, Error> {
        let mut survey = Survey::default();
        for entry in &self.entries {
            let options = self.options(entry.board, entry.leaf)?;
            let differs = |best: super::Value| best.score() != entry.value.score();
            survey.unsearched.extend(options.needs_search.then_some(entry.board));
            survey.outdated += usize::from(options.value().is_some_and(differs));
            if entry.value.is_proven() {
                survey.proven += 1;
            } else {
                let depth = entry.value.depth();
                let (least, most) = survey.depths.unwrap_or((depth, depth));
                survey.depths = Some((least.min(depth), most.max(depth)));
            }
        }
        Ok(survey)
    }
}

impl Graph for Whole {
    fn find(&self, key: Board) -> Result<Option<Entry>, Error> {
        Ok(self.at(self.slot(key)).copied())
    }
}
