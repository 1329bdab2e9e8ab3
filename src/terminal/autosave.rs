//! Keeping the game, the settings and what has been learned in the home folder as they change.
//!
//! Trouble with a file never stops the game: it becomes one of the `notices` for the next prompt.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use antumbra_core::storage;
use antumbra_study::progress::{Progress, ProgressChange};
use antumbra_study::session::GameState;
use antumbra_study::settings::{SettingKey, Settings};
use antumbra_study::wording::list;

use crate::saves::game_store::{GameStore, SaveSlot, StoredGame};
use crate::saves::progress_file;
use crate::saves::settings_file::{self, SettingsFile};
use crate::saves::toml_store::ReadError;

pub(super) struct Autosave {
    home: Option<PathBuf>,
    /// The game's file, once it has one.
    slot: Option<SaveSlot>,
    /// Whether the last save worked, and was of an unfinished game.
    resumable: bool,
    /// Whether a failure to write has been reported.
    warned: bool,
    /// The unreadable files that have been reported.
    reported: HashSet<PathBuf>,
    /// Those of them that a change was meant for.
    left_alone: HashSet<PathBuf>,
}

impl Autosave {
    pub(super) fn new(home: Option<PathBuf>) -> Autosave {
        Autosave {
            home,
            slot: None,
            resumable: false,
            warned: false,
            reported: HashSet::new(),
            left_alone: HashSet::new(),
        }
    }

    fn home(&self) -> io::Result<&Path> {
        self.home.as_deref().ok_or_else(|| io::Error::other("there is no home folder"))
    }

    /// Notes, the first time only, that something could not be saved.
    fn warn_once(&mut self, error: &io::Error, notices: &mut Vec<String>) {
        if !std::mem::replace(&mut self.warned, true) {
            let folder = self.home.as_ref().map(|home| format!(" in {}", home.display()));
            notices.push(format!(
                "Warning: cannot save{}: {error}. The game goes on, but may not be kept. Set \
                 ANTUMBRA_HOME to another folder, or type save FILE.",
                folder.unwrap_or_default(),
            ));
        }
    }

    pub(super) fn is_resumable(&self) -> bool {
        self.resumable
    }

    /// Takes the game's file, for a game that is to overwrite it.
    pub(super) fn take_slot(&mut self) -> Option<SaveSlot> {
        self.slot.take()
    }

    /// Leaves the game's file. The next game is saved in `next`, or else in a new one.
    pub(super) fn switch_slot(&mut self, next: Option<SaveSlot>, notices: &mut Vec<String>) {
        if let Some(old) = std::mem::replace(&mut self.slot, next)
            && std::mem::take(&mut self.resumable)
        {
            notices.push(format!("The game you left is kept: type resume {}.", old.number));
        }
    }

    /// Saves the game in its file or, for a `fork`, in a new one.
    pub(super) fn save_game(&mut self, state: &GameState, fork: bool, notices: &mut Vec<String>) {
        if fork {
            self.slot = None;
        }
        let saved = self.write_game(state);
        self.resumable = saved.is_ok()
            && (!state.is_finished() || state.branch_point().is_some() && !state.is_over());
        saved.unwrap_or_else(|error| self.warn_once(&error, notices));
    }

    fn write_game(&mut self, state: &GameState) -> io::Result<()> {
        let slot = match self.slot.take() {
            Some(slot) => slot,
            None => GameStore::in_home(self.home()?).claim_new()?,
        };
        self.slot.insert(slot).write(state)
    }

    /// The saved games, latest first. Damaged ones are set aside.
    pub(super) fn games(&mut self, notices: &mut Vec<String>) -> Vec<StoredGame> {
        let Some(home) = &self.home else { return Vec::new() };
        GameStore::in_home(home).list(|path, error| {
            if self.reported.insert(path.to_owned()) {
                notices.push(error.quarantine(path));
            }
        })
    }

    /// The games that could be resumed, latest first.
    pub(super) fn unfinished(&mut self, notices: &mut Vec<String>) -> Vec<StoredGame> {
        let current = self.slot.as_ref().map(|slot| slot.number);
        let mut games = self.games(notices);
        games.retain(|game| !game.state.is_over() && Some(game.number) != current);
        games
    }

