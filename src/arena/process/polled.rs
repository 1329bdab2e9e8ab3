//! Unix: waiting on both of an engine's streams with no thread, and leaving no child behind.

use std::io::{self, Read};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};
use rustix::process::{Pid, Signal, kill_process_group};

use super::bounded_log::BoundedLog;
use crate::arena::cpu::GroupMeter;

/// A process group that dies with the referee, even if the referee is killed outright.
///
/// Its leader is a shell that waits for a pipe from us to close, and then kills the group. Being
/// in their own group also keeps the terminal's Ctrl-C from the engines, where it would look like
/// a crash.
pub(super) struct ProcessGroup {
    leader: Child,
    alive: bool,
    meter: GroupMeter,
}

impl ProcessGroup {
    /// Starts `command` in a new group.
    pub(super) fn spawn(command: &mut Command) -> io::Result<(ProcessGroup, Child)> {
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"]).process_group(0);
        let leader = guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let leader = leader.spawn()?;
        command.process_group(leader.id() as i32);
        let group = ProcessGroup { meter: GroupMeter::new(leader.id()), leader, alive: true };
        Ok((group, command.spawn()?))
    }

    pub(super) fn cpu_time(&mut self) -> Option<Duration> {
        self.meter.read()
    }

    pub(super) fn kill(&mut self) {
        // Once the leader is reaped, its number may become a stranger's.
        if std::mem::take(&mut self.alive) {
            let _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
            let _ = self.leader.wait();
        }
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
    }
}

/// An engine's standard input, which never blocks.
pub(super) type EngineInput = ChildStdin;

pub(super) struct Pipes {
    stdout: ChildStdout,
    /// `None` once it has closed.
    stderr: Option<ChildStderr>,
}

impl Pipes {
    pub(super) fn of(child: &mut Child) -> io::Result<(EngineInput, Pipes)> {
        let (Some(stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        // An engine that never reads must not hold the referee in a write.
        ioctl_fionbio(&stdin, true)?;
        ioctl_fionbio(&stderr, true)?;
        Ok((stdin, Pipes { stdout, stderr: Some(stderr) }))
    }

    /// Waits for either stream. Gives the count of bytes from standard output, if it was ready.
    pub(super) fn read(
        &mut self,
        buffer: &mut [u8],
        log: &mut BoundedLog,
        timeout: Duration,
    ) -> io::Result<Option<usize>> {
        let [output, errors] = self.ready(timeout)?;
        if !errors.is_empty() {
            self.drain(log);
        }
        (!output.is_empty()).then(|| self.stdout.read(buffer)).transpose()
    }

    fn ready(&self, timeout: Duration) -> io::Result<[PollFlags; 2]> {
        let stdout = || PollFd::new(&self.stdout, PollFlags::IN);
        let stderr = self.stderr.as_ref().map(|stderr| PollFd::new(stderr, PollFlags::IN));
        let open = 1 + usize::from(stderr.is_some());
        let mut streams = [stdout(), stderr.unwrap_or_else(stdout)];
        let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
        match poll(&mut streams[..open], Some(&timeout)) {
            Ok(_) | Err(Errno::INTR) => Ok(streams.map(|stream| stream.revents())),
            Err(error) => Err(error.into()),
        }
    }

    pub(super) fn has_closed(&self) -> bool {
        self.ready(Duration::ZERO).is_ok_and(|[output, _]| output.contains(PollFlags::HUP))
    }

    /// Logs what is waiting on standard error, up to a pipe's worth.
    pub(super) fn drain(&mut self, log: &mut BoundedLog) {
        let mut buffer = [0; 8 << 10];
        for _ in 0..8 {
            match self.stderr.as_mut().map(|stderr| stderr.read(&mut buffer)) {
                Some(Ok(0)) => self.stderr = None,
                Some(Ok(count)) => log.push(&buffer[..count]),
                _ => break,
            }
        }
    }
}
