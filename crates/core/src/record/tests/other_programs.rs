//! What other programs print and save.

use super::*;
use crate::board::{Color, Discs};
use crate::record::{Ending, is_unfinished};

pub(super) const AFTER_F5: &str =
    "---------------------------OX------XXX-------------------------- O";
pub(super) const SENSEI: &str = "f5d6c3d3c4\nRound: 1\nBlack: North\nWhite: South\n\
    Tournament: Spring Cup\nYear: 2026\nBlack disks: 40\nWhite disks: 24\nNotes:\n";

fn players(text: &str) -> Vec<String> {
    let names = |record: Record| Color::BOTH.map(|it| record.player(it).unwrap_or("?").to_owned());
    Reader::new(text.as_bytes()).map(|game| names(game.unwrap()).join("-")).collect()
}

#[test]
fn labelled_lines_belong_to_the_game_beside_them() {
    let record = parse(SENSEI).unwrap();
    assert_eq!((line(&record).as_str(), players(SENSEI)), (TIGER, vec!["North-South".into()]));
    let about = [&record.round, &record.event, &record.date].map(|it| it.as_deref().unwrap());
    assert_eq!(about, ["1", "Spring Cup", "2026"]);
    assert_eq!(record.ending, Some(Ending::by_margin(Discs::of(16))));
    for saved in
        [SENSEI.replace('\n', "\r\n\r\n"), SENSEI.to_uppercase(), SENSEI.replace(": ", "：")]
    {
        assert_eq!(parse(&saved).unwrap().ending, record.ending, "{saved}");
    }

    let second = SENSEI.replace("North", "c4d3").replace("Notes:", "Notes: f5 f6 e6 is better");
    for gap in ["", "\n"] {
        assert_eq!(players(&format!("{SENSEI}{gap}{second}")), ["North-South", "c4d3-South"]);
        let above = format!("Black: A\nWhite: B\nMoves: f5d6\n{gap}Black: C\nc4\n");
        assert_eq!(players(&above), ["A-B", "C-?"]);
    }
    assert_eq!(players("f5\n\nBlack: A\nWhite: B\nc4\n"), ["?-?", "A-B"]);
    assert_reads("Round 1: f5d6\nRound: f5d6c3d3c4\n", &["f5d6", TIGER]);
}

#[test]
fn logistello_signs_each_move_with_its_side() {
    assert_reads("+f5-d6+c3-d3+c4: +00 10\n+d3-c3: -04 10\n+f5 -d6", &[TIGER, "d3c3", "f5d6"]);
    assert_eq!(parse("+d3-c3: -04 10").unwrap().ending, Some(Ending::by_margin(Discs::of(-4))));
    assert_refused("+f5+d6: +00 10", "move 2: Black cannot play d6");
}

/// The board after f5, with `note` at the end of each row.
pub(super) fn drawn_with(note: impl Fn(usize) -> &'static str) -> String {
    let row = |number: usize| {
        let squares = AFTER_F5[8 * number - 8..][..8].replace('-', ".").replace("", " ");
        format!("{number}{}{}\n", squares.trim_end(), note(number))
    };
    format!("  a b c d e f g h\n{}", String::from_iter((1..=8).map(row)))
}

#[test]
fn words_may_stand_beside_a_drawn_board() {
    let egaroucid = drawn_with(|row| match row {
        2 => "          WHITE to move",
        3 => "\tply 2 59 empties",
        4 => " BLACK: 4 WHITE: 1",
        _ => "",
    });
    let edax_problem =
        drawn_with(|row| [" 1", " 2 O to move", " 3", " 4 *: discs =  4"][(row - 1) % 4]);
    let edax = drawn_with(|row| match row {
        1 => " 1         0:00.000       1 |  |  |  |()|##|  |  |  | 1",
        5 => " 5    White's turn (O)    5 |  |  |  |##|##| 1|  |  | 5",
        _ => "",
    });
    let letters = "  A B C D E F G H            BLACK            A  B  C  D  E  F  G  H";
    let edax = edax.replace("  a b c d e f g h", letters).replace('X', "*") + letters + "\n";
    let titled = format!("White to play and win\n{}\n", drawn_with(|_| ""));
    for text in [&egaroucid, &edax_problem, &edax, &titled, &(drawn_with(|_| "") + "To move: O\n")]
    {
        assert_reads(text, &[AFTER_F5]);
        assert_reads(&format!("{text}\n{text}\nc4"), &[AFTER_F5, AFTER_F5, "c4"]);
    }
    for text in [egaroucid, edax] {
        let mut ends = text.match_indices('\n').map(|(at, _)| at + 1);
        assert_eq!(ends.find(|&end| !is_unfinished(&text[..end])), Some(text.len()), "{text}");
    }
    let both = drawn_with(|row| ["  Black to move", "  White to move"][row % 2]);
    assert_refused(&both, "the side to move is missing");
    assert!(parse(drawn_with(|_| " . .") + "O").is_err());
}

