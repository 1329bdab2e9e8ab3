//! The NBoard protocol, and the ways in which engines get it wrong.

use std::collections::BTreeMap;

use antumbra::board::{Color, Move, Position};
use antumbra::game::Game;

use crate::dialogue::{BLACK_IS_STUCK, Dialogue, WHITE_IS_STUCK, WIPE_OUT, game};
use crate::support::{antumbra, finish, run};

/// A `set game` line as the GUI writes it. `tags` stand in for the clock and the type.
fn set_game_with(tags: &str, game: &Game) -> String {
    let board = game.start().to_string().replace('X', "*");
    let moves = game.turns().iter().map(|turn| {
        let mv = turn.mv.square().map_or("PA".to_owned(), |square| format!("{square:#}"));
        format!("{}[{mv}]", ["B", "W"][turn.before.side_to_move().index()])
    });
    let moves: String = moves.collect();
    format!("set game (;GM[Othello]PC[NBoard]PB[a]PW[b]RE[?]{tags}BO[8 {board}]{moves};)")
}

fn set_game(moves: &str) -> String {
    set_game_with("TI[0]TY[8]", &game(moves))
}

fn set_board(board: &str) -> String {
    format!("set game (;GM[Othello]TY[8]BO[8 {}];)", board.replace('X', "*"))
}

/// The fields after the keyword, of each line that has it.
fn fields<'a>(lines: &'a [String], keyword: &str) -> Vec<Vec<&'a str>> {
    let words = lines.iter().map(|line| line.split(' ').collect::<Vec<_>>());
    words.filter(|words| words[0] == keyword).map(|words| words[1..].to_vec()).collect()
}

/// The first move, the value and the depth of each of the last `count` hints.
fn last_hints(lines: &[String], count: usize) -> Vec<String> {
    let hints = fields(lines, "search");
    let brief = |hint: &Vec<&str>| format!("{} {} {}", &hint[0][..2], hint[1], hint[3]);
    hints[hints.len() - count..].iter().map(brief).collect()
}

/// Fails on a line that the GUI's parser would refuse, cut short or choke on.
fn check(line: &str) {
    let decimal = |text: &str| text.parse::<f64>().is_ok() && !text.contains(char::is_alphabetic);
    let mv = |text: &str| text.len() == 2 && text.parse::<Move>().is_ok();
    let sound = match line.split([' ', '/']).collect::<Vec<_>>()[..] {
        ["===", chosen, eval, time] => {
            mv(chosen) && (eval.is_empty() || decimal(eval)) && decimal(time)
        }
        ["search", pv, eval, "0", depth] => {
            let depth = depth.trim_end_matches(['%', 'W']).parse::<u8>();
            pv.split('-').all(mv) && decimal(eval) && depth.is_ok()
        }
        ["nodestats" | "analysis", count, value] => count.parse::<u64>().is_ok() && decimal(value),
        ["pong", number] => number.parse::<i32>().is_ok(),
        ["set", "myname", _] | ["learned"] | ["status", ..] => true,
        _ => false,
    };
    assert!(sound && line.chars().all(|c| (' '..='~').contains(&c)), "{line:?}");
}

struct NBoard(Dialogue);

impl NBoard {
    fn start(options: &[&str]) -> NBoard {
        let mut engine = NBoard(Dialogue::start(&[&["nboard", "--no-book"], options].concat()));
        let greeting = engine.ask("nboard 2\nset depth 2", "status Ready");
        assert!(greeting[0].starts_with("set myname Antumbra"), "{greeting:?}");
        engine
    }

    /// Sends a burst, and reads up to the line that starts with `last`.
    fn ask(&mut self, burst: impl AsRef<[u8]>, last: &str) -> Vec<String> {
        self.0.send(burst);
        let lines = self.0.until(|line| line.starts_with(last));
        lines.iter().for_each(|line| check(line));
        lines
    }

    /// Everything that a burst brings. `learn` marks the end, as a ping would cancel.
    fn all(&mut self, burst: impl AsRef<[u8]>) -> Vec<String> {
        let mut lines = self.ask([burst.as_ref(), b"\nlearn"].concat(), "learned");
        assert!(lines.split_off(lines.len() - 2)[0].starts_with("status Not learned"));
        self.0.until(|line| line.starts_with("status Not learned"));
        lines
    }

    fn go(&mut self, burst: impl AsRef<[u8]>) -> Move {
        let lines = self.ask([burst.as_ref(), b"\ngo"].concat(), "===");
        lines.last().unwrap()[4..6].parse().unwrap()
    }

