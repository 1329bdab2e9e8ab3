//! Memory, threads, and a pipe that nobody writes to.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::support::{BINARY, antumbra, finish};

fn in_shell(script: &str) -> Command {
    let mut command = Command::new("bash");
    command.args(["-c", script, BINARY]).env("ANTUMBRA_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[test]
fn a_lack_of_memory_for_the_network_is_an_error_and_not_an_abort() {
    let run = |megabytes: usize| {
        let limit = megabytes << 10;
        let script = format!("ulimit -v {limit}; exec $0 analyze f5 -l 2 -t 1 --hash 1");
        finish(&mut in_shell(&script), "")
    };
    // The network is the largest thing that this needs, so a little less memory than enough lacks it.
    let enough = (8..1000).step_by(4).find(|&megabytes| run(megabytes).status == Some(0)).unwrap();
    let short = run(enough - 12);
    assert!(short.status == Some(1) && short.stderr.contains("cannot allocate"), "{short:?}");
}

#[test]
fn a_named_pipe_in_place_of_a_stored_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    assert!(Command::new("mkfifo").arg(folder.path().join("pipe")).status().unwrap().success());
    for words in [
        "analyze f5 -l 1 --weights pipe",
        "match self: self: -l 1 --weights pipe",
        "gtp --book pipe",
        "train fit pipe --out a.net",
        "train validate --weights pipe",
    ] {
        let mut command = antumbra(&Vec::from_iter(words.split(' ')));
        let run = finish(command.current_dir(folder.path()), "");
        assert!(run.status == Some(1) && run.stderr.contains("pipe: it is not a"), "{run:?}");
    }
}

#[test]
fn weights_may_come_from_another_program() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.net"), antumbra_weights::NETWORK).unwrap();
    let mut command = in_shell("$0 analyze f5 -l 1 --weights <(cat a.net)");
    let run = finish(command.current_dir(folder.path()), "");
    assert!(run.status == Some(0) && run.stdout.contains("d6"), "{run:?}");
}

/// A field of a running program's `/proc` status, once it has answered a position of 15 empties.
fn status_after_solving(options: &[&str], field: &str) -> usize {
    let board = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X\n\n";
    let mut child = antumbra(&[&["solve", "-", "--json"], options].concat()).spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(board.repeat(16).as_bytes()).unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(answers.by_ref().take(15).count(), 15);
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    drop(child.stdin.take());
    answers.for_each(drop);
    assert!(child.wait().unwrap().success());
    let line = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
    line.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
fn engines_share_the_network_of_a_weights_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, antumbra_weights::NETWORK).unwrap();
    let options = ["-t", "8", "--hash", "8", "-l", "2", "--weights", file.path().to_str().unwrap()];
    let [built_in, loaded] =
        [&options[..6], &options].map(|options| status_after_solving(options, "VmRSS:"));
    assert!(loaded < built_in + 30_000, "{loaded} kB against {built_in}");
}

#[test]
fn helpers_last_between_searches_and_sleep() {
    let mut child = antumbra(&["gtp", "-t", "3", "-l", "16", "--no-book"]).spawn().unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    // Each helper's thread, and how often it has given up its core.
    let helpers = |child: &std::process::Child| {
        let tasks = std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap();
        let statuses = tasks.flat_map(|it| std::fs::read_to_string(it?.path().join("status")));
        let helpers = statuses.filter(|status| status.starts_with("Name:\thelper"));
        let field =
            |status: &str, name| status.lines().find(|it| it.starts_with(name)).unwrap().to_owned();
        let fields =
            helpers.map(|it| ["Pid:", "State:", "voluntary_ctxt"].map(|name| field(&it, name)));
        std::collections::BTreeSet::from_iter(fields)
    };
    let mut ids = Vec::new();
    for side in ["b", "w", "b"] {
        writeln!(child.stdin.as_ref().unwrap(), "genmove {side}").unwrap();
        assert_eq!(replies.by_ref().take(2).count(), 2);
        let is_asleep = |_| {
            let before = helpers(&child);
            std::thread::sleep(std::time::Duration::from_millis(50));
            helpers(&child) == before && before.iter().all(|it| it[1].contains("sleeping"))
        };
        assert!((0..200).any(is_asleep));
        ids.push(Vec::from_iter(helpers(&child).into_iter().map(|[id, ..]| id)));
    }
    drop(child.stdin.take());
    assert!(child.wait().unwrap().success());
    assert!(ids[1].len() == 2 && ids[1] == ids[2], "{ids:?}");
}
