//! Small books that a real search grows.

use std::num::NonZeroUsize;
use std::path::Path;

use crate::book::entry::BookEntry;
use crate::book::{Book, BookBuilder, BookStore, GrowthJob};
use crate::engine::{Engine, Options};
use crate::pool::SearchPool;
use crate::record;
use crate::search::Stop;

pub(super) fn engine() -> Engine {
    Engine::new(&Options { threads: NonZeroUsize::MIN, hash_mb: 1, ..Options::default() }).unwrap()
}

pub(super) fn pool(threads: usize) -> SearchPool<Engine> {
    (0..threads).map(|_| engine()).collect()
}

pub(super) fn grow(path: &Path, from: &str, count: u64, threads: usize) -> Book {
    let (store, stop) = (BookStore::at(path), Stop::new());
    let builder = BookBuilder::open(&store, 2, &stop).unwrap();
    builder
        .grow(&mut pool(threads), record::parse(from).unwrap().game, &GrowthJob::ALL, count, || {})
        .unwrap();
    assert_eq!(builder.added(), count);
    store.open().unwrap()
}

pub(super) fn entries(book: &Book) -> Vec<BookEntry> {
    book.entries().collect::<Result<_, _>>().unwrap()
}
