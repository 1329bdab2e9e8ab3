//! The positions of many files, streamed in a random order, with a few held out to measure the fit.
//!
//! Each epoch deals the files' chunks into windows at random, and only one window is in memory.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::ensure;
use rand::Rng;
use rand::seq::SliceRandom;

use crate::positions::PositionsFile;
use crate::sample::Sample;
use crate::target::{TdLambda, blend_targets};

const MAX_HELD_OUT: usize = 200_000;
const CHUNK_SAMPLES: usize = 1 << 13;
/// A window takes 185 MB, and about a minute of one core to learn.
const WINDOW_CHUNKS: usize = 1 << 10;

/// A run of samples in one file.
#[derive(Clone)]
pub(crate) struct Chunk {
    file: usize,
    range: Range<usize>,
}

pub struct Corpus {
    files: Vec<PositionsFile>,
    chunks: Vec<Chunk>,
    window_chunks: usize,
    /// If given, the targets are blended anew as they are read.
    td_lambda: Option<TdLambda>,
    /// From the end of the last file, so that at most one game is on both sides.
    pub held_out: Vec<Sample>,
}

impl Corpus {
    pub fn open(paths: &[PathBuf], td_lambda: Option<TdLambda>) -> anyhow::Result<Corpus> {
        let files: Vec<_> =
            paths.iter().map(|path| PositionsFile::open(path)).collect::<Result<_, _>>()?;
        let total: usize = files.iter().map(|file| file.len).sum();
        ensure!(total >= 20, "there are only {total} positions, which is too few");
        let mut to_train = total - (total / 20).min(MAX_HELD_OUT);
        let (mut chunks, mut held_out) = (Vec::new(), Vec::new());
        for (file, &PositionsFile { len, .. }) in files.iter().enumerate() {
            let end = len.min(to_train);
            to_train -= end;
            let chunk = |start: usize| Chunk { file, range: start..end.min(start + CHUNK_SAMPLES) };
            chunks.extend((0..end).step_by(CHUNK_SAMPLES).map(chunk));
            held_out.extend((end < len).then_some(Chunk { file, range: end..len }));
        }
        let mut corpus =
            Corpus { files, chunks, window_chunks: WINDOW_CHUNKS, td_lambda, held_out: Vec::new() };
        corpus.held_out = corpus.read(&held_out)?;
        Ok(corpus)
    }

    /// How many positions there are to train on.
    pub fn training_len(&self) -> usize {
        samples_in(&self.chunks)
    }

    /// What tells this corpus from another.
    pub(crate) fn identity(&self) -> String {
        let checksums: Vec<u32> = self.files.iter().map(|file| file.checksum).collect();
        format!("{checksums:?} {:?}", self.td_lambda)
    }

    /// One epoch's windows, of about equal size.
    pub(crate) fn windows(&self, rng: &mut impl Rng) -> Vec<Vec<Chunk>> {
        let mut chunks = self.chunks.clone();
        chunks.shuffle(rng);
        let size = chunks.len().div_ceil(chunks.len().div_ceil(self.window_chunks));
        chunks.chunks(size).map(Vec::from).collect()
    }

    pub(crate) fn read(&self, chunks: &[Chunk]) -> anyhow::Result<Vec<Sample>> {
        let mut samples = Vec::with_capacity(samples_in(chunks));
        for Chunk { file, range } in chunks {
            let file = &self.files[*file];
            let mut chunk = file.read(range.clone())?;
            if let Some(td_lambda) = self.td_lambda.filter(|_| file.has_search_scores()) {
                blend_targets(&mut chunk, td_lambda);
            }
            samples.append(&mut chunk);
        }
        Ok(samples)
    }

    /// The first `count` training positions that have so many empties.
    pub(crate) fn with_empties(&self, empties: usize, count: usize) -> anyhow::Result<Vec<Sample>> {
        let mut found = Vec::new();
        for chunk in self.chunks.chunks(1) {
            let matching = self.read(chunk)?.into_iter().filter(|it| it.empties() == empties);
            found.extend(matching.take(count - found.len()));
            if found.len() == count {
                break;
            }
        }
        Ok(found)
    }
}

pub(crate) fn samples_in(chunks: &[Chunk]) -> usize {
    chunks.iter().map(|chunk| chunk.range.len()).sum()
}

#[cfg(test)]
mod tests {
    use antumbra_core::board::testing::{after, seeded};
    use antumbra_core::board::{Eval, Position, Square};
    use antumbra_core::storage;

    use super::*;
    use crate::positions;

    #[test]
    fn an_epoch_meets_each_training_position_once_and_none_that_is_held_out() {
        let folder = tempfile::tempdir().unwrap();
        let numbered = |number: i32| {
            let (score, depth) = (Eval::from_units(number % 1000), number as u32 / 1000);
            Sample::new(Position::START.board(), score, Square::D3, depth)
        };
        let samples: Vec<Sample> = (0..30_000).map(numbered).collect();
        let paths = [0..20_000, 20_000..29_500, 29_500..30_000].map(|range| {
            let path = folder.path().join(range.start.to_string());
            positions::save(&path, &samples[range]).unwrap();
            path
        });
        let corpus = Corpus { window_chunks: 2, ..Corpus::open(&paths, None).unwrap() };
        assert_eq!((corpus.training_len(), &corpus.held_out[..]), (28_500, &samples[28_500..]));
        let windows = corpus.windows(&mut seeded(1));
        assert_eq!(Vec::from_iter(windows.iter().map(Vec::len)), [2, 2, 1]);
        let mut met = Vec::from_iter(windows.iter().flat_map(|it| corpus.read(it).unwrap()));
        assert_ne!(met, samples[..28_500]);
        met.sort_by_key(|sample| (bytemuck::bytes_of(sample)[19], sample.target()));
        assert_eq!(met, samples[..28_500]);
    }

    #[test]
    fn targets_are_blended_again_only_where_the_search_scores_were_kept() {
        let folder = tempfile::tempdir().unwrap();
        let (old, new) = (folder.path().join("old"), folder.path().join("new"));
        let sample =
            |moves, discs, best| Sample::new(after(moves).board(), Eval::whole(discs), best, 2);
        let games = [sample("f5d6", 8, Square::C3), sample("f5", 2, Square::D6)].repeat(20);
        positions::save(&new, &games).unwrap();
        let records = Vec::from_iter(games.iter().map(|it| &bytemuck::bytes_of(it)[..20]));
        storage::save_with_checksum(&old, positions::MAGIC, 1, [Ok(records.concat())]).unwrap();
        let last_target =
            |path| Corpus::open(&[path], Some(TdLambda(50))).unwrap().held_out[1].target();
        assert_eq!([old, new].map(last_target), [2, -3].map(Eval::whole));
    }
}
