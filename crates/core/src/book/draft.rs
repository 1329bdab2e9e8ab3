//! Changes to a book, kept beside it until they are saved. The book itself is only probed.

use std::collections::{BTreeMap, BTreeSet};

use super::entry::{Entry, Leaf};
use super::graph::{self, Graph};
use super::overlay::overlay;
use super::{Book, BookStore, Error};
use crate::board::Board;

pub(super) struct Draft {
    book: Book,
    /// The entries that differ from the book's.
    changed: BTreeMap<Board, Entry>,
    /// The positions that were added or searched again, each after those that it leads to.
    searched: BTreeSet<(u8, Board)>,
    /// The positions whose parents have yet to hear of their values, in the same order.
    unheard: BTreeSet<(u8, Board)>,
}

impl Draft {
    pub(super) fn new(book: Book) -> Draft {
        let (changed, searched, unheard) = Default::default();
        Draft { book, changed, searched, unheard }
    }

    /// Adds a position, or gives it a new leaf. It needs a leaf or a move within the book.
    pub(super) fn put(&mut self, board: Board, leaf: Option<Leaf>) -> Result<(), Error> {
        if let Some(value) = self.backed_up(board, leaf)? {
            let entry = Entry { board, value, leaf }.canonical();
            self.searched.insert((graph::height(board), entry.board));
            self.change(entry);
        }
        Ok(())
    }

    fn change(&mut self, entry: Entry) {
        self.unheard.insert((graph::height(entry.board), entry.board));
        self.changed.insert(entry.board, entry);
    }

    /// Carries every changed value towards the start, by each way that leads to it.
    pub(super) fn back_up(&mut self) -> Result<(), Error> {
        while let Some((_, board)) = self.unheard.pop_first() {
            for parent in graph::parents(board) {
                let Some(entry) = self.find(parent.canonical().0)? else { continue };
                match self.backed_up(entry.board, entry.leaf)? {
                    Some(value) if value != entry.value => self.change(Entry { value, ..entry }),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Adds the searches so far to the shelf's book, which another process may have changed, and
    /// goes on from the result. Returns the positions that have lost their leaves by that, because
    /// each process added the position after the other's.
    pub(super) fn save(&mut self, shelf: &BookStore) -> Result<Vec<Board>, Error> {
        if self.searched.is_empty() {
            return Ok(Vec::new());
        }
        let claim = shelf.claim()?;
        let mut latest = Draft::new(shelf.open()?);
        for (_, board) in &self.searched {
            let theirs = latest.find(*board)?.and_then(|entry| entry.leaf);
            let leaf = latest.better_leaf(*board, [self.changed[board].leaf, theirs])?;
            latest.put(*board, leaf)?;
        }
        latest.back_up()?;
        let has_grown = latest.book.stored_count() != self.book.stored_count();
        let gaps = if has_grown { latest.gaps()? } else { Vec::new() };

        let Draft { book, changed, .. } = latest;
        let mut count = book.stored_count();
        for &board in changed.keys() {
            count += usize::from(book.stored(board)?.is_none());
        }
        let entries = overlay(changed.into_values().map(Ok), book.file_entries());
        claim.save(book.over_built_in, count, entries)?;
        *self = Draft::new(shelf.open()?);
        Ok(gaps)
    }

    /// Of the searched positions and their parents, those that need a search.
    fn gaps(&self) -> Result<Vec<Board>, Error> {
        let mut gaps = BTreeSet::new();
        for &(_, searched) in &self.searched {
            for board in graph::parents(searched).into_iter().chain([searched]) {
                if let Some(entry) = self.find(board.canonical().0)?
                    && self.options(entry.board, entry.leaf)?.needs_search
                {
                    gaps.insert(entry.board);
                }
            }
        }
        Ok(Vec::from_iter(gaps))
    }
}

impl Graph for Draft {
    fn find(&self, key: Board) -> Result<Option<Entry>, Error> {
        self.changed.get(&key).map_or_else(|| self.book.find(key), |&entry| Ok(Some(entry)))
    }
}
