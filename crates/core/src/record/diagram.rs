//! Boards that are drawn row by row.

use std::io::Read;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{one_of, satisfy, space1};
use nom::combinator::{eof, opt, peek};
use nom::multi::count;
use nom::sequence::{preceded, terminated};

use super::board;
use super::error::Error;
use super::lines::{self, Lookahead};
use super::model::Record;
use super::source::TextSource;
use crate::board::Color;

/// How many lines below the board may say whose turn it is. Disc counts may come first.
const CAPTION_LINES: usize = 3;

#[derive(Clone)]
struct Row {
    /// Its number, at the left and at the right.
    numbers: [Option<char>; 2],
    squares: Vec<char>,
    /// The side that words beside it give the turn to.
    side: Option<Color>,
}

/// The number may stand on either side, or be left out. Only a row that begins with it may have
/// words after it, as other programs print them.
fn row(line: &str) -> Option<Row> {
    let gap = || take_while::<_, _, ()>(|c| " \t|[]()".contains(c));
    let number = || preceded(gap(), one_of("12345678"));
    let squares = count(preceded(gap(), satisfy(|c| board::is_cell(c) && !c.is_ascii_digit())), 8);
    let right = terminated(number(), peek(alt((space1, eof))));
    let (rest, (left, squares, right)) = (opt(number()), squares, opt(right)).parse(line).ok()?;
    let note = gap().parse(rest).ok()?.0;
    let first_word = note.split_whitespace().next().unwrap_or_default();
    let is_note = left.is_some()
        && note.len() < rest.len()
        && (right.is_some() || !first_word.chars().all(|c| board::is_cell(c) || c == '|'))
        || left.is_some() && side_in_sentence(note).is_some() && rest.starts_with("  ");
    (note.is_empty() || is_note).then(|| Row {
        numbers: [left, right],
        squares,
        side: side_in_sentence(note),
    })
}

/// For a line of column letters, whether they run from right to left. Words may stand apart from them.
fn heading(line: &str) -> Option<bool> {
    [(false, "abcdefgh"), (true, "hgfedcba")].into_iter().find_map(|(backwards, order)| {
        let rest = order.chars().try_fold(line, |rest, letter| {
            let rest = rest.trim_start_matches([' ', '\t', '|']);
            rest.strip_prefix([letter, letter.to_ascii_uppercase()])
        })?;
        let words = rest.trim_start_matches([' ', '\t', '|']);
        let first_word = words.split_whitespace().next();
        first_word
            .is_none_or(|word| word.len() > 1 && words.len() < rest.len())
            .then_some(backwards)
    })
}

fn is_border(line: &str) -> bool {
    line.contains('+') && line.chars().all(|c| "+-= ".contains(c))
}

/// The side that a sentence such as `White played d6. Black to move.` gives the turn to.
fn side_in_sentence(line: &str) -> Option<Color> {
    let line = line.to_ascii_lowercase();
    let words: Vec<&str> =
        line.split(|c: char| !c.is_alphanumeric() && c != '*').filter(|w| !w.is_empty()).collect();
    words.windows(3).find_map(|words| match words {
        [name, "to", "move" | "play"]
        | [name, "must", "pass"]
        | [name, "s", "turn" | "move"]
        | ["to", "move" | "play", name] => whole_side(name),
        _ => None,
    })
}

fn whole_side(text: &str) -> Option<Color> {
    (board::side, eof).parse(text).ok().map(|(_, (side, _))| side)
}

/// Whether cleaned text begins with a drawn board, and more lines of it should follow.
pub(crate) fn is_unfinished_diagram(text: &str) -> bool {
    let lines = || text.lines().map(str::trim);
    let begun = lines().next().is_some_and(|top| row(top).is_some() || heading(top).is_some());
    let rows = Vec::from_iter(lines().filter_map(row));
    let ended = rows.len() >= 8 && text.ends_with("\n\n");
    // A board that has numbers on both sides has letters below it too.
    let is_framed = rows.first().is_none_or(|row| row.numbers.iter().any(Option::is_none))
        || lines().filter_map(heading).count() != 1;
    let is_noted = rows.len() >= 8 && is_framed && rows.iter().any(|row| row.side.is_some());
    let mut captions = lines().filter(|line| row(line).is_none());
    begun
        && !ended
        && !is_noted
        && captions.all(|line| whole_side(line).or(side_in_sentence(line)).is_none())
}

