//! `antumbra book`.

mod check;
mod exchange;
mod grow;
mod openings;
mod show;

use std::path::Path;

use anyhow::{Context, bail};

use super::EngineArgs;
use crate::input;
use antumbra_core::book::{Book, BookStore, names};
use antumbra_core::game::Game;
use antumbra_study::wording::{count, shown};

/// Look at, grow and exchange opening books
///
/// These commands work on your own book, which lies over the built-in one, or on --book FILE.
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Show(show::Args),
    Grow(grow::GrowArgs),
    Learn(grow::LearnArgs),
    Import(exchange::ImportArgs),
    Export(exchange::ExportArgs),
    Merge(exchange::MergeArgs),
    Check(check::Args),
    Openings(openings::Args),
}

pub(super) fn run(args: &Args, engine: &EngineArgs) -> anyhow::Result<()> {
    match &args.command {
        Command::Show(args) => show::run(args, &to_read(engine)?),
        Command::Grow(args) => grow::grow(args, engine),
        Command::Learn(args) => grow::learn(args, engine),
        Command::Import(args) => exchange::import(args, engine),
        Command::Export(args) => exchange::export(args, engine),
        Command::Merge(args) => exchange::merge(args, engine),
        Command::Check(args) => check::run(args, engine),
        Command::Openings(args) => openings::run(args, engine),
    }
}

/// The book to look at. Unlike a game, these commands do not go on without a damaged one.
fn to_read(engine: &EngineArgs) -> anyhow::Result<Book> {
    match engine.book()? {
        (book, None) => Ok(book),
        (_, Some(damage)) => Err(damage.into()),
    }
}

/// The book to add to.
fn to_write(out: Option<&Path>, engine: &EngineArgs) -> anyhow::Result<BookStore> {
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
fn line(words: &[String]) -> anyhow::Result<Game> {
    let text = words.join(" ");
    match names::find(&text).filter(|_| !Path::new(&text).is_file()) {
        Some(opening) => Ok(opening.line.clone()),
        None => Ok(input::position(text)?.game),
    }
}

fn positions(number: usize) -> String {
    count(number, "position")
}
