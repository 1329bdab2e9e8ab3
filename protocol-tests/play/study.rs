//! Variations, the coach and the lessons, on a pipe and a terminal, with and without a screen reader.

use serde_json::Value;

use super::harness::{Home, RunningGame, everywhere};
use super::{DRAW, WIPE_OUT, assert_says, typed};
use crate::support::finish;

const MODES: [&str; 2] = ["", "--screen-reader"];
/// Black has two best moves, and c2 is not one.
const ENDING: &str = "--XOO-OX---OOOX-XXOOOXX-XXXOOXXXOOOOOXX--OOXOXX---OXOX----OOOOO- X";

/// Runs a test in each way that a command can be shown, with a home folder of its own each time.
fn in_every_mode(test: impl Fn(&Home, &dyn Fn(&str) -> RunningGame)) {
    for mode in MODES {
        let home = Home::new();
        test(&home, &|words| RunningGame::on_pipe(home.command(&format!("{words} {mode}"))));
        #[cfg(unix)]
        {
            let home = Home::new();
            test(&home, &|words| {
                RunningGame::on_terminal(home.command(&format!("{words} {mode}")))
            });
        }
    }
}

fn json_lines(home: &Home, words: &str) -> Vec<Value> {
    let run = finish(&mut home.command(words), "");
    assert_eq!(run.status, Some(0), "{run:?}");
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_what_if_leaves_the_game_intact_and_is_kept_with_it() {
    in_every_mode(|home, start| {
        let mut game = start("play --two-players");
        assert_says(
            &game.enter(&format!("{DRAW}\ngoto 2\nc5\nf4\ne3\ncomment （What if?）")),
            "This is a variation.",
        );
        assert_says(&game.enter("return"), "Game over: a draw, 32-32");
        game.enter("save out.pgn\nsave out.sgf");
        drop(game);
        let pgn = finish(&mut home.command("convert games --to pgn"), "");
        assert_eq!((pgn.status, pgn.stdout), (Some(0), home.read("out.pgn")));
        for file in ["out.pgn", "out.sgf", "games/0001.toml"] {
            let said =
                home.play("--screen-reader", format!("load {file}\nvariations\nvariation 1\n"));
            for wanted in
                ["a draw, 32-32", "Variation 1, from move 3: c5 f4 e3", "Comment: （What if?）"]
            {
                assert_says(&said, wanted);
            }
        }
    });
}

#[test]
fn a_game_is_resumed_in_the_variation_where_it_was_left() {
    let home = Home::new();
    home.play("--two-players", typed("f5d6c3") + "goto 1\nf6\n");
    assert_eq!(home.history("--resume", "e6"), "f5f6e6");
    assert_eq!(home.history("--resume", "return"), "f5d6c3");
    assert_eq!(home.history("--resume", "variation 1\nkeep\ngoto 0\nreturn"), "f5f6e6");
}

#[test]
fn load_takes_a_games_number() {
    let home = Home::new();
    home.write("two games.txt", "f5d6\nf5f6\n");
    assert_eq!(home.history("--two-players", "load two games.txt 2"), "f5f6");
    assert_says(
        &home.play("", "load two games.txt game 3\n"),
        "there is no game 3; the last is game 2",
    );
}

#[test]
fn eval_scores_every_move_and_a_hint_has_lines() {
    let home = Home::new();
    let said = home.play("--two-players -l 4", "eval on\nf5\nhint 1\n");
    let scores = said.lines().rfind(|line| line.starts_with("Scores: ")).unwrap();
    assert!(["d6 ", "f6 ", "f4 -"].iter().all(|mv| scores.contains(mv)), "{said}");
    let line = said.lines().find(|line| line.starts_with("Line (")).unwrap();
    assert!(line.split(' ').count() > 4, "{said}");
}

#[test]
fn the_coach_speaks_before_the_reply_and_a_take_back_is_no_variation() {
    everywhere(|_, start| {
        let mut game = start("--coach -l 1 --color black --position f5f6e6f4");
        let said = game.enter("g7\nundo\ne3\n\nvariations\nwhy");
        let (before, after) =
            said.split_once("Coach: g7 lost about").unwrap_or_else(|| panic!("{said}"));
        assert_eq!(before.matches("White played").count(), 1, "{said}");
        assert!(before.contains("(X)") || before.contains("(●)"), "{said}");
        for wanted in [
            "gives up the corner h8",
            "Discs lost are",
            "to take it back",
            "Variation 1, from move 5: g7",
        ] {
            assert_says(after, wanted);
        }
        assert!(after.contains("is best") || after.contains("e3 is as good as"), "{said}");
        assert!(!after.contains("This is a variation"), "{said}");
    });
}

#[test]
fn a_miss_in_a_repertoire_comes_back_first_in_a_later_run() {
    in_every_mode(|home, start| {
        home.write("lines.txt", "f5d6c3d3c4\nf5f6\n");
        let mut drill = start("drill lines.txt");
        drill.press("f5\nc5\nc4\nf6\nquit\n");
        let said = drill.until("right of 4.");
        for wanted in [
            "4 positions",
            "Your repertoire has c3, not c5.",
            "as White?",
            "Again, one that you missed.",
            "3 right of",
        ] {
            assert_says(&said, wanted);
        }
        assert_eq!(drill.end().0, Some(0));

        let mut drill = start("drill lines.txt");
        drill.press("c3\n");
        let said = drill.until("1 right of 1.");
        assert_says(&said, "1 position to ask today");
        assert_says(&said, "You missed this one last time.");
        assert_eq!(drill.end().0, Some(0));
    });
}

#[test]
fn a_changed_move_is_asked_anew_and_a_repertoire_needs_no_tags() {
    let home = Home::new();
    home.write("lines.pgn", "1. f5 d6 (1... f6 2. e6)\n2. c5 *\n");
    assert_says(&home.play("", "drill lines.pgn\nf5\nc5\ne6\n"), "3 right of 3");
    home.write("lines.pgn", "1. f5 d6 (1... f6 2. e6) 2. c3 *\n");
    assert_says(&home.play("", "drill lines.pgn\n"), "1 position to ask today");
}

#[test]
fn the_engine_has_a_word_for_a_poor_line() {
    let home = Home::new();
    home.write("lines.txt", "f5f4\n");
    assert_says(&home.play("", "drill lines.txt\nf4\n"), "The engine thinks f4 is poor");
    let run = finish(&mut home.command("drill lines.txt --as white --opening tiger"), "");
    assert_eq!(
        (run.status, run.stderr.contains("no move to ask about")),
        (Some(1), true),
        "{run:?}"
    );
}

/// Twelve empties from the end of [`DRAW`], with a mistake of the person's after it.
fn play_a_mistake(home: &Home) -> Value {
    let before = &DRAW[..96];
    let analysis = json_lines(home, &format!("analyze {before} --best 30 --json")).pop().unwrap();
    let worst =
        analysis["moves"].as_array().unwrap().last().unwrap()["move"].as_str().unwrap().to_owned();
    let position = analysis["position"].as_str().unwrap();
    home.play("--two-players", format!("{position}\n{worst}\n"));
    analysis
}

#[test]
fn puzzles_come_from_the_games_just_played_and_are_played_out() {
    in_every_mode(|home, start| {
        let analysis = play_a_mistake(home);
        let [puzzle, ..] = &json_lines(home, "puzzles --json")[..] else { panic!("{analysis}") };
        assert_eq!(
            (&puzzle["position"], &puzzle["exact"]),
            (&analysis["position"], &Value::Bool(true))
        );

        let mut puzzles = start("puzzles");
        puzzles.press(format!("{}\n\n", puzzle["played"].as_str().unwrap()));
        assert_says(&puzzles.until("0 right of 1."), &format!("loses {} discs", puzzle["loss"]));
        drop(puzzles);

        let mut puzzles = start("puzzles --count 1");
        puzzles.press(format!("{}\nnext\n", puzzle["solution"][0].as_str().unwrap()));
        let said = puzzles.until("1 right of 1.");
        assert_says(&said, "one that you missed before");
        assert_says(&said, "Now play it out");
    });
}

#[test]
fn every_equally_good_move_is_a_solution() {
    let home = Home::new();
    home.write("game.txt", format!("{ENDING} c2\n"));
    let [puzzle] = &json_lines(&home, "puzzles game.txt --json")[..] else { panic!() };
    let mut solution = puzzle["solution"].as_array().unwrap().clone();
    solution.sort_by_key(Value::to_string);
    assert_eq!((solution, &puzzle["loss"]), (vec!["b2".into(), "f1".into()], &6.into()));
}

#[test]
fn the_tutorial_can_be_played_to_its_end() {
    in_every_mode(|_, start| {
        let mut tutorial = start("tutorial");
        tutorial.press("f5\n\ne5\n\nc1\n\nf5\na1\n\nf4\n\ne6\n\nd1\n\ne8\n\n");
        assert_says(&tutorial.until("7 right of 8."), "That is no corner.");
        assert_eq!(tutorial.end().0, Some(0));
    });
}

#[test]
fn adaptive_follows_the_results_from_run_to_run_and_stats_count_them() {
    let home = Home::new();
    for (level, next) in [("novice2", "novice1"), ("novice1", "dawn")] {
        let said = home.play("-l adaptive", "f5\nresign\n");
        assert_says(&said, &format!("against {level} (adaptive)"));
        assert_says(&said, &format!("Your next game is against {next}."));
    }
    // The person moves for the machine here, so the win is not rated.
    assert!(
        !home
            .play("-l adaptive", format!("d3\ngoto 1\n{}\n", &WIPE_OUT[2..]))
            .contains("next game")
    );
    let [stats] = &json_lines(&home, "stats --json -l 1")[..] else { panic!() };
    assert_eq!([&stats["wins"], &stats["losses"], &stats["rating"]["games"]], [1, 2, 2]);
}