    /// Reads a saved game, or else the latest unfinished one, with the right to write it if no
    /// other running game has that.
    pub(super) fn load_game(
        &mut self,
        number: Option<u32>,
        notices: &mut Vec<String>,
    ) -> Result<(StoredGame, Option<SaveSlot>), String> {
        let latest = || self.unfinished(notices).first().map(|game| game.number);
        let number = number.or_else(latest).ok_or("There is no unfinished game to resume.")?;
        let missing = format!("There is no game {number}. Type games to see the list.");
        let store = GameStore::in_home(self.home().map_err(|_| &missing)?);
        if !store.path(number).exists() {
            return Err(missing);
        }
        // The claim comes first: until then, the game's owner may still add moves.
        let own = self.slot.as_ref().is_some_and(|slot| slot.number == number);
        let claim = if own { Ok(self.slot.take()) } else { store.claim(number) };
        let game = store.read(number).map_err(|error| error.quarantine(&store.path(number)))?;
        if matches!(claim, Ok(None)) {
            notices.push(format!("Game {number} is open elsewhere, so this is a copy of it."));
        }
        Ok((game.ok_or(missing)?, claim.ok().flatten()))
    }

    pub(super) fn settings_path(&self) -> Option<PathBuf> {
        self.home.as_deref().map(settings_file::path)
    }

    /// The stored settings, or else the defaults.
    pub(super) fn load_settings(&self, notices: &mut Vec<String>) -> Settings {
        let Some(home) = &self.home else { return Settings::default() };
        let path = settings_file::path(home);
        let file = SettingsFile::read(home).unwrap_or_else(|error| {
            notices.push(error.quarantine(&path));
            SettingsFile::default()
        });
        if !file.unknown.is_empty() {
            let (path, keys) = (path.display(), list(file.unknown.keys()));
            notices.push(format!("{path}: ignoring {keys}, as no such setting exists."));
        }
        file.settings
    }

    pub(super) fn save_setting(&mut self, key: SettingKey, value: &str, notices: &mut Vec<String>) {
        self.update(settings_file::path, SettingsFile::read, notices, |home, mut file| {
            file.settings.set(key, value).map_err(io::Error::other)?;
            file.write(home)
        });
    }

    /// What has been learned, or else nothing.
    pub(super) fn load_progress(&mut self, notices: &mut Vec<String>) -> Progress {
        let Some(home) = &self.home else { return Progress::default() };
        progress_file::read(home).unwrap_or_else(|error| {
            let path = progress_file::path(home);
            notices.extend(self.reported.insert(path.clone()).then(|| error.quarantine(&path)));
            Progress::default()
        })
    }

    pub(super) fn save_progress(&mut self, change: ProgressChange, notices: &mut Vec<String>) {
        self.update(progress_file::path, progress_file::read, notices, |home, mut progress| {
            progress.apply(change, SystemTime::now());
            progress_file::write(home, &progress)
        });
    }

    /// Starts from the file, so that this run's options stay out of it and other runs' changes in.
    fn update<T: Default>(
        &mut self,
        path: fn(&Path) -> PathBuf,
        read: fn(&Path) -> Result<T, ReadError>,
        notices: &mut Vec<String>,
        write: impl FnOnce(&Path, T) -> io::Result<()>,
    ) {
        let written = self.home().map(Path::to_owned).and_then(|home| {
            let home = &home;
            std::fs::create_dir_all(home)?;
            let _lock = storage::lock(&path(home))?;
            let error = match read(home) {
                Ok(stored) => return write(home, stored),
                Err(error) => error,
            };
            let (notice, is_left) = (error.quarantine(&path(home)), path(home).exists());
            if !is_left || self.left_alone.insert(path(home)) {
                notices.push(
                    notice + if is_left { "\nThe change holds for this run only." } else { "" },
                );
            }
            if is_left {
                return Ok(());
            }
            write(home, T::default())
        });
        written.unwrap_or_else(|error| self.warn_once(&error, notices));
    }
}
