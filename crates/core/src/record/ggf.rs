//! GGF, the format of NBoard and of the Generic Game Server.

use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_till;
use nom::character::complete::{alpha1, char, digit1, multispace0};
use nom::combinator::{recognize, value};
use nom::sequence::{delimited, preceded};

use super::encoding::decode;
use super::error::{Error, ErrorKind, RECORD_LIMIT};
use super::fields::{self, number, seconds, seconds_text};
use super::model::{Ending, Note, Reason, Record, TagFormat};
use super::parsing::Parsed;
use super::text::{clean, excerpt, known_value, printable};
use super::{board, moves, tagged};
use crate::board::{Color, Discs, Eval, Move, Position};
use crate::game::{Game, TimeControl};

/// Reads exactly one game in GGF, as NBoard's `set game` sends it, and no other format.
///
/// A pass at the end is kept, and an evaluation or a time that makes no sense is left out.
#[doc(hidden)]
pub fn parse_ggf(text: impl AsRef<[u8]>) -> Result<Record, Error> {
    if text.as_ref().len() > RECORD_LIMIT {
        return Err(ErrorKind::TooLong.into());
    }
    let text = decode(text.as_ref());
    let text = text.trim().trim_start_matches('\u{feff}');
    read(tagged::prefix(text).map_or(text, |(game, _)| game)).map_err(Error::for_single_game)
}

fn name(input: &str) -> Parsed<'_, &str> {
    delimited(multispace0, alpha1, char('[')).parse(input)
}

fn closing(input: &str) -> Parsed<'_, ()> {
    value((), (multispace0, char(';'), multispace0, char(')'))).parse(input)
}

fn property(input: &str) -> Parsed<'_, (&str, &str)> {
    let (start, key) = name(input)?;
    let free_text = ["PB", "PW", "PC", "CO"].iter().any(|free| key.eq_ignore_ascii_case(free));
    let mut rest = start;
    loop {
        (rest, _) = (take_till(|c| c == ']'), char(']')).parse(rest)?;
        // Nothing is escaped, so a name ends only at a bracket that GGF's own syntax follows.
        let tag = name.map_opt(|key: &str| (key.len() <= 2).then_some(()));
        if !free_text || alt((tag, closing)).parse(rest).is_ok() {
            return Ok((rest, (key, &start[..start.len() - rest.len() - 1])));
        }
    }
}

fn properties(text: &str) -> Result<Vec<(&str, &str)>, Error> {
    let (mut rest, _) = (char::<_, ()>('('), multispace0, char(';'))
        .parse(text)
        .map_err(|_| Error::malformed("a GGF game must begin with `(;`"))?;
    let mut properties = Vec::new();
    while let Ok((after, property)) = property(rest) {
        properties.push(property);
        rest = after;
    }
    let message = match closing(rest) {
        Ok(("", ())) => return Ok(properties),
        Ok((after, ())) => format!("`{}` follows the end of the GGF game", excerpt(after)),
        Err(_) if !rest.contains(']') => "the GGF game is cut short: `;)` is missing".to_owned(),
        Err(_) => format!("expected a GGF tag or `;)`, not `{}`", excerpt(rest)),
    };
    Err(Error::malformed(message).at_slice(text, rest))
}

pub(super) fn read(text: &str) -> Result<Record, Error> {
    let mut record = Record::default();
    let (mut ending, mut has_board) = (None, false);
    for (key, content) in properties(text)? {
        let key = key.to_ascii_uppercase();
        let color = if key.ends_with('W') { Color::White } else { Color::Black };
        let outcome = match key.as_str() {
            "GM" => check_game(content),
            "TY" => game_type(&mut record, &clean(content)),
            "BO" if has_board || !record.game.turns().is_empty() => {
                Err(Error::malformed("`BO` must come once, before the moves"))
            }
            "BO" => start(&clean(content)).map(|start| record.game = Game::new(start)),
            "B" | "W" => turn(&mut record, color, content),
            // A tag that swallowed a move is no tag to pass over.
            _ if content.contains('[') && is_unclosed(&key, content) => {
                Err(Error::malformed(format!("the `]` of `{}` is missing", excerpt(&key))))
            }
            "RE" => {
                ending = result(&clean(content));
                Ok(())
            }
            _ => read_metadata(&mut record, &key, color, content),
        };
        has_board |= key == "BO";
        outcome.map_err(|error| error.at_slice(text, content))?;
    }
    if !has_board && record.game.turns().is_empty() {
        return Err(Error::malformed("the GGF game has neither a board (`BO`) nor a move"));
    }
    record.set_ending(ending);
    Ok(record)
}

