//! Reading typed lines, saved games and settings from any bytes.

use std::path::Path;

use super::saves::{self, Saves};
use super::settings::{self, Stored};
use super::{command, paste};

pub(crate) fn typed(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    antumbra_core::record::is_unfinished(&text);
    let mut has_commands = false;
    for line in text.lines() {
        let _ = (paste::begins(line), paste::first_number(line), command::suggestion(line));
        has_commands |= matches!(command::parse(line), Some(Ok(_)));
    }
    has_commands
}

/// A game that opens must be the same once it has been saved again.
pub(crate) fn save(path: &Path) -> bool {
    let Ok(Some((table, _))) = saves::read(path) else { return false };
    let saves = Saves::in_home(&path.with_extension("home"));
    let slot = saves.claim_new().expect("a new home has room");
    slot.write(&table).expect("a new home has room");
    let again = saves.read(slot.number).expect("a new save opens").expect("it was written").table;
    assert_eq!((again.line(), again.played()), (table.line(), table.played()));
    true
}

/// So must settings.
pub(crate) fn settings(path: &Path) -> bool {
    let home = path.parent().expect("a file is in a folder");
    std::fs::rename(path, settings::path(home)).expect("the folder is ours");
    let Ok(stored) = Stored::read(home) else { return false };
    stored.write(home).expect("the folder is ours");
    let again = Stored::read(home).expect("new settings open");
    assert_eq!((again.settings, again.unknown.len()), (stored.settings, stored.unknown.len()));
    true
}
