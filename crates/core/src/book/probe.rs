//! [`Book`]: loading a book, and probing it for a position's moves.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::built_in::BuiltInBook;
use super::entry::BookEntry;
use super::error::Error;
use super::file::BookFile;
use super::graph::BookGraph;
use super::overlay::overlay;
use crate::board::{Board, Move, Position, Verdict};
use crate::game::Game;

/// An opening book. The default one is empty, and a clone is cheap.
#[derive(Clone, Default)]
pub struct Book {
    pub(super) file: Option<Arc<BookFile>>,
    /// Whether the built-in book answers for the positions that the file lacks.
    /// A function, so that a program that never asks for the built-in book is built without it.
    built_in: Option<fn() -> &'static BuiltInBook>,
}

/// A move that a book has a value for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// The move.
    pub mv: Move,
    /// Its value, for the side that plays it.
    pub verdict: Verdict,
    /// The depth of the search that the value was backed up from.
    pub depth: u32,
    /// Whether the position after it is outside the book. It is then the best of such moves.
    pub leaves_book: bool,
}

impl Book {
    /// The book inside the library.
    pub fn built_in() -> Book {
        Book::default().with_built_in(true)
    }

    /// The file as it is, even if it was backed up over another built-in book.
    pub(super) fn of_file(file: BookFile) -> Book {
        let is_over = file.base.is_some();
        Book { file: Some(Arc::new(file)), built_in: None }.with_built_in(is_over)
    }

    /// The book's moves in a position, best first; none if it lacks the position.
    ///
    /// Fails if the part of the file that holds them is damaged.
    pub fn moves(&self, position: Position) -> Result<Vec<BookMove>, Error> {
        let Some(entry) = self.entry(position.board())? else { return Ok(Vec::new()) };
        let mut edges = self.edges(entry.board, entry.leaf)?.valued;
        edges.sort_by_key(|edge| std::cmp::Reverse(edge.value));
        Ok(Vec::from_iter(edges.into_iter().map(|edge| BookMove {
            mv: edge.mv,
            verdict: edge.value.verdict(),
            depth: edge.value.depth().into(),
            leaves_book: !edge.is_link,
        })))
    }

    /// The file that it was opened from, if any.
    #[doc(hidden)]
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref()?.path.as_deref()
    }

    /// As [`Book::moves`], for callers who must go on: damage is logged, and hides the moves.
    #[doc(hidden)]
    pub fn moves_or_warn(&self, position: Position) -> Vec<BookMove> {
        self.moves(position).inspect_err(|error| log::warn!("{error}")).unwrap_or_default()
    }

    /// Unpacks the built-in book, which repays its time and memory over many thousands of probes.
    #[doc(hidden)]
    pub fn unpack(&self) {
        self.base_entries();
    }

    /// The principal variation that starts with a move, as far as the book goes.
    #[doc(hidden)]
    pub fn line(&self, mut position: Position, first: Move) -> Vec<Move> {
        let (mut line, mut next) = (Vec::new(), Some(first));
        while let Some((mv, after)) = next.and_then(|mv| Some((mv, position.play(mv).ok()?))) {
            line.push(mv);
            position = after;
            next = self.moves_or_warn(position).first().map(|best| best.mv);
        }
        line
    }

    /// The value of a position for the side to move, if the book holds it.
    #[doc(hidden)]
    pub fn value(&self, position: Position) -> Result<Option<Verdict>, Error> {
        Ok(self.entry(position.board())?.map(|entry| entry.value.verdict()))
    }

    /// Whether the book holds a position.
    #[doc(hidden)]
    pub fn holds(&self, position: Position) -> Result<bool, Error> {
        Ok(self.entry(position.board())?.is_some())
    }

    /// How many of a game's first turns lead to positions of the book.
    #[doc(hidden)]
    pub(super) fn turns_within(&self, game: &Game) -> Result<usize, Error> {
        let afters = game.positions().skip(1);
        for (turns, after) in afters.enumerate() {
            if !self.holds(after)? {
                return Ok(turns);
            }
        }
        Ok(game.turns().len())
    }

    /// Every entry, sorted by board.
    pub(super) fn entries(&self) -> impl Iterator<Item = Result<BookEntry, Error>> {
        overlay(self.file_entries(), self.base_entries().iter().copied().map(Ok))
    }

    /// The entries of the file alone, sorted by board.
    pub(super) fn file_entries(&self) -> impl Iterator<Item = Result<BookEntry, Error>> {
        self.file.iter().flat_map(|file| file.entries())
    }

    /// Probes the file alone.
    pub(super) fn find_in_file(&self, key: Board) -> Result<Option<BookEntry>, Error> {
        self.file.as_ref().map_or(Ok(None), |file| file.find(key))
    }

    /// The number of positions in the file alone.
    pub(super) fn file_len(&self) -> usize {
        self.file.as_ref().map_or(0, |file| file.len())
    }

    /// The entries under the file: the built-in book's, or none.
    pub(super) fn base_entries(&self) -> &'static [BookEntry] {
        self.base().map_or(&[], BuiltInBook::entries)
    }

    pub(super) fn base(&self) -> Option<&'static BuiltInBook> {
        self.built_in.map(|get| get())
    }

    pub(super) fn with_built_in(self, is_over: bool) -> Book {
        Book { built_in: is_over.then_some(BuiltInBook::get), ..self }
    }

    pub(super) fn is_over_built_in(&self) -> bool {
        self.built_in.is_some()
    }
}

impl BookGraph for Book {
    fn find(&self, key: Board) -> Result<Option<BookEntry>, Error> {
        Ok(self.find_in_file(key)?.or_else(|| self.base()?.find(key)))
    }

    fn find_in_base(&self, key: Board) -> Option<BookEntry> {
        // An import that was never backed up over the built-in book keeps its own values.
        self.file.as_ref()?.base.and_then(|_| self.base()?.find(key))
    }
}

/// Two books are equal if they are clones of one loaded file, or have no file.
impl PartialEq for Book {
    fn eq(&self, other: &Book) -> bool {
        let file = |book: &Book| book.file.as_ref().map(Arc::as_ptr);
        file(self) == file(other) && self.is_over_built_in() == other.is_over_built_in()
    }
}

impl Eq for Book {}

/// Writes `no book`, `built-in book`, `book FILE` or `book in memory`.
impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "book {}", file.name().display()),
            None if self.is_over_built_in() => write!(f, "built-in book"),
            None => write!(f, "no book"),
        }
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
