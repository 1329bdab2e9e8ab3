//! `antumbra stats`.

use std::io;
use std::path::PathBuf;

use antumbra_study::json;
use antumbra_study::review::ReviewOptions;
use antumbra_study::stats::{self, Stats};
use anyhow::ensure;

use super::filters::FilterArgs;
use super::options::{EngineArgs, StyleArgs};
use super::reviewing;
use crate::input::Selection;
use crate::report;

/// Show results and discs lost: over time, and by phase, colour and opening
///
/// Each game gets a quick review, or the search of --level, --move-time or --nodes. Games against
/// the levels also give a rating.
#[derive(clap::Args)]
pub(super) struct StatsArgs {
    /// Games in any format: files, folders, or `-` for standard input [default: your own games]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    filters: FilterArgs,
}

pub(super) fn run(args: &StatsArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let selection = args.filters.select_or_own(&args.files, engine.encoding)?;
    ensure!(
        !args.files.is_empty() || !selection.stored.is_empty(),
        "no game has been played here yet; play one, or name a file of games"
    );
    summarize(&selection, stats::quick_review(engine.query()), None, args.style, engine)
}

pub(super) fn summarize(
    selection: &Selection,
    options: ReviewOptions,
    skip: Option<usize>,
    style: StyleArgs,
    engine: &EngineArgs,
) -> anyhow::Result<()> {
    let mut stats = Stats::default();
    let ending = reviewing::review_all(selection, options, skip, engine, |game, review| {
        if review.complete {
            stats.add(&game.record, game.sides, &review);
        }
        Ok(())
    })?;
    match &mut io::stdout().lock() {
        _ if stats.games() == 0 && ending.is_err() => {}
        out if style.json => json::write_line(out, &stats.report())?,
        out => report::stats::write(out, &stats.report(), style.text())?,
    }
    ending
}
