//! Splitting a row of CSV into cells.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till, take_while};
use nom::character::complete::char;
use nom::combinator::{eof, peek, value};
use nom::multi::{fold_many0, separated_list1};
use nom::sequence::delimited;

use super::parsing::Parsed;

/// What may separate cells, in the order to try.
pub(super) const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

fn cell(input: &str, separator: char) -> Parsed<'_, String> {
    let piece = alt((is_not("\""), value("\"", tag("\"\""))));
    let content = fold_many0(piece, String::new, |text, piece| text + piece);
    let spaces = || take_while(|c| c == ' ');
    let end = peek(alt((value("", char(separator)), eof)));
    let quoted = delimited((spaces(), char('"')), content, (char('"'), spaces(), end));
    alt((quoted, take_till(|c| c == separator).map(|text: &str| text.trim().to_owned())))
        .parse(input)
}

/// The cells of a row, without their quotes.
pub(super) fn cells(row: &str, separator: char) -> Vec<String> {
    let row = row.trim_end_matches('\n');
    let parsed = separated_list1(char(separator), |input| cell(input, separator)).parse(row);
    parsed.map(|(_, cells)| cells).unwrap_or_default()
}
