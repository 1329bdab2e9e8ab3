//! Deciding when a running search must end.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use super::{Budget, Stop};

/// The search was told to end, or its result is no longer wanted. It must leave no trace.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aborted;

pub(super) type Searched<T> = Result<T, Aborted>;

/// Keeps a value on cache lines of its own, so that writing it disturbs no reader of another.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Apart<T>(pub(super) T);

/// The limits of one search, and its progress towards them.
pub(super) struct Control {
    pub(super) budget: Budget,
    stop: Stop,
    start: Instant,
    halted: AtomicBool,
    nodes: Apart<AtomicU64>,
}

impl Control {
    pub(super) fn new(budget: Budget, stop: Stop, start: Instant) -> Control {
        Control { budget, stop, start, halted: AtomicBool::new(false), nodes: Apart::default() }
    }

    /// Adds a thread's latest nodes to the total, and halts the search if it has reached a limit.
    pub(super) fn account(&self, nodes: u64) {
        let total = self.nodes.0.fetch_add(nodes, Relaxed) + nodes;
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
        self.nodes.0.load(Relaxed)
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }
}
