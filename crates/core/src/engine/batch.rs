//! A stream of searches that keeps every core busy, with the results in order.
//!
//! Small jobs run side by side in a [`SearchPool`], on one thread each. A large job runs alone, on
//! an engine that has all the threads and the whole transposition table.

use super::error::EngineError;
use super::options::Options;
use super::player::Engine;
use crate::pool::{self, SearchPool, SpawnError};
use crate::search::Stop;

/// A piece of work for an engine.
pub trait Job: Send + 'static {
    /// Whether it is better done on one thread, beside others, than on every thread, alone.
    fn is_small(&self) -> bool;
}

/// An error in the input keeps its place among the results, and needs no search.
impl<J: Job, E: Send + 'static> Job for Result<J, E> {
    fn is_small(&self) -> bool {
        self.as_ref().map_or(true, J::is_small)
    }
}

/// A pool of one-thread engines, which divide the options' threads and transposition table.
pub fn engine_pool(options: &Options) -> Result<SearchPool<Engine>, EngineError> {
    (0..options.threads.get()).map(|_| Engine::new(&options.for_one_thread())).collect()
}

/// A stream of jobs, and the threads and memory that they share.
pub struct Batch<'a, F> {
    options: &'a Options,
    stop: &'a Stop,
    read: F,
}

impl<'a, I: Iterator<Item: Job>, F: FnOnce() -> I + Send + 'static> Batch<'a, F> {
    /// A batch of the jobs that `read` gives. It is called on a thread of its own, and may block.
    pub fn new(options: &'a Options, stop: &'a Stop, read: F) -> Batch<'a, F> {
        Batch { options, stop, read }
    }

    /// Does the jobs, and hands each result to `emit` as soon as those before it have gone.
    ///
    /// No job begins after a stop. If `emit` fails, the stop is raised.
    pub fn run<R: Send, E: From<EngineError> + From<SpawnError>>(
        self,
        work: impl Fn(&mut Engine, I::Item) -> R + Sync,
        mut emit: impl FnMut(R) -> Result<(), E>,
    ) -> Result<(), E> {
        let Batch { options, stop, read } = self;
        let options = &Options { network: options.load_network()?, ..options.clone() };
        let mut jobs = pool::read_until_stopped(stop, pool::BACKLOG, read)?.peekable();
        let is_pooled = |job: &I::Item| options.threads.get() > 1 && job.is_small();
        let one_thread = options.for_one_thread();
        // A worker makes its engine at its first job.
        let pooled_work = |kept: &mut Option<Engine>, job| {
            let engine = kept.take().map_or_else(|| Engine::new(&one_thread), Ok);
            engine.map(|engine| work(kept.insert(engine), job))
        };
        loop {
            let mut engine = Engine::new(options)?;
            while let Some(job) = jobs.next_if(|job| !stop.is_raised() && !is_pooled(job)) {
                emit(work(&mut engine, job)).inspect_err(|_| stop.raise())?;
            }
            if stop.is_raised() || jobs.peek().is_none() {
                return Ok(());
            }
            // Its table makes room for those of the pool's engines.
            drop(engine);
            let small =
                std::iter::from_fn(|| jobs.next_if(|it| !stop.is_raised() && is_pooled(it)));
            let mut pool = SearchPool::from_iter((0..options.threads.get()).map(|_| None));
            pool.run_in_order(small, stop, pooled_work, |result| emit(result?))?;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;
    use std::sync::Barrier;

    use super::*;

    impl Job for u32 {
        fn is_small(&self) -> bool {
            self % 100 < 97
        }
    }

    fn three_threads() -> Options {
        Options { threads: NonZeroUsize::new(3).unwrap(), hash_mb: 1, ..Options::default() }
    }

    #[test]
    fn small_jobs_run_together_and_every_result_keeps_its_place() {
        let (options, stop, mut seen) = (three_threads(), Stop::new(), Vec::new());
        let together = Barrier::new(3);
        let work = |_: &mut Engine, job: u32| {
            if job < 3 {
                together.wait();
            }
            job
        };
        let emit = |job| {
            seen.push(job);
            Ok::<_, Box<dyn std::error::Error>>(())
        };
        Batch::new(&options, &stop, || 0..1000).run(work, emit).unwrap();
        assert_eq!(seen, Vec::from_iter(0..1000));
    }
}
