//! The loop that both protocols share: take a command, handle it, ponder.

use std::io;
use std::ops::ControlFlow;
use std::sync::mpsc;
use std::thread;

use super::driver::EngineDriver;
use super::queue::{CommandQueue, ControllerInput, ProtocolCommand};
use super::writer::ReplyWriter;
use antumbra_core::engine::Stop;

/// One protocol's state and handlers.
pub(super) trait CommandHandler: Send + 'static {
    type Command: ProtocolCommand;

    /// Carries a command out and answers it. A search returns what it has once `stop` is raised.
    fn handle(&mut self, command: Self::Command, stop: &Stop) -> ControlFlow<()>;

    fn driver(&mut self) -> &mut EngineDriver;
}

pub(super) fn serve<S: CommandHandler>(
    open: impl FnOnce(ReplyWriter) -> S,
    input: impl ControllerInput,
) -> io::Result<()> {
    let (end, ended) = mpsc::channel();
    let mut session = open(ReplyWriter::stdout(end.clone())?);
    let mut queue = CommandQueue::open(input)?;
    let worker = antumbra_core::search::thread().name("session".to_owned());
    worker.spawn(move || {
        let _end = EndOnDrop(end);
        while let Some(request) = queue.next() {
            if session.handle(request.command, &request.stop).is_break() {
                break;
            }
            session.driver().ponder(&request.followed);
        }
    })?;
    ended.recv().unwrap_or(Ok(()))
}

/// Reports the end of the session's thread, even by a panic, so that the process cannot hang.
pub(super) struct EndOnDrop(pub(super) mpsc::Sender<io::Result<()>>);

impl Drop for EndOnDrop {
    fn drop(&mut self) {
        let failure = thread::panicking().then(|| io::Error::other("the session failed"));
        let _ = self.0.send(failure.map_or(Ok(()), Err));
    }
}
