//! Changes to a book, kept beside it until they are saved. The book itself is only probed.

use std::collections::{BTreeMap, BTreeSet};

use crate::board::Board;
use crate::book::entry::{BookEntry, Leaf};
use crate::book::error::Error;
use crate::book::graph::{self, BookGraph};
use crate::book::overlay::overlay;
use crate::book::parents::parents;
use crate::book::probe::Book;
use crate::book::sorted;
use crate::book::store::BookStore;

/// A larger book stays on disk even for growth. A position takes 24 bytes.
const MAX_LOADED: usize = 4_000_000;

/// A book with unsaved changes over it.
pub(super) struct EditedBook {
    book: Book,
    /// A book of up to this many positions is loaded whole.
    preload: usize,
    /// The entries that differ from the book's.
    changed: BTreeMap<Board, BookEntry>,
    /// The positions that were added or searched again, children before their parents.
    searched: BTreeSet<(u8, Board)>,
    /// The positions whose new values are yet to be backed up to their parents, in the same order.
    dirty: BTreeSet<(u8, Board)>,
}

impl EditedBook {
    pub(super) fn open(store: &BookStore, preload: usize) -> Result<EditedBook, Error> {
        let (book, (changed, searched, dirty)) = (store.read(preload)?, Default::default());
        // A late position has thousands of possible parents, too many to probe in packed form.
        book.unpack();
        Ok(EditedBook { book, preload, changed, searched, dirty })
    }

    /// As [`EditedBook::open`], for work that walks the whole book.
    pub(super) fn load(store: &BookStore) -> Result<EditedBook, Error> {
        EditedBook::open(store, MAX_LOADED)
    }

    /// Adds a position, or gives it a new leaf. It needs a leaf or a move within the book.
    pub(super) fn put(&mut self, board: Board, leaf: Option<Leaf>) -> Result<(), Error> {
        if let Some(value) = self.negamax(board, leaf)? {
            let entry = BookEntry { board, value, leaf }.canonical();
            self.searched.insert((graph::topological_key(board), entry.board));
            self.change(entry);
        }
        Ok(())
    }

    fn change(&mut self, entry: BookEntry) {
        self.dirty.insert((graph::topological_key(entry.board), entry.board));
        self.changed.insert(entry.board, entry);
    }

    /// Incremental negamax back-up: propagates each changed value through every transposition.
    pub(super) fn back_up(&mut self) -> Result<(), Error> {
        while let Some((_, board)) = self.dirty.pop_first() {
            for parent in parents(board) {
                let Some(entry) = self.find(parent.canonical().0)? else { continue };
                match self.negamax(entry.board, entry.leaf)? {
                    Some(value) if value != entry.value => {
                        self.change(BookEntry { value, ..entry })
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Adds the searches so far to the store's book, which another process may have changed, and
    /// goes on from the result. Returns the positions that have lost their leaves by that, because
    /// each process added the position after the other's.
    pub(super) fn save(&mut self, store: &BookStore) -> Result<Vec<Board>, Error> {
        if self.searched.is_empty() {
            return Ok(Vec::new());
        }
        let lock = store.lock()?;
        let mut latest = EditedBook::open(store, self.preload)?;
        for (_, board) in &self.searched {
            let theirs = latest.find(*board)?.and_then(|entry| entry.leaf);
            let leaf = latest.better_leaf(*board, [self.changed[board].leaf, theirs])?;
            latest.put(*board, leaf)?;
        }
        latest.back_up()?;
        let has_grown = latest.book.file_len() != self.book.file_len();
        let missing = if has_grown { latest.missing_leaves()? } else { Vec::new() };

        let EditedBook { book, changed, .. } = latest;
        let mut count = book.file_len();
        for &board in changed.keys() {
            count += usize::from(book.find_in_file(board)?.is_none());
        }
        let entries = overlay(changed.into_values().map(Ok), book.file_entries());
        let base = book.base().map(|base| base.edition);
        lock.save(|out| sorted::write(out, base, count, entries))?;
        *self = EditedBook::open(store, self.preload)?;
        Ok(missing)
    }

    /// Of the searched positions and their parents, those that need a search.
    fn missing_leaves(&self) -> Result<Vec<Board>, Error> {
        let mut missing = BTreeSet::new();
        for &(_, searched) in &self.searched {
            for board in parents(searched).into_iter().chain([searched]) {
                if let Some(entry) = self.find(board.canonical().0)?
                    && self.edges(entry.board, entry.leaf)?.needs_search
                {
                    missing.insert(entry.board);
                }
            }
        }
        Ok(Vec::from_iter(missing))
    }
}

impl BookGraph for EditedBook {
    fn find(&self, key: Board) -> Result<Option<BookEntry>, Error> {
        self.changed.get(&key).map_or_else(|| self.book.find(key), |&entry| Ok(Some(entry)))
    }

    fn find_in_base(&self, key: Board) -> Option<BookEntry> {
        self.book.base()?.find(key)
    }
}
