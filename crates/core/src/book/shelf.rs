//! Where a book that can be written lives.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::entry::{self, Entry};
use super::{Book, Error, Whole, file};
use crate::storage;

/// A book's file, which need not exist yet.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct BookStore {
    path: PathBuf,
    /// Whether it is the user's own book, which lies over the built-in one.
    is_own: bool,
}

/// The right to replace a shelf's file. The system takes it back however the process ends.
pub(super) struct Claim {
    path: PathBuf,
    _lock: File,
}

impl BookStore {
    #[doc(hidden)]
    pub fn at(path: &Path) -> BookStore {
        BookStore { path: path.to_owned(), is_own: false }
    }

    #[doc(hidden)]
    pub fn in_home(home: &Path) -> BookStore {
        BookStore { path: home.join("learned.book"), is_own: true }
    }

    #[doc(hidden)]
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The book as it now stands.
    #[doc(hidden)]
    pub fn open(&self) -> Result<Book, Error> {
        let book = match Book::open(&self.path) {
            Err(error) if error.is_missing_file() => Book::default(),
            // A home that is not a folder holds no book, any more than a missing one does.
            Err(_) if self.is_own && !self.path.exists() => Book::default(),
            opened => opened?,
        };
        Ok(Book { over_built_in: book.over_built_in || self.is_own, ..book })
    }

    /// Waits until no other process is writing the book.
    pub(super) fn claim(&self) -> Result<Claim, Error> {
        let claim = || {
            if let Some(home) = self.path.parent().filter(|_| self.is_own) {
                fs::create_dir_all(home)?;
            }
            // A link to a book shares that book's lock.
            let path = storage::target(&self.path)?;
            // The lock is on a file of its own, because each save replaces the book's.
            let name = path.with_added_extension("lock");
            let lock = File::options().create(true).append(true).open(name)?;
            match lock.lock() {
                Err(error) if error.kind() != ErrorKind::Unsupported => Err(error),
                _ => Ok(Claim { path, _lock: lock }),
            }
        };
        claim().map_err(|error: io::Error| Error::writing(&self.path, error))
    }

    /// Adds a book to the one here, and returns the result. Into an empty shelf, it goes
    /// with its values as they are, unless `backs_up`.
    #[doc(hidden)]
    pub fn add(&self, mut added: Whole, backs_up: bool) -> Result<Whole, Error> {
        // What is no book is refused before a lock file is made beside it.
        self.open()?;
        let claim = self.claim()?;
        let old = self.open()?;
        if backs_up || old.file.is_some() {
            added.absorb(&old)?;
            added.back_up()?;
        }
        let foundation = if added.over_built_in { super::built_in() } else { &[] };
        let is_news = |it: &&Entry| entry::search(foundation, it.board) != Some(**it);
        let news = || added.entries().iter().filter(is_news);
        claim.save(added.over_built_in, news().count(), news().copied().map(Ok))?;
        Ok(added)
    }
}

impl Claim {
    pub(super) fn save(
        &self,
        over_built_in: bool,
        count: usize,
        entries: impl Iterator<Item = Result<Entry, Error>>,
    ) -> Result<(), Error> {
        storage::save(&self.path, |out| file::write(out, over_built_in, count, entries))
            .map_err(|error| Error::writing(&self.path, error))
    }
}
