//! `antumbra book check`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::{positions, shown, to_read};
use crate::cli::EngineArgs;
use crate::input::{self, InputErrors};
use antumbra_core::board::{Eval, Position};
use antumbra_core::book::{Book, MovePolicy, Variety, Whole};
use antumbra_study::wording::count;

/// Read a whole book for damage, and describe it
#[derive(clap::Args)]
pub(super) struct Args {
    /// The book [default: your own, over the built-in one]
    #[arg(value_name = "BOOK")]
    file: Option<PathBuf>,
    /// Also say how long these games stay in the book
    #[arg(long, value_name = "FILE")]
    games: Vec<PathBuf>,
}

pub(super) fn run(args: &Args, engine: &EngineArgs) -> anyhow::Result<()> {
    let book = match &args.file {
        Some(path) => Book::open(path)?,
        None => to_read(engine)?,
    };
    let whole = Whole::load(&book)?;
    let (survey, mut out) = (whole.survey()?, io::stdout());
    writeln!(out, "The book is sound, and has {}.", positions(whole.len()))?;
    if let Some((least, most)) = survey.depths {
        let verb = if survey.proven == 1 { "is" } else { "are" };
        let range = if least == most { String::new() } else { format!(" to {most}") };
        writeln!(out, "Values come from depth {least}{range}; {} {verb} proven.", survey.proven)?;
    }
    if !survey.unsearched.is_empty() {
        let count = positions(survey.unsearched.len());
        writeln!(out, "In {count}, the best move out of the book is unknown.")?;
    }
    if survey.outdated > 0 {
        writeln!(out, "In {}, the value is not backed up.", positions(survey.outdated))?;
    }
    if survey.outdated > 0 || !survey.unsearched.is_empty() {
        let file = args.file.as_ref().or(engine.book.as_ref());
        let named = file.map(|path| format!(" --out {}", shell_words::quote(&shown(path))));
        writeln!(out, "To mend that, run `antumbra book merge{}`.", named.unwrap_or_default())?;
    }
    if book.holds(Position::START)? {
        let taste = MovePolicy { spread: engine.options().book_spread, contempt: Eval::ZERO };
        let Variety { ends, cost } = Variety::of(&book, taste)?;
        let (games, moves, ends) = (Variety::GAMES, Variety::MOVES, positions(ends));
        writeln!(out, "{games} games reach {ends} by move {moves}, for {cost:.2} discs a side.")?;
    }
    if args.games.is_empty() { Ok(()) } else { coverage(&book, &args.games, &mut out) }
}

fn coverage(book: &Book, files: &[PathBuf], out: &mut impl Write) -> anyhow::Result<()> {
    let (mut errors, mut lengths) = (InputErrors::default(), Vec::new());
    for (_, record) in
        input::stream_games(input::expand_folders(files)?, None).flat_map(|it| errors.check(it))
    {
        lengths.push(record.game.moves_before(book.turns_within(&record.game)?));
    }
    lengths.sort_unstable();
    if let Some(last) = lengths.len().checked_sub(1) {
        let [low, median, high] = [1, 2, 3].map(|quarters| lengths[last * quarters / 4]);
        writeln!(
            out,
            "The median of {} stays in it to move {median}; the quartiles, {low} and {high}.",
            count(lengths.len(), "game")
        )?;
    }
    errors.finish()
}
