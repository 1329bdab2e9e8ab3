//! Books under the protocols and in matches.

use std::collections::BTreeSet;

use super::{Home, ODD};
use crate::dialogue::{Dialogue, eventually};

/// NBoard's commands for a line of moves.
fn moves(line: &str) -> String {
    (0..line.len()).step_by(2).map(|at| format!("move {}\n", &line[at..at + 2])).collect()
}

/// The lines of an NBoard session that start with `keyword`, without it.
fn replies(home: &Home, options: &str, input: &str, keyword: &str) -> Vec<String> {
    let run = home.run(&format!("nboard -t 1{options}"), input);
    run.stdout.lines().filter_map(|line| line.strip_prefix(keyword)).map(str::to_owned).collect()
}

#[test]
fn book_moves_need_no_search_and_vary_with_the_seed_within_the_spread() {
    let home = Home::new();
    let chosen = |options: &str| {
        let input = format!("move f5\n{}", "go\n".repeat(60));
        assert!(
            replies(&home, options, &input, "nodestats ").iter().all(|it| it.starts_with("0 "))
        );
        Vec::from_iter(
            replies(&home, options, &input, "=== ").iter().map(|it| it[..2].to_lowercase()),
        )
    };
    let wide = chosen(" --seed 1 --book-spread 64");
    assert_eq!(BTreeSet::from_iter(&wide).len(), 3);
    assert_eq!(wide, chosen(" --seed 1 --book-spread 64"));
    assert_ne!(wide, chosen(" --seed 2 --book-spread 64"));
    let listed = home.show("f5")["moves"].take();
    let score =
        |mv: &str| &listed.as_array().unwrap().iter().find(|it| it["move"] == mv).unwrap()["score"];
    assert!(chosen(" --book-spread 0").iter().all(|mv| *score(mv) == listed[0]["score"]));
    assert!(wide.iter().any(|mv| *score(mv) != listed[0]["score"]));

    for options in [" --no-book --nodes 500", " -l 2", " -l 40 --nodes 500"] {
        let counts = replies(&home, options, "move f5\ngo\n", "nodestats ");
        assert!(!counts.last().unwrap().starts_with("0 "), "{options}");
    }
}

#[test]
fn hints_come_from_the_book_at_every_level_and_a_search_adds_the_rest() {
    let home = Home::new();
    home.ok("book learn f5d6 -l 4 --book b");
    let squares = |options: &str, keyword| {
        let lines = replies(
            &home,
            &format!(" --book b --nodes 900 {options}"),
            "move f5\nhint 3\n",
            keyword,
        );
        BTreeSet::from_iter(lines.iter().map(|line| line[..2].to_owned()))
    };
    for level in ["-l dawn", "-l 1", "-l 8"] {
        let (known, searched) = (squares(level, "book "), squares(level, "search "));
        assert!(known.contains("D6") && known.is_disjoint(&searched), "{level}");
        assert_eq!((known.len(), searched.len()), (2, 1), "{level}");
    }
    assert_eq!((squares("-l 60", "book ").len(), squares("-l 60", "search ").len()), (2, 3));
}

#[test]
fn contempt_prices_a_drawn_line_for_each_side() {
    let home = Home::new();
    let draw = "f5d6c3d3c4f4f6f3e6e7d7g6d8c5c6c7c8f7g8b3e3d2g5h6h4g4g3h2c2b5b4e2b6c1f1a4f2e1h3h5\
                g2a5d1a7a2a3b1g7a6a1b2g1h8b7h7b8a8e8h1f8";
    home.ok(&format!("book learn {draw} -l 6"));
    let price = |played: usize, contempt: &str| {
        let input = format!("{}set contempt {contempt}\nhint 1\n", moves(&draw[..2 * played]));
        let hint = replies(&home, " -l 2", &input, "book ").remove(0);
        hint.split_once(' ').unwrap().1.to_owned()
    };
    assert_eq!(price(52, "0"), "0.00 0 100%");
    assert_eq!(price(52, "100"), "100.00 0 100%");
    assert_eq!(price(53, "1"), "-1.00 0 100%");
}

