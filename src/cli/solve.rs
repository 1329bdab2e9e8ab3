//! `antumbra solve`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{anyhow, bail};
use indicatif::ProgressBar;

use super::options::{EngineArgs, ShardArgs, UsageError, seconds};
use super::values::whole_number;
use crate::checkpoint::Checkpoint;
use crate::input::{self, InputErrors, InputGame, Origin};
use crate::report::progress::{self, WatchedSearch};
use crate::report::{self, solve_totals::SolveTotals};
use crate::system::interrupt::{CtrlC, Interrupted};
use antumbra_core::engine::batch::{Batch, Job};
use antumbra_core::engine::{Analysis, Engine, Level, Query, Stop};
use antumbra_core::record::printable;
use antumbra_study::json::{self, AnalysisJson, SolutionJson};
use antumbra_study::review::GameSource;
use antumbra_study::solve::{MAX_PRACTICAL_EMPTIES, Problem, Solution, is_full_solve};
use antumbra_study::wording::count;

/// Find the exact result of positions, and check any scores that their file lists
///
/// With --level, --move-time or --nodes, that search is run instead. Scores are final margins in
/// discs, for the side to move. Ctrl-C prints what is known so far.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("input").required(true))]
pub(super) struct SolveArgs {
    /// Positions or games in any format; `-` is standard input
    #[arg(value_name = "FILE", group = "input")]
    files: Vec<PathBuf>,
    /// One position: a move list, or a board string and the side to move
    #[arg(long, value_name = "TEXT", group = "input")]
    position: Option<std::ffi::OsString>,
    /// Solve each game where it has this many empties, not at its end
    #[arg(long, value_name = "N", value_parser = whole_number::<u8>(0..=64))]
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
    /// Keep what is proven in this file, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// The time between saves of the checkpoint
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, requires = "checkpoint")]
    checkpoint_every: Duration,
    #[command(flatten)]
    share: ShardArgs,
}

/// What every position of a run is solved with.
struct SolveRun {
    query: Query,
    stop: Stop,
    bar: ProgressBar,
    watched: WatchedSearch,
    checkpoint: Option<Checkpoint>,
}

struct SolveJob {
    origin: Origin,
    problem: Problem,
    small: bool,
}

impl Job for SolveJob {
    fn is_small(&self) -> bool {
        self.small
    }
}

pub(super) fn run(args: &SolveArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let best = if args.all_moves { Query::ALL } else { 1 };
    let mut query = Query { best, win_loss_draw: args.wld, report_bounds: true, ..engine.query() };
    if !query.has_limit() {
        query.level = Some(Level::EXACT);
    }
    if args.checkpoint.is_some() && !is_full_solve(&query) {
        Err(UsageError("--checkpoint keeps exact solves, so it takes no level or limit".into()))?;
    }
    engine.warn_of_playing_level();
    let (encoding, shard) = (engine.encoding, args.share.shard);
    let given = args.position.as_ref().map(|text| input::position(text, encoding)).transpose()?;
    let (files, empties) = (input::expand_folders(&args.files)?, args.empties.map(usize::from));
    let read = move || {
        let given = given.map(|record| {
            (Origin { source: GameSource::Text("argument".into()), number: 1 }, record)
        });
        let alone = given.is_some();
        let entries = given.map(Ok).into_iter().chain(input::stream_games(files, None, encoding));
        shard.filter(entries).map(move |game| SolveJob::new(game, empties, &query, alone))
    };

    let checkpoint = args.checkpoint.as_deref().map(Checkpoint::open).transpose()?;
    let (options, stop, start) = (engine.options(), CtrlC::catch()?.stop(), Instant::now());
    let (bar, watched) = progress::search_bar(&args.files)?;
    let (mut totals, mut errors) = (SolveTotals::default(), InputErrors::default());
    let shares_screen = io::stdout().is_terminal();
    let emit = |solution: anyhow::Result<(Origin, Solution)>| {
        let writes_over_bar =
            shares_screen || !solution.as_ref().is_ok_and(|(_, it)| it.mismatches.is_empty());
        let show = || errors.check(solution).map_or(Ok(()), |it| print(args, &it, &mut totals));
        bar.inc(1);
        anyhow::Ok(if writes_over_bar { bar.suspend(show) } else { show() }?)
    };
    let run = SolveRun { query, stop: stop.clone(), bar: bar.clone(), watched, checkpoint };
    let work = |engine: &mut Engine, job: anyhow::Result<SolveJob>| Ok(job?.run(engine, &run));
    let solve_all = || Batch::new(&options, &stop, read).run(work, emit);
    let finished = match &run.checkpoint {
        Some(checkpoint) => checkpoint.saving_during(args.checkpoint_every, solve_all),
        None => solve_all(),
    };
    bar.finish_and_clear();
    finished?;

    // If stderr has gone, the exit status must still tell of a mismatch.
    let _ = totals.write(&mut io::stderr(), start.elapsed());
    match totals.mismatched {
        _ if stop.is_raised() => Err(Interrupted.into()),
        0 => errors.finish(),
        1 => bail!("1 position does not match its listed scores"),
        count => bail!("{count} positions do not match their listed scores"),
    }
}

