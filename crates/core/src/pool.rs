//! The thread pool that runs independent searches side by side.
//!
//! Solving, reviews, book growth, matches and training all use it. Sharing one search among
//! threads is a different matter, which `search` handles.

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError, TryRecvError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::search::{self, Stop};

/// The longest wait between two events.
const TICK: Duration = Duration::from_millis(50);

/// How soon a wait for input notices a stop.
const STOP_POLL: Duration = Duration::from_millis(20);

/// How many jobs may wait to be done, and how many results may wait for a slow job before them.
pub const BACKLOG: usize = 256;

/// A thread pool whose workers each have a state `W`, such as an engine.
///
/// The states last as long as the pool. The threads last for one call, so jobs can borrow.
pub struct SearchPool<W> {
    workers: Vec<W>,
}

/// What a running pool tells its caller, on the calling thread.
pub enum PoolEvent<R> {
    /// A job has finished, with this result.
    Done(R),
    /// No job has finished for 50 ms.
    Tick,
    /// A worker could not start. The others do its share, unless the caller ends the jobs.
    SpawnFailed(SpawnError),
}

/// The system's refusal to start a thread.
#[derive(Debug, thiserror::Error)]
#[error("cannot start a thread")]
pub struct SpawnError(#[source] pub io::Error);

impl<W> FromIterator<W> for SearchPool<W> {
    /// A pool with one worker for each state.
    fn from_iter<I: IntoIterator<Item = W>>(workers: I) -> SearchPool<W> {
        SearchPool { workers: workers.into_iter().collect() }
    }
}

impl<W: Send> SearchPool<W> {
    /// The number of workers.
    pub fn threads(&self) -> usize {
        self.workers.len()
    }

    /// Runs `work` on each job, and gives `listen` the results as they finish.
    ///
    /// An idle worker takes the next job, so `jobs` may block or depend on earlier results. To
    /// cancel, end `jobs`: the call returns once those in progress are done.
    pub fn run<J, R: Send>(
        &mut self,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(&mut W, J) -> R + Sync,
        mut listen: impl FnMut(PoolEvent<R>),
    ) {
        let jobs = Mutex::new(jobs.fuse());
        let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        let (next, work) = (&next, &work);
        thread::scope(move |scope| {
            let (sender, results) = mpsc::channel();
            for (worker, sender) in self.workers.iter_mut().zip(std::iter::repeat(sender)) {
                let serve = move || {
                    std::iter::from_fn(next).all(|job| sender.send(work(worker, job)).is_ok())
                };
                if let Err(error) = search::thread().spawn_scoped(scope, serve) {
                    listen(PoolEvent::SpawnFailed(SpawnError(error)));
                }
            }
            loop {
                match results.recv_timeout(TICK) {
                    Ok(result) => listen(PoolEvent::Done(result)),
                    Err(RecvTimeoutError::Timeout) => listen(PoolEvent::Tick),
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        });
    }

    /// Runs `work` on each job, and gives `emit` the results in the jobs' order, each as soon as
    /// those before it have gone. At most [`BACKLOG`] results wait, so `jobs` may be endless.
    ///
    /// The first failure raises `stop` and ends the run.
    pub fn run_in_order<J, R: Send, E: From<SpawnError>>(
        &mut self,
        jobs: impl Iterator<Item = J> + Send,
        stop: &Stop,
        work: impl Fn(&mut W, J) -> R + Sync,
        mut emit: impl FnMut(R) -> Result<(), E>,
    ) -> Result<(), E> {
        // Each job gets a channel for its result as it is taken, and the channels queue in order.
        let (queue, queued) = mpsc::sync_channel(BACKLOG + self.threads());
        let jobs = jobs.map_while(move |job| {
            let (reply, result) = mpsc::sync_channel(1);
            queue.send(result).ok().map(|()| (job, reply))
        });
        let mut oldest = None;
        let mut emit_ready = Some(move || {
            while let Some(result) = oldest.take().or_else(|| queued.try_recv().ok()) {
                match result.try_recv() {
                    Ok(result) => emit(result)?,
                    Err(TryRecvError::Empty) => {
                        oldest = Some(result);
                        break;
                    }
                    // The job panicked, and so will this call when its threads are joined.
                    Err(TryRecvError::Disconnected) => {}
                }
            }
            Ok(())
        });
        let mut outcome = Ok(());
        let failure = &mut outcome;
        let work = |worker: &mut W, (job, reply): (J, mpsc::SyncSender<R>)| {
            // Nobody waits for the reply after a failure.
            let _ = reply.send(work(worker, job));
        };
        self.run(jobs, work, move |event| {
            *failure = match (event, &mut emit_ready) {
                (_, None) => return,
                (PoolEvent::SpawnFailed(error), _) => Err(error.into()),
                (_, Some(emit_ready)) => emit_ready(),
            };
            if failure.is_err() {
                stop.raise();
                // Dropping the queue ends the jobs.
                emit_ready = None;
            }
        });
        outcome
    }

    /// The results of `work` on every job, in the jobs' order. Fails only if no worker can start.
    pub fn map<J: Sync, R: Send>(
        &mut self,
        jobs: &[J],
        work: impl Fn(&mut W, &J) -> R + Sync,
    ) -> Result<Vec<R>, SpawnError> {
        let (mut results, mut failure) = (Vec::with_capacity(jobs.len()), None);
        let work = |worker: &mut W, (index, job)| (index, work(worker, job));
        self.run(jobs.iter().enumerate(), work, |event| match event {
            PoolEvent::Done(result) => results.push(result),
            PoolEvent::SpawnFailed(error) => failure = Some(error),
            PoolEvent::Tick => {}
        });
        results.sort_unstable_by_key(|&(index, _)| index);
        match failure {
            Some(error) if results.len() < jobs.len() => Err(error),
            _ => Ok(results.into_iter().map(|(_, result)| result).collect()),
        }
    }
}

/// The items of `read()`, until `stop` is raised. They are read up to `ahead` in advance on a
/// thread of their own, because input can block for ever.
pub fn read_until_stopped<I: Iterator<Item: Send + 'static>>(
    stop: &Stop,
    ahead: usize,
    read: impl FnOnce() -> I + Send + 'static,
) -> Result<impl Iterator<Item = I::Item> + Send, SpawnError> {
    let (sender, items) = mpsc::sync_channel(ahead);
    let forward = move || read().all(|item| sender.send(item).is_ok());
    thread::Builder::new().name("reader".to_owned()).spawn(forward).map_err(SpawnError)?;
    Ok(std::iter::from_fn(move || {
        while !stop.is_raised() {
            match items.recv_timeout(STOP_POLL) {
                Err(RecvTimeoutError::Timeout) => {}
                item => return item.ok(),
            }
        }
        None
    }))
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn a_map_keeps_the_order_and_the_workers_keep_their_state() {
        let (mut pool, together) = (SearchPool::from_iter([0; 3]), Barrier::new(3));
        let jobs = Vec::from_iter(0..1000);
        let work = |done: &mut u32, &job: &u32| {
            if job < 3 {
                together.wait();
            }
            *done += 1;
            job
        };
        assert_eq!(pool.map(&jobs, work).unwrap(), jobs);
        assert!(!pool.workers.contains(&0) && pool.workers.iter().sum::<u32>() == 1000);
    }

    #[test]
    fn the_caller_gets_ticks_while_a_job_runs() {
        let stop = Stop::new();
        let work = |(): &mut (), ()| {
            while !stop.is_raised() {
                thread::sleep(STOP_POLL);
            }
        };
        let mut done = 0;
        SearchPool::from_iter([()]).run([()].into_iter(), work, |event| match event {
            PoolEvent::Done(()) => done += 1,
            _ => stop.raise(),
        });
        assert_eq!(done, 1);
    }

    #[test]
    fn slow_output_holds_back_endless_jobs_and_failed_output_ends_them() {
        let (stop, started) = (Stop::new(), AtomicUsize::new(0));
        let work = |(): &mut (), _| started.fetch_add(1, Ordering::Relaxed);
        let emit = |_| {
            thread::sleep(TICK);
            Err(SpawnError(io::Error::other("closed")))
        };
        let failed = SearchPool::from_iter([(); 3]).run_in_order(0_u64.., &stop, work, emit);
        assert_eq!(failed.unwrap_err().0.to_string(), "closed");
        assert!(stop.is_raised() && started.into_inner() <= BACKLOG + 4);
    }
}
