//! Files with a game or a position on each line, among titles and comments.

use std::io::Read;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, take_while};
use nom::character::complete::{char, digit1, space1};
use nom::combinator::{all_consuming, opt, peek};
use nom::sequence::delimited;

use super::cells::{SEPARATORS, cells};
use super::error::Error;
use super::labels::{Label, labelled};
use super::model::Record;
use super::moves::{self, MoveListStyle, resembles_moves};
use super::parsing::caseless;
use super::source::TextSource;
use super::text::{clean, has_word};
use super::{board, ggf, signed};
use crate::game::Game;

/// No game is spread over more lines than this, even with a blank one after every move.
const MAX_LINES: u64 = 256;

/// A line without what editors, mailers and spreadsheets put around it.
pub(super) fn tidy(line: &str) -> String {
    let wrapping = |c: char| c.is_whitespace() || "\"'`,;>\u{2022}\0".contains(c);
    let mut line = clean(line);
    if line.contains('\x1b') {
        line = line.split('\x1b').map(without_colour_code).collect::<String>().into();
    }
    line.trim_matches(wrapping).to_owned()
}

/// What follows an escape character, less the rest of a terminal's colour code.
fn without_colour_code(text: &str) -> &str {
    let code =
        (char::<_, ()>('['), take_while(|c: char| c.is_ascii_digit() || c == ';'), char('m'))
            .parse(text);
    code.map_or(text, |(rest, _)| rest)
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%']) || line.starts_with("//")
}

/// Whether text is meant as a game or a position, rightly typed or not, rather than as a title
/// or the name of a file.
#[doc(hidden)]
pub fn resembles_game(text: &str) -> bool {
    let text = tidy(text);
    let text = unlabelled(&text);
    text.contains("(;") || resembles_moves(text) || is_board(text)
}

/// What is inside a board as the Generic Game Server shows it: `[8 -------- ... *]`.
fn server_board(text: &str) -> Option<&str> {
    let opening = (opt(caseless("BO")), char('['), peek((digit1, space1, is_not(" "))));
    let (_, inside) = all_consuming(delimited(opening, is_not("]"), char(']'))).parse(text).ok()?;
    inside.chars().filter(|&c| board::is_cell(c)).nth(15).map(|_| inside)
}

fn is_board(text: &str) -> bool {
    board::resembles_board(text) || server_board(text).is_some()
}

/// Whether a line is made of words, and holds nothing that could be a game.
pub(super) fn is_title(line: &str) -> bool {
    has_word(line) && !resembles_game(line)
}

/// Whether a line is a comment, a rule, a code fence or a result: neither words nor moves.
pub(super) fn is_decoration(line: &str) -> bool {
    let inert = || read_plain(line).is_ok_and(|record| record.game == Game::default());
    // Question marks may stand for a move that nobody remembers.
    let says_nothing = !line.contains(|c: char| c.is_alphanumeric() || c == '?');
    is_comment(line) || !resembles_game(line) && (says_nothing || inert())
}

/// What follows a label such as `Game 3:`.
fn unlabelled(line: &str) -> &str {
    let is_label = |label: &str| {
        let names_square = label.split_whitespace().any(|word| moves::square(word).is_ok());
        has_word(label)
            && !names_square
            && !resembles_moves(label)
            && !board::resembles_board(label)
    };
    // Moves in a link must not pass for a label, a comment and a game with no moves.
    let hides_moves = |rest: &str| is_comment(rest.trim_start()) && resembles_moves(rest);
    let labelled = line
        .split_once(':')
        .filter(|(label, rest)| is_label(label) && !rest.is_empty() && !hides_moves(rest));
    labelled.map_or(line, |(_, rest)| rest.trim_start())
}

fn read_plain(line: &str) -> Result<Record, Error> {
    let line = unlabelled(line);
    if let Some(board) = server_board(line) {
        return Ok(Record::new(Game::new(ggf::start(board)?)));
    } else if board::resembles_board(line) {
        return board::read(line);
    } else if let Some(game) = signed::read(line) {
        return game;
    }
    let mut record = Record::default();
    moves::replay(&mut record, line, MoveListStyle::Line)?;
    Ok(record)
}

/// Reads one tidy line as a whole game.
pub(super) fn read(line: &str) -> Result<Record, Error> {
    read_plain(line).or_else(|error| match game_in_row(line) {
        Some(game) => read_plain(&game),
        // A spreadsheet may have quoted each move, or each score, as a cell of its own.
        None if line.contains('"') => read_plain(&line.replace('"', "")),
        None => Err(error),
    })
}

/// The one cell that holds a game, provided that no other could be a part of it.
pub(super) fn lone_game(cells: &[String]) -> Option<String> {
    let typo = |cell: &str| cell.len() <= 2 && cell.contains(char::is_alphabetic);
    let mut games = cells.iter().filter(|cell| typo(cell) || resembles_game(cell));
    games.next().filter(|game| game.len() >= 4 && games.next().is_none()).map(|game| tidy(game))
}

/// The game in a row of a table that has no header, or none with a name that we know.
fn game_in_row(row: &str) -> Option<String> {
    SEPARATORS.into_iter().find_map(|separator| {
        let cells = cells(row, separator);
        let is_table = cells.len() > 2 || cells.len() == 2 && !resembles_game(&cells[0]);
        lone_game(&cells).filter(|_| is_table)
    })
}

/// The tidy lines that come next, leaving out blank ones and comments, and consuming nothing.
pub(super) struct Lookahead<'a, R> {
    source: &'a mut TextSource<R>,
    /// The bytes and the lines up to the end of the last line given.
    pub(super) length: usize,
    pub(super) lines: u64,
    /// Whether the record may be whole already. If so, it does not wait for a writer that pauses.
    pub(super) may_be_whole: bool,
    /// Whether a blank line makes that so.
    pub(super) ends_at_blank: bool,
    /// The last line given, as it was written.
    raw: std::ops::Range<usize>,
}

