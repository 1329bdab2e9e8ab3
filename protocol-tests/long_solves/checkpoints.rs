//! `solve --checkpoint`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;

use serde_json::{Value, json};

use crate::reports::{DRAWN, LATE_PASS, list, objects, report};
use crate::support::{Run, antumbra, run};

fn solve(position: &str, checkpoint: &Path, options: &[&str]) -> Run {
    let words = ["solve", "--json", "-t", "1", "--position", position, "--checkpoint"];
    run(&[&words[..], &[checkpoint.to_str().unwrap()], options].concat(), "")
}

fn nodes(solved: &Value) -> u64 {
    solved["nodes"].as_u64().unwrap()
}

#[test]
fn a_killed_solve_goes_on_to_the_same_score_with_less_work() {
    let (folder, position) = (tempfile::tempdir().unwrap(), &DRAWN[..76]);
    let (path, plain) = (folder.path().join("kept"), report(&["solve", "--position", position]));
    let words =
        ["solve", "-t", "1", "--position", position, "--checkpoint-every", "0.02", "--checkpoint"];
    let mut child = antumbra(&words).arg(&path).env("RUST_LOG", "info").spawn().unwrap();
    let is_half_done = |line: &String| {
        let share =
            line.strip_suffix("% of the proof is done").and_then(|it| it.rsplit(' ').next());
        share.is_some_and(|share| share.parse::<u8>().unwrap() >= 60)
    };
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    log.find(is_half_done).expect("the solve reports its progress");
    child.kill().unwrap();
    child.wait().unwrap();

    let resumed = objects(&solve(position, &path, &[])).remove(0);
    assert_eq!((&resumed["score"], &resumed["exact"]), (&plain["score"], &json!(true)));
    assert!(nodes(&resumed) < nodes(&plain) * 3 / 4, "{resumed} {plain}");
    assert!(fs::metadata(&path).unwrap().len() < 1000, "only the answer is left");
}

#[test]
fn an_answer_is_kept_for_its_own_question_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, position) = (folder.path().join("kept"), &LATE_PASS[..96]);
    for options in [&["--wld"][..], &[], &["--all-moves"], &["--all-moves", "--wld"]] {
        let [mut first, mut again] =
            [(); 2].map(|()| objects(&solve(position, &path, options)).remove(0));
        assert!(nodes(&first) > 0 && nodes(&again) == 0, "{options:?}");
        for key in ["nodes", "seconds"] {
            (first[key], again[key]) = (json!(null), json!(null));
        }
        assert_eq!(first, again);
    }
}

#[test]
fn version_1_gives_its_answer_and_keeps_its_unfinished_solve() {
    let folder = tempfile::tempdir().unwrap();
    let (path, sample) = (folder.path().join("kept"), include_bytes!("version-1.checkpoint"));
    fs::write(&path, sample).unwrap();
    let solved = objects(&solve(&LATE_PASS[..96], &path, &[])).remove(0);
    assert_eq!(solved["score"], report(&["solve", "--position", &LATE_PASS[..96]])["score"]);
    assert!(nodes(&solved) == 0 && list(&solved["pv"]).len() >= 12);
    assert!(sample.len() > 1000 && fs::read(&path).unwrap() == sample);
}

#[test]
fn a_damaged_or_foreign_file_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, sample) = (folder.path().join("kept"), include_bytes!("version-1.checkpoint"));
    let changed = |at: usize| [&sample[..at], &[sample[at] ^ 2], &sample[at + 1..]].concat();
    for (bytes, cause) in [
        (changed(500), "checksum"),
        (sample[..300].to_vec(), "checksum"),
        (changed(12), "version 3"),
        (b"f5d6".to_vec(), "is not a checkpoint"),
    ] {
        fs::write(&path, &bytes).unwrap();
        let refused = solve(DRAWN, &path, &[]);
        assert!(refused.status == Some(1) && refused.stderr.contains(cause), "{refused:?}");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
    assert_eq!(solve(DRAWN, &path, &["-l", "4"]).status, Some(2));
}
