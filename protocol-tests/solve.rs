//! `solve` and `analyze`.

use antumbra::board::Position;
use serde_json::{Value, json};

use crate::reports::{DRAWN, LATE_PASS, WIPE_OUT, list, objects, report};
use crate::support::run;

const BLACK_PASSES: &str = "OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X";

fn solve(position: &str, options: &[&str]) -> Value {
    report(&[&["solve", "--position", position], options].concat())
}

fn answer(solved: &Value) -> Value {
    json!([solved["move"], solved["score"], solved["exact"]])
}

fn board(text: &str) -> Position {
    antumbra::record::parse(text).unwrap().game.position()
}

/// A line of OBF for the position after some moves of a game.
fn listed(moves: usize, scores: &str) -> String {
    format!("{}; {scores}\n", board(&LATE_PASS[..2 * moves]))
}

#[test]
fn passes_and_finished_games_have_their_scores() {
    assert_eq!(answer(&solve(BLACK_PASSES, &[])), json!(["pass", -48, true]));
    assert_eq!(answer(&solve(&LATE_PASS[..112], &[])), json!(["h8", -6, true]));
    assert_eq!(answer(&solve(LATE_PASS, &[])), json!(["pass", 6, true]));
    let over = solve(WIPE_OUT, &["--all-moves"]);
    assert_eq!(answer(&over), json!([null, -64, true]));
    assert_eq!((&over["pv"], &over["moves"]), (&json!([]), &json!([])));
}

#[test]
fn a_board_that_begins_with_hyphens_is_a_value() {
    let start = Position::START.to_string();
    let (squares, side) = start.split_once(' ').unwrap();
    assert_eq!(solve(&start, &["-l", "1"])["position"], start);
    assert_eq!(report(&["analyze", &start, "-l", "1"])["position"], start);
    assert_eq!(report(&["analyze", "-l", "1", squares, side])["position"], start);
    assert_eq!(run(&["analyze", "--bogus"], "").status, Some(2));
}

#[test]
fn a_needless_pass_is_refused_by_its_number() {
    for args in [&["solve", "--position", "f5pad6"][..], &["analyze", "f5pad6"]] {
        let refused = run(args, "");
        assert_eq!((refused.status, refused.stdout.as_str()), (Some(1), ""));
        assert!(refused.stderr.contains("move 2"), "{refused:?}");
    }
}

#[test]
fn a_list_may_leave_out_the_best_move() {
    let solved = solve(&LATE_PASS[..104], &["--all-moves"]);
    let worst = list(&solved["moves"]).last().unwrap();
    assert_ne!(worst["score"], solved["score"]);
    let scores = format!("{}:{};", worst["move"].as_str().unwrap(), worst["score"]);
    assert_eq!(run(&["solve", "-"], listed(52, &scores)).status, Some(0));
}

#[test]
fn an_estimate_is_graded_and_never_a_mismatch() {
    let scores = "C4:+40; D3:+40; E6:+40; F5:+40;";
    let done = run(&["solve", "-", "-l", "1", "--json"], format!("{}; {scores}", Position::START));
    let solved = &objects(&done)[0];
    assert_eq!((done.status, &solved["exact"]), (Some(0), &json!(false)));
    let error = 40.0 - solved["score"].as_f64().unwrap();
    let grade = format!("100.0% of 1, mean loss 0.00 discs, mean score error {error:.1}");
    // The last digit is left out, since it may have been rounded twice.
    assert!(done.stderr.contains(&grade[..grade.len() - 2]), "{done:?}");
}

#[test]
fn many_positions_keep_their_order_and_a_bad_one_stops_nothing() {
    let games = [DRAWN, LATE_PASS].map(|game| (50..59).map(move |moves| board(&game[..2 * moves])));
    let positions: Vec<_> = games.into_iter().flatten().cycle().take(400).collect();
    let lines: String = positions.iter().map(|position| format!("{position}\n")).collect();
    let answers = ["1", "4"].map(|threads| {
        let done = run(&["solve", "-", "--json", "-t", threads], format!("f5a1\n{lines}"));
        assert_eq!(done.status, Some(1));
        assert!(done.stderr.contains("game 1, move 2") && done.stderr.contains("400 positions"));
        let solved = objects(&done);
        assert!(
            solved.iter().map(|it| board(it["position"].as_str().unwrap())).eq(positions.clone())
        );
        Vec::from_iter(solved.iter().map(|it| it["score"].clone()))
    });
    assert_eq!(answers[0], answers[1]);
}

#[test]
fn a_game_can_be_solved_at_a_number_of_empties() {
    let solved = solve(LATE_PASS, &["--empties", "4"]);
    assert_eq!(answer(&solved), json!(["h8", -6, true]));
    let short = run(&["solve", "f5d6", "--empties", "4"], "");
    assert!(short.status == Some(1) && short.stderr.contains("4 empties"), "{short:?}");
}

#[test]
fn the_lowest_levels_give_legal_moves() {
    for level in ["dawn", "dusk", "1", "2"] {
        let found = report(&["analyze", "f5", "--best", "9", "-l", level, "--nodes", "20000"]);
        let mut moves: Vec<_> =
            list(&found["moves"]).iter().map(|it| it["move"].as_str()).collect();
        moves.sort();
        assert_eq!(moves, ["d6", "f4", "f6"].map(Some), "{level}");
    }
}

#[test]
fn every_instruction_set_searches_the_same_tree() {
    let position = "--XO-O----XOOO--OOXXOOX--OOOXOO---OXOXXX-XXXXX----OXX-----X----- O";
    let search = |path| {
        let args =
            ["solve", "--position", position, "-l", "10", "-t", "1", "--json", "--simd", path];
        objects(&run(&args, "")).pop().map(|found| json!([answer(&found), found["nodes"]]))
    };
    let portable = search("portable").unwrap();
    assert_eq!(search("auto").as_ref(), Some(&portable));
    for found in ["avx512", "avx2", "neon"].into_iter().filter_map(search) {
        assert_eq!(found, portable);
    }
}
