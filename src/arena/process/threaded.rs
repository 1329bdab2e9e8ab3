//! Windows: a thread serves each of an engine's streams, and a job object leaves no child behind.

use std::io::{self, ErrorKind, Read, Write};
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, ChildStdin, Command};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
use std::time::Duration;

use win32job::{ExtendedLimitInfo, Job};
use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

use super::bounded_log::BoundedLog;

/// No more than a `BufReader` asks for at once.
const CHUNK: usize = 512;

/// How long a reading thread may take to pass on the last words of an engine that has ended.
const DRAIN_TIMEOUT: Duration = Duration::from_millis(100);

/// A job object. Its processes end when it is closed, even if the referee is killed outright.
pub(super) struct ProcessGroup(Option<Job>);

impl ProcessGroup {
    /// Starts `command` in a new job.
    pub(super) fn spawn(command: &mut Command) -> io::Result<(ProcessGroup, Child)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        // Ctrl-C reaches every process of a console, and in an engine it would look like a crash.
        // This flag gives the engine a hidden console of its own.
        let mut child = command.creation_flags(CREATE_NO_WINDOW).spawn()?;
        match job.assign_process(child.as_raw_handle() as isize) {
            // A process that has ended already cannot join, and is reported as a crash.
            Err(error) if child.try_wait()?.is_none() => child.kill().and(Err(error.into())),
            _ => Ok((ProcessGroup(Some(job)), child)),
        }
    }

    pub(super) fn cpu_time(&mut self) -> Option<Duration> {
        let used = self.0.as_ref()?.query_basic_and_io_accounting_info().ok()?;
        // Wine keeps no account, and says zero.
        (used.total_page_fault_count > 0).then(|| used.total_user_time + used.total_kernel_time)
    }

    pub(super) fn kill(&mut self) {
        self.0 = None;
    }
}

/// An engine's standard input, which never blocks: an engine that never reads must not hold the
/// referee in a write.
pub(super) struct EngineInput(SyncSender<Vec<u8>>);

impl EngineInput {
    fn to(mut stdin: ChildStdin) -> io::Result<EngineInput> {
        let (sender, requests) = sync_channel::<Vec<u8>>(64);
        let work = move || requests.iter().try_for_each(|bytes| stdin.write_all(&bytes));
        std::thread::Builder::new().spawn(work).map(|_| EngineInput(sender))
    }
}

impl Write for EngineInput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.try_send(bytes.to_vec()) {
            Ok(()) => Ok(bytes.len()),
            Err(TrySendError::Full(_)) => Err(ErrorKind::WouldBlock.into()),
            Err(TrySendError::Disconnected(_)) => Err(ErrorKind::BrokenPipe.into()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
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
    pub(super) fn of(child: &mut Child) -> io::Result<(EngineInput, Pipes)> {
        let (Some(stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(ErrorKind::BrokenPipe.into());
        };
        let (sender, chunks) = sync_channel(64);
        forward(stdout, Chunk::Output, sender.clone())?;
        forward(stderr, Chunk::Errors, sender)?;
        Ok((EngineInput::to(stdin)?, Pipes { chunks, closed: false }))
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
        for chunk in std::iter::from_fn(|| self.chunks.recv_timeout(DRAIN_TIMEOUT).ok()).take(256) {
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
