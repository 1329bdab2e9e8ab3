//! `antumbra solve`.

mod output;
mod tally;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, bail};
use indicatif::{HumanCount, ProgressBar};

use super::EngineArgs;
use super::faults::Faults;
use super::folders;
use super::input;
use super::sources::{self, Entry, Origin};
use crate::system::interrupt::{CtrlC, Interrupted};
use antumbra_core::board::Position;
use antumbra_core::engine::batch::{Batch, Job};
use antumbra_core::engine::{Analysis, Engine, Level, Query, Stop};
use antumbra_core::record::Record;
use antumbra_study::expected_scores::Listing;
use antumbra_study::wording::count;
use tally::Tally;

/// Above this many empties, an exact solve can take hours or years.
const HOPELESS: usize = 36;

/// Solves up to this size gain less from more threads than from running side by side.
const SMALL_EMPTIES: usize = 20;
const SMALL_DEPTH: u8 = 14;
const SMALL_NODES: u64 = 5_000_000;

/// Find the exact result of positions, and check any scores that their file lists
///
/// With --level, --move-time or --nodes, that search is run instead. Scores are final margins in
/// discs, for the side to move. Ctrl-C prints what is known so far.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("input").required(true))]
pub(super) struct Args {
    /// Positions or games in any format; `-` is standard input
    #[arg(value_name = "FILE", group = "input")]
    files: Vec<PathBuf>,
    /// One position: a move list, or a board string and the side to move
    #[arg(long, value_name = "TEXT", group = "input")]
    position: Option<std::ffi::OsString>,
    /// Solve each game where it has this many empties, not at its end
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=64))]
    empties: Option<u8>,
    /// Score every legal move
    #[arg(long)]
    all_moves: bool,
    /// Prove only win, draw or loss, which is quicker
    #[arg(long)]
    wld: bool,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
}

struct Problem {
    origin: Origin,
    position: Position,
    listing: Listing,
    small: bool,
}

impl Job for Problem {
    fn is_small(&self) -> bool {
        self.small
    }
}

struct Solution {
    problem: Problem,
    found: Analysis,
    /// How the listed scores differ from proven ones.
    mismatches: Vec<String>,
    interrupted: bool,
}

pub(super) fn run(args: &Args, engine: &EngineArgs) -> anyhow::Result<()> {
    let best = if args.all_moves { Query::ALL } else { 1 };
    let mut query = Query { best, win_loss_draw: args.wld, report_bounds: true, ..engine.query() };
    if !query.has_limit() {
        query.level = Some(Level::EXACT);
    }
    let given = args.position.as_ref().map(input::position).transpose()?;
    let (files, empties) = (folders::expand(&args.files)?, args.empties.map(usize::from));
    let read = move || {
        let given = given.map(|record| (Origin { file: "argument".into(), number: 1 }, record));
        let alone = given.is_some();
        let entries = given.map(Ok).into_iter().chain(sources::entries(files, None));
        entries.map(move |entry| Problem::new(entry, empties, &query, alone))
    };

    let (options, stop, start) = (engine.options(), CtrlC::catch()?.stop(), Instant::now());
    let bar =
        sources::progress_bar(&args.files, "{spinner} {elapsed_precise} {pos} done {wide_msg}")?;
    let solver = Solver { query, stop: &stop, bar };
    let (mut tally, mut faults) = (Tally::default(), Faults::default());
    let shares_screen = io::stdout().is_terminal();
    let emit = |solution: anyhow::Result<Solution>| {
        let disturbs = shares_screen || !solution.as_ref().is_ok_and(|it| it.mismatches.is_empty());
        let show = || faults.check(solution).map_or(Ok(()), |it| print(args, &it, &mut tally));
        solver.bar.inc(1);
        anyhow::Ok(if disturbs { solver.bar.suspend(show) } else { show() }?)
    };
    let work = |engine: &mut Engine, problem: anyhow::Result<_>| Ok(solver.solve(engine, problem?));
    let finished = Batch::new(&options, &stop, read).run(work, emit);
    solver.bar.finish_and_clear();
    finished?;

    // If stderr has gone, the exit status must still tell of a mismatch.
    let _ = tally.write(&mut io::stderr(), start.elapsed());
    match tally.mismatched {
        _ if stop.is_raised() => Err(Interrupted.into()),
        0 => faults.finish(),
        1 => bail!("1 position does not match its listed scores"),
        count => bail!("{count} positions do not match their listed scores"),
    }
}