#[derive(Default)]
struct Diagram {
    rows: Vec<Row>,
    right_to_left: bool,
}

impl Diagram {
    /// Takes in a row or a heading, and says whether the line was one.
    fn add(&mut self, line: &str) -> bool {
        let (row, heading) = (row(line), heading(line));
        let added = row.is_some() || heading.is_some();
        self.right_to_left = heading.unwrap_or(self.right_to_left);
        self.rows.extend(row);
        added
    }

    /// The side to move, if the words beside the rows name one and not both.
    fn noted_side(&self) -> Option<Color> {
        let mut sides = self.rows.iter().filter_map(|row| row.side);
        sides.next().filter(|&first| sides.all(|side| side == first))
    }

    /// The squares from a1 on, whichever way round the labels say that the board is drawn.
    fn squares(&self) -> String {
        let mut rows = self.rows.clone();
        if rows.first().is_some_and(|row| row.numbers[0].or(row.numbers[1]) == Some('8')) {
            rows.reverse();
        }
        if self.right_to_left {
            rows.iter_mut().for_each(|row| row.squares.reverse());
        }
        let squares: String = rows.into_iter().flat_map(|row| row.squares).collect();
        // Beside X, a star marks a legal move. Otherwise it is Black.
        if squares.contains(['X', 'x']) { squares.replace('*', "-") } else { squares }
    }
}

/// Reads a drawn board, if `first`, the line just consumed, is its heading or its top row. The
/// `title` above it may say whose turn it is, if nothing else does.
pub(super) fn read<R: Read>(
    source: &mut TextSource<R>,
    first: &str,
    title: &str,
) -> Option<Result<Record, Error>> {
    let mut diagram = Diagram::default();
    diagram.add(first).then_some(())?;
    let mut ahead = Lookahead::new(source);
    ahead.ends_at_blank = false;
    let (mut taken, mut last_line, mut below) = (0, 0, String::new());
    while diagram.rows.len() <= 8
        && let Some(line) = ahead.next()
    {
        // After a blank line, a heading belongs to the next board.
        let next_board = ahead.lines > last_line + 1 && diagram.rows.len() == 8;
        if next_board && heading(&line).is_some() || !diagram.add(&line) && !is_border(&line) {
            below = line;
            break;
        }
        (taken, last_line) = (ahead.length, ahead.lines);
        ahead.ends_at_blank = diagram.rows.len() >= 8;
        ahead.may_be_whole = ahead.ends_at_blank && diagram.noted_side().is_some();
    }
    // The side to move may follow the last row on its line.
    if diagram.rows.len() == 7
        && let Some((end, _)) = below.char_indices().nth(8)
        && diagram.add(&below[..end])
    {
        (taken, below) = (ahead.length, below[end..].trim_start().to_owned());
    }
    let squares = diagram.squares();
    // A ruled line looks like an empty row.
    let ruled = |text: &str| text.chars().all(|c| text.starts_with(c) && !c.is_alphanumeric());
    if ruled(&squares) || diagram.rows.len() > 8 && (ruled(first) || heading(first).is_some()) {
        return None;
    }
    let followed_by = |text: &str| board::read(&format!("{squares} {text}"));
    let mut record = followed_by("");
    // After a blank line, a side may begin the title of the next board.
    let titled = side_in_sentence(title).filter(|_| ahead.lines > last_line + 1);
    if let Some(side) = diagram.noted_side().or(titled) {
        record = followed_by(&side.to_string());
    } else if board::side(&below).is_ok() {
        (record, taken) = (followed_by(&below), ahead.length);
    }
    // The caption of a finished game gives nobody the move.
    let ended = followed_by("X").ok().filter(|record| record.game.position().is_over());
    // A sentence further down, or after a blank line, may be the title of the next board.
    for distance in (1..).take(if record.is_ok() { 0 } else { CAPTION_LINES }) {
        if ahead.lines != last_line + distance || lines::resembles_game(&below) {
            break;
        } else if let Some(side) = side_in_sentence(&below) {
            (record, taken) = (followed_by(&side.to_string()), ahead.length);
            break;
        } else if ended.is_some() {
            taken = ahead.length;
        }
        below = ahead.next().unwrap_or_default();
    }
    source.consume(taken);
    let titled = || followed_by(&side_in_sentence(title)?.to_string()).ok();
    Some(record.or_else(|error| ended.or_else(titled).ok_or(error)))
}
