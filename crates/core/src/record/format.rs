//! The formats that can be written.

use std::str::FromStr;
use std::{fmt, io};

use super::model::Record;
use super::{board, ggf, moves, pgn, sgf};

/// A format to write. Each keeps as much of a [`Record`] as it can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The squares on one line, in lower case and without passes, after any set-up board.
    Transcript,
    /// One line that NBoard opens. Square brackets in names become round ones, and clocks lose
    /// their fractions of a second.
    Ggf,
    /// Tags and numbered pairs of moves, with `--` for a pass.
    Pgn,
    /// One line that Quarry and Edax open, without passes.
    Sgf,
    /// The last position on one line, with any scores of its moves.
    Obf,
}

impl Format {
    /// Every format.
    pub const ALL: &[Format] =
        &[Format::Transcript, Format::Ggf, Format::Pgn, Format::Sgf, Format::Obf];

    /// The name in lower case, which [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Format::Transcript => "transcript",
            Format::Ggf => "ggf",
            Format::Pgn => "pgn",
            Format::Sgf => "sgf",
            Format::Obf => "obf",
        }
    }

    /// One game as text that ends with a newline. Such texts, joined, are a file of games.
    pub fn text(self, record: &Record) -> String {
        let mut text = String::with_capacity(128);
        match self {
            Format::Transcript => moves::write(record, &mut text),
            Format::Ggf => ggf::write(record, &mut text),
            Format::Pgn => pgn::write(record, &mut text),
            Format::Sgf => sgf::write(record, &mut text),
            Format::Obf => board::write(record, &mut text),
        }
        text
    }

    /// Writes [`Format::text`] to `out`.
    pub fn write(self, record: &Record, mut out: impl io::Write) -> io::Result<()> {
        out.write_all(self.text(record).as_bytes())
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a format's name in either case, or `txt` for a transcript, so a file's extension will do.
impl FromStr for Format {
    type Err = ParseFormatError;

    fn from_str(text: &str) -> Result<Format, ParseFormatError> {
        let name = if text.eq_ignore_ascii_case("txt") { "transcript" } else { text };
        let found = Format::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(name));
        found.copied().ok_or(ParseFormatError)
    }
}

/// The text does not name a [`Format`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the formats are transcript, ggf, pgn, sgf and obf")]
#[non_exhaustive]
pub struct ParseFormatError;
