//! Ctrl-C, and the system's requests to end, as a [`Stop`].

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::termination;
use antumbra_core::engine::Stop;

/// The exit status of work that was cut short, as shells report it: 128 plus the signal's number.
pub(crate) fn status() -> u8 {
    termination::status().unwrap_or(130)
}

/// Signals this close together are one: `timeout`, for one, sends each twice.
const DEBOUNCE: Duration = Duration::from_millis(500);

/// The error of work that Ctrl-C cut short. The program exits with [`status`].
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub(crate) struct Interrupted;

/// The process's Ctrl-C. It raises the latest [`Stop`] handed out; if that was raised by an
/// earlier Ctrl-C, it ends the process, so that nothing can make the program deaf.
#[derive(Clone, Default)]
pub(crate) struct CtrlC(Arc<Mutex<InterruptState>>);

#[derive(Default)]
struct InterruptState {
    stop: Stop,
    pressed: Option<Instant>,
}

impl CtrlC {
    /// Takes over Ctrl-C for the rest of the process, and treats a request to end as one.
    /// A second call fails.
    pub(crate) fn catch() -> anyhow::Result<CtrlC> {
        let caught = CtrlC::catch_key()?;
        let shared = caught.clone();
        termination::catch(move || shared.press())?;
        Ok(caught)
    }

    /// Takes over the key alone, for a command that goes on after it and has nothing unsaved.
    pub(crate) fn catch_key() -> Result<CtrlC, ctrlc::Error> {
        let caught = CtrlC::default();
        let shared = caught.clone();
        ctrlc::set_handler(move || shared.press())?;
        Ok(caught)
    }

    fn press(&self) {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if state.pressed.get_or_insert_with(Instant::now).elapsed() > DEBOUNCE {
            std::process::exit(status().into());
        }
        state.stop.raise();
    }

    /// A new signal, for the next Ctrl-C to raise.
    pub(crate) fn stop(&self) -> Stop {
        let stop = Stop::new();
        let state = InterruptState { stop: stop.clone(), pressed: None };
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = state;
        if termination::status().is_some() {
            stop.raise();
        }
        stop
    }

    /// Lets Ctrl-C end the process again, after a moment in which a late one is forgiven.
    pub(crate) fn release(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).pressed = Some(Instant::now());
    }
}
