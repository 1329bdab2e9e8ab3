//! WTHOR, the binary base of tournament games, and its two files of names.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use super::text::{decode, known, printable};
use super::{Ending, Error, Record, moves};
use crate::board::{Discs, Square};

pub(super) const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;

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

struct Header {
    games: u32,
    year: u16,
    /// The number of empties at which each game was solved.
    solved_at: usize,
}

impl Header {
    fn read(bytes: &[u8]) -> Result<Header, Error> {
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
            Ok(Header { games, year: u16::from_le_bytes([y0, y1]), solved_at: solved_at.into() })
        }
    }
}

/// Streams the games of a file, or of several that were joined.
pub(super) struct WthorReader<R> {
    input: BufReader<R>,
    header: Header,
    games_read: u32,
    players: Names,
    events: Names,
    buffer: Vec<u8>,
}

impl<R: Read> WthorReader<R> {
    pub(super) fn new(head: &[u8], input: R, path: Option<&Path>) -> Result<WthorReader<R>, Error> {
        Ok(WthorReader {
            header: Header::read(head)?,
            input: BufReader::with_capacity(1 << 16, input),
            games_read: 0,
            players: Names::beside(path, "jou", 20),
            events: Names::beside(path, "trn", 26),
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
            (self.header, self.games_read) = (Header::read(&self.buffer)?, 0);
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
            event: self.events.get(index(0)),
            players: [self.players.get(index(2)), self.players.get(index(4))],
            date: (self.header.year != 0).then(|| self.header.year.to_string()),
            ..Record::default()
        };
        let played = bytes[8..].iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
        for &code in &bytes[8..8 + played] {
            let [column, row] = [code % 10, code / 10].map(|n| usize::from(n.wrapping_sub(1)));
            let square = Square::at(column, row)
                .ok_or_else(|| moves::not_a_move(&record.game, &code.to_string()))?;
            moves::play(&mut record.game, None, square.into())?;
        }
        record.claim(margin(6).map(Ending::by_margin));
        // Collections that give no depth only repeat the real score.
        let empties = self.header.solved_at;
        if empties != 0 && record.game.position().empties().len() <= empties {
            record.perfect_play = margin(7).map(|margin| (empties, margin));
        }
        Ok(record)
    }
}

/// The records of a name file, all of one width.
struct Names {
    bytes: Vec<u8>,
    width: usize,
}

impl Names {
    /// Games are worth reading without their names, so a missing or broken file gives none.
    fn beside(games: Option<&Path>, extension: &str, width: usize) -> Names {
        let mut bytes = Vec::new();
        if let Some(path) = games.and_then(|games| name_file(games, extension)) {
            let most = (HEADER_BYTES + (width << 16)) as u64;
            let read = File::open(&path).and_then(|file| file.take(most).read_to_end(&mut bytes));
            let count = bytes.get(8..10).map(|n| usize::from(u16::from_le_bytes([n[0], n[1]])));
            let name = path.to_string_lossy();
            if let Err(error) = read {
                log::warn!("{}: {error}", printable(&name));
            } else if count.is_none_or(|count| HEADER_BYTES + count * width > bytes.len()) {
                log::warn!("{}: the file is cut short, so names are missing", printable(&name));
            }
        }
        Names { bytes, width }
    }

    /// A name file may be older than the games, and so too short.
    fn get(&self, index: usize) -> Option<String> {
        let padded = self.bytes.get(HEADER_BYTES + index * self.width..)?.get(..self.width)?;
        known(&decode(padded.split(|&byte| byte == 0).next()?))
    }
}

/// The name file that shares the most of its name with `games`, or the official or only one.
fn name_file(games: &Path, extension: &str) -> Option<PathBuf> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let folder = games.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let mut found: Vec<PathBuf> = fs::read_dir(folder)
        .ok()?
        .filter_map(|entry| Some(entry.ok()?.path()))
        .filter(|path| path.extension().is_some_and(|e| e.eq_ignore_ascii_case(extension)))
        .filter(|path| path.is_file())
        .collect();
    found.sort();
    let own = stem(games);
    let prefixes = found.iter().filter(|path| own.starts_with(&stem(path)));
    let official = || found.iter().find(|path| ["wthor", "wth"].contains(&stem(path).as_str()));
    let only = found.first().filter(|_| found.len() == 1);
    prefixes.max_by_key(|path| stem(path).len()).or_else(official).or(only).cloned()
}
