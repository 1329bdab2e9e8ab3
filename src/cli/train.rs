//! `antumbra train`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};

use super::options::{EngineArgs, ShardArgs, UsageError};
use super::tune::{self, TuneArgs};
use super::values::whole_number;
use crate::arena::gate;
use crate::system::output::ignore_broken_pipe;
use antumbra_core::engine::{Network, Options};
use antumbra_core::eval::ordering_model::OrderingModel;
use antumbra_core::eval::weights;
use antumbra_core::shard::Shard;
use antumbra_core::storage;
use antumbra_train::accuracy::HeldOutError;
use antumbra_train::calibrate::calibrate;
use antumbra_train::corpus::Corpus;
use antumbra_train::datagen::{DatagenPool, stream};
use antumbra_train::files::{save_weights, writing};
use antumbra_train::fit::{CHECKPOINT_MAGIC, Fit};
use antumbra_train::output::Output;
use antumbra_train::progress::progress;
use antumbra_train::rounds::{Gate, MAX_ROUNDS, Rounds};
use antumbra_train::selfplay::{LabelSearch, Selfplay, relabel};
use antumbra_train::start::Start;
use antumbra_train::target::TdLambda;
use antumbra_train::validation::{self, ValidationReport};
use antumbra_train::{ordering, positions};

/// Make weights by self-play
///
/// Each step starts from the built-in weights, from --weights, or with --fresh from nothing.
#[derive(clap::Args)]
pub(super) struct TrainArgs {
    #[command(subcommand)]
    step: Step,
    /// Start from a random network
    #[arg(long, global = true, conflicts_with = "weights")]
    fresh: bool,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Repeat self-play, fitting, calibration and a match against the best weights so far
    Loop(LoopArgs),
    /// Play games and save their labelled positions
    Selfplay {
        #[command(flatten)]
        games: GamesArgs,
        #[command(flatten)]
        share: ShareArgs,
    },
    /// Search saved positions again, for new labels
    Label {
        /// A file of positions
        file: PathBuf,
        #[command(flatten)]
        label_search: LabelSearchArgs,
        #[command(flatten)]
        share: ShareArgs,
    },
    /// Fit the network to saved positions
    Fit {
        #[command(flatten)]
        data: DataArgs,
        #[command(flatten)]
        fit: FitArgs,
        /// Keep the float weights and the optimiser here, and go on from them if they exist
        #[arg(long, value_name = "FILE")]
        checkpoint: Option<PathBuf>,
        /// Blend the labels anew from their search scores, with this much from later in the game
        #[arg(long, value_name = "PERCENT", value_parser = whole_number::<u8>(0..=100))]
        hindsight: Option<u8>,
    },
    /// Measure the error and the best-move rate on solved and deeply searched positions
    Validate {
        /// Files from `validation-set`, in place of the built-in set
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Make another set of positions for `validate`
    ValidationSet {
        /// Its size, against that of the built-in set
        #[arg(long, value_name = "PERCENT", default_value_t = 100, value_parser = whole_number(1..=u16::MAX))]
        size: u16,
        #[command(flatten)]
        share: ShareArgs,
    },
    /// Fit ProbCut's margins to the weights
    Calibrate {
        #[command(flatten)]
        data: DataArgs,
        #[command(flatten)]
        calibration: CalibrationArgs,
    },
    /// Fit the costs that order the moves of small endings
    Ordering(OrderingArgs),
    Tune(TuneArgs),
}

#[derive(clap::Args)]
struct LoopArgs {
    /// Holds the run, and its result as best.net. A run found there is carried on
    folder: PathBuf,
    /// Stop once the folder has this many rounds
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = whole_number(1..=MAX_ROUNDS))]
    rounds: u32,
    /// Fit to the games of this many rounds
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = whole_number(1..=u32::MAX))]
    window: u32,
    /// The most games in the SPRT that gates each round
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = whole_number(2..=u32::MAX))]
    gate_games: u32,
    /// Skip the calibration and the match. Each round's weights still play the next round's games
    #[arg(long, conflicts_with_all = ["gate_games", "positions"])]
    no_gate: bool,
    #[command(flatten)]
    games: GamesArgs,
    #[command(flatten)]
    fit: FitArgs,
    #[command(flatten)]
    calibration: CalibrationArgs,
}

#[derive(clap::Args)]
struct LabelSearchArgs {
    /// The depth of the search behind each label
    #[arg(long, default_value_t = 4, value_parser = whole_number::<u32>(2..=60))]
    depth: u32,
    /// Solve positions with this many empties or fewer
    #[arg(long, value_name = "EMPTIES", default_value_t = 12, value_parser = whole_number::<u32>(0..=30))]
    exact: u32,
}

