//! Tests through the module's public functions, so that detecting the format is tested too.

mod annotations;
mod archives;
mod dialects;
mod encodings;
mod errors;
mod other_programs;
mod pauses;
mod properties;
mod typed;
mod wthor;

use super::{Format, Reader, Record, parse};

const TIGER: &str = "f5d6c3d3c4";
const TIGER_BOARD: &str = "------------------XO------XXX------OXX-----O-------------------- O";
const START: &str = "---------------------------O*------*O---------------------------";
const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4";
/// Black must pass after these moves.
const BEFORE_PASS: &str = "f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7";

fn line(record: &Record) -> String {
    Format::Transcript.text(record).trim_end().to_owned()
}

/// The transcript of each game, or its error.
fn read_all(input: impl AsRef<[u8]>) -> Vec<String> {
    let games = Reader::new(input.as_ref());
    games
        .map(|game| game.map_or_else(|error| format!("! {error}"), |record| line(&record)))
        .collect()
}

#[track_caller]
fn assert_reads(text: &str, games: &[&str]) {
    assert_eq!(read_all(text), games, "{text}");
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let error = parse(text).expect_err(text).to_string();
    assert!(error.contains(cause), "{text}: {error}");
}

/// A game in GGF, from the usual start.
fn ggf(tags: &str, moves: &str) -> String {
    format!("(;GM[Othello]{tags}BO[8 {START} *]{moves};)")
}

fn written(moves: &str, format: Format) -> String {
    format.text(&parse(moves).unwrap())
}
