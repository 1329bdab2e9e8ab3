//! Spreading independent jobs over threads, with the same results on any number of them.

use std::io;
use std::num::NonZeroUsize;

use indicatif::ProgressBar;
use rand::{RngCore, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use antumbra_core::board::Simd;
use antumbra_core::engine::Options;
use antumbra_core::eval::{Network, Weights};
use antumbra_core::pool::{SearchPool, SpawnError};
use antumbra_core::search::{DatagenSearch, Searcher};

/// Self-play searches are small, and a table that stays in the cache serves them best.
const TABLE_MB: usize = 2;
/// Each result wakes the calling thread, so small jobs go in batches.
const BATCHES_PER_THREAD: usize = 256;

/// Runs datagen searches with one set of weights on a [`SearchPool`].
pub struct DatagenPool {
    network: Network,
    weights_checksum: u32,
    simd: Simd,
    threads: NonZeroUsize,
}

impl DatagenPool {
    pub fn new(weights: &Weights, options: &Options) -> io::Result<DatagenPool> {
        let (network, weights_checksum) =
            (Network::new(weights)?, crc32fast::hash(weights.contents().1));
        Ok(DatagenPool { network, weights_checksum, simd: options.simd, threads: options.threads })
    }

    pub(crate) fn weights_checksum(&self) -> u32 {
        self.weights_checksum
    }

    pub(crate) fn threads(&self) -> NonZeroUsize {
        self.threads
    }

    /// The options of an engine with the same network, instruction set and threads.
    pub(crate) fn options(&self) -> Options {
        let DatagenPool { network, simd, threads, .. } = self;
        Options {
            network: Some(network.clone()),
            simd: *simd,
            threads: *threads,
            ..Options::default()
        }
    }

    /// Runs `work` on each job with a fresh search, and returns the results in the jobs' order.
    pub(crate) fn map<J: Sync, R: Send>(
        &self,
        jobs: &[J],
        bar: &ProgressBar,
        work: impl Fn(&J, &mut dyn DatagenSearch) -> R + Sync,
    ) -> io::Result<Vec<R>> {
        let searcher =
            |_| Searcher::new(self.simd, Some(self.network.clone()), TABLE_MB, NonZeroUsize::MIN);
        let mut pool: SearchPool<_> =
            (0..self.threads.get()).map(searcher).collect::<io::Result<_>>()?;
        let batch_size = (jobs.len() / (BATCHES_PER_THREAD * self.threads.get())).max(1);
        let results = pool.map(&Vec::from_iter(jobs.chunks(batch_size)), |searcher, batch| {
            let results = batch.iter().map(|job| searcher.with_datagen(|search| work(job, search)));
            Vec::from_iter(results.inspect(|_| bar.inc(1)))
        });
        Ok(results.map_err(|SpawnError(error)| error)?.into_iter().flatten().collect())
    }
}

/// The random numbers of one numbered job in a seeded run.
pub fn stream(seed: u64, job: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(SplitMix64::seed_from_u64(seed).next_u64() ^ job)
}
