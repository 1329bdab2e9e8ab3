//! `antumbra book show`.

use std::io;
use std::path::PathBuf;

use super::common;
use crate::input::{self, InputErrors};
use crate::report;
use antumbra_core::book::Book;
use antumbra_core::book::listing::BookListing;
use antumbra_study::book_json::BookReport;
use antumbra_study::json;

/// Show the book's moves in a position, with their values and names
#[derive(clap::Args)]
pub(super) struct ShowArgs {
    /// A list of moves, an opening's name, a board, or a file that holds one game [default: the start]
    #[arg(value_name = "MOVES")]
    moves: Vec<String>,
    /// Add how often each move was played there in these games, and how they ended
    #[arg(long, value_name = "FILE")]
    games: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &ShowArgs, book: &Book) -> anyhow::Result<()> {
    let mut listing = BookListing::new(book, &common::line(&args.moves)?)?;
    let mut errors = InputErrors::default();
    for entry in input::stream_games(input::expand_folders(&args.games)?, None) {
        if let Some((_, record)) = errors.check(entry) {
            listing.add_game(&record);
        }
    }
    let (with_results, mut out) = (!args.games.is_empty(), io::stdout().lock());
    match args.json {
        true => json::write_line(&mut out, &BookReport::new(&listing, with_results))?,
        false => report::book::write_listing(&listing, with_results, &mut out)?,
    }
    errors.finish()
}
