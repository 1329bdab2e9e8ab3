//! Deciding when a running search must end.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use super::budget::Budget;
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

/// The nodes of a searcher's latest search, which any thread can watch while it runs.
#[derive(Clone, Default)]
pub struct NodeCounter(Arc<CachePadded<AtomicU64>>);

impl NodeCounter {
    pub fn get(&self) -> u64 {
        self.0.0.load(Relaxed)
    }
}

/// The limits of one search, and its progress towards them.
pub(super) struct SearchControl {
    pub(super) budget: Budget,
    stop: Stop,
    stopwatch: Stopwatch,
    halted: AtomicBool,
    nodes: NodeCounter,
}

impl SearchControl {
    pub(super) fn new(budget: Budget, stop: Stop, nodes: NodeCounter) -> SearchControl {
        nodes.0.0.store(0, Relaxed);
        SearchControl {
            budget,
            stop,
            stopwatch: Stopwatch::start(),
            halted: AtomicBool::new(false),
            nodes,
        }
    }

    /// Adds a thread's latest nodes to the total, and halts the search if it has reached a limit.
    pub(super) fn add_nodes(&self, nodes: u64) {
        let total = self.nodes.0.0.fetch_add(nodes, Relaxed) + nodes;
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
        self.nodes.get()
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.stopwatch.elapsed(self.nodes())
    }
}