#[test]
fn learn_holds_up_no_command_and_reaches_this_engine_and_the_next() {
    let home = Home::new();
    // While the test holds the book's lock, nothing can be learned.
    let lock = std::fs::File::create(home.path("learned.book.lock")).unwrap();
    lock.lock().unwrap();
    let mut engine = Dialogue::with(&mut home.command("nboard -t 1"));
    engine.send(format!("set depth 2\n{}learn\nping 1", moves(ODD[0])));
    assert_eq!(engine.until(|line| line == "pong 1"), ["learned", "pong 1"]);
    assert!(!home.holds(ODD[0]));
    drop(lock);
    assert!(eventually(|| {
        engine.send("hint 1");
        engine.until(|line| line == "status").iter().any(|line| line.starts_with("book "))
    }));

    // The end of the input does not lose a game that is still being learned.
    home.run("nboard", format!("set depth 2\n{}learn\n", moves(ODD[1])));
    assert!(home.holds(ODD[0]) && home.holds(ODD[1]));

    // Nor a lopsided one, whose last positions have a vast number of possible parents.
    let lopsided = "f5d6c4d3c2b3b4b5c5e6c3e3a5c6a4g4b6c1c7c8d7e7e8d8b8a3a2a6a7b2a1d2e1e2f1b1d1f2g2g1\
                    g3h1f3f8f7f4h2g5h3h4h5b7g7g8h8h7g6h6f6";
    home.run("nboard", format!("set depth 2\n{}learn\n", moves(lopsided)));
    assert!(home.holds(&lopsided[..100]));
}

#[test]
fn games_that_the_session_had_no_time_to_learn_are_counted() {
    let home = Home::new();
    let lock = std::fs::File::create(home.path("learned.book.lock")).unwrap();
    lock.lock().unwrap();
    let run = home.run("nboard", format!("move f5\n{}", "learn\n".repeat(200)));
    assert!(run.status == Some(0) && run.stderr.contains("200 games not learned"), "{run:?}");
}

#[test]
fn a_complaint_about_the_book_outlasts_the_replies_that_clear_the_status_line() {
    let home = Home::new();
    std::fs::write(home.path("learned.book"), "ANTUBOOK").unwrap();
    for input in ["go", "learn", "nboard 2\nping 1\nhint 1", "nboard 2\nanalyze"] {
        let said = home.run("nboard -l 1", input).stdout;
        assert!(said.lines().last().unwrap().starts_with("status Own book ignored"), "{said}");
    }
}

#[test]
fn a_level_without_the_book_varies_its_games_and_a_seed_repeats_them() {
    let home = Home::new();
    let gtp = format!("play b f5\n{}", "genmove w\ngenmove b\n".repeat(4));
    for (command, input) in [("gtp", gtp.as_str()), ("nboard", &"go\n".repeat(4))] {
        let game = |seed: u32, options: &str| {
            let run = home.run(&format!("{command} -l 4 -t 1 --seed {seed}{options}"), input);
            let moves = run.stdout.lines().filter(|line| line.starts_with('='));
            Vec::from_iter(moves.filter_map(|line| line.split('/').next()).map(str::to_owned))
        };
        assert!(BTreeSet::from_iter((0..16).map(|seed| game(seed, ""))).len() >= 4, "{command}");
        assert_eq!(game(1, ""), game(1, ""));
        assert_eq!(game(1, " --book-spread 0"), game(2, " --book-spread 0"));
    }
    let first_move = |seed: u32| {
        let said = home.run(&format!("play --color white -l 4 -t 1 --seed {seed}"), "").stdout;
        said.split_once("Black played ").unwrap().1[..2].to_owned()
    };
    assert!(BTreeSet::from_iter((0..8).map(first_move)).len() > 1);
    assert_eq!(first_move(1), first_move(1));
}

#[test]
fn an_engine_whose_own_book_is_damaged_says_so_and_plays_on() {
    let home = Home::new();
    std::fs::write(home.path("learned.book"), "ANTUBOOK").unwrap();
    for (protocol, input, reply) in
        [("nboard", "move f5\ngo\nlearn\n", "nodestats 0 "), ("gtp", "genmove b\n", "= ")]
    {
        let run = home.run(protocol, input);
        assert!(run.status == Some(0) && run.stdout.contains(reply), "{run:?}");
        assert!(run.stderr.starts_with("warning: ") && run.stderr.contains("truncated"), "{run:?}");
    }
    // NBoard shows nothing of standard error.
    assert!(replies(&home, "", "ping 1\n", "status Own book ignored")[0].contains("truncated"));
    assert_eq!(std::fs::read(home.path("learned.book")).unwrap(), b"ANTUBOOK");
}

#[test]
fn a_match_uses_the_built_in_book_and_never_the_users_own() {
    let home = Home::new();
    std::fs::write(home.path("learned.book"), "damaged").unwrap();
    let run = home.run("match self: self:--no-book --games 2 --nodes 50", "");
    let said = [run.stdout.as_str(), &run.stderr].concat();
    assert!(run.status == Some(0) && !said.contains("warning"), "{run:?}");
    assert_eq!(said.matches("built-in book").count(), 1, "{said}");
}
