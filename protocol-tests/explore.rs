//! `explore`, `stats`, and the filters that they share with `review` and `convert`.

use serde_json::{Value, json};

use crate::play::harness::Home;
use crate::support::{Run, finish};

/// Black, White, the date, the event, the moves and Black's discs. The second is the first in a
/// mirror, and the third transposes into them.
const GAMES: [(&str, &str, &str, &str, &str, u32); 5] = [
    ("Ann North", "Bo South", "2024.03.11", "Spring Cup", "f5 d6 c3 d3 c4 f4", 40),
    ("Ann North", "Cy East", "2024.06.01", "Summer Cup", "d3 c5 f6 f5 e6 e3", 32),
    ("Bo South", "Ann North", "2025.01.05", "Winter Open", "f5 d6 c4 d3 c3 b3", 20),
    ("Cy East", "Ann North", "2025.02.05", "Winter Open", "f5 f4 e3", 50),
    ("Cy North", "Ann North", "2025.03.05", "Spring Cup", "f5 f4 e3", 44),
];

fn run(words: &str) -> Run {
    let home = Home::new();
    let pgn = GAMES.map(|(black, white, date, event, moves, discs)| {
        let tags = [("Event", event), ("Date", date), ("Black", black), ("White", white)];
        let tags = tags.map(|(name, value)| format!("[{name} \"{value}\"]\n")).concat();
        format!("{tags}[Result \"{discs}-{}\"]\n\n{moves}\n\n", 64 - discs)
    });
    home.write("games.pgn", pgn.concat());
    finish(&mut home.command(words), "")
}

fn object(words: &str) -> Value {
    let run = run(words);
    serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"))
}

fn counts(branch: &Value) -> Value {
    ["move", "games", "wins", "draws", "losses", "margin"].map(|key| branch[key].clone()).into()
}

#[test]
fn the_tree_merges_symmetries_and_transpositions() {
    let tree = object("explore games.pgn --json");
    let first = &tree["moves"][0];
    assert_eq!((&tree["games"], counts(first)), (&json!(5), json!(["f5", 5, 3, 1, 1, 10.4])));
    assert_eq!(counts(&first["moves"][0]), json!(["d6", 3, 1, 1, 1, 2.67]));
    assert_eq!(first["moves"][0]["name"], "Perpendicular");
    assert!(first["moves"][1]["score"].as_f64().unwrap() < -3.0);

    let tiger = object("explore games.pgn --json --line tiger --plies 1");
    assert_eq!(
        (&tiger["games"], counts(&tiger["moves"][0])),
        (&json!(3), json!(["f4", 2, 0, 1, 1, -8.0]))
    );
    assert_eq!(run("explore games.pgn --line tiger --list").stdout.lines().count(), 3);
}

#[test]
fn a_report_gives_each_colour_and_the_mistakes_that_are_repeated() {
    let report = object("explore games.pgn --json --player ann -l 4");
    assert_eq!(
        [&report["black"]["games"], &report["white"]["games"], &report["white"]["wins"]],
        [2, 3, 1]
    );
    let mistake = &report["white"]["mistakes"][0];
    assert_eq!(
        (&mistake["line"], &mistake["move"], &mistake["games"]),
        (&json!(["f5"]), &json!("f4"), &json!(2))
    );
    for mode in ["", "--screen-reader"] {
        let said = run(&format!("explore games.pgn --player ann -l 4 {mode}")).stdout;
        assert!(
            said.contains("Ann North as White: 3 games, 1 won, 0 drawn, 2 lost (33%)"),
            "{said}"
        );
        assert!(said.contains("Plays f4 (2 times)"), "{said}");
        assert_eq!(said.contains("Points Margin"), mode.is_empty());
    }
}

