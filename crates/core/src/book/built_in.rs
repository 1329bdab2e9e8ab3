//! The book inside the library.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, OnceLock};

use super::entry::{self, BookEntry};
use super::packed::PackedBook;
use super::sorted::Edition;
use crate::board::Board;

/// Probing in place is some twenty times slower, so work that makes more probes than this unpacks it.
const MAX_PROBES_IN_PLACE: usize = 50_000;
const IS_SOUND: &str = "a test reads the whole of the built-in book";

pub(super) struct BuiltInBook {
    pub(super) edition: Edition,
    packed: PackedBook<'static>,
    probes: AtomicUsize,
    unpacked: OnceLock<Vec<BookEntry>>,
}

impl BuiltInBook {
    pub(super) fn get() -> &'static BuiltInBook {
        static BOOK: LazyLock<BuiltInBook> = LazyLock::new(|| {
            let (body, checksum) = antumbra_book::BOOK.split_last_chunk().expect(IS_SOUND);
            BuiltInBook {
                edition: Edition::of_checksum(*checksum),
                packed: PackedBook::new(body).expect(IS_SOUND),
                probes: AtomicUsize::new(0),
                unpacked: OnceLock::new(),
            }
        });
        &BOOK
    }

    /// Every entry, sorted by board.
    pub(super) fn entries(&self) -> &[BookEntry] {
        self.unpacked.get_or_init(|| self.packed.unpack().expect(IS_SOUND))
    }

    /// The entry of a canonical board.
    pub(super) fn find(&self, key: Board) -> Option<BookEntry> {
        if self.unpacked.get().is_none()
            && self.probes.fetch_add(1, Ordering::Relaxed) < MAX_PROBES_IN_PLACE
        {
            return self.packed.find(key).expect(IS_SOUND);
        }
        entry::binary_search(self.entries(), key)
    }
}
