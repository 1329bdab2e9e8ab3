//! `antumbra jobs`.

use serde_json::json;

use crate::reports::{DRAWN, LATE_PASS, objects, report};
use crate::support::run;

const VERSION_1: &str = include_str!("version-1.jsonl");

#[test]
fn jobs_that_are_solved_in_shards_merge_into_the_score_of_a_plain_solve() {
    let (position, mut results) = (&DRAWN[..84], String::new());
    loop {
        let jobs =
            run(&["jobs", "split", "--position", position, "--empties", "15", "-"], &results);
        assert_eq!(jobs.status, Some(0), "{jobs:?}");
        if jobs.stdout.is_empty() {
            break;
        }
        for shard in ["1/2", "2/2"] {
            let early = run(&["jobs", "merge", "-"], &results);
            assert!(shard == "2/2" || early.status == Some(1), "{early:?}");
            results += &run(&["jobs", "solve", "-", "--shard", shard], &jobs.stdout).stdout;
        }
    }
    let merged = objects(&run(&["jobs", "merge", "-", "--json"], &results)).remove(0);
    let plain = report(&["solve", "--position", position]);
    assert!(results.lines().count() > 10);
    for key in ["position", "score", "exact", "lower", "upper"] {
        assert_eq!(merged[key], plain[key], "{key}");
    }
}

#[test]
fn version_1_merges_however_it_was_saved() {
    let score = &report(&["solve", "--position", &LATE_PASS[..96]])["score"];
    let windows = format!("\u{feff}{}\r\n", VERSION_1.replace('\n', "\r\n"));
    let wide = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [VERSION_1.as_bytes(), VERSION_1.repeat(2).as_bytes(), windows.as_bytes(), &wide] {
        let merged = objects(&run(&["jobs", "merge", "-", "--json"], bytes)).remove(0);
        assert_eq!((&merged["score"], &merged["exact"]), (score, &json!(true)));
    }
}

#[test]
fn a_result_that_is_cut_short_or_missing_proves_nothing() {
    let torn = run(&["jobs", "merge", "-"], format!("{}{}", &VERSION_1[..60], VERSION_1.repeat(2)));
    assert!(torn.status == Some(0) && torn.stderr.contains("line 1: it is cut short"), "{torn:?}");
    for (results, cause) in [
        (&VERSION_1[..VERSION_1.len() - 9], "jobs that are left"),
        ("f5d6", "stdin: line 1: it is not a job"),
        (&VERSION_1.replace("\"upper\":64", "\"upper\":-64"), "lower bound is above"),
        (VERSION_1.lines().next().unwrap(), "jobs that are left"),
        ("", "no results"),
    ] {
        let refused = run(&["jobs", "merge", "-"], results);
        assert!(refused.status == Some(1) && refused.stderr.contains(cause), "{refused:?}");
        assert_eq!(refused.stdout, "");
    }
    let other = run(&["jobs", "split", "--position", DRAWN, "--empties", "9", "-"], VERSION_1);
    assert!(other.stderr.contains("line 1: it belongs to the proof of another"), "{other:?}");
}
