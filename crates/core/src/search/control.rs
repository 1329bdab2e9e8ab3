//! Deciding when a running search must end.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::budget::Budget;
use super::progress::Goals;
use super::stop::Stop;
use crate::stopwatch::Stopwatch;

/// The search was told to end, or its result is no longer wanted. It must leave no trace.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aborted;

pub(super) type SearchResult<T> = Result<T, Aborted>;

/// Keeps a value on cache lines of its own, against false sharing.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct CachePadded<T>(pub(super) T);

/// How a searcher's latest search stands, which any thread can watch while it runs.
#[derive(Default)]
pub(super) struct SearchStatus {
    nodes: CachePadded<AtomicU64>,
    goals: Mutex<Option<Goals>>,
}

impl SearchStatus {
    pub(super) fn reset(&self) {
        self.nodes.0.store(0, Relaxed);
        *self.goals() = None;
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.0.load(Relaxed)
    }

    pub(super) fn goals(&self) -> MutexGuard<'_, Option<Goals>> {
        self.goals.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The limits of one search, and its progress towards them.
pub(super) struct SearchControl {
    pub(super) budget: Budget,
    stop: Stop,
    stopwatch: Stopwatch,
    halted: AtomicBool,
    pub(super) status: Arc<SearchStatus>,
}

impl SearchControl {
    pub(super) fn new(budget: Budget, stop: Stop, status: Arc<SearchStatus>) -> SearchControl {
        status.reset();
        SearchControl {
            budget,
            stop,
            stopwatch: Stopwatch::start(),
            halted: AtomicBool::new(false),
            status,
        }
    }

    /// Adds a thread's latest nodes to the total, and halts the search if it has reached a limit.
    pub(super) fn add_nodes(&self, nodes: u64) {
        let total = self.status.nodes.0.fetch_add(nodes, Relaxed) + nodes;
        self.stop.poll();
        if self.budget.nodes.is_some_and(|limit| total >= limit)
            || self.budget.deadline.is_some_and(|deadline| self.elapsed() >= deadline)
        {
            self.halt();
        }
    }

    pub(super) fn halt(&self) {
        self.halted.store(true, Relaxed);
    }

    #[inline(always)]
    pub(super) fn is_halted(&self) -> bool {
        self.halted.load(Relaxed) || self.stop.is_raised()
    }

    pub(super) fn nodes(&self) -> u64 {
        self.status.nodes()
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.stopwatch.elapsed(self.nodes())
    }
}
