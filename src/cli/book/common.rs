//! What the `book` commands share: which book they work on, and which line they start from.

use std::path::Path;

use anyhow::{Context, bail};

use crate::cli::options::EngineArgs;
use crate::input;
use antumbra_core::book::{Book, BookStore};
use antumbra_core::game::Game;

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
