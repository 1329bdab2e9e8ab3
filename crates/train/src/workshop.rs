//! Spreading independent jobs over threads, with the same results on any number of them.

use std::io;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use indicatif::ProgressBar;
use rand::{RngCore, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use antumbra_core::board::Simd;
use antumbra_core::engine::Options;
use antumbra_core::eval::{Network, Weights};
use antumbra_core::search::{Quick, Searcher};

/// Self-play searches are small, and a table that stays in the cache serves them best.
const TABLE_MB: usize = 2;

/// The means to search with one set of weights.
pub struct Workshop {
    network: Arc<Network>,
    simd: Simd,
    threads: NonZeroUsize,
}

impl Workshop {
    pub fn new(weights: &Weights, options: &Options) -> io::Result<Workshop> {
        let network = Arc::new(Network::new(weights)?);
        Ok(Workshop { network, simd: options.simd, threads: options.threads })
    }

    /// Runs `work` on each job with a fresh search, and returns the results in the jobs' order.
    pub(super) fn map<J: Sync, R: Send>(
        &self,
        jobs: &[J],
        bar: &ProgressBar,
        work: impl Fn(&J, &mut dyn Quick) -> R + Sync,
    ) -> io::Result<Vec<R>> {
        let next = AtomicUsize::new(0);
        let share = || -> io::Result<Vec<(usize, R)>> {
            let network = Some(Arc::clone(&self.network));
            let mut searcher = Searcher::new(self.simd, network, TABLE_MB, NonZeroUsize::MIN)?;
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let results = turns.take_while(|&at| at < jobs.len()).map(|at| {
                let result = searcher.with_quick(|search| work(&jobs[at], search));
                bar.inc(1);
                (at, result)
            });
            Ok(results.collect())
        };
        let shares: io::Result<Vec<_>> = std::thread::scope(|scope| {
            // If the system has no thread to spare, the others do its share.
            let start = || antumbra_core::search::thread().spawn_scoped(scope, share);
            let mut threads = vec![start()?];
            threads.extend((1..self.threads.get()).flat_map(|_| start()));
            threads.into_iter().map(|thread| thread.join().expect("a job panicked")).collect()
        });
        let mut results: Vec<(usize, R)> = shares?.into_iter().flatten().collect();
        results.sort_unstable_by_key(|&(at, _)| at);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}

/// The random numbers of one numbered job in a seeded run.
pub fn stream(seed: u64, job: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(SplitMix64::seed_from_u64(seed).next_u64() ^ job)
}
