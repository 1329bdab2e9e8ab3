//! What GGF and SGF share: both begin with `(;` and hold `NAME[value]`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::{char, digit0, multispace0, space0};
use nom::combinator::{eof, peek, recognize};

use super::parsing::{Parsed, caseless};

/// What may stand before a game on its line: in an archive, the number of games on that line.
pub(super) fn prefix(input: &str) -> Parsed<'_, &str> {
    let opening = (char('('), multispace0, alt((tag(";"), eof)));
    let (rest, lead) = recognize((digit0, space0)).parse(input)?;
    peek(opening).parse(rest)?;
    Ok((rest, lead))
}

/// Where the next game surely begins: at `(;` and a property that only a game's head can have.
pub(super) fn next_game(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|&at| is_game_start(&text[at..]))
}

fn is_game_start(text: &str) -> bool {
    let name = alt(["GM", "FF", "CA", "SZ", "AP"].map(caseless));
    let value = take_while_m_n(0, 32, |c| !"]\\".contains(c));
    (char('('), multispace0, char(';'), multispace0, name, char('['), value, char(']'))
        .parse(text)
        .is_ok()
}

/// Whether the game that `text` begins with is GGF. The first telling property decides.
pub(super) fn is_ggf(text: &str) -> bool {
    let text = &text[..text.floor_char_boundary(1024)];
    let verdict = text.match_indices('[').find_map(|(at, _)| {
        let name = text[..at].rsplit(|c: char| !c.is_ascii_alphabetic()).next()?;
        let first = text[at + 1..].trim_start().chars().next()?;
        match name.to_ascii_uppercase().as_str() {
            "GM" => Some(!first.is_numeric()),
            "BO" | "TY" => Some(true),
            "FF" | "SZ" | "AB" | "AW" | "B" | "W" => Some(false),
            _ => None,
        }
    });
    verdict == Some(true)
}

/// The length of the game that `text` begins with. One that was cut short ends at the next game.
pub(super) fn end(text: &str) -> Option<usize> {
    let escapes = !is_ggf(text);
    let (mut depth, mut in_value, mut escaped, mut last) = (0_usize, false, false, b' ');
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'(' if at > 0 && is_game_start(&text[at..]) => return Some(at),
            _ if escaped => escaped = false,
            b'\\' if in_value => escaped = escapes,
            b']' => in_value = false,
            _ if in_value => {}
            b'[' => in_value = true,
            // GGF escapes nothing, so a name may leave brackets of either kind outside a value.
            b')' if !escapes && last == b';' => return Some(at + 1),
            b'(' if escapes => depth += 1,
            b')' if escapes && depth <= 1 => return Some(at + 1),
            b')' if escapes => depth -= 1,
            _ => {}
        }
        last = if byte.is_ascii_whitespace() { last } else { byte };
    }
    None
}
