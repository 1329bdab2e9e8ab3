//! A full disk, and a signal that gives no time to tidy up.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{antumbra, finish};

#[test]
fn a_full_disk_under_the_output_is_named() {
    let home = tempfile::tempdir().unwrap();
    for words in [
        "play",
        "gtp",
        "nboard",
        "analyze f5 -l 2",
        "review f5d6 -l 2",
        "convert f5 --to ggf",
        "book show",
        "match self: self: -l 1 --games 2",
        "perft 2",
        "man",
        "completions bash",
        "--help",
        "--version",
        "help solve",
    ] {
        let mut command = antumbra(&Vec::from_iter(words.split(' ')));
        command.stdout(File::options().write(true).open("/dev/full").unwrap());
        let run = finish(command.env("ANTUMBRA_HOME", home.path()), "ping 1\n");
        let is_named = run.stderr.contains("cannot write the output: No space left");
        assert!(run.status == Some(1) && is_named, "{words}: {run:?}");
    }
}

#[test]
fn a_full_disk_under_the_log_warns_once_and_stops_nothing() {
    let run = finish(&mut antumbra(&["gtp", "--log-file", "/dev/full"]), "name\nname\n");
    assert_eq!((run.status, run.stdout.matches("= Antumbra").count()), (Some(0), 2));
    assert!(run.stderr.starts_with("warning: cannot write the log file /dev/full: No space"));
    assert_eq!(run.stderr.lines().count(), 1);
}

#[test]
fn a_game_survives_sigterm() {
    let home = tempfile::tempdir().unwrap();
    let play = |option| {
        let mut command = antumbra(&["play", option]);
        command.env("ANTUMBRA_HOME", home.path());
        command
    };
    let mut child = play("--two-players").spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(b"f5\nd6\nzzz\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("\"zzz\"")));
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    assert!(!child.wait().unwrap().success());
    let run = finish(&mut play("--resume"), "");
    assert!(run.stdout.contains("White played d6. Black to move."), "{run:?}");
}
