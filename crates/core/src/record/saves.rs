//! Where a game that a session saved begins and ends. It is TOML, with one key on each line.

use nom::Parser;
use nom::bytes::complete::take_while1;
use nom::character::complete::{char, space0};
use nom::sequence::delimited;

fn key(line: &str) -> Option<&str> {
    let name = take_while1::<_, _, ()>(|c: char| c.is_ascii_lowercase() || c == '_');
    Some(delimited(space0, name, (space0, char('='))).parse(line).ok()?.1)
}

pub(super) fn begins(text: &str) -> bool {
    matches!(key(text), Some("version" | "saved" | "person" | "level" | "dealt" | "undone"))
}

/// The length of the game that `text` begins with: up to its first key again, or any other line.
pub(super) fn end(text: &str) -> Option<usize> {
    let mut at = text.find('\n')? + 1;
    for line in text[at..].split_inclusive('\n').filter(|line| line.ends_with('\n')) {
        let is_blank = line.trim_start().chars().next().is_none_or(|first| first == '#');
        if !is_blank && key(line).is_none_or(|found| Some(found) == key(text)) {
            return Some(at);
        }
        at += line.len();
    }
    None
}

/// Whether the last key has come.
pub(super) fn is_whole(text: &str) -> bool {
    text.ends_with('\n') && text.lines().any(|line| key(line) == Some("undone"))
}
