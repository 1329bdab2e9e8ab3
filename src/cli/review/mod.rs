//! `antumbra review`.

mod output;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::value_parser;
use indicatif::ProgressBar;

use super::EngineArgs;
use super::faults::Faults;
use super::folders;
use super::sources::{self, Entry, Origin};
use crate::system::interrupt::{CtrlC, Interrupted};
use antumbra_core::board::Color;
use antumbra_core::engine::batch::{Batch, Job};
use antumbra_core::engine::{Engine, Query};
use antumbra_core::record::{self, Record, printable};
use antumbra_study::review::{self, GameHeader, ReviewOptions};
use output::Output;

/// Show where games were won and lost: each move's best alternative, loss and score
///
/// The standard review solves exactly from 22 empties. With --level, --move-time or --nodes, each
/// position gets that search instead. Ctrl-C prints the part that is done.
#[derive(Clone, clap::Args)]
#[command(group = clap::ArgGroup::new("input").required(true))]
pub(super) struct Args {
    /// Games in any format: a file, a folder, `-` for standard input, or a list of moves
    #[arg(value_name = "FILE", group = "input")]
    files: Vec<PathBuf>,
    /// Review the latest game played here
    #[arg(long, group = "input", conflicts_with_all = ["game", "player"])]
    last: bool,
    /// Review only this game of each file, counted from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Review only this player's games; whole words of the name are enough, in any case
    #[arg(long, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    player: Option<String>,
    /// Solve exactly from at least this many empties
    #[arg(long, value_name = "EMPTIES", value_parser = value_parser!(u8).range(0..=64))]
    exact: Option<u8>,
    /// Leave out this many opening moves [default: 8 in a game tagged XOT, otherwise 0]
    #[arg(long, value_name = "N")]
    skip: Option<usize>,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    /// Also write a self-contained web page, with a board and a graph
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

struct Task {
    entry: Entry,
    /// Whether there are enough games to give each thread its own.
    among_many: bool,
}

impl Job for Task {
    fn is_small(&self) -> bool {
        self.among_many
    }
}

pub(super) fn run(args: &Args, engine: &EngineArgs) -> anyhow::Result<()> {
    let best = if args.html.is_some() { Query::ALL } else { 1 };
    let plan = ReviewOptions::new(Query {
        best,
        exact_from: args.exact.unwrap_or(0).into(),
        ..engine.query()
    });
    let args = &Args { files: folders::expand(&args.files)?, ..args.clone() };
    let last = args.last.then(latest).transpose()?;
    let mut output = Output::new(args)?;

    let (options, stop) = (engine.options_with_book()?.0, CtrlC::catch()?.stop());
    let (bar, counted) = progress_bar(args)?;
    let (reader, growing, threads) = (args.clone(), bar.clone(), options.threads.get());
    let read = move || {
        let mut entries = last.map(Ok).into_iter().chain(reader.entries()).inspect(move |entry| {
            growing.inc_length(if counted { 0 } else { positions(entry) });
        });
        let first: Vec<_> = entries.by_ref().take(threads).collect();
        let among_many = first.len() == threads;
        first.into_iter().chain(entries).map(move |entry| Task { entry, among_many })
    };
    let work = |engine: &mut Engine, Task { entry, .. }| {
        let mut left = positions(&entry);
        let (Origin { file, number }, record) = entry?;
        // A review must not depend on which games this engine happened to see first.
        engine.forget();
        let plan = plan.skip(args.skip.unwrap_or(record.given_moves));
        let review = review::analyze(engine, &record.game, &plan, &stop, |_| {
            left -= 1;
            bar.inc(1);
        });
        bar.inc(left);
        anyhow::Ok((GameHeader::new(&record, &file, number), review))
    };
    let mut faults = Faults::default();
    let finished = Batch::new(&options, &stop, read).run(work, |result| {
        let added = bar.suspend(|| faults.check(result).map(|(head, it)| output.add(&head, &it)));
        bar.set_message(format!("{} done", output.games()));
        anyhow::Ok(added.transpose().map(drop)?)
    });
    bar.finish_and_clear();
    finished?;

    let games = output.games();
    output.finish()?;
    if stop.is_raised() {
        return Err(Interrupted.into());
    }
    faults.finish()?;
    match &args.player {
        Some(name) if games == 0 => bail!("no game has a player named `{}`", printable(name)),
        _ => Ok(()),
    }
}

fn latest() -> anyhow::Result<(Origin, Record)> {
    let record = crate::terminal::latest_game(|warning| {
        let _ = writeln!(io::stderr(), "warning: {warning}");
    })?;
    Ok((Origin { file: "latest".into(), number: 1 }, record))
}

impl Args {
    /// The games that the options pick, and every fault met on the way.
    fn entries(self) -> impl Iterator<Item = Entry> {
        let wanted = self.player.as_deref().map(words);
        sources::entries(self.files, self.game).filter(move |entry| {
            let (Some(wanted), Ok((_, record))) = (&wanted, entry) else { return true };
            let mut names =
                Color::BOTH.into_iter().filter_map(|color| record.player(color)).map(words);
            names.any(|name| wanted.iter().all(|word| name.contains(word)))
        })
    }
}

fn words(name: &str) -> Vec<String> {
    record::clean(name).replace(',', " ").split_whitespace().map(str::to_lowercase).collect()
}

/// The bar's measure of a game.
fn positions(entry: &Entry) -> u64 {
    entry.as_ref().map_or(0, |(_, record)| record.game.turns().len() as u64 + 1)
}

/// A bar on a terminal, and whether its length is being found by a second reading of the files.
fn progress_bar(args: &Args) -> anyhow::Result<(ProgressBar, bool)> {
    let bar = sources::progress_bar(&args.files, "{bar:30} {percent:>3}%  {eta} left  {msg}")?;
    let is_file = |path: &PathBuf| path != Path::new("-") && path.is_file();
    let counted = !bar.is_hidden() && !args.last && args.files.iter().all(is_file);
    if counted {
        let (bar, args) = (bar.clone(), args.clone());
        std::thread::spawn(move || args.entries().for_each(|it| bar.inc_length(positions(&it))));
    }
    Ok((bar, counted))
}
