//! Board strings, and OBF: a board string with the scores of its moves.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{char, i32 as integer, multispace0, one_of, satisfy, space0};
use nom::combinator::{eof, not, opt, peek, recognize, rest, value};
use nom::multi::many0;
use nom::sequence::{preceded, separated_pair, terminated};

use super::error::Error;
use super::model::Record;
use super::moves;
use super::parsing::{Parsed, caseless};
use super::text::{excerpt, has_word};
use crate::board::{Bitboard, Color, Discs, Move, Position, Square};
use crate::game::Game;

const BLACK: &str = "Xx*Bb\u{25cf}\u{d7}";
const WHITE: &str = "OoWw\u{25cb}\u{25ef}\u{3007}";
const EMPTY: &str = "-._\u{30fc}\u{30fb}\u{b7}";

/// Whether `c` stands for a square in some spelling.
pub(super) fn is_cell(c: char) -> bool {
    [BLACK, WHITE, EMPTY, "01"].iter().any(|letters| letters.contains(c))
}

/// Whether cleaned text is meant as a board, however badly typed. A ruled line is not.
pub(super) fn resembles_board(text: &str) -> bool {
    let head = || text.chars().filter(|c| !c.is_whitespace()).take(64);
    let cells = head().filter(|&c| is_cell(c)).count();
    if cells < 16 {
        return false;
    }
    let discs = head().filter(|&c| is_cell(c) && !EMPTY.contains(c) && c != '*').count();
    let strays = head().count() - cells;
    let word = text.split_whitespace().next().unwrap_or_default();
    let fits = (60..=68).contains(&word.chars().count());
    let plain = word.chars().all(|c| word.starts_with(c));
    fits && cells >= 40 && (!plain || word.len() < text.len())
        || strays == 0 && cells == 64 && text.contains('*') && text.contains('-')
        || discs >= 2 && strays * 8 <= cells && discs > strays
}

pub(super) fn side(input: &str) -> Parsed<'_, Color> {
    let word =
        alt((value(Color::Black, caseless("black")), value(Color::White, caseless("white"))));
    let letter = alt((value(Color::Black, one_of(BLACK)), value(Color::White, one_of(WHITE))));
    let apart = alt((value((), peek(moves::square)), not(satisfy(char::is_alphanumeric))));
    let to_move = opt((space0, alt((caseless("to move"), caseless("to play")))));
    terminated(alt((word, letter)), (apart, to_move)).parse(input)
}

/// Up to 64 squares. Spaces may part the rows, or every square.
fn cells(text: &str) -> (Vec<char>, &str) {
    let spaced = text.chars().skip(1).step_by(2).take(7).all(|c| c == ' ');
    let (mut cells, mut rest) = (Vec::with_capacity(64), text);
    while cells.len() < 64 {
        let may_part = spaced || cells.len() % 8 == 0;
        let gap = take_while::<_, _, ()>(|c: char| may_part && (c.is_whitespace() || c == '/'));
        let Ok((after, cell)) = preceded(gap, satisfy(is_cell)).parse(rest) else { break };
        cells.push(cell);
        rest = after;
    }
    (cells, rest)
}

/// Reads a board and its side to move from cleaned text, and returns the text after them.
pub(super) fn position(text: &str) -> Result<(Position, &str), Error> {
    let (cells, after) = cells(text);
    let digits =
        cells.contains(&'1') && cells.iter().all(|&c| "01".contains(c) || EMPTY.contains(c));
    if cells.len() < 64 {
        return Err(Error::malformed(match after.chars().next() {
            Some(c) if !c.is_whitespace() && c != ';' => {
                format!("`{c}` on {} of the board is not X, O or -", Square::ALL[cells.len()])
            }
            _ => format!("the board has {} squares, not 64", cells.len()),
        }));
    }
    if !digits && let Some(digit) = cells.iter().find(|c| c.is_ascii_digit()) {
        return Err(Error::malformed(format!(
            "the digit {digit} on the board is ambiguous, since 0 is Black to some programs and \
             White to others: write X for Black and the letter O for White"
        )));
    }
    if cells.contains(&'*') && cells.iter().any(|&c| c != '*' && BLACK.contains(c)) {
        return Err(Error::malformed(
            "`*` is ambiguous on a board that has another sign for Black",
        ));
    }
    let discs = |letters: &str, digit: char| -> Bitboard {
        let holds = |at: &Square| letters.contains(cells[at.index()]) || cells[at.index()] == digit;
        Square::ALL.into_iter().filter(holds).collect()
    };
    let (black, white) = (discs(BLACK, '0'), discs(WHITE, '1'));
    let digit = terminated(one_of("01"), not(satisfy(char::is_alphanumeric)));
    let by_digit = digit.map_opt(|c| digits.then_some(Color::BOTH[usize::from(c == '1')]));
    let gap = take_while(|c: char| c.is_whitespace() || c == ',');
    let (after, side) = match preceded(gap, alt((side, by_digit))).parse(after) {
        Ok(found) => found,
        // Lists of openings give no side, and nobody passes in a named opening.
        Err(_) if digits && !after.starts_with(is_cell) => {
            (after, Color::BOTH[(black | white).len() % 2])
        }
        Err(_) => return Err(missing_side(text, after)),
    };
    // What looked like the side to move may be a 65th square.
    let more = after.starts_with(is_cell) && moves::square(after).is_err();
    if more || self::side(after.trim_start()).is_ok() {
        return Err(missing_side(text, after));
    }
    let position =
        Position::new(black, white, side).map_err(|e| Error::malformed(e.to_string()))?;
    Ok((position, after))
}

