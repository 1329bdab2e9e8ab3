//! Why a book could not be read or written.

use std::io;
use std::path::{Path, PathBuf};

use crate::record::printable;

/// A book's file, and what is wrong with it.
#[derive(Debug, thiserror::Error)]
#[error("cannot {} the book {}: {}", .0.action, printable(&.0.path.to_string_lossy()), .0.fault)]
pub struct Error(Box<BookErrorInner>);

#[derive(Debug)]
struct BookErrorInner {
    action: &'static str,
    path: PathBuf,
    fault: BookFault,
}

impl Error {
    pub(super) fn reading(path: &Path, fault: impl Into<BookFault>) -> Error {
        Error(Box::new(BookErrorInner {
            action: "read",
            path: path.to_owned(),
            fault: fault.into(),
        }))
    }

    /// The failure of a save, which may have come from reading what was to be saved.
    #[cfg(feature = "fs")]
    pub(super) fn writing(path: &Path, error: io::Error) -> Error {
        error.downcast().unwrap_or_else(|error| {
            let fault = BookFault::Io(error);
            Error(Box::new(BookErrorInner { action: "write", path: path.to_owned(), fault }))
        })
    }

    #[cfg(feature = "fs")]
    pub(super) fn is_missing_file(&self) -> bool {
        matches!(&self.0.fault, BookFault::Io(error) if error.kind() == io::ErrorKind::NotFound)
    }
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
pub(super) enum BookFault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[cfg(feature = "fs")]
    #[error("it is not a file")]
    NotAFile,
    #[error("it is not an Antumbra book")]
    NotABook,
    #[error("it is in {0}'s format; convert it with `antumbra book import`")]
    Foreign(&'static str),
    #[error("it is Antumbra's own already; add it with `antumbra book merge`")]
    AlreadyOurs,
    #[error("it is not an Edax book, nor an .egbk3 book of Egaroucid's")]
    NotImportable,
    #[error("it has format version {found}, and this program reads version {known}")]
    Version { found: u32, known: u32 },
    #[error("it is truncated: it ends within {0}")]
    Truncated(String),
    #[error("it is truncated or damaged: its header promises {count} positions in {size} bytes")]
    WrongSize { count: u64, size: u64 },
    #[error("it is damaged: {0} has the wrong checksum")]
    Checksum(String),
    #[error("it is damaged: position {number} {fault}")]
    Position { number: u64, fault: EntryFault },
    #[error("it is damaged: there is more after the {0} positions that its header promises")]
    TrailingData(u64),
    #[error("there is not enough memory for its {0} positions")]
    Memory(u64),
}

/// What is wrong with one position.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum EntryFault {
    #[error("has two discs on one square")]
    Overlap,
    #[error("has an illegal move")]
    IllegalMove,
    #[error("has a value beyond 64 discs")]
    Value,
    #[error("follows from no position")]
    Origin,
    #[error("is out of order, or repeated")]
    Order,
}

impl EntryFault {
    /// This fault, in the position at an index of its file.
    pub(super) fn at(self, index: usize) -> BookFault {
        BookFault::Position { number: index as u64 + 1, fault: self }
    }
}
