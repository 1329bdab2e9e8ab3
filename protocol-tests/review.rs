//! `review`, in the terminal and as JSON.

use std::fs;

use serde_json::{Value, json};

use crate::reports::{DRAWN, LATE_PASS, WIPE_OUT, list, objects, report};
use crate::support::{Run, antumbra, finish, run};

fn quick(options: &[&str], input: &str) -> Run {
    run(&[&["review", "-l", "1"], options].concat(), input)
}

fn ggf(black: &str, white: &str, moves: &str) -> String {
    let mut record = antumbra::record::parse(moves).unwrap();
    record.players = [black, white].map(|name| Some(name.to_owned()));
    antumbra::record::Format::Ggf.text(&record)
}

fn column(values: &[Value], key: &str) -> Value {
    values.iter().map(|value| value[key].clone()).collect()
}

#[test]
fn the_best_move_loses_nothing_and_no_move_gains() {
    for limit in [["-l", "3"], ["--nodes", "1"], ["--move-time", "0.001"]] {
        let review = report(&[&["review", DRAWN], &limit[..]].concat());
        assert_eq!(list(&review["moves"]).len(), 60, "{limit:?}");
        for entry in list(&review["moves"]) {
            let loss = entry["loss"].as_f64().unwrap();
            assert!(loss >= 0.0 && (loss == 0.0) == (entry["move"] == entry["best"]), "{entry}");
        }
    }
}

#[test]
fn exact_losses_add_up_to_the_result_across_a_pass() {
    let game = format!("{LATE_PASS}b2");
    let review = report(&["review", &game, "--exact", "10", "-l", "1", "--skip", "50"]);
    let moves = list(&review["moves"]);
    assert_eq!(column(moves, "number"), Value::from_iter(51..=60));
    assert_eq!(column(&moves[8..], "color"), json!(["black", "black"]));
    assert_eq!(json!([moves[9]["score"], review["result"]]), json!([-6, "29-35"]));
    for pair in moves.windows(2) {
        let sign = if pair[1]["color"] == "black" { 1 } else { -1 };
        let expected =
            pair[0]["score"].as_i64().unwrap() - sign * pair[1]["loss"].as_i64().unwrap();
        assert_eq!(json!([pair[1]["score"], pair[1]["exact"]]), json!([expected, true]));
    }
}

#[test]
fn a_thrown_ending_is_named_with_its_better_line() {
    let start = &DRAWN[..2 * 52];
    let solved = report(&["solve", "--position", start, "--all-moves"]);
    let worst = list(&solved["moves"]).last().unwrap();
    let (blunder, loss) = (worst["move"].as_str().unwrap(), -worst["score"].as_i64().unwrap());
    let game = format!("{start}{blunder}");
    let text = quick(&[&game, "--skip", "51", "--exact", "10"], "").stdout;
    for expected in [
        format!("Black lost {loss} discs in 1 move."),
        format!("move 53, Black's {blunder} lost {loss};"),
        format!("a lead for White, never changed after move 53, Black's {blunder}."),
        format!("{loss}  exact  {}", solved["move"].as_str().unwrap()),
        "White  +2  #".to_owned(),
    ] {
        assert!(text.contains(&expected), "{expected}\n{text}");
    }
}

#[test]
fn a_wipe_out_is_a_win_for_black() {
    let review = report(&["review", WIPE_OUT, "-l", "2"]);
    assert_eq!(json!([review["moves"][8]["score"], review["result"]]), json!([64, "64-0"]));
}

#[test]
fn given_moves_are_skipped_only_when_a_tag_or_an_option_says_so() {
    let moves = "1. f5 d6 2. c4 d3 3. c3 f4 4. f6 g5 5. e6";
    let count = |options: &[&str], input: &str| {
        list(&objects(&quick(&[&["-", "--json"], options].concat(), input))[0]["moves"]).len()
    };
    let tagged = format!("[Variant \"xot\"]\n\n{moves}");
    assert_eq!([count(&[], moves), count(&["--skip", "3"], moves)], [9, 6]);
    assert_eq!([count(&[], &tagged), count(&["--skip", "0"], &tagged)], [1, 9]);
    assert_eq!(count(&["--skip", "99"], moves), 0);
}

#[test]
fn games_are_picked_by_number_and_by_player() {
    let pairs = [("Ann Lee", "Bo"), ("Joanna", "Bo"), ("Cy", "LEE, Ann")];
    let games = pairs.map(|(black, white)| ggf(black, white, "f5d6")).concat();
    let picked = |options: &[&str]| {
        let done = quick(&[&["-", "--json"], options].concat(), &games);
        (done.status, column(&objects(&done), "game"))
    };
    assert_eq!(picked(&["--game", "2"]), (Some(0), json!([2])));
    assert_eq!(picked(&["--player", "ann"]), (Some(0), json!([1, 3])));
    assert_eq!(picked(&["--player", "Lee Ann"]), (Some(0), json!([1, 3])));
    assert_eq!(picked(&["--game", "4"]), (Some(1), json!([])));
    assert_eq!(picked(&["--player", "Di"]), (Some(1), json!([])));
}

