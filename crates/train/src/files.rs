//! What the readers and writers of training's files share, with errors that name the file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use antumbra_core::engine::EngineError;
use antumbra_core::eval::Weights;
use antumbra_core::storage;
use anyhow::Context;

/// A name of 12 bytes and a version start each file, and a CRC-32 ends it.
pub(crate) const HEADER_BYTES: usize = 16;
pub(crate) const CHECKSUM_BYTES: usize = 4;

/// Opens a file that should be of this `kind`, and reads up to the end of its version.
pub(crate) fn open(path: &Path, magic: &[u8; 12], kind: &str) -> anyhow::Result<(File, u32)> {
    let (mut file, mut header) = (storage::open(path)?, Vec::new());
    file.by_ref().take(HEADER_BYTES as u64).read_to_end(&mut header)?;
    let version = header.strip_prefix(magic).and_then(|rest| rest.try_into().ok());
    Ok((file, u32::from_le_bytes(version.with_context(|| format!("it is not {kind}"))?)))
}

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
