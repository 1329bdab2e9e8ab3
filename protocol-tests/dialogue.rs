//! Talking to a running engine, a line at a time.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use antumbra::game::Game;

use crate::support::antumbra;

/// Only a hang takes this long, however loaded the machine.
const PATIENCE: Duration = Duration::from_secs(60);

/// Black must pass next, and White may then play e3 or f6.
pub const BLACK_IS_STUCK: &str = "d3c3b3b2f5a3a1c1";
/// Black wins 64-0.
pub const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4";
/// White must pass next, and loses by 60. Black may then play g4.
pub const WHITE_IS_STUCK: &str =
    "f5d6c3d3c4f4f6f3e3b4c5c6e6e2e7d2f1d7a3a4b3g6a5a2a1f2g5f7b2c2b5e1b1g1c1h4g3b6d1h2h1g2h3";

/// The game of a run of moves such as `f5d6`. Passes may be left out, or written `pa`.
pub fn game(moves: &str) -> Game {
    let mut game = Game::default();
    for at in (0..moves.len()).step_by(2) {
        game.play(moves[at..at + 2].parse().unwrap()).unwrap();
    }
    game
}

pub struct Dialogue {
    child: Child,
    stdin: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Dialogue {
    /// Antumbra, on one thread and with a small table.
    pub fn start(args: &[&str]) -> Dialogue {
        Dialogue::with(antumbra(args).args(["-t", "1", "--hash", "8"]))
    }

    pub fn with(command: &mut Command) -> Dialogue {
        let mut child = command.spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        Dialogue { stdin: child.stdin.take(), child, lines }
    }

    /// Sends one or more lines in one write.
    pub fn send(&mut self, text: impl AsRef<[u8]>) {
        self.stdin.as_mut().unwrap().write_all(&[text.as_ref(), b"\n"].concat()).unwrap();
    }

    /// The next line, or `None` at the end of the output.
    fn line(&mut self, deadline: Instant) -> Option<String> {
        let line = self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "the engine has stalled");
        line.ok()
    }

    /// Every line up to and including the first that passes the test.
    pub fn until(&mut self, is_last: impl Fn(&str) -> bool) -> Vec<String> {
        let (mut lines, deadline) = (Vec::<String>::new(), Instant::now() + PATIENCE);
        while !lines.last().is_some_and(|line| is_last(line)) {
            let line = self.line(deadline);
            lines.push(line.unwrap_or_else(|| panic!("the output ended after {lines:?}")));
        }
        lines
    }

    /// Closes the input.
    pub fn hang_up(&mut self) {
        self.stdin = None;
    }

    /// The rest of the output of an engine that is about to exit cleanly.
    pub fn rest(mut self) -> Vec<String> {
        let deadline = Instant::now() + PATIENCE;
        let lines = std::iter::from_fn(|| self.line(deadline)).collect();
        assert!(exits_cleanly(&mut self.child));
        lines
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Waits for a condition, and says whether it came to hold.
pub fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        if Instant::now() > deadline {
            return false;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    true
}

pub fn exits_cleanly(child: &mut Child) -> bool {
    if !eventually(|| child.try_wait().unwrap().is_some()) {
        child.kill().unwrap();
    }
    child.wait().unwrap().success()
}