fn missing_side(text: &str, after: &str) -> Error {
    match text.chars().take_while(|&c| is_cell(c)).count() {
        100 | 101 => Error::board_size("10"),
        count if count > 65 || count == 65 && !after.starts_with(char::is_alphanumeric) => {
            Error::malformed(format!("the board has {count} squares, not 64"))
        }
        _ if after.trim().is_empty() => {
            Error::malformed("the side to move is missing: add X or O after the 64 squares")
        }
        _ => Error::malformed(format!(
            "expected the side to move, X or O, after the 64 squares, not `{}`",
            excerpt(after)
        )),
    }
}

/// Reads a cleaned line that begins with a board, and goes on with scores, moves or nothing.
pub(super) fn read(text: &str) -> Result<Record, Error> {
    read_with_scores_or_moves(text).or_else(|error| named_opening(text).ok_or(error))
}

/// A board of digits and then any name, as in Egaroucid's lists of openings.
fn named_opening(text: &str) -> Option<Record> {
    let (squares, name) = text.split_once(char::is_whitespace)?;
    let is_named = squares.contains('1') && has_word(name) && !moves::resembles_moves(name);
    Some(Record::new(Game::new(position(squares).ok().filter(|_| is_named)?.0)))
}

fn read_with_scores_or_moves(text: &str) -> Result<Record, Error> {
    let (position, after) = position(text)?;
    let mut record = Record::new(Game::new(position));
    let (unread, scores) = many0(scored_move).parse(after).unwrap_or((after, Vec::new()));
    if scores.is_empty() {
        moves::replay(&mut record, after, moves::MoveListStyle::AfterBoard)?;
        return Ok(record);
    }
    let comment = recognize((one_of::<_, _, ()>("%#"), rest));
    // Words in a last column hold no score, so none is lost with them.
    let is_remark = has_word(unread) && !unread.contains(|c: char| c.is_numeric() || c == ':');
    if !is_remark && (separators, alt((eof, comment))).parse(unread).is_err() {
        let item = excerpt(unread.trim_start_matches([';', ' ']));
        return Err(Error::malformed(format!("`{item}` is not a move and a score, like G8:+18")));
    }
    // Edax fills its lists up with `--:-127`.
    for (mv, score) in scores.into_iter().filter(|&item| item != (Move::Pass, -127)) {
        moves::play(&mut Game::new(position), Some(position.side_to_move()), mv)?;
        let message =
            || Error::malformed(format!("the score of {mv}, {score}, is beyond 64 discs"));
        record.move_scores.push((mv, Discs::new(score).ok_or_else(message)?));
    }
    Ok(record)
}

fn separators(input: &str) -> Parsed<'_, &str> {
    take_while(|c: char| c.is_whitespace() || c == ';' || c == ',').parse(input)
}

fn scored_move(input: &str) -> Parsed<'_, (Move, i32)> {
    let colon = (multispace0, char(':'), multispace0);
    preceded(separators, separated_pair(moves::one_move, colon, integer)).parse(input)
}

/// Writes the last position of a game as a line of OBF.
pub(super) fn write(record: &Record, out: &mut String) {
    out.push_str(&format!("{};", record.game.position()));
    for (mv, score) in &record.move_scores {
        out.push_str(&format!(" {}:{score};", moves::upper_case(*mv)));
    }
    out.push('\n');
}
