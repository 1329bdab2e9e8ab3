//! An engine in another process: lines in and out, within limits of time and size.

#[cfg(unix)]
mod polled;
mod tail;
#[cfg(not(unix))]
mod threaded;

use std::io::{self, BufReader, ErrorKind, Write};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

#[cfg(unix)]
use polled::{Group, Pipes};
use tail::Tail;
#[cfg(not(unix))]
use threaded::{Group, Pipes};

use super::cpu::GroupMeter;
use super::player::{Evidence, Failure, Fault, Steward, deadline};
use crate::system::lines::{Line, Lines};

/// More than this in answer to one request is a flood.
const MOST_LINES: usize = 100_000;
const MOST_BYTES: usize = 32 << 20;

const SCRAPS_BEFORE_NAPS: u32 = 3;
const LONGEST_NAP: Duration = Duration::from_millis(2);

/// With this long to answer, an engine cannot be hurt by a nap.
const LEISURE: Duration = Duration::from_secs(20);

/// How long an engine has to leave by itself, and perhaps save its files.
const GRACE: Duration = Duration::from_secs(1);

/// The engine's standard output, as a stream that gives up when the present request does.
struct Output {
    pipes: Pipes,
    stderr: Tail,
    steward: Arc<Steward>,
    deadline: Instant,
    /// What has arrived on both streams since the request was sent.
    bytes: usize,
    /// How many small pieces it came in.
    scraps: u32,
    /// When the request was sent, and when the last piece came.
    asked: Instant,
    heard: Instant,
    /// How long recent answers took.
    usual: Duration,
}

impl Output {
    /// Some engines write their thinking a word at a time, and waking for each would cost more
    /// than all the rest. A nap lets the words gather, and is small beside the engine's time.
    fn nap(&self, left: Duration) -> Duration {
        let waited = self.asked.elapsed();
        if left > LEISURE {
            // Naps count towards the usual time, so the first must be shorter or it would only grow.
            return (self.usual * 7 / 8).max(waited).min(4 * LONGEST_NAP);
        }
        (self.usual.max(waited) / 3).min(left / 200).min(LONGEST_NAP)
    }
}

impl io::Read for Output {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let left = self.deadline.saturating_duration_since(Instant::now());
            if self.scraps >= SCRAPS_BEFORE_NAPS {
                std::thread::sleep(self.nap(left));
            }
            let before = self.stderr.total();
            let read = self.pipes.read(buffer, &mut self.stderr, left.min(Steward::TICK))?;
            let piece = self.stderr.total() - before + read.unwrap_or(0);
            self.bytes += piece;
            // After a silence or in a torrent, there is nothing to gather.
            self.scraps = if (1..4096).contains(&piece) { self.scraps + 1 } else { 0 };
            self.heard = Instant::now();
            match read {
                _ if self.bytes > MOST_BYTES => return Err(ErrorKind::FileTooLarge.into()),
                _ if left.is_zero() || self.steward.is_ending() => {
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
    group: Group,
    stdin: Option<ChildStdin>,
    lines: Lines<BufReader<Output>>,
    traffic: Tail,
    patience: Duration,
    lines_read: usize,
    meter: GroupMeter,
    cpu_taken: Duration,
}

impl Process {
    pub(super) fn spawn(mut command: Command, steward: Arc<Steward>) -> io::Result<Process> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let group = Group::around(&mut command)?;
        let mut child = command.spawn()?;
        let pipes = Pipes::of(&mut child)?;
        let stderr = Tail::new(16 << 10);
        let (now, usual) = (Instant::now(), Duration::ZERO);
        let output = Output {
            pipes,
            stderr,
            steward,
            deadline: now,
            bytes: 0,
            scraps: 0,
            asked: now,
            heard: now,
            usual,
        };
        Ok(Process {
            stdin: child.stdin.take(),
            child,
            meter: GroupMeter::new(group.id()),
            group,
            lines: Lines::new(BufReader::new(output)),
            traffic: Tail::new(64 << 10),
            patience: Duration::ZERO,
            lines_read: 0,
            cpu_taken: Duration::ZERO,
        })
    }

    fn output(&mut self) -> &mut Output {
        self.lines.source_mut().get_mut()
    }

    /// Starts the wait for an answer, which [`receive`](Process::receive) then keeps to.
    pub(super) fn expect_within(&mut self, patience: Duration) {
        // An engine that had much to say last time will have again.
        let is_talkative = self.lines_read > 4 && patience > LEISURE;
        (self.patience, self.lines_read) = (patience, 0);
        let output = self.output();
        let last = output.heard.saturating_duration_since(output.asked).min(3 * LONGEST_NAP);
        output.usual = (3 * output.usual + last) / 4;
        (output.asked, output.deadline) = (Instant::now(), deadline(patience));
        (output.bytes, output.scraps) = (0, if is_talkative { SCRAPS_BEFORE_NAPS } else { 0 });
    }

    /// Sends whole lines, each with its ending, in one write.
    pub(super) fn send(&mut self, text: &str) -> Result<(), Failure> {
        for line in text.lines() {
            self.note("> ", line);
        }
        match self.stdin.as_mut().map(|stdin| stdin.write_all(text.as_bytes())) {
            Some(Ok(())) => Ok(()),
            Some(Err(error)) if error.kind() == ErrorKind::WouldBlock => {
                Err(Fault::Stall.because("the engine does not read its input"))
            }
            _ => Err(Fault::Crash.because("the engine has gone")),
        }
    }

    pub(super) fn receive(&mut self) -> Result<String, Failure> {
        let flood = |what: String| Fault::Flood.because(format!("over {what} with no answer"));
        let line = match self.lines.next() {
            Some(Ok(line)) => line,
            _ if self.output().steward.is_ending() => return Err(Failure::Cancelled),
            Some(Err(error)) if error.kind() == ErrorKind::TimedOut => {
                return Err(Failure::stall(self.patience));
            }
            Some(Err(error)) if error.kind() == ErrorKind::FileTooLarge => {
                return Err(flood(format!("{} MiB", MOST_BYTES >> 20)));
            }
            _ => return Err(Fault::Crash.because("the engine has gone")),
        };
        self.note("< ", line.text());
        self.lines_read += 1;
        match line {
            Line::TooLong(_) => Err(Fault::Flood.because("a line of over 1 MiB")),
            _ if self.lines_read > MOST_LINES => Err(flood(format!("{MOST_LINES} lines"))),
            Line::Whole(text) => Ok(text),
        }
    }

    fn note(&mut self, direction: &str, line: &str) {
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
        let total = self.meter.read()?.max(self.cpu_taken);
        Some(total - std::mem::replace(&mut self.cpu_taken, total))
    }

    /// Ends the process at once.
    pub(super) fn dismiss(mut self) -> Evidence {
        // A process's streams close a moment before its status is known.
        let closed = self.output().pipes.has_closed();
        let status = self.wait(if closed { GRACE / 4 } else { Duration::ZERO });
        self.kill();
        let Output { pipes, stderr, .. } = self.output();
        pipes.drain(stderr);
        let stderr = stderr.text();
        Evidence { traffic: self.traffic.text(), stderr, exit: status.map(|s| s.to_string()) }
    }

    fn wait(&mut self, patience: Duration) -> Option<ExitStatus> {
        let (end, mut nap) = (deadline(patience), Duration::from_millis(1));
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < end => std::thread::sleep(nap),
                status => return status.ok().flatten(),
            }
            nap = Steward::TICK.min(nap * 2);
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
