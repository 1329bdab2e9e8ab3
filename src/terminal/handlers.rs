//! The terminal's own commands: reading out the board, saved games and settings.

use std::io;

use antumbra_core::game::{Game, Turn};
use antumbra_core::record::{Format, Record};
use antumbra_study::session::Command;
use antumbra_study::settings::{SettingKey, Settings};
use antumbra_study::wording::count;

use super::app::App;
use super::{console, help, messages};
use crate::saves::game_store::{SaveSlot, StoredGame};
use crate::saves::settings_file;

/// The most games to list at once.
const MAX_LISTED: usize = 15;

impl App {
    pub(super) fn show_board(&mut self) -> io::Result<()> {
        let state = self.session.shown();
        if self.ui.settings.screen_reader {
            self.ui.read_out(&state)?;
        }
        self.ui.show(&state)
    }

    pub(super) fn show_history(&mut self) -> io::Result<()> {
        let game = self.session.shown().game().clone();
        if game == Game::default() {
            return self.ui.say("No moves have been played.");
        }
        if self.ui.settings.screen_reader && !game.turns().is_empty() {
            let said = |turn: &Turn| format!("{} {}", turn.before.side_to_move(), turn.mv);
            return self.ui.say(game.turns().iter().map(said).collect::<Vec<_>>().join(", ") + ".");
        }
        // Unwrapped, so that it can be copied as one line.
        console::write(&Format::Transcript.text(&Record::new(game)))
    }

    pub(super) fn list_variations(&mut self) -> io::Result<()> {
        let variations = self.session.state().variations();
        (1..)
            .zip(&variations)
            .try_for_each(|(number, it)| self.ui.say(messages::variation(number, it)))?;
        self.ui.say(match variations.is_empty() {
            true => "There are no variations. To start one, go back and play another move.",
            false => "Type variation and a number to see one.",
        })
    }

    pub(super) fn show_comment(&mut self) -> io::Result<()> {
        self.ui.say(match self.session.state().comment() {
            "" => "There is no comment here.".to_owned(),
            comment => format!("Comment: {comment}"),
        })
    }

    pub(super) fn list_games(&mut self) -> io::Result<()> {
        let mut games = self.autosave.games(&mut self.ui.notices);
        let is_over = |game: &StoredGame| game.state.is_over();
        games.sort_by_key(is_over);
        // Every unfinished game is listed, and finished ones while there is room.
        let listed = games.partition_point(|game| !is_over(game)).max(MAX_LISTED);
        for game in games.iter().take(listed) {
            self.ui.say(format!("  {}", messages::saved_game(game)))?;
        }
        self.ui.say(match games.len() {
            0 => "There are no saved games.".to_owned(),
            total => format!("{} in all. Type resume and a number.", count(total, "game")),
        })
    }

    pub(super) fn resume(&mut self, number: Option<u32>) -> io::Result<()> {
        match self.autosave.load_game(number, &mut self.ui.notices) {
            // Its variation stays as it was left, to be resumed.
            Ok((mut game, slot))
                if number.is_some()
                    && game.state.is_finished()
                    && game.state.branch_point().is_some() =>
            {
                game.state.return_to_game();
                self.switch_game(
                    Command::Reopen(Box::new(game.state)),
                    slot,
                    &format!("Resumed game {}.", game.number),
                )
            }
            Ok((game, slot)) => self.open_stored(game, slot),
            Err(why) => self.ui.say(why),
        }
    }

    pub(super) fn open_stored(
        &mut self,
        game: StoredGame,
        slot: Option<SaveSlot>,
    ) -> io::Result<()> {
        self.open(game.state, slot, &format!("Resumed game {}.", game.number))
    }

    pub(super) fn list_settings(&mut self) -> io::Result<()> {
        let now = Settings { level: self.session.state().chosen_level(), ..self.ui.settings };
        for key in SettingKey::ALL {
            let (value, about) = (now.get(key), settings_file::description(key));
            self.ui.say(match now.screen_reader {
                true => format!("{key} is {value}: {about}."),
                false => format!("  {key:14}{value:10}{about}"),
            })?;
        }
        self.ui.say("Type set NAME VALUE, as in set coach on. Type rules to read how to play.")?;
        match self.autosave.settings_path() {
            Some(path) => self.ui.say(format!("Settings are kept in {}", path.display())),
            None => Ok(()),
        }
    }

    pub(super) fn list_levels(&mut self) -> io::Result<()> {
        self.ui.say(help::LEVELS)?;
        let level = self.session.state().chosen_level();
        self.ui.say(format!("The level is {level}. To change it, type level skill3, say."))
    }

    /// Changes a setting for this run and for later ones. Says whether the value was good.
    pub(super) fn set(&mut self, key: SettingKey, value: &str) -> io::Result<bool> {
        if let Err(why) = self.ui.settings.set(key, value) {
            self.ui.say(format!("Nothing changed: {why}."))?;
            return Ok(false);
        }
        match key {
            SettingKey::Level => self.send(Command::SetLevel(self.ui.settings.level))?,
            SettingKey::Coach => self.send(Command::SetCoach(self.ui.settings.coach))?,
            _ => {}
        }
        self.autosave.save_setting(key, value, &mut self.ui.notices);
        Ok(true)
    }

    /// Changes a setting, and shows what that did.
    pub(super) fn set_and_confirm(&mut self, key: SettingKey, value: &str) -> io::Result<()> {
        if !self.set(key, value)? {
            return Ok(());
        }
        let redraws =
            matches!(key, SettingKey::Marks | SettingKey::Theme | SettingKey::ScreenReader);
        if self.started && redraws {
            self.ui.show(self.session.state())?;
        }
        self.ui.say(format!("Set {key} to {}.", self.ui.settings.get(key)))?;
        // The scores come last, as they draw the board again.
        if key == SettingKey::Eval {
            self.send(Command::SetEval(self.ui.settings.eval))
        } else {
            Ok(())
        }
    }
}