fn is_unclosed(key: &str, content: &str) -> bool {
    !["PB", "PW", "PC", "CO"].contains(&key) || content.contains("BO[") || content.contains("TY[")
}

fn read_metadata(record: &mut Record, key: &str, color: Color, content: &str) -> Result<(), Error> {
    match key {
        "PC" => record.place = known_value(content),
        "DT" => record.date = known_value(content),
        "PB" | "PW" => record.players[color.index()] = known_value(content),
        "RB" | "RW" => record.ratings[color.index()] = number(content).filter(|&r| r != 0.0),
        "TI" => record.time_controls = [time_control(content); 2],
        "TB" | "TW" => record.time_controls[color.index()] = time_control(content),
        "KB" | "KW" | "KM" => record.keep_tag(TagFormat::Ggf, key, content),
        "CO" => {}
        _ if content.split('/').next().is_some_and(|mv| mv.parse::<Move>().is_ok()) => {
            let tag = excerpt(&format!("{key}[{content}]"));
            return Err(moves::not_a_move(&record.game, &tag));
        }
        _ => {}
    }
    Ok(())
}

fn check_game(content: &str) -> Result<(), Error> {
    match clean(content).trim().to_ascii_lowercase().as_str() {
        "othello" | "reversi" => Ok(()),
        _ => Err(Error::unsupported(format!("the game `{}`", excerpt(content)))),
    }
}

/// Checks a type such as `s8r20`: a size, with letters for the variants.
fn game_type(record: &mut Record, content: &str) -> Result<(), Error> {
    let content = content.to_ascii_lowercase();
    let size = preceded(take_till(|c: char| c.is_ascii_digit()), digit1::<_, ()>).parse(&*content);
    match size {
        Ok((_, "88")) => return Err(Error::unsupported("the octagonal board, size 88,")),
        Ok((_, size)) if size != "8" => return Err(Error::board_size(size)),
        _ => {}
    }
    // NBoard reads synchronous, komi and random-start types, and no others.
    let letters = |c: char| c.is_ascii_digit() || "skr".contains(c);
    if content != "8" && content.contains('8') && content.chars().all(letters) {
        record.keep_tag(TagFormat::Ggf, "TY", &content);
    }
    let anti = content.replace("rand", "").contains('a');
    fields::variant(record, if anti { "anti" } else { &content })
}

/// Reads what `BO` holds.
pub(super) fn start(content: &str) -> Result<Position, Error> {
    let (squares, size) = delimited(multispace0::<_, ()>, recognize(digit1), multispace0)
        .parse(content)
        .map_err(|_| Error::malformed("`BO` must begin with the board size, 8"))?;
    if size != "8" {
        return Err(Error::board_size(size));
    }
    // In GGF alone, the digit 0 is a spelling of the letter O.
    let squares = squares.replace('0', "O").replace('\n', "");
    match board::position(&squares)? {
        (position, rest) if rest.trim().is_empty() => Ok(position),
        (_, rest) => Err(Error::malformed(format!("`{}` follows the board", excerpt(rest)))),
    }
}

fn turn(record: &mut Record, color: Color, content: &str) -> Result<(), Error> {
    let content = clean(content);
    if content.contains('[') {
        return Err(moves::not_a_move(&record.game, &content));
    }
    let mut parts = content.split('/');
    let turns = record.game.turns().len();
    moves::play_text(&mut record.game, Some(color), parts.next().unwrap_or_default())?;
    let eval = parts.next().and_then(number).map(Eval::from_discs);
    if record.game.turns().len() > turns {
        record.annotate(Note { eval, time: parts.next().and_then(seconds) });
    }
    Ok(())
}

