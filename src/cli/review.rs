//! `antumbra review`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use indicatif::ProgressBar;

use super::options::EngineArgs;
use super::values::whole_number;
use crate::input::{self, InputErrors, InputGame, Origin};
use crate::report::progress;
use crate::report::review::{GraphStyle, ReviewOutput};
use crate::system::interrupt::{CtrlC, Interrupted};
use crate::terminal::Capabilities;
use antumbra_core::engine::batch::{Batch, Job};
use antumbra_core::engine::{Engine, Query};
use antumbra_core::record::{Encoding, Record, printable};
use antumbra_study::review::{self, GameHeader, GameSource, ReviewOptions};

/// Show where games were won and lost: each move's best alternative, loss and score
///
/// The standard review solves exactly from 22 empties. With --level, --move-time or --nodes, each
/// position gets that search instead. Ctrl-C prints the part that is done.
#[derive(Clone, clap::Args)]
#[command(group = clap::ArgGroup::new("input").required(true))]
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
    /// Review only this player's games; whole words of the name are enough, in any case
    #[arg(long, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    player: Option<String>,
    /// Solve exactly from at least this many empties
    #[arg(long, value_name = "EMPTIES", value_parser = whole_number::<u8>(0..=64))]
    exact: Option<u8>,
    /// Leave out this many opening moves [default: 8 in a game tagged XOT, otherwise 0]
    #[arg(long, value_name = "N", value_parser = whole_number(0..=usize::MAX))]
    skip: Option<usize>,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    /// Also write a self-contained web page, with a board and a graph
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

struct ReviewJob {
    entry: InputGame,
    /// Whether there are enough games to give each thread its own.
    among_many: bool,
}

impl Job for ReviewJob {
    fn is_small(&self) -> bool {
        self.among_many
    }
}

pub(super) fn run(args: &ReviewArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    engine.warn_of_playing_level();
    let encoding = engine.encoding;
    let best = if args.html.is_some() { Query::ALL } else { 1 };
    let review_options = ReviewOptions::new(Query {
        best,
        exact_from: args.exact.unwrap_or(0).into(),
        ..engine.query()
    });
    let args = &ReviewArgs { files: input::expand_folders(&args.files)?, ..args.clone() };
    let last = args.last.then(latest).transpose()?;
    let graph = if Capabilities::detect().unicode { GraphStyle::Blocks } else { GraphStyle::Ascii };
    let html = args.html.as_deref();
    let mut output = ReviewOutput::new(args.json, graph, html, &review_options.query())?;

    let (options, stop) = (engine.options_with_book()?.0, CtrlC::catch()?.stop());
    let (bar, counted) = progress_bar(args, encoding)?;
    let (reader, growing, threads) = (args.clone(), bar.clone(), options.threads.get());
    let read = move || {
        let mut entries =
            last.map(Ok).into_iter().chain(reader.entries(encoding)).inspect(move |entry| {
                growing.inc_length(if counted { 0 } else { positions(entry) });
            });
        let first: Vec<_> = entries.by_ref().take(threads).collect();
        let among_many = first.len() == threads;
        first.into_iter().chain(entries).map(move |entry| ReviewJob { entry, among_many })
    };
    let work = |engine: &mut Engine, ReviewJob { entry, .. }| {
        let mut left = positions(&entry);
        let (Origin { file, number }, record) = entry?;
        // A review must not depend on which games this engine happened to see first.
        engine.forget();
        let review_options = review_options.skip(args.skip.unwrap_or(record.given_moves));
        let review = review::analyze(engine, &record.game, &review_options, &stop, |_| {
            left -= 1;
            bar.inc(1);
        });
        bar.inc(left);
        anyhow::Ok((GameHeader::new(&record, args.source(file), number), review))
    };
    let mut errors = InputErrors::default();
    let finished = Batch::new(&options, &stop, read).run(work, |result| {
        let added = bar.suspend(|| errors.check(result).map(|(head, it)| output.add(&head, it)));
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
    errors.finish()?;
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

impl ReviewArgs {
    /// What a game's origin names. A file may be called `latest` or `stdin` too.
    fn source(&self, name: String) -> GameSource {
        let is_file = self.files.iter().any(|path| path.as_os_str() == name.as_str());
        match name.as_str() {
            _ if self.last => GameSource::Latest,
            "stdin" | "argument" if !is_file => GameSource::Text(name),
            _ => GameSource::File(name),
        }
    }

    /// The games that the options pick, and every error met on the way.
    fn entries(self, encoding: Option<Encoding>) -> impl Iterator<Item = InputGame> {
        input::stream_games(self.files, self.game, encoding).filter(move |entry| {
            match (&self.player, entry) {
                (Some(name), Ok((_, record))) => input::has_player(record, name),
                _ => true,
            }
        })
    }
}

/// The bar's measure of a game.
fn positions(entry: &InputGame) -> u64 {
    entry.as_ref().map_or(0, |(_, record)| record.game.turns().len() as u64 + 1)
}

/// A bar on a terminal, and whether its length is being found by a second reading of the files.
fn progress_bar(
    args: &ReviewArgs,
    encoding: Option<Encoding>,
) -> anyhow::Result<(ProgressBar, bool)> {
    let bar = progress::progress_bar(&args.files, "{bar:30} {percent:>3}%  {eta} left  {msg}")?;
    let is_file = |path: &PathBuf| path != Path::new("-") && path.is_file();
    let counted = !bar.is_hidden() && !args.last && args.files.iter().all(is_file);
    if counted {
        let (bar, args) = (bar.clone(), args.clone());
        std::thread::spawn(move || {
            args.entries(encoding).for_each(|it| bar.inc_length(positions(&it)))
        });
    }
    Ok((bar, counted))
}
