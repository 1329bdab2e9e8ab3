//! An engine in another process: lines in and out, within limits of time and size.

mod bounded_log;
#[cfg(unix)]
mod polled;
#[cfg(windows)]
mod threaded;

use std::io::{self, BufReader, ErrorKind, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bounded_log::BoundedLog;
#[cfg(unix)]
use polled::{EngineInput, Pipes, ProcessGroup};
#[cfg(windows)]
use threaded::{EngineInput, Pipes, ProcessGroup};

use super::diagnostics::Diagnostics;
use super::player::{ForfeitReason, PlayerError};
use super::watchdog::{Watchdog, deadline};
use crate::system::lines::{Line, Lines};

/// More than this in answer to one request is a flood.
const MAX_LINES: usize = 100_000;
const MAX_BYTES: usize = 32 << 20;

const SMALL_READS_BEFORE_DELAY: u32 = 3;
const MAX_POLL_DELAY: Duration = Duration::from_millis(2);

/// With this long to answer, an engine cannot be hurt by a delay in polling.
const LONG_TIMEOUT: Duration = Duration::from_secs(20);

/// How long an engine has to leave by itself, and perhaps save its files.
const GRACE: Duration = Duration::from_secs(1);

/// The engine's standard output, as a stream that gives up when the present request does.
struct EngineOutput {
    pipes: Pipes,
    stderr: BoundedLog,
    watchdog: Arc<Watchdog>,
    deadline: Instant,
    /// What has arrived on both streams since the request was sent.
    bytes: usize,
    /// How many small pieces it came in.
    small_reads: u32,
    /// When the request was sent, and when the last piece came.
    sent_at: Instant,
    received_at: Instant,
    /// How long recent answers took.
    mean_latency: Duration,
}

impl EngineOutput {
    /// Some engines write their thinking a word at a time, and waking for each would cost more
    /// than all the rest. A short delay batches them, and is small beside the engine's time.
    fn poll_delay(&self, left: Duration) -> Duration {
        let waited = self.sent_at.elapsed();
        if left > LONG_TIMEOUT {
            // Delays count towards the mean latency, so the first must be shorter or it would only grow.
            return (self.mean_latency * 7 / 8).max(waited).min(4 * MAX_POLL_DELAY);
        }
        (self.mean_latency.max(waited) / 3).min(left / 200).min(MAX_POLL_DELAY)
    }
}

impl io::Read for EngineOutput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let left = self.deadline.saturating_duration_since(Instant::now());
            if self.small_reads >= SMALL_READS_BEFORE_DELAY {
                std::thread::sleep(self.poll_delay(left));
            }
            let before = self.stderr.total();
            let read = self.pipes.read(buffer, &mut self.stderr, left.min(Watchdog::TICK))?;
            let piece = self.stderr.total() - before + read.unwrap_or(0);
            self.bytes += piece;
            // After a silence or a full buffer, there is nothing to batch.
            self.small_reads = if (1..4096).contains(&piece) { self.small_reads + 1 } else { 0 };
            self.received_at = Instant::now();
            match read {
                _ if self.bytes > MAX_BYTES => return Err(ErrorKind::FileTooLarge.into()),
                _ if left.is_zero() || self.watchdog.is_ending() => {
                    return Err(ErrorKind::TimedOut.into());
                }
                Some(count) => return Ok(count),
                None => {}
            }
        }
    }
}

/// A running command. Dropping it ends the command and all that it started.
pub(super) struct Process {
    child: Child,
    group: ProcessGroup,
    stdin: Option<EngineInput>,
    lines: Lines<BufReader<EngineOutput>>,
    traffic: BoundedLog,
    timeout: Duration,
    lines_read: usize,
    cpu_taken: Duration,
}

