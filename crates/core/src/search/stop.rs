//! Stopping a search from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A signal that ends the searches given it, or any clone of it, within milliseconds.
///
/// It cannot be lowered. Make a new one for each request, and a late signal can never reach the
/// next search.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    is_raised: Arc<AtomicBool>,
    poll: Option<fn() -> bool>,
}

impl Stop {
    /// A signal that has not been raised.
    pub fn new() -> Stop {
        Stop::default()
    }

    /// A signal that a search raises itself, once `poll` says so. It is for where no other thread can.
    #[doc(hidden)]
    pub fn polling(poll: fn() -> bool) -> Stop {
        Stop { poll: Some(poll), ..Stop::default() }
    }

    pub(super) fn poll(&self) {
        if self.poll.is_some_and(|poll| poll()) {
            self.raise();
        }
    }

    /// Tells the search to return what it has.
    pub fn raise(&self) {
        self.is_raised.store(true, Ordering::Relaxed);
    }

    /// Whether [`raise`](Stop::raise) has been called.
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.is_raised.load(Ordering::Relaxed)
    }
}