    /// Checks that after a burst the engine has exactly the moves of `position`.
    #[track_caller]
    fn is_at(&mut self, burst: impl AsRef<[u8]>, position: Position) {
        let lines = self.all([burst.as_ref(), b"\nhint 64"].concat());
        let hinted = fields(&lines, "search").into_iter().map(|hint| hint[0][..2].parse().unwrap());
        assert_eq!(hinted.collect::<antumbra::board::Bitboard>(), position.legal_squares());
    }
}

#[test]
fn no_row_of_an_earlier_iteration_heads_the_table_of_hints() {
    let moves = "f5f6e6f4e3c5c4d3f3e2g4g5d2h4f1b4f7c3c2d6c7e7h6g6a4b3b6c6b5a6f8d7d8g3h7e8c8a3a5h5h3f2g7c1b7a8b8h8a7g8g1h2";
    let (mut engine, mut repeats) = (NBoard::start(&[]), 0);
    for played in 1..=moves.len() / 2 {
        let lines = engine.all(format!("set depth 6\n{}\nhint 2", set_game(&moves[..2 * played])));
        // The GUI keeps the rows of the last two tokens.
        let (mut table, mut token) = (BTreeMap::<&str, (f64, &str)>::new(), "");
        for hint in fields(&lines, "search") {
            if hint[3] != token {
                table.retain(|_, row| row.1 == token);
                token = hint[3];
            }
            table.insert(&hint[0][..2], (hint[1].parse().unwrap(), token));
        }
        let top = table.values().map(|row| row.0).fold(f64::MIN, f64::max);
        assert!(table.values().any(|&row| row == (top, token)), "move {played}: {table:?}");
        repeats += usize::from(fields(&lines, "search").iter().any(|hint| hint[3] == "0"));
    }
    assert!((1..15).contains(&repeats), "{repeats}");
}

#[test]
fn the_greeting_leaves_a_complaint_on_the_status_line() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("learned.book"), "damaged").unwrap();
    let said = finish(antumbra(&["nboard"]).env("ANTUMBRA_HOME", home.path()), "nboard 2\n").stdout;
    let shown = said.lines().rfind(|line| line.starts_with("status"));
    assert!(shown.is_some_and(|line| line.starts_with("status Own book ignored")), "{said}");
}

#[test]
fn a_blunder_in_the_book_takes_no_better_moves_place_among_the_hints() {
    let home = tempfile::tempdir().unwrap();
    let book = home.path().join("book");
    let options = ["--book", book.to_str().unwrap(), "-l", "4", "-t", "1"];
    let before = "f5d6c4d3c3f4d2f3g4e3";
    let learned = run(&[&["book", "learn", &format!("{before}d7g3")], &options[..]].concat(), "");
    assert_eq!(learned.status, Some(0), "{learned:?}");

    let input = format!("{}\nhint 2\n", set_game(before));
    let said = run(&[&["nboard"], &options[..]].concat(), input).stdout;
    let lines: Vec<_> = said.lines().map(str::to_owned).collect();
    let (known, searched) = (fields(&lines, "book"), fields(&lines, "search"));
    let value = |hint: &Vec<&str>| hint[1].parse::<f64>().unwrap();
    assert!(known.len() == 2 && known[1][0].starts_with("D7"), "{said}");
    assert!(searched.last().is_some_and(|second| value(second) > value(&known[1])), "{said}");
}

#[test]
fn a_ping_cancels_the_old_search_and_spares_the_new_one() {
    let mut engine = NBoard::start(&[]);
    for (number, request, sign) in
        [(1, "hint 4", "search"), (2, "go", "status"), (3, "analyze", "status")]
    {
        engine.ask(format!("{}\nset depth 60\n{request}", set_game("f5d6")), sign);
        let burst = format!("move C3\nset depth 4\nping {number}\nhint 1\nlearn");
        let old = engine.ask(burst, &format!("pong {number}"));
        for hint in fields(&old, "search") {
            game("f5d6").play(hint[0][..2].parse().unwrap()).unwrap();
        }
        let new = engine.ask("", "learned");
        engine.ask("", "status Not learned");
        assert!(last_hints(&new, 1)[0].ends_with(" 4"), "{new:?}");
        assert!(fields(&new, "===").is_empty() && fields(&new, "analysis").is_empty());
        for hint in fields(&new, "search") {
            game("f5d6c3").play(hint[0][..2].parse().unwrap()).unwrap();
        }
    }
}

#[test]
fn of_a_request_sent_twice_the_second_is_answered_in_full() {
    let mut engine = NBoard::start(&[]);
    engine.ask("set depth 60\nping 13\ngo\nset depth 3\nping 14\ngo", "pong 14");
    let second = engine.ask("", "===");
    assert!(last_hints(&second, 1)[0].ends_with(" 3"), "{second:?}");
    assert_eq!(engine.ask("ping 15", "pong"), ["pong 15"]);
}

