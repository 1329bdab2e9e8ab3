//! The helper threads of a parallel search. They last between searches, and sleep until the next.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{io, mem, process, thread};

use super::thread_data::ThreadData;
use super::worker::{SearchState, Worker};
use crate::board::Simd;
use crate::board::kernel::with_kernel;
use crate::memory::Pages;

/// A thread to search on. Its stack holds one line of play, with the split points that it joins on the way.
pub fn thread() -> thread::Builder {
    thread::Builder::new().stack_size(8 << 20)
}

/// A call to help with a search. The helper answers with its CPU time once it has left.
struct HelpRequest {
    simd: Simd,
    state: Arc<SearchState>,
    done: Sender<Duration>,
}

/// Each helper starts when it is first wanted, and ends when the pool is dropped.
#[derive(Default)]
pub(super) struct HelperPool {
    helpers: Vec<Sender<HelpRequest>>,
    /// The process that started them.
    process_id: u32,
    /// The CPU time of every helper so far.
    pub(super) cpu_time: Duration,
}

impl HelperPool {
    /// Sends `request` to the helper `thread_id`, which counts from 1.
    fn call(&mut self, thread_id: usize, request: HelpRequest) -> io::Result<()> {
        self.disown_after_fork();
        while self.helpers.len() < thread_id {
            let ((sender, requests), mut data) = (mpsc::channel(), Pages::zeroed(1)?);
            let thread_id = self.helpers.len() + 1;
            thread()
                .name("helper".to_owned())
                .spawn(move || serve(&requests, &mut data[0], thread_id))?;
            self.helpers.push(sender);
            self.process_id = process::id();
        }
        self.helpers[thread_id - 1].send(request).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    /// A forked child, as Python's `multiprocessing` makes, has the channels but not their threads.
    fn disown_after_fork(&mut self) {
        if !self.helpers.is_empty() && self.process_id != process::id() {
            mem::forget(mem::take(&mut self.helpers));
        }
    }
}

impl Drop for HelperPool {
    fn drop(&mut self) {
        self.disown_after_fork();
    }
}

fn serve(requests: &Receiver<HelpRequest>, data: &mut ThreadData, thread_id: usize) {
    for HelpRequest { simd, state, done } in requests {
        let start = thread_cpu_time();
        with_kernel!(simd, kernel => Worker::new(kernel, state.shared(), data, thread_id).help());
        // The table must be free to go as soon as its engine does.
        drop(state);
        let _ = done.send(thread_cpu_time().saturating_sub(start));
    }
}

fn thread_cpu_time() -> Duration {
    #[cfg(feature = "threads")]
    if let Ok(time) = cpu_time::ThreadTime::try_now() {
        return time.as_duration();
    }
    Duration::ZERO
}

/// The helpers of one search. Dropping it halts the search and waits for them, even in a panic.
pub(super) struct Helpers<'a> {
    pool: &'a mut HelperPool,
    simd: Simd,
    state: &'a Arc<SearchState>,
    answers: Vec<Receiver<Duration>>,
}

impl<'a> Helpers<'a> {
    pub(super) fn new(pool: &'a mut HelperPool, simd: Simd, state: &'a Arc<SearchState>) -> Self {
        Helpers { pool, simd, state, answers: Vec::new() }
    }

    /// Wakes helpers until `count` are at work, or all that the search may have.
    pub(super) fn wake(&mut self, count: usize) {
        for thread_id in self.answers.len() + 1..=count.min(self.state.split_points.threads() - 1) {
            let (done, answer) = mpsc::channel();
            let request = HelpRequest { simd: self.simd, state: Arc::clone(self.state), done };
            // If the system has no thread to spare, the others do its share.
            if self.pool.call(thread_id, request).is_err() {
                return;
            }
            self.answers.push(answer);
        }
    }
}

impl Drop for Helpers<'_> {
    fn drop(&mut self) {
        self.state.control.halt();
        self.pool.cpu_time += self.answers.iter().flat_map(Receiver::recv).sum::<Duration>();
    }
}