fn print(args: &Args, solution: &Solution, tally: &mut Tally) -> io::Result<()> {
    let out = &mut io::stdout().lock();
    match args.json {
        true => output::json(out, solution, args.all_moves)?,
        false => output::table(out, solution, tally.positions == 0)?,
    }
    let Origin { file, number } = &solution.problem.origin;
    for mismatch in &solution.mismatches {
        let file = antumbra_core::record::printable(file);
        let _ = writeln!(io::stderr(), "mismatch: {file}: position {number}: {mismatch}");
    }
    if solution.interrupted {
        let known = output::progress(&solution.found);
        let _ = writeln!(io::stderr(), "Interrupted in position {number}, {known}");
    }
    tally.add(solution);
    Ok(())
}

impl Problem {
    fn new(
        entry: Entry,
        empties: Option<usize>,
        query: &Query,
        alone: bool,
    ) -> anyhow::Result<Problem> {
        let (origin, record) = entry?;
        let position = match empties {
            None => record.game.position(),
            Some(empties) => first_with(&record, empties).with_context(|| {
                format!(
                    "{origin}: the record stops before it gets down to {}",
                    count(empties, "empty")
                )
            })?,
        };
        let small = position.empties().len() <= SMALL_EMPTIES
            || matches!(query.level, Some(Level::Depth(..=SMALL_DEPTH)))
            || query.nodes.is_some_and(|nodes| nodes <= SMALL_NODES);
        let listing = Listing::of(&record, position);
        Ok(Problem { origin, position, listing, small: small && !alone })
    }
}

/// The first position of a game that has at most so many empties, or in which the game is over.
fn first_with(record: &Record, empties: usize) -> Option<Position> {
    let positions = record.game.turns().iter().map(|turn| turn.before);
    let mut positions = positions.chain([record.game.position()]);
    positions.find(|position| position.empties().len() <= empties || position.is_over())
}

struct Solver<'a> {
    query: Query,
    stop: &'a Stop,
    bar: ProgressBar,
}

impl Solver<'_> {
    fn solve(&self, engine: &mut Engine, problem: Problem) -> Solution {
        let Problem { position, origin: Origin { number, .. }, .. } = problem;
        let (empties, query) = (position.empties().len(), self.query);
        let limited = query.move_time.is_some() || query.nodes.is_some();
        if limited || query.level != Some(Level::EXACT) {
            // An estimate must not depend on which positions this engine happened to see first.
            engine.forget();
        } else if empties > HOPELESS && !position.is_over() {
            let warning = format!(
                "warning: position {number} has {empties} empties, and an exact solve above \
                 {HOPELESS} can take hours or years. `antumbra analyze` shows estimates as it goes, \
                 and Ctrl-C prints what is known."
            );
            let _ = self.bar.suspend(|| writeln!(io::stderr(), "{warning}"));
        }
        let found = engine.analyze(position, &query, self.stop, |so_far| {
            if !problem.small {
                let (known, nodes) = (output::progress(so_far), HumanCount(so_far.nodes));
                self.bar.set_message(format!("| {known}, {nodes} nodes"));
            }
        });
        if !problem.small {
            self.bar.set_message("");
        }
        let interrupted = self.stop.is_raised();
        let fuller = problem.listing.open_question(&found).map(|mv| {
            engine.analyze(position, &Query { include: Some(mv), ..query }, self.stop, |_| {})
        });
        let mismatches = problem.listing.mismatches(fuller.as_ref().unwrap_or(&found));
        Solution { problem, found, mismatches, interrupted }
    }
}
