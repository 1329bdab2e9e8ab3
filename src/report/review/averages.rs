//! The table of each player's average losses.

use std::io::{self, Write};

use antumbra_study::review::{AverageLosses, PlayerLosses};

/// A player's games, and the average loss in each of the three phases.
pub(super) fn cells(player: &PlayerLosses) -> [String; 4] {
    let [opening, midgame, endgame] =
        player.means().map(|mean| mean.map_or("-".to_owned(), |mean| format!("{mean:.2}")));
    [player.games.to_string(), opening, midgame, endgame]
}

/// Writes the table. Names come last, since their width on screen cannot be known.
pub(crate) fn write(out: &mut dyn Write, averages: &AverageLosses) -> io::Result<()> {
    writeln!(out, "Average discs lost per move")?;
    writeln!(out, "Games  Opening  Midgame  Endgame  Player")?;
    for (name, player) in averages.players() {
        let [games, opening, midgame, endgame] = cells(player);
        writeln!(out, "{games:>5}  {opening:>7}  {midgame:>7}  {endgame:>7}  {name}")?;
    }
    Ok(())
}
