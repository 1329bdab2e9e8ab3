//! The null-window search to the end of the game, in three tiers by the number of empties.

mod children;
mod far;
mod last;
mod near;
mod ordering;
mod trials;

pub(super) use children::Children;
pub(super) use near::NearTable;
pub use trials::{Attempt, Trial};

use super::control::Searched;
use super::selectivity::Selectivity;

use super::worker::Worker;
use crate::board::{Board, Discs};
use crate::eval::Layers;

/// The gap between one final score and the next.
const STEP: Discs = Discs::of(2);
/// Below every score.
const WORST: Discs = Discs::of(-66);

/// The null window at `alpha`, as the opponent sees it.
#[inline(always)]
fn opposite(alpha: Discs) -> Discs {
    -alpha - STEP
}

impl<K: Layers> Worker<'_, K> {
    /// Answers whether the final score is above `alpha`, which is even.
    #[inline(always)]
    pub(super) fn endgame(
        &mut self,
        board: Board,
        alpha: Discs,
        selectivity: Selectivity,
    ) -> Searched<Discs> {
        if board.empties().len() as u32 >= far::least_empties(selectivity) {
            self.far_from_end(board, alpha, selectivity)
        } else {
            Ok(self.near_end(board, alpha))
        }
    }

    /// A bound of at most `alpha`, if the opponent's stable discs are enough to prove one.
    #[inline(always)]
    fn stability_cut(&self, board: Board, alpha: Discs) -> Option<Discs> {
        let ceiling = |lost: usize| Discs::MAX - Discs::of(2 * lost as i32);
        // Counting is dear, so it waits until there are discs to spare. Near a wipe-out, a few
        // stable ones settle it, and the opponent never has many.
        let needed = Discs::MAX - alpha;
        let spare = Discs::of(2 * board.empties().len() as i32 + 8).min(needed + needed);
        if ceiling(board.opponent.len()) + spare > alpha {
            return None;
        }
        Some(ceiling(self.shared.stability.of_opponent(board).len()))
            .filter(|&ceiling| ceiling <= alpha)
    }
}
