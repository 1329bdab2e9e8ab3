//! Everything that makes the weights: self-play, labelling, fitting, calibration and gating.
//!
//! This crate serves `antumbra train`, and its interface may change in any release.
#![doc(hidden)]

pub mod calibrate;
mod corpus;
mod datagen;
pub mod fit;
pub mod ordering;
mod rounds;
pub mod samples;
pub mod selfplay;

use std::path::Path;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub use corpus::Corpus;
pub use datagen::{DatagenPool, stream};
pub use rounds::{GateResult, Rounds};

use antumbra_core::eval::Weights;

pub fn load_weights(path: &Path) -> anyhow::Result<Box<Weights>> {
    Weights::load(path).with_context(|| format!("cannot use the weights in {}", path.display()))
}

pub fn save_weights(path: &Path, weights: &Weights) -> anyhow::Result<()> {
    writing(path, weights.save(path))
}

/// Names the file in a failure to write it.
pub fn writing(path: &Path, outcome: std::io::Result<()>) -> anyhow::Result<()> {
    outcome.with_context(|| format!("cannot write {}", path.display()))
}

/// A bar for one stage, shown only on a terminal. The stage sets its length.
pub fn progress(stage: &'static str) -> ProgressBar {
    let exploration =
        ProgressStyle::with_template("{prefix:12} {bar:30} {percent:>3}%  {eta} left  {msg}");
    let bar = ProgressBar::new(0)
        .with_style(exploration.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.with_prefix(stage).with_finish(ProgressFinish::AndClear)
}
