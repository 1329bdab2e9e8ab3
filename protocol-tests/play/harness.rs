//! A home folder for each test, and the game running on a pipe or a pseudo-terminal.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anstream::adapter::strip_str;
use tempfile::TempDir;

use crate::support::{antumbra, finish};

const TIMEOUT: Duration = Duration::from_secs(60);

/// A home folder of a test's own, which is also where its games run.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Home {
        Home(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// The binary with these words as its arguments, in a colour terminal's environment.
    pub fn command(&self, words: &str) -> Command {
        let mut command = antumbra(&["-t", "1", "--hash", "1", "--seed", "1"]);
        command.args(words.split_whitespace()).current_dir(&self.0);
        command.env("ANTUMBRA_HOME", self.0.path()).env("LC_ALL", "C.UTF-8").env("TERM", "xterm");
        command.env_remove("NO_COLOR").env_remove("COLORTERM");
        command
    }

    /// What `antumbra play` prints when it is given all of `input` on a pipe.
    pub fn play(&self, options: &str, input: impl AsRef<[u8]>) -> String {
        let run = finish(&mut self.command(&format!("play {options}")), input);
        assert_eq!(run.status, Some(0), "{run:?}");
        run.stdout
    }

    /// The transcript after `input`.
    pub fn history(&self, options: &str, input: &str) -> String {
        self.play(options, format!("{input}\nhistory\n")).lines().last().unwrap().to_owned()
    }
}

pub struct RunningGame {
    pub child: Child,
    keys: Box<dyn Write>,
    screen: Receiver<Vec<u8>>,
    /// Everything that has been shown, escape codes and all.
    shown: Vec<u8>,
    read_up_to: usize,
}

impl RunningGame {
    pub fn on_pipe(mut command: Command) -> RunningGame {
        let (screen, out) = std::io::pipe().unwrap();
        let mut child = command.stdout(out.try_clone().unwrap()).stderr(out).spawn().unwrap();
        RunningGame::new(child.stdin.take().unwrap(), screen, child)
    }

    /// On a pseudo-terminal of 80 by 24.
    #[cfg(unix)]
    pub fn on_terminal(mut command: Command) -> RunningGame {
        use rustix::fs::{Mode, OFlags};
        use rustix::{pty, termios};

        let controller = pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY).unwrap();
        rustix::io::fcntl_setfd(&controller, rustix::io::FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&controller).and_then(|()| pty::unlockpt(&controller)).unwrap();
        let name = pty::ptsname(&controller, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let device = rustix::fs::open(name, flags, Mode::empty()).unwrap();
        let size = termios::Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
        termios::tcsetwinsize(&device, size).unwrap();
        // Keys that are typed ahead would otherwise be echoed into the middle of a board.
        let mut modes = termios::tcgetattr(&device).unwrap();
        modes.local_modes.remove(termios::LocalModes::ECHO);
        termios::tcsetattr(&device, termios::OptionalActions::Now, &modes).unwrap();
        let end = || device.try_clone().unwrap();
        let child = command.stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
        let controller = std::fs::File::from(controller);
        RunningGame::new(controller.try_clone().unwrap(), controller, child)
    }

    fn new(
        keys: impl Write + 'static,
        mut out: impl Read + Send + 'static,
        child: Child,
    ) -> RunningGame {
        let (sender, screen) = mpsc::channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(length @ 1..) = out.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        RunningGame { child, keys: Box::new(keys), screen, shown: Vec::new(), read_up_to: 0 }
    }

    pub fn press(&mut self, keys: impl AsRef<[u8]>) {
        self.keys.write_all(keys.as_ref()).unwrap();
    }

    /// The text that is shown from here up to `wanted`, without escape codes.
    #[track_caller]
    pub fn until(&mut self, wanted: &str) -> String {
        let mut searched = self.read_up_to;
        loop {
            let mut windows = self.shown[searched..].windows(wanted.len());
            if let Some(at) = windows.position(|bytes| bytes == wanted.as_bytes()) {
                let end = searched + at + wanted.len();
                let start = std::mem::replace(&mut self.read_up_to, end);
                return plain(&self.shown[start..end]);
            }
            searched = searched.max(self.shown.len().saturating_sub(wanted.len()));
            match self.screen.recv_timeout(TIMEOUT) {
                Ok(bytes) => self.shown.extend(bytes),
                Err(_) => panic!("no {wanted:?} in:\n{}", plain(&self.shown[self.read_up_to..])),
            }
        }
    }

    /// Types lines, and returns all that comes of them. A nonsense word marks the end.
    #[track_caller]
    pub fn enter(&mut self, lines: &str) -> String {
        self.press(format!("{lines}\nzzz\n"));
        self.until("\"zzz\" is not a move or a command.")
    }

    /// Waits for the game to end, and returns its status and everything that it showed.
    pub fn end(mut self) -> (Option<i32>, String) {
        loop {
            match self.screen.recv_timeout(TIMEOUT) {
                Ok(bytes) => self.shown.extend(bytes),
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
                Err(_) => panic!("still running after:\n{}", plain(&self.shown)),
            }
        }
        (self.child.wait().unwrap().code(), String::from_utf8_lossy(&self.shown).into_owned())
    }

    #[cfg(unix)]
    pub fn interrupt(&self) {
        use rustix::process::{Pid, Signal, kill_process};
        kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
    }
}

impl Drop for RunningGame {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn plain(bytes: &[u8]) -> String {
    strip_str(&String::from_utf8_lossy(bytes)).to_string().replace('\r', "")
}

/// Runs a test on a pipe, and again on a terminal.
pub fn everywhere(test: impl Fn(&Home, &dyn Fn(&str) -> RunningGame)) {
    let home = Home::new();
    test(&home, &|options| RunningGame::on_pipe(home.command(&format!("play {options}"))));
    #[cfg(unix)]
    {
        let home = Home::new();
        test(&home, &|options| {
            // The sides then have the same names as on a pipe, and the machine does not pause.
            let mut command = home.command(&format!("play --theme classic {options}"));
            command.env("NO_COLOR", "1");
            RunningGame::on_terminal(command)
        });
    }
}
