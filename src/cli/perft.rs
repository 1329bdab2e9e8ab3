//! `antumbra perft`.

use std::io::{self, Write};
use std::time::Instant;

use super::options::EngineArgs;
use super::values::whole_number;
use antumbra_core::board::{Position, perft};

/// Count the lines of play from the start, on one thread and with no table
#[derive(clap::Args)]
pub(super) struct PerftArgs {
    /// Plies to count. A pass is a ply, and a finished game is one line
    #[arg(value_parser = whole_number::<u32>(0..=20))]
    depth: u32,
}

pub(super) fn run(args: &PerftArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let simd = engine.options().simd;
    let start = Instant::now();
    let lines = perft(Position::START, args.depth, simd);
    writeln!(io::stdout(), "{lines}")?;
    writeln!(io::stderr(), "{:.3} s on the {simd} path", start.elapsed().as_secs_f64())?;
    Ok(())
}
