//! One reader for every format.

#[cfg(feature = "fs")]
use std::fs::File;
use std::io::Read;
#[cfg(feature = "fs")]
use std::path::{Path, PathBuf};

use super::error::{Error, ErrorKind};
use super::model::Record;
use super::source::TextSource;
use super::stream::TextReader;
use super::wthor::{self, WthorNames, WthorReader};

/// Reads the one game or position in a pasted text, in any format.
///
/// It is an error if there is none, or more than one.
pub fn parse(text: impl AsRef<[u8]>) -> Result<Record, Error> {
    Reader::new(text.as_ref()).only().map_err(Error::for_single_game)
}

/// The games of a file or a stream, in any format, read as they are asked for.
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
    #[cfg(feature = "fs")]
    path: Option<PathBuf>,
    games: u64,
}

enum ReaderState<R> {
    Unread(R),
    Text(Box<TextReader<R>>),
    Wthor(Box<WthorReader<R>>),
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
            #[cfg(feature = "fs")]
            path: None,
            games: 0,
        }
    }

    /// Gives the stream a name for errors to show.
    pub fn with_name(self, name: impl Into<String>) -> Reader<R> {
        Reader { name: Some(name.into()), ..self }
    }

    /// Says which file the stream comes from, for errors and for WTHOR's name files.
    #[doc(hidden)]
    #[cfg(feature = "fs")]
    pub fn with_path(self, path: impl AsRef<Path>) -> Reader<R> {
        let path = path.as_ref();
        Reader { path: Some(path.to_owned()), ..self }.with_name(path.to_string_lossy())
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

    /// The names for WTHOR games, which only a stream with a path can have.
    fn wthor_names(&self) -> WthorNames {
        #[cfg(feature = "fs")]
        if let Some(path) = &self.path {
            return super::wthor_names::beside(path);
        }
        WthorNames::default()
    }

    /// The outer error ends the input; the inner one spoils one game.
    fn advance(&mut self) -> Result<Option<Result<Record, Error>>, Error> {
        self.state = match std::mem::replace(&mut self.state, ReaderState::Done) {
            ReaderState::Unread(mut input) => {
                let mut head = Vec::new();
                input.by_ref().take(wthor::HEADER_BYTES as u64).read_to_end(&mut head)?;
                if wthor::begins(&head) {
                    ReaderState::Wthor(Box::new(WthorReader::new(&head, input, || {
                        self.wthor_names()
                    })?))
                } else {
                    ReaderState::Text(Box::new(TextReader::new(TextSource::new(&head, input)?)))
                }
            }
            state => state,
        };
        match &mut self.state {
            ReaderState::Text(reader) => reader.next(),
            ReaderState::Wthor(reader) => reader.next(),
            ReaderState::Unread(_) | ReaderState::Done => Ok(None),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Result<Record, Error>> {
        let item = match self.advance() {
            Ok(Some(game)) => {
                self.games += 1;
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
