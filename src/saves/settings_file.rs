//! The settings file.

use std::fmt::Write;
use std::io;
use std::path::{Path, PathBuf};

use antumbra_core::record::clean;
use antumbra_study::settings::{SettingKey, Settings};

use super::toml_store::{self, ReadError};

/// What the settings file holds.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct SettingsFile {
    pub(crate) settings: Settings,
    /// Keys that mean nothing here. They are written back, for they may be a later version's.
    pub(crate) unknown: toml::Table,
}

pub(crate) fn path(home: &Path) -> PathBuf {
    home.join("settings.toml")
}

/// What a setting does.
pub(crate) fn description(key: SettingKey) -> &'static str {
    match key {
        SettingKey::Level => "a name that the command level lists, or 1 to 60",
        SettingKey::Marks => "mark the squares where you can play",
        SettingKey::Sound => "ring the terminal's bell when it is your turn",
        SettingKey::Theme => "celestial (sun and moon) or classic (black and white)",
        SettingKey::ScreenReader => "words only: no drawing, colour or cursor movement",
        SettingKey::Coach => "say why a move lost much, and offer to take it back",
        SettingKey::Eval => "score every legal move after each step",
    }
}

impl SettingsFile {
    /// Reads the file. If there is none, the defaults hold.
    pub(crate) fn read(home: &Path) -> Result<SettingsFile, ReadError> {
        toml_store::read(&path(home), Settings::VERSION)?
            .map_or(Ok(SettingsFile::default()), SettingsFile::from_table)
    }

    fn from_table(table: toml::Table) -> Result<SettingsFile, ReadError> {
        let mut stored = SettingsFile::default();
        for (key, value) in table {
            if let Some(name) = SettingKey::parse(&clean(&key)) {
                let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                let set = stored.settings.set(name, &clean(&text));
                set.map_err(|why| ReadError::Damaged(why.to_string()))?;
            } else if key != "version" {
                stored.unknown.insert(key, value);
            }
        }
        Ok(stored)
    }

    pub(crate) fn write(&self, home: &Path) -> io::Result<()> {
        let mut text = format!("version = {}\n", Settings::VERSION);
        for key in SettingKey::ALL {
            let value = match self.settings.switch(key) {
                Some(on) => toml::Value::from(on),
                None => self.settings.get(key).into(),
            };
            let _ = writeln!(text, "\n# {}\n{key} = {value}", description(key));
        }
        toml_store::write(&path(home), &format!("{text}{}", self.unknown))
    }
}

#[cfg(test)]
mod tests {
    use antumbra_core::engine::Level;
    use antumbra_study::settings::Theme;

    use super::*;

    fn read(text: &[u8]) -> Result<SettingsFile, ReadError> {
        let home = tempfile::tempdir().unwrap();
        std::fs::write(path(home.path()), text).unwrap();
        SettingsFile::read(home.path())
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
            eval: false,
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
        assert_eq!(SettingsFile::read(home.path()).unwrap(), stored);
    }
}
