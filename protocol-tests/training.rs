//! `antumbra train`, on a tiny scale.

use std::fs;
use std::path::Path;

use antumbra_core::storage;

use crate::support::{Run, antumbra, finish};

fn attempt(folder: &Path, command: &str) -> Run {
    finish(antumbra(&command.split(' ').collect::<Vec<_>>()).current_dir(folder), "")
}

fn succeed(folder: &Path, command: &str) -> String {
    let run = attempt(folder, command);
    assert_eq!(run.status, Some(0), "{run:?}");
    run.stdout
}

/// The records of some files of positions, in no order.
fn positions(folder: &Path, names: &[&str]) -> Vec<Vec<u8>> {
    let files = names.iter().map(|name| fs::read(folder.join(name)).unwrap());
    let records =
        |file: Vec<u8>| file[16..file.len() - 4].chunks(22).map(Vec::from).collect::<Vec<_>>();
    let mut records: Vec<_> = files.flat_map(records).collect();
    records.sort();
    records
}

#[test]
fn shards_and_threads_give_the_positions_of_a_single_run() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for (step, stem) in [("selfplay --games 6 --depth 2", "a"), ("label a.pos --depth 3", "b")] {
        succeed(folder, &format!("train {step} --exact 8 -t 2 --out {stem}.pos"));
        for shard in [1, 2] {
            succeed(
                folder,
                &format!("train {step} --exact 8 -t 1 --shard {shard}/2 --out {shard}.pos"),
            );
        }
        let whole = positions(folder, &[&format!("{stem}.pos")]);
        assert!(whole.len() > 100);
        assert_eq!(positions(folder, &["1.pos", "2.pos"]), whole);
    }
    assert_ne!(positions(folder, &["a.pos"]), positions(folder, &["b.pos"]));
}

#[test]
fn a_run_from_nothing_resumes_to_the_same_weights_and_they_play() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let command = "train loop run --fresh --rounds 2 --games 12 --depth 2 --exact 6 --positions 1 --gate-games 2";
    let report = succeed(folder, command);
    assert!(report.contains("round 2:") && report.contains("held-out error"), "{report}");
    let read = |name: &str| fs::read(folder.join("run").join(name)).unwrap();
    let (first, second) = (read("round-001.net"), read("round-002.net"));
    assert!(first != second);

    // As a kill during the second fit would leave it.
    for name in ["round-002.net", "round-002.txt"] {
        fs::remove_file(folder.join("run").join(name)).unwrap();
    }
    let changed = attempt(folder, &command.replace("--games 12", "--games 13"));
    assert!(changed.status == Some(1) && changed.stderr.contains("--games 12"), "{changed:?}");
    let resumed = succeed(folder, command);
    assert!(!resumed.contains("round 1:") && report.ends_with(&resumed), "{resumed}");
    assert!(read("round-002.net") == second);
    let warning = |start| attempt(folder, &command.replace("--fresh", start)).stderr;
    assert_eq!(warning("--fresh"), "");
    assert!(warning("--weights run/round-001.net").contains("began from other weights"));
    let is_refused_for = |cause: &str| {
        let run = attempt(folder, &command.replace("--rounds 2", "--rounds 3"));
        assert!(run.status == Some(1) && run.stderr.contains(cause), "{run:?}");
    };
    let other_run = storage::claim(&folder.join("run/run.lock"), &mut fs::File::options()).unwrap();
    is_refused_for("another run is at work in run");
    drop(other_run);
    fs::write(folder.join("run/round-003.settings"), b"\xff").unwrap();
    is_refused_for("round-003.settings");
    fs::write(folder.join("run/round-002.txt"), "round 2: cut sh").unwrap();
    is_refused_for("round-002.txt");
    fs::remove_file(folder.join("run/round-001.txt")).unwrap();
    is_refused_for("round-001.txt is missing, though round 2 is done");
    assert!(
        succeed(folder, "analyze f5 --level 2 --weights run/best.net").contains("White to move")
    );
}

