//! `antumbra review`.

use std::path::PathBuf;

use super::filters::{self, FilterArgs};
use super::options::{EngineArgs, ShardArgs, StyleArgs};
use super::values::whole_number;
use super::{reviewing, stats};
use crate::input::{ChosenGame, Origin, Selection};
use crate::report::review::ReviewOutput;
use crate::saves;
use antumbra_core::engine::Query;
use antumbra_study::review::{GameHeader, GameSource, ReviewOptions};

/// Show where games were won and lost: each move's best alternative, loss and score
///
/// The standard review solves exactly from 22 empties. With --level, --move-time or --nodes, each
/// position gets that search instead. Ctrl-C prints the part that is done.
#[derive(Clone, clap::Args)]
#[command(group = clap::ArgGroup::new("input"), group = clap::ArgGroup::new("work").args(["files", "last", "summary"]).multiple(true).required(true))]
pub(super) struct ReviewArgs {
    /// Games in any format: a file, a folder, `-` for standard input, or a list of moves
    #[arg(value_name = "FILE", group = "input")]
    files: Vec<PathBuf>,
    /// Review the latest game played here
    #[arg(long, group = "input", conflicts_with_all = ["game", "player"])]
    last: bool,
    /// Review only this game of each file, counted from 1
    #[arg(long, value_name = "N", value_parser = whole_number(1..=u64::MAX))]
    game: Option<u64>,
    /// Solve exactly from at least this many empties
    #[arg(long, value_name = "EMPTIES", value_parser = whole_number::<u8>(0..=64))]
    exact: Option<u8>,
    /// Leave out this many opening moves [default: 8 in a game tagged XOT, otherwise 0]
    #[arg(long, value_name = "N", value_parser = whole_number(0..=usize::MAX))]
    skip: Option<usize>,
    /// Also write a self-contained web page, with a board and a graph
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Show only the results and discs lost of all the games, or of your own, as `stats` does
    #[arg(long, conflicts_with = "html")]
    summary: bool,
    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    filters: FilterArgs,
    #[command(flatten)]
    share: ShardArgs,
}

pub(super) fn run(args: &ReviewArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let options = ReviewOptions::new(Query {
        best: if args.html.is_some() { Query::ALL } else { 1 },
        exact_from: args.exact.unwrap_or(0).into(),
        ..engine.query()
    });
    let mut selection = match args.last {
        true => Selection::new(Vec::new(), args.filters.filter(), engine.encoding),
        false => args.filters.select_or_own(&args.files, engine.encoding)?,
    };
    (selection.only, selection.shard) = (args.game, args.share.shard);
    if args.last {
        selection.stored.push((
            Origin { source: GameSource::Latest, number: 1 },
            saves::latest_game(filters::warn)?,
        ));
    }
    if args.summary {
        return stats::summarize(&selection, options, args.skip, args.style, engine);
    }
    let mut output = ReviewOutput::new(
        args.style.json,
        args.style.given(),
        args.html.as_deref(),
        &options.query(),
    )?;
    let ending = reviewing::review_all(&selection, options, args.skip, engine, |game, review| {
        let ChosenGame { origin: Origin { source, number }, record, .. } = game;
        output.add(&GameHeader::new(&record, source, number), review)
    })?;
    output.finish()?;
    ending
}