#[derive(clap::Args)]
struct GamesArgs {
    /// Games to play; each gives about 48 positions
    #[arg(long, value_name = "N", default_value_t = 200_000, value_parser = whole_number::<u32>(1..=50_000_000))]
    games: u32,
    /// How much of a label comes from the labels later in its game
    #[arg(long, value_name = "PERCENT", default_value_t = 75, value_parser = whole_number::<u8>(0..=100))]
    hindsight: u8,
    #[command(flatten)]
    label_search: LabelSearchArgs,
}

#[derive(clap::Args)]
struct ShareArgs {
    /// The file of positions to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    part: ShardArgs,
}

#[derive(clap::Args)]
struct DataArgs {
    /// Files of positions. The end of the last is held out
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The weights file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

#[derive(clap::Args)]
struct FitArgs {
    /// Passes over the positions
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole_number::<u32>(1..=1000))]
    epochs: u32,
    /// The learning rate, as a percentage of the usual one
    #[arg(long, value_name = "PERCENT", default_value_t = 100, value_parser = whole_number::<u16>(1..=1000))]
    rate: u16,
    /// The learning rate at the end of a fit. Above 0, it suits weights that will learn on
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = whole_number::<u16>(0..=1000))]
    last_rate: u16,
}

#[derive(clap::Args)]
struct CalibrationArgs {
    /// Positions to search for the calibration
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = whole_number(1..=u32::MAX))]
    positions: u32,
}

#[derive(clap::Args)]
struct OrderingArgs {
    /// Files of positions
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The file of costs to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Endings to solve; each gives some hundreds of examples
    #[arg(long, value_name = "N", default_value_t = 30_000, value_parser = whole_number(1..=u32::MAX))]
    positions: u32,
    /// Passes over the examples
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = whole_number::<u32>(1..=1000))]
    epochs: u32,
}

impl Step {
    /// Fails before the work if its result could not be saved, or would destroy something else.
    fn check_out(&self) -> anyhow::Result<()> {
        let check = |out: &Path, kind, is_of_kind: fn(&[u8], u64) -> bool| {
            writing(out, storage::check_kind(out, kind, is_of_kind).map(drop))
        };
        if let Step::Fit { checkpoint: Some(path), data, .. } = self {
            check(path, "a checkpoint", |it, _| it.starts_with(CHECKPOINT_MAGIC))?;
            let is_same = std::path::absolute(path).ok() == std::path::absolute(&data.out).ok();
            ensure!(!is_same, "the checkpoint and the weights need a file each");
        }
        match self {
            Step::Loop(_) | Step::Validate { .. } | Step::Tune(_) => Ok(()),
            Step::Label { file, share, .. }
                if share.part.shard != Shard::WHOLE
                    && same_file::is_same_file(file, &share.out).unwrap_or(false) =>
            {
                bail!("cannot write {}: one shard would replace the whole", share.out.display())
            }
            Step::Selfplay { share, .. }
            | Step::Label { share, .. }
            | Step::ValidationSet { share, .. } => {
                check(&share.out, "a file of positions", |it, _| it.starts_with(positions::MAGIC))
            }
            Step::Fit { data, .. } | Step::Calibrate { data, .. } => {
                check(&data.out, "a file of weights", |it, _| it.starts_with(weights::MAGIC))
            }
            Step::Ordering(args) => check(&args.out, "a file of costs", |_, size| {
                size == size_of::<OrderingModel>() as u64
            }),
        }
    }
}

impl LabelSearchArgs {
    fn label_search(&self) -> LabelSearch {
        LabelSearch { depth: self.depth, exact_from: self.exact }
    }
}

impl GamesArgs {
    fn selfplay(&self, seed: u64) -> Selfplay {
        Selfplay {
            label_search: self.label_search.label_search(),
            td_lambda: TdLambda(self.hindsight),
            seed,
        }
    }
}

impl ShareArgs {
    fn output(&self) -> Output<'_> {
        Output::new(&self.out, self.part.shard)
    }
}

impl FitArgs {
    fn fit(&self, options: &Options, seed: u64) -> Fit {
        Fit {
            epochs: self.epochs,
            rate: f32::from(self.rate) / 100.0,
            last_rate: f32::from(self.last_rate) / 100.0,
            seed,
            simd: options.simd,
            threads: options.threads,
        }
    }
}

