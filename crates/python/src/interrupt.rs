//! Long work that frees the GIL, and that Ctrl-C can end.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use antumbra_core::engine::Stop;
use antumbra_core::pool::SpawnError;
use pyo3::prelude::*;

use crate::errors;

/// How soon Ctrl-C is noticed.
const POLL: Duration = Duration::from_millis(20);

/// Runs `work` on another thread, since Python handles signals only on this one. What `work` sends
/// goes to `listen`, here. An exception from that, or from a signal, stops the work and is raised.
pub(crate) fn run<R: Send>(
    py: Python,
    work: impl FnOnce(&Stop, &dyn Fn(String)) -> R + Send,
    mut listen: impl FnMut(String) -> PyResult<()>,
) -> PyResult<R> {
    let (stop, (sender, receiver)) = (&Stop::new(), mpsc::channel());
    let receiver = Mutex::new(receiver);
    thread::scope(|scope| {
        let worker = antumbra_core::search::thread()
            .spawn_scoped(scope, move || work(stop, &|message| _ = sender.send(message)))
            .map_err(|error| errors::from_engine(SpawnError(error)))?;
        let wait = || receiver.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(POLL);
        let mut outcome = Ok(());
        while outcome.is_ok() {
            outcome = match py.detach(wait) {
                Ok(message) => listen(message),
                Err(RecvTimeoutError::Timeout) => py.check_signals(),
                Err(RecvTimeoutError::Disconnected) => break,
            };
        }
        if outcome.is_err() {
            stop.raise();
        }
        let result = py.detach(|| worker.join()).unwrap_or_else(|it| std::panic::resume_unwind(it));
        outcome.map(|()| result)
    })
}
