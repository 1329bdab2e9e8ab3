//! What the home folder keeps: games, settings and progress.

pub(crate) mod game_store;
pub(crate) mod progress_file;
pub(crate) mod settings_file;
pub(crate) mod toml_store;

use std::path::Path;

use antumbra_core::record::{self, Record};
use anyhow::Context;

use crate::system::home;
use game_store::{GameStore, StoredGame};
use settings_file::SettingsFile;

/// The stored games, latest first. `warn` hears of each file that will not open.
fn stored_games(home: &Path, mut warn: impl FnMut(&str)) -> Vec<StoredGame> {
    GameStore::in_home(home).list(|path, error| warn(&record::printable(&error.quarantine(path))))
}

/// The latest game played here, finished or not.
pub(crate) fn latest_game(warn: impl FnMut(&str)) -> anyhow::Result<Record> {
    let home = home::folder().context("there is no home folder: set ANTUMBRA_HOME")?;
    let played = stored_games(&home, warn)
        .into_iter()
        .find_map(|it| game_store::played_record(&it.state, it.time));
    played.with_context(|| format!("no game has been played in {} yet", home.display()))
}

/// The person's own games, latest first, with their numbers.
pub(crate) fn own_games(warn: impl FnMut(&str)) -> Vec<(u32, Record)> {
    game_store::own_records(
        home::folder().map(|home| stored_games(&home, warn)).unwrap_or_default(),
    )
    .collect()
}

/// The game in one of the home folder's files, if `path` is named as one and a move was played.
pub(crate) fn saved_game(path: &Path) -> Result<Option<Record>, toml_store::ReadError> {
    let saved = if game_store::has_game_extension(path) { game_store::read(path)? } else { None };
    Ok(saved.and_then(|(state, time)| game_store::played_record(&state, time)))
}

/// Whether the stored settings ask for words only.
pub(crate) fn uses_screen_reader() -> bool {
    home::folder()
        .and_then(|home| SettingsFile::read(&home).ok())
        .is_some_and(|it| it.settings.screen_reader)
}
