//! Opening books: the commands, their files, and the engines that play from them.

mod files;
mod imports;
mod playing;
mod upgrade;

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::Command;

use antumbra::board::{Position, Symmetry};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::dialogue::game;
use crate::support::{Run, antumbra, finish};

/// White must pass after move 59.
const WITH_A_PASS: &str = "f5d6c4d3c3f4f6f3e6e7f7c5e3e2g3b4g5g6d8h5b5b3h4f2d2e1h6c2c6e8d7c8c7a4a2a3\
                           a5b8b6h3g4h7g2a6c1d1g1f1h1a1g7b1a7a8b7f8h8h2g8";
/// Lines so poor that no built-in book goes to their ends.
const ODD: [&str; 2] = ["f5f6e6f4g7h8g6h7h6f7g8f8", "d3c3b3b2b1a1c4c1c2d2d1e1"];

/// A home folder, which is the working directory too.
struct Home(TempDir);

impl Home {
    fn new() -> Home {
        Home(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, words: &str) -> Command {
        let mut command = antumbra(&words.split(' ').collect::<Vec<_>>());
        command.args(["--hash", "4"]).env("ANTUMBRA_HOME", self.0.path()).current_dir(&self.0);
        command
    }

    fn run(&self, words: &str, input: impl AsRef<[u8]>) -> Run {
        finish(&mut self.command(words), input)
    }

    /// What a command that must succeed prints.
    #[track_caller]
    fn ok(&self, words: &str) -> String {
        let run = self.run(words, "");
        assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""), "{words}");
        run.stdout
    }

    /// As `ok`, for a command that must rebase the user's own book, and say where `backup` is.
    #[track_caller]
    fn rebases(&self, words: &str, backup: &str) -> String {
        let run = self.run(words, "");
        assert!(run.status == Some(0) && run.stderr.trim_end().ends_with(backup), "{run:?}");
        run.stdout
    }

    #[track_caller]
    fn show(&self, words: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("book show --json {words}"))).unwrap()
    }

    #[track_caller]
    fn holds(&self, words: &str) -> bool {
        !self.show(words)["score"].is_null()
    }
}

#[test]
fn values_are_backed_up_through_a_pass() {
    let home = Home::new();
    home.ok(&format!("book learn {WITH_A_PASS} -l 4"));
    home.ok("book export mine.dat");
    home.ok("book import mine.dat --out again.book");
    for (book, exact) in [("", true), (" --book again.book", false)] {
        for (moves, mv, score) in [(56, "h8", -6), (59, "pass", 6)] {
            let best = &home.show(&format!("{}{book}", &WITH_A_PASS[..2 * moves]))["moves"][0];
            let found = json!([best["move"], best["score"], best["exact"]]);
            assert_eq!(found, json!([mv, score, exact]));
        }
    }
}

#[test]
fn a_learned_line_lies_over_the_built_in_book_and_a_named_book_replaces_both() {
    let home = Home::new();
    assert!(!home.holds(ODD[0]));
    home.ok(&format!("book learn {} -l 2", ODD[0]));
    home.ok(&format!("book learn {} -l 2 --book other.book", ODD[1]));
    let held = |options: &str| {
        ["f5d6c3d3c4", ODD[0], ODD[1]].map(|it| home.holds(&[it, options].concat()))
    };
    assert_eq!(held(""), [true, true, false]);
    assert_eq!(held(" --book other.book"), [false, false, true]);
    assert_eq!(held(" --no-book"), [false; 3]);

    home.ok("book merge other.book -l 2");
    assert_eq!(held(""), [true; 3]);
    assert!(!home.ok("book check").contains("not backed up"));
    assert!(std::fs::metadata(home.path("learned.book")).unwrap().len() < 2000);
}

#[test]
fn a_merge_searches_the_moves_that_neither_book_had() {
    let home = Home::new();
    home.ok("book learn f5d6 -l 4 --book a");
    home.ok("book learn f5f6 -l 4 --book b");
    home.ok("book merge a b --out both -l 4");
    let moves = home.show("f5 --book both")["moves"].take();
    let leaves = moves.as_array().unwrap().iter().filter(|row| row["leaves_book"] == true);
    assert_eq!(Vec::from_iter(leaves.map(|row| &row["move"])), ["f4"]);
    assert!(!home.ok("book check both").contains("mend"));
}

#[test]
fn growth_stops_at_its_count_or_its_time_and_goes_on_from_there() {
    let home = Home::new();
    for total in [40, 80] {
        assert!(home.ok("book grow f5 f6 --count 40 -l 2 -t 2 --book b").contains("Added 40 "));
        assert!(home.ok("book check b").contains(&format!("has {total} positions")));
    }
    assert!(!home.holds("f5d6 --book b"));
    home.ok("book grow --time 0.2 -l 2 --book b");
    assert!(!home.ok("book check b").contains("unknown"));

    // An ending that is solved leaves nothing to find out, so even growth with no limit ends.
    home.ok(&format!("book grow {} --book b -l 6", &WITH_A_PASS[..100]));
    assert_eq!(home.run("book grow -l dusk", "").status, Some(2));
}

#[test]
fn growth_can_be_held_to_deepening_and_a_merge_can_refresh_every_leaf() {
    let home = Home::new();
    home.ok("book grow --only widen --count 20 -l 2 --book b");
    assert!(home.ok("book check b").contains("from depth 2;"));
    assert!(home.ok("book merge --refresh -l 3 --out b").contains("new searches of positions"));
    assert!(home.ok("book check b").contains("from depth 3;"));
    let deepened = home.ok("book grow --only deepen -l 3 --book b");
    assert!(deepened.contains("Added 0 ") && deepened.contains("new searches"), "{deepened}");
    assert_eq!(home.show("f5 --book b")["moves"][0]["depth"], 6);
    assert_eq!(home.run("book grow --only deepen --count 5", "").status, Some(2));
}

