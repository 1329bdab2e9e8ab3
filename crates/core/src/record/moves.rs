//! Lists of moves in every spelling: transcripts, and the body of a PGN game.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while, take_while1};
use nom::character::complete::{char, digit1, one_of, satisfy, u8 as small_number};
use nom::combinator::{all_consuming, cond, not, opt, peek, recognize, value};
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::error::{Error, ErrorKind};
use super::model::{Ending, Record};
use super::parsing::{Parsed, caseless};
use super::text::{clean, excerpt};
use crate::board::{Color, Discs, Move, Position, Square};
use crate::game::Game;

/// From here on, a character is a syllable or a word, and no typo for a column's letter.
const EAST_ASIAN: char = '\u{2e80}';

pub(super) fn square(input: &str) -> Parsed<'_, Square> {
    recognize((satisfy(|c| c.is_ascii_alphabetic()), satisfy(|c| c.is_ascii_digit())))
        .map_opt(|name: &str| name.parse().ok())
        .parse(input)
}

pub(super) fn one_move(input: &str) -> Parsed<'_, Move> {
    let pass = alt((caseless("pass"), caseless("pa"), caseless("ps"), tag("--")));
    alt((square.map(Move::Play), value(Move::Pass, pass))).parse(input)
}

/// The number that the next move has. As on a score sheet, passes have none.
pub(super) fn next_number(game: &Game) -> usize {
    game.start().empties().len() - game.position().empties().len() + 1
}

/// Plays a recorded move, for `color` if the record names one.
pub(super) fn play(game: &mut Game, color: Option<Color>, mv: Move) -> Result<(), Error> {
    let position = game.position();
    // Programs that come from Go close a game with two passes.
    if mv == Move::Pass && position.is_over() {
        return Ok(());
    }
    let played = match color {
        Some(color) => game.play_as(color, mv),
        None => game.play(mv),
    };
    played.map_err(|cause| {
        let next = position.play(Move::Pass).unwrap_or(position).side_to_move();
        let kind = ErrorKind::IllegalMove { color: color.unwrap_or(next), mv, cause };
        Error::from(kind).at_move(next_number(game))
    })
}

/// Plays the move that is the whole of `text`.
pub(super) fn play_text(game: &mut Game, color: Option<Color>, text: &str) -> Result<(), Error> {
    let mv = clean(text).trim().parse().map_err(|_| not_a_move(game, text))?;
    play(game, color, mv)
}

pub(super) fn not_a_move(game: &Game, text: &str) -> Error {
    let message = format!("`{}` is not a move: squares run from a1 to h8", excerpt(text));
    Error::malformed(message).at_move(next_number(game))
}

/// A result with Black's share first: `47-17`, `1-0` or `1/2-1/2`; or `*` for none.
fn result(input: &str) -> Parsed<'_, Option<Ending>> {
    let win = |winner| Some(Ending { winner: Some(winner), margin: None, reason: None });
    let shares =
        separated_pair(small_number, char('-'), small_number).map_opt(|shares| match shares {
            (0, 0) => Some(None),
            (1, 0) => Some(win(Color::Black)),
            (0, 1) => Some(win(Color::White)),
            (black, white) => {
                Discs::new(i32::from(black) - i32::from(white)).map(Ending::by_margin).map(Some)
            }
        });
    let draw = alt((tag("1/2-1/2"), tag("\u{bd}-\u{bd}"), tag("0.5-0.5")));
    let any =
        alt((value(Some(Ending::by_margin(Discs::ZERO)), draw), shares, value(None, char('*'))));
    terminated(any, not(satisfy(|c| c.is_alphanumeric() || c == '-'))).parse(input)
}

/// The result that is the whole of `text`.
pub(super) fn whole_result(text: &str) -> Option<Option<Ending>> {
    let text = clean(text);
    all_consuming(result).parse(text.trim()).ok().map(|(_, ending)| ending)
}

#[derive(Clone, Copy)]
pub(super) enum MoveToken {
    Move(Move),
    Result(Option<Ending>),
    /// Separators, numbers, comments and marks of approval.
    Filler,
}

