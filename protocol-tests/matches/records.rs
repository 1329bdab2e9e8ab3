//! `--out`, `--resume`, `--shard` and `--merge`.

use serde_json::json;

use super::{DAWN, DUSK, Results, Venue};

const ENGINES: &[&str] = &["self:--level 1", DUSK];

/// The numbers of the games in a file, sorted.
fn numbers(venue: &Venue, file: &str) -> Vec<u32> {
    let number = |line: &str| line.split_once(" game=")?.1.split(' ').next()?.parse().ok();
    let mut numbers: Vec<_> = venue.read(file).lines().map(|line| number(line).unwrap()).collect();
    numbers.sort();
    numbers
}

#[cfg(unix)]
#[test]
fn a_killed_or_interrupted_match_resumes_to_the_same_result() {
    use rustix::process::{Pid, Signal, kill_process};

    let venue = Venue::new();
    let options = "--games 400 --concurrency 3";
    let whole = venue.play(ENGINES, options);
    let resuming = format!("{options} --out games --resume");
    for (signal, games) in [(Signal::KILL, 5), (Signal::INT, 20)] {
        // Nobody reads its output, so the match cannot reach its end before the signal.
        let runner = venue.command(ENGINES, &resuming).arg("--json").spawn().unwrap();
        let goal = venue.read("games").lines().count() + games;
        super::forfeits::wait_until("games are saved", || {
            venue.read("games").lines().count() > goal
        });
        kill_process(Pid::from_child(&runner), signal).unwrap();
        runner.wait_with_output().unwrap();
        assert!(signal == Signal::INT || venue.read("games").lines().count() < 400);
    }
    assert_eq!(venue.play(ENGINES, &resuming).outcome(), whole.outcome());
    assert_eq!(numbers(&venue, "games"), Vec::from_iter(1..=400));
}

#[test]
fn a_game_cut_short_anywhere_is_played_again() {
    let venue = Venue::new();
    let whole = venue.play(ENGINES, "--games 4 --out games");
    let text = venue.read("games");
    let last = text.trim_end().rfind('\n').unwrap() + 1;
    let cuts = [0, 3, last - 1, last, last + 1, last + 40, text.len() - 2, text.len() - 1];
    for cut in cuts {
        venue.write("games", &text[..cut]);
        assert_eq!(
            venue.play(ENGINES, "--games 4 --out games --resume").outcome(),
            whole.outcome()
        );
        assert_eq!(numbers(&venue, "games"), [1, 2, 3, 4], "cut at {cut}");
    }
}

#[test]
fn a_resumed_match_fills_gaps_and_may_be_longer() {
    let venue = Venue::new();
    venue.play(ENGINES, "--games 6 --shard 2/2 --out games");
    let resumed = venue.play(ENGINES, "--games 10 --out games --resume");
    assert_eq!(resumed.outcome(), venue.play(ENGINES, "--games 10").outcome());
    assert_eq!(numbers(&venue, "games"), Vec::from_iter(1..=10));
    assert_eq!(venue.play(&[], "--merge games").summary, resumed.summary);
}

#[test]
fn merged_shards_give_the_single_runs_summary() {
    for (engines, options) in [
        (&[DUSK, DAWN, "self:-l 1"][..], "--games 7"),
        (&[DUSK, DAWN, DAWN], "--games 4 --gauntlet"),
        (&[DUSK, DAWN], "--games 100 --sprt 0,100"),
    ] {
        let venue = Venue::new();
        for shard in 1..=3 {
            venue.play(engines, &format!("{options} --shard {shard}/3 --out {shard}"));
        }
        let (merged, whole) = (venue.play(&[], "--merge 3 1 2 1"), venue.play(engines, options));
        assert_eq!(merged.outcome(), whole.outcome(), "{options}");
        assert_eq!(merged.column("moves"), whole.column("moves"));
    }
}

#[test]
fn merging_too_few_shards_sums_them_up_and_fails() {
    let venue = Venue::new();
    venue.play(ENGINES, "--games 12 --shard 2/3 --out 2");
    let run = venue.run(&[], "--merge 2 --json");
    assert_eq!(run.status, Some(1));
    assert!(run.stderr.contains("only 4 of the match's 12 games"), "{run:?}");
    let summary = Results::of(&run.stdout).summary;
    assert_eq!(json!([summary["games"], summary["complete"]]), json!([4, false]));
}

#[test]
fn games_of_different_matches_are_never_mixed() {
    let venue = Venue::new();
    venue.play(ENGINES, "--games 2 --out games");
    let before = venue.read("games");
    venue.refuse(ENGINES, "--games 2 --out games", 1, "add --resume");
    venue.refuse(&[DUSK, DAWN], "--out games --resume", 1, "different match");
    for change in ["--seed 2", "--clock 60", "--nodes 1000"] {
        venue.refuse(ENGINES, &format!("--out games --resume {change}"), 1, "different match");
    }
    assert_eq!(venue.read("games"), before);

    let second = venue.play(ENGINES, "--games 2 --seed 2 --out games");
    assert!(venue.read("games").starts_with(&before));
    let resumed = venue.play(ENGINES, "--games 2 --seed 2 --out games --resume");
    assert_eq!((resumed.games.len(), resumed.summary), (0, second.summary));
    venue.refuse(&[], "--merge games", 1, "different match");
}

#[test]
fn a_file_of_something_else_is_left_alone() {
    let venue = Venue::new();
    venue.write("lines", "f5d6");
    venue.refuse(ENGINES, "--out lines", 1, "other than GGF");
    venue.refuse(&[], "--merge lines", 1, "no game from");
    assert_eq!(venue.read("lines"), "f5d6");
}