fn print(
    args: &SolveArgs,
    (origin, solution): &(Origin, Solution),
    totals: &mut SolveTotals,
) -> io::Result<()> {
    let (out, file, number) = (&mut io::stdout().lock(), origin.source.name(), &origin.number);
    let Solution { problem, analysis, .. } = solution;
    match args.json {
        true => {
            let analysis = AnalysisJson::new(problem.position, analysis, args.all_moves);
            json::write_line(out, &SolutionJson { analysis, file, index: *number })?
        }
        false => report::solve::write_row(
            out,
            *number,
            problem.position,
            analysis,
            totals.positions == 0,
        )?,
    }
    for mismatch in &solution.mismatches {
        let file = printable(file);
        let _ = writeln!(io::stderr(), "mismatch: {file}: position {number}: {mismatch}");
    }
    if solution.interrupted {
        let known = report::solve::progress(analysis);
        let _ = writeln!(io::stderr(), "Interrupted in position {number}, {known}");
    }
    totals.add(solution);
    Ok(())
}

impl SolveJob {
    /// A position that comes `alone` gets every thread, however small it is.
    fn new(
        game: InputGame,
        empties: Option<usize>,
        query: &Query,
        alone: bool,
    ) -> anyhow::Result<SolveJob> {
        let (origin, record) = game?;
        let Some(problem) = Problem::new(&record, empties) else {
            let empties = count(empties.unwrap_or_default(), "empty");
            return Err(
                anyhow!("the record stops before it gets down to {empties}").context(origin)
            );
        };
        Ok(SolveJob { origin, small: !alone && problem.is_small(query), problem })
    }

    /// Solves, and shows a long search's progress on the bar.
    fn run(self, engine: &mut Engine, run: &SolveRun) -> (Origin, Solution) {
        let SolveRun { query, stop, bar, watched, checkpoint } = run;
        let SolveJob { origin, problem, small } = self;
        if problem.is_impractical(query) {
            let (number, empties) = (origin.number, problem.position.empties().len());
            let warning = format!(
                "warning: position {number} has {empties} empties, and an exact solve above \
                 {MAX_PRACTICAL_EMPTIES} can take hours or years. `antumbra analyze` shows \
                 estimates as it goes, and Ctrl-C prints what is known."
            );
            let _ = bar.suspend(|| writeln!(io::stderr(), "{warning}"));
        }
        let show = |so_far: &Analysis| {
            if !small {
                bar.set_message(report::solve::progress(so_far));
            }
        };
        let analyze = |engine: &mut Engine, position, query: &Query| match checkpoint {
            Some(checkpoint) => checkpoint.analyze(engine, position, query, stop, show),
            None => engine.analyze(position, query, stop, show),
        };
        if small {
            return (origin, problem.solve(engine, query, stop, analyze));
        }
        watched.set(Some(engine.monitor()));
        let solution = problem.solve(engine, query, stop, analyze);
        watched.set(None);
        bar.set_message("");
        (origin, solution)
    }
}
