//! The numbers, dates and variants that several formats share.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use nom::Parser;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{digit1, one_of};
use nom::combinator::not;
use nom::multi::many_m_n;
use nom::sequence::{preceded, terminated};

use super::error::Error;
use super::model::Record;
use super::text::clean;
use crate::game::TimeControl;

/// A finite number, written with a decimal point or a decimal comma.
pub(super) fn number(text: &str) -> Option<f64> {
    clean(text).trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

pub(super) fn seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(number(text)?).ok()
}

/// Seconds as a plain decimal, to the microsecond.
pub(super) fn seconds_text(time: Duration) -> String {
    let text = format!("{}.{:06}", time.as_secs(), time.subsec_micros());
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A moment as NBoard writes it, for [`Record::date`]:
/// `2016-07-18 09:30:00 GMT`.
#[doc(hidden)]
pub fn timestamp(time: SystemTime) -> String {
    let end_of_9999 = UNIX_EPOCH + Duration::from_secs(253_402_300_799);
    let text = humantime::format_rfc3339_seconds(time.clamp(UNIX_EPOCH, end_of_9999)).to_string();
    text.replace('T', " ").replace('Z', " GMT")
}

/// The year, and the month and day if known, of a date that has its year first or counts seconds
/// since 1970. Any other order is ambiguous, and gives `None`.
#[doc(hidden)]
pub fn calendar_date(date: &str) -> Option<Vec<String>> {
    let mut date = clean(date).into_owned();
    if let (9 | 10, Ok(seconds)) = (date.len(), date.parse()) {
        date = timestamp(UNIX_EPOCH + Duration::from_secs(seconds));
    }
    let digits = |least, most| {
        terminated(take_while_m_n(least, most, |c: char| c.is_ascii_digit()), not(digit1::<_, ()>))
    };
    let parts = many_m_n(0, 2, preceded(one_of(".-/"), digits(1, 2)));
    let (rest, (year, parts)) = (digits(4, 4), parts).parse(date.as_str()).ok()?;
    let whole = parts.len() == 2 || rest.chars().all(|c| ".?".contains(c));
    let parts = parts.into_iter().map(|part| format!("{part:0>2}"));
    whole.then(|| [year.to_owned()].into_iter().chain(parts).collect())
}

/// A time control, unless it gives no time at all, which means that there is no clock.
pub(super) fn time_control(main: Duration, increment: Duration) -> Option<TimeControl> {
    (!main.is_zero() || !increment.is_zero()).then(|| TimeControl::new(main, increment))
}

/// Applies a tag that names the rules in words, such as `xot`, `anti` or `10x10`.
pub(super) fn variant(record: &mut Record, name: &str) -> Result<(), Error> {
    let name = clean(name).to_lowercase();
    if ["anti", "reverse", "misere", "mis\u{e8}re"].iter().any(|word| name.contains(word)) {
        return Err(Error::unsupported("anti-Othello"));
    }
    let is_size = |word: &&str| word.split('x').all(|side| side.parse::<u8>().is_ok());
    let size =
        name.split_whitespace().find(|word| is_size(word) && (word.contains('x') || *word == name));
    if let Some(size) = size.filter(|size| !["8", "8x8"].contains(size)) {
        return Err(Error::board_size(size));
    }
    if name.contains("xot") {
        record.given_moves = Record::XOT_MOVES;
    }
    Ok(())
}
