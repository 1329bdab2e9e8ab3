//! How close a network's static evaluation is to a set of labels.

use std::fmt;

use antumbra_core::board::{Eval, Simd};
use antumbra_core::eval::Network;

use crate::sample::Sample;

/// The root mean square of some errors.
#[derive(Clone, Copy, Default)]
pub(crate) struct RmsError {
    squares: f64,
    pub(crate) count: usize,
}

impl RmsError {
    pub(crate) fn add(&mut self, error: Eval) {
        self.squares += error.discs().powi(2);
        self.count += 1;
    }

    pub(crate) fn discs(self) -> f64 {
        (self.squares / self.count.max(1) as f64).sqrt()
    }
}

/// The error on positions that were labelled as the training ones were, by tens of empties.
#[derive(Default)]
pub struct HeldOutError {
    overall: RmsError,
    phases: [RmsError; 7],
}

impl HeldOutError {
    pub fn of(network: &Network, samples: &[Sample]) -> HeldOutError {
        let (mut errors, simd) = (HeldOutError::default(), Simd::default());
        for sample in samples {
            let error = network.static_eval_of(sample.board(), simd) - sample.target();
            errors.overall.add(error);
            errors.phases[sample.empties() / 10].add(error);
        }
        errors
    }
}

impl fmt::Display for HeldOutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "held-out error: {:.3} discs; by empties", self.overall.discs())?;
        for (phase, error) in self.phases.iter().enumerate().filter(|(_, error)| error.count > 0) {
            write!(f, "  {}-{}: {:.2}", phase * 10, phase * 10 + 9, error.discs())?;
        }
        Ok(())
    }
}