#[test]
fn thinking_leaves_the_game_as_it_was() {
    let mut engine = NBoard::start(&[]);
    let burst =
        format!("{}\ngo\nhint 2\nanalyze\nclear\nset contempt -100\nmove C3", set_game("f5d6"));
    assert_eq!(fields(&engine.all(burst), "===").len(), 1);
    engine.is_at("", game("f5d6c3").position());
}

#[test]
fn a_pass_is_a_move_that_may_also_be_left_out() {
    let mut engine = NBoard::start(&[]);
    let stuck = format!("{}\nmove C1", set_game(&BLACK_IS_STUCK[..14]));
    assert_eq!(engine.go(&stuck), Move::Pass);
    assert!(last_hints(&engine.all("hint 4"), 1)[0].starts_with("PA "));
    engine.is_at("move PA//0.74", game(&format!("{BLACK_IS_STUCK}pa")).position());

    let later = format!("{BLACK_IS_STUCK}f6");
    engine.is_at(format!("{stuck}\nmove F6"), game(&later).position());
    engine.is_at(set_game(&later).replace("B[PA]", ""), game(&later).position());
}

#[test]
fn a_pass_at_the_end_of_a_game_is_kept() {
    let moves = "f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7pa";
    let mv = NBoard::start(&[]).go(set_game(moves));
    game(moves).position().play(mv).unwrap();
}

#[test]
fn a_forced_pass_is_played_and_scored() {
    let mut engine = NBoard::start(&[]);
    let board = set_board("OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X");
    for (position, answer) in [
        (set_game(WHITE_IS_STUCK), "=== PA/-60.00/"),
        (board, "=== PA/-48.00/"),
        (set_game(WIPE_OUT), "=== PA/-64.00/"),
    ] {
        let lines = engine.ask(format!("{position}\nset depth 60\ngo"), "===");
        assert!(lines.last().unwrap().starts_with(answer), "{lines:?}");
    }
    assert_eq!(engine.all("move PA\nhint 1"), ["status Game over, 64-0"]);
}

#[test]
fn exact_hints_do_not_depend_on_earlier_searches() {
    let moves = "c4e3f5e6f6c5c3c6d3d2e2b3e1f4f3f2f1c2b1g3g4d6g5h4h5h3h2h6h7g6b4a3b5g2f7f8";
    let mut line = game(moves);
    // From here a solve is quick.
    while line.position().empties().len() > 16 || line.position().must_pass() {
        let square = line.position().legal_squares().first();
        line.play(square.map_or(Move::Pass, Move::Play)).unwrap();
    }
    let hints = |engine: &mut NBoard, game: &Game| {
        let lines = engine.all(format!("{}\nset depth 60\nhint 64", set_game_with("", game)));
        let mut hints = last_hints(&lines, game.position().legal_squares().len().max(1));
        hints.sort();
        hints
    };
    let fresh = hints(&mut NBoard::start(&[]), &line);
    assert!(fresh.iter().all(|hint| hint.ends_with(" 100%")), "{fresh:?}");

    let (mut engine, mut earlier) = (NBoard::start(&[]), line.clone());
    earlier.undo();
    engine.all(format!("{}\nset depth 6\nhint 4", set_game(moves)));
    for game in [&line, &earlier] {
        hints(&mut engine, game);
    }
    assert_eq!(hints(&mut engine, &line), fresh);
}

#[test]
fn the_table_outlives_a_new_game_and_depth_but_not_clear() {
    let mut engine = NBoard::start(&[]);
    let mut nodes = |first: &str| {
        let lines = engine.all(format!("{first}\nset depth 8\n{}\nhint 1", set_game("f5d6c3")));
        fields(&lines, "nodestats").last().unwrap()[0].parse::<u64>().unwrap()
    };
    let (fresh, again, cleared) = (nodes(""), nodes("set depth 1"), nodes("clear"));
    assert!(again < fresh && cleared == fresh, "{fresh} {again} {cleared}");
}

#[test]
fn a_move_is_taken_whatever_follows_it() {
    let mut engine = NBoard::start(&[]);
    let tails: [&[u8]; 6] = [b"/-23,00/0.01", b"/-1.50/5.0E-4", b"/x/y", b"/1.5/", b"/\xff", b"\r"];
    for tail in tails {
        let burst = [set_game("").as_bytes(), b"\nmove f5", tail].concat();
        engine.is_at(burst, game("f5").position());
        let ggf = [&b"set game (;GM[Othello]PB[Zo\xe9]TY[8]B[D3"[..], tail, b"];)"].concat();
        engine.is_at(ggf, game("d3").position());
    }
}

