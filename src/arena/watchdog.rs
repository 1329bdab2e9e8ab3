//! Cancellation and hard deadlines for the games of a match.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use antumbra_core::engine::Stop;

/// The moment when `timeout` runs out. A year stands in for anything longer.
pub(super) fn deadline(timeout: Duration) -> Instant {
    Instant::now() + timeout.min(Duration::from_hours(24 * 365))
}

/// Ends the waiting of every game when the match ends, and stops overdue built-in searches.
pub(super) struct Watchdog {
    /// The caller's signal, and our own.
    stops: [Stop; 2],
    searches: Mutex<Vec<(Instant, Stop)>>,
}

impl Watchdog {
    /// How long a cancelled or overdue wait may go unnoticed.
    pub(super) const TICK: Duration = Duration::from_millis(50);

    pub(super) fn new(stop: &Stop) -> Watchdog {
        Watchdog { stops: [stop.clone(), Stop::new()], searches: Mutex::default() }
    }

    pub(super) fn end(&self) {
        self.stops[1].raise();
    }

    pub(super) fn is_ending(&self) -> bool {
        self.stops.iter().any(Stop::is_raised)
    }

    /// A signal for one search. Raise it when the search is over.
    pub(super) fn watch(&self, deadline: Instant) -> Stop {
        let stop = Stop::new();
        if let Ok(mut searches) = self.searches.lock() {
            searches.retain(|(_, stop)| !stop.is_raised());
            searches.push((deadline, stop.clone()));
        }
        stop
    }

    pub(super) fn tick(&self) {
        let now = Instant::now();
        for (deadline, stop) in self.searches.lock().iter().flat_map(|searches| searches.iter()) {
            if self.is_ending() || *deadline < now {
                stop.raise();
            }
        }
    }
}
