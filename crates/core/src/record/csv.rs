//! Tables with a column of moves: CSV, and what spreadsheets make of it.

use super::cells::{SEPARATORS, cells};
use super::error::Error;
use super::labels::Label;
use super::model::Record;
use super::text::clean;
use super::{board, fields, lines};

/// A quote that stays open for more lines than this is a stray one.
const MAX_BREAKS: usize = 200;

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

/// The layout that a header row announces.
#[derive(Clone)]
pub(super) struct CsvLayout {
    separator: char,
    names: Vec<String>,
    labels: Vec<Option<Label>>,
    moves: usize,
}

impl CsvLayout {
    /// The layout, if this line names two columns or more, and one of them is for moves.
    pub(super) fn from_header(line: &str) -> Option<CsvLayout> {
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
            let labels = names.iter().map(|name| Label::named(name)).collect();
            (names.len() > 1 && !has_game).then_some(CsvLayout { separator, names, labels, moves })
        })
    }

    /// The length of the row that `text` begins with. A quoted cell may hold line breaks.
    pub(super) fn row_end(&self, text: &str) -> Option<usize> {
        let (mut quoted, mut last, mut breaks) = (false, self.separator, 0);
        for (at, c) in text.char_indices() {
            match c {
                '"' if quoted || last == '"' || last == self.separator => quoted = !quoted,
                '\n' if !quoted || breaks == MAX_BREAKS => return Some(at + 1),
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
            Some(_) if spills => return Err(self.wrong_width(cells.len())),
            Some(cell) => cell.clone(),
            None => match (lines::lone_game(&cells), cells.get(self.moves)) {
                // The cells have shifted, or the column only counts the moves.
                (Some(cell), _) if cells.len() != width => return lines::read(&cell).map(Some),
                (Some(cell), Some(count)) if fields::number(count).is_some() => cell,
                (_, Some(cell)) if cell.contains(char::is_alphanumeric) => cell.clone(),
                (_, Some(_)) => return Err(Error::malformed("the column of moves is empty")),
                (_, None) => return Err(self.wrong_width(cells.len())),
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
        for (label, cell) in self.labels.iter().zip(&cells) {
            label.map_or(Ok(()), |label| label.apply(&mut record, cell))?;
        }
        Ok(Some(record))
    }

    fn wrong_width(&self, cells: usize) -> Error {
        Error::malformed(format!(
            "the row has {cells} cells, but the header has {}",
            self.names.len()
        ))
    }
}
