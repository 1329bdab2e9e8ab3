//! Other programs' books: Egaroucid's format, odd entries, and passes.

use std::fs;

use antumbra::board::Square;
use serde_json::{Value, json};

use super::Home;
use crate::dialogue::{BLACK_IS_STUCK, WIPE_OUT, game};

/// A move's score and square, counted from a1.
type Scored = (i8, u8);

const PASS: u8 = 64;
const NO_LEAF: Scored = (-127, 65);

fn at(score: i8, square: Square) -> Scored {
    (score, square as u8)
}

/// The mover's discs and the opponent's.
fn discs(moves: &str) -> [u64; 2] {
    let position = game(moves).position();
    let side = position.side_to_move();
    [side, !side].map(|color| position.discs(color).0)
}

/// Each position is a line, its value, and its links followed by its leaf.
fn edax(positions: &[(&str, i16, &[Scored])]) -> Vec<u8> {
    let count = (positions.len() as u32).to_le_bytes();
    let mut bytes = [&b"XADEKOOB\x04\x04"[..], &[0; 28], &count].concat();
    for &(line, value, moves) in positions {
        bytes.extend(discs(line).map(u64::to_le_bytes).as_flattened());
        bytes.extend([0; 16]);
        bytes.extend([value, -64, 64].map(i16::to_le_bytes).as_flattened());
        bytes.extend([moves.len() as u8 - 1, 21]);
        bytes.extend(moves.iter().flat_map(|&(score, square)| [score as u8, square]));
    }
    bytes
}

/// Each position is a line, its value at level 21, and any leaf at level 5. The top bit is a1.
fn egaroucid(positions: &[(&str, i8, Option<Scored>)]) -> Vec<u8> {
    let mut bytes = [&b"DICUORAGE\x03"[..], &(positions.len() as u32).to_le_bytes()].concat();
    for &(line, value, leaf) in positions {
        bytes.extend(discs(line).map(|bits| bits.reverse_bits().to_le_bytes()).as_flattened());
        bytes.extend([value as u8, 21, 1, 0, 0, 0]);
        bytes.extend(leaf.map_or([0x82, 125, 0xff], |(score, at)| [score as u8, 63 - at, 5]));
    }
    bytes
}

/// A home whose book `b` is this import, and what the import printed.
fn imported(bytes: Vec<u8>) -> (Home, String) {
    let home = Home::new();
    fs::write(home.path("theirs"), bytes).unwrap();
    let said = home.ok("book import theirs --out b");
    (home, said)
}

/// A position's value, and then each move with its score.
fn values(home: &Home, line: &str) -> Value {
    let shown = home.show(&format!("{line} --book b"));
    let moves = shown["moves"].as_array().unwrap().iter();
    let moves = moves.flat_map(|it| [it["move"].clone(), it["score"].clone()]);
    Value::from_iter([shown["score"].clone()].into_iter().chain(moves))
}

#[test]
fn an_egaroucid_book_is_told_by_its_content_and_keeps_values_leaves_and_levels() {
    let bytes = egaroucid(&[
        ("f5", 2, Some(at(-5, Square::F4))),
        ("f5d6", -2, Some(at(3, Square::C3))),
        ("f5f6", 1, None),
    ]);
    let (home, said) = imported(bytes.clone());
    assert_eq!(said, "Imported 3 positions. b now has 3.\n");
    assert_eq!(values(&home, "f5"), json!([2, "d6", 2, "f6", -1, "f4", -5]));
    let moves = home.show("f5 --book b")["moves"].take();
    assert_eq!(json!([moves[0]["depth"], moves[2]["depth"]]), json!([21, 5]));
    // A shallow leaf is worth no more than the deeper value of its position.
    assert_eq!(values(&home, "f5d6"), json!([-2, "c3", -2]));

    assert_eq!(home.run("book import - --out piped", bytes).status, Some(0));
    assert_eq!(fs::read(home.path("piped")).unwrap(), fs::read(home.path("b")).unwrap());
    assert!(home.run("book show --book theirs", "").stderr.contains("Egaroucid's format; convert"));
}

