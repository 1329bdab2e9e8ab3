//! Each player's average loss per move, by phase, over many games.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use antumbra_core::board::Color;

use super::game::Review;
use super::header::GameHeader;

/// Running totals for each player's name.
#[derive(Debug, Default)]
pub struct AverageLosses(BTreeMap<String, PlayerLosses>);

/// One player's totals.
#[derive(Debug, Default)]
pub struct PlayerLosses {
    /// The games reviewed.
    pub games: u64,
    /// Moves played and discs lost, in each phase.
    phases: [(u32, f64); 3],
}

impl AverageLosses {
    /// Counts a game for both of its players.
    pub fn add(&mut self, header: &GameHeader, review: &Review) {
        for color in Color::BOTH {
            let player = self.0.entry(header.name(color)).or_default();
            player.games += 1;
            for reviewed in review.moves_of(color) {
                let (moves, loss) = &mut player.phases[reviewed.phase() as usize];
                *moves += 1;
                *loss += reviewed.loss.discs.discs();
            }
        }
    }

    /// Each name with its totals, those with the most games first.
    pub fn players(&self) -> Vec<(&str, &PlayerLosses)> {
        let mut players: Vec<_> = self.0.iter().map(|(name, it)| (name.as_str(), it)).collect();
        players.sort_by_key(|(_, player)| Reverse(player.games));
        players
    }
}

impl PlayerLosses {
    /// Discs lost per move in the opening, the midgame and the endgame, where any was played.
    pub fn means(&self) -> [Option<f64>; 3] {
        self.phases.map(|(moves, loss)| (moves > 0).then(|| loss / f64::from(moves)))
    }
}
