//! The games of one stream, through whatever packs them.

use std::io::Read;
use std::path::PathBuf;

use flate2::read::MultiGzDecoder;

use super::container::{Container, Peeked, identify};
use super::encoding::Encoding;
use super::error::{Error, ErrorKind};
use super::model::Record;
use super::source::TextSource;
use super::stream::{ReadSave, TextReader};
use super::wthor::{WthorNames, WthorReader};
use super::wthor_names;
use super::zip::{MemberReader, ZipArchive};

/// The endings of the files that are read from a folder or a zip archive.
#[doc(hidden)]
pub const EXTENSIONS: [&str; 14] = [
    "txt", "ggf", "pgn", "sgf", "obf", "scr", "wtb", "gam", "json", "jsonl", "csv", "tsv", "gz",
    "zip",
];

/// What a reader has been told of its stream.
#[derive(Default)]
pub(super) struct ReadOptions {
    pub(super) path: Option<PathBuf>,
    pub(super) encoding: Option<Encoding>,
    pub(super) is_interactive: bool,
    pub(super) read_save: Option<ReadSave>,
}

/// The outer error ends the input; the inner one spoils one game.
pub(super) type NextGame = Result<Option<Result<Record, Error>>, Error>;

pub(super) enum Contents<R> {
    Plain(Unpacked<R>),
    Gzip(Unpacked<MultiGzDecoder<Peeked<R>>>),
    Zip(ZipGames),
}

impl<R: Read> Contents<R> {
    pub(super) fn open(input: R, options: &ReadOptions) -> Result<Contents<R>, Error> {
        let names = || wthor_names::beside(options.path.as_deref());
        Ok(match identify(input)? {
            (Container::Gzip, packed) => Contents::Gzip(Unpacked::new(
                identify(MultiGzDecoder::new(packed))?,
                options,
                names,
            )?),
            (Container::Zip, packed) => Contents::Zip(ZipGames {
                archive: ZipArchive::open(packed, options.path.as_deref())?,
                next_member: 0,
                current: None,
                has_games: false,
            }),
            plain => Contents::Plain(Unpacked::new(plain, options, names)?),
        })
    }

    pub(super) fn next(&mut self, options: &ReadOptions) -> NextGame {
        match self {
            Contents::Plain(games) => games.next(),
            Contents::Gzip(games) => games.next(),
            Contents::Zip(games) => games.next(options),
        }
    }
}

pub(super) enum Unpacked<R> {
    Text(Box<TextReader<Peeked<R>>>),
    Wthor(Box<WthorReader<Peeked<R>>>),
}

impl<R: Read> Unpacked<R> {
    fn new(
        (container, input): (Container, Peeked<R>),
        options: &ReadOptions,
        names: impl FnOnce() -> WthorNames,
    ) -> Result<Unpacked<R>, Error> {
        match container {
            Container::Text(utf16) => {
                let encoding = utf16.or(options.encoding);
                let source = TextSource::new(input, encoding, options.is_interactive);
                Ok(Unpacked::Text(Box::new(TextReader::new(source, options.read_save))))
            }
            Container::Wthor => {
                let names = || WthorNames { encoding: options.encoding, ..names() };
                Ok(Unpacked::Wthor(Box::new(WthorReader::new(input, names)?)))
            }
            Container::Gzip | Container::Zip => Err(Error::malformed(
                "this is an archive inside an archive: unpack the outer one first",
            )),
        }
    }

    fn next(&mut self) -> NextGame {
        match self {
            Unpacked::Text(games) => games.next(),
            Unpacked::Wthor(games) => games.next(),
        }
    }
}

/// The games of each member in turn. A bad member counts as one bad game.
pub(super) struct ZipGames {
    archive: ZipArchive,
    next_member: usize,
    current: Option<Unpacked<MemberReader>>,
    has_games: bool,
}

impl ZipGames {
    fn next(&mut self, options: &ReadOptions) -> NextGame {
        loop {
            let game = match &mut self.current {
                Some(member) => member.next(),
                None if self.next_member < self.archive.members.len() => self.open_next(options),
                None if self.has_games => return Ok(None),
                None => return Err(ErrorKind::NoGame.into()),
            };
            let game = match game {
                Ok(Some(game)) => game,
                last => match (last.err(), self.current.take()) {
                    // A text with no game is no fault, since bases come with a note to read.
                    (Some(error), Some(Unpacked::Text(_))) if !error.is_io() => continue,
                    (Some(error), _) => Err(error),
                    (None, _) => continue,
                },
            };
            self.has_games = true;
            let member = &self.archive.members[self.next_member - 1].path;
            return Ok(Some(game.map_err(|error| error.in_member(&member.to_string_lossy()))));
        }
    }

    /// Moves on to the next member, and reads its first game.
    fn open_next(&mut self, options: &ReadOptions) -> NextGame {
        let member = &self.archive.members[self.next_member];
        self.next_member += 1;
        if let Some(found) = member.path.extension()
            && !EXTENSIONS.iter().chain(&["toml"]).any(|known| found.eq_ignore_ascii_case(known))
        {
            return Ok(None);
        }
        let names = || wthor_names::in_zip(&self.archive, &member.path, options.path.as_deref());
        let games = Unpacked::new(identify(self.archive.read(member)?)?, options, names)?;
        self.current.insert(games).next()
    }
}
