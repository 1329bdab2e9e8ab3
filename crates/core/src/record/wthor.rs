//! WTHOR, the binary base of tournament games, and its two files of names.

use std::io::{self, BufReader, Read};

use super::encoding::{Encoding, decode};
use super::error::Error;
use super::model::{Ending, Record};
use super::moves;
use super::text::known_value;
use crate::board::{Discs, Square};

pub(super) const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;
/// What fills a short game. Edax writes its own code for no move.
const PADDING: [u8; 2] = [0, 92];
/// The width of a name in the `.JOU` file of players, and in the `.TRN` file of tournaments.
pub(super) const PLAYER_BYTES: usize = 20;
pub(super) const EVENT_BYTES: usize = 26;

/// Whether a file with these first bytes is WTHOR. There is no magic number, but it begins with a
/// century, which is a control character, or with no date at all; and text has no such zeros.
pub(super) fn begins(head: &[u8]) -> bool {
    match head {
        [19..=21, 0..=99, ..] => true,
        [0, 0, 0, 0, rest @ ..] => {
            rest.iter().any(|&byte| byte != 0) && rest.get(4..6) == Some(&[0, 0])
        }
        _ => false,
    }
}

struct WthorHeader {
    games: u32,
    year: u16,
    /// The number of empties at which each game was solved.
    solved_at: usize,
}

impl WthorHeader {
    fn read(bytes: &[u8]) -> Result<WthorHeader, Error> {
        let &[_, _, _, _, g0, g1, g2, g3, n0, n1, y0, y1, size, kind, solved_at, _] = bytes else {
            return Err(Error::malformed("the WTHOR header is cut short"));
        };
        let games = u32::from_le_bytes([g0, g1, g2, g3]);
        if kind == 1 {
            Err(Error::malformed("this WTHOR file holds endgame puzzles, not games"))
        } else if games == 0 && [n0, n1] != [0, 0] {
            Err(Error::malformed("this WTHOR file holds names: give the .wtb file beside it"))
        } else if size != 0 && size != 8 {
            Err(Error::board_size(&size.to_string()))
        } else {
            Ok(WthorHeader {
                games,
                year: u16::from_le_bytes([y0, y1]),
                solved_at: solved_at.into(),
            })
        }
    }
}

/// Streams the games of a file, or of several that were joined.
pub(super) struct WthorReader<R> {
    input: BufReader<R>,
    header: WthorHeader,
    games_read: u32,
    names: WthorNames,
    buffer: Vec<u8>,
}

impl<R: Read> WthorReader<R> {
    /// `names` is called only if the header is sound.
    pub(super) fn new(
        mut input: R,
        names: impl FnOnce() -> WthorNames,
    ) -> Result<WthorReader<R>, Error> {
        let mut head = Vec::new();
        input.by_ref().take(HEADER_BYTES as u64).read_to_end(&mut head)?;
        Ok(WthorReader {
            header: WthorHeader::read(&head)?,
            input: BufReader::with_capacity(1 << 16, input),
            games_read: 0,
            names: names(),
            buffer: Vec::with_capacity(GAME_BYTES),
        })
    }

    fn fetch(&mut self, length: usize) -> io::Result<usize> {
        self.buffer.clear();
        self.input.by_ref().take(length as u64).read_to_end(&mut self.buffer)
    }

    /// The outer error ends the file; the inner one spoils one game.
    pub(super) fn next(&mut self) -> Result<Option<Result<Record, Error>>, Error> {
        while self.games_read == self.header.games {
            if self.fetch(HEADER_BYTES)? == 0 {
                return Ok(None);
            }
            // A game's first move lies where a header of games has no names.
            if !begins(&self.buffer) || self.buffer.get(8) != Some(&0) {
                let games = self.header.games;
                return Err(Error::malformed(format!(
                    "the WTHOR file goes on after the {games} games that its header counts"
                )));
            }
            (self.header, self.games_read) = (WthorHeader::read(&self.buffer)?, 0);
        }
        if self.fetch(GAME_BYTES)? < GAME_BYTES {
            return Err(Error::malformed(format!(
                "the WTHOR header counts {} games, but the file is cut short after {}",
                self.header.games, self.games_read
            )));
        }
        self.games_read += 1;
        Ok(Some(self.game(&self.buffer)))
    }

    fn game(&self, bytes: &[u8]) -> Result<Record, Error> {
        let index = |at: usize| usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]));
        let margin = |at: usize| Discs::new(2 * i32::from(bytes[at]) - 64);
        let mut record = Record {
            event: self.names.at(&self.names.events, EVENT_BYTES, index(0)),
            players: [2, 4].map(|at| self.names.at(&self.names.players, PLAYER_BYTES, index(at))),
            date: (self.header.year != 0).then(|| self.header.year.to_string()),
            ..Record::default()
        };
        let played =
            bytes[8..].iter().rposition(|it| !PADDING.contains(it)).map_or(0, |last| last + 1);
        for &code in &bytes[8..8 + played] {
            let [column, row] = [code % 10, code / 10].map(|n| usize::from(n.wrapping_sub(1)));
            let square = Square::at(column, row)
                .ok_or_else(|| moves::not_a_move(&record.game, &code.to_string()))?;
            moves::play(&mut record.game, None, square.into())?;
        }
        record.set_ending(margin(6).map(Ending::by_margin));
        // Collections that give no depth only repeat the real score.
        let empties = self.header.solved_at;
        if empties != 0 && record.game.position().empties().len() <= empties {
            record.perfect_play = margin(7).map(|margin| (empties, margin));
        }
        Ok(record)
    }
}

/// The contents of the two name files, or nothing where one is missing.
#[derive(Default)]
pub(super) struct WthorNames {
    pub(super) players: Vec<u8>,
    pub(super) events: Vec<u8>,
    pub(super) encoding: Option<Encoding>,
}

impl WthorNames {
    /// A name file may be older than the games, and so too short.
    fn at(&self, file: &[u8], width: usize, index: usize) -> Option<String> {
        let padded = file.get(HEADER_BYTES + index * width..)?.get(..width)?;
        let name = padded.split(|&byte| byte == 0).next()?;
        known_value(&self.encoding.map_or_else(|| decode(name), |it| it.0.decode(name).0))
    }
}
