//! The values of the options of matches.

use std::time::Duration;

use nom::character::complete::{char, space0, u32 as count};
use nom::combinator::{all_consuming, map_res, opt};
use nom::number::complete::double;
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use crate::arena::{Shard, Sprt};
use antumbra_core::game::TimeControl;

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
