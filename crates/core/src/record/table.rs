//! Tables with a column of moves: CSV, and what spreadsheets make of it.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till, take_while};
use nom::character::complete::char;
use nom::combinator::{eof, peek, value};
use nom::multi::{fold_many0, separated_list1};
use nom::sequence::delimited;

use super::text::{clean, known};
use super::{Error, Parsed, Record, board, fields, lines, moves};

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// A quote that stays open for more lines than this is a stray one.
const MOST_BREAKS: usize = 200;

/// Names for the column of moves, the least ambiguous first, in lower case and letters only.
const MOVES: [&str; 10] = [
    "gamemoves",
    "transcript",
    "movelist",
    "movesequence",
    "kifu",
    "\u{68cb}\u{8b5c}",
    "moves",
    "coups",
    "board",
    "position",
];

const SIDE: [&str; 4] = ["side", "sidetomove", "tomove", "turn"];

fn cell(input: &str, separator: char) -> Parsed<'_, String> {
    let piece = alt((is_not("\""), value("\"", tag("\"\""))));
    let content = fold_many0(piece, String::new, |text, piece| text + piece);
    let spaces = || take_while(|c| c == ' ');
    let end = peek(alt((value("", char(separator)), eof)));
    let quoted = delimited((spaces(), char('"')), content, (char('"'), spaces(), end));
    alt((quoted, take_till(|c| c == separator).map(|text: &str| text.trim().to_owned())))
        .parse(input)
}

fn cells(row: &str, separator: char) -> Vec<String> {
    let row = row.trim_end_matches('\n');
    let parsed = separated_list1(char(separator), |input| cell(input, separator)).parse(row);
    parsed.map(|(_, cells)| cells).unwrap_or_default()
}

/// The layout that a header row announces.
#[derive(Clone)]
pub(super) struct Table {
    separator: char,
    names: Vec<String>,
    moves: usize,
}

impl Table {
    /// The layout, if this line names two columns or more, and one of them is for moves.
    pub(super) fn announced_by(line: &str) -> Option<Table> {
        let line = clean(line);
        SEPARATORS.into_iter().filter(|&separator| line.contains(separator)).find_map(|separator| {
            let cells = cells(&line, separator);
            let letters =
                |cell: &String| cell.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
            let names: Vec<String> = cells.iter().map(letters).collect();
            let moves =
                MOVES.iter().find_map(|name| names.iter().position(|found| found == name))?;
            // A short name such as `p1` is no game, but a player called Moves is no header.
            let has_game = cells.iter().any(|cell| cell.len() > 3 && lines::resembles_game(cell));
            (names.len() > 1 && !has_game).then_some(Table { separator, names, moves })
        })
    }

    /// The length of the row that `text` begins with. A quoted cell may hold line breaks.
    pub(super) fn row_end(&self, text: &str) -> Option<usize> {
        let (mut quoted, mut last, mut breaks) = (false, self.separator, 0);
        for (at, c) in text.char_indices() {
            match c {
                '"' if quoted || last == '"' || last == self.separator => quoted = !quoted,
                '\n' if !quoted || breaks == MOST_BREAKS => return Some(at + 1),
                '\n' => breaks += 1,
                _ => {}
            }
            last = if c == ' ' { last } else { c };
        }
        None
    }

    /// Whether text is one row with all its cells: every line break in it is within quotes.
    pub(super) fn is_row(&self, text: &str) -> bool {
        let cells = cells(text, self.separator);
        let stray = |cell: &String| cell.starts_with('"') && cell.contains('\n');
        cells.len() == self.names.len() && !cells.iter().any(stray)
    }

    /// The game in a row, or `None` for a row with nothing in it.
    pub(super) fn read(&self, row: &str) -> Result<Option<Record>, Error> {
        let mut cells = cells(row, self.separator);
        if cells.len() == 1 {
            cells = self::cells(&clean(row), self.separator);
        }
        if cells
            .iter()
            .all(|cell| !cell.contains(char::is_alphanumeric) && !lines::resembles_game(cell))
        {
            return Ok(None);
        }
        let width = self.names.len();
        let spills = cells.iter().skip(width).any(|cell| !cell.is_empty());
        let text = match cells.get(self.moves).filter(|cell| lines::resembles_game(cell)) {
            Some(_) if spills && self.moves + 1 == width => cells[self.moves..].join(" "),
            Some(_) if spills => return Err(self.misfit(cells.len())),
            Some(cell) => cell.clone(),
            None => match (lone_game(&cells), cells.get(self.moves)) {
                // The cells have shifted, or the column only counts the moves.
                (Some(cell), _) if cells.len() != width => return lines::read(&cell).map(Some),
                (Some(cell), Some(count)) if fields::number(count).is_some() => cell,
                (_, Some(cell)) if cell.contains(char::is_alphanumeric) => cell.clone(),
                (_, Some(_)) => return Err(Error::malformed("the column of moves is empty")),
                (_, None) => return Err(self.misfit(cells.len())),
            },
        };
        let mut text = lines::tidy(&text).replace('\n', " ");
        // A bare board may have its side to move in a column of its own.
        if text.chars().count() == 64 && board::resembles_board(&text) {
            let side =
                self.names.iter().zip(&cells).find(|(name, _)| SIDE.contains(&name.as_str()));
            text.extend(side.map(|(_, cell)| format!(" {}", clean(cell))));
        }
        let mut record = lines::read(&text)?;
        for (name, cell) in self.names.iter().zip(&cells) {
            describe(&mut record, name, cell)?;
        }
        Ok(Some(record))
    }

    fn misfit(&self, cells: usize) -> Error {
        Error::malformed(format!(
            "the row has {cells} cells, but the header has {}",
            self.names.len()
        ))
    }
}

fn describe(record: &mut Record, name: &str, cell: &str) -> Result<(), Error> {
    match name {
        "black" | "blackplayer" | "blackname" | "playerblack" => record.players[0] = known(cell),
        "white" | "whiteplayer" | "whitename" | "playerwhite" => record.players[1] = known(cell),
        "date" | "year" => record.date = known(cell),
        "event" | "tournament" => record.event = known(cell),
        "site" | "place" => record.place = known(cell),
        "result" => record.claim(moves::whole_result(cell).flatten().or(record.ending)),
        "variant" => fields::variant(record, cell)?,
        _ => {}
    }
    Ok(())
}

/// The one cell that holds a game, provided that no other could be a part of it.
fn lone_game(cells: &[String]) -> Option<String> {
    let slip = |cell: &str| cell.len() <= 2 && cell.contains(char::is_alphabetic);
    let mut games = cells.iter().filter(|cell| slip(cell) || lines::resembles_game(cell));
    games
        .next()
        .filter(|game| game.len() >= 4 && games.next().is_none())
        .map(|game| lines::tidy(game))
}

/// The game in a row of a table that has no header, or none with a name that we know.
pub(super) fn game_in_row(row: &str) -> Option<String> {
    SEPARATORS.into_iter().find_map(|separator| {
        let cells = cells(row, separator);
        let is_table = cells.len() > 2 || cells.len() == 2 && !lines::resembles_game(&cells[0]);
        lone_game(&cells).filter(|_| is_table)
    })
}