#[test]
fn show_names_the_moves_and_counts_the_games_in_any_image() {
    let home = Home::new();
    let games = "d3c3b3d2e1d6d7e3f4\nf5f6e6\nf5d6\nc4e3\ne6f4\n";
    std::fs::write(home.path("games.txt"), games).unwrap();
    let shown = home.show("f5 --games games.txt");
    let row = |mv: &str| {
        let row = shown["moves"].as_array().unwrap().iter().find(|row| row["move"] == mv).unwrap();
        json!([row["name"], row["games"], row["wins"], row["losses"]])
    };
    assert_eq!(row("f6"), json!(["Diagonal", 2, 0, 1]));
    assert_eq!(row("d6"), json!(["Perpendicular", 3, 0, 0]));
    assert_eq!(row("f4"), json!(["Parallel", 0, 0, 0]));
    assert!(home.ok("book show c4 e3 f6 e6 f5").starts_with("Tiger. White to move."));
    assert!(home.ok(&format!("book show {}", ODD[1])).contains("not in the book"));

    home.ok("book learn f5f6e6 -l 2 --book b");
    let coverage = home.ok("book check b --games games.txt");
    assert!(coverage.contains("median of 5 games stays in it to move 1;"), "{coverage}");
}

#[test]
fn openings_are_distinct_balanced_and_of_the_length_asked_for() {
    let home = Home::new();
    let lines = home.ok("book openings --count 30 --moves 5 -l 4 --balance 1.5 --seed 1");
    let key =
        |end: Position| Symmetry::ALL.map(|it| end.transformed(it).to_string()).into_iter().min();
    let ends: HashSet<_> = lines.lines().map(|line| key(game(line).position())).collect();
    assert!(ends.len() == 30 && lines.lines().all(|line| line.len() == 10), "{lines}");
    for line in home.run("solve - -l 4 --json", &lines).stdout.lines() {
        let score = serde_json::from_str::<Value>(line).unwrap()["score"].as_f64().unwrap();
        assert!(score.abs() <= 1.5, "{line}");
    }

    let run = home.run("book openings --count 4 --moves 2 --balance 64 -l 1", "");
    assert_eq!((run.status, run.stdout.lines().count()), (Some(1), 3));
    assert!(run.stderr.contains("found only 3 openings"), "{run:?}");
}

#[test]
fn a_review_marks_where_each_side_left_the_book_and_takes_no_value_from_it() {
    let home = Home::new();
    home.ok("book learn f5d6c3d3c4 -l 2 --book b");
    let review = |options| format!("review f5d6c3d3c4f4f6f3 -l 4 -t 1 {options}");
    let [with, without] = ["--json --book b", "--json --no-book"]
        .map(|options| serde_json::from_str::<Value>(&home.ok(&review(options))).unwrap());
    let marks =
        |it: &Value| json!([it["opening"], it["black"]["left_book"], it["white"]["left_book"]]);
    assert_eq!(marks(&with), json!(["Comp'Oth", 7, 6]));
    assert_eq!(marks(&without), json!(["Comp'Oth", null, null]));
    assert_eq!(with["moves"], without["moves"]);

    let text = home.run(&review("--book b --html page.html"), "").stdout;
    let page = std::fs::read_to_string(home.path("page.html")).unwrap();
    for said in
        ["Opening: Comp'Oth.", "White left the book at move 6. Black left the book at move 7."]
    {
        assert!(text.contains(said) && page.contains(said), "{text}");
    }
    assert!(text.contains("White  f4* ") && text.contains("White  f3  "), "{text}");
}

#[test]
fn a_name_stands_for_its_line() {
    let home = Home::new();
    assert_eq!(home.show("Rotating flat"), home.show("f5d6c5f4e3c6d3f6e6d7g4c4"));
    home.ok("book grow tiger --count 1 -l 2 --book b");
    assert!(home.holds("f5d6c3d3c4 --book b"));
}

#[test]
fn games_takes_every_file_of_a_glob_and_the_commands_argument_may_still_follow() {
    let home = Home::new();
    for (name, text) in [("a.txt", "f5d6"), ("b.txt", "f5d6c3"), ("c.txt", "f5f6"), ("p.gam", "f5")]
    {
        std::fs::write(home.path(name), text).unwrap();
    }
    let expected = home.show("f5 --games a.txt --games b.txt --games c.txt");
    let counts = expected["moves"].as_array().unwrap().iter().filter_map(|it| it["games"].as_u64());
    assert_eq!(counts.sum::<u64>(), 3);
    for words in ["f5 --games {}", "--games {} f5", "p.gam --games {}", "--games {} p.gam"] {
        assert_eq!(home.show(&words.replace("{}", "a.txt b.txt c.txt")), expected, "{words}");
    }
    assert_eq!(home.show("--games a.txt b.txt"), home.show("--games a.txt --games b.txt"));
    assert_eq!(home.show("--games a.txt p.gam f5"), home.show("f5 --games a.txt --games p.gam"));
    for (words, cause) in
        [("f5 --games a.txt no.wtb", "open no.wtb"), ("--games a.txt f5a1", "a1 ")]
    {
        let run = home.run(&format!("book show {words}"), "");
        assert!(run.status == Some(1) && run.stderr.contains(cause), "{run:?}");
    }

    home.ok("book learn f5d6 -l 1 --book b");
    let expected = home.ok("book check b --games a.txt --games c.txt");
    for words in ["book check b --games a.txt c.txt", "book check --games a.txt c.txt b"] {
        assert_eq!(home.ok(words), expected);
    }
}