#[test]
fn a_folder_is_reviewed_in_order_despite_a_bad_game() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.txt"), format!("{DRAWN}\nf5d6a1\n{WIPE_OUT}\n")).unwrap();
    fs::write(folder.path().join("b.ggf"), ggf("Ann", "Bo", LATE_PASS)).unwrap();
    let [alone, together] =
        ["1", "3"].map(|n| quick(&[folder.path().to_str().unwrap(), "--json", "-t", n], ""));
    assert_eq!(alone.stdout, together.stdout);
    assert_eq!(column(&objects(&together), "game"), json!([1, 3, 1]));
    assert_eq!(together.status, Some(1));
    assert!(together.stderr.contains("a.txt:2: game 2, move 3"), "{together:?}");
}

#[test]
fn many_games_end_with_averages_by_phase() {
    let games = ggf("Ann", "Bo", DRAWN) + &ggf("Ann", "Cy", WIPE_OUT);
    let reviews = objects(&quick(&["-", "--json"], &games));
    let moves = reviews.iter().flat_map(|review| list(&review["moves"]));
    let opening = moves.filter(|it| it["color"] == "black" && it["phase"] == "opening");
    let losses: Vec<_> = opening.map(|it| it["loss"].as_f64().unwrap()).collect();
    assert_eq!(losses.len(), 15);

    let text = quick(&["-"], &games).stdout;
    let rows: Vec<Vec<_>> =
        text.lines().rev().map(|row| row.split_whitespace().collect()).collect();
    let (ann, cy) = (&rows[2], &rows[0]);
    assert_eq!([ann[0], ann[4], cy[0], cy[2], cy[4]], ["2", "Ann", "1", "-", "Cy"]);
    assert!((ann[1].parse::<f64>().unwrap() - losses.iter().sum::<f64>() / 15.0).abs() < 0.011);
}

#[test]
fn last_reviews_the_game_that_was_just_played() {
    let home = tempfile::tempdir().unwrap();
    let at_home =
        |args: &[&str], input| finish(antumbra(args).env("ANTUMBRA_HOME", home.path()), input);
    let review = ["review", "--last", "-l", "1", "--json"];
    assert_eq!(at_home(&review, "").status, Some(1));
    at_home(&["play", "-l", "dawn"], "e6\n");
    let reviewed = &objects(&at_home(&review, ""))[0];
    assert_eq!(column(list(&reviewed["moves"]), "color"), json!(["black", "white"]));
    assert_eq!(reviewed["moves"][0]["move"], "e6");
}

#[test]
fn moves_need_no_quotes() {
    assert_eq!(
        list(&report(&["review", "1.", "f5", "d6", "2.", "c3", "-l", "1"])["moves"]).len(),
        3
    );
}

#[test]
fn names_cannot_steer_the_terminal() {
    let game = "(;GM[Othello]PB[Ann\x1b\x07]PW[Bo\u{202e}]TY[8]B[f5];)\n";
    let text = quick(&["-"], &game.repeat(2)).stdout;
    assert!(text.contains("Ann") && !text.contains(['\x1b', '\x07', '\u{202e}']), "{text:?}");
}

#[test]
fn the_page_never_replaces_a_game_and_a_bad_place_is_refused_first() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("game.txt");
    fs::write(&game, WIPE_OUT).unwrap();
    let xml = folder.path().join("games.xml");
    fs::write(&xml, "<games/>").unwrap();
    for out in [&game, &xml, folder.path(), &folder.path().join("missing/page.html")] {
        let refused = quick(&["f5", "--html", out.to_str().unwrap()], "");
        assert_eq!((refused.status, refused.stdout.as_str()), (Some(1), ""), "{refused:?}");
    }
    assert_eq!(fs::read_to_string(game).unwrap(), WIPE_OUT);
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_finished_games_even_while_input_is_awaited() {
    let folder = tempfile::tempdir().unwrap();
    let (game, page) = (folder.path().join("game.txt"), folder.path().join("page.html"));
    fs::write(&game, WIPE_OUT).unwrap();
    let [game, out] = [&game, &page].map(|path| path.to_str().unwrap());
    let args = ["review", game, "-", "-l", "1", "-t", "1", "--html", out];
    assert_eq!(crate::reports::interrupt(&args, "", "64-0").status, Some(130));
    assert!(fs::read_to_string(page).unwrap().contains("64-0"));
}

