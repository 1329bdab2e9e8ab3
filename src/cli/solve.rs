//! `antumbra solve`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{anyhow, bail};
use indicatif::ProgressBar;

use super::options::EngineArgs;
use super::values::whole_number;
use crate::input::{self, InputErrors, InputGame, Origin};
use crate::report::progress::{self, WatchedSearch};
use crate::report::{self, solve_totals::SolveTotals};
use crate::system::interrupt::{CtrlC, Interrupted};
use antumbra_core::engine::batch::{Batch, Job};
use antumbra_core::engine::{Analysis, Engine, Level, Query, Stop};
use antumbra_core::record::printable;
use antumbra_study::json::{self, AnalysisJson, SolutionJson};
use antumbra_study::solve::{MAX_PRACTICAL_EMPTIES, Problem, Solution};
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
    engine.warn_of_playing_level();
    let encoding = engine.encoding;
    let given = args.position.as_ref().map(|text| input::position(text, encoding)).transpose()?;
    let (files, empties) = (input::expand_folders(&args.files)?, args.empties.map(usize::from));
    let read = move || {
        let given = given.map(|record| (Origin { file: "argument".into(), number: 1 }, record));
        let alone = given.is_some();
        let entries = given.map(Ok).into_iter().chain(input::stream_games(files, None, encoding));
        entries.map(move |game| SolveJob::new(game, empties, &query, alone))
    };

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
    let work = |engine: &mut Engine, job: anyhow::Result<SolveJob>| {
        Ok(job?.run(engine, &query, &stop, &bar, &watched))
    };
    let finished = Batch::new(&options, &stop, read).run(work, emit);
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
    let (out, Origin { file, number }) = (&mut io::stdout().lock(), origin);
    let Solution { problem, analysis, .. } = solution;
    match args.json {
        true => {
            let analysis = AnalysisJson::new(problem.position, analysis, args.all_moves);
            json::write_line(out, &SolutionJson { analysis, file, index: *number })?
        }
        false => report::solve::write_row(out, *number, solution, totals.positions == 0)?,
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
    fn run(
        self,
        engine: &mut Engine,
        query: &Query,
        stop: &Stop,
        bar: &ProgressBar,
        watched: &WatchedSearch,
    ) -> (Origin, Solution) {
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
        if small {
            return (origin, problem.solve(engine, query, stop, |_| {}));
        }
        watched.set(Some(engine.node_counter()));
        let show = |so_far: &Analysis| bar.set_message(report::solve::progress(so_far));
        let solution = problem.solve(engine, query, stop, show);
        watched.set(None);
        bar.set_message("");
        (origin, solution)
    }
}
