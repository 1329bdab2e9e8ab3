//! What each move of a small ending costs to search, which is what its ranking is fitted to.

use super::tiers::LAST_EMPTIES;
use super::window::opponent_alpha;
use crate::board::{Board, Discs, Square};
use crate::eval::Layers;
use crate::search::selectivity::Selectivity;
use crate::search::worker::Worker;

/// A position that a proof met, in which some move fails high.
pub struct OrderingSample {
    pub board: Board,
    pub moves: Box<[MoveCost]>,
}

impl OrderingSample {
    pub const MAX_MOVES: usize = super::children::MAX_MOVES;
}

/// One move of a sample, searched as if it had been ranked first.
#[derive(Clone, Copy)]
pub struct MoveCost {
    pub square: Square,
    pub fails_high: bool,
    pub nodes: u32,
}

impl<K: Layers> Worker<'_, K> {
    /// Searches `root` against `alpha`, and tries every move of a few positions met on the way.
    pub(in crate::search) fn sample_ordering(
        &mut self,
        root: Board,
        alpha: Discs,
    ) -> Vec<OrderingSample> {
        self.data.shallow_tt.forget();
        if self.endgame(root, alpha, Selectivity::Exact).is_err() {
            return Vec::new();
        }
        // Larger positions are rarer, so more of them are taken.
        let is_chosen = |board: Board| {
            let size = board.empties().len() - LAST_EMPTIES;
            board.moves().len() > 1 && board.hash_key().is_multiple_of(100 / (size + 1) as u64)
        };
        let chosen: Vec<_> =
            self.data.shallow_tt.fail_highs().filter(|it| is_chosen(it.0)).collect();
        chosen.into_iter().map(|(board, alpha)| self.measure_moves(board, alpha)).collect()
    }

    fn measure_moves(&mut self, board: Board, alpha: Discs) -> OrderingSample {
        let moves = board.moves().map(|square| {
            self.data.shallow_tt.forget();
            self.flush_nodes();
            let fails_high =
                -self.shallow_endgame(board.play(square), opponent_alpha(alpha)) > alpha;
            MoveCost { square, fails_high, nodes: self.nodes as u32 }
        });
        OrderingSample { board, moves: moves.collect() }
    }
}
