//! Writing to the controller, and noticing when it has gone.

use std::io::{self, Write};
use std::sync::mpsc::Sender;

use super::TRAFFIC;

/// Standard output. Its failure ends the whole session, so handlers need not check for it.
pub(super) struct Outlet {
    end: Sender<io::Result<()>>,
}

impl Outlet {
    pub(super) fn new(end: Sender<io::Result<()>>) -> io::Result<Outlet> {
        #[cfg(unix)]
        watch(end.clone())?;
        Ok(Outlet { end })
    }

    /// Sends `text` and a line feed in one write, so that no line of the log can split it.
    pub(super) fn send(&self, text: &str) {
        for line in text.lines() {
            log::debug!(target: TRAFFIC, "> {line}");
        }
        let mut stdout = io::stdout().lock();
        let sent = stdout.write_all(format!("{text}\n").as_bytes()).and_then(|()| stdout.flush());
        if sent.is_err() {
            let _ = self.end.send(sent);
        }
    }
}

/// Ends the session when the far end closes, which a silent search would not otherwise notice.
#[cfg(unix)]
fn watch(end: Sender<io::Result<()>>) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};

    std::thread::Builder::new().name("output".to_owned()).spawn(move || {
        let (stdout, closed) = (io::stdout(), PollFlags::HUP | PollFlags::ERR);
        let mut watched = [PollFd::new(&stdout, closed)];
        let woken = rustix::io::retry_on_intr(|| poll(&mut watched, None));
        if woken.is_ok() && watched[0].revents().intersects(closed) {
            let _ = end.send(Ok(()));
        }
    })?;
    Ok(())
}