#[test]
fn ggf_is_read_by_its_tags_and_the_board_decides() {
    let mut engine = NBoard::start(&[]);
    let tags = format!("DT[{}]RB[2197.01]RW[9]TB[1:30:00/10/30]TW[45]TY[s8r20]", "x".repeat(5000));
    let line = set_game_with(&tags, &game("f5d6")).replace("PB[a]", "PB[C3]").replace('?', "+2:r");
    engine.is_at(line, game("f5d6").position());

    let set_up = game("d3c3").position().with_side_to_move(Color::White);
    engine.is_at(set_board(&set_up.to_string()), set_up);
    engine.is_at(set_game("f5"), game("f5").position());
}

#[test]
fn go_watches_the_clock_and_a_hint_reports_every_iteration() {
    let mut engine = NBoard::start(&[]);
    let spent = set_game_with("TI[99:00:00]", &game("f5d6")).replace("[F5]", "[F5//356399.5]");
    let by_moves =
        format!("{}\nmove F5//356400\nmove D6", set_game_with("TI[99:00:00]", &game("")));
    for burst in [set_game_with("TI[1]", &game("f5d6")), spent, by_moves] {
        game("f5d6").play(engine.go(format!("set depth 60\n{burst}"))).unwrap();
    }
    // The clock is spent, but it does not limit a hint.
    engine.0.send("hint 2");
    let deep =
        |line: &str| line.starts_with("search") && line.rsplit(' ').next().unwrap().len() > 1;
    let lines = [engine.0.until(deep), engine.ask("ping 1", "pong 1")].concat();
    let hints = fields(&lines, "search");
    assert!(hints.len() >= 6 && hints.chunks(2).all(|block| block[0][3] == block[1][3]));
}

#[test]
fn a_loose_client_gets_defaults() {
    let mut engine = NBoard(Dialogue::start(&["--nodes", "1000"]));
    assert_eq!(engine.ask("ping 1\nset fashion 3\nGO\n\nwhatever", "pong"), ["pong 1"]);
    Position::START.play(engine.go("")).unwrap();
}

#[test]
fn version_1_has_bare_moves_and_no_clock_or_nodestats() {
    let mut engine = NBoard::start(&[]);
    let spent = set_game_with("TI[0.001]", &game(""));
    let lines = engine.all(format!("nboard 1\n{spent}\nset depth 5\nF5\nd6/0.5/2\ngo"));
    assert!(fields(&lines, "nodestats").is_empty() && last_hints(&lines, 1)[0].ends_with(" 5"));
    engine.is_at("", game("f5d6").position());
}

#[test]
fn a_refused_game_stops_all_answers_until_the_next_game() {
    let mut engine = NBoard::start(&[]);
    for (line, cause) in [
        (set_game_with("TY[8a]", &game("")), "anti-Othello"),
        (set_game_with("TY[10]", &game("")), "10x10"),
        (set_game("f5d6").replace("W[D6]", "W[PA]B[D6]"), "move 2"),
        (set_game("f5").replace("F5", "\u{4e16}\u{1b}"), "not a move"),
        ("set game (;GM[Othello]BO[8".to_owned(), "cut short"),
        ("set game".to_owned(), "GGF"),
        (format!("set game (;PC[{}];)", "x".repeat(2 << 20)), "too long"),
    ] {
        let lines = engine.all(format!("{line}\nmove D3\ngo\nhint 1\nanalyze"));
        assert_eq!(lines.len(), 5, "{lines:?}");
        assert!(
            lines.iter().all(|line| line.starts_with("status Bad game") && line.contains(cause))
        );
        engine.is_at(set_game(""), Position::START);
    }
}

#[test]
fn a_refused_move_stops_all_answers_and_changes_nothing() {
    let mut engine = NBoard::start(&[]);
    let long = format!("move D6{}", " ".repeat(2 << 20));
    for line in [&b"move A1"[..], b"move PA", b"move", b"move \xff", b"move D66", long.as_bytes()] {
        let lines = engine.all([set_game("f5").as_bytes(), b"\n", line, b"\ngo"].concat());
        assert!(lines.len() == 2 && lines.iter().all(|line| line.contains(" move")), "{lines:?}");
        engine.is_at("move D6", game("f5d6").position());
    }
}

