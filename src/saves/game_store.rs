//! The games that are kept in the home folder, one numbered file each.
//!
//! A running game holds a lock on its number, which the system drops however the process ends.
//! The lock is on a file of its own, because each save replaces the game's file.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use antumbra_core::record::Record;
use antumbra_core::storage;
use antumbra_study::session::{GameState, SavedGame};

use super::toml_store::{self, ReadError};

/// A game that was found on disk.
pub(crate) struct StoredGame {
    pub(crate) number: u32,
    pub(crate) state: GameState,
    /// When it was saved.
    pub(crate) time: SystemTime,
}

/// The sole right to write one game's file.
pub(crate) struct SaveSlot {
    pub(crate) number: u32,
    path: PathBuf,
    _lock: File,
}

impl SaveSlot {
    pub(crate) fn write(&self, state: &GameState) -> io::Result<()> {
        let saved = SavedGame::new(state, SystemTime::now());
        toml_store::write(&self.path, &toml::to_string(&saved).map_err(io::Error::other)?)
    }
}

/// The folder of games.
pub(crate) struct GameStore(PathBuf);

impl GameStore {
    pub(crate) fn in_home(home: &Path) -> GameStore {
        GameStore(home.join("games"))
    }

    pub(crate) fn path(&self, number: u32) -> PathBuf {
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

    pub(crate) fn read(&self, number: u32) -> Result<Option<StoredGame>, ReadError> {
        Ok(read(&self.path(number))?.map(|(state, time)| StoredGame { number, state, time }))
    }

    /// The games, latest first. `on_error` hears of each file that will not open.
    pub(crate) fn list(&self, mut on_error: impl FnMut(&Path, ReadError)) -> Vec<StoredGame> {
        let read =
            |number| self.read(number).map_err(|error| on_error(&self.path(number), error)).ok()?;
        let mut games: Vec<_> = self.numbers().into_iter().filter_map(read).collect();
        games.sort_by_key(|game| Reverse((game.time, game.number)));
        games
    }

    /// Takes a game's number, unless a running game has it.
    pub(crate) fn claim(&self, number: u32) -> io::Result<Option<SaveSlot>> {
        self.lock(number, File::options().create(true))
    }

    /// Takes a number that no game has had.
    pub(crate) fn claim_new(&self) -> io::Result<SaveSlot> {
        let numbers = self.numbers();
        let highest = numbers.last().copied().unwrap_or(0);
        for number in (highest..u32::MAX).chain(0..highest).map(|before| before + 1) {
            if numbers.binary_search(&number).is_err() {
                // Only one process can make the lock file, even where locks do not work.
                if let Some(slot) = self.lock(number, File::options().create_new(true))? {
                    return Ok(slot);
                }
            }
        }
        Err(io::Error::other("every game number is taken"))
    }

    fn lock(&self, number: u32, open: &mut fs::OpenOptions) -> io::Result<Option<SaveSlot>> {
        let locks = self.0.join("locks");
        fs::create_dir_all(&locks)?;
        let lock = match storage::claim(&locks.join(format!("{number:04}")), open) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Ok(None),
            opened => opened?,
        };
        Ok(lock.map(|lock| SaveSlot { number, path: self.path(number), _lock: lock }))
    }
}

/// What was played, if anything.
pub(crate) fn played_record(state: &GameState, saved: SystemTime) -> Option<Record> {
    Some(state.to_played_record(saved)).filter(|it| it.game.squares().next().is_some())
}

/// The games that are not somebody else's, with their numbers.
pub(crate) fn own_records(games: Vec<StoredGame>) -> impl Iterator<Item = (u32, Record)> {
    let own = games.into_iter().filter(|game| game.state.attribution().is_none());
    let records = own.map(|game| (game.number, game.state.to_longest_record(game.time)));
    records.filter(|(_, record)| !record.game.turns().is_empty())
}

/// Whether a file has the kind of name that a game's has.
pub(crate) fn has_game_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "toml")
}

/// Reads a game's file, with the time at which it was saved.
pub(crate) fn read(path: &Path) -> Result<Option<(GameState, SystemTime)>, ReadError> {
    Ok(toml_store::read(path, SavedGame::VERSION)?.map(SavedGame::open).transpose()?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use antumbra_core::board::Color;
    use antumbra_core::board::testing::after;
    use antumbra_core::engine::Level;
    use antumbra_study::session::Players;

    const VERSION_1: &str = "version = 1\nsaved = 1798178400000\nperson = \"white\"\nlevel = \"4\"\n\
        start = \"---------------------------OX------XO--------------------------- X\"\n\
        moves = \"f5 d6 c3\"\nundone = \"d3 c4\"";

    const VERSION_2: &str = r#"version = 2
saved = 1798178400000
person = "neither"
level = "dusk"
start = "---------------------------OX------XO--------------------------- X"
dealt = 0
resigned = "white"
black = "North"
white = "South"
event = "Spring Cup"
moves = "f5 d6 c3"
undone = """#;

    const VERSION_2_TREE: &str = r#"version = 2
saved = 1798178400000
person = "black"
level = "novice2"
adaptive = true
start = "---------------------------OX------XO--------------------------- X"
dealt = 0
tree = "(;GM[2]FF[4];B[fe]C[\uff08why?\uff09](;W[df];B[cc])(;W[ff];B[ef]))"
moves = "f5 f6"
undone = "e6""#;

    #[test]
    fn version_2_keeps_variations_and_comments() {
        let (state, time) = read_text(VERSION_2_TREE).unwrap().unwrap();
        let places = [state.main(), state.game(), state.line()].map(|game| game.position());
        assert_eq!(places, ["f5d6c3", "f5f6", "f5f6e6"].map(after));
        assert_eq!((state.level(), state.chosen_level()), (Level::Novice(2), Level::Adaptive));
        let text = toml::to_string(&SavedGame::new(&state, time)).unwrap();
        assert!(text.contains("C[\u{ff08}why?\u{ff09}]"), "{text}");
        assert_eq!(read_text(&text).unwrap().unwrap().0, state);
    }

    fn read_text(text: &str) -> Result<Option<(GameState, SystemTime)>, ReadError> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, text).unwrap();
        read(file.path())
    }

    #[test]
    fn version_1_still_opens() {
        let (state, _) = read_text(VERSION_1).unwrap().unwrap();
        assert_eq!(state.position(), after("f5d6c3"));
        assert_eq!(state.line().position(), after("f5d6c3d3c4"));
        assert_eq!(
            (state.players, state.level()),
            (Players::Person(Color::White), Level::Depth(4))
        );
    }

    #[test]
    fn version_2_keeps_names_and_a_resignation() {
        let (state, time) = read_text(VERSION_2).unwrap().unwrap();
        assert_eq!(state.attribution().unwrap().name(Color::White), Some("South"));
        assert_eq!((state.position(), state.resigner()), (after("f5d6c3"), Some(Color::White)));
        assert_eq!(toml::to_string(&SavedGame::new(&state, time)).unwrap().trim_end(), VERSION_2);
    }

    #[test]
    fn a_file_cut_short_anywhere_is_damaged() {
        for text in [VERSION_1, VERSION_2, VERSION_2_TREE] {
            for cut in (0..text.len()).map(|length| &text[..length]) {
                assert!(matches!(read_text(cut), Err(ReadError::Damaged(_))), "{cut}");
            }
        }
    }

    #[test]
    fn a_later_version_is_not_called_damaged() {
        assert!(matches!(read_text("version = 3"), Err(ReadError::Unreadable(_))));
    }
}
