//! Openings in the game: their names, random starts and the drill.

use super::assert_says;
use super::harness::Home;

/// A book in which White's one good move after f5 is d6, and `play`'s options to use it.
fn small_book(home: &Home) -> String {
    let mut bytes = [&b"XADEKOOB\x04\x05"[..], &[0; 28], &1_u32.to_le_bytes()].concat();
    bytes.extend([1_u64 << 27, 1 << 28 | 7 << 35].map(u64::to_le_bytes).as_flattened());
    bytes.extend([0; 16].into_iter().chain([2, 0, 0, 0, 0, 0, 0, 16, 2, 43]));
    home.write("book.dat", bytes);
    assert!(home.command("book import book.dat --out b").output().unwrap().status.success());
    "--two-players --book b".to_owned()
}

#[test]
fn an_opening_is_named_when_it_is_reached() {
    let said = Home::new().play("--two-players", "c4\ne3\nf6\ne6\nf5\n");
    assert_says(&said, "White played e3. Black to move. Opening: Perpendicular.");
    assert_says(&said, "Black played f5. White to move. Opening: Tiger.");
    assert_eq!(said.matches("Opening:").count(), 2);
}

#[test]
fn a_random_start_deals_eight_moves_anew_for_each_game() {
    let history = |input| Home::new().history("--two-players --start random --seed 3", input);
    let first = history("");
    assert_eq!((first.trim().len(), &first), (16, &history("")));
    assert_ne!(first, history("new\n"));
}

#[test]
fn a_review_blames_nobody_for_the_moves_that_were_dealt() {
    let home = Home::new();
    let options = "--two-players --start random --seed 3 --nodes 500";
    let said = home.play(options, "review\ngo\ngo\nreview\n");
    assert_says(&said, "There are no moves to review yet.");
    assert_eq!(said.matches("in 1 move").count(), 2, "{said}");

    let reviewed = || {
        let output = home.command("review --last -l 1 --json").output().unwrap().stdout;
        let report: serde_json::Value = serde_json::from_slice(&output).unwrap();
        report["moves"].as_array().unwrap().len()
    };
    assert_eq!(reviewed(), 2);
    // A line that was changed by hand is the players' own.
    let other = if home.history("--resume", "").starts_with("f5") { "d3" } else { "f5" };
    home.play("--resume --nodes 500", format!("goto 0\n{other}\ngo\ngo\n"));
    assert_eq!(reviewed(), 3);
}

#[test]
fn a_drill_comes_back_to_a_miss_until_it_is_right_and_leaves_the_game_alone() {
    let home = Home::new();
    let options = small_book(&home);
    let input = "d3\ndrill white f5\nf4\na1\nmoves\nhint\nd6\nd6\nstop\n";
    let said = home.play(&options, input);
    assert_says(&said, "Drill for White, from f5.");
    assert_says(&said, "The book had d6 (+2.00), not f4. Again, one that you missed.");
    assert_says(&said, "You cannot play a1");
    assert_says(&said, "Right: d6 (+2.00). That line is done.");
    assert_eq!(said.matches("Again,").count(), 2, "{said}");
    assert_says(&said, "2 right of 4");
    assert_eq!(home.history(&options, input).trim(), "d3");
}

#[test]
fn a_drill_takes_a_name_and_says_why_it_cannot_begin() {
    let home = Home::new();
    assert_says(&home.play("", "drill Leader's tiger white\nquit\n"), "from f5d6c3d3c4f4e6.");
    let said = home.play(&small_book(&home), "drill tigger\ndrill f5a1\ndrill black rose\n");
    for cause in ["No opening has that name", "Cannot drill that", "nothing to ask Black"] {
        assert_says(&said, cause);
    }
}

#[test]
fn a_drill_gives_its_verdict_and_then_every_move_since_the_question() {
    let said = Home::new().play("--screen-reader", "drill white f5\nf4\n");
    let after = said.split_once("not f4").unwrap().1;
    let at = |words| after.find(words).unwrap_or_else(|| panic!("no {words:?} in {said}"));
    assert!(at("White played") < at("Black played") && at("Black played") < at("White to move"));
}
