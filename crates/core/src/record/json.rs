//! Games in JSON: where one begins and ends, and whose it is.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{char, digit1, multispace0};
use nom::combinator::{eof, opt, peek, recognize};
use nom::sequence::terminated;
use serde_json::Value;

use super::error::Error;
use super::model::Record;
use super::parsing::Parsed;
use super::text::clean;
use super::{egaroucid, quest};

/// What may stand before a game: the punctuation of a list of games, or Othello Quest's `5:::`.
pub(super) fn prefix(input: &str) -> Parsed<'_, &str> {
    let list = take_while(|c| "[], \t".contains(c));
    let opening = (char('{'), multispace0, alt((tag("\""), eof)));
    terminated(recognize((opt((digit1, tag(":::"))), list)), peek(opening)).parse(input)
}

/// Where a game probably begins, in text that follows one too long to read.
pub(super) fn next_game(text: &str) -> Option<usize> {
    text.find("\n{")
}

/// The length of the object that `text` begins with. One that was cut short ends at a line that
/// begins as it does.
pub(super) fn end(text: &str) -> Option<usize> {
    let opening = text.as_bytes().get(..7);
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'\n' if opening.is_some_and(|same| text.as_bytes()[at + 1..].starts_with(same)) => {
                return Some(at);
            }
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'{' => depth += 1,
            b'}' if depth <= 1 => return Some(at + 1),
            b'}' => depth -= 1,
            _ => {}
        }
    }
    None
}

fn json(text: &str) -> Result<Value, Error> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        Error::malformed(format!("invalid JSON: {cause}"))
            .offset_by_lines(error.line().saturating_sub(1) as u64)
    })
}

pub(super) fn read(text: &str) -> Result<Record, Error> {
    // Cleaning would change names too, so it is the last resort.
    let root = json(text).or_else(|error| json(&clean(text)).map_err(|_| error))?;
    egaroucid::read(&root).unwrap_or_else(|| quest::read(&root))
}
