//! Pasted games and boards, which may arrive a line at a time.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{alphanumeric1, char, digit1, one_of, space1};
use nom::combinator::{all_consuming, opt, recognize};
use nom::multi::count;
use nom::sequence::{delimited, terminated};

use super::command::plain;
use crate::record::{self, Record};

/// More lines than any one record has.
const MOST_LINES: usize = 1000;

/// Whether a line is meant as a game or a board, or as the start of one.
pub(super) fn begins(line: &str) -> bool {
    record::resembles_game(line) || is_unfinished(line) || read(line).is_ok()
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
        let ended = text.ends_with("\n\n") && text.lines().filter_map(row).count() >= 8;
        (row(first).is_some() || is_heading(first)) && !ended && side_to_move(&text).is_none()
    }
}

/// Whether a line of moves is numbered as a later part of a game.
pub(super) fn is_sequel(line: &str) -> bool {
    let number = terminated(digit1::<_, ()>, one_of(".) ")).parse(line.trim_start());
    number.is_ok_and(|(_, number)| number != "1")
}

pub(super) fn read(text: &str) -> Result<Record, record::Error> {
    record::parse(board_string(&record::clean(text)).as_deref().unwrap_or(text))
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

fn is_heading(line: &str) -> bool {
    plain(line).replace(' ', "") == "abcdefgh"
}

/// The squares of one row of a drawn board, which may have its number at either end.
fn row(line: &str) -> Option<Vec<char>> {
    let gap = || take_while::<_, _, ()>(|c| " \t|[]".contains(c));
    let label = || delimited(gap(), opt(one_of("12345678")), gap());
    let cells = count(terminated(one_of("XxBbOoWw*-._"), gap()), 8);
    all_consuming(delimited(label(), cells, label())).parse(line).ok().map(|(_, cells)| cells)
}

/// The side to move, as a line of its own or a sentence gives it.
fn side_to_move(text: &str) -> Option<&'static str> {
    let text = plain(text);
    let said = |name: &str| {
        let turn = ["to move", "to play"].map(|words| format!("{name} {words}"));
        text.lines().any(|line| line.trim() == name || turn.iter().any(|turn| line.contains(turn)))
    };
    let sides = [("X", ["black", "x", "b", "*"]), ("O", ["white", "o", "w", "0"])];
    sides.into_iter().find(|(_, names)| names.iter().any(|name| said(name))).map(|(side, _)| side)
}

/// A drawn board, such as our own, as a board string.
fn board_string(text: &str) -> Option<String> {
    let cells: String = text.lines().filter_map(row).flatten().collect();
    // Beside X, a star marks a legal move. Otherwise it is Black.
    let cells = if cells.contains(['X', 'x']) { cells.replace('*', "-") } else { cells };
    (cells.len() >= 16).then(|| format!("{cells} {}", side_to_move(text).unwrap_or_default()))
}
