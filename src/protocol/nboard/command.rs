//! The lines that NBoard sends.

use std::time::Duration;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1};
use nom::character::complete::{self as chars, char, space0, space1};
use nom::combinator::{eof, opt, peek, rest};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::state::NBoardState;
use crate::protocol::queue::{ParsedLine, ProtocolCommand, Signal};
use crate::system::lines::Line;
use antumbra_core::board::{Eval, Move};
use antumbra_core::engine::Level;

/// Enough for a script's last search at an ordinary level, and too short to look like a hang.
const QUIT_GRACE: Duration = Duration::from_secs(1);

#[derive(Debug, PartialEq)]
pub(in crate::protocol) enum NBoardCommand {
    Hello {
        version: i64,
    },
    SetDepth(Level),
    /// What a draw in the book is worth to Black.
    SetContempt(Eval),
    /// The new game, or why it is refused.
    SetGame(Result<Box<NBoardState>, String>),
    /// The move and the time that it took, or why it is refused.
    Move(Result<(Move, Option<Duration>), &'static str>),
    Ping(i64),
    Go,
    Hint(usize),
    Analyze,
    Learn,
    Clear,
    /// A line that is refused, and that would not have changed the game.
    Refused(&'static str),
}

impl NBoardCommand {
    /// Whether it asks for work, whose replies end by clearing the status line.
    pub(super) fn is_request(&self) -> bool {
        matches!(self, Self::Go | Self::Hint(_) | Self::Analyze | Self::Learn)
    }
}

impl ProtocolCommand for NBoardCommand {
    const GRACE: Option<Duration> = Some(Duration::from_secs(2));

    fn read(line: &Line) -> ParsedLine<NBoardCommand> {
        let (keyword, arguments) = split(line.text());
        let command = match (line, keyword) {
            (Line::TooLong(_), "set game") => {
                Some(NBoardCommand::SetGame(Err(TOO_LONG.to_owned())))
            }
            (Line::TooLong(_), "move") => Some(NBoardCommand::Move(Err(TOO_LONG))),
            (Line::TooLong(_), _) => Some(NBoardCommand::Refused(TOO_LONG)),
            (_, "quit") => {
                return ParsedLine { command: None, signal: Some(Signal::End(QUIT_GRACE)) };
            }
            _ => command(keyword, arguments),
        };
        let signal = matches!(command, Some(NBoardCommand::Ping(_))).then_some(Signal::Cancel);
        ParsedLine { command, signal }
    }
}

const TOO_LONG: &str = "line too long (over 1 MiB)";

/// Whether only an NBoard controller would open with this line.
pub(in crate::protocol) fn opens_with(line: &Line) -> bool {
    matches!(split(line.text()).0, "nboard" | "ping" | "set game" | "set depth" | "set contempt")
}

/// The keyword, which is two words for a known setting, and the rest of the line.
fn split(text: &str) -> (&str, &str) {
    let setting = |name, keyword| {
        (tag("set"), space1, tag(name), peek(alt((space1, eof, tag("("))))).map(move |_| keyword)
    };
    let keyword = alt((
        setting("game", "set game"),
        setting("depth", "set depth"),
        setting("contempt", "set contempt"),
        take_till(char::is_whitespace),
    ));
    let parsed: IResult<_, _, ()> = (keyword, rest.map(str::trim)).parse(text.trim());
    parsed.map_or(("", ""), |(_, parts)| parts)
}

/// `None` for a line that the protocol says to ignore.
fn command(keyword: &str, arguments: &str) -> Option<NBoardCommand> {
    let number = number(arguments).ok().map(|(_, number)| number);
    Some(match keyword {
        "nboard" => NBoardCommand::Hello { version: number.unwrap_or(2) },
        "set game" => NBoardCommand::SetGame(NBoardState::from_ggf(arguments).map(Box::new)),
        "set depth" => match number {
            Some(depth) => NBoardCommand::SetDepth(Level::nearest(depth)),
            None => NBoardCommand::Refused("the depth is not a number"),
        },
        "set contempt" => match arguments.replace(',', ".").parse::<f64>() {
            Ok(discs) if discs.is_finite() => NBoardCommand::SetContempt(Eval::from_discs(discs)),
            _ => NBoardCommand::Refused("the contempt is not a number"),
        },
        "move" => NBoardCommand::Move(timed_move(arguments).ok_or("not a square or a pass")),
        "ping" => NBoardCommand::Ping(number.unwrap_or(0)),
        "go" => NBoardCommand::Go,
        "hint" => NBoardCommand::Hint(number.unwrap_or(1).clamp(1, 64) as usize),
        "analyze" => NBoardCommand::Analyze,
        "learn" => NBoardCommand::Learn,
        "clear" => NBoardCommand::Clear,
        // Version 1 leaves out the word `move`.
        _ => match timed_move(keyword).filter(|_| arguments.is_empty()) {
            Some(timed) => NBoardCommand::Move(Ok(timed)),
            None if [keyword, arguments].iter().any(|text| text.contains('\u{fffd}')) => {
                NBoardCommand::Refused("the line is not UTF-8 text")
            }
            None => return None,
        },
    })
}

fn number(text: &str) -> IResult<&str, i64, ()> {
    delimited(space0, chars::i64, alt((space1, eof))).parse(text)
}

/// `MOVE[/EVAL[/TIME]]`, or the same with spaces. Only the move has to make sense.
fn timed_move(text: &str) -> Option<(Move, Option<Duration>)> {
    let ends_field = |c| matches!(c, '/' | ' ' | '\t');
    let field = || opt(preceded(alt((char('/').map(|_| ""), space1)), take_till(ends_field)));
    let parsed: IResult<_, _, ()> = (take_till1(ends_field), field(), field()).parse(text);
    let (_, (mv, _eval, time)) = parsed.ok()?;
    let seconds = time.and_then(|time| time.replace(',', ".").parse().ok());
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    Some((mv.parse().ok()?, time))
}

#[cfg(test)]
mod tests {
    use super::*;
    use antumbra_core::board::Square;

    #[test]
    fn a_move_keeps_any_time_that_can_be_read() {
        for (text, micros) in [
            ("move F5", 0),
            ("move f5/2.00", 0),
            ("move F5//3.25", 3_250_000),
            ("move F5/-1.50/5.0E-4", 500),
            ("move F5/-23,00/0,5", 500_000),
            ("move F5 -1.00 2", 2_000_000),
            ("move F5/x/-1", 0),
            ("move F5/NaN/1e999", 0),
            ("F5/1/2", 2_000_000),
        ] {
            let timed =
                (Move::Play(Square::F5), (micros > 0).then(|| Duration::from_micros(micros)));
            let read = NBoardCommand::read(&Line::Whole(text.to_owned())).command;
            assert_eq!(read, Some(NBoardCommand::Move(Ok(timed))), "{text}");
        }
    }
}