#[test]
fn an_egaroucid_book_of_the_wrong_length_or_version_is_refused() {
    let (home, sound) = (Home::new(), egaroucid(&[("f5", 2, None)]));
    for (bytes, cause) in [
        (sound[..5].to_vec(), "ends within its header"),
        (sound[..38].to_vec(), "promises 1 positions in 38 bytes"),
        ([&sound[..], &[0]].concat(), "there is more after"),
        ([&sound[..9], &[2], &sound[10..]].concat(), "format version 2"),
    ] {
        fs::write(home.path("theirs"), bytes).unwrap();
        let run = home.run("book import theirs --out b", "");
        assert!(run.status == Some(1) && run.stderr.contains(cause), "{cause}: {run:?}");
        assert!(!home.path("b").exists());
    }
}

#[test]
fn odd_entries_are_counted_and_the_rest_is_imported() {
    let (home, said) = imported(edax(&[
        ("f5", 2, &[at(2, Square::D6), at(-1, Square::F6), at(127, Square::F4), NO_LEAF]),
        ("f5d6", -2, &[at(-2, Square::A1)]),
        ("f5f6", -127, &[NO_LEAF]),
    ]));
    let skipped = "Skipped 1 position and 2 moves. The first fault: position 1 has a value beyond";
    assert!(said.starts_with("Imported 2 positions") && said.contains(skipped), "{said}");
    assert_eq!(values(&home, "f5"), json!([2, "d6", 2, "f6", -1]));
    assert_eq!(values(&home, "f5d6"), json!([-2]));

    let (home, said) =
        imported(egaroucid(&[("f5", 2, Some(at(0, Square::A1))), ("f5d6", -126, None)]));
    assert!(said.contains("Skipped 1 position and 1 move."), "{said}");
    assert_eq!(values(&home, "f5"), json!([2]));
}

#[test]
fn a_pass_is_worth_what_the_position_after_it_is_worth() {
    let (before, passed) = (&BLACK_IS_STUCK[..14], format!("{BLACK_IS_STUCK}pa"));
    let with_pass = |value: i8| {
        edax(&[
            (before, 62, &[at(62, Square::C1), NO_LEAF]),
            (BLACK_IS_STUCK, value.into(), &[(value, PASS), NO_LEAF]),
            (&passed, 62, &[at(62, Square::E3)]),
        ])
    };
    // As Edax writes it, as Egaroucid exports it, and in Egaroucid's own book, which has no pass.
    let without_pass = egaroucid(&[(before, 62, None), (&passed, 62, Some(at(62, Square::E3)))]);
    for bytes in [with_pass(-62), with_pass(62), without_pass] {
        let (home, _) = imported(bytes);
        assert_eq!(values(&home, before), json!([62, "c1", 62]));
        assert_eq!(values(&home, BLACK_IS_STUCK), json!([-62, "pass", -62]));
    }
}

#[test]
fn the_end_of_a_game_may_be_stored_for_either_side() {
    let mut bytes = egaroucid(&[(&WIPE_OUT[..16], 64, None), (WIPE_OUT, 64, None)]);
    bytes[39..55].rotate_left(8);
    assert_eq!(values(&imported(bytes).0, &WIPE_OUT[..16]), json!([64, "f4", 64]));
}

#[test]
fn a_position_that_lacks_its_best_move_is_searched() {
    for (value, is_searched) in [(2, true), (-20, false)] {
        let (home, _) = imported(egaroucid(&[("f5", value, None), ("f5f4", 20, None)]));
        let said = home.run("nboard --book b --nodes 500", "move f5\ngo\n").stdout;
        assert_eq!(!said.contains("nodestats 0 "), is_searched, "{said}");
    }
}