/// A PGN variation, which may hold others.
fn variation(input: &str) -> Parsed<'_, ()> {
    let (mut rest, _) = char('(').parse(input)?;
    let mut depth = 1_usize;
    while depth > 0 {
        let step = alt((value(0, comment), value(1, char('(')), value(-1, char(')'))));
        let (after, (_, change)) = (take_till(|c| "(){".contains(c)), step).parse(rest)?;
        (rest, depth) = (after, depth.saturating_add_signed(change));
    }
    Ok((rest, ()))
}

fn comment(input: &str) -> Parsed<'_, &str> {
    delimited(char('{'), take_till(|c| c == '}'), char('}')).parse(input)
}

fn to_line_end(input: &str) -> Parsed<'_, &str> {
    take_till(|c| c == '\n').parse(input)
}

/// `12.`, `12...`, `12)` or `12:`.
pub(super) fn move_number(input: &str) -> Parsed<'_, u8> {
    terminated(small_number, alt((take_while1(|c| c == '.'), tag(")"), tag(":")))).parse(input)
}

/// What may come only at the start of a word, so that a typo in a run of moves cannot hide the rest.
fn line_comment_or_nag(input: &str, pgn: bool) -> Parsed<'_, ()> {
    let opener = alt((tag("#"), tag("%"), tag("//"), tag(if pgn { ";" } else { "#" })));
    alt((value((), (opener, to_line_end)), value((), (char('$'), digit1)))).parse(input)
}

pub(super) fn token(input: &str, pgn: bool, opens_word: bool) -> Parsed<'_, MoveToken> {
    // Otherwise `a10.` would pass for a1 and a move number, and `Parallel` for a pass.
    let pass = terminated(
        one_move,
        alt((not(satisfy(|c| c.is_ascii_alphabetic())), value((), peek(one_move)))),
    );
    let mv = alt((terminated(square, not(digit1)).map(Move::Play), preceded(not(square), pass)));
    let marks = take_while(|c| c == '!' || c == '?');
    let filler = alt((
        value((), take_while1(char::is_whitespace)),
        value((), move_number),
        value((), comment),
        cond(opens_word, |input| line_comment_or_nag(input, pgn)).map_opt(|found| found),
        cond(pgn, variation).map_opt(|found| found),
        value((), one_of(",;-/|.>\u{2192}")),
        value((), (char('+'), peek(square))),
    ));
    alt((
        terminated(mv, marks).map(MoveToken::Move),
        result.map(MoveToken::Result),
        value(MoveToken::Filler, filler),
    ))
    .parse(input)
}

/// A number with no full stop, which may only open a line: `2 c3 d3`.
pub(super) fn bare_number(input: &str) -> Parsed<'_, u8> {
    let gap = take_while1(|c| " \t,;".contains(c));
    terminated(small_number, (gap, peek(one_move))).parse(input)
}

/// Where a list of moves stands, which decides what else it may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MoveListStyle {
    /// A remark may follow the moves.
    Line,
    /// A remark may also stand in place of them.
    AfterBoard,
    /// `;` opens a comment and `(` a variation.
    Pgn,
}

/// Plays a cleaned list of moves.
pub(super) fn replay(record: &mut Record, text: &str, style: MoveListStyle) -> Result<(), Error> {
    let pgn = style == MoveListStyle::Pgn;
    let mut rest = bare_number(text).map_or(text, |(rest, _)| rest);
    let mut ending = None;
    while !rest.is_empty() {
        let before = &text[..text.len() - rest.len()];
        let opens_word = before.chars().next_back().is_none_or(char::is_whitespace);
        let Ok((after, token)) = token(rest, pgn, opens_word) else {
            let may_end =
                style == MoveListStyle::AfterBoard || !pgn && !record.game.turns().is_empty();
            if may_end && is_remark(before, rest) {
                break;
            }
            return Err(token_error(&record.game, rest).at_slice(text, rest));
        };
        match token {
            MoveToken::Move(mv) => {
                play(&mut record.game, None, mv).map_err(|e| e.at_slice(text, rest))?
            }
            MoveToken::Result(result) => ending = result,
            MoveToken::Filler => {}
        }
        rest = after;
    }
    record.set_ending(ending);
    Ok(())
}

