//! `antumbra bench`.

use std::io::{self, Write};

use super::options::EngineArgs;
use antumbra_core::engine::bench::{bench, microbench};

/// Time a fixed search on one thread, and print a node count that is the same on every CPU
#[derive(clap::Args)]
pub(super) struct BenchArgs {
    /// Time flips, moves, evaluations and the table, each by itself
    #[arg(long)]
    micro: bool,
}

pub(super) fn run(args: &BenchArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let options = engine.options();
    let out = &mut io::stdout().lock();
    if args.micro {
        let times = microbench(&options)?;
        writeln!(out, "path: {}", options.simd)?;
        return Ok(times
            .iter()
            .try_for_each(|(name, time)| writeln!(out, "{name}: {time:.1} ns"))?);
    }
    let bench = bench(&options)?;
    writeln!(out, "path: {}", options.simd)?;
    for (name, work) in [("midgame", bench.midgame), ("endgame", bench.endgame)] {
        let (nodes, seconds) = (work.nodes, work.time.as_secs_f64());
        let speed = nodes as f64 / seconds / 1e6;
        writeln!(out, "{name}: {nodes} nodes in {seconds:.3} s, {speed:.1} million a second")?;
    }
    Ok(writeln!(out, "signature: {}", bench.midgame.nodes + bench.endgame.nodes)?)
}