#[cfg(unix)]
#[test]
fn reports_fit_a_terminal() {
    use crate::play::harness::RunningGame;
    for words in ["explore --player ann --plies 20", "stats"] {
        let home = Home::new();
        home.write("games.pgn", run("convert games.pgn --to pgn").stdout);
        let (status, shown) =
            RunningGame::on_terminal(home.command(&format!("{words} -l 2 games.pgn"))).end();
        let shown = anstream::adapter::strip_str(&shown).to_string();
        assert_eq!(status, Some(0));
        assert!(
            shown.contains("Points Margin")
                && shown.split(['\r', '\n']).all(|line| line.chars().count() <= 80),
            "{shown}"
        );
    }
}

#[test]
fn a_name_that_matches_nobody_or_several_says_so() {
    for command in
        ["explore", "convert --to pgn", "review -l 1", "stats -l 1", "puzzles --json", "drill"]
    {
        let run = run(&format!("{command} games.pgn --player nroth"));
        assert_eq!(run.status, Some(1), "{run:?}");
        assert!(run.stderr.contains("did you mean `Ann North` or `Cy North`?"), "{run:?}");
    }
    assert!(
        run("convert games.pgn --to pgn --player north")
            .stderr
            .contains("`north` matches 2 players")
    );
    assert!(
        run("explore games.pgn --players").stdout.lines().nth(1).unwrap().ends_with("Ann North")
    );
}

#[test]
fn each_filter_chooses_its_games() {
    for (filter, wanted) in [
        ("--player ann --as white", "345"),
        ("--player ann --opponent east", "24"),
        ("--opponent south --as black", "1"),
        ("--since 2024-06-01 --until 2025-01", "23"),
        ("--until 2024", "12"),
        ("--event cup", "125"),
        ("--opening tiger", "123"),
        ("--opening d3e3", "45"),
    ] {
        let listed = run(&format!("explore games.pgn --list --json {filter}")).stdout;
        let number = |line| serde_json::from_str::<Value>(line).unwrap()["game"].to_string();
        assert_eq!(listed.lines().map(number).collect::<String>(), wanted, "{filter}");
        assert_eq!(
            run(&format!("convert games.pgn --to transcript {filter}")).stdout.lines().count(),
            wanted.len()
        );
    }
    let day_first = crate::support::run(
        &["convert", "-", "--to", "pgn", "--since", "2024"],
        "date,moves\n25/03/2024,f5f6\n",
    );
    assert!(day_first.stderr.contains("such as `25/03/2024` are left out"), "{day_first:?}");
    assert_eq!(run("explore games.pgn --since 2024-13").status, Some(2));
}

#[test]
fn stats_and_a_summary_give_results_by_colour_and_over_time() {
    let stats = object("stats games.pgn --json -l 2");
    assert_eq!(
        (&stats["name"], &stats["games"], &stats["wins"]),
        (&json!("Ann North"), &json!(5), &json!(2))
    );
    assert_eq!([&stats["colors"][0]["games"], &stats["colors"][1]["losses"]], [2, 2]);
    assert_eq!(stats["periods"][0]["name"], "2024-03-11");
    assert_eq!(object("review games.pgn --summary --json -l 2"), stats);
    assert_eq!(object("stats games.pgn --json -l 1 --event summer")["games"], 1);
    assert!(run("stats games.pgn -l 2").stdout.contains("#############"));
}

#[test]
fn analyze_takes_a_game_a_move_some_moves_and_a_length() {
    let found = run("analyze games.pgn --game 3 --move 2 --only f4,f6 --line-length 2 -l 4 --json");
    let last: Value = serde_json::from_str(found.stdout.lines().last().unwrap()).unwrap();
    let lines = last["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| (it["move"].as_str().unwrap(), it["pv"].as_array().unwrap().len()));
    assert_eq!(Vec::from_iter(lines), [("f6", 2), ("f4", 2)]);
    assert!(run("analyze f5 --only a1").stderr.contains("--only: White cannot play a1"));
    assert!(run("analyze f5 --move 3").stderr.contains("the game has 1 move"));
}
