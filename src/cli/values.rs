//! The values of options, each with a refusal in plain words.

use std::fmt::Display;
use std::num::{IntErrorKind, NonZeroUsize, ParseIntError};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use nom::bytes::complete::{take, take_while};
use nom::character::complete::{char, space0, u32 as count};
use nom::combinator::{all_consuming, map_res, opt};
use nom::multi::many1;
use nom::number::complete::double;
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use crate::arena::Sprt;
use antumbra_core::board::{Bitboard, Square};
use antumbra_core::game::TimeControl;
use antumbra_core::search::{Param, SearchParams};
use antumbra_core::shard::Shard;
use antumbra_study::wording::either;

/// A parser of the whole numbers in `range`.
pub(super) fn whole_number<T>(
    range: RangeInclusive<T>,
) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr<Err = ParseIntError> + PartialOrd + Display + Copy + TryInto<u32>,
{
    move |text| {
        let (least, most) = (*range.start(), *range.end());
        // A limit that is only the type's is worth naming only to someone who has passed it.
        let is_open = most.try_into().unwrap_or(u32::MAX) == u32::MAX;
        match text.parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            Err(error) if is_open && *error.kind() == IntErrorKind::PosOverflow => {
                Err(format!("expected a whole number of at most {most}"))
            }
            _ if is_open => Err(format!("expected a whole number of {least} or more")),
            _ => Err(format!("expected a whole number from {least} to {most}")),
        }
    }
}

/// A size in MB, or with a unit of its own. Units are powers of 1024.
pub(super) fn megabytes(text: &str) -> Result<NonZeroUsize, &'static str> {
    let units = parse_size::Config::new().with_binary().with_default_factor(1 << 20);
    let with_unit = || usize::try_from(units.parse_size(text).ok()? >> 20).ok();
    let size = text.parse().ok().or_else(with_unit).and_then(NonZeroUsize::new);
    size.ok_or("expected a size of 1 MB or more, such as 128, 512M or 2G")
}

fn whole<'a, T>(
    text: &'a str,
    grammar: impl Parser<&'a str, Output = T, Error = nom::error::Error<&'a str>>,
) -> Option<T> {
    all_consuming(grammar).parse(text.trim()).ok().map(|(_, value)| value)
}

fn time(text: &str) -> IResult<&str, Duration> {
    map_res(double, Duration::try_from_secs_f64).parse(text)
}

pub(super) fn clock(text: &str) -> Result<TimeControl, &'static str> {
    whole(text, (time, opt(preceded(char('+'), time))))
        .filter(|(main, _)| !main.is_zero())
        .map(|(main, increment)| TimeControl::new(main, increment.unwrap_or_default()))
        .ok_or("expected seconds above zero and an optional increment, such as 60 or 10+0.1")
}

/// Squares, with commas, spaces or nothing between them.
pub(super) fn squares(text: &str) -> Result<Bitboard, &'static str> {
    let square = map_res(take(2_usize), str::parse::<Square>);
    whole(text, many1(terminated(square, take_while(|c| c == ',' || c == ' '))))
        .map(Bitboard::from_iter)
        .ok_or("expected squares, such as d3,c4")
}

pub(super) fn margin(text: &str) -> Result<Duration, &'static str> {
    whole(text, time).ok_or("expected a number of seconds, such as 0 or 0.5")
}

pub(super) fn sprt(text: &str) -> Result<Sprt, &'static str> {
    whole(text, separated_pair(double, (char(','), space0), double))
        .and_then(|(elo0, elo1)| Sprt::new(elo0, elo1))
        .ok_or("expected two Elo differences from -1000 to 1000, the lower first, such as 0,10")
}

pub(super) fn shard(text: &str) -> Result<Shard, &'static str> {
    whole(text, separated_pair(count, char('/'), count))
        .and_then(|(place, count)| Shard::new(place, count))
        .ok_or("expected I/N with I from 1 to N, such as 2/3")
}

/// Why a release cannot set or tune the search's parameters.
pub(super) const CONSTANT_PARAMS: &str =
    "this build keeps the search's parameters constant; build with `--features tune`";

pub(super) fn param(name: &str) -> Result<&'static Param, String> {
    if !SearchParams::ARE_TUNABLE {
        return Err(CONSTANT_PARAMS.to_owned());
    }
    Param::named(name.trim())
        .ok_or_else(|| format!("expected {}", either(Param::ALL.iter().map(|param| param.name))))
}

pub(super) fn param_value(text: &str) -> Result<(&'static Param, i32), String> {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    let param = param(name)?;
    Ok((param, whole_number(param.range.clone())(value.trim())?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_in_megabytes_unless_it_has_a_unit() {
        for (text, size) in
            [("64", 64), ("64m", 64), ("2G", 2048), ("2 GB", 2048), ("1.5GiB", 1536)]
        {
            assert_eq!(megabytes(text).map(NonZeroUsize::get), Ok(size), "{text}");
        }
        for text in ["", "0", "0G", "512K", "-1", "2X", "G"] {
            assert!(megabytes(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_refusal_names_the_limits_that_matter() {
        let (few, any) = (whole_number(1..=4u8), whole_number(1..=u32::MAX));
        assert_eq!((few("4"), any("70000")), (Ok(4), Ok(70000)));
        assert_eq!(few("300").unwrap_err(), "expected a whole number from 1 to 4");
        assert_eq!(any("0").unwrap_err(), "expected a whole number of 1 or more");
        assert_eq!(any("4294967296").unwrap_err(), "expected a whole number of at most 4294967295");
    }
}
