//! Pasted games and boards, which may arrive a line at a time.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{alphanumeric1, char, digit1, one_of, space1};
use nom::combinator::{all_consuming, recognize};
use nom::sequence::terminated;

use crate::record;

/// More lines than any one record has.
const MOST_LINES: usize = 1000;

/// Whether a line is meant as a game or a board, or as the start of one.
pub(super) fn begins(line: &str) -> bool {
    record::resembles_game(line) || is_unfinished(line) || record::parse(line).is_ok()
}

/// Whether more lines must follow.
pub(super) fn is_unfinished(text: &str) -> bool {
    let text = record::clean(text);
    let (lines, first) = (text.lines().count(), text.lines().next().unwrap_or_default().trim());
    if lines >= MOST_LINES || text.len() > crate::lines::LINE_LIMIT {
        false
    } else if first.contains("(;") || first == "(" || first.starts_with("{\"") || first == "{" {
        has_open_bracket(&text)
    } else if is_pgn_tag(first) {
        let moves = text.lines().skip_while(|line| is_pgn_tag(line) || line.trim().is_empty());
        moves.last().is_none_or(|line| !line.trim().is_empty() && !ends_with_result(line))
    } else {
        record::is_unfinished_diagram(&text)
    }
}

/// Whether a line of moves is numbered as a later part of a game.
pub(super) fn is_sequel(line: &str) -> bool {
    let number = terminated(digit1::<_, ()>, one_of(".) ")).parse(line.trim_start());
    number.is_ok_and(|(_, number)| number != "1")
}

fn has_open_bracket(text: &str) -> bool {
    let (mut depth, mut closer, mut escaped) = (0, None, false);
    for c in text.chars() {
        match (closer, c) {
            _ if std::mem::take(&mut escaped) => {}
            (Some(_), '\\') => escaped = true,
            (Some(end), _) => closer = (c != end).then_some(end),
            (None, '[') if !text.starts_with('{') => closer = Some(']'),
            (None, '"') => closer = Some('"'),
            (None, '(' | '{') => depth += 1,
            (None, ')' | '}') => depth -= 1,
            _ => {}
        }
    }
    depth > 0
}

fn is_pgn_tag(line: &str) -> bool {
    (char::<_, ()>('['), alphanumeric1, space1, char('"')).parse(line.trim_start()).is_ok()
}

fn ends_with_result(line: &str) -> bool {
    let result =
        alt((tag::<_, _, ()>("*"), tag("1/2-1/2"), recognize((digit1, char('-'), digit1))));
    all_consuming(result).parse(line.split_whitespace().last().unwrap_or_default()).is_ok()
}
