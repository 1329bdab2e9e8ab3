//! `antumbra jobs`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};

use super::options::{EngineArgs, ShardArgs, UsageError};
use super::values::whole_number;
use crate::system::interrupt::{CtrlC, Interrupted};
use crate::{input, report};
use antumbra_core::board::{Percent, Position};
use antumbra_core::engine::batch::{Batch, Job};
use antumbra_core::engine::{Bounds, Engine, Level, Query};
use antumbra_core::search::Selectivity;
use antumbra_study::json::{self, AnalysisJson};
use antumbra_study::proof::{self, ProofError, ProofJob, ProofTree};
use antumbra_study::solve::is_small;
use antumbra_study::wording::count;

/// Spread the exact solve of one hard position over many machines
///
/// Split the position, solve the jobs anywhere, and split again with their results until no jobs
/// are left. Then merge the results.
#[derive(clap::Args)]
pub(super) struct JobsArgs {
    #[command(subcommand)]
    step: JobsStep,
}

#[derive(clap::Subcommand)]
enum JobsStep {
    /// Print the jobs that a proof still needs, one a line
    Split(SplitArgs),
    /// Solve jobs, and print a result for each
    Solve {
        /// Files of jobs; `-` is standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        share: ShardArgs,
    },
    /// Print the score that the results prove
    Merge {
        /// Files of results; `-` is standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Print a JSON object
        #[arg(long)]
        json: bool,
    },
}

#[derive(clap::Args)]
struct SplitArgs {
    /// Files of the results so far
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The position: a move list, or a board string and the side to move
    #[arg(long, value_name = "TEXT")]
    position: OsString,
    /// The size of a job
    #[arg(long, value_name = "N", value_parser = whole_number::<u8>(0..=60))]
    empties: u8,
    /// That of the searches that choose the jobs: 73, 95 or 99. A higher one wastes fewer
    #[arg(long, value_name = "PERCENT", default_value = "95", value_parser = confidence)]
    confidence: Selectivity,
}

fn confidence(text: &str) -> Result<Selectivity, &'static str> {
    let percent = text.trim_end_matches('%').parse().ok().filter(|&percent| percent < 100);
    percent.map(Percent).and_then(Selectivity::of_confidence).ok_or("expected 73, 95 or 99")
}

struct QueuedJob(ProofJob);

impl Job for QueuedJob {
    fn is_small(&self) -> bool {
        is_small(self.0.position(), &Query::at(Level::EXACT))
    }
}

pub(super) fn run(args: &JobsArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    if engine.query().has_limit() {
        Err(UsageError("jobs are solved exactly, so they take no level or limit".into()))?;
    }
    match &args.step {
        JobsStep::Split(args) => split(args, engine),
        JobsStep::Solve { files, share } => solve(files.clone(), *share, engine),
        JobsStep::Merge { files, json } => merge(files, *json),
    }
}

fn split(args: &SplitArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let root = input::position(&args.position, engine.encoding)?.game.position();
    let (tree, engine) =
        (read_tree(&args.files, Some(root))?, &mut Engine::new(&engine.options())?);
    let jobs = proof::split(engine, &tree, args.empties.into(), args.confidence)?;
    let out = &mut io::stdout().lock();
    jobs.iter().try_for_each(|job| json::write_line(out, &job.to_json()))?;
    let _ = writeln!(io::stderr(), "{}; {}", count(jobs.len(), "job"), proven(&tree));
    Ok(())
}

fn solve(
    files: Vec<PathBuf>,
    ShardArgs { shard }: ShardArgs,
    engine: &EngineArgs,
) -> anyhow::Result<()> {
    let (options, stop) = (engine.options(), CtrlC::catch()?.stop());
    let read =
        move || shard.filter(input::proof_jobs(files)).map(|it| it.map(|(_, job)| QueuedJob(job)));
    let work = |engine: &mut Engine, job: anyhow::Result<QueuedJob>| {
        anyhow::Ok(job?.0.solve(engine, &stop))
    };
    Batch::new(&options, &stop, read).run(work, |result| {
        let write = |done: &ProofJob| json::write_line(&mut io::stdout(), &done.to_json());
        anyhow::Ok(result?.iter().try_for_each(write)?)
    })?;
    if stop.is_raised() { Err(Interrupted.into()) } else { Ok(()) }
}

fn merge(files: &[PathBuf], is_json: bool) -> anyhow::Result<()> {
    let (tree, out) = (read_tree(files, None)?, &mut io::stdout());
    let Some(proof) = tree.proof() else {
        bail!("{}; give these results to `jobs split` for the jobs that are left", proven(&tree));
    };
    Ok(match is_json {
        true => json::write_line(out, &AnalysisJson::new(tree.root, &proof, false)),
        false => report::solve::write_row(out, 1, tree.root, &proof, true),
    }?)
}

/// The results in `files`, which must all be of `root`, or else of the first one's position.
fn read_tree(files: &[PathBuf], root: Option<Position>) -> anyhow::Result<ProofTree> {
    let mut tree = root.map(ProofTree::new);
    for result in input::proof_jobs(files.to_vec()) {
        // Its job comes back in the next round.
        if let Err(error) = &result
            && error.downcast_ref() == Some(&ProofError::CutShort)
        {
            log::warn!("{error:#}");
            continue;
        }
        let (place, result) = result?;
        tree.get_or_insert_with(|| ProofTree::new(result.root)).add(&result).context(place)?;
    }
    let mut tree = tree.context("there are no results to merge")?;
    tree.back_up()?;
    Ok(tree)
}

fn proven(tree: &ProofTree) -> String {
    match tree.bounds(tree.root) {
        Bounds::NONE => "no bound on the score is proven yet".to_owned(),
        Bounds { lower, upper, .. } if lower == upper => {
            format!("the score is proven to be {lower}")
        }
        Bounds { lower, upper, .. } => {
            format!("the score is proven to lie from {lower} to {upper}")
        }
    }
}
