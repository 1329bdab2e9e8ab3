//! Fitting the network to labelled positions.

mod embedding;
mod floats;
mod model;
mod step;

use std::{fmt, io};

use bytemuck::Zeroable;
use indicatif::ProgressBar;
use rand::Rng;
use rand::seq::SliceRandom;

pub use model::Model;

use super::samples::Sample;
use antumbra_core::board::kernel::{Kernel, Portable, with_kernel};
use antumbra_core::board::{Simd, Symmetry};
use antumbra_core::eval::shapes::STORED_ROWS;
use antumbra_core::eval::weights::{EMPTIES_PER_HEAD, HEADS};
use antumbra_core::eval::{Nnue, Weights};

use embedding::Embedding;
use step::{BATCH, Moments, RowRate, Step};

const ROW_RATE: f32 = 7e-4;
const HEAD_RATE: f32 = 3e-3;
/// Rows used less often than this, for each sample, all learn at about the same rate.
const RAREST: f32 = 1e-5;
/// How hard a row is drawn to zero over one pass, against the backprop of a single sample.
const DECAY: f32 = 10.0;

#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub epochs: u32,
    /// Scales both learning rates. 1 suits a new network.
    pub rate: f32,
    pub simd: Simd,
}

impl Fit {
    /// Trains `model` on one thread. The rate falls in a straight line to zero.
    pub fn run(
        &self,
        model: &mut Model,
        mut samples: Vec<Sample>,
        rng: &mut impl Rng,
        bar: &ProgressBar,
    ) {
        let embedding = Embedding::new();
        let row_rates = row_rates(&embedding, &samples);
        let head_of = |sample: &Sample| sample.empties() / EMPTIES_PER_HEAD;
        samples.sort_unstable_by_key(head_of);
        let mut phases: Vec<&mut [Sample]> =
            samples.chunk_by_mut(|a, b| head_of(a) == head_of(b)).collect();
        let batches: usize = phases.iter().map(|phase| phase.len().div_ceil(BATCH)).sum();
        let total = batches as u64 * u64::from(self.epochs);
        bar.set_length(total);

        let (mut moments, mut activations) =
            (vec![Moments::zeroed(); HEADS], bytemuck::zeroed_box());
        let (mut done, mut turned) = (0, Vec::with_capacity(BATCH));
        for epoch in 1..=self.epochs {
            phases.iter_mut().for_each(|phase| phase.shuffle(rng));
            let mut batches: Vec<&[Sample]> =
                phases.iter().flat_map(|phase| phase.chunks(BATCH)).collect();
            batches.shuffle(rng);
            let (mut squares, mut count) = (0.0, 0.0);
            for batch in batches {
                turned.clear();
                let mut turn = |sample: &Sample| {
                    sample.board().transformed(Symmetry::ALL[rng.random_range(0..8)])
                };
                turned.extend(batch.iter().map(|sample| (turn(sample), sample.score())));
                let progress = done as f32 / total as f32;
                let rate = self.rate * (1.0 - progress).min(50.0 * progress);
                let head = head_of(&batch[0]);
                let mut step = Step {
                    embedding: &embedding,
                    rows: &mut model.rows,
                    row_rates: &row_rates,
                    head: &mut model.heads[head],
                    moments: &mut moments[head],
                    row_rate: rate * ROW_RATE,
                    head_rate: rate * HEAD_RATE,
                };
                squares += f64::from(with_kernel!(self.simd, kernel => kernel.call(
                    #[inline(always)]
                    || step.learn(kernel, &turned, &mut activations)
                )));
                (done, count) = (done + 1, count + batch.len() as f64);
                bar.inc(1);
            }
            let report = format!("epoch {epoch}: error {:.3} discs", (squares / count).sqrt());
            log::info!("{report}");
            bar.set_message(report);
        }
    }
}

/// A row learns at a rate that falls with the root of its frequency, as it would under Adam, but
/// with no state to fetch. The backprop towards zero is the same in all for a rare row as a common one.
fn row_rates(embedding: &Embedding, samples: &[Sample]) -> Vec<RowRate> {
    let stride = samples.len().div_ceil(4_000_000).max(1);
    let mut counts = vec![0_u32; STORED_ROWS];
    for (sample, symmetry) in samples.iter().step_by(stride).zip(Symmetry::ALL.into_iter().cycle())
    {
        for used in embedding.uses(Portable, sample.board().transformed(symmetry)).as_flattened() {
            counts[used.row as usize] += 1;
        }
    }
    let learning_rate = |count: u32| {
        let uses = count as f32 * stride as f32;
        let gain = 1.0 / (uses / samples.len() as f32 + RAREST).sqrt();
        RowRate { gain, decay: gain * DECAY / (uses + 10.0) }
    };
    counts.into_iter().map(learning_rate).collect()
}

/// The root mean square error of a network, by phase.
pub struct Errors([(f64, f64); 7]);

impl Errors {
    pub fn of(weights: &Weights, samples: &[Sample]) -> io::Result<Errors> {
        let network = Nnue::new(weights)?;
        let mut phases = [(0.0, 0.0); _];
        for sample in samples {
            let board = sample.board();
            let error = (network.evaluate(Portable, board, board.moves()) - sample.score()).discs();
            let (squares, count) = &mut phases[sample.empties() / 10];
            (*squares, *count) = (*squares + error * error, *count + 1.0);
        }
        Ok(Errors(phases))
    }

    fn overall(&self) -> f64 {
        let (squares, count) =
            self.0.iter().fold((0.0, 0.0), |sum, phase| (sum.0 + phase.0, sum.1 + phase.1));
        (squares / f64::max(count, 1.0)).sqrt()
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3} discs; by empties", self.overall())?;
        for (phase, (squares, count)) in
            self.0.iter().enumerate().filter(|(_, phase)| phase.1 > 0.0)
        {
            write!(f, "  {}-{}: {:.2}", phase * 10, phase * 10 + 9, (squares / count).sqrt())?;
        }
        Ok(())
    }
}
