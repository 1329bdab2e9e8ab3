//! `antumbra book show`.

use std::io;
use std::path::PathBuf;

use super::common;
use super::games::GameFilesArgs;
use crate::cli::options::EngineArgs;
use crate::input::{self, InputErrors};
use crate::report;
use antumbra_core::game::Game;
use antumbra_study::book_json::BookReport;
use antumbra_study::book_listing::BookListing;
use antumbra_study::json;

/// Show the book's moves in a position, with their values and names
#[derive(clap::Args)]
#[command(mut_arg("games", |arg| {
    arg.help("Add how often each move was played there in these games, and how they ended")
}))]
pub(super) struct ShowArgs {
    /// A list of moves, an opening's name, a board, or a file that holds one game [default: the start]
    #[arg(value_name = "MOVES")]
    moves: Vec<String>,
    #[command(flatten)]
    games: GameFilesArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &ShowArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let book = &common::to_read(engine)?;
    let (line, games) = line_and_games(args, engine)?;
    let mut listing = BookListing::new(book, &line)?;
    let mut errors = InputErrors::default();
    for entry in input::stream_games(input::expand_folders(&games)?, None, engine.encoding) {
        if let Some((_, record)) = errors.check(entry) {
            listing.add_game(&record);
        }
    }
    let (with_results, mut out) = (!games.is_empty(), io::stdout().lock());
    match args.json {
        true => json::write_line(&mut out, &BookReport::new(&listing, with_results))?,
        false => report::book::write_listing(&listing, with_results, &mut out)?,
    }
    errors.finish()
}

/// The line may follow the files of `--games`: as words, or as a file of one game that has another
/// extension, and so is from no glob of theirs.
fn line_and_games(args: &ShowArgs, engine: &EngineArgs) -> anyhow::Result<(Game, Vec<PathBuf>)> {
    let (games, words) = args.games.split(|_, value| !input::names_a_file(value));
    let words = words.iter().map(|word| word.to_string_lossy().into_owned());
    let words = Vec::from_iter(args.moves.iter().cloned().chain(words));
    if words.is_empty() {
        let (games, others) = args.games.split(|first, it| it.extension() != first.extension());
        if let [other] = &others[..]
            && let Ok(record) = input::position(other, engine.encoding)
        {
            return Ok((record.game, games));
        }
    }
    Ok((common::line(&words, engine)?, games))
}
