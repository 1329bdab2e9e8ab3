//! The settings of the typed game, and their file.

use std::fmt::Write;
use std::io;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::kept::{self, Fault};
use antumbra_core::engine::Level;

const VERSION: i64 = 1;

/// How the discs look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Theme {
    /// A gold sun and a violet moon
    #[value(alias = "default", alias = "sol-luna")]
    Celestial,
    /// Black and white on green
    Classic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) level: Level,
    pub(crate) marks: bool,
    pub(crate) sound: bool,
    pub(crate) theme: Theme,
    pub(crate) screen_reader: bool,
    pub(crate) coach: bool,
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
        }
    }
}

/// The name of a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Name {
    Level,
    #[value(alias = "legal-moves", alias = "legal-move-marks")]
    Marks,
    #[value(alias = "bell")]
    Sound,
    Theme,
    #[value(alias = "screenreader")]
    ScreenReader,
    Coach,
}

/// The word for a setting or a theme.
pub(super) fn word(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

impl Name {
    pub(super) fn parse(text: &str) -> Option<Name> {
        Name::from_str(&text.replace(['_', ' '], "-"), true).ok()
    }

    pub(super) fn about(self) -> &'static str {
        match self {
            Name::Level => "dawn, dusk, skill1 to skill10, eclipse, or 1 to 60",
            Name::Marks => "mark the squares where you can play",
            Name::Sound => "ring the terminal's bell when it is your turn",
            Name::Theme => "celestial (sun and moon) or classic (black and white)",
            Name::ScreenReader => "words only: no drawing, colour or cursor movement",
            Name::Coach => "name the better move after one that loses much",
        }
    }

    /// The values to offer as completions.
    pub(super) fn values(self) -> Vec<String> {
        match self {
            Name::Level => {
                let skills = (1..=10).map(|step| format!("skill{step}"));
                ["dawn", "dusk", "eclipse"].map(String::from).into_iter().chain(skills).collect()
            }
            Name::Theme => Theme::value_variants().iter().map(word).collect(),
            _ => ["on", "off"].map(String::from).to_vec(),
        }
    }
}

impl Settings {
    /// A setting as `set` takes it.
    pub(super) fn get(mut self, name: Name) -> String {
        match self.switch(name) {
            Some(on) => if *on { "on" } else { "off" }.to_owned(),
            None if name == Name::Level => self.level.to_string(),
            None => word(&self.theme),
        }
    }

    /// Changes a setting, or says what it could be.
    pub(super) fn set(&mut self, name: Name, value: &str) -> Result<(), String> {
        let value = value.trim().to_ascii_lowercase();
        match self.switch(name) {
            Some(on) if ["on", "true", "yes", "1"].contains(&&*value) => *on = true,
            Some(on) if ["off", "false", "no", "0"].contains(&&*value) => *on = false,
            Some(_) => return Err(format!("{} is on or off", word(&name))),
            None if name == Name::Level => {
                self.level = value.parse().map_err(|e| format!("{e}"))?
            }
            None => {
                let theme = Theme::from_str(&value, true);
                self.theme = theme.map_err(|_| "the theme is celestial or classic")?;
            }
        }
        Ok(())
    }

    fn switch(&mut self, name: Name) -> Option<&mut bool> {
        match name {
            Name::Marks => Some(&mut self.marks),
            Name::Sound => Some(&mut self.sound),
            Name::ScreenReader => Some(&mut self.screen_reader),
            Name::Coach => Some(&mut self.coach),
            Name::Level | Name::Theme => None,
        }
    }
}

/// What the settings file holds.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Stored {
    pub(super) settings: Settings,
    /// Keys that mean nothing here. They are written back, for they may be a later version's.
    pub(super) unknown: toml::Table,
}

pub(super) fn path(home: &Path) -> PathBuf {
    home.join("settings.toml")
}

impl Stored {
    /// Reads the file. If there is none, the defaults hold.
    pub(super) fn read(home: &Path) -> Result<Stored, Fault> {
        kept::read(&path(home), VERSION)?.map_or(Ok(Stored::default()), Stored::from_table)
    }

    fn from_table(table: toml::Table) -> Result<Stored, Fault> {
        let mut stored = Stored::default();
        for (key, value) in table {
            if let Some(name) = Name::parse(&key) {
                let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                stored.settings.set(name, &text).map_err(Fault::Damaged)?;
            } else if key != "version" {
                stored.unknown.insert(key, value);
            }
        }
        Ok(stored)
    }

    pub(super) fn write(&self, home: &Path) -> io::Result<()> {
        let mut text = format!("version = {VERSION}\n");
        for &name in Name::value_variants() {
            let value = match { self.settings }.switch(name) {
                Some(on) => toml::Value::from(*on),
                None => self.settings.get(name).into(),
            };
            let _ = writeln!(text, "\n# {}\n{} = {value}", name.about(), word(&name));
        }
        kept::write(&path(home), &format!("{text}{}", self.unknown))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &[u8]) -> Result<Stored, Fault> {
        let home = tempfile::tempdir().unwrap();
        std::fs::write(path(home.path()), text).unwrap();
        Stored::read(home.path())
    }

    #[test]
    fn version_1_still_opens() {
        let sample = b"version = 1\nlevel = \"eclipse\"\nmarks = false\nsound = true\n\
                       theme = \"classic\"\nscreen-reader = true\ncoach = true\n";
        let settings = Settings {
            level: Level::Eclipse,
            marks: false,
            sound: true,
            theme: Theme::Classic,
            screen_reader: true,
            coach: true,
        };
        assert_eq!(read(sample).unwrap().settings, settings);
    }

    #[test]
    fn a_hand_edited_file_opens_and_keeps_its_unknown_keys() {
        let stored =
            read(b"\xef\xbb\xbflevel = 4\r\nScreen_Reader = 'On'\r\nlater = 3\r\n").unwrap();
        assert_eq!((stored.settings.level, stored.settings.screen_reader), (Level::Depth(4), true));
        assert_eq!(stored.unknown.keys().collect::<Vec<_>>(), ["later"]);
        let home = tempfile::tempdir().unwrap();
        stored.write(home.path()).unwrap();
        assert_eq!(Stored::read(home.path()).unwrap(), stored);
    }
}
