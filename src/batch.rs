//! Running many searches on every core, with their results in order.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::Context;

use antumbra_core::engine::{Engine, EngineError, Options, Stop};
use antumbra_core::search;

/// How far reading may run ahead of the work, and the work ahead of a slow job.
const BACKLOG: usize = 256;

/// How soon a wait for input notices a stop.
const PATIENCE: Duration = Duration::from_millis(20);

/// A piece of work for an engine.
pub(crate) trait Job: Send + 'static {
    /// Whether it is better done on one thread, beside others, than on every thread, alone.
    fn is_small(&self) -> bool;
}

/// A stream of jobs, and the threads and memory that they share.
pub(crate) struct Batch<'a, J> {
    options: &'a Options,
    stop: &'a Stop,
    jobs: Receiver<J>,
    /// A job that was taken from the stream but not begun.
    held: Option<J>,
}

/// Where the result of one job will arrive.
type Promise<R> = Receiver<Result<R, EngineError>>;

impl<'a, J: Job> Batch<'a, J> {
    /// Starts to read jobs. That has its own thread, since input can block for ever.
    pub(crate) fn new<I: Iterator<Item = J>>(
        options: &'a Options,
        stop: &'a Stop,
        read: impl FnOnce() -> I + Send + 'static,
    ) -> Batch<'a, J> {
        let (sender, jobs) = mpsc::sync_channel(BACKLOG);
        thread::spawn(move || read().try_for_each(|job| sender.send(job)).is_ok());
        Batch { options, stop, jobs, held: None }
    }

    /// Does the jobs, and hands each result to `emit` as soon as those before it have gone.
    ///
    /// No job begins after a stop. If `emit` fails, the stop is raised.
    pub(crate) fn run<R: Send>(
        mut self,
        work: impl Fn(&mut Engine, J) -> R + Sync,
        mut emit: impl FnMut(R) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let shared = self.options.threads.get() > 1;
        loop {
            let mut engine = Engine::new(self.options)?;
            while let Some(job) = self.next_if(|job| !(shared && job.is_small())) {
                emit(work(&mut engine, job)).inspect_err(|_| self.stop.raise())?;
            }
            if self.held.is_none() || self.stop.is_raised() {
                return Ok(());
            }
            // Its table makes room for those of the small engines.
            drop(engine);
            self.side_by_side(&work, &mut emit)?;
        }
    }

    /// The next job, unless it is unwanted, there is none, or the batch has been stopped.
    fn next_if(&mut self, wanted: impl FnOnce(&J) -> bool) -> Option<J> {
        while self.held.is_none() && !self.stop.is_raised() {
            match self.jobs.recv_timeout(PATIENCE) {
                Ok(job) => self.held = Some(job),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.held.take_if(|job| !self.stop.is_raised() && wanted(job))
    }

    /// Does jobs on an engine for each thread, until one is not small.
    fn side_by_side<R: Send>(
        &mut self,
        work: &(impl Fn(&mut Engine, J) -> R + Sync),
        emit: &mut impl FnMut(R) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (threads, stop) = (self.options.threads.get(), self.stop);
        let options = &self.options.for_one_thread();
        let batch = &Mutex::new(self);
        thread::scope(|scope| {
            let (queue, promises) = mpsc::sync_channel(BACKLOG + threads);
            for queue in std::iter::repeat_n(queue, threads) {
                let serve = move || Batch::serve(batch, options, &queue, work);
                let started = search::thread().spawn_scoped(scope, serve);
                started.inspect_err(|_| stop.raise()).context("cannot start a thread")?;
            }
            let mut results = promises.into_iter().filter_map(|promise| promise.recv().ok());
            results.try_for_each(|result| emit(result?)).inspect_err(|_| stop.raise())
        })
    }

    fn serve<R>(
        batch: &Mutex<&mut Self>,
        options: &Options,
        queue: &SyncSender<Promise<R>>,
        work: impl Fn(&mut Engine, J) -> R,
    ) {
        // A job and its place in the queue are taken under one lock, which keeps the order.
        let take = || {
            let mut batch = batch.lock().unwrap_or_else(PoisonError::into_inner);
            let job = batch.next_if(J::is_small)?;
            let (reply, promise) = mpsc::sync_channel(1);
            queue.send(promise).ok().map(|()| (job, reply))
        };
        let mut kept = None;
        while let Some((job, reply)) = take() {
            let engine = kept.take().map_or_else(|| Engine::new(options), Ok);
            // Nobody waits for the reply once the output has failed.
            let _ = reply.send(engine.map(|engine| work(kept.insert(engine), job)));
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
            Ok(())
        };
        Batch::new(&options, &stop, || 0..1000).run(work, emit).unwrap();
        assert_eq!(seen, Vec::from_iter(0..1000));
    }

    #[test]
    fn failed_output_ends_an_endless_batch() {
        let (options, stop) = (three_threads(), Stop::new());
        let batch = Batch::new(&options, &stop, || std::iter::repeat(1));
        let failed = batch.run(|_, job| job, |_| Err(anyhow::anyhow!("closed")));
        assert_eq!(failed.unwrap_err().to_string(), "closed");
    }
}
