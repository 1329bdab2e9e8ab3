//! The training loop. Its whole state is a folder of files, each written in one piece, so it
//! carries on from wherever it was killed.

use std::fmt;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use rand::RngCore;

use antumbra_core::engine::Options;
use antumbra_core::eval::{Network, Weights};
use antumbra_core::shard::Shard;
use antumbra_core::storage;

use crate::accuracy::HeldOutError;
use crate::calibrate::calibrate;
use crate::corpus::Corpus;
use crate::datagen::{DatagenPool, stream};
use crate::files::{load_weights, save_weights, writing};
use crate::fit::{Fit, Model};
use crate::output::Output;
use crate::progress::progress;
use crate::selfplay::{LabelSearch, Selfplay};
use crate::start::Start;
use crate::target::TdLambda;
use crate::validation::{self, ValidationReport};

const GAMES_PER_FILE: usize = 20_000;
const BEST: &str = "best.net";
const LOCK: &str = "run.lock";
pub const MAX_ROUNDS: u32 = 999;

/// What became of a round's weights. It is the last word of the round's summary.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Accepted,
    Rejected,
    /// They played no match.
    Untested,
}

impl Outcome {
    const ALL: [Outcome; 3] = [Outcome::Accepted, Outcome::Rejected, Outcome::Untested];

    fn word(self) -> &'static str {
        ["accepted", "rejected", "untested"][self as usize]
    }
}

pub struct Rounds {
    pub folder: PathBuf,
    /// The threads and the instruction set.
    pub options: Options,
    pub selfplay: Selfplay,
    pub games: usize,
    /// Each fit uses the games of this many rounds.
    pub window: u32,
    pub fit: Fit,
    pub calibration_positions: usize,
}

/// The result of a match between a candidate and the best weights so far.
pub struct GateResult {
    pub is_accepted: bool,
    /// The score, for the round's report.
    pub text: String,
}

/// Plays that match: it takes the candidate's file, the best one's, and a seed.
pub type Gate<'a> = &'a dyn Fn(PathBuf, PathBuf, u64) -> anyhow::Result<GateResult>;

/// How a round went.
pub struct RoundSummary {
    round: u32,
    positions: usize,
    errors: HeldOutError,
    validation: ValidationReport,
    gate: Option<GateResult>,
}

impl fmt::Display for RoundSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "round {}: {} positions", self.round, self.positions)?;
        writeln!(f, "  {}", self.errors)?;
        writeln!(f, "  {}", self.validation.to_string().replace('\n', "\n  "))?;
        let outcome = match &self.gate {
            Some(GateResult { is_accepted, text }) => {
                writeln!(f, "  against the best so far: {text}")?;
                if *is_accepted { Outcome::Accepted } else { Outcome::Rejected }
            }
            None => Outcome::Untested,
        };
        write!(f, "  {}", outcome.word())
    }
}

impl Rounds {
    /// Puts the weights of `start` in the folder, unless a run has begun there. Returns the rounds
    /// done, and a file that keeps other runs out of the folder while it is open.
    pub fn prepare(&self, start: Start) -> anyhow::Result<(u32, File)> {
        let (first, folder) = (self.file(0, "net"), self.folder.display());
        let weights = start.weights()?;
        ensure!(
            first.exists() || !self.folder.join(BEST).exists(),
            "{folder} holds a {BEST} but no run: give it as --weights, with another folder"
        );
        fs::create_dir_all(&self.folder).with_context(|| format!("cannot make {folder}"))?;
        let claim = storage::claim(&self.folder.join(LOCK), File::options().create(true))
            .with_context(|| format!("cannot write in {folder}"))?
            .with_context(|| format!("another run is at work in {folder}"))?;
        if !first.exists() {
            save_weights(&first, &weights)?;
        } else if start != Start::BuiltIn && weights.contents() != load_weights(&first)?.contents()
        {
            log::warn!("the run in {folder} began from other weights, and goes on from its own");
        }
        let done = (1..).take_while(|&round| self.file(round, "txt").exists()).count() as u32;
        // Going on from a gap would put older weights in `best.net`.
        if let Some(later) = (done + 1..=MAX_ROUNDS).find(|&it| self.file(it, "txt").exists()) {
            let lost = self.file(done + 1, "txt");
            bail!("{} is missing, though round {later} is done", lost.display());
        }
        self.publish_best(done)?;
        Ok((done, claim))
    }

    /// Does what is left of a round. Those before it must be done. With no `gate`, its weights are
    /// not calibrated either.
    pub fn run(&self, round: u32, gate: Option<Gate>) -> anyhow::Result<RoundSummary> {
        self.keep_settings(round)?;
        let player = self.latest(round - 1, |outcome| outcome != Outcome::Rejected)?;
        let mut rng = stream(self.selfplay.seed, round.into());
        let (games_seed, gate_seed) = (rng.next_u64(), rng.next_u64());
        self.play(round, &player, Selfplay { seed: games_seed, ..self.selfplay })?;

        let corpus = Corpus::open(&self.window_files(round)?, None)?;
        let candidate = self.file(round, "net");
        let mut weights = match candidate.exists() {
            true => load_weights(&candidate)?,
            false => self.fit(round, &corpus, rng.next_u64())?,
        };
        *weights.probcut_mut() = *load_weights(&self.file(round - 1, "net"))?.probcut_mut();
        if gate.is_some() {
            calibrate(&mut weights, &corpus.held_out, self.calibration_positions, &self.options)?;
        }
        save_weights(&candidate, &weights)?;
        let network = Network::new(&weights)?;
        let errors = HeldOutError::of(&network, &corpus.held_out);
        let validation = ValidationReport::of(&network, &validation::built_in());

        let gate =
            gate.map(|gate| gate(candidate, self.best(round - 1)?, gate_seed)).transpose()?;
        let summary =
            RoundSummary { round, positions: corpus.training_len(), errors, validation, gate };
        write_text(&self.file(round, "txt"), &summary)?;
        self.publish_best(round)?;
        Ok(summary)
    }

