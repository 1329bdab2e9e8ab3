//! `antumbra train tune`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;

use super::options::{EngineArgs, UsageError};
use super::values::{CONSTANT_PARAMS, param, whole_number};
use antumbra_core::engine::{Options, Query};
use antumbra_core::search::{Param, SearchParams};
use antumbra_train::progress::progress;
use antumbra_train::tune::{LabelledPositions, Objective, Spsa, Tuning};

const DEFAULT_NODES: u64 = 20_000;

/// Fit the search's parameters by SPSA, in a build with `--features tune`
///
/// A trial is a pair of games at 20,000 nodes a move, or at the given --nodes, --move-time or --level.
/// The values start from those of --param, and are printed as such options.
#[derive(clap::Args)]
pub(super) struct TuneArgs {
    /// Holds the values so far. A tuning found there is carried on
    file: PathBuf,
    /// Stop once the file has this many trials
    #[arg(long, value_name = "N", default_value_t = 30_000, value_parser = whole_number(1..=u32::MAX))]
    trials: u32,
    /// Judge by the error of one search on these training positions, which needs less time than games
    #[arg(long, value_name = "FILE", conflicts_with = "empties")]
    positions: Option<PathBuf>,
    /// Tune the solver instead, by its time on endings of this size
    #[arg(long, value_name = "N", value_parser = whole_number::<u8>(14..=30))]
    empties: Option<u8>,
    /// Tune only these parameters
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = param)]
    only: Vec<&'static Param>,
}

pub(super) fn run(
    args: &TuneArgs,
    engine: &EngineArgs,
    options: Options,
    seed: u64,
) -> anyhow::Result<()> {
    ensure!(SearchParams::ARE_TUNABLE, CONSTANT_PARAMS);
    let query = engine.query();
    let limited = query.or(Query { nodes: Some(DEFAULT_NODES), ..query });
    let objective = match (args.empties, &args.positions) {
        (Some(_), _) if query.has_limit() => {
            Err(UsageError("--empties times whole solves, so it takes no limit".into()))?
        }
        (Some(empties), _) => Objective::SolveTime(empties.into()),
        (None, Some(path)) => Objective::ScoreError(limited, LabelledPositions::load(path)?),
        (None, None) => Objective::Games(limited),
    };
    let chosen = Param::ALL.iter().filter(|param| match args.only.is_empty() {
        true => param.effect == objective.effect(),
        false => args.only.contains(param),
    });
    let mut spsa = Spsa::new(chosen, &options.params);
    let tuning = Tuning { objective, trials: args.trials, options, seed };
    tuning.run(&mut spsa, &args.file, &progress("tuning"))?;
    Ok(writeln!(io::stdout(), "{spsa}")?)
}
