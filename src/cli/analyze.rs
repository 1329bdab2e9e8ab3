//! `antumbra analyze`.

use std::ffi::OsString;
use std::io;

use super::options::EngineArgs;
use super::values::whole_number;
use crate::input;
use crate::report::analysis;
use crate::system::interrupt::CtrlC;
use antumbra_core::engine::{Analysis, Engine, Level, Query};
use antumbra_study::json::{self, AnalysisJson};

/// Show the best moves, scores and lines at each depth, until a limit or Ctrl-C
///
/// Scores are final margins in discs, for the side to move. With no --level, --move-time or
/// --nodes, the search goes on until the position is solved.
#[derive(clap::Args)]
pub(super) struct AnalyzeArgs {
    /// A move list, a board string and the side to move, an opening's name, `start`, a file with one game, or `-`
    #[arg(required = true)]
    position: Vec<OsString>,
    /// How many of the best moves to score
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole_number(1..=u32::MAX))]
    best: u32,
    /// Once the search reaches the end of the game, prove only win, draw or loss
    #[arg(long)]
    wld: bool,
    /// Print one JSON object for each depth
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &AnalyzeArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let position =
        input::position(args.position.join(" ".as_ref()), engine.encoding)?.game.position();
    engine.warn_of_playing_level();
    let mut query = Query { best: args.best as usize, win_loss_draw: args.wld, ..engine.query() };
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
