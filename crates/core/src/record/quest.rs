//! The JSON of Othello Quest.

use std::time::Duration;

use serde_json::Value;

use super::error::Error;
use super::model::{Ending, Note, Reason, Record};
use super::text::{clean, known_value};
use super::{fields, lines, moves};
use crate::board::{Discs, Move};

fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| fields::number(value.as_str()?))
}

fn milliseconds(value: &Value) -> Option<Duration> {
    Duration::try_from_secs_f64(number(value)? / 1000.0).ok()
}

pub(super) fn read(root: &Value) -> Result<Record, Error> {
    let game = root.pointer("/args/0").unwrap_or(root);
    let Some(entries) = game["position"]["moves"].as_array() else {
        return Err(Error::malformed(
            "this JSON is not a game of Othello Quest, with `position.moves`, or of Egaroucid",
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
