//! Reading an engine's description, and a match's games, from any bytes.

use std::path::Path;

use super::{Spec, game_json, merge, summary_json, text};

pub(crate) fn engine(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(bytes).parse::<Spec>().is_ok()
}

/// Does what `match --merge` does.
pub(crate) fn games(path: &Path) -> bool {
    let Ok((names, mut ledger)) = merge(&[path.to_owned()], None) else { return false };
    while let Some(played) = ledger.count_past_gaps() {
        let _ = (game_json(&played, &names), text::game(&played, &names));
    }
    let _ = (summary_json(ledger.standings(), &names), text::summary(ledger.standings(), &names));
    true
}
