//! What each player loses on a move, by phase, over many games.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use super::{Heading, Review};
use antumbra_core::board::Color;

/// A third of an ordinary game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Phase {
    Opening,
    Midgame,
    Endgame,
}

impl Phase {
    /// The phase of a move that is played with so many squares empty.
    pub(super) fn at(empties: usize) -> Phase {
        match empties {
            41.. => Phase::Opening,
            21.. => Phase::Midgame,
            _ => Phase::Endgame,
        }
    }
}

/// Running totals for each name.
#[derive(Debug, Default)]
pub(crate) struct Averages(BTreeMap<String, Player>);

#[derive(Debug, Default)]
struct Player {
    games: u64,
    /// Moves played and discs lost, in each phase.
    phases: [(u32, f64); 3],
}

impl Averages {
    pub(crate) fn add(&mut self, heading: &Heading, review: &Review) {
        for color in Color::BOTH {
            let player = self.0.entry(heading.name(color)).or_default();
            player.games += 1;
            for judged in review.moves_of(color) {
                let (moves, loss) = &mut player.phases[Phase::at(judged.empties) as usize];
                *moves += 1;
                *loss += judged.loss.discs.discs();
            }
        }
    }

    /// Each name with its games and its three averages, those with most games first.
    pub(super) fn rows(&self) -> Vec<(&str, [String; 4])> {
        let mut players: Vec<_> = self.0.iter().collect();
        players.sort_by_key(|(_, player)| Reverse(player.games));
        let mean = |(moves, loss): (u32, f64)| match moves {
            0 => "-".to_owned(),
            _ => format!("{:.2}", loss / f64::from(moves)),
        };
        let rows = players.into_iter().map(|(name, player)| {
            let [opening, midgame, endgame] = player.phases.map(mean);
            (name.as_str(), [player.games.to_string(), opening, midgame, endgame])
        });
        rows.collect()
    }

    /// Writes the table. Names come last, since their width on screen cannot be known.
    pub(crate) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "Average discs lost per move")?;
        writeln!(out, "Games  Opening  Midgame  Endgame  Player")?;
        for (name, [games, opening, midgame, endgame]) in self.rows() {
            writeln!(out, "{games:>5}  {opening:>7}  {midgame:>7}  {endgame:>7}  {name}")?;
        }
        Ok(())
    }
}
