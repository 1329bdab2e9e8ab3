//! Opening a book, and carrying it over to the present built-in book if it was made over another.

#[cfg(feature = "fs")]
use std::path::Path;

use super::built_in::BuiltInBook;
use super::error::Error;
use super::file::BookFile;
use super::in_memory::MemoryBook;
use super::probe::Book;

impl Book {
    /// Opens a book's file. A large one stays on disk unless it is packed, and each part is
    /// checked as it is read.
    ///
    /// A learned book holds only what differs from the built-in one, and brings that with it.
    #[cfg(feature = "fs")]
    pub fn open(path: impl AsRef<Path>) -> Result<Book, Error> {
        BookFile::open(path.as_ref(), BookFile::PRELOAD).map(Book::of_file)?.rebased()
    }

    /// Reads a book from the contents of its file, which may be packed. The bytes are copied.
    ///
    /// Fails if they are not a book, or are damaged. In a large book that is not packed, damage to
    /// a position shows only when it is probed.
    ///
    /// ```
    /// # use antumbra_core as antumbra;
    /// use antumbra::board::Position;
    /// use antumbra::book::Book;
    ///
    /// # let bytes = antumbra_book::BOOK;
    /// // `bytes` might come from a download, or from `include_bytes!`.
    /// let book = Book::from_bytes(bytes)?;
    /// assert_eq!(book.moves(Position::START)?.len(), 4);
    /// assert!(Book::from_bytes(&bytes[..1000]).is_err());
    /// # Ok::<(), antumbra::book::Error>(())
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Book, Error> {
        BookFile::from_bytes(bytes, BookFile::PRELOAD).map(Book::of_file)?.rebased()
    }

    /// Whether its file was backed up over another built-in book than this program's.
    pub(super) fn has_other_base(&self) -> bool {
        let edition = self.file.as_ref().and_then(|file| file.base);
        edition.is_some_and(|edition| edition != BuiltInBook::get().edition)
    }

    /// The book, backed up over this program's built-in book. The file is not changed.
    pub(super) fn rebased(self) -> Result<Book, Error> {
        let Some(file) = self.file.as_ref().filter(|_| self.has_other_base()) else {
            return Ok(self);
        };
        let entries = MemoryBook::rebase(&self)?.own_entries().collect();
        Ok(Book::of_file(file.with_entries(entries, Some(BuiltInBook::get().edition))))
    }
}