impl<R> Lookahead<'_, R> {
    pub(super) fn new(source: &mut TextSource<R>) -> Lookahead<'_, R> {
        Lookahead {
            source,
            length: 0,
            lines: 0,
            may_be_whole: false,
            ends_at_blank: true,
            raw: 0..0,
        }
    }
}

impl<R: Read> Iterator for Lookahead<'_, R> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        while self.lines < MAX_LINES && !(self.may_be_whole && self.source.pauses_at(self.length)) {
            // A line that cannot be read will be reported in its own turn.
            let length = self.source.line_at(self.length).ok().filter(|&length| length > 0)?;
            self.raw = self.length..self.length + length;
            let line = tidy(&self.source.text()[self.raw.clone()]);
            self.may_be_whole |= self.ends_at_blank && line.is_empty();
            (self.length, self.lines) = (self.length + length, self.lines + 1);
            if !line.is_empty() && !is_comment(&line) {
                return Some(line);
            }
        }
        None
    }
}

/// Whether `line` begins with the number that the next move, or pair of moves, of `game` has.
fn continues_numbering(game: &Game, line: &str) -> bool {
    let Ok((_, number)) = alt((moves::move_number, moves::bare_number)).parse(line) else {
        return false;
    };
    let counts = [game.turns().len(), moves::next_number(game) - 1];
    let number = usize::from(number);
    number > 1 && counts.iter().any(|&count| count == number - 1 || count == 2 * (number - 1))
}

/// Reads the game that begins with `first`, the line just consumed, and any lines that it is
/// wrapped over. Lines are joined only if one of them is numbered on from the last, or makes
/// sense as the game's continuation but not as a game of its own.
pub(super) fn read_wrapped<R: Read>(
    source: &mut TextSource<R>,
    first: &str,
) -> Result<Record, Error> {
    let mut game = read(first);
    let mut ahead = Lookahead::new(source);
    ahead.may_be_whole = game
        .as_ref()
        .map_or(true, |record| record.result().is_some() || record.game.turns().is_empty());
    let mut taken = 0;
    let mut joined = game.as_ref().ok().filter(|record| record.result().is_none()).cloned();
    while let Some(mut record) = joined.take() {
        let is_moves = |line: &String| !is_board(line) && labelled(line).is_none();
        let Some(line) = ahead.next().filter(is_moves) else { break };
        let numbered = continues_numbering(&record.game, &line);
        let continuation = numbered || is_continuation(&line);
        match moves::replay(&mut record, &line, MoveListStyle::Line) {
            Ok(()) if continuation || taken > 0 => {
                (game, taken) = (Ok(record.clone()), ahead.length)
            }
            Ok(()) => {}
            Err(error) if numbered || taken > 0 && cannot_open(&line) => {
                (game, taken) = (Err(error.offset_by_lines(ahead.lines)), ahead.length);
                break;
            }
            Err(_) => break,
        }
        joined = Some(record).filter(|record| record.result().is_none());
    }
    // The rest of a wrapped game that went wrong is no game either.
    let mut wraps = taken > 0;
    ahead.may_be_whole = true;
    while game.is_err()
        && let Some(line) = ahead.next()
    {
        let number = moves::move_number(&line).map_or(0, |(_, number)| number);
        let is_pair = number > 1 && line.split_whitespace().count() > 2 && is_continuation(&line);
        if !(is_pair || wraps && cannot_open(&line)) {
            break;
        }
        (taken, wraps) = (ahead.length, true);
    }
    source.consume(taken);
    game
}

/// Consumes the labelled lines that follow a game, up to the first label that comes twice. After a
/// blank line, those that lead straight to another game are left for that one. A writer that pauses
/// is waited for only if labels are `expected`, or have begun.
pub(super) fn labels_below<R: Read>(
    source: &mut TextSource<R>,
    expected: bool,
) -> Vec<(Label, String)> {
    let (mut ahead, mut labels) = (Lookahead::new(source), Vec::<(Label, String)>::new());
    let (mut taken, mut last_line, mut is_set_apart) = (0, 0, false);
    ahead.may_be_whole = !expected;
    while let Some(line) = ahead.next() {
        let is_adjacent = ahead.lines == last_line + 1;
        let is_new = |(label, _): &(Label, String)| labels.iter().all(|seen| seen.0 != *label);
        match labelled(&ahead.source.text()[ahead.raw.clone()]) {
            Some(label) if is_new(&label) => labels.push(label),
            None if is_set_apart && is_adjacent && resembles_game(&line) => return Vec::new(),
            // Notes may run on over lines of words.
            None if is_adjacent
                && matches!(labels.last(), Some((Label::Notes, _)))
                && line.starts_with(char::is_alphabetic)
                && is_title(&line) => {}
            _ => break,
        }
        is_set_apart |= labels.len() == 1 && !is_adjacent;
        (taken, last_line) = (ahead.length, ahead.lines);
        // Sensei ends with the notes.
        ahead.may_be_whole = matches!(labels.last(), Some((Label::Notes, _)));
    }
    source.consume(taken);
    labels
}

/// Whether a line holds moves that are no game by themselves.
fn is_continuation(line: &str) -> bool {
    resembles_moves(line) && read(line).is_err()
}

/// Whether a line holds moves, and no game can begin with the first of them.
fn cannot_open(line: &str) -> bool {
    resembles_moves(line) && read(line).is_err_and(|error| error.move_number() == Some(1))
}
