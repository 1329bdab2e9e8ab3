//! `antumbra book grow` and `antumbra book learn`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::common::{self, BAR, to_write};
use crate::cli::options::{self, EngineArgs, UsageError};
use crate::cli::values::whole_number;
use crate::input::{self, InputErrors};
use crate::report::book::positions;
use crate::report::progress;
use crate::system::interrupt::{CtrlC, Interrupted};
use antumbra_core::board::Board;
use antumbra_core::book::{BookBuilder, BookStore, DEFAULT_DEPTH, GrowthJob};
use antumbra_core::engine::Level;
use antumbra_core::engine::batch::engine_pool;
use antumbra_core::pool::read_until_stopped;
use antumbra_study::wording::{count, shown};

/// Widen, extend and deepen the book, until a limit or Ctrl-C
///
/// Each position is searched at --level, 22 by default, and those that decide a value up to twice as
/// deeply. The book is saved twice a minute, and another run goes on from there.
#[derive(clap::Args)]
pub(super) struct GrowArgs {
    /// The line, the opening's name or the board to grow from [default: the start]
    #[arg(value_name = "MOVES")]
    from: Vec<String>,
    /// Stop after this many new positions
    #[arg(long, value_name = "N", value_parser = whole_number(1..=u64::MAX))]
    count: Option<u64>,
    /// Stop after this long: seconds, or a time such as 90m or 8h
    #[arg(long, value_name = "TIME", value_parser = time)]
    time: Option<Duration>,
    /// The jobs that share the search, separated by commas [default: all three]
    #[arg(long, value_name = "JOBS", value_delimiter = ',', ignore_case = true)]
    only: Vec<JobName>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum JobName {
    /// Add the positions that people are likeliest to reach
    Widen,
    /// Add the positions after the leaves that decide the line and the named openings below it
    Extend,
    /// Search those leaves more deeply
    Deepen,
}

impl GrowArgs {
    fn jobs(&self) -> Result<Vec<GrowthJob>, UsageError> {
        let jobs = Vec::from_iter(self.only.iter().map(|name| match name {
            JobName::Widen => GrowthJob::Widen,
            JobName::Extend => GrowthJob::Extend,
            JobName::Deepen => GrowthJob::Deepen,
        }));
        if jobs.is_empty() {
            Ok(GrowthJob::ALL.to_vec())
        } else if self.count.is_some() && jobs.iter().all(|&job| job == GrowthJob::Deepen) {
            Err(UsageError(
                "deepening adds no positions, so limit it with --time and not --count".into(),
            ))
        } else {
            Ok(jobs)
        }
    }
}

/// Add every position of some games, each searched at --level, 22 by default
#[derive(clap::Args)]
pub(super) struct LearnArgs {
    /// Games in any format: a file, a folder, `-` for standard input, or a list of moves
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Add only this many moves of each game
    #[arg(long, value_name = "N", value_parser = whole_number(0..=usize::MAX))]
    moves: Option<usize>,
}

fn time(text: &str) -> Result<Duration, &'static str> {
    let time = options::seconds(text).ok().or_else(|| humantime::parse_duration(text).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a time above zero, such as 30, 90m or 8h")
}

pub(super) fn grow(args: &GrowArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let (jobs, depth, store) = (args.jobs()?, depth(engine)?, to_write(None, engine)?);
    let line = common::line(&args.from, engine)?;
    anyhow::ensure!(!line.position().is_over(), "that game is over: use `book learn` to add it");
    let (mut pool, stop) = (engine_pool(&engine.options())?, CtrlC::catch()?.stop());
    let builder = BookBuilder::open(&store, depth, &stop)?;

    let is_bounded = args.count.is_some() || args.time.is_some();
    let template = if is_bounded { BAR } else { SPINNER };
    let (bar, start, mut timed_out) =
        (progress::progress_bar(&[], template)?, Instant::now(), false);
    bar.set_length(BAR_STEPS);
    let tick = || {
        let by_count = args.count.map_or(0.0, |count| builder.added() as f64 / count as f64);
        let by_time = args.time.map_or(0.0, |time| start.elapsed().div_duration_f64(time));
        bar.set_position((by_count.max(by_time) * BAR_STEPS as f64) as u64);
        bar.set_message(format!("{} added", builder.added()));
        if by_time >= 1.0 {
            timed_out = true;
            stop.raise();
        }
    };
    let grown = builder.grow(&mut pool, line, &jobs, args.count.unwrap_or(u64::MAX), tick);
    bar.finish_and_clear();
    grown?;
    report(builder.added(), &store, start)?;
    report_new_leaves(&builder)?;
    if stop.is_raised() && !timed_out { Err(Interrupted.into()) } else { Ok(()) }
}

pub(super) fn learn(args: &LearnArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let (depth, store) = (depth(engine)?, to_write(None, engine)?);
    let files = input::expand_folders(&args.files)?;
    let (mut pool, stop) = (engine_pool(&engine.options())?, CtrlC::catch()?.stop());
    store.check_writable()?;

    let (bar, start) = (progress::progress_bar(&files, SPINNER)?, Instant::now());
    let mut errors = InputErrors::default();
    let encoding = engine.encoding;
    let entries = read_until_stopped(&stop, 0, move || input::stream_games(files, None, encoding))?;
    let games = entries.filter_map(|entry| {
        let mut game = bar.suspend(|| errors.check(entry))?.1.game;
        game.truncate(game.turns_before(args.moves.unwrap_or(usize::MAX)));
        bar.inc(1);
        Some(game)
    });
    // Opening the builder may rebase an import, which a mistyped name must not cause.
    let mut games = games.peekable();
    if games.peek().is_none() {
        drop(games);
        bar.finish_and_clear();
        report(0, &store, start)?;
        return if stop.is_raised() { Err(Interrupted.into()) } else { errors.finish() };
    }
    let builder = BookBuilder::open(&store, depth, &stop)?;
    let tick = || bar.set_message(format!("game {}, {} added", bar.position(), builder.added()));
    let learned = builder.learn(&mut pool, games, tick);
    bar.finish_and_clear();
    learned?;
    report(builder.added(), &store, start)?;
    report_new_leaves(&builder)?;
    if stop.is_raised() { Err(Interrupted.into()) } else { errors.finish() }
}

/// Searches the positions of a book whose leaves are missing, or shallower than `depth`.
pub(super) fn repair(
    boards: &[Board],
    store: &BookStore,
    depth: u8,
    engine: &EngineArgs,
) -> anyhow::Result<()> {
    let (mut pool, stop) = (engine_pool(&engine.options())?, CtrlC::catch()?.stop());
    let bar = progress::progress_bar(&[], BAR)?;
    bar.set_length(boards.len() as u64);
    let boards = boards.iter().copied().inspect(|_| bar.inc(1));
    let builder = BookBuilder::open(store, depth, &stop)?;
    let repaired = builder.repair(&mut pool, boards);
    bar.finish_and_clear();
    repaired?;
    report_new_leaves(&builder)?;
    if stop.is_raised() { Err(Interrupted.into()) } else { Ok(()) }
}

const SPINNER: &str = "{spinner} {elapsed}  {msg}";
const BAR_STEPS: u64 = 10_000;

/// A value records its depth, so no other limit can bound the search behind it.
pub(super) fn depth(engine: &EngineArgs) -> Result<u8, UsageError> {
    match (engine.level, engine.nodes, engine.move_time) {
        (None, None, None) => Ok(DEFAULT_DEPTH),
        (Some(Level::Depth(depth)), None, None) => Ok(depth),
        _ => {
            let advice = "a book is searched to a depth: give --level a number, and no other limit";
            Err(UsageError(advice.into()))
        }
    }
}

fn report(added: u64, store: &BookStore, start: Instant) -> io::Result<()> {
    let (added, seconds) = (positions(added as usize), start.elapsed().as_secs_f64());
    writeln!(io::stdout(), "Added {added} to {} in {seconds:.1} s.", shown(store.path()))
}

fn report_new_leaves(builder: &BookBuilder) -> io::Result<()> {
    if builder.searched_again() == 0 {
        return Ok(());
    }
    let searches = count(builder.searched_again(), "new search");
    writeln!(io::stdout(), "Stored {searches} of positions that the book already had.")
}
