//! What the readers and writers of training's files share, with errors that name the file.

use std::path::Path;

use antumbra_core::engine::EngineError;
use antumbra_core::eval::Weights;
use anyhow::Context;

pub fn load_weights(path: &Path) -> anyhow::Result<Weights> {
    Ok(Weights::load(path)
        .map_err(|source| EngineError::Weights { path: path.to_owned(), source })?)
}

pub fn save_weights(path: &Path, weights: &Weights) -> anyhow::Result<()> {
    writing(path, weights.save(path))
}

/// Names the file in a failure to write it.
pub fn writing(path: &Path, outcome: std::io::Result<()>) -> anyhow::Result<()> {
    outcome.with_context(|| format!("cannot write {}", path.display()))
}
