//! Pasted games and boards, which may arrive a line at a time.

use nom::Parser;
use nom::character::complete::{digit1, one_of};
use nom::sequence::terminated;

use crate::record;

/// Whether a line is meant as a game or a board, or as the start of one.
pub(super) fn begins(line: &str) -> bool {
    record::resembles_game(line) || record::is_unfinished(line) || record::parse(line).is_ok()
}

/// Whether a line of moves is numbered as a later part of a game.
pub(super) fn is_sequel(line: &str) -> bool {
    let number = terminated(digit1::<_, ()>, one_of(".) ")).parse(line.trim_start());
    number.is_ok_and(|(_, number)| number != "1")
}
