//! Systems without `poll` or process groups: a thread reads each of an engine's streams.

use std::io::{self, Read};
use std::process::{Child, Command};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

use super::bounded_log::BoundedLog;

/// No more than a `BufReader` asks for at once.
const CHUNK: usize = 512;

/// Only the engine's own process can be ended here.
pub(super) struct ProcessGroup;

impl ProcessGroup {
    pub(super) fn around(_: &mut Command) -> io::Result<ProcessGroup> {
        Ok(ProcessGroup)
    }

    pub(super) fn id(&self) -> u32 {
        0
    }

    pub(super) fn kill(&mut self) {}
}

/// Some bytes of a stream. None at all mark its end.
enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

pub(super) struct Pipes {
    chunks: Receiver<Chunk>,
    closed: bool,
}

impl Pipes {
    pub(super) fn of(child: &mut Child) -> io::Result<Pipes> {
        let streams = child.stdout.take().zip(child.stderr.take());
        let (stdout, stderr) = streams.ok_or(io::ErrorKind::BrokenPipe)?;
        let (sender, chunks) = sync_channel(64);
        forward(stdout, Chunk::Output, sender.clone())?;
        forward(stderr, Chunk::Errors, sender)?;
        Ok(Pipes { chunks, closed: false })
    }

    /// Waits for either stream. Gives the count of bytes from standard output, if it was ready.
    pub(super) fn read(
        &mut self,
        buffer: &mut [u8],
        log: &mut BoundedLog,
        timeout: Duration,
    ) -> io::Result<Option<usize>> {
        match self.chunks.recv_timeout(timeout) {
            Ok(Chunk::Output(bytes)) => {
                self.closed = bytes.is_empty();
                bytes.as_slice().read(buffer).map(Some)
            }
            Ok(Chunk::Errors(bytes)) => {
                log.push(&bytes);
                Ok(None)
            }
            Err(RecvTimeoutError::Timeout) if !self.closed => Ok(None),
            Err(_) => Ok(Some(0)),
        }
    }

    pub(super) fn has_closed(&self) -> bool {
        self.closed
    }

    /// Logs what is waiting on standard error.
    pub(super) fn drain(&mut self, log: &mut BoundedLog) {
        for chunk in self.chunks.try_iter().take(128) {
            if let Chunk::Errors(bytes) = chunk {
                log.push(&bytes);
            }
        }
    }
}

fn forward(
    mut stream: impl Read + Send + 'static,
    wrap: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let work = move || {
        let mut buffer = [0; CHUNK];
        loop {
            let count = stream.read(&mut buffer).unwrap_or(0);
            if sender.send(wrap(buffer[..count].to_vec())).is_err() || count == 0 {
                break;
            }
        }
    };
    std::thread::Builder::new().spawn(work).map(drop)
}
