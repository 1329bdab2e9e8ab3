//! Reading typed lines, saved games, settings and progress from any bytes.

use std::path::Path;

use super::{action, paste};
use crate::saves::game_store::{self, GameStore};
use crate::saves::progress_file;
use crate::saves::settings_file::{self, SettingsFile};

pub(crate) fn typed(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    antumbra_core::record::is_unfinished(&text);
    let mut has_commands = false;
    for line in text.lines() {
        let _ = (paste::is_start(line), paste::first_number(line), action::suggestion(line));
        has_commands |= matches!(action::parse(line), Some(Ok(_)));
    }
    has_commands
}

/// A game that opens must be the same once it has been saved again.
pub(crate) fn save(path: &Path) -> bool {
    let Ok(Some((state, _))) = game_store::read(path) else { return false };
    let store = GameStore::in_home(&path.with_extension("home"));
    let slot = store.claim_new().expect("a new home has room");
    slot.write(&state).expect("a new home has room");
    let again = store.read(slot.number).expect("a new save opens").expect("it was written").state;
    assert_eq!(
        (again.main(), again.line(), again.played()),
        (state.main(), state.line(), state.played())
    );
    assert_eq!(again.variations(), state.variations());
    true
}

/// So must settings.
pub(crate) fn settings(path: &Path) -> bool {
    let home = path.parent().expect("a file is in a folder");
    std::fs::rename(path, settings_file::path(home)).expect("the folder is ours");
    let Ok(stored) = SettingsFile::read(home) else { return false };
    stored.write(home).expect("the folder is ours");
    let again = SettingsFile::read(home).expect("new settings open");
    assert_eq!((again.settings, again.unknown.len()), (stored.settings, stored.unknown.len()));
    true
}

/// And progress.
pub(crate) fn progress(path: &Path) -> bool {
    let home = path.parent().expect("a file is in a folder");
    std::fs::rename(path, progress_file::path(home)).expect("the folder is ours");
    let Ok(stored) = progress_file::read(home) else { return false };
    let _ = (stored.adaptive(), stored.due_puzzles(std::time::SystemTime::now()));
    progress_file::write(home, &stored).expect("the folder is ours");
    assert_eq!(progress_file::read(home).expect("new progress opens"), stored);
    true
}
