//! `antumbra analyze`.

use std::ffi::OsString;
use std::io::{self, Write};

use super::{EngineArgs, input};
use crate::system::interrupt::CtrlC;
use antumbra_core::board::Position;
use antumbra_core::engine::{Analysis, Engine, Level, Query};
use antumbra_study::json::{self, Report};
use antumbra_study::wording::spaced;

/// Show the best moves, scores and lines at each depth, until a limit or Ctrl-C
///
/// Scores are final margins in discs, for the side to move. With no --level, --move-time or
/// --nodes, the search goes on until the position is solved.
#[derive(clap::Args)]
pub(super) struct Args {
    /// A move list, a board string and the side to move, `start`, a file with one game, or `-`
    #[arg(required = true)]
    position: Vec<OsString>,
    /// How many of the best moves to score
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    best: u32,
    /// Print one JSON object for each depth
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, engine: &EngineArgs) -> anyhow::Result<()> {
    let position = input::position(args.position.join(" ".as_ref()))?.game.position();
    let mut query = Query { best: args.best as usize, ..engine.query() };
    if !query.has_limit() {
        query.level = Some(Level::EXACT);
    }
    let (mut engine, stop) = (Engine::new(&engine.options())?, CtrlC::catch()?.stop());
    let out = &mut io::stdout().lock();
    if !args.json {
        introduce(out, position)?;
    }
    let (mut shown, mut written) = (None, Ok(()));
    let mut show = |found: &Analysis| {
        // The final result is usually the last iteration again.
        let news = Some((found.depth, found.lines.clone()));
        if written.is_ok() && news != shown {
            shown = news;
            written = match args.json {
                true => json::write_line(out, &Report::new(position, found, true)),
                false => rows(out, found),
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

fn introduce(out: &mut dyn Write, position: Position) -> io::Result<()> {
    if let Some(outcome) = antumbra_core::game::Outcome::of(position) {
        return writeln!(out, "The game is over: {outcome}.");
    }
    writeln!(out, "{} to move, {} empty", position.side_to_move(), position.empties().len())?;
    writeln!(out, "Depth  Move     Score          Nodes   Seconds  Line")
}

fn rows(out: &mut dyn Write, found: &Analysis) -> io::Result<()> {
    let mut depth = found.depth.to_string();
    let mut cost = format!("{:>13}  {:>8.3}", found.nodes, found.elapsed.as_secs_f64());
    for line in &found.lines {
        let (mv, verdict, pv) = (line.mv, line.verdict, spaced(&line.pv));
        writeln!(out, "{depth:>5}  {mv:<4}  {verdict:>8}  {cost:23}  {pv}")?;
        depth.clear();
        cost.clear();
    }
    Ok(())
}
