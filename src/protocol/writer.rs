//! Writing to the controller, and noticing when it has gone.

use std::io::{self, Write};
use std::sync::mpsc::Sender;

use crate::system::logging::TRAFFIC;

/// Where replies go. Its failure ends the whole session, so handlers need not check for it.
pub(super) struct ReplyWriter(Box<dyn Fn(&str) + Send + Sync>);

impl ReplyWriter {
    pub(super) fn to(sink: impl Fn(&str) + Send + Sync + 'static) -> ReplyWriter {
        ReplyWriter(Box::new(sink))
    }

    /// A reply and its line feed go in one write, so that no line of the log can split them.
    pub(super) fn stdout(end: Sender<io::Result<()>>) -> io::Result<ReplyWriter> {
        #[cfg(unix)]
        watch(end.clone())?;
        Ok(ReplyWriter::to(move |text| {
            let mut stdout = io::stdout().lock();
            let sent = stdout.write_all(format!("{text}\n").as_bytes());
            if let Err(error) = sent.and_then(|()| stdout.flush()) {
                let _ = end.send(Err(error));
            }
        }))
    }

    /// Sends `text`, and ends its line.
    pub(super) fn send(&self, text: &str) {
        for line in text.lines() {
            log::debug!(target: TRAFFIC, "> {line}");
        }
        self.0(text);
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
