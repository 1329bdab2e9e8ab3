//! The stability cutoff: `score <= 64 - 2 * (the opponent's stable discs)`.

use crate::board::{Board, Discs};
use crate::eval::Layers;
use crate::search::counters::Attempt;
use crate::search::worker::Worker;

impl<K: Layers> Worker<'_, K> {
    /// A bound of at most `alpha`, if the opponent's stable discs are enough to prove one.
    #[inline(always)]
    pub(super) fn stability_cutoff(&self, board: Board, alpha: Discs) -> Option<Discs> {
        let ceiling = |lost: usize| Discs::MAX - Discs::of(2 * lost as i32);
        // Counting is dear, so it waits until there are discs to spare. Near a wipe-out, a few
        // stable ones settle it, and the opponent never has many.
        let needed = Discs::MAX - alpha;
        let spare = Discs::of(2 * board.empties().len() as i32 + 8).min(needed + needed);
        if ceiling(board.opponent.len()) + spare > alpha {
            return None;
        }
        let ceiling = ceiling(self.shared.stability.of_opponent(board).len());
        self.counters.counted(Attempt::Stability, (ceiling <= alpha).then_some(ceiling))
    }
}