#[test]
fn a_drawn_ending_is_exactly_even_from_move_42() {
    let review = report(&["review", DRAWN, "--skip", "38"]);
    let moves = list(&review["moves"]);
    assert_eq!(column(moves, "exact"), json!(vec![true; 22]));
    assert_eq!(column(&moves[3..], "score"), json!(vec![0; 19]));
}

#[test]
fn no_first_move_is_worse_than_another() {
    for first in ["f5", "e6", "d3", "c4"] {
        let entry = &report(&["review", first, "-l", "10"])["moves"][0];
        assert_eq!(json!([entry["best"], entry["loss"].as_f64()]), json!([first, 0.0]));
    }
    let start = report(&["analyze", "start", "--best", "4", "-l", "10"]);
    assert_eq!(column(list(&start["moves"]), "score"), json!(vec![&start["score"]; 4]));
    for line in list(&start["moves"]) {
        let pv = String::from_iter(list(&line["pv"]).iter().filter_map(Value::as_str));
        assert!(antumbra::record::parse(&pv).is_ok() && line["pv"][0] == line["move"], "{line}");
    }
}

#[test]
fn a_file_is_named_as_a_file_whatever_it_is_called() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["latest", "stdin", "argument"] {
        fs::write(folder.path().join(name), WIPE_OUT).unwrap();
        let text = finish(antumbra(&["review", name, "-l", "1"]).current_dir(&folder), "").stdout;
        assert!(text.contains(&format!("game 1 of {name}\n")), "{text}");
    }
}

/// Every beginning of two games, from 10 moves on.
fn unfinished_games() -> String {
    let starts =
        |game: &'static str| (10..45).map(move |moves| format!("{}\n\n", &game[..2 * moves]));
    starts(DRAWN).chain(starts(LATE_PASS)).collect()
}

#[test]
fn only_a_move_with_a_loss_is_said_to_have_settled_the_game() {
    let reviews = objects(&quick(&["-", "--json"], &unfinished_games()));
    let blamed = reviews.iter().filter_map(|review| {
        Some(&review["moves"][review["decided_after"].as_u64()? as usize - 1])
    });
    let losses = Vec::from_iter(blamed.map(|entry| entry["loss"].as_f64().unwrap()));
    assert!(!losses.is_empty() && losses.iter().all(|&loss| loss > 0.0), "{losses:?}");
}

#[test]
fn a_total_is_the_sum_of_the_losses_as_they_are_printed() {
    let hundredths = |value: &Value| (value.as_f64().unwrap() * 100.0).round() as i64;
    for review in objects(&quick(&["-", "--json"], &unfinished_games())) {
        for color in ["black", "white"] {
            let moves = list(&review["moves"]).iter().filter(|entry| entry["color"] == color);
            let sum: i64 = moves.map(|entry| hundredths(&entry["loss"])).sum();
            assert_eq!(hundredths(&review[color]["loss"]), sum);
        }
    }
}

#[test]
fn a_total_has_no_ceiling() {
    // Each side plays its worst move, over and over.
    let mut game = DRAWN[..2 * 20].to_owned();
    while let Some(worst) =
        list(&report(&["solve", "--position", &game, "--all-moves", "-l", "2"])["moves"]).last()
    {
        game += worst["move"].as_str().unwrap();
    }
    let review = report(&["review", &game, "-l", "2"]);
    let sum: f64 = list(&review["moves"]).iter().map(|it| it["loss"].as_f64().unwrap()).sum();
    let totals = ["black", "white"].map(|color| review[color]["loss"].as_f64().unwrap());
    assert!(sum > 256.0 && (totals[0] + totals[1] - sum).abs() < 0.001, "{totals:?} {sum}");
}

#[test]
fn an_early_end_is_explained() {
    let text = quick(&[WIPE_OUT], "").stdout;
    assert!(text.contains("White was wiped out, 13-0. The winner gets the 51 empty squares."));
    assert!(!quick(&[DRAWN], "").stdout.contains("empty square"));
}

#[test]
fn a_large_loss_just_before_the_exact_moves_is_found_and_proven() {
    // Each legal move is played in turn at 15 empties, one more than the review is asked to solve.
    let mut proven = 0;
    for start in [&DRAWN[..90], &LATE_PASS[..90]] {
        let solved = report(&["solve", "--position", start, "--all-moves"]);
        for line in list(&solved["moves"]) {
            let loss = solved["score"].as_i64().unwrap() - line["score"].as_i64().unwrap();
            let game = format!("{start}{}", line["move"].as_str().unwrap());
            let review = report(&["review", &game, "-l", "4", "--exact", "14", "--skip", "45"]);
            if loss >= 6 {
                let entry = &review["moves"][0];
                assert_eq!(json!([entry["loss"], entry["exact"]]), json!([loss, true]), "{game}");
                proven += 1;
            }
        }
    }
    assert!(proven > 2, "{proven}");
}
