//! Bad input: it is named and placed, never passed over, and stops nothing else.

use std::io::{self, Read};

use super::*;
use crate::record::error::{ErrorKind, RECORD_LIMIT};

#[test]
fn a_bad_move_is_named_with_its_number() {
    for (text, cause) in [
        ("f5pad6", "move 2: White cannot play pass"),
        ("f5d6a1", "move 3: Black cannot play a1: a1 touches no opposing disc"),
        ("f5f5", "move 2: White cannot play f5: f5 is taken"),
        ("f5d6z9d3", "move 3: `z9` is not a move"),
        ("f5 d6 c", "move 3: `c` is not"),
        ("f5 d6 3", "move 3: `3` is not"),
        ("f5 d6  CC", "move 3: `CC` is not"),
        ("f5 d6 Cc3", "move 3: `C` is not"),
        ("f5 d6 oops", "move 3: `oops` is not"),
        ("f5 d6 Then c3", "move 3: `Then` is not"),
        ("f5 d6 ?? c3", "move 3: `??` is not"),
        ("f5d6c30.", "move 3: `c30.` is not"),
        ("f5d6%3d3", "move 3: `%3` is not"),
        ("f5d6c3,dd,c4", "move 4: `dd,` is not"),
        ("https://example.com/#f5d6c3", "move 1: `https:"),
        ("z5", "move 1: `z5` is not"),
        ("5fd6c3", "move 1: `5f` is not"),
        ("d3c3b3d2e1d6d7e3f4a1", "move 10: White cannot play a1: the game is over"),
        ("1. f5 d6\n2. c3 a1\n3. c4 f4", "line 2: move 4: White cannot play a1"),
        (
            "(;GM[2]\n;B[f5]\n;B[d6])",
            "line 3: move 2: Black cannot play d6: it is not Black's turn",
        ),
        ("(;GM[2];B[f5];V[d6])", "move 2: `V[d6]` is not"),
        (&ggf("", "B[f5]V[d6]"), "move 2: `V[d6]` is not"),
        (&ggf("", "B[f5//1 W[d6]"), "move 1"),
        ("[Black \"a\"]\n\n1. f5; d6\n2. cc", "line 4: move 3: `cc` is not"),
        ("[Black \"a\"]\n1. f5 {d6", "`{` is never closed"),
        (r#"{"position":{"moves":[{"m":"f5"},{"n":"d6"}]}}"#, "move 2"),
        ("id,moves\n1,nothing", "line 2: move 1: `nothing` is not"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn a_bad_board_is_explained() {
    let squares = &TIGER_BOARD[..64];
    for (text, cause) in [
        (squares.to_owned(), "the side to move is missing"),
        (TIGER_BOARD[1..].to_owned(), "63 squares"),
        (format!("-{TIGER_BOARD}"), "65 squares"),
        (format!("{squares}X O"), "65 squares"),
        (format!("{squares} Z"), "not `Z`"),
        (TIGER_BOARD.replacen('X', "Z", 1), "`Z` on c3"),
        (TIGER_BOARD.replacen('O', "0", 1), "the digit 0 on the board is ambiguous"),
        (TIGER_BOARD.replacen('-', "*", 1), "`*` is ambiguous"),
        (format!("{TIGER_BOARD}; A1:+2;"), "White cannot play a1"),
        (format!("{TIGER_BOARD}; F4:+66;"), "beyond 64"),
        (format!("{TIGER_BOARD}; F4:+0; B3:x;"), "`B3:x` is not a move and a score"),
        ("--------\n---OX---\n---XO---\nX".to_owned(), "25 squares"),
    ] {
        assert_refused(&text, cause);
    }
}

#[test]
fn other_games_are_refused_by_name() {
    for (text, name) in [
        (&*ggf("TY[s8ar20]", ""), "anti-Othello"),
        (&ggf("TY[10]", ""), "10x10"),
        ("(;GM[Othello]BO[4 ---- -O*- -*O- ---- *];)", "4x4"),
        ("(;GM[Amazons];)", "Amazons"),
        ("(;GM[1]SZ[8];B[fe])", "Go"),
        ("(;GM[2]SZ[10];B[fe])", "10x10"),
        ("(;SZ[19];B[fd])", "19x19"),
        ("[Variant \"Anti-Reversi\"]\n1. f5", "anti-Othello"),
        ("[Variant \"6x6\"]\n1. f5", "6x6"),
        (r#"{"position":{"size":10,"moves":[]}}"#, "10x10"),
        (&format!("{0}OX--------XO{0} X", "-".repeat(44)), "10x10"),
    ] {
        let error = parse(text).expect_err(text);
        assert!(
            matches!(error.kind(), ErrorKind::Unsupported(game) if game.contains(name)),
            "{error}"
        );
    }
}

#[test]
fn parse_wants_exactly_one_game() {
    assert_refused(" \n# nothing\n", "no game");
    assert_refused("hello", "`hello` is not a game");
    assert_refused("f5\nc4", "more than one game");
    assert_refused("PK\x03\x04", "zip");
}

#[track_caller]
fn assert_only_the_middle_game_fails(text: &str, cause: &str) {
    let games = read_all(text);
    assert_eq!(games.len(), 3, "{games:?}");
    assert_eq!([&games[0], &games[2]], [TIGER; 2]);
    assert!(games[1].contains("game 2") && games[1].contains(cause), "{}", games[1]);
}

#[test]
fn a_bad_game_does_not_stop_the_others() {
    for format in [Format::Transcript, Format::Ggf, Format::Pgn, Format::Sgf] {
        let good = written(TIGER, format);
        let bad = good.replace("c3", "a1").replace("C3", "A1");
        assert_only_the_middle_game_fails(&format!("{good}{bad}{good}"), "move 3");
        let cut = &good[..good.to_lowercase().find("c3").unwrap() + 1];
        assert_only_the_middle_game_fails(&format!("{good}{cut}\n{good}"), "");
    }
    assert_only_the_middle_game_fails(&format!("{TIGER}\nnot a game\n{TIGER}"), "is not a game");
    assert_only_the_middle_game_fails(&format!("Title\n{TIGER}\n\ndd\n{TIGER}"), "`dd`");
    assert_only_the_middle_game_fails(&format!("id,moves\n1,{TIGER}\n2,\"zz\n3,{TIGER}"), "zz");
    let good = r#"{"position":{"moves":[{"m":"f5"},{"m":"d6"},{"m":"c3"},{"m":"d3"},{"m":"c4"}]}}"#;
    assert_only_the_middle_game_fails(&format!("{good}\n{}\n{good}", &good[..30]), "JSON");
}

#[test]
fn a_record_over_the_limit_is_refused_and_passed() {
    let long = "z".repeat(2 * RECORD_LIMIT);
    for (format, bad) in [
        (Format::Transcript, format!("f5{long}")),
        (Format::Ggf, ggf(&format!("PB[{long}]"), "")),
        (Format::Pgn, format!("[Black \"a\"]\n\n1. f5 {{{long}}} *")),
        (Format::Sgf, format!("(;GM[2]C[{long}])")),
    ] {
        let good = written(TIGER, format);
        assert_only_the_middle_game_fails(&format!("{good}{bad}\n{good}"), "1 MiB");
    }
    assert_reads(&format!("(;GM[2]C[{}];B[f5])", &long[..RECORD_LIMIT - 100]), &["f5"]);
}

#[test]
fn sgf_may_nest_a_thousand_deep() {
    let nested =
        |depth: usize| format!("(;GM[2];B[f5]{}{}", "(;".repeat(depth - 1), ")".repeat(depth));
    assert_reads(&nested(1000), &["f5"]);
    assert_refused(&nested(1001), "nested more than 1000 deep");
}

#[test]
fn an_endless_stream_gives_its_games_and_its_faults() {
    let game = ggf("", "B[F5]");
    let mut reader = Reader::new(game.as_bytes().chain(io::repeat(b'z')));
    assert_eq!(line(&reader.next().unwrap().unwrap()), "f5");
    assert!(matches!(reader.next().unwrap().unwrap_err().kind(), ErrorKind::TooLong));
    assert_eq!(Reader::new(io::repeat(0)).map(|game| game.is_err()).collect::<Vec<_>>(), [true]);
}

/// Each of these would take minutes if the reader looked through the rest for every piece.
#[test]
fn long_runs_of_one_piece_are_read_once() {
    assert_reads(&format!("{WIPE_OUT}{}", "pa".repeat(400_000)), &[WIPE_OUT]);
    assert_refused(&"[A \"\\\"]".repeat(100_000), "is not a tag");
    assert_eq!(read_all(format!("id,moves\n{}", "x\",\"z\n".repeat(3000))).len(), 3000);
    assert_eq!(
        read_all(format!("moves{}\n{}", ",".repeat(900_000), "f5\n".repeat(9000))).len(),
        9000
    );
}

#[test]
fn a_letter_that_only_folds_to_ascii_is_not_taken_for_it() {
    assert!(parse(format!("{START} BLACK")).is_ok());
    assert!(parse(format!("{START} blac\u{212a}")).is_err());
}
