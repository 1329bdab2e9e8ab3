//! The positions of several files, with a few held back to measure the fit.

use std::path::PathBuf;

use anyhow::ensure;

use super::samples::{self, Sample};

const MOST_HELD_OUT: usize = 200_000;

pub struct Corpus {
    pub training: Vec<Sample>,
    /// From the end of the last file, so that at most one game is on both sides.
    pub held_out: Vec<Sample>,
}

impl Corpus {
    pub fn load(paths: &[PathBuf]) -> anyhow::Result<Corpus> {
        let mut training = Vec::new();
        for path in paths {
            training.extend(samples::load(path)?);
        }
        ensure!(
            training.len() >= 20,
            "there are only {} positions, which is too few",
            training.len()
        );
        let held_out =
            training.split_off(training.len() - (training.len() / 20).min(MOST_HELD_OUT));
        Ok(Corpus { training, held_out })
    }
}