impl Process {
    pub(super) fn spawn(mut command: Command, watchdog: Arc<Watchdog>) -> io::Result<Process> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (group, mut child) = ProcessGroup::spawn(&mut command)?;
        let (stdin, pipes) = Pipes::of(&mut child)?;
        let stderr = BoundedLog::new(16 << 10);
        let (now, mean_latency) = (Instant::now(), Duration::ZERO);
        let output = EngineOutput {
            pipes,
            stderr,
            watchdog,
            deadline: now,
            bytes: 0,
            small_reads: 0,
            sent_at: now,
            received_at: now,
            mean_latency,
        };
        Ok(Process {
            stdin: Some(stdin),
            child,
            group,
            lines: Lines::new(BufReader::new(output)),
            traffic: BoundedLog::new(64 << 10),
            timeout: Duration::ZERO,
            lines_read: 0,
            cpu_taken: Duration::ZERO,
        })
    }

    fn output(&mut self) -> &mut EngineOutput {
        self.lines.source_mut().get_mut()
    }

    /// Starts the wait for an answer, which [`receive`](Process::receive) then keeps to.
    pub(super) fn expect_within(&mut self, timeout: Duration) {
        // An engine that had much to say last time will have again.
        let is_verbose = self.lines_read > 4 && timeout > LONG_TIMEOUT;
        (self.timeout, self.lines_read) = (timeout, 0);
        let output = self.output();
        let last =
            output.received_at.saturating_duration_since(output.sent_at).min(3 * MAX_POLL_DELAY);
        output.mean_latency = (3 * output.mean_latency + last) / 4;
        (output.sent_at, output.deadline) = (Instant::now(), deadline(timeout));
        (output.bytes, output.small_reads) =
            (0, if is_verbose { SMALL_READS_BEFORE_DELAY } else { 0 });
    }

    /// Sends whole lines, each with its ending, in one write.
    pub(super) fn send(&mut self, text: &str) -> Result<(), PlayerError> {
        for line in text.lines() {
            self.log_traffic("> ", line);
        }
        match self.stdin.as_mut().map(|stdin| stdin.write_all(text.as_bytes())) {
            Some(Ok(())) => Ok(()),
            Some(Err(error)) if error.kind() == ErrorKind::WouldBlock => {
                Err(ForfeitReason::Stall.because("the engine does not read its input"))
            }
            _ => Err(ForfeitReason::Crash.because("the engine has gone")),
        }
    }

    pub(super) fn receive(&mut self) -> Result<String, PlayerError> {
        let flood =
            |what: String| ForfeitReason::Flood.because(format!("over {what} with no answer"));
        let line = match self.lines.next() {
            Some(Ok(line)) => line,
            _ if self.output().watchdog.is_ending() => return Err(PlayerError::Cancelled),
            Some(Err(error)) if error.kind() == ErrorKind::TimedOut => {
                return Err(PlayerError::stall(self.timeout));
            }
            Some(Err(error)) if error.kind() == ErrorKind::FileTooLarge => {
                return Err(flood(format!("{} MiB", MAX_BYTES >> 20)));
            }
            _ => return Err(ForfeitReason::Crash.because("the engine has gone")),
        };
        self.log_traffic("< ", line.text());
        self.lines_read += 1;
        match line {
            Line::TooLong(_) => Err(ForfeitReason::Flood.because("a line of over 1 MiB")),
            _ if self.lines_read > MAX_LINES => Err(flood(format!("{MAX_LINES} lines"))),
            Line::Whole(text) => Ok(text),
        }
    }

    fn log_traffic(&mut self, direction: &str, line: &str) {
        log::debug!("engine {} {direction}{}", self.child.id(), line.escape_debug());
        for part in [direction, line, "\n"] {
            self.traffic.push(part.as_bytes());
        }
    }

    /// Drops the traffic of earlier games. Earlier stderr may still explain a crash, so it stays.
    pub(super) fn forget_traffic(&mut self) {
        self.traffic.clear();
    }

    /// The CPU time used since this was last asked.
    pub(super) fn take_cpu(&mut self) -> Option<Duration> {
        let total = self.group.cpu_time()?.max(self.cpu_taken);
        Some(total - std::mem::replace(&mut self.cpu_taken, total))
    }

    /// Ends the process at once.
    pub(super) fn terminate(mut self) -> Diagnostics {
        // A process's streams close a moment before its status is known.
        let closed = self.output().pipes.has_closed();
        let status = self.wait(if closed { GRACE / 4 } else { Duration::ZERO });
        self.kill();
        let EngineOutput { pipes, stderr, .. } = self.output();
        pipes.drain(stderr);
        let stderr = stderr.text();
        Diagnostics { traffic: self.traffic.text(), stderr, exit: status.map(|s| s.to_string()) }
    }

    fn wait(&mut self, timeout: Duration) -> Option<ExitStatus> {
        let (end, mut poll_delay) = (deadline(timeout), Duration::from_millis(1));
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < end => std::thread::sleep(poll_delay),
                status => return status.ok().flatten(),
            }
            poll_delay = Watchdog::TICK.min(poll_delay * 2);
        }
    }

    fn kill(&mut self) {
        self.group.kill();
        // These fail only if the process has been reaped already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both protocols know this word.
        if self.stdin.take().is_some_and(|mut stdin| stdin.write_all(b"quit\n").is_ok()) {
            self.wait(GRACE);
        }
        self.kill();
    }
}
