//! The JSON of Othello Quest.

use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{char, digit1, multispace0};
use nom::combinator::{eof, opt, peek, recognize};
use nom::sequence::terminated;
use serde_json::Value;

use super::error::Error;
use super::model::{Ending, Note, Reason, Record};
use super::parsing::Parsed;
use super::text::{clean, known_value};
use super::{fields, lines, moves};
use crate::board::{Discs, Move};

/// What may stand before a game: the punctuation of a list of games, or the site's `5:::`.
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

fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| fields::number(value.as_str()?))
}

fn milliseconds(value: &Value) -> Option<Duration> {
    Duration::try_from_secs_f64(number(value)? / 1000.0).ok()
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
    let game = root.pointer("/args/0").unwrap_or(&root);
    let Some(entries) = game["position"]["moves"].as_array() else {
        return Err(Error::malformed(
            "this JSON has no list `position.moves`, as Othello Quest's has",
        ));
    };
    if let Some(size) = number(&game["position"]["size"]).filter(|&size| size != 8.0) {
        return Err(Error::board_size(&size.to_string()));
    }
    let start = game["position"]["startPos"].as_str().map(lines::tidy);
    let mut record = lines::read(&start.unwrap_or_default())?;
    read_metadata(&mut record, game)?;
    for entry in entries {
        match (entry["m"].as_str(), entry["s"].as_str()) {
            (Some(text), _) if !text.is_empty() => {
                let turns = record.game.turns().len();
                if clean(text).trim() == "-" {
                    moves::play(&mut record.game, None, Move::Pass)?;
                } else {
                    moves::play_text(&mut record.game, None, text)?;
                }
                if record.game.turns().len() > turns {
                    record.annotate(Note { eval: None, time: milliseconds(&entry["t"]) });
                }
            }
            (_, Some(status)) => record.ending = ending(&record, &status.to_ascii_uppercase()),
            _ => return Err(moves::not_a_move(&record.game, &entry.to_string())),
        }
    }
    record.set_ending(record.ending);
    Ok(record)
}

fn read_metadata(record: &mut Record, game: &Value) -> Result<(), Error> {
    let players = [0, 1].map(|side| &game["players"][side]);
    record.players = players.map(|player| known_value(player["name"].as_str()?));
    record.ratings = players.map(|player| number(&player["oldR"]));
    record.date = game["created"].as_str().and_then(known_value);
    record.place = Some("Othello Quest".to_owned());
    let control =
        milliseconds(&game["tcb"]).and_then(|main| fields::time_control(main, Duration::ZERO));
    record.time_controls = [control; 2];
    let mut attributes = game["attrs"].as_array().into_iter().flatten().filter_map(Value::as_str);
    if attributes.any(|attribute| attribute.split(':').any(|word| word.eq_ignore_ascii_case("xot")))
    {
        record.given_moves = Record::XOT_MOVES;
    }
    // The digits in a type such as `reversi1` are minutes, not a size.
    fields::variant(
        record,
        &game["gtype"].as_str().unwrap_or_default().replace(char::is_numeric, ""),
    )
}

/// A status such as `LOSE:RESIGN`, which speaks of the side to move.
fn ending(record: &Record, status: &str) -> Option<Ending> {
    let mover = record.game.position().side_to_move();
    let (verdict, cause) = status.split_once(':').unwrap_or((status, ""));
    let winner = match verdict {
        "WIN" => mover,
        "LOSE" => !mover,
        _ => return (verdict == "DRAW").then(|| Ending::by_margin(Discs::ZERO)),
    };
    let reason = match cause {
        "RESIGN" => Reason::Resignation,
        _ if cause.starts_with("TIME") => Reason::Timeout,
        _ => Reason::Forfeit,
    };
    Some(Ending::win(winner, reason))
}
