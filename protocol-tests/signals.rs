//! SIGTERM and SIGHUP end work as Ctrl-C does: what was done is kept.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::dialogue::eventually;
use crate::support::{BINARY, antumbra, finish};

/// Starts `book grow` under a shell's `trap`, and lets it add some positions.
fn grow(folder: &Path, trap: &str) -> Child {
    let script = format!(r#"{trap} exec "$0" book grow -l 2 -t 1 --hash 1 --book b"#);
    let mut command = Command::new("sh");
    command.args(["-c", &script, BINARY]).current_dir(folder).stdout(Stdio::piped());
    let child = command.spawn().unwrap();
    assert!(eventually(|| folder.join("b.lock").exists()));
    std::thread::sleep(Duration::from_secs(1));
    child
}

#[test]
fn a_growing_book_is_saved() {
    for (signal, status) in [(Signal::INT, 130), (Signal::TERM, 143), (Signal::HUP, 129)] {
        let folder = tempfile::tempdir().unwrap();
        let child = grow(folder.path(), "");
        kill_process(Pid::from_child(&child), signal).unwrap();
        let ended = child.wait_with_output().unwrap();
        let said = String::from_utf8(ended.stdout).unwrap();
        assert_eq!(ended.status.code(), Some(status));
        assert!(said.starts_with("Added ") && !said.starts_with("Added 0"), "{said}");
        let checked = finish(antumbra(&["book", "check", "b"]).current_dir(&folder), "");
        assert!(checked.stdout.contains("sound"), "{checked:?}");
    }
}

#[test]
fn a_hang_up_is_ignored_under_nohup() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = grow(folder.path(), "trap '' HUP;");
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    std::thread::sleep(Duration::from_millis(200));
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(143));
}

#[test]
fn a_match_is_summed_up() {
    let folder = tempfile::tempdir().unwrap();
    let words = "match self: self: -l dawn --hash 1 --games 100000 --out games";
    let child = antumbra(&Vec::from_iter(words.split(' '))).current_dir(&folder).spawn().unwrap();
    assert!(eventually(|| folder.path().join("games").metadata().is_ok_and(|it| it.len() > 0)));
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(143));
    assert!(String::from_utf8(ended.stdout).unwrap().contains("Forfeits"));
}
