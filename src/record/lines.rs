//! Files with a game or a position on each line, among titles and comments.

use std::io::Read;

use nom::Parser;
use nom::branch::alt;

use super::moves::{self, Style, resembles_moves};
use super::source::Source;
use super::text::clean;
use super::{Error, Record, board};

/// No game is spread over more lines than this, even with a blank one after every move.
const MOST_LINES: usize = 256;

/// A line without what editors, mailers and spreadsheets put around it.
pub(super) fn tidy(line: &str) -> String {
    let wrapping = |c: char| c.is_whitespace() || "\"'`,;>\u{2022}\0".contains(c);
    clean(line).trim_matches(wrapping).to_owned()
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%']) || line.starts_with("//")
}

/// Whether text is meant as a game or a position, rightly typed or not, rather than as a title
/// or the name of a file.
pub(crate) fn resembles_game(text: &str) -> bool {
    let text = tidy(text);
    text.contains("(;") || board::resembles_board(&text) || resembles_moves(&text)
}

/// Reads one tidy line as a whole game.
pub(super) fn read(line: &str) -> Result<Record, Error> {
    let labelled = line.split_once(':').filter(|(label, _)| {
        !resembles_game(label) && !label.split_whitespace().any(|w| moves::square(w).is_ok())
    });
    let line = labelled.map_or(line, |(_, game)| game.trim_start());
    if board::resembles_board(line) {
        return board::read(line);
    }
    let mut record = Record::default();
    moves::replay(&mut record, line, Style::Line)?;
    Ok(record)
}

/// Reads the game that begins with `first`, the line just consumed, and any lines that it is
/// wrapped over. Lines are joined only up to one that makes no sense as a game of its own.
pub(super) fn read_wrapped<R: Read>(source: &mut Source<R>, first: &str) -> Result<Record, Error> {
    let mut game = read(first);
    let mut joined = game.as_ref().ok().cloned();
    let (mut offset, mut taken, mut wraps) = (0, 0, false);
    for below in 1..MOST_LINES as u64 {
        if joined.as_ref().is_some_and(|record| record.result().is_some()) {
            break;
        }
        // A line that cannot be read will be reported in its own turn.
        let Ok(length @ 1..) = source.line_at(offset) else { break };
        let line = tidy(&source.text()[offset..offset + length]);
        offset += length;
        if line.is_empty() || is_comment(&line) {
            continue;
        }
        let number = alt((moves::move_number, moves::bare_number)).parse(&line).ok();
        let numbered = number.is_some_and(|(_, number)| number > 1);
        let alone = read(&line);
        let stands_alone = alone.is_ok() || !resembles_moves(&line) && !numbered;
        let continued = joined
            .take()
            .map(|mut record| moves::replay(&mut record, &line, Style::Line).map(|()| record));
        // A game that goes wrong after its first move is a game of its own all the same.
        let opens = stands_alone || alone.is_err_and(|error| error.move_number() != Some(1));
        match continued {
            Some(Ok(record)) if resembles_moves(&line) || wraps => {
                wraps |= !stands_alone || numbered;
                if wraps {
                    (game, taken) = (Ok(record.clone()), offset);
                }
                joined = Some(record);
            }
            Some(Err(error)) if !stands_alone && (wraps || numbered) && !opens => {
                (game, taken, wraps) = (Err(error.below(below)), offset, true);
            }
            None if !opens && (wraps || numbered) => taken = offset,
            _ => break,
        }
    }
    source.consume(taken);
    game
}
