//! What both protocols share: detection, endings, pondering and the log.

use crate::dialogue::{Dialogue, eventually};
use crate::support::{antumbra, finish, run};

fn count(lines: &[String], start: &str) -> usize {
    lines.iter().filter(|line| line.starts_with(start)).count()
}

#[test]
fn the_first_real_line_chooses_the_protocol_and_is_obeyed() {
    for (input, output) in [
        ("\n# hello\r\nname\n", "= Antumbra\n\n"),
        ("3 undo", "?3 cannot undo\n\n"),
        ("\u{feff}nboard 2\r\n", "set myname Antumbra\nstatus Ready\n"),
        ("\nping 4\nname\n", "pong 4\n"),
        ("set depth 4\nlearn\n", "learned\n"),
    ] {
        assert_eq!(run(&[], input).stdout, output);
    }
}

#[test]
fn any_other_first_line_is_the_first_of_a_typed_game() {
    for input in ["\n# a game\nf5\nhistory\n", "undo\nd3\n", ""] {
        let home = tempfile::tempdir().unwrap();
        let [bare, named] = [&[][..], &["play"]].map(|command| {
            let mut command = antumbra(command);
            finish(command.args(["--seed", "1"]).env("ANTUMBRA_HOME", home.path()), input).stdout
        });
        assert!(bare == named && !bare.is_empty(), "{bare}\n{named}");
    }
}

#[test]
fn at_the_end_of_input_every_command_is_answered_in_order() {
    let gtp = run(&["-l", "4", "-t", "1"], "1 genmove b\n2 genmove w\n3 genmove b").stdout;
    let ids: Vec<_> = gtp.split_terminator("\n\n").map(|response| &response[..3]).collect();
    assert_eq!(ids, ["=1 ", "=2 ", "=3 "]);

    let nboard =
        run(&["-t", "1", "--no-book"], "set depth 4\ngo\nmove F5\nset depth 5\ngo\nlearn").stdout;
    let outline = nboard.lines().filter_map(|line| match line.split(' ').next() {
        Some("search") => line.rsplit(' ').next(),
        keyword => keyword.filter(|&keyword| keyword == "===" || keyword == "learned"),
    });
    let outline = outline.collect::<Vec<_>>().join(" ");
    assert!(outline.contains("4 === ") && outline.ends_with("5 === learned"), "{nboard}");
}

#[test]
fn nboard_ends_an_endless_search_with_its_best_so_far() {
    let mut closed = Dialogue::start(&["nboard"]);
    closed.send(format!("set depth 60{}", "\ngo\nhint 1\nanalyze".repeat(40)));
    closed.hang_up();
    let mut quit = Dialogue::start(&["nboard"]);
    quit.send("set depth 60\ngo\nquit\nping 1");
    assert_eq!(count(&closed.rest(), "=== "), 40);
    let lines = quit.rest();
    assert_eq!((count(&lines, "=== "), count(&lines, "pong")), (1, 0));
}

#[cfg(unix)]
#[test]
fn a_closed_output_ends_the_process_in_mid_search() {
    use std::io::{BufRead, BufReader, Write};

    use crate::dialogue::exits_cleanly;

    for input in ["name\ngenmove b\n", "ping 1\nhint 1\n", "ping 1\nanalyze\n"] {
        let mut child = antumbra(&["-l", "60", "-t", "1", "--hash", "8"]).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        stdout.read_line(&mut String::new()).unwrap();
        drop(stdout);
        assert!(exits_cleanly(&mut child), "{input}");
    }
}

#[test]
fn pondering_is_silent_and_gives_way_to_a_command_or_the_end() {
    for (protocol, request, answer, echo, probe, reply) in [
        ("gtp", "genmove b", "", "time_left b 9 0", "name", "= Antumbra"),
        ("nboard", "go", "===", "", "ping 1", "pong 1"),
    ] {
        for hangs_up in [false, true] {
            let folder = tempfile::tempdir().unwrap();
            let log = folder.path().join("log");
            let path = log.to_str().unwrap();
            let logged = |text| std::fs::read_to_string(&log).unwrap().matches(text).count();
            // A move time with no level leaves the pondering unbounded.
            let mut engine =
                Dialogue::start(&["--ponder", protocol, "--move-time", "0.01", "--log-file", path]);
            engine.send(request);
            engine.until(|line| line.get(..3).unwrap_or(line) == answer);
            assert!(eventually(|| logged("pondering") == 1));
            if !echo.is_empty() {
                engine.send(echo);
                assert_eq!(engine.until(str::is_empty), ["=", ""]);
                assert!(eventually(|| logged("pondering") == 2));
            }
            if !hangs_up {
                engine.send(probe);
                assert_eq!(engine.until(|_| true), [reply]);
                assert_eq!(logged("pondered"), logged("pondering"));
            }
            engine.hang_up();
            assert!(engine.rest().iter().all(String::is_empty));
        }
    }
}

#[test]
fn the_log_file_gathers_both_directions_of_every_run() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    for input in ["name # \u{1b}[2J\n", "ping 1\n"] {
        assert_eq!(run(&["--log-file", log.to_str().unwrap()], input).stderr, "");
    }
    let text = std::fs::read_to_string(&log).unwrap();
    let messages = text.lines().map(|line| line.split_once("] ").unwrap().1);
    let traffic: Vec<_> = messages.filter(|message| message.starts_with(['<', '>'])).collect();
    assert_eq!(traffic, ["< name # \\u{1b}[2J", "> = Antumbra", "< ping 1", "> pong 1"]);

    let refused = run(&["gtp", "--log-file", folder.path().to_str().unwrap()], "name\n");
    assert!(refused.status == Some(1) && refused.stderr.contains("log file"), "{refused:?}");
}

#[test]
fn the_log_is_never_added_to_a_book() {
    let (book, bytes) =
        (tempfile::NamedTempFile::new().unwrap(), include_bytes!("book/version-1.book"));
    std::fs::write(&book, bytes).unwrap();
    let refused = run(&["gtp", "--log-file", book.path().to_str().unwrap()], "name\n");
    assert!(refused.status == Some(1) && refused.stderr.contains("is not text"), "{refused:?}");
    assert_eq!(std::fs::read(&book).unwrap(), bytes);
}
