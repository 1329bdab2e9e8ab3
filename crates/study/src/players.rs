//! How the record of a game played here names its players.

use antumbra_core::board::Color;
use antumbra_core::engine::Level;
use antumbra_core::record::Record;

/// The person's name.
pub const PERSON: &str = "You";
/// How the machine's name begins. Its level follows.
pub const MACHINE: &str = "Antumbra";

/// The event of a game that is left out of ratings.
pub const UNRATED: &str = "Unrated game";

/// The level of `color`, if the machine played it.
pub(crate) fn machine_level(record: &Record, color: Color) -> Option<Level> {
    record.player(color)?.strip_prefix(MACHINE)?.parse().ok()
}
