//! A book's file as something to write to, with a lock between processes.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::error::Error;
use super::file::BookFile;
use super::in_memory::MemoryBook;
use super::probe::Book;
use crate::storage;

/// A book's file, which need not exist yet.
#[derive(Clone, Debug)]
pub struct BookStore {
    path: PathBuf,
    /// Whether it is the user's own book, which lies over the built-in one.
    is_own: bool,
}

/// An exclusive lock on a store's file. The system releases it however the process ends.
pub(super) struct WriteLock {
    path: PathBuf,
    _lock: File,
}

impl BookStore {
    /// The book at `path`.
    pub fn at(path: &Path) -> BookStore {
        BookStore { path: path.to_owned(), is_own: false }
    }

    /// The user's own book, in the program's home folder.
    pub fn in_home(home: &Path) -> BookStore {
        BookStore { path: home.join("learned.book"), is_own: true }
    }

    /// The book's file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The book as it now stands. A missing file counts as an empty one.
    ///
    /// The user's own book is saved again if it was made over another built-in book, so that
    /// rebasing delays only one start.
    pub fn open(&self) -> Result<Book, Error> {
        let book = self.open_as_stored(BookFile::PRELOAD)?;
        if !self.is_own || !book.has_other_base() {
            return book.rebased();
        }
        let saved = self.prepare_to_write().and_then(|()| self.read(BookFile::PRELOAD));
        saved.or_else(|error| {
            log::warn!("{error}");
            book.rebased()
        })
    }

    /// Fails if the file is not a book, or its folder cannot be written. It changes no book.
    pub fn check_writable(&self) -> Result<(), Error> {
        self.open_as_stored(BookFile::PRELOAD)?;
        self.lock().map(drop)
    }

    /// Fails if the file is not a book, before a lock file is made beside it. The user's own book is
    /// rebased unless it lies over the present built-in book, and the file as it was stays beside it.
    pub(super) fn prepare_to_write(&self) -> Result<(), Error> {
        let needs_rebasing = |book: &Book| {
            let is_import = book.file.as_ref().is_some_and(|file| file.base.is_none());
            self.is_own && (is_import || book.has_other_base())
        };
        if !needs_rebasing(&self.open_as_stored(BookFile::PRELOAD)?) {
            return Ok(());
        }
        let lock = self.lock()?;
        // Another process may have done it meanwhile.
        let book = self.open_as_stored(BookFile::PRELOAD)?;
        if needs_rebasing(&book) {
            let (rebased, backup) = (MemoryBook::rebase(&book)?, self.unused_backup());
            let copy = |out: &mut dyn Write| io::copy(&mut File::open(&self.path)?, out).map(drop);
            storage::save(&backup, copy).map_err(|error| Error::writing(&backup, error))?;
            lock.save(|out| rebased.write_sorted(out))?;
            log::warn!(
                "your own book was rebased on the built-in one, and the deeper search of each \
                 move now counts; the file as it was is {}",
                backup.display()
            );
        }
        Ok(())
    }

    /// The first of `.old`, `.old2` and so on that no earlier backup has.
    fn unused_backup(&self) -> PathBuf {
        let (mut backup, mut number) = (self.path.with_added_extension("old"), 1);
        while backup.exists() {
            number += 1;
            backup.set_extension(format!("old{number}"));
        }
        backup
    }

    /// As [`BookStore::open`], but it never writes, so the caller may hold the lock. A book of up
    /// to `preload` positions is loaded whole.
    pub(super) fn read(&self, preload: usize) -> Result<Book, Error> {
        self.open_as_stored(preload)?.rebased()
    }

    fn open_as_stored(&self, preload: usize) -> Result<Book, Error> {
        let book = match BookFile::open(&self.path, preload).map(Book::of_file) {
            Err(error) if error.is_missing_file() => Book::default(),
            // A home that is not a folder holds no book, any more than a missing one does.
            Err(_) if self.is_own && !self.path.exists() => Book::default(),
            opened => opened?,
        };
        let is_over = book.is_over_built_in() || self.is_own;
        Ok(book.with_built_in(is_over))
    }

    /// Waits until no other process is writing the book.
    pub(super) fn lock(&self) -> Result<WriteLock, Error> {
        let acquire = || {
            if let Some(home) = self.path.parent().filter(|_| self.is_own) {
                fs::create_dir_all(home)?;
            }
            Ok(WriteLock { path: self.path.clone(), _lock: storage::lock(&self.path)? })
        };
        acquire().map_err(|error: io::Error| Error::writing(&self.path, error))
    }

    /// Merges a book into the stored one, backs up the values, and returns the result. If there is
    /// no file yet, the values are backed up only with `force_back_up`.
    pub fn add(&self, mut added: MemoryBook, force_back_up: bool) -> Result<MemoryBook, Error> {
        self.prepare_to_write()?;
        let lock = self.lock()?;
        let old = self.read(BookFile::PRELOAD)?;
        if force_back_up || old.file.is_some() {
            added.merge(&old)?;
            added.back_up()?;
        }
        lock.save(|out| added.write_sorted(out))?;
        Ok(added)
    }
}

impl WriteLock {
    /// Replaces the book's file, atomically, with what `write` writes.
    pub(super) fn save(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        storage::save(&self.path, write).map_err(|error| Error::writing(&self.path, error))
    }
}