pub(super) fn token_error(game: &Game, rest: &str) -> Error {
    if rest.starts_with('{') {
        return Error::malformed("a comment's `{` is never closed");
    }
    let ends = |&(at, c): &(usize, char)| c.is_whitespace() || square(&rest[at..]).is_ok();
    let end = rest.char_indices().skip(1).find(ends).map_or(rest.len(), |(at, _)| at);
    not_a_move(game, &rest[..end])
}

/// Whether the words that end a line are a remark, such as the name of an opening, and could not
/// be a typo: they stand apart or begin with a capital, and hold nothing like a move.
fn is_remark(before: &str, rest: &str) -> bool {
    if !before.ends_with([' ', '\t']) || square(rest).is_ok() {
        return false;
    }
    let word = rest.split(char::is_whitespace).next().unwrap_or(rest);
    let apart = before.ends_with("  ") || before.ends_with('\t');
    let named = word.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit() || c == '(')
        && (word.contains(char::is_lowercase) || is_word_in_capitals(word));
    let foreign = word.starts_with(|c: char| c.is_alphabetic() && c >= EAST_ASIAN);
    let letters = word.chars().filter(|c| c.is_alphabetic()).count();
    (foreign || (named || apart) && letters >= 3) && words(rest).all(|word| pairs(word) == (0, 0))
}

/// Whether it has too many letters beyond `H` to be mistyped moves, and is no mistyped pass.
fn is_word_in_capitals(word: &str) -> bool {
    word.chars().filter(|&c| c.is_uppercase() && c > 'H').count() >= 2 && !word.starts_with("PAS")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// How many letters in a word are followed by a digit, and how many of those name a square.
/// `Round3` and `WC2024` have none: only a word mostly made of such pairs counts.
fn pairs(word: &str) -> (usize, usize) {
    let chars: Vec<char> = word.chars().collect();
    let letter = |c: char| c.is_alphabetic() && c < EAST_ASIAN;
    let pairs = chars.windows(2).filter(|pair| letter(pair[0]) && pair[1].is_ascii_digit());
    let on_board = |pair: &&[char]| {
        ('a'..='h').contains(&pair[0].to_ascii_lowercase()) && ('1'..='8').contains(&pair[1])
    };
    let (count, squares) = (pairs.clone().count(), pairs.filter(on_board).count());
    let dense = squares >= 3 || squares * 4 >= chars.len() || count * 4 > chars.len();
    if dense { (count, squares) } else { (0, 0) }
}

/// Whether cleaned text is meant as moves, however badly typed. What is not may be a title.
pub(super) fn resembles_moves(text: &str) -> bool {
    let body = alt((move_number, bare_number)).parse(text).map_or(text, |(rest, _)| rest).trim();
    if (opt(char::<&str, ()>('(')), square, not(digit1)).parse(body).is_ok() {
        return true;
    }
    let (count, squares) = words(body).map(pairs).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    let first = words(body).next().unwrap_or_default();
    let terse = words(body).count() == 1 || words(body).all(|word| word.chars().count() <= 2);
    let passes = !first.is_empty() && words(body).all(|word| word.parse::<Move>().is_ok());
    squares >= 2
        || count >= 2 && (squares == 1 || pairs(first).0 >= 2)
        || count >= 1 && terse
        || passes
}

/// Writes a game as a line, after its start position if that is needed to read it back.
pub(super) fn write(record: &Record, out: &mut String) {
    let game = &record.game;
    let mut squares = game.squares().map(|(_, square)| square).peekable();
    if game.start() != Position::START || squares.peek().is_none() {
        out.push_str(&game.start().to_string());
        out.extend(squares.peek().map(|_| ' '));
    }
    for square in squares {
        out.push(char::from(b'a' + square.column() as u8));
        out.push(char::from(b'1' + square.row() as u8));
    }
    out.push('\n');
}

/// A move as GGF, OBF and NBoard spell it.
#[doc(hidden)]
pub fn upper_case(mv: Move) -> String {
    mv.square().map_or_else(|| "PA".to_owned(), |square| format!("{square:#}"))
}