#[test]
fn two_runs_cannot_share_a_file() {
    let venue = Venue::new();
    let held = std::fs::File::create(venue.path("games")).unwrap();
    held.lock().unwrap();
    venue.refuse(ENGINES, "--out games", 1, "another match is writing");
}

#[test]
fn files_of_version_1_still_merge() {
    let venue = Venue::new();
    let sample = include_str!("version-1.ggf");
    venue.write("games", sample);
    let summary = venue.play(&[], "--merge games").summary;
    assert_eq!([&summary["wins"], &summary["losses"], &summary["forfeits"]], [1, 1, 1]);
    assert_eq!([&summary["mean_margin"], &summary["sprt"]["elo1"]], [64.0, 5.5]);
    assert_eq!(summary["engines"][0]["cpu_seconds"], 1.75);
    assert_eq!(summary["engines"][1]["name"], "two");
    assert!(summary["engines"][1]["cpu_seconds"].is_null());

    for (old, new, cause) in [
        ("game=1 games=2 engines=2 sprt=0,5.5", "game=1 games=2 engines=3", "different match"),
        ("match 1", "match 2", "later version"),
        ("game=2", "game=3", "game 2: its PC tag is damaged"),
        ("engines=2", "engines=99999999999", "damaged"),
        ("B[F4//0.25]", "", "does not fit its moves"),
    ] {
        venue.write("games", &sample.replace(old, new));
        venue.refuse(&[], "--merge games", 1, cause);
    }
}

#[test]
fn a_match_with_a_file_outlasts_the_reader_of_its_output() {
    let (venue, (reader, writer)) = (Venue::new(), std::io::pipe().unwrap());
    drop(reader);
    let mut command = venue.command(ENGINES, "--games 4 --out games");
    assert!(command.stdout(writer).output().unwrap().status.success());
    assert_eq!(numbers(&venue, "games"), [1, 2, 3, 4]);
    venue.refuse(ENGINES, "--out -", 2, "the name of a file");
}

#[test]
fn a_match_stored_by_the_first_release_resumes() {
    let venue = Venue::new();
    venue.write("openings", "f5d6c3\n");
    venue.write("games", include_str!("version-1-unfinished.ggf"));
    venue.play(&["self:--nodes 1", DUSK], "--games 2 --openings openings --out games --resume");
    assert_eq!(numbers(&venue, "games"), [1, 2]);
}

#[test]
fn a_match_of_the_first_release_resumes_with_the_openings_that_its_weights_chose() {
    let (venue, sample) = (Venue::new(), include_str!("version-1-generated.ggf"));
    let (engines, options) = (["self:--level 1", DUSK], "--move-time 0.125 --out games --resume");
    venue.write("games", sample);
    venue.refuse(&[DUSK, "self:--level 1"], options, 1, "different match");
    venue.refuse(&engines, "--out games --resume", 1, "different match");
    for games in [4, 6] {
        let run = venue.run(&engines, &format!("--games {games} {options}"));
        assert!(run.status == Some(0) && run.stderr.contains("another release"), "{run:?}");
        assert_eq!(numbers(&venue, "games"), Vec::from_iter(1..=games));
    }
    assert!(venue.read("games").starts_with(sample));
    let opening = |results: &Results, game: usize| {
        results.column("moves")[game].as_str().unwrap()[..16].to_owned()
    };
    let (resumed, fresh) = (venue.play(&[], "--merge games"), venue.play(&engines, "--games 4"));
    assert_eq!(opening(&resumed, 3), opening(&resumed, 2));
    assert_ne!(opening(&resumed, 3), opening(&fresh, 3));

    venue.write("old", sample);
    venue.play(&engines, "--games 4 --shard 2/2 --out new");
    venue.refuse(&[], "--merge old new", 1, "begun by one release");

    // Two matches that look alike cannot be told apart.
    let other = sample.replace(" id=", " id=1 was=");
    venue.write("games", &format!("{sample}{other}"));
    venue.refuse(&engines, options, 1, "different match");
}

#[test]
fn a_match_does_not_resume_with_a_book_that_has_changed() {
    let venue = Venue::new();
    let learn = |line| {
        let mut command = crate::support::antumbra(&["book", "learn", line, "-l", "2", "--book"]);
        assert!(command.arg(venue.path("b.book")).output().unwrap().status.success());
    };
    let engines = ["self:--level 2 --book b.book", DUSK];
    learn("f5d6");
    venue.play(&engines, "--games 2 --out games");
    learn("f5f6");
    venue.refuse(&engines, "--games 4 --out games --resume", 1, "a different match");
}

#[test]
fn a_merge_follows_the_latest_length_and_takes_an_empty_shard() {
    let venue = Venue::new();
    venue.play(ENGINES, "--games 100 --shard 1/50 --out games");
    let resumed = venue.play(ENGINES, "--games 4 --out games --resume");
    venue.play(ENGINES, "--games 4 --shard 3/3 --out empty");
    assert_eq!(venue.play(&[], "--merge games empty").summary, resumed.summary);
}

#[cfg(unix)]
#[test]
fn a_temporary_folder_that_gtp_cannot_name_is_blamed() {
    let venue = Venue::new();
    std::fs::create_dir(venue.path("a b")).unwrap();
    venue.write("set-up", "------------------XO------XXX------OXX-----O-------------------- O");
    let engine = format!("gtp:{} gtp -l dawn", crate::support::BINARY);
    let mut command = venue.command(&[&engine, DUSK], "--games 2 --openings set-up");
    let run = crate::support::finish(command.env("TMPDIR", venue.path("a b")), "");
    assert!(run.status == Some(1) && run.stderr.contains("set TMPDIR"), "{run:?}");
}
