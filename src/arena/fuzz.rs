//! Reading an engine's description, and a match's games, from any bytes.

use std::path::Path;

use super::json::{game_json, summary_json};
use super::match_file::merge;
use super::spec::EngineSpec;
use super::text;

pub(crate) fn engine(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(bytes).parse::<EngineSpec>().is_ok()
}

/// Does what `match --merge` does.
pub(crate) fn games(path: &Path) -> bool {
    let Ok((names, mut scoreboard)) = merge(&[path.to_owned()], None) else { return false };
    while let Some(played) = scoreboard.count_past_gaps() {
        let _ = (game_json(&played, &names), text::game(&played, &names));
    }
    let _ = (
        summary_json(scoreboard.standings(), &names),
        text::summary(scoreboard.standings(), &names),
    );
    true
}
