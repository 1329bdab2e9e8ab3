//! Each player's average loss per move, by phase, over many games.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Add;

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
    phases: PhaseTotals,
}

/// Moves played and discs lost, in each phase.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PhaseTotals([(u32, f64); 3]);

impl PhaseTotals {
    pub(crate) fn of(review: &Review, color: Color) -> PhaseTotals {
        let mut totals = PhaseTotals::default();
        for reviewed in review.moves_of(color) {
            let (moves, loss) = &mut totals.0[reviewed.phase() as usize];
            *moves += 1;
            *loss += reviewed.loss.discs.discs();
        }
        totals
    }

    /// Discs lost per move in each phase in which any was played.
    pub(crate) fn means(self) -> [Option<f64>; 3] {
        self.0.map(per_move)
    }

    /// Discs lost per move in all phases together.
    pub(crate) fn mean(self) -> Option<f64> {
        per_move(self.0.into_iter().fold((0, 0.0), sum))
    }
}

impl Add for PhaseTotals {
    type Output = PhaseTotals;

    fn add(self, other: PhaseTotals) -> PhaseTotals {
        PhaseTotals(std::array::from_fn(|phase| sum(self.0[phase], other.0[phase])))
    }
}

fn sum(one: (u32, f64), other: (u32, f64)) -> (u32, f64) {
    (one.0 + other.0, one.1 + other.1)
}

fn per_move((moves, loss): (u32, f64)) -> Option<f64> {
    (moves > 0).then(|| loss / f64::from(moves))
}

impl AverageLosses {
    /// Counts a game for both of its players.
    pub fn add(&mut self, header: &GameHeader, review: &Review) {
        for color in Color::BOTH {
            let player = self.0.entry(header.name(color)).or_default();
            player.games += 1;
            player.phases = player.phases + PhaseTotals::of(review, color);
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
        self.phases.means()
    }
}
