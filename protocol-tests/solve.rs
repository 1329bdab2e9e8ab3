//! `solve` and `analyze`.

use antumbra::board::{Position, Simd};
use serde_json::{Value, json};

use crate::dialogue::Dialogue;
#[cfg(unix)]
use crate::play::harness::RunningGame;
use crate::reports::{DRAWN, LATE_PASS, WIPE_OUT, list, objects, report};
use crate::support::{antumbra, run};

const BLACK_PASSES: &str = "OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X";
const WHITE_PASSES: &str =
    "f5d6c3d3c4f4f6f3e3b4c5c6e6e2e7d2f1d7a3a4b3g6a5a2a1f2g5f7b2c2b5e1b1g1c1h4g3b6d1h2h1g2h3";
const TRAP: &str = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXXX";

fn solve(position: &str, options: &[&str]) -> Value {
    report(&[&["solve", "--position", position], options].concat())
}

fn answer(solved: &Value) -> Value {
    json!([solved["move"], solved["score"], solved["exact"]])
}

fn board(text: &str) -> Position {
    antumbra::record::parse(text).unwrap().game.position()
}

/// The final score of a line, for the side that starts it.
fn replayed(start: Position, line: &Value) -> i32 {
    let moves = list(line).iter().map(|mv| mv.as_str().unwrap().parse().unwrap());
    let end = moves.fold(start, |position, mv| position.play(mv).unwrap());
    end.with_side_to_move(start.side_to_move()).final_score().unwrap().get()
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
fn listed_scores_are_checked() {
    for (scores, options, status) in [
        ("H8:-6;", &[][..], 0),
        ("H8:-4;", &[], 1),
        ("H8:-8;", &[], 1),
        ("H8:-6; G8:+2;", &[], 1),
        ("H8:-6; G8:-64;", &["--all-moves"], 1),
        ("G8:-64;", &[], 1),
        ("H8:+6;", &["--wld"], 1),
        ("H8:-6;", &["--wld"], 0),
    ] {
        let done = run(&[&["solve", "-"], options].concat(), listed(56, scores));
        assert_eq!(done.status, Some(status), "{scores} {done:?}");
        assert_eq!(done.stderr.contains("mismatch: stdin: position 1"), status == 1, "{done:?}");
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
    let grade = "Best move in 100.0% of 1, mean loss 0.00 discs, mean score error ";
    let printed = done.stderr.split(grade).nth(1).unwrap().trim_end_matches(" discs\n");
    assert!((printed.parse::<f64>().unwrap() - error).abs() < 0.011, "{done:?}");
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
fn a_forced_pass_is_solved_through() {
    assert_eq!(answer(&solve(WHITE_PASSES, &[])), json!(["pass", -60, true]));
    let after_the_pass = solve(&format!("{WHITE_PASSES}g4"), &[]);
    assert!(after_the_pass["position"].as_str().unwrap().ends_with(" O"));
}

#[test]
fn every_move_gets_its_exact_score_and_a_line_that_reaches_it() {
    let solved = solve(TRAP, &["--all-moves", "--hash", "1"]);
    let moves = list(&solved["moves"]);
    let top = Value::from_iter(moves[..3].iter().map(answer));
    assert_eq!(top, json!([["g7", 32, true], ["b2", 28, true], ["e7", 22, true]]));
    assert_eq!(moves.len(), board(TRAP).legal_squares().len());
    for line in moves {
        assert_eq!(line["score"], replayed(board(TRAP), &line["pv"]), "{line}");
    }
}

#[test]
fn win_loss_draw_claims_no_margin() {
    let won = solve(TRAP, &["--wld"]);
    assert_eq!(json!([won["score"], won["exact"], won["outcome"]]), json!([1, false, "win"]));
    let drawn = solve(&DRAWN[..88], &["--wld"]);
    assert_eq!(json!([drawn["score"], drawn["exact"], drawn["outcome"]]), json!([0, true, "draw"]));
}

#[test]
fn old_table_entries_change_no_exact_score() {
    let game = "c4e3f5e6f6c5c3c6d3d2e2b3e1f4f3f2f1c2b1g3g4d6g5h4h5h3h2h6h7g6b4a3b5g2f7f8";
    let steps = ["c7a5", "c7", "", "c7", ""].map(|moves| board(&format!("{game}{moves}")));
    let boards = steps.map(|position| position.to_string()).join("\n");
    let solved = objects(&run(&["solve", "-", "--json", "-t", "1", "--hash", "64"], boards));
    assert_eq!(solved.len(), steps.len());
    for (solved, (position, fresh)) in solved.iter().zip(steps.into_iter().zip([-2, 2, -2, 2, -2]))
    {
        assert_eq!(json!([solved["score"], solved["exact"]]), json!([fresh, true]));
        assert_eq!(replayed(position, &solved["pv"]), fresh);
    }
}

#[test]
fn every_instruction_set_searches_the_same_tree() {
    let position = "--XO-O----XOOO--OOXXOOX--OOOXOO---OXOXXX-XXXXX----OXX-----X----- O";
    let search = |path| {
        let args =
            ["solve", "--position", position, "-l", "10", "-t", "1", "--json", "--simd", path];
        let found = objects(&run(&args, "")).pop().unwrap();
        json!([answer(&found), found["nodes"]])
    };
    let portable = search("portable");
    for path in ["auto", "avx512", "avx2", "neon"] {
        if path.parse::<Simd>().is_ok() {
            assert_eq!(search(path), portable, "{path}");
        }
    }
}

#[test]
fn each_answer_comes_before_the_next_question_and_says_which_it_is() {
    for threads in ["1", "2"] {
        let mut command = antumbra(&["solve", "-", "-l", "4", "--json", "-t", threads]);
        let mut solver = Dialogue::with(&mut command);
        for (question, index) in [(TRAP, 1), ("f5d6\n", 2), ("f5a1\n\nf5f6\n", 4), (TRAP, 5)] {
            solver.send(question);
            let answer: Value = serde_json::from_str(&solver.until(|_| true)[0]).unwrap();
            assert_eq!((&answer["index"], &answer["file"]), (&json!(index), &json!("stdin")));
        }
    }
}

#[test]
fn a_position_may_be_the_name_of_an_opening() {
    let tiger = board("f5d6c3d3c4").to_string();
    assert_eq!(solve("Tiger", &["-l", "1"])["position"], tiger);
    assert_eq!(report(&["analyze", "tiger", "-l", "1"])["position"], tiger);
    assert_eq!(run(&["convert", "tiger", "--to", "obf"], "").stdout, tiger + ";\n");
}

#[test]
fn analyze_may_prove_only_the_outcome() {
    let last = objects(&run(&["analyze", TRAP, "--wld", "--json"], "")).pop().unwrap();
    assert_eq!((&last["outcome"], &last["exact"]), (&json!("win"), &json!(false)));
}

#[test]
fn a_level_that_only_plays_is_not_replaced_in_silence() {
    for command in [&["solve", "--position"][..], &["analyze"], &["review"]] {
        let warns = |level| {
            let done = run(&[command, &["f5d6", "--nodes", "100", "-l", level]].concat(), "");
            done.status == Some(0) && done.stderr.contains("searching as eclipse")
        };
        assert_eq!(["skill3", "dawn", "eclipse", "3"].map(warns), [true, true, false, false]);
    }
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_lines_that_fit_it() {
    for command in [&["solve", "--all-moves", "--position"][..], &["analyze"]] {
        let (_, shown) = RunningGame::on_terminal(antumbra(&[command, &[TRAP]].concat())).end();
        let rows = Vec::from_iter(shown.split(['\r', '\n']).filter(|row| !row.contains('\x1b')));
        assert!(rows.iter().all(|row| row.chars().count() <= 80), "{shown}");
        assert!(rows.iter().any(|row| row.starts_with(&" ".repeat(48))), "{shown}");
    }
}

#[cfg(unix)]
#[test]
fn the_count_of_nodes_moves_within_an_iteration() {
    let mut command = antumbra(&["solve", "--position", "f5d6", "-t", "1"]);
    command.env("TERM", "xterm");
    let (mut running, mut last) =
        (RunningGame::on_terminal(command), [String::new(), String::new()]);
    // Until a frame has other nodes than the last, beside the same result.
    loop {
        running.until("| ");
        let frame = [running.until(" nodes | "), running.until("\r")];
        if frame[0] != last[0] && frame[1].trim() == last[1].trim() {
            break;
        }
        last = frame;
    }
}

#[test]
fn analyze_shows_each_depth_once_up_to_its_level() {
    let done = run(&["analyze", "f5", "d6", "-l", "6", "--best", "2", "--json", "-t", "1"], "");
    let found = objects(&done);
    let depths: Vec<_> = found.iter().map(|it| it["depth"].as_u64().unwrap()).collect();
    assert!(depths.len() > 2 && depths.is_sorted_by(|a, b| a < b), "{depths:?}");
    assert_eq!(depths.last(), Some(&6));
    assert!(found.iter().all(|it| list(&it["moves"]).len() == 2 && it["exact"] == false));
}

#[cfg(unix)]
#[test]
fn the_top_level_shows_progress_and_stops_on_ctrl_c() {
    let stopped = crate::reports::interrupt(&["analyze", "f5d6", "-t", "1"], "", "\n    4  ");
    assert_eq!(stopped.status, Some(0), "{stopped:?}");
}

#[cfg(unix)]
#[test]
fn a_hopeless_solve_warns_and_ctrl_c_prints_what_is_known() {
    let args = ["solve", "--position", "f5d6", "--json", "-t", "1"];
    let stopped = crate::reports::interrupt(&args, "", "antumbra analyze");
    let known = &objects(&stopped)[0];
    assert_eq!((stopped.status, &known["exact"]), (Some(130), &json!(false)));
    board(&format!("f5d6{}", known["move"].as_str().unwrap()));
}

#[test]
fn a_worse_move_counts_against_the_grade() {
    let chosen = solve("start", &["-l", "1"])["move"].as_str().unwrap().to_owned();
    let list = |worse: &str| {
        let scores = ["c4", "d3", "e6", "f5"]
            .map(|mv| format!("{mv}:{};", if mv == worse { -6 } else { 0 }));
        format!("{}; {}\n", Position::START, scores.concat())
    };
    let done = run(&["solve", "-", "-l", "1", "-t", "1"], list(&chosen) + &list(""));
    assert!(done.stderr.contains("50.0% of 2, mean loss 3.00 discs"), "{done:?}");
}

#[test]
fn the_value_that_wthor_stores_is_checked() {
    let code = |square: &[u8]| 10 * (square[1] - b'0') + square[0] - b'a' + 1;
    let moves: Vec<_> = format!("{LATE_PASS}b2").as_bytes().chunks(2).map(code).collect();
    let header = [20, 26, 1, 1, 1, 0, 0, 0, 0, 0, 0xea, 7, 8, 0, 4, 0];
    for (in_theory, status) in [(29, 0), (30, 1)] {
        let file = [&header[..], &[0, 0, 0, 0, 0, 0, 29, in_theory], &moves].concat();
        let done = run(&["solve", "-", "--empties", "4"], file);
        assert_eq!(done.status, Some(status), "{done:?}");
        assert_eq!(done.stderr.contains("stored as -4, but proven -6"), status == 1, "{done:?}");
    }
}