#[test]
fn a_board_may_be_the_servers_or_have_any_name() {
    let rows = "-------- -------- -------- ---O*--- ---***-- -------- -------- --------";
    assert_reads(&format!("[8 {rows} O]\nBO[8 {rows} O]"), &[AFTER_F5; 2]);
    assert_refused(&format!("[10 {rows} O]"), "10x10");
    let squares = "...........................10......100.....1....................";
    let after_d6 = written("f5d6", Format::Obf).replace(";\n", "");
    for name in ["NORTH", "X-square Opening", "no-Kung", "Sweet 16", "縦取り"] {
        assert_reads(&format!("{squares} {name}"), &[&after_d6]);
    }
    assert_reads(&format!("{AFTER_F5} NORTH\n{TIGER} TIGER"), &[AFTER_F5, TIGER]);
}

#[test]
fn egaroucid_saves_each_position_under_its_number_of_discs() {
    let text = r#"{"black_player":"North","white_player":"South","black_discs":-1,"white_discs":-1,
        "5":{"board_player":68719476736,"board_opponent":34829500416,"player":1,"policy":26},
        "4":{"board_player":34628173824,"board_opponent":68853694464,"player":0,"policy":-1}}"#;
    assert_eq!((read_all(text), players(text)), (vec!["f5".into()], vec!["North-South".into()]));
    assert_eq!(parse(text).unwrap().ending, None);
    assert_reads(&text.replace("\"4\"", "\"memo\""), &[AFTER_F5]);
    assert_refused(&text.replace(":26", ":37"), "move 1: the board of 5 discs does not follow");
    assert_refused(&text.replace(":26", ":-1"), "move 1: `-1` is not a move");
}

#[test]
fn a_format_keeps_its_own_tags() {
    for (format, text, kept) in [
        (
            Format::Pgn,
            "[Round \"2\"]\n[Time \"12:00\"]\n[TimeControl \"-\"]\n[Termination \"normal\"]\n1. f5",
            &[
                "[Round \"2\"]",
                "[Time \"12:00\"]",
                "[TimeControl \"-\"]",
                "[Termination \"normal\"]",
            ][..],
        ),
        (Format::Sgf, "(;GM[2]RO[2]GN[a\\]b]KM[0];B[f5])", &["RO[2]", "GN[a\\]b]", "KM[0]"]),
        (Format::Ggf, &ggf("TY[s8kr20]", "KM[-3.1]B[f5]"), &["TY[s8kr20]", "KM[-3.1]"]),
    ] {
        let once = written(text, format);
        assert!(kept.iter().all(|tag| once.matches(tag).count() == 1), "{once}");
        assert_eq!(written(&once, format), once);
    }
    assert!(written("(;GM[2]RO[2];B[f5])", Format::Pgn).contains("[Round \"2\"]"));
}

#[test]
fn a_pgn_game_with_no_result_does_not_swallow_a_short_transcript() {
    for (rest, next) in [
        ("\nf5d6c3\n", "f5d6c3"),
        ("f5f6", "f5f6"),
        ("\nf5\n", "f5"),
        ("\n1. f5 d6\n", "f5d6"),
        ("\ne6f4\n", "e6f4"),
    ] {
        assert_reads(&format!("[Black \"A\"]\n1. f5 f6\n{rest}"), &["f5f6", next]);
    }
    assert_reads("[Black \"A\"]\n1. f5 f6 (1... d6\nf5 d6\n) 2.\ne6 f4\n", &["f5f6e6f4"]);
}
