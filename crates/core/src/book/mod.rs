//! Opening books: positions up to symmetry, with values backed up from the moves that leave them.
//!
//! A book stores no moves between its positions. Any legal move to another of them is in the book,
//! so transpositions need no care.
//!
//! ```
//! # use antumbra_core as antumbra;
//! use antumbra::board::Position;
//! use antumbra::book::Book;
//!
//! let moves = Book::built_in().moves(Position::START)?;
//! assert_eq!(moves.len(), 4);
//! # Ok::<(), antumbra::book::Error>(())
//! ```

mod choice;
mod draft;
#[doc(hidden)]
pub mod edax;
mod entry;
mod error;
mod file;
mod frontier;
#[cfg(any(test, fuzzing, feature = "testing"))]
#[doc(hidden)]
pub mod fuzz;
mod graph;
mod grow;
#[doc(hidden)]
pub mod names;
mod overlay;
#[doc(hidden)]
pub mod packed;
mod shelf;
#[cfg(test)]
mod tests;
mod variety;
mod whole;

use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};

#[doc(hidden)]
pub use choice::{DEFAULT_SPREAD, MovePolicy};
pub(crate) use entry::{Leaf, Value};
pub use error::Error;
#[doc(hidden)]
pub use grow::{DEFAULT_DEPTH, Grower, Scout};
#[doc(hidden)]
pub use shelf::BookStore;
#[doc(hidden)]
pub use variety::Variety;
#[doc(hidden)]
pub use whole::Whole;

use crate::board::{Board, Move, Position, Verdict};
use crate::game::Game;
use entry::Entry;
use file::BookFile;
use graph::Graph;

/// An opening book. The default one is empty, and a clone is cheap.
#[derive(Clone, Default)]
pub struct Book {
    file: Option<Arc<BookFile>>,
    /// Whether the built-in book answers for the positions that the file lacks.
    over_built_in: bool,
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
    /// The book inside the library. It is unpacked at its first probe.
    pub fn built_in() -> Book {
        Book { file: None, over_built_in: true }
    }

    /// Opens a book's file. A large one stays on disk unless it is packed, and each part is
    /// checked as it is read.
    ///
    /// A learned book holds only what differs from the built-in one, and brings that with it.
    pub fn open(path: impl AsRef<Path>) -> Result<Book, Error> {
        let file = BookFile::open(path.as_ref())?;
        Ok(Book { over_built_in: file.over_built_in, file: Some(Arc::new(file)) })
    }

    /// The book's moves in a position, best first; none if it lacks the position.
    ///
    /// Fails if the part of the file that holds them is damaged.
    pub fn moves(&self, position: Position) -> Result<Vec<BookMove>, Error> {
        let Some(entry) = self.entry(position.board())? else { return Ok(Vec::new()) };
        let mut options = self.options(entry.board, entry.leaf)?.known;
        options.sort_by_key(|option| std::cmp::Reverse(option.value));
        Ok(Vec::from_iter(options.into_iter().map(|option| BookMove {
            mv: option.mv,
            verdict: option.value.verdict(),
            depth: option.value.depth().into(),
            leaves_book: !option.is_link,
        })))
    }

    #[doc(hidden)]
    pub fn path(&self) -> Option<&Path> {
        Some(&self.file.as_ref()?.path)
    }

    /// As [`Book::moves`], for callers who must go on: damage is logged, and hides the moves.
    #[doc(hidden)]
    pub fn moves_or_warn(&self, position: Position) -> Vec<BookMove> {
        self.moves(position).inspect_err(|error| log::warn!("{error}")).unwrap_or_default()
    }

    /// A move and the best play after it, as far as the book goes.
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
    pub fn turns_within(&self, game: &Game) -> Result<usize, Error> {
        let afters = game.turns().iter().skip(1).map(|turn| turn.before).chain([game.position()]);
        for (turns, after) in afters.enumerate() {
            if !self.holds(after)? {
                return Ok(turns);
            }
        }
        Ok(game.turns().len())
    }

    /// Every entry, in order.
    fn entries(&self) -> impl Iterator<Item = Result<Entry, Error>> {
        overlay::overlay(self.file_entries(), self.foundation().iter().copied().map(Ok))
    }

    fn file_entries(&self) -> impl Iterator<Item = Result<Entry, Error>> {
        self.file.iter().flat_map(|file| file.entries())
    }

    fn stored(&self, key: Board) -> Result<Option<Entry>, Error> {
        self.file.as_ref().map_or(Ok(None), |file| file.find(key))
    }

    fn stored_count(&self) -> usize {
        self.file.as_ref().map_or(0, |file| file.len())
    }

    fn foundation(&self) -> &'static [Entry] {
        if self.over_built_in { built_in() } else { &[] }
    }
}

impl Graph for Book {
    fn find(&self, key: Board) -> Result<Option<Entry>, Error> {
        Ok(self.stored(key)?.or_else(|| entry::search(self.foundation(), key)))
    }
}

fn built_in() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let book = packed::read(antumbra_book::BOOK);
        book.expect("the built-in book is sound")
    });
    &ENTRIES
}

/// Two books are equal if they come from one opening of one file, or from none.
impl PartialEq for Book {
    fn eq(&self, other: &Book) -> bool {
        let file = |book: &Book| book.file.as_ref().map(Arc::as_ptr);
        file(self) == file(other) && self.over_built_in == other.over_built_in
    }
}

impl Eq for Book {}

/// Writes `no book`, `built-in book` or `book FILE`.
impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "book {}", file.path.display()),
            None if self.over_built_in => write!(f, "built-in book"),
            None => write!(f, "no book"),
        }
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
