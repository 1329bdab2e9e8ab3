//! `antumbra book check`.

use std::io;
use std::path::PathBuf;

use super::common::{stats, to_read};
use super::games::GameFilesArgs;
use crate::cli::options::EngineArgs;
use crate::input::{self, InputErrors};
use crate::report;
use antumbra_core::board::{Eval, Position};
use antumbra_core::book::quality::{Coverage, Variety};
use antumbra_core::book::{Book, MemoryBook, MovePolicy};

/// Read a whole book for damage, and describe it
#[derive(clap::Args)]
#[command(mut_arg("games", |arg| arg.help("Also say how long these games stay in the book")))]
pub(super) struct CheckArgs {
    /// The book [default: your own, over the built-in one]
    #[arg(value_name = "BOOK")]
    file: Option<PathBuf>,
    #[command(flatten)]
    games: GameFilesArgs,
}

pub(super) fn run(args: &CheckArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let (games, mut books) = args.games.split(|_, value| Book::open(value).is_ok());
    books.extend(args.file.clone());
    anyhow::ensure!(books.len() <= 1, "name one book to check");
    let book = match books.first() {
        Some(path) => Book::open(path)?,
        None => to_read(engine)?,
    };
    let (loaded, out) = (MemoryBook::load(&book)?, &mut io::stdout());
    let file = books.first().or(engine.book.as_ref()).map(PathBuf::as_path);
    report::book::write_stats(loaded.len(), &stats(&loaded, engine)?, file, out)?;
    if book.holds(Position::START)? {
        let policy = MovePolicy { spread: engine.options().book_spread, contempt: Eval::ZERO };
        report::book::write_variety(&Variety::of(&book, policy)?, out)?;
    }
    let (mut errors, mut coverage) = (InputErrors::default(), Coverage::default());
    let entries = input::stream_games(input::expand_folders(&games)?, None, engine.encoding);
    for (_, record) in entries.flat_map(|entry| errors.check(entry)) {
        coverage.add(&book, &record.game)?;
    }
    report::book::write_coverage(&coverage, out)?;
    errors.finish()
}
