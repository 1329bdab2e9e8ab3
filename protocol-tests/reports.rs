//! Reading what `solve`, `analyze` and `review` print.

use serde_json::Value;

use crate::support::{Run, run};

/// A whole game, which ends 32-32.
pub const DRAWN: &str = "f5d6c3d3c4f4f6f3e6e7d7g6d8c5c6c7c8f7g8b3e3d2g5h6h4g4g3h2c2b5b4e2b6c1f1a4\
                         f2e1h3h5g2a5d1a7a2a3b1g7a6a1b2g1h8b7h7b8a8e8h1f8";
/// A whole game, in which White passes after move 59 and wins by 6.
pub const LATE_PASS: &str = "f5d6c4d3c3f4f6f3e6e7f7c5e3e2g3b4g5g6d8h5b5b3h4f2d2e1h6c2c6e8d7c8c7a4a2a3\
                             a5b8b6h3g4h7g2a6c1d1g1f1h1a1g7b1a7a8b7f8h8h2g8";
pub const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4";

pub fn objects(run: &Run) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The last object of a run that must succeed, on one thread.
pub fn report(args: &[&str]) -> Value {
    let done = run(&[args, &["--json", "-t", "1"]].concat(), "");
    assert_eq!(done.status, Some(0), "{done:?}");
    objects(&done).pop().unwrap()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Feeds a command, and presses Ctrl-C once it has printed `cue` on either stream.
#[cfg(unix)]
pub fn interrupt(args: &[&str], input: &str, cue: &str) -> Run {
    use std::io::{Read, Seek, Write};
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    let files = [(); 2].map(|()| tempfile::NamedTempFile::new().unwrap());
    let mut command = crate::support::antumbra(args);
    command.stdout(files[0].reopen().unwrap()).stderr(files[1].reopen().unwrap());
    let mut child = command.spawn().unwrap();
    // The pipe stays open, so that only Ctrl-C can end the run.
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    let written = |stream: usize| {
        let (mut file, mut text) = (files[stream].as_file(), String::new());
        file.rewind().and_then(|()| file.read_to_string(&mut text)).unwrap();
        text
    };
    let cued = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        written(0).contains(cue) || written(1).contains(cue)
    });
    kill_process(Pid::from_child(&child), if cued { Signal::INT } else { Signal::KILL }).unwrap();
    let done = Run { status: child.wait().unwrap().code(), stdout: written(0), stderr: written(1) };
    assert!(cued, "never printed {cue:?}: {done:?}");
    done
}