#[test]
fn other_bad_lines_get_a_status_and_no_more() {
    let mut engine = NBoard::start(&[]);
    for line in [&b"set depth deep"[..], b"set contempt", b"\xff\xfe", &vec![b'x'; 2 << 20]] {
        let lines = engine.all(line);
        assert!(lines.len() == 1 && lines[0].starts_with("status Ignored: "), "{lines:?}");
        engine.is_at("", Position::START);
    }
}

#[test]
fn a_named_level_holds_against_set_depth_but_hints_still_search() {
    for level in ["dawn", "dusk"] {
        let mut engine = NBoard::start(&["--level", level]);
        Position::START.play(engine.go("set depth 60")).unwrap();
        for depth in [1, 2] {
            let lines = engine.all(format!("set depth {depth}\nhint 4"));
            assert!(last_hints(&lines, 4).iter().all(|hint| hint.ends_with(&format!(" {depth}"))));
        }
    }
    Position::START.play(NBoard::start(&["--level", "60"]).go("")).unwrap();
}

#[test]
fn analysis_runs_backwards_from_blacks_side() {
    let mut engine = NBoard::start(&[]);
    let lines = engine.all(format!("{}\nanalyze", set_game(WIPE_OUT)));
    let found = fields(&lines, "analysis");
    assert_eq!(found[..2], [["9", "64.00"], ["8", "64.00"]]);
    assert!(found.iter().map(|line| line[0].parse::<usize>().unwrap()).eq((0..=9).rev()));

    let lines = engine.all(format!("{}\nanalyze", set_game(&format!("{BLACK_IS_STUCK}e3"))));
    let values: BTreeMap<_, _> = fields(&lines, "analysis").iter().map(|f| (f[0], f[1])).collect();
    assert_eq!((values.len(), values["8"]), (11, values["9"]));
}

#[test]
fn two_engines_play_a_whole_game_with_a_pass() {
    let mut players = [NBoard::start(&[]), NBoard::start(&["--ponder"])];
    players.iter_mut().for_each(|player| player.0.send(set_game(BLACK_IS_STUCK)));
    let mut game = game(BLACK_IS_STUCK);
    while game.outcome().is_none() {
        let color = game.position().side_to_move();
        let lines = players[color.index()].ask(format!("ping {}\ngo", game.turns().len()), "===");
        let answer = &lines.last().unwrap()[4..];
        game.play_as(color, answer[..2].parse().unwrap()).unwrap();
        players.iter_mut().for_each(|player| player.0.send(format!("move {answer}")));
    }
    assert_eq!(
        players[1].all("hint 1"),
        [format!("status Game over, {}", game.outcome().unwrap())]
    );
}

#[test]
fn logs_on_stderr_cannot_upset_the_gui() {
    let mut command = crate::support::antumbra(&["nboard", "-l", "1"]);
    let input = "book \u{4e16}\u{1b}[2J\rpong x\nset game (;\u{4e16}\nping 1\n";
    let run = crate::support::finish(command.env("RUST_LOG", "trace"), input);
    run.stdout.lines().for_each(check);
    assert!(run.stderr.contains("book") && run.stderr.is_ascii(), "{run:?}");
    for line in run.stderr.lines() {
        assert!(line.starts_with("debug: ") || line.starts_with("info: "), "{line}");
        assert!(!line.contains(char::is_control), "{line}");
    }
}

#[test]
fn setup_prints_what_the_dialog_needs() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log").display().to_string();
    let setup = run(&["-l", "dawn", "nboard", "--setup", &format!("--log-file={log}")], "").stdout;
    let values: Vec<_> =
        setup.lines().map(|line| line.split_once(": ").unwrap().1.trim()).collect();
    let words: Vec<_> = values[2].split(' ').collect();
    assert_eq!(values[0], "AntumbraDawn");
    assert_eq!(words[1..], ["-l", "dawn", "nboard", "--log-file", &log]);
    let program = std::path::Path::new(values[1]).join(words[0]);
    assert!(program.is_absolute() && program.is_file(), "{setup}");

    for (option, file, cause) in [
        ("--weights", "my weights", "my weights\" at its space"),
        ("--weights", "missing", "weights in missing"),
        ("--book", "missing", "the book missing"),
    ] {
        let refused = run(&["nboard", "--setup", option, file], "");
        assert!(refused.status == Some(1) && refused.stderr.contains(cause), "{refused:?}");
    }
}

#[test]
fn a_game_that_is_not_learned_says_so() {
    let told = run(&["nboard", "--no-book"], "learn\nmove a1\nlearn\n").stdout;
    // A script reads up to `learned`, and NBoard clears its status line on it.
    for cause in ["there is no book to add to", "the game was refused"] {
        let status = format!("status Not learned: {cause}\n");
        assert!(told.contains(&format!("{status}learned\n{status}")), "{told}");
    }
}
