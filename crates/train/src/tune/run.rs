//! A tuning from start to end: batches of trials on every core, with the state saved after each.

use std::path::Path;

use antumbra_core::engine::{Engine, OpeningGenerator, Options};
use antumbra_core::pool::SearchPool;
use anyhow::Context;
use indicatif::ProgressBar;
use rand::RngCore;

use super::spsa::Spsa;
use super::trial::Objective;
use crate::datagen::stream;

/// A batch's trials all start from the same values, so the threads do not change the result.
const BATCH: u32 = 64;
/// The learning rate at the start, in steps for each unit of reward. It falls in a straight line to 0.
const RATE: f64 = 0.02;

pub struct Tuning {
    pub objective: Objective,
    pub trials: u32,
    /// Its `params` hold the parameters that are not being tuned.
    pub options: Options,
    pub seed: u64,
}

impl Tuning {
    /// Tunes `spsa`, or the state in `path` if that exists, and keeps the state there.
    pub fn run(&self, spsa: &mut Spsa, path: &Path, bar: &ProgressBar) -> anyhow::Result<()> {
        spsa.resume(path)?;
        spsa.save(path)?;
        let engines = |_| {
            let options = self.options.for_one_thread();
            anyhow::Ok([Engine::new(&options)?, Engine::new(&options)?])
        };
        let mut pool: SearchPool<_> =
            (0..self.options.threads.get()).map(engines).collect::<Result<_, _>>()?;
        bar.set_length(self.trials.into());
        while spsa.trials < self.trials {
            bar.set_position(spsa.trials.into());
            self.run_batch(spsa, &mut pool)?;
            spsa.save(path)?;
        }
        Ok(())
    }

    fn run_batch(&self, spsa: &mut Spsa, pool: &mut SearchPool<[Engine; 2]>) -> anyhow::Result<()> {
        let mut rng = stream(self.seed, spsa.trials.into());
        let mut openings =
            OpeningGenerator::new(Options { seed: Some(rng.next_u64()), ..self.options.clone() })?;
        let trial =
            |_| Some((self.objective.start(&mut openings, &mut rng)?, spsa.perturbation(&mut rng)));
        let trials: Option<Vec<_>> = (0..BATCH.min(self.trials - spsa.trials)).map(trial).collect();
        let trials = trials.context("these weights find no opening even")?;
        let rewards = pool.map(&trials, |engines, (start, signs)| {
            self.objective.reward(engines, spsa.rivals(signs, self.options.params), *start)
        })?;
        let rate = RATE * (1.0 - f64::from(spsa.trials) / f64::from(self.trials));
        for ((_, signs), reward) in trials.iter().zip(rewards) {
            spsa.update(signs, rate * reward);
        }
        Ok(())
    }
}
