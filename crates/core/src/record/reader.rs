//! One reader for every format.

#[cfg(feature = "fs")]
use std::fs::File;
use std::io::Read;
#[cfg(feature = "fs")]
use std::path::Path;

use super::contents::{Contents, NextGame, ReadOptions};
use super::encoding::Encoding;
use super::error::{Error, ErrorKind};
use super::model::Record;
use super::stream::ReadSave;

/// The faulty variations of one input that get a warning each.
const MAX_WARNINGS: u64 = 100;

/// Reads the one game or position in a pasted text, in any format.
///
/// It is an error if there is none, or more than one.
pub fn parse(text: impl AsRef<[u8]>) -> Result<Record, Error> {
    Reader::new(text.as_ref()).lone()
}

/// The games of a file or a stream, in any format, read as they are asked for. The stream may be
/// packed by gzip or zip.
///
/// Each game gives one item, so a bad one is an `Err` in its place and the others follow. An error
/// in the whole input, which includes holding no game, is the last item.
///
/// ```
/// # use antumbra_core as antumbra;
/// use antumbra::record::Reader;
///
/// let games: Vec<_> = Reader::new("My games\nf5d6\nf5a1\nc4e3\n".as_bytes()).collect();
/// assert_eq!(games.len(), 3);
/// let error = games[1].as_ref().unwrap_err();
/// assert_eq!((error.line(), error.game(), error.move_number()), (Some(3), Some(2), Some(2)));
/// ```
pub struct Reader<R> {
    state: ReaderState<R>,
    name: Option<String>,
    options: ReadOptions,
    games: u64,
    faulty_variations: u64,
}

enum ReaderState<R> {
    Unread(R),
    Open(Contents<R>),
    Done,
}

#[cfg(feature = "fs")]
impl Reader<File> {
    /// Opens a file. WTHOR's name files are looked for in its folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Reader<File>, Error> {
        let path = path.as_ref();
        let in_file = |error| Error::from(error).in_file(Some(&path.to_string_lossy()));
        Ok(Reader::new(File::open(path).map_err(in_file)?).with_path(path))
    }
}

impl<R: Read> Reader<R> {
    /// Reads from any stream, which needs no buffering.
    pub fn new(input: R) -> Reader<R> {
        Reader {
            state: ReaderState::Unread(input),
            name: None,
            options: ReadOptions::default(),
            games: 0,
            faulty_variations: 0,
        }
    }

    /// Gives the stream a name for errors to show.
    pub fn with_name(self, name: impl Into<String>) -> Reader<R> {
        Reader { name: Some(name.into()), ..self }
    }

    /// Says which file the stream comes from, for errors and for WTHOR's name files.
    #[doc(hidden)]
    #[cfg(feature = "fs")]
    pub fn with_path(mut self, path: impl AsRef<Path>) -> Reader<R> {
        self.options.path = Some(path.as_ref().to_owned());
        self.with_name(path.as_ref().to_string_lossy())
    }

    /// Says how the text is encoded. With `None`, that is guessed, as it is by default.
    pub fn with_encoding(mut self, encoding: Option<Encoding>) -> Reader<R> {
        self.options.encoding = encoding;
        self
    }

    /// Says whether the stream's writer may wait for an answer to each game. If so, a board ends
    /// with its line and a list of moves at a blank line, unless more has already arrived.
    #[doc(hidden)]
    pub fn interactive(mut self, is_interactive: bool) -> Reader<R> {
        self.options.is_interactive = is_interactive;
        self
    }

    /// Lets it read the games that a session saves, whose format belongs to a higher layer.
    #[doc(hidden)]
    pub fn with_saves(mut self, read: ReadSave) -> Reader<R> {
        self.options.read_save = Some(read);
        self
    }

    /// The name that errors show.
    #[doc(hidden)]
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The place in the input of the game last returned, from 1. Bad games count.
    pub fn game_number(&self) -> u64 {
        self.games
    }

    /// The only game of the input. It is an error if there is none, or more than one.
    pub fn only(mut self) -> Result<Record, Error> {
        let record = self.next().transpose()?;
        let kind = match (record, self.next().transpose()?) {
            (Some(record), None) => return Ok(record),
            (None, _) => ErrorKind::NoGame,
            (Some(_), Some(_)) => ErrorKind::SeveralGames,
        };
        Err(Error::from(kind).in_file(self.name()))
    }

    /// As [`Reader::only`], for a text that is no file: its errors name no game.
    #[doc(hidden)]
    pub fn lone(self) -> Result<Record, Error> {
        self.only().map_err(Error::for_single_game)
    }

    fn warn_of_variation(&mut self, record: &mut Record) {
        let Some(fault) = record.variation_fault.take() else { return };
        match self.faulty_variations {
            ..MAX_WARNINGS => log::warn!("a variation is cut short at {fault}"),
            MAX_WARNINGS => log::warn!("more variations are cut short, and are not shown"),
            _ => {}
        }
        self.faulty_variations += 1;
    }

    fn advance(&mut self) -> NextGame {
        self.state = match std::mem::replace(&mut self.state, ReaderState::Done) {
            ReaderState::Unread(input) => ReaderState::Open(Contents::open(input, &self.options)?),
            state => state,
        };
        match &mut self.state {
            ReaderState::Open(contents) => contents.next(&self.options),
            ReaderState::Unread(_) | ReaderState::Done => Ok(None),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Result<Record, Error>> {
        let item = match self.advance() {
            Ok(Some(mut game)) => {
                self.games += 1;
                game.iter_mut().for_each(|record| self.warn_of_variation(record));
                Some(game.map_err(|error| error.in_game(self.games)))
            }
            last => {
                self.state = ReaderState::Done;
                last.err().map(Err)
            }
        };
        Some(item?.map_err(|error| error.in_file(self.name())))
    }
}
