//! Telling when a game that is pasted a line at a time has all arrived.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{alphanumeric1, char, digit1, space1};
use nom::combinator::{all_consuming, recognize};

use super::diagram::is_unfinished_diagram;
use super::error::RECORD_LIMIT;
use super::text::clean;
use super::{json, tagged};

/// More lines than any one record has.
const MAX_LINES: usize = 1000;

/// Whether more lines must follow.
#[doc(hidden)]
pub fn is_unfinished(text: &str) -> bool {
    let text = clean(text);
    let (lines, first) = (text.lines().count(), text.lines().next().unwrap_or_default().trim());
    if lines >= MAX_LINES || text.len() > RECORD_LIMIT {
        false
    } else if first.contains("(;") || first == "(" {
        tagged::end(&text[text.find("(;").or(text.find('(')).unwrap_or(0)..]).is_none()
    } else if first.starts_with("{\"") || first == "{" {
        json::end(text.trim_start()).is_none()
    } else if is_pgn_tag(first) {
        let moves = text.lines().skip_while(|line| is_pgn_tag(line) || line.trim().is_empty());
        moves.last().is_none_or(|line| !line.trim().is_empty() && !ends_with_result(line))
    } else {
        is_unfinished_diagram(&text)
    }
}

fn is_pgn_tag(line: &str) -> bool {
    (char::<_, ()>('['), alphanumeric1, space1, char('"')).parse(line.trim_start()).is_ok()
}

fn ends_with_result(line: &str) -> bool {
    let result =
        alt((tag::<_, _, ()>("*"), tag("1/2-1/2"), recognize((digit1, char('-'), digit1))));
    all_consuming(result).parse(line.split_whitespace().last().unwrap_or_default()).is_ok()
}
