//! Logistello's games: `+f5-d6+c3: +04 10`, with `+` before Black's moves, and then Black's margin.

use nom::Parser;
use nom::character::complete::{char, digit0, i32 as integer, one_of, space0};
use nom::combinator::{all_consuming, opt, peek};
use nom::multi::many1;
use nom::sequence::{delimited, preceded};

use super::error::Error;
use super::model::{Ending, Record};
use super::moves;
use crate::board::{Color, Discs};

/// `None` if the line is not of this form.
pub(super) fn read(line: &str) -> Option<Result<Record, Error>> {
    let turn = (preceded(space0, one_of("+-")), moves::square);
    let result = delimited((space0, char(':'), space0), integer, (space0, digit0));
    let (_, (_, turns, margin)) =
        all_consuming((peek(char('+')), many1(turn), opt(result))).parse(line).ok()?;
    let mut record = Record::default();
    let played = turns.into_iter().try_for_each(|(sign, square)| {
        moves::play(&mut record.game, Some(Color::BOTH[usize::from(sign == '-')]), square.into())
    });
    record.set_ending(margin.and_then(Discs::new).map(Ending::by_margin));
    Some(played.map(|()| record))
}