#[test]
fn weights_that_met_no_gate_play_the_next_games_but_are_not_the_best() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let second_games = |run: &str, gate: &str| {
        let command = format!("train loop {run} --games 4 --depth 2 --exact 6 --last-rate 50");
        let report = succeed(folder, &format!("{command} --rounds 1 {gate}"));
        succeed(folder, &format!("{command} --rounds 2 --no-gate"));
        let read = |name: &str| fs::read(folder.join(run).join(name)).unwrap();
        assert!(read("best.net") == read("round-000.net"));
        (report.split_whitespace().last().unwrap().to_owned(), read("round-002.00000.pos"))
    };
    let untested = second_games("a", "--no-gate");
    // Two games are too few to pass.
    let rejected = second_games("b", "--gate-games 2 --positions 1");
    assert_eq!([untested.0, rejected.0], ["untested", "rejected"]);
    assert!(untested.1 != rejected.1);
}

#[test]
fn fitting_lowers_the_error_on_games_that_it_has_not_seen() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    succeed(folder, "train selfplay --games 600 --depth 2 --exact 6 --out games.pos");
    let error = |rate: u32| {
        let report = succeed(
            folder,
            &format!("train fit games.pos --fresh --epochs 3 --rate {rate} --out a.net"),
        );
        report.split(' ').nth(2).unwrap().parse::<f64>().unwrap()
    };
    let (idle, learning) = (error(1), error(100));
    assert!(learning < idle * 0.9, "{learning} against {idle}");
}

#[test]
fn a_fit_says_when_its_checkpoint_overrules_the_start() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    succeed(folder, "train selfplay --games 2 --depth 2 --exact 6 --out games.pos");
    let fit = |start: &str| {
        attempt(folder, &format!("train fit games.pos --checkpoint a.fit --out a.net {start}"))
    };
    assert_eq!(fit("--fresh").stderr, "");
    assert!(fit("--fresh").stderr.contains("a.fit exists, so the fit goes on from its weights"));
    assert_eq!(fit("--weights lost.net").status, Some(1));
}

#[test]
fn validation_names_the_labels_that_a_file_really_has() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    succeed(folder, "train selfplay --games 2 --depth 3 --exact 15 --out games.pos");
    let report = succeed(folder, "train validate games.pos");
    assert!(report.contains("10-15  exact") && report.contains("23-26  depth 3"), "{report}");
    succeed(folder, "train selfplay --games 1 --shard 2/2 --out none.pos");
    assert!(attempt(folder, "train validate none.pos").stderr.contains("hold no positions"));
}

#[test]
fn fitted_costs_order_unseen_endings_better_than_chance_and_repeat() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    succeed(folder, "train selfplay --games 96 --depth 2 --exact 6 --out games.pos");
    let report = succeed(folder, "train ordering games.pos -t 2 --out a.bin");
    let waste: f64 = report.split(' ').nth(2).unwrap().parse().unwrap();
    // Moves in a random order take over twice the fewest nodes.
    assert!((1.0..1.8).contains(&waste), "{report}");
    succeed(folder, "train ordering games.pos -t 1 --out b.bin");
    assert!(fs::read(folder.join("a.bin")).unwrap() == fs::read(folder.join("b.bin")).unwrap());
}

