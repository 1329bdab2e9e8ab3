//! The contents of a book's file, in either of Antumbra's formats.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use super::entry::{self, BookEntry};
use super::error::{BookFault, Error};
use super::magic::{EDAX_MAGIC, EGAROUCID_MAGIC, PACKED_MAGIC, SORTED_MAGIC};
use super::packed;
use super::sorted::{self, BlockReader, Edition, RandomAccess};
use crate::board::Board;

/// What messages call a book that has no path.
const IN_MEMORY: &str = "in memory";

pub(super) struct BookFile {
    /// `None` if it was given as bytes.
    pub(super) path: Option<PathBuf>,
    /// The built-in book that its values were backed up over, if any.
    pub(super) base: Option<Edition>,
    contents: BookContents,
}

enum BookContents {
    Loaded(Vec<BookEntry>),
    OnDemand(BlockReader),
}

impl BookFile {
    /// A book of this many positions is read and checked whole in a few milliseconds and megabytes.
    pub(super) const PRELOAD: usize = 100_000;

    /// Opens a file, and loads it whole if it is packed or has at most `preload` positions.
    #[cfg(feature = "fs")]
    pub(super) fn open(path: &Path, preload: usize) -> Result<BookFile, Error> {
        let open = || {
            // Opening a pipe could wait for ever.
            if !path.metadata()?.is_file() {
                return Err(BookFault::NotAFile);
            }
            BookFile::read(Box::new(std::fs::File::open(path)?), Some(path.to_owned()), preload)
        };
        open().map_err(|fault| Error::reading(path, fault))
    }

    /// Copies a file's bytes, and decodes them all if it is packed or has at most `preload` positions.
    pub(super) fn from_bytes(bytes: &[u8], preload: usize) -> Result<BookFile, Error> {
        BookFile::read(Box::new(Cursor::new(bytes.to_vec())), None, preload)
            .map_err(|fault| Error::reading(Path::new(IN_MEMORY), fault))
    }

    fn read(
        mut file: Box<dyn RandomAccess>,
        path: Option<PathBuf>,
        preload: usize,
    ) -> Result<BookFile, BookFault> {
        let mut bytes = Vec::new();
        (&mut file).take(sorted::HEADER_BYTES as u64).read_to_end(&mut bytes)?;
        let (base, contents) = match &bytes[..bytes.len().min(SORTED_MAGIC.len())] {
            magic if magic == PACKED_MAGIC => {
                file.read_to_end(&mut bytes)?;
                (None, BookContents::Loaded(packed::read(&bytes)?))
            }
            magic if magic == EDAX_MAGIC => return Err(BookFault::Foreign("Edax")),
            magic if magic == EGAROUCID_MAGIC => return Err(BookFault::Foreign("Egaroucid")),
            magic if !SORTED_MAGIC.starts_with(magic) => return Err(BookFault::NotABook),
            _ => match BlockReader::open(file, &bytes)? {
                large if large.count > preload => (large.base, BookContents::OnDemand(large)),
                small => {
                    let entries = small.entries().collect::<Result<_, _>>()?;
                    (small.base, BookContents::Loaded(entries))
                }
            },
        };
        Ok(BookFile { path, base, contents })
    }

    /// The same file with other entries, which lie over `base`.
    pub(super) fn with_entries(&self, entries: Vec<BookEntry>, base: Option<Edition>) -> BookFile {
        BookFile { path: self.path.clone(), base, contents: BookContents::Loaded(entries) }
    }

    /// What messages call it.
    pub(super) fn name(&self) -> &Path {
        self.path.as_deref().unwrap_or(Path::new(IN_MEMORY))
    }

    pub(super) fn error(&self, fault: BookFault) -> Error {
        Error::reading(self.name(), fault)
    }

    pub(super) fn len(&self) -> usize {
        match &self.contents {
            BookContents::Loaded(entries) => entries.len(),
            BookContents::OnDemand(blocks) => blocks.count,
        }
    }

    pub(super) fn find(&self, key: Board) -> Result<Option<BookEntry>, Error> {
        match &self.contents {
            BookContents::Loaded(entries) => Ok(entry::binary_search(entries, key)),
            BookContents::OnDemand(blocks) => blocks.find(key).map_err(|fault| self.error(fault)),
        }
    }

    /// Every entry, sorted by board.
    pub(super) fn entries(&self) -> Box<dyn Iterator<Item = Result<BookEntry, Error>> + '_> {
        match &self.contents {
            BookContents::Loaded(entries) => Box::new(entries.iter().copied().map(Ok)),
            BookContents::OnDemand(blocks) => {
                Box::new(blocks.entries().map(|entry| entry.map_err(|fault| self.error(fault))))
            }
        }
    }
}
