//! The session's dealings with the home folder: autosave, resuming and settings.

use std::io;
use std::path::Path;

use clap::ValueEnum;

use super::saves::{Saved, Saves, Slot};
use super::session::Session;
use super::settings::{self, Name, Stored};
use super::{pages, words};
use antumbra_study::wording::count;

/// The most games to list at once.
const LISTED: usize = 15;

impl Session {
    fn home(&self) -> io::Result<&Path> {
        self.home.as_deref().ok_or_else(|| io::Error::other("there is no home folder"))
    }

    /// Notes, the first time only, that something could not be kept.
    fn cannot_keep(&mut self, error: &io::Error) {
        if !std::mem::replace(&mut self.warned, true) {
            let folder = self.home.as_ref().map(|home| format!(" in {}", home.display()));
            self.notices.push(format!(
                "Warning: cannot save{}: {error}. The game goes on, but may not be kept. Set \
                 ANTUMBRA_HOME to another folder, or type save FILE.",
                folder.unwrap_or_default(),
            ));
        }
    }

    /// Saves the game. This comes before a move is shown, so that none that was seen is lost.
    pub(super) fn autosave(&mut self) {
        let saved = self.write_game();
        self.kept = saved.is_ok();
        saved.unwrap_or_else(|error| self.cannot_keep(&error));
    }

    /// Saves a change, unless the game has not begun, or is finished and so a matter of record.
    pub(super) fn autosave_if_in_play(&mut self) {
        if (self.slot.is_some() || self.table.length() > 0) && !self.table.is_finished() {
            self.autosave();
        }
    }

    fn write_game(&mut self) -> io::Result<()> {
        let slot = match self.slot.take() {
            Some(slot) => slot,
            None => Saves::in_home(self.home()?).claim_new()?,
        };
        self.slot.insert(slot).write(&self.table)
    }

    /// The saved games, latest first. Damaged ones are set aside.
    fn saved_games(&mut self) -> Vec<Saved> {
        let Some(home) = &self.home else { return Vec::new() };
        Saves::in_home(home).list(|path, fault| {
            if self.reported.insert(path.to_owned()) {
                self.notices.push(fault.deal_with(path));
            }
        })
    }

    /// The games that could be resumed, latest first.
    pub(super) fn unfinished(&mut self) -> Vec<Saved> {
        let current = self.slot.as_ref().map(|slot| slot.number);
        let mut games = self.saved_games();
        games.retain(|game| !game.table.position().is_over() && Some(game.number) != current);
        games
    }

    pub(super) fn list_games(&mut self) -> io::Result<()> {
        let mut games = self.saved_games();
        games.sort_by_key(|game| game.table.position().is_over());
        let total = games.len();
        let mut shown = 0;
        // Every unfinished game is listed, and finished ones while there is room.
        for game in games.iter().take_while(|game| {
            shown += 1;
            shown <= LISTED || !game.table.position().is_over()
        }) {
            self.say(format!("  {}", words::saved_game(game)))?;
        }
        match total {
            0 => self.say("There are no saved games."),
            _ => self.say(format!("{} in all. Type resume and a number.", count(total, "game"))),
        }
    }

    /// Reads a saved game, or else the latest unfinished one, with the right to write it if no
    /// other running game has that.
    pub(super) fn fetch(&mut self, number: Option<u32>) -> Result<(Saved, Option<Slot>), String> {
        let latest = || self.unfinished().first().map(|game| game.number);
        let number = number.or_else(latest).ok_or("There is no unfinished game to resume.")?;
        let missing = format!("There is no game {number}. Type games to see the list.");
        let saves = Saves::in_home(self.home().map_err(|_| &missing)?);
        if !saves.path(number).exists() {
            return Err(missing);
        }
        // The claim comes first: until then, the game's owner may still add moves.
        let own = self.slot.as_ref().is_some_and(|slot| slot.number == number);
        let claim = if own { Ok(self.slot.take()) } else { saves.claim(number) };
        let game = saves.read(number).map_err(|fault| fault.deal_with(&saves.path(number)))?;
        if matches!(claim, Ok(None)) {
            self.notices.push(format!("Game {number} is open elsewhere, so this is a copy of it."));
        }
        Ok((game.ok_or(missing)?, claim.ok().flatten()))
    }

    pub(super) fn resume(&mut self, number: Option<u32>) -> io::Result<()> {
        match self.fetch(number) {
            Ok((game, slot)) => {
                self.adopt(game.table, slot, &format!("Resumed game {}.", game.number))
            }
            Err(why) => self.say(why),
        }
    }

    pub(super) fn list_settings(&mut self) -> io::Result<()> {
        let now = settings::Settings { level: self.table.level, ..self.settings };
        for &name in Name::value_variants() {
            let (word, value, about) = (settings::word(&name), now.get(name), name.about());
            self.say(match self.settings.screen_reader {
                true => format!("{word} is {value}: {about}."),
                false => format!("  {word:14}{value:10}{about}"),
            })?;
        }
        self.say("Type set NAME VALUE, as in set coach on. Type rules to read how to play.")?;
        match self.home.as_deref().map(settings::path) {
            Some(path) => self.say(format!("Settings are kept in {}", path.display())),
            None => Ok(()),
        }
    }

    pub(super) fn list_levels(&mut self) -> io::Result<()> {
        self.say(pages::LEVELS)?;
        self.say(format!(
            "The level is {}. To change it, type level skill3, say.",
            self.table.level
        ))
    }

    /// Changes a setting for this run and for later ones. Says whether the value was good.
    pub(super) fn set(&mut self, name: Name, value: &str) -> io::Result<bool> {
        if let Err(why) = self.settings.set(name, value) {
            self.say(format!("Nothing changed: {why}."))?;
            return Ok(false);
        }
        if name == Name::Level {
            self.table.level = self.settings.level;
            self.limits_alone = false;
            self.autosave_if_in_play();
        }
        self.store(name, value).unwrap_or_else(|error| self.cannot_keep(&error));
        Ok(true)
    }

    /// Starts from the file, so that this run's options stay out of it and other runs' changes in.
    fn store(&mut self, name: Name, value: &str) -> io::Result<()> {
        let home = self.home()?.to_owned();
        let mut stored = match Stored::read(&home) {
            Ok(stored) => stored,
            Err(fault) => {
                self.notices.push(fault.deal_with(&settings::path(&home)));
                if settings::path(&home).exists() {
                    self.notices.push("The change holds for this run only.".to_owned());
                    return Ok(());
                }
                Stored::default()
            }
        };
        stored.settings.set(name, value).map_err(io::Error::other)?;
        stored.write(&home)
    }
}

/// The stored settings, and anything that must be said about their file.
pub(super) fn stored_settings(home: &Path) -> (settings::Settings, Option<String>) {
    let path = settings::path(home);
    match Stored::read(home) {
        Ok(Stored { settings, unknown }) if unknown.is_empty() => (settings, None),
        Ok(Stored { settings, unknown }) => {
            let keys = words::list(unknown.keys());
            (
                settings,
                Some(format!("{}: ignoring {keys}, as no such setting exists.", path.display())),
            )
        }
        Err(fault) => (settings::Settings::default(), Some(fault.deal_with(&path))),
    }
}
