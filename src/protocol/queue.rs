//! Reading commands while a search runs, and handing them over in order.

use std::io;
use std::mem;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use crate::system::lines::Line;
use crate::system::logging::TRAFFIC;
use antumbra_core::engine::Stop;

/// The most commands that may wait. Beyond it the controller waits instead, which bounds memory.
const BACKLOG: usize = 1 << 15;

/// The controller's lines.
pub(crate) trait ControllerInput:
    Iterator<Item = io::Result<Line>> + Send + 'static
{
}

impl<T: Iterator<Item = io::Result<Line>> + Send + 'static> ControllerInput for T {}

/// A protocol's command, as the reading thread sees it.
pub(super) trait ProtocolCommand: Sized + Send + 'static {
    /// How long a search may go on once the input has ended, if there is a limit.
    const GRACE: Option<Duration>;

    fn read(line: &Line) -> ParsedLine<Self>;
}

/// What one line asks for.
pub(super) struct ParsedLine<C> {
    /// What to do when its turn comes.
    pub(super) command: Option<C>,
    /// What to do at once.
    pub(super) signal: Option<Signal>,
}

/// The effect of a line on the commands before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Signal {
    /// They are to finish now.
    Cancel,
    /// No more will follow, and a search has this long to finish.
    End(Duration),
}

/// A command whose turn has come.
pub(super) struct QueuedCommand<C> {
    pub(super) command: C,
    /// Raised only by a line that came later than this command.
    pub(super) stop: Stop,
    /// Raised once another command, or the end of the input, has arrived.
    pub(super) followed: Stop,
}

/// The commands that have been read and not yet carried out.
pub(super) struct CommandQueue<C> {
    requests: Receiver<Box<QueuedCommand<C>>>,
    taken: SyncSender<()>,
}

impl<C: ProtocolCommand> CommandQueue<C> {
    pub(super) fn open(input: impl ControllerInput) -> io::Result<CommandQueue<C>> {
        let (queue, requests) = mpsc::sync_channel(BACKLOG);
        let (taken, taken_signals) = mpsc::sync_channel(1);
        thread::Builder::new().name("input".to_owned()).spawn(move || {
            if let (stop, Some(grace)) = read_commands(input, queue) {
                // Each waiting command gets the time afresh, so that a script of quick searches
                // is answered in full. The first search to overrun cuts the rest short too.
                let mut waits = std::iter::repeat_with(|| taken_signals.recv_timeout(grace));
                if waits.find_map(Result::err) == Some(RecvTimeoutError::Timeout) {
                    stop.raise();
                }
            }
        })?;
        Ok(CommandQueue { requests, taken })
    }

    /// Waits for the next command; `None` once the last has been taken.
    pub(super) fn next(&mut self) -> Option<QueuedCommand<C>> {
        let request = self.requests.recv().ok()?;
        // A full channel already holds the news.
        let _ = self.taken.try_send(());
        Some(*request)
    }
}

/// Queues the input to its end. Returns the last commands' signal, and the time that they have.
fn read_commands<C: ProtocolCommand>(
    input: impl ControllerInput,
    queue: SyncSender<Box<QueuedCommand<C>>>,
) -> (Stop, Option<Duration>) {
    let (mut stop, mut followed, mut grace) = (Stop::new(), Stop::new(), C::GRACE);
    let lines = input.map(|line| line.inspect_err(|error| log::warn!("input failed: {error}")));
    for line in lines.map_while(Result::ok) {
        match &line {
            Line::Whole(text) => log::debug!(target: TRAFFIC, "< {text}"),
            Line::TooLong(head) => log::debug!(target: TRAFFIC, "< {head}... (too long)"),
        }
        let ParsedLine { command, signal } = C::read(&line);
        match signal {
            Some(Signal::Cancel) => {
                mem::take(&mut stop).raise();
                followed.raise();
            }
            Some(Signal::End(time)) => {
                grace = Some(time);
                break;
            }
            None => {}
        }
        let Some(command) = command else { continue };
        mem::take(&mut followed).raise();
        let request = QueuedCommand { command, stop: stop.clone(), followed: followed.clone() };
        if queue.send(Box::new(request)).is_err() {
            break;
        }
    }
    followed.raise();
    (stop, grace)
}
