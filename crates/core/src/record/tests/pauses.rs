//! A writer that waits for each answer.

use std::io::{self, Read};

use super::other_programs::{AFTER_F5, SENSEI, drawn_with};
use super::*;

struct Waiting;

impl Read for Waiting {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waits for more")
    }
}

#[test]
fn a_whole_record_is_given_without_reading_on() {
    for (text, game) in [
        (format!("{TIGER_BOARD}\n"), TIGER_BOARD),
        (format!("{TIGER_BOARD}; F4:+0;\r\n"), TIGER_BOARD),
        ("f5\n\n".to_owned(), "f5"),
        ("1. f5 d6\n2. c3 d3\n3. c4\n\n".to_owned(), TIGER),
        (format!("{WIPE_OUT}\n"), WIPE_OUT),
        (SENSEI.to_owned(), TIGER),
        ("f5\nBlack: Zoë\n\n".to_owned(), "f5"),
        ("[Black \"a\"]\n\n1. f5 d6\n\n".to_owned(), "f5d6"),
        (drawn_with(|_| "") + "White\n", AFTER_F5),
        (drawn_with(|row| if row == 2 { "  WHITE to move" } else { "" }), AFTER_F5),
    ]
    .into_iter()
    .chain([Format::Ggf, Format::Pgn, Format::Sgf].map(|format| (written(TIGER, format), TIGER)))
    {
        let mut reader = Reader::new(text.as_bytes().chain(Waiting)).interactive(true);
        assert_eq!(line(&reader.next().unwrap().unwrap()), game);
    }
    let mut reader = Reader::new(b"f5a1\n".chain(Waiting)).interactive(true);
    assert!(reader.next().unwrap().is_err());
}

#[test]
fn a_record_that_may_go_on_is_waited_for() {
    for text in ["f5d6\nc3d3\nc4\n", "[Black \"a\"]\n\n1. f5 d6\n2. c3 d3 3. c4\n", SENSEI] {
        let lines = text.split_inclusive('\n').map(str::as_bytes);
        let slow = lines.fold(Box::new(io::empty()) as Box<dyn Read>, |a, b| Box::new(a.chain(b)));
        assert_eq!(
            Reader::new(slow).interactive(true).only().unwrap().game,
            parse(TIGER).unwrap().game
        );
    }
    let at_once = Reader::new(&b"f5d6\n\nc3d3\n\nc4\n"[..]).interactive(true);
    assert_eq!(line(&at_once.only().unwrap()), TIGER);
}
