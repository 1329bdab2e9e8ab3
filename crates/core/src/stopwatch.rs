//! The time that a search has taken, with or without a system clock.

use std::time::Duration;

#[cfg(feature = "clock")]
pub(crate) struct Stopwatch(std::time::Instant);

#[cfg(feature = "clock")]
impl Stopwatch {
    pub(crate) fn start() -> Stopwatch {
        Stopwatch(std::time::Instant::now())
    }

    pub(crate) fn elapsed(&self, _nodes: u64) -> Duration {
        self.0.elapsed()
    }
}

/// With no clock, nodes stand for time, so that a search with a time limit still ends.
#[cfg(not(feature = "clock"))]
pub(crate) struct Stopwatch;

#[cfg(not(feature = "clock"))]
impl Stopwatch {
    const NANOSECONDS_PER_NODE: u64 = 300;

    pub(crate) fn start() -> Stopwatch {
        Stopwatch
    }

    pub(crate) fn elapsed(&self, nodes: u64) -> Duration {
        Duration::from_nanos(nodes.saturating_mul(Stopwatch::NANOSECONDS_PER_NODE))
    }
}