/// Black's margin, perhaps with a letter for the reason: `+2.000:r`.
fn result(content: &str) -> Option<Ending> {
    let (margin, letter) = content.split_once(':').unwrap_or((content, ""));
    let reason = match letter.trim() {
        "r" | "R" => Some(Reason::Resignation),
        "t" | "T" => Some(Reason::Timeout),
        "s" | "S" => Some(Reason::Agreement),
        _ => None,
    };
    // Komi leaves fractions. Rounding away from zero keeps the winner.
    let margin = number(margin)?;
    let margin = Discs::new(margin.abs().ceil().copysign(margin) as i32)?;
    Some(Ending { reason, ..Ending::by_margin(margin) })
}

/// `main[/increment[/grace]]`, each as `[[h:]m:]s`. Zero means no clock.
fn time_control(content: &str) -> Option<TimeControl> {
    let time = |part: &str| {
        // The server may add a count of moves after a comma.
        let part = part.split(',').next()?;
        part.split(':')
            .try_fold(Duration::ZERO, |sum, unit| sum.checked_mul(60)?.checked_add(seconds(unit)?))
    };
    let content = clean(content);
    let mut parts = content.split('/');
    let main = time(parts.next()?)?;
    let increment = parts.next().and_then(time).unwrap_or_default();
    fields::time_control(main, increment)
}

/// NBoard takes a full stop in a clock for the end of a number of days, so fractions of a second
/// are dropped. One second is kept at least, since none would mean that there is no clock.
fn time_control_text(control: Option<TimeControl>) -> String {
    let Some(control) = control else { return "0".to_owned() };
    let clock = |seconds: u64| match seconds {
        0..60 => seconds.to_string(),
        60..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        _ => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    };
    match (control.main.as_secs(), control.increment.as_secs()) {
        (main, 0) => clock(main.max(1)),
        (main, increment) => format!("{}/{}", clock(main), clock(increment)),
    }
}

fn result_text(result: Option<Ending>) -> String {
    let Some(result) = result else { return "?".to_owned() };
    let whole_board = result.winner.map_or(Discs::ZERO, |winner| winner.for_black(Discs::MAX));
    let letter = match result.reason {
        Some(Reason::Resignation | Reason::Forfeit) => ":r",
        Some(Reason::Timeout) => ":t",
        Some(Reason::Agreement) => ":s",
        None => "",
    };
    format!("{}.000{letter}", result.margin.unwrap_or(whole_board))
}

/// GGF has no escapes, so whatever a reader could take for syntax has to change.
fn plain(text: Option<&str>) -> String {
    let text = printable(text.unwrap_or_default()).replace('[', "(").replace(']', ")");
    text.replace("(;", "(,").replace(";)", ",)")
}

/// Writes a game on one line, with only the tags that NBoard knows.
pub(super) fn write(record: &Record, out: &mut String) {
    out.push_str("(;GM[Othello]");
    let mut tag = |name: &str, value: &str| out.extend([name, "[", value, "]"]);
    tag("PC", &plain(record.place.as_deref().or(record.event.as_deref())));
    if record.date.is_some() {
        tag("DT", &plain(record.date.as_deref()));
    }
    tag("PB", &plain(record.player(Color::Black)));
    tag("PW", &plain(record.player(Color::White)));
    tag("RE", &result_text(record.result()));
    for (name, rating) in ["RB", "RW"].into_iter().zip(record.ratings) {
        rating.inspect(|rating| tag(name, &rating.to_string()));
    }
    match record.time_controls {
        [black, white] if black == white => tag("TI", &time_control_text(black)),
        [black, white] => {
            tag("TB", &time_control_text(black));
            tag("TW", &time_control_text(white));
        }
    }
    let (kind, komi): (Vec<_>, Vec<_>) =
        record.kept_tags(TagFormat::Ggf).partition(|&(name, _)| name == "TY");
    tag("TY", kind.first().map_or("8", |&(_, kind)| kind));
    tag("BO", &format!("8 {}", record.game.start()).replace('X', "*"));
    komi.into_iter().for_each(|(name, value)| tag(name, &plain(Some(value))));
    for (index, turn) in record.game.turns().iter().enumerate() {
        let note = record.note(index);
        let eval = note.eval.map(|eval| format!("{:.2}", eval.discs())).unwrap_or_default();
        let time = note.time.map(seconds_text).unwrap_or_default();
        let value = format!("{}/{eval}/{time}", moves::upper_case(turn.mv));
        tag(turn.before.side_to_move().letter(), value.trim_end_matches('/'));
    }
    out.push_str(";)\n");
}