pub(super) fn run(args: &TrainArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let options = engine.options();
    // Shards and resumed runs must agree, so the seed is never a random one.
    let seed = options.seed.unwrap_or(0);
    let start = match &options.weights {
        Some(path) => Start::File(path),
        None if args.fresh => Start::Fresh { seed },
        None => Start::BuiltIn,
    };
    let pool = || anyhow::Ok(DatagenPool::new(&start.weights()?, &options)?);
    args.step.check_out()?;
    match &args.step {
        Step::Loop(rounds) => run_loop(rounds, &options, seed, start),
        Step::Selfplay { games, share } => {
            let (count, output, bar) =
                (games.games as usize, share.output(), progress("self-play"));
            bar.set_length(output.share_of(count) as u64);
            games.selfplay(seed).play(0..count, &pool()?, &output, &bar)
        }
        Step::Label { file, label_search, share } => {
            relabel(file, label_search.label_search(), &pool()?, &share.output())
        }
        Step::Fit { data, fit, checkpoint, hindsight } => {
            let (corpus, fit) =
                (Corpus::open(&data.files, hindsight.map(TdLambda))?, fit.fit(&options, seed));
            let mut model = start.model(&fit, &corpus, checkpoint.as_deref())?;
            fit.run(&mut model, &corpus, checkpoint.as_deref())?;
            // By way of a link, the new checkpoint may lie where the weights are to go.
            args.step.check_out()?;
            let weights = model.to_weights();
            save_weights(&data.out, &weights)?;
            let network = Network::new(&weights)?;
            let errors = HeldOutError::of(&network, &corpus.held_out);
            let validation = ValidationReport::of(&network, &validation::built_in());
            Ok(writeln!(io::stdout(), "{errors}\n{validation}")?)
        }
        Step::Validate { files } => {
            let sets = files.iter().map(|file| positions::load(file));
            let set = if files.is_empty() {
                validation::built_in()
            } else {
                sets.collect::<Result<Vec<_>, _>>()?.concat()
            };
            let report = ValidationReport::of(&Network::new(&start.weights()?)?, &set);
            ensure!(!report.is_empty(), "these files hold no positions of 10 to 46 empties");
            Ok(writeln!(io::stdout(), "{report}")?)
        }
        Step::ValidationSet { size, share } => {
            validation::make((*size).into(), seed, &pool()?, &share.output())
        }
        Step::Calibrate { data, calibration } => {
            let (mut weights, corpus) = (start.weights()?, Corpus::open(&data.files, None)?);
            calibrate(&mut weights, &corpus.held_out, calibration.positions as usize, &options)?;
            save_weights(&data.out, &weights)
        }
        Step::Ordering(args) => run_ordering(args, &pool()?, seed),
        Step::Tune(_) if args.fresh => {
            Err(UsageError("a tuning needs trained weights, not --fresh".into()))?
        }
        Step::Tune(args) => tune::run(args, engine, options.clone(), seed),
    }
}

fn run_ordering(args: &OrderingArgs, pool: &DatagenPool, seed: u64) -> anyhow::Result<()> {
    let (corpus, count) = (Corpus::open(&args.files, None)?, args.positions as usize);
    let mut samples = ordering::gather(&corpus, count, pool, &progress("solving"))?;
    ensure!(samples.len() >= 20, "these positions hold too few endings");
    let held_out = samples.split_off(samples.len() - samples.len() / 20);
    let costs =
        ordering::fit(&mut samples, args.epochs, &mut stream(seed, 1), &progress("fitting"));
    ordering::save(&args.out, &costs)?;
    let [new, old] =
        [&costs, OrderingModel::built_in()].map(|costs| ordering::node_ratio(costs, &held_out));
    let count = samples.len();
    Ok(writeln!(
        io::stdout(),
        "held-out nodes: {new:.3} times the fewest, from {count} examples; built in: {old:.3}"
    )?)
}

fn run_loop(args: &LoopArgs, options: &Options, seed: u64, start: Start) -> anyhow::Result<()> {
    let rounds = Rounds {
        folder: args.folder.clone(),
        options: options.clone(),
        selfplay: args.games.selfplay(seed),
        games: args.games.games as usize,
        window: args.window,
        fit: args.fit.fit(options, seed),
        calibration_positions: args.calibration.positions as usize,
    };
    let gate = |candidate, best, seed| Ok(gate([candidate, best], args.gate_games, seed, options)?);
    let gate = (!args.no_gate).then_some::<Gate>(&gate);
    let (done, _claim) = rounds.prepare(start)?;
    for round in done + 1..=args.rounds {
        // The folder has the summary too.
        ignore_broken_pipe(writeln!(io::stdout(), "{}", rounds.run(round, gate)?))?;
    }
    Ok(())
}
