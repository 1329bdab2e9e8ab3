//! What went wrong in a record, and where.

use std::{fmt, io};

use super::text::{excerpt, printable};
use crate::board::{Color, IllegalMove, Move};

/// The most bytes that one game may take.
pub(super) const RECORD_LIMIT: usize = 1 << 20;

/// Why a game could not be read, and where.
///
/// It prints on one line that is safe for a terminal:
/// `games.txt:3: game 2, move 5: Black cannot play a1: a1 touches no opposing disc`.
#[derive(Debug)]
pub struct Error(Box<ErrorDetails>);

#[derive(Debug)]
struct ErrorDetails {
    kind: ErrorKind,
    file: Option<String>,
    /// The file inside a zip archive.
    member: Option<String>,
    line: Option<u64>,
    game: Option<u64>,
    move_number: Option<usize>,
}

/// The cause of an [`Error`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input could not be opened or read.
    #[error("{0}")]
    Io(io::Error),
    /// A move breaks the rules.
    #[error("{color} cannot play {mv}: {cause}")]
    IllegalMove {
        /// The side that was to play it.
        color: Color,
        /// The move.
        mv: Move,
        /// The rule that it breaks.
        cause: IllegalMove,
    },
    /// The input breaks its format, as the message explains.
    #[error("{0}")]
    Malformed(String),
    /// The game is anti-Othello, has another board size, or is another game: it is named here.
    #[error("{0} is not supported, only ordinary Othello on 8x8")]
    Unsupported(String),
    /// One game takes more than 1 MiB.
    #[error("the record is longer than the limit of 1 MiB")]
    TooLong,
    /// The input is empty, or holds only titles and comments.
    #[error("no game or position found")]
    NoGame,
    /// [`parse`](super::parse) was given more than one game.
    #[error("there is more than one game, where one is expected")]
    SeveralGames,
}

impl Error {
    /// The cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    /// The name of the file, if it has one.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line, from 1, in a text file.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The place of the game in its file, from 1; `None` if the error is in the file as a whole.
    pub fn game(&self) -> Option<u64> {
        self.0.game
    }

    /// The number of the move, from 1. Earlier passes are not counted.
    pub fn move_number(&self) -> Option<usize> {
        self.0.move_number
    }

    pub(super) fn malformed(message: impl Into<String>) -> Error {
        ErrorKind::Malformed(message.into()).into()
    }

    pub(super) fn unsupported(game: impl Into<String>) -> Error {
        ErrorKind::Unsupported(game.into()).into()
    }

    /// Refuses a board of another size, given as `10` or as `8:10`.
    pub(super) fn board_size(size: &str) -> Error {
        let (columns, rows) = size.split_once([':', 'x']).unwrap_or((size, size));
        Error::unsupported(format!("board size {}x{}", excerpt(columns), excerpt(rows)))
    }

    pub(super) fn at_move(mut self, number: usize) -> Error {
        self.0.move_number = Some(number);
        self
    }

    /// Moves the error down by `lines`, as when a part is put back into the text around it.
    pub(super) fn offset_by_lines(mut self, lines: u64) -> Error {
        self.0.line = Some(self.0.line.unwrap_or(1) + lines);
        self
    }

    /// Moves the error down to the line of `whole` on which its slice `part` begins.
    pub(super) fn at_slice(self, whole: &str, part: &str) -> Error {
        let before = &whole[..nom::Offset::offset(whole, part)];
        self.offset_by_lines(before.matches('\n').count() as u64)
    }

    pub(super) fn in_game(mut self, game: u64) -> Error {
        self.0.game = Some(game);
        self
    }

    pub(super) fn is_io(&self) -> bool {
        matches!(self.kind(), ErrorKind::Io(_))
    }

    pub(super) fn in_member(mut self, member: &str) -> Error {
        self.0.member = Some(member.to_owned());
        self
    }

    pub(super) fn in_file(mut self, file: Option<&str>) -> Error {
        self.0.file = file.map(str::to_owned);
        self
    }

    /// Drops what goes without saying about a lone game: its number, and line 1.
    pub(crate) fn for_single_game(mut self) -> Error {
        self.0.game = None;
        self.0.line = self.0.line.filter(|&line| line > 1);
        self
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Error {
        Error(Box::new(ErrorDetails {
            kind,
            file: None,
            member: None,
            line: None,
            game: None,
            move_number: None,
        }))
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        ErrorKind::Io(error).into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = Vec::from_iter(self.file().into_iter().chain(self.0.member.as_deref()));
        let path = (!path.is_empty()).then(|| path.join("/"));
        match (path.as_deref().map(printable), self.line()) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        match (self.game(), self.move_number()) {
            (Some(game), Some(number)) => write!(f, "game {game}, move {number}: ")?,
            (Some(game), None) => write!(f, "game {game}: ")?,
            (None, Some(number)) => write!(f, "move {number}: ")?,
            (None, None) => {}
        }
        f.write_str(&printable(&self.kind().to_string()))
    }
}

impl std::error::Error for Error {}
