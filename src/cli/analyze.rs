//! `antumbra analyze`.

use std::ffi::OsString;
use std::io;

use super::options::EngineArgs;
use super::values::{squares, whole_number};
use crate::input;
use crate::report::analysis;
use crate::system::interrupt::CtrlC;
use antumbra_core::board::{Bitboard, Position};
use antumbra_core::engine::{Analysis, Engine, Level, Query};
use antumbra_core::record::Encoding;
use antumbra_study::games;
use antumbra_study::json::{self, AnalysisJson};
use antumbra_study::wording::count;
use anyhow::{Context, anyhow, ensure};

/// Show the best moves, scores and lines at each depth, until a limit or Ctrl-C
///
/// Scores are final margins in discs, for the side to move. With no --level, --move-time or
/// --nodes, the search goes on until the position is solved.
#[derive(clap::Args)]
pub(super) struct AnalyzeArgs {
    /// A move list, a board string and the side to move, an opening's name, `start`, a file with one game, or `-`
    #[arg(required = true)]
    position: Vec<OsString>,
    /// Take this game of the file, counted from 1
    #[arg(long, value_name = "N", value_parser = whole_number(1..=u64::MAX))]
    game: Option<u64>,
    /// Take the position in which this move was played, counted from 1 as a review does [default: the last position]
    #[arg(long = "move", value_name = "N", value_parser = whole_number(1..=usize::MAX))]
    number: Option<usize>,
    /// How many of the best moves to score [default: 1, or all those of --only]
    #[arg(long, value_name = "N", value_parser = whole_number(1..=u32::MAX))]
    best: Option<u32>,
    /// Search only these moves, as in d3,c4
    #[arg(long, value_name = "MOVES", value_parser = squares)]
    only: Option<Bitboard>,
    /// Show no more than this many moves of each line
    #[arg(long, value_name = "N", value_parser = whole_number(1..=usize::MAX))]
    line_length: Option<usize>,
    /// Once the search reaches the end of the game, prove only win, draw or loss
    #[arg(long)]
    wld: bool,
    /// Print one JSON object for each depth
    #[arg(long)]
    json: bool,
}

impl AnalyzeArgs {
    fn position(&self, encoding: Option<Encoding>) -> anyhow::Result<Position> {
        let argument = self.position.join(" ".as_ref());
        let mut game = match self.game {
            Some(_) => {
                input::stream_games(vec![argument.into()], self.game, encoding)
                    .next()
                    .context("no game")??
                    .1
            }
            None => input::position(argument, encoding)?,
        }
        .game;
        if let Some(number) = self.number {
            let length = game.squares().count();
            ensure!(
                number <= length + 1,
                "there is no move {number}: the game has {}",
                count(length, "move")
            );
            game.truncate(game.turns_before(number - 1));
        }
        Ok(game.position())
    }
}

pub(super) fn run(args: &AnalyzeArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let position = args.position(engine.encoding)?;
    engine.warn_of_playing_level();
    let best = args.best.map_or(args.only.map_or(1, |only| only.len()), |best| best as usize);
    let mut query = Query { best, win_loss_draw: args.wld, ..engine.query() };
    if let Some(only) = args.only {
        for square in only {
            games::legal_move(position, &square.to_string())
                .map_err(|why| anyhow!("--only: {why}"))?;
        }
        query = query.only(only);
    }
    if !query.has_limit() {
        query.level = Some(Level::EXACT);
    }
    let (mut engine, stop) = (Engine::new(&engine.options())?, CtrlC::catch()?.stop());
    let out = &mut io::stdout().lock();
    if !args.json {
        analysis::write_header(out, position)?;
    }
    let (mut shown, mut written) = (None, Ok(()));
    let mut show = |found: &Analysis| {
        let found = &mut found.clone();
        found
            .lines
            .iter_mut()
            .for_each(|line| line.pv.truncate(args.line_length.unwrap_or(usize::MAX)));
        // The final result is usually the last iteration again.
        let latest = Some((found.depth, found.lines.clone()));
        if written.is_ok() && latest != shown {
            shown = latest;
            written = match args.json {
                true => json::write_line(out, &AnalysisJson::new(position, found, true)),
                false => analysis::write_rows(out, found),
            };
        }
        if written.is_err() {
            stop.raise();
        }
    };
    let found = engine.analyze(position, &query, &stop, &mut show);
    show(&found);
    Ok(written?)
}
