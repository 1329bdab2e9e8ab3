//! `antumbra book check`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{positions, shown, to_read};
use crate::board::{Eval, Position};
use crate::book::{Book, Taste, Whole};
use crate::cli::input::{self, Faults};
use crate::cli::{EngineArgs, sources};

/// Variety is measured over this many games, each of this many moves.
const GAMES: u64 = 100;
const MOVES: usize = 14;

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
        let range = if least == most { String::new() } else { format!(" to {most}") };
        writeln!(out, "Values come from depth {least}{range}; {} are proven.", survey.proven)?;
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
        let taste = Taste { spread: engine.options().book_spread, contempt: Eval::ZERO };
        variety(&book, taste, &mut out)?;
    }
    if args.games.is_empty() { Ok(()) } else { coverage(&book, &args.games, &mut out) }
}

/// Plays the book against itself. A game that leaves it early counts by its last position.
fn variety(book: &Book, taste: Taste, out: &mut impl Write) -> anyhow::Result<()> {
    let (mut ends, mut given) = (HashSet::new(), 0.0);
    for seed in 1..=GAMES {
        let (mut position, mut rng) = (Position::START, Xoshiro256PlusPlus::seed_from_u64(seed));
        for _ in 0..MOVES {
            let moves = book.moves(position)?;
            let Some(chosen) = taste.pick(position, &moves, &mut rng) else { break };
            given += (moves[0].verdict.eval() - chosen.verdict.eval()).discs();
            position = position.play(chosen.mv)?;
        }
        ends.insert(position.board().canonical().0);
    }
    let (ends, given) = (positions(ends.len()), given / (2 * GAMES) as f64);
    writeln!(out, "{GAMES} games reach {ends} by move {MOVES}, for {given:.2} discs a side.")?;
    Ok(())
}

fn coverage(book: &Book, files: &[PathBuf], out: &mut impl Write) -> anyhow::Result<()> {
    let (mut faults, mut lengths) = (Faults::default(), Vec::new());
    for (_, record) in sources::entries(input::expand(files)?, None).flat_map(|it| faults.check(it))
    {
        let within = &record.game.turns()[..book.turns_within(&record.game)?];
        lengths.push(within.iter().filter(|turn| turn.mv.square().is_some()).count());
    }
    lengths.sort_unstable();
    if let Some(last) = lengths.len().checked_sub(1) {
        let [low, median, high] = [1, 2, 3].map(|quarters| lengths[last * quarters / 4]);
        writeln!(
            out,
            "The median of {} games stays in it to move {median}; the quartiles, {low} and {high}.",
            lengths.len()
        )?;
    }
    faults.finish()
}
