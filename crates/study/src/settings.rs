//! A person's settings, with the names and values by which they are typed and stored.

use std::fmt;
use std::str::FromStr;

use antumbra_core::engine::{Level, LevelError};

use crate::ladder;

/// How the discs look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// A gold sun and a violet moon.
    Celestial,
    /// Black and white on green.
    Classic,
}

impl Theme {
    /// Every theme.
    pub const ALL: [Theme; 2] = [Theme::Celestial, Theme::Classic];

    /// Its name, and then any aliases.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Theme::Celestial => &["celestial", "default", "sol-luna"],
            Theme::Classic => &["classic"],
        }
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names()[0])
    }
}

impl FromStr for Theme {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Theme, SettingError> {
        let text = text.to_ascii_lowercase();
        let theme = Theme::ALL.into_iter().find(|theme| theme.names().contains(&&*text));
        theme.ok_or(SettingError::Theme)
    }
}

/// Every setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The machine's level.
    pub level: Level,
    /// Whether the legal moves are marked.
    pub marks: bool,
    /// Whether a sound is made when a move gives a person the turn or ends the game.
    pub sound: bool,
    /// How the discs look.
    pub theme: Theme,
    /// Whether everything is given in words.
    pub screen_reader: bool,
    /// Whether the coach speaks after a costly move.
    pub coach: bool,
    /// Whether every legal move is scored after each step.
    pub eval: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            level: Level::Dusk,
            marks: true,
            sound: false,
            theme: Theme::Celestial,
            screen_reader: false,
            coach: false,
            eval: false,
        }
    }
}

/// Names a field of [`Settings`]. It prints as the key that is typed and stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingKey {
    /// `level`
    Level,
    /// `marks`
    Marks,
    /// `sound`
    Sound,
    /// `theme`
    Theme,
    /// `screen-reader`
    ScreenReader,
    /// `coach`
    Coach,
    /// `eval`
    Eval,
}

impl SettingKey {
    /// Every key, in the order in which they are listed.
    pub const ALL: [SettingKey; 7] = [
        Self::Level,
        Self::Marks,
        Self::Sound,
        Self::Theme,
        Self::ScreenReader,
        Self::Coach,
        Self::Eval,
    ];

    /// The key with this name or alias. Case does not matter, and `_` or a space may stand for `-`.
    pub fn parse(text: &str) -> Option<SettingKey> {
        let text = text.replace(['_', ' '], "-").to_ascii_lowercase();
        SettingKey::ALL.into_iter().find(|key| key.names().contains(&&*text))
    }

    /// Its name, and then any aliases.
    fn names(self) -> &'static [&'static str] {
        match self {
            SettingKey::Level => &["level"],
            SettingKey::Marks => &["marks", "legal-moves", "legal-move-marks"],
            SettingKey::Sound => &["sound", "bell"],
            SettingKey::Theme => &["theme"],
            SettingKey::ScreenReader => &["screen-reader", "screenreader"],
            SettingKey::Coach => &["coach"],
            SettingKey::Eval => &["eval"],
        }
    }

    /// The named values that it can take.
    pub fn values(self) -> Vec<String> {
        match self {
            SettingKey::Level => {
                let named = ladder::named_steps().chain([Level::Eclipse, Level::Adaptive]);
                named.map(|level| level.to_string()).collect()
            }
            SettingKey::Theme => Theme::ALL.map(|theme| theme.to_string()).to_vec(),
            _ => ["on", "off"].map(String::from).to_vec(),
        }
    }
}

impl fmt::Display for SettingKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names()[0])
    }
}

/// A value that a setting cannot take. The message says what it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingError {
    /// A switch was given something other than on or off.
    #[error("{0} is on or off")]
    Switch(SettingKey),
    /// There is no such level.
    #[error(transparent)]
    Level(#[from] LevelError),
    /// There is no such theme.
    #[error("the theme is celestial or classic")]
    Theme,
}

impl Settings {
    /// The version of the stored form: each key with its value, and a `version`.
    pub const VERSION: i64 = 1;

    /// A setting's value, as [`Settings::set`] takes it.
    pub fn get(self, key: SettingKey) -> String {
        match self.switch(key) {
            Some(on) => if on { "on" } else { "off" }.to_owned(),
            None if key == SettingKey::Level => self.level.to_string(),
            None => self.theme.to_string(),
        }
    }

    /// Whether a setting is on, if it is a switch.
    pub fn switch(mut self, key: SettingKey) -> Option<bool> {
        self.switch_mut(key).copied()
    }

    /// Changes a setting. A bad value changes nothing.
    pub fn set(&mut self, key: SettingKey, value: &str) -> Result<(), SettingError> {
        let value = value.trim().to_ascii_lowercase();
        match self.switch_mut(key) {
            Some(on) if ["on", "true", "yes", "1"].contains(&&*value) => *on = true,
            Some(on) if ["off", "false", "no", "0"].contains(&&*value) => *on = false,
            Some(_) => return Err(SettingError::Switch(key)),
            None if key == SettingKey::Level => self.level = value.parse()?,
            None => self.theme = value.parse()?,
        }
        Ok(())
    }

    fn switch_mut(&mut self, key: SettingKey) -> Option<&mut bool> {
        match key {
            SettingKey::Marks => Some(&mut self.marks),
            SettingKey::Sound => Some(&mut self.sound),
            SettingKey::ScreenReader => Some(&mut self.screen_reader),
            SettingKey::Coach => Some(&mut self.coach),
            SettingKey::Eval => Some(&mut self.eval),
            SettingKey::Level | SettingKey::Theme => None,
        }
    }
}