#[test]
fn damaged_files_are_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("junk"), "ANTUMBRA-NET\x01\0\0\0 and no more").unwrap();
    for (command, cause) in [
        ("analyze f5 --level 1 --weights junk", "its size is wrong"),
        ("train fit junk --out a.net", "not a file of training positions"),
    ] {
        let run = attempt(folder.path(), command);
        assert_eq!(run.status, Some(1), "{run:?}");
        assert!(run.stderr.contains("junk") && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn a_file_that_cannot_be_written_is_refused_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    for step in ["selfplay --games 50000000", "label x", "fit x", "calibrate x", "ordering x"] {
        let run = attempt(folder.path(), &format!("train {step} --out lost/a"));
        assert_eq!(run.stderr, "error: cannot write lost/a: there is no such folder\n");
    }
}

#[test]
fn no_step_destroys_a_file_of_another_kind() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    succeed(folder, "train selfplay --games 1 --depth 2 --exact 4 --out a.pos");
    fs::write(folder.join("best.net"), "ANTUMBRA-NET").unwrap();
    let files = || ["a.pos", "best.net"].map(|name| fs::read(folder.join(name)).unwrap());
    let before = files();
    for (step, cause) in [
        ("fit a.pos --out a.pos", "not a file of weights"),
        ("calibrate a.pos --out a.pos", "not a file of weights"),
        ("ordering a.pos --out a.pos", "not a file of costs"),
        ("selfplay --games 1 --out best.net", "not a file of positions"),
        ("label a.pos --out best.net", "not a file of positions"),
        ("label a.pos --shard 1/4 --out ./a.pos", "one shard would replace the whole"),
        ("fit a.pos --checkpoint ./new --out new", "need a file each"),
        ("selfplay --games 1 --out -", "name a file"),
        ("loop . --games 1 --rounds 1", "holds a best.net but no run"),
    ] {
        let run = attempt(folder, &format!("train {step}"));
        assert!(run.status == Some(1) && run.stderr.contains(cause), "{step}: {run:?}");
    }
    assert_eq!(files(), before);
}

#[test]
fn a_tuning_repeats_on_any_threads_and_mends_a_bad_parameter() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    // With no gap, a frontier node tries only the policy's first move. A fixed depth makes more free.
    let tune = "--only pv_gap_base,pv_gap_per_ply --param pv_gap_base=0 --param pv_gap_per_ply=0 -l 2 --trials 200";
    let found = succeed(folder, &format!("train tune one {tune} -t 1"));
    assert_eq!(succeed(folder, &format!("train tune two {tune} -t 3")), found);
    let values = found.split(['=', ' ', '\n']).filter_map(|word| word.parse::<i32>().ok());
    assert!(values.sum::<i32>() > 10, "{found}");
    assert_eq!(succeed(folder, &format!("train tune one {tune} --seed 9")), found);

    let other = attempt(folder, "train tune one --empties 14");
    assert!(other.status == Some(1) && other.stderr.contains("this run does not"), "{other:?}");
    assert!(succeed(folder, "train tune solver --empties 14 --trials 2").contains("reply_cost="));
}

#[test]
fn a_tuning_by_labelled_positions_mends_a_bad_parameter() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    succeed(folder, "train selfplay --games 20 --depth 6 --exact 8 --out a.pos --seed 1");
    // So large a share leaves a search of two plies little better than the static evaluation.
    let tune = "--only frontier_static_share --param frontier_static_share=56 -l 2 --trials 10000";
    let found = succeed(folder, &format!("train tune one --positions a.pos {tune}"));
    assert!(found.trim().rsplit('=').next().unwrap().parse::<i32>().unwrap() < 35, "{found}");

    let other = attempt(folder, "train tune two --positions one");
    assert!(other.status == Some(1) && other.stderr.contains("training positions"), "{other:?}");
    assert!(!folder.join("two").exists());
}

#[test]
fn a_match_sets_a_parameter_for_one_engine() {
    let engines = ["self:--param gap_base=0 --param pv_gap_base=0", "self:"];
    let args = [&["match", "-l", "2", "--games", "10", "--no-book", "--hash", "1"][..], &engines];
    let played = finish(&mut antumbra(&args.concat()), "");
    assert_eq!(played.stdout.matches("gap_base=0, pv_gap_base=0").count(), 1, "{played:?}");
    let refused = attempt(Path::new("."), "bench --param lmr_max=13");
    assert!(refused.status == Some(2) && refused.stderr.contains("from 0 to 12"), "{refused:?}");
}
