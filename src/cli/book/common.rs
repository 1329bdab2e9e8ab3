//! What the `book` commands share: which book they work on, which line they start from, and its check.

use std::path::Path;

use anyhow::{Context, bail};

use crate::cli::options::EngineArgs;
use crate::input;
use crate::report::progress;
use antumbra_core::book::{Book, BookStats, BookStore, MemoryBook};
use antumbra_core::game::Game;
use antumbra_core::pool::SearchPool;
use antumbra_core::search::Stop;

pub(super) const BAR: &str = "{bar:30} {percent:>3}%  {eta} left  {msg}";
/// How many positions a thread checks at a time.
const CHECKED_TOGETHER: usize = 16_384;

/// The book to look at. Unlike a game, these commands do not go on without a damaged one.
pub(super) fn to_read(engine: &EngineArgs) -> anyhow::Result<Book> {
    match engine.book()? {
        (book, None) => Ok(book),
        (_, Some(damage)) => Err(damage.into()),
    }
}

/// The book to add to.
pub(super) fn to_write(out: Option<&Path>, engine: &EngineArgs) -> anyhow::Result<BookStore> {
    match out {
        Some(path) if path == "-" => bail!("--out needs the name of a file, such as my.book"),
        Some(path) => Ok(BookStore::at(path)),
        None if engine.no_book => bail!("--no-book leaves no book to add to"),
        None => {
            engine.book_store().context("there is no home folder: set ANTUMBRA_HOME, or use --book")
        }
    }
}

/// The line that the words stand for: an opening's name, moves, a board or a file.
pub(super) fn line(words: &[String], engine: &EngineArgs) -> anyhow::Result<Game> {
    Ok(input::position(words.join(" "), engine.encoding)?.game)
}

/// Checks every value of a book, on every thread.
pub(super) fn stats(book: &MemoryBook, engine: &EngineArgs) -> anyhow::Result<BookStats> {
    let (bar, mut stats) = (progress::progress_bar(&[], BAR)?, BookStats::default());
    let starts = (0..book.len()).step_by(CHECKED_TOGETHER);
    bar.set_length(starts.len() as u64);
    bar.set_message("checking");
    let check = |(): &mut (), start| book.stats_of(start..book.len().min(start + CHECKED_TOGETHER));
    let mut pool = SearchPool::from_iter(vec![(); engine.options().threads.get()]);
    let checked = pool.run_in_order(starts, &Stop::new(), check, |part| {
        bar.inc(1);
        stats.add(part?);
        anyhow::Ok(())
    });
    bar.finish_and_clear();
    checked.map(|()| stats)
}
