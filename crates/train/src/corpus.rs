//! The positions of several files, with a few held back to measure the fit.

use std::path::PathBuf;

use anyhow::ensure;

use super::samples::{self, Sample};

const MOST_HELD_OUT: usize = 200_000;

pub struct Corpus {
    pub taught: Vec<Sample>,
    /// From the end of the last file, so that at most one game is on both sides.
    pub held_out: Vec<Sample>,
}

impl Corpus {
    pub fn load(paths: &[PathBuf]) -> anyhow::Result<Corpus> {
        let mut taught = Vec::new();
        for path in paths {
            taught.extend(samples::load(path)?);
        }
        ensure!(taught.len() >= 20, "there are only {} positions, which is too few", taught.len());
        let held_out = taught.split_off(taught.len() - (taught.len() / 20).min(MOST_HELD_OUT));
        Ok(Corpus { taught, held_out })
    }
}
