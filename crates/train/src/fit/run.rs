//! A whole fit: epochs of windows of batches, with a learning-rate schedule and checkpoints.

use std::num::NonZeroUsize;
use std::path::Path;

use antumbra_core::board::{Board, Eval, Simd, Symmetry};
use antumbra_core::eval::{Network, Weights};
use anyhow::Context;
use indicatif::ProgressBar;
use rand::seq::SliceRandom;
use rand::{Rng, RngCore};

use super::backward::Example;
use super::model::Model;
use super::step::{MAX_BATCH, Rates, Trainer};
use crate::corpus::{Corpus, samples_in};
use crate::datagen::stream;
use crate::progress::progress;
use crate::sample::Sample;

const ROW_RATE: f32 = 0.0032;
const HEAD_RATE: f32 = 0.003;
/// At the full rate, weights decay by a factor of e over all the positions that they have learned.
const WEIGHT_DECAY: f32 = 1.0;
/// A small corpus gets small batches, so that it still has about this many steps.
const MIN_STEPS: usize = 5000;
const MIN_BATCH: usize = 128;

#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub epochs: u32,
    /// Scales the learning rates. 1 suits a new network.
    pub rate: f32,
    /// The same at the end of the fit. Above 0, it leaves a network that is meant to learn on.
    pub last_rate: f32,
    pub seed: u64,
    pub simd: Simd,
    pub threads: NonZeroUsize,
}

impl Fit {
    /// A model that starts from `weights`. Those of an older architecture cannot be copied, so a
    /// new network is distilled from them: it learns their static evaluation of `corpus`.
    pub fn start_from(&self, mut weights: Weights, corpus: &Corpus) -> anyhow::Result<Model> {
        if let Weights::V2(parameters) = &weights {
            return Ok(Model::from_parameters(parameters)?);
        }
        log::warn!(
            "these weights are of version 1, so a new network first learns their scores; \
             it takes millions of positions to match them"
        );
        let (teacher, mut model) =
            (Network::new(&weights)?, Model::random(&mut stream(self.seed, 0))?);
        model.state_mut().probcut = *weights.probcut_mut();
        let target = |_: &Sample, board: Board| teacher.static_eval_of(board, self.simd);
        Fit { epochs: 1, rate: 1.0, last_rate: 0.0, ..*self }.train(
            &mut model,
            corpus,
            target,
            None,
            &progress("distilling"),
        )?;
        model.state_mut().windows_done = 0;
        Ok(model)
    }

    /// Fits `model` to `corpus`, and saves it to `checkpoint` after each window. If `model` comes
    /// from a checkpoint of this same fit, only what is left is done.
    pub fn run(
        &self,
        model: &mut Model,
        corpus: &Corpus,
        checkpoint: Option<&Path>,
    ) -> anyhow::Result<()> {
        self.train(model, corpus, |sample, _| sample.target(), checkpoint, &progress("fitting"))
    }

    fn train(
        &self,
        model: &mut Model,
        corpus: &Corpus,
        target: impl Fn(&Sample, Board) -> Eval + Sync,
        checkpoint: Option<&Path>,
        bar: &ProgressBar,
    ) -> anyhow::Result<()> {
        let Fit { epochs, rate, last_rate, seed, .. } = *self;
        let settings = format!("{epochs} {rate} {last_rate} {seed} {}", corpus.identity());
        let id = crc32fast::hash(settings.as_bytes());
        if std::mem::replace(&mut model.state_mut().fit_id, id) != id {
            model.state_mut().windows_done = 0;
        }
        let threads =
            rayon::ThreadPoolBuilder::new().num_threads(self.threads.get()).stack_size(8 << 20);
        let threads = threads.build().context("cannot start a thread")?;
        let mut trainer = Trainer::new(model, self.simd)?;
        let total = corpus.training_len() * epochs as usize;
        let batch_size = (total / MIN_STEPS).clamp(MIN_BATCH, MAX_BATCH);
        bar.set_length(total as u64);

        let (epoch_len, mut order, mut done) = (corpus.training_len(), stream(seed, 1), 0);
        let windows = (0..epochs).flat_map(|_| {
            let windows = corpus.windows(&mut order);
            Vec::from_iter(windows.into_iter().map(|window| (window, order.next_u64())))
        });
        for (number, (window, window_seed)) in (1..).zip(windows) {
            if number <= model.state().windows_done {
                done += samples_in(&window);
                continue;
            }
            let (mut samples, rng) = (corpus.read(&window)?, &mut stream(window_seed, 0));
            samples.shuffle(rng);
            // All that was learned before this fit, and one epoch of it.
            let memory = (model.state().positions_seen + epoch_len as u64 - done as u64) as f32;
            let mut squares = 0.0;
            threads.install(|| {
                for batch in samples.chunks(batch_size) {
                    let mut batch = Vec::from_iter(batch.iter().map(|sample| {
                        let symmetry = Symmetry::ALL[rng.random_range(0..8)];
                        let board = sample.board().transformed(symmetry);
                        let best = symmetry.square(sample.best());
                        Example { board, target: target(sample, board), best }
                    }));
                    done += batch.len();
                    let rates = self.rates(done as f32 / total as f32, batch.len() as f32 / memory);
                    squares += trainer.step(model, &mut batch, rates);
                    bar.set_position(done as u64);
                }
            });
            model.state_mut().windows_done = number;
            checkpoint.map(|path| model.save(path)).transpose()?;
            let report = format!(
                "{done} positions: error {:.3} discs",
                (squares / samples.len() as f64).sqrt()
            );
            log::info!("{report}");
            bar.set_message(report);
        }
        Ok(())
    }

    /// The rate warms up over the first 2% of a fit, and goes in a straight line to the last rate.
    /// `share` is the batch's part in all the positions learned.
    fn rates(&self, progress: f32, share: f32) -> Rates {
        let line = self.rate + (self.last_rate - self.rate) * progress;
        let rate = line * (50.0 * progress).min(1.0);
        Rates {
            rows: rate * ROW_RATE,
            heads: rate * HEAD_RATE,
            weight_decay: rate * WEIGHT_DECAY * share,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_warms_up_and_ends_at_the_last_rate() {
        let (simd, threads) = (Simd::default(), NonZeroUsize::MIN);
        let fit = Fit { epochs: 1, rate: 0.5, last_rate: 0.25, seed: 0, simd, threads };
        let rates = [0.0, 0.5, 1.0].map(|progress| fit.rates(progress, 0.0).rows);
        assert_eq!(rates, [0.0, 0.375, 0.25].map(|rate| rate * ROW_RATE));
    }
}
