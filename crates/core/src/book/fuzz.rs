//! Opening a book from any bytes, and doing with it what the commands would.

use std::path::Path;

use super::file::BookFile;
use super::import::import;
use super::in_memory::MemoryBook;
use super::packed;
use super::probe::Book;
use crate::board::Position;

pub use super::sorted::with_checksums;

/// A sorted or a packed book.
pub fn ours(bytes: &[u8]) -> bool {
    // A book that is not loaded is probed another way.
    if let Ok(file) = BookFile::from_bytes(bytes, 0) {
        let _ = file.find(Position::START.canonical_board());
    }
    // Loading the built-in book for every input would leave the fuzzer no time.
    let Ok(file) = BookFile::from_bytes(bytes, BookFile::PRELOAD) else { return false };
    let book = Book::of_file(file).with_built_in(false);
    for known in book.moves(Position::START).unwrap_or_default() {
        book.line(Position::START, known.mv);
    }
    MemoryBook::load(&book).map(survives_packing).is_ok()
}

/// A book in Edax's or Egaroucid's format.
pub fn foreign(bytes: &[u8]) -> bool {
    let read = |size| import(bytes, size, Path::new("book")).map(|it| survives_packing(it.book));
    read(None).is_ok() & read(Some(bytes.len() as u64)).is_ok()
}

fn survives_packing(mut book: MemoryBook) {
    book.stats().and_then(|_| book.back_up()).expect("a book in memory has no faults left");
    let mut bytes = Vec::new();
    book.write_packed(&mut bytes).expect("memory takes every write");
    assert_eq!(packed::read(&bytes).map(|entries| entries.len()).ok(), Some(book.len()));
}
