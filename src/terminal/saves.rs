//! The games that are kept in the home folder, one numbered file each.
//!
//! A running game holds a lock on its number, which the system drops however the process ends.
//! The lock is on a file of its own, because each save replaces the game's file.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::kept::{self, Fault};
use super::table::{Players, Table};
use antumbra_core::board::{Color, Square};
use antumbra_core::game::Game;

const VERSION: i64 = 1;

/// A game's file. The last fields are required, so that a file cut short is never taken for a
/// shorter game.
#[derive(Serialize, Deserialize)]
struct Contents {
    version: i64,
    /// Milliseconds since 1970.
    saved: u64,
    person: Person,
    level: String,
    start: String,
    #[serde(default)]
    dealt: usize,
    moves: String,
    undone: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Person {
    Black,
    White,
    Both,
}

impl Contents {
    fn of(table: &Table) -> Contents {
        let moves: Vec<_> = table.line().squares().map(|(_, at)| at.to_string()).collect();
        let (moves, undone) = moves.split_at(table.played());
        Contents {
            version: VERSION,
            saved: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64),
            person: match table.players {
                Players::Person(Color::Black) => Person::Black,
                Players::Person(Color::White) => Person::White,
                Players::Two => Person::Both,
            },
            level: table.level.to_string(),
            start: table.game().start().to_string(),
            dealt: table.dealt,
            moves: moves.join(" "),
            undone: undone.join(" "),
        }
    }

    fn table(&self) -> anyhow::Result<Table> {
        let mut line = Game::new(antumbra_core::record::parse(&self.start)?.game.start());
        for name in self.moves.split_whitespace().chain(self.undone.split_whitespace()) {
            line.play(name.parse::<Square>()?.into())?;
        }
        let players = match self.person {
            Person::Black => Players::Person(Color::Black),
            Person::White => Players::Person(Color::White),
            Person::Both => Players::Two,
        };
        let mut table = Table::new(line, players, self.level.parse()?);
        table.dealt = self.dealt.min(table.length());
        table.goto(self.moves.split_whitespace().count());
        Ok(table)
    }
}

/// A game that was found on disk.
pub(super) struct Saved {
    pub(super) number: u32,
    pub(super) table: Table,
    /// When it was saved, counted from 1970.
    pub(super) time: Duration,
}

/// The sole right to write one game's file.
pub(super) struct Slot {
    pub(super) number: u32,
    path: PathBuf,
    _lock: File,
}

impl Slot {
    pub(super) fn write(&self, table: &Table) -> io::Result<()> {
        kept::write(&self.path, &toml::to_string(&Contents::of(table)).map_err(io::Error::other)?)
    }
}

/// The folder of games.
pub(super) struct Saves(PathBuf);

impl Saves {
    pub(super) fn in_home(home: &Path) -> Saves {
        Saves(home.join("games"))
    }

    pub(super) fn path(&self, number: u32) -> PathBuf {
        self.0.join(format!("{number:04}.toml"))
    }

    /// Every number in use, by files that were set aside too.
    fn numbers(&self) -> Vec<u32> {
        let files = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let number = |file: fs::DirEntry| file.path().file_prefix()?.to_str()?.parse().ok();
        let mut numbers: Vec<_> = files.filter_map(number).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    pub(super) fn read(&self, number: u32) -> Result<Option<Saved>, Fault> {
        Ok(read(&self.path(number))?.map(|(table, time)| Saved { number, table, time }))
    }

    /// The games, latest first. `faulty` hears of each file that will not open.
    pub(super) fn list(&self, mut faulty: impl FnMut(&Path, Fault)) -> Vec<Saved> {
        let read =
            |number| self.read(number).map_err(|fault| faulty(&self.path(number), fault)).ok()?;
        let mut games: Vec<_> = self.numbers().into_iter().filter_map(read).collect();
        games.sort_by_key(|game| Reverse((game.time, game.number)));
        games
    }

    /// Takes a game's number, unless a running game has it.
    pub(super) fn claim(&self, number: u32) -> io::Result<Option<Slot>> {
        self.lock(number, File::options().create(true).append(true))
    }

    /// Takes a number that no game has had.
    pub(super) fn claim_new(&self) -> io::Result<Slot> {
        let numbers = self.numbers();
        let highest = numbers.last().copied().unwrap_or(0);
        for number in (highest..u32::MAX).chain(0..highest).map(|before| before + 1) {
            if numbers.binary_search(&number).is_err() {
                // Only one process can make the lock file, even where locks do not work.
                if let Some(slot) =
                    self.lock(number, File::options().create_new(true).write(true))?
                {
                    return Ok(slot);
                }
            }
        }
        Err(io::Error::other("every game number is taken"))
    }

    fn lock(&self, number: u32, open: &fs::OpenOptions) -> io::Result<Option<Slot>> {
        let locks = self.0.join("locks");
        fs::create_dir_all(&locks)?;
        let lock = match open.open(locks.join(format!("{number:04}"))) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Ok(None),
            opened => opened?,
        };
        // On a file system with no locks, saving matters more than locking.
        let taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        Ok((!taken).then(|| Slot { number, path: self.path(number), _lock: lock }))
    }
}

/// Whether a file has the kind of name that a game's has.
pub(super) fn is_named_as_one(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "toml")
}

/// Reads a game's file, with the time at which it was saved.
pub(super) fn read(path: &Path) -> Result<Option<(Table, Duration)>, Fault> {
    let Some(table) = kept::read(path, VERSION)? else { return Ok(None) };
    let contents: Contents = table
        .try_into()
        .map_err(|error: toml::de::Error| Fault::Damaged(error.message().into()))?;
    let mut table = contents.table().map_err(|error| Fault::Damaged(error.to_string()))?;
    if table.is_finished() {
        table.goto(table.length());
    }
    Ok(Some((table, Duration::from_millis(contents.saved))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use antumbra_core::board::testing::after;
    use antumbra_core::engine::Level;

    const VERSION_1: &str = "version = 1\nsaved = 1798178400000\nperson = \"white\"\nlevel = \"4\"\n\
        start = \"---------------------------OX------XO--------------------------- X\"\n\
        moves = \"f5 d6 c3\"\nundone = \"d3 c4\"";

    fn read_text(text: &str) -> Result<Option<(Table, Duration)>, Fault> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, text).unwrap();
        read(file.path())
    }

    #[test]
    fn version_1_still_opens() {
        let (table, _) = read_text(VERSION_1).unwrap().unwrap();
        assert_eq!(table.position(), after("f5d6c3"));
        assert_eq!(table.line().position(), after("f5d6c3d3c4"));
        assert_eq!((table.players, table.level), (Players::Person(Color::White), Level::Depth(4)));
    }

    #[test]
    fn a_file_cut_short_anywhere_is_damaged() {
        for length in 0..VERSION_1.len() {
            assert!(matches!(read_text(&VERSION_1[..length]), Err(Fault::Damaged(_))), "{length}");
        }
    }

    #[test]
    fn a_later_version_is_not_called_damaged() {
        assert!(matches!(read_text("version = 2"), Err(Fault::Unreadable(_))));
    }
}
