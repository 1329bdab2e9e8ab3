//! The searches that are waiting or running, in bounded memory.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use antumbra_core::engine::Stop;
use antumbra_study::api::{Id, Search};

/// The most searches of each size that may wait, and the most bytes that their lines may have had.
pub(super) const MAX_WAITING: usize = 1 << 14;
const MAX_WAITING_BYTES: usize = 1 << 24;
/// A full queue holds the reader up while it moves. After this long it is stalled, and refuses
/// searches, so that the reader can reach a `cancel`.
const PATIENCE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy)]
pub(super) enum SearchSize {
    Small,
    Large,
}

pub(super) struct ApiJob {
    pub(super) id: Id,
    pub(super) search: Search,
    pub(super) stop: Stop,
    /// Tells it from others with its id.
    serial: u64,
    bytes: usize,
}

impl ApiJob {
    pub(super) fn new(id: Id, search: Search) -> ApiJob {
        ApiJob { id, search, stop: Stop::new(), serial: 0, bytes: 0 }
    }

    fn size(&self) -> usize {
        (if self.search.is_small() { SearchSize::Small } else { SearchSize::Large }) as usize
    }
}

#[derive(Default)]
struct QueueState {
    waiting: [VecDeque<ApiJob>; 2],
    waiting_bytes: [usize; 2],
    running: Vec<(u64, Id, Stop)>,
    added: u64,
    is_stalled: [bool; 2],
    is_closed: bool,
}

impl QueueState {
    fn is_full(&self, size: usize) -> bool {
        self.waiting[size].len() >= MAX_WAITING || self.waiting_bytes[size] >= MAX_WAITING_BYTES
    }
}

pub(super) struct SearchQueues {
    state: Mutex<QueueState>,
    has_work: [Condvar; 2],
    has_room: Condvar,
    never_refuses: bool,
}

impl SearchQueues {
    pub(super) fn new(never_refuses: bool) -> SearchQueues {
        let (state, has_work, has_room) = Default::default();
        SearchQueues { state, has_work, has_room, never_refuses }
    }

    fn lock(&self) -> MutexGuard<'_, QueueState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Queues a job whose line had so many bytes, and says whether there was room.
    pub(super) fn add(&self, job: ApiJob, bytes: usize) -> bool {
        let mut state = self.lock();
        let size = job.size();
        while state.is_full(size) {
            if state.is_stalled[size] && !self.never_refuses {
                return false;
            }
            let waited = self.has_room.wait_timeout(state, PATIENCE);
            let (woken, wait) = waited.unwrap_or_else(PoisonError::into_inner);
            state = woken;
            state.is_stalled[size] = wait.timed_out();
        }
        (state.added, state.is_stalled[size]) = (state.added + 1, false);
        state.waiting_bytes[size] += bytes;
        let job = ApiJob { serial: state.added, bytes, ..job };
        state.waiting[size].push_back(job);
        drop(state);
        self.has_work[size].notify_one();
        true
    }

    /// Waits for a queue's next job; `None` once the input has ended and the queue is empty.
    pub(super) fn take(&self, size: SearchSize) -> Option<ApiJob> {
        let is_idle = |it: &mut QueueState| it.waiting[size as usize].is_empty() && !it.is_closed;
        let woken = self.has_work[size as usize].wait_while(self.lock(), is_idle);
        let mut state = woken.unwrap_or_else(PoisonError::into_inner);
        let job = state.waiting[size as usize].pop_front()?;
        state.waiting_bytes[size as usize] -= job.bytes;
        state.running.push((job.serial, job.id.clone(), job.stop.clone()));
        self.has_room.notify_one();
        Some(job)
    }

    pub(super) fn finish(&self, job: &ApiJob) {
        self.lock().running.retain(|(serial, ..)| *serial != job.serial);
    }

    /// Stops every job with this id, and gives up those that were still waiting.
    pub(super) fn cancel(&self, target: &Id) -> Vec<ApiJob> {
        let (mut state, mut cancelled) = (self.lock(), Vec::new());
        state.running.iter().filter(|(_, id, _)| id == target).for_each(|(.., stop)| stop.raise());
        for size in &mut state.waiting {
            let mut from = 0;
            while let Some(offset) = size.range(from..).position(|job| job.id == *target) {
                from += offset;
                cancelled.extend(size.remove(from));
            }
        }
        for job in &cancelled {
            job.stop.raise();
            state.waiting_bytes[job.size()] -= job.bytes;
        }
        cancelled
    }

    pub(super) fn close(&self) {
        self.lock().is_closed = true;
        self.has_work.iter().for_each(Condvar::notify_all);
    }
}
