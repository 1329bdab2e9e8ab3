//! Readers that take a path, and formats with a checksum.

use std::num::NonZeroUsize;
use std::path::Path;

use crate::checkpoint::SolveLog;
use antumbra_core::board::Position;
use antumbra_core::engine::{Engine, Level, Options, Query, Stop};
use antumbra_train::positions;

/// The magic string and version of weights, checkpoints and training positions, which their checksum omits.
const HEADER_BYTES: usize = 16;

/// Gives `read` a file of these bytes, in a folder of its own.
pub(super) fn on_disk(bytes: &[u8], read: impl FnOnce(&Path) -> bool) -> bool {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("input");
    std::fs::write(&path, bytes).expect("a temporary file");
    read(&path)
}

/// The bytes, with the last four made the checksum of those from `start`. A fuzzer cannot guess it.
pub(super) fn with_checksum(bytes: &[u8], start: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    if let Some((body, checksum)) = bytes.split_last_chunk_mut() {
        *checksum = crc32fast::hash(body.get(start..).unwrap_or_default()).to_le_bytes();
    }
    bytes
}

pub(super) fn positions(bytes: &[u8]) -> bool {
    on_disk(&with_checksum(bytes, HEADER_BYTES), |path| positions::load(path).is_ok())
}

pub(super) fn checkpoint(bytes: &[u8]) -> bool {
    on_disk(&with_checksum(bytes, HEADER_BYTES), |path| SolveLog::load(path).is_ok())
}

/// Weights are too large to be an input, so it lists changes to the built-in ones: three bytes for
/// the place, counted from either end, and one for the new value. A byte left over cuts the file.
pub(super) fn weights(bytes: &[u8]) -> bool {
    let mut file = antumbra_weights::NETWORK.to_vec();
    let (changes, cut) = bytes.as_chunks();
    for &[low, middle, high, value] in changes {
        let place = i32::from_le_bytes([0, low, middle, high]) >> 8;
        let place = place.rem_euclid(file.len() as i32);
        file[place as usize] = value;
    }
    if let &[length] = cut {
        file.truncate(length.into());
    }
    on_disk(&with_checksum(&file, HEADER_BYTES), |path| {
        let weights = Some(path.to_owned());
        let options =
            Options { weights, threads: NonZeroUsize::MIN, hash_mb: 1, ..Options::default() };
        let Ok(mut engine) = Engine::new(&options) else { return false };
        let query = Query { nodes: Some(5_000), ..Query::at(Level::nearest(12)) };
        let mut position = Position::START;
        while !position.is_over() {
            let query = if position.empties().len().is_multiple_of(12) {
                query
            } else {
                Query::at(Level::nearest(1))
            };
            let mv = engine.choose(position, &query, &Stop::new(), |_| {}).mv;
            position = position.play(mv).expect("any weights give legal moves");
        }
        true
    })
}
