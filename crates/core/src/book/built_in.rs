//! The book inside the library.

use std::sync::{LazyLock, OnceLock};

use super::entry::{self, BookEntry};
use super::packed::PackedBook;
use super::sorted::Edition;
use crate::board::Board;

const IS_SOUND: &str = "a test reads the whole of the built-in book";

pub(super) struct BuiltInBook {
    pub(super) edition: Edition,
    packed: PackedBook<'static>,
    unpacked: OnceLock<Vec<BookEntry>>,
}

impl BuiltInBook {
    pub(super) fn get() -> &'static BuiltInBook {
        static BOOK: LazyLock<BuiltInBook> = LazyLock::new(|| {
            let (body, checksum) = antumbra_book::BOOK.split_last_chunk().expect(IS_SOUND);
            BuiltInBook {
                edition: Edition::of_checksum(*checksum),
                packed: PackedBook::new(body).expect(IS_SOUND),
                unpacked: OnceLock::new(),
            }
        });
        &BOOK
    }

    /// Every entry, sorted by board. Unpacking them spares each later probe its replays.
    pub(super) fn entries(&self) -> &[BookEntry] {
        self.unpacked.get_or_init(|| self.packed.unpack().expect(IS_SOUND))
    }

    /// The entry of a canonical board.
    pub(super) fn find(&self, key: Board) -> Option<BookEntry> {
        match self.unpacked.get() {
            Some(entries) => entry::binary_search(entries, key),
            None => self.packed.find(key).expect(IS_SOUND),
        }
    }
}