    /// Goes on from this round's checkpoint, or else from the last round's: a rejected candidate
    /// has still learned something.
    fn fit(&self, round: u32, corpus: &Corpus, seed: u64) -> anyhow::Result<Weights> {
        let (fit, checkpoint) = (Fit { seed, ..self.fit }, self.file(round, "fit"));
        let earlier = self.file(round - 1, "fit");
        let mut model = match [&checkpoint, &earlier].into_iter().find(|path| path.exists()) {
            Some(path) => Model::load(path).map_err(|error| {
                anyhow!("{error:#}; delete it to go on from the last round's weights")
            })?,
            None => fit.start_from(load_weights(&self.file(round - 1, "net"))?, corpus)?,
        };
        fit.run(&mut model, corpus, Some(&checkpoint))?;
        // Checkpoints are large, and only the latest is ever read.
        if earlier.exists() {
            fs::remove_file(&earlier)
                .with_context(|| format!("cannot remove {}", earlier.display()))?;
        }
        Ok(model.to_weights())
    }

    /// Settings may change between rounds, but the files of a round that has begun depend on them.
    fn keep_settings(&self, round: u32) -> anyhow::Result<()> {
        let Selfplay {
            label_search: LabelSearch { depth, exact_from },
            td_lambda: TdLambda(td_lambda),
            seed,
        } = self.selfplay;
        let games = self.games;
        let settings = format!(
            "--games {games} --depth {depth} --exact {exact_from} --hindsight {td_lambda} --seed {seed}"
        );
        let path = self.file(round, "settings");
        if path.exists() {
            let (begun, name) = (read_text(&path)?, path.display());
            let begun = begun.trim();
            ensure!(
                begun == settings,
                "{name} says that the round began with `{begun}`: finish it with those, or delete its files"
            );
        }
        write_text(&path, &settings)
    }

    fn play(&self, round: u32, weights: &Path, selfplay: Selfplay) -> anyhow::Result<()> {
        let pool = DatagenPool::new(&load_weights(weights)?, &self.options)?;
        let bar = progress("self-play");
        bar.set_length(self.games as u64);
        for first in (0..self.games).step_by(GAMES_PER_FILE) {
            let path = self.file(round, &format!("{:05}.pos", first / GAMES_PER_FILE));
            bar.set_position(first as u64);
            if !path.exists() {
                let games = first..self.games.min(first + GAMES_PER_FILE);
                selfplay.play(games, &pool, &Output::new(&path, Shard::WHOLE), &bar)?;
            }
        }
        Ok(())
    }

    fn file(&self, round: u32, ending: &str) -> PathBuf {
        self.folder.join(format!("round-{round:03}.{ending}"))
    }

    /// The positions of the latest rounds, with any that other machines added under their names.
    fn window_files(&self, round: u32) -> anyhow::Result<Vec<PathBuf>> {
        let stems: Vec<PathBuf> = (1..=round)
            .rev()
            .take(self.window as usize)
            .map(|round| self.file(round, ""))
            .collect();
        let mut paths = fs::read_dir(&self.folder)?
            .map(|entry| Ok(entry?.path()))
            .collect::<anyhow::Result<Vec<_>>>()?;
        paths.retain(|path| {
            let name = path.to_string_lossy();
            name.ends_with(".pos")
                && stems.iter().any(|stem| name.starts_with(&*stem.to_string_lossy()))
        });
        paths.sort();
        Ok(paths)
    }

    /// The weights of the last round, up to `done`, that passed its match.
    fn best(&self, done: u32) -> anyhow::Result<PathBuf> {
        self.latest(done, |outcome| outcome == Outcome::Accepted)
    }

    /// The weights of the last round, up to `done`, whose outcome `will_do`.
    fn latest(&self, done: u32, will_do: impl Fn(Outcome) -> bool) -> anyhow::Result<PathBuf> {
        for round in (1..=done).rev() {
            let path = self.file(round, "txt");
            let (summary, name) = (read_text(&path)?, path.display());
            // Taking a damaged file for a rejection would put older weights in `best.net`.
            let outcome =
                Outcome::ALL.into_iter().find(|it| summary.trim_end().ends_with(it.word()));
            let outcome = outcome.with_context(|| {
                format!(
                    "{name} ends in none of these words: {}",
                    Outcome::ALL.map(Outcome::word).join(", ")
                )
            })?;
            if will_do(outcome) {
                return Ok(self.file(round, "net"));
            }
        }
        Ok(self.file(0, "net"))
    }

    fn publish_best(&self, done: u32) -> anyhow::Result<()> {
        save_weights(&self.folder.join(BEST), &load_weights(&self.best(done)?)?)
    }
}

fn read_text(path: &Path) -> anyhow::Result<String> {
    let text = storage::open(path).and_then(io::read_to_string);
    text.with_context(|| format!("cannot read {}", path.display()))
}

fn write_text(path: &Path, text: &impl fmt::Display) -> anyhow::Result<()> {
    writing(path, storage::save(path, |out| writeln!(out, "{text}")))
}
