//! What each move of a small ending costs to search, which is what its ranking is fitted to.

use super::last::MOST_EMPTIES;
use super::opposite;
use crate::board::{Board, Discs, Square};
use crate::eval::Layers;
use crate::search::selectivity::Selectivity;
use crate::search::worker::Worker;

/// A position that a proof met, in which some move beats the bound.
pub struct Trial {
    pub board: Board,
    pub attempts: Box<[Attempt]>,
}

/// One move of a trial, searched as if it had been ranked first.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub square: Square,
    pub succeeds: bool,
    pub nodes: u32,
}

impl<K: Layers> Worker<'_, K> {
    /// Searches `root` against `alpha`, and tries every move of a few positions met on the way.
    pub(in crate::search) fn run_trials(&mut self, root: Board, alpha: Discs) -> Vec<Trial> {
        self.scratch.near.forget();
        if self.endgame(root, alpha, Selectivity::Exact).is_err() {
            return Vec::new();
        }
        // Larger positions are rarer, so more of them are taken.
        let is_chosen = |board: Board| {
            let size = board.empties().len() - MOST_EMPTIES;
            board.moves().len() > 1 && board.mix().is_multiple_of(100 / (size + 1) as u64)
        };
        let chosen: Vec<_> = self.scratch.near.successes().filter(|it| is_chosen(it.0)).collect();
        chosen.into_iter().map(|(board, alpha)| self.trial(board, alpha)).collect()
    }

    fn trial(&mut self, board: Board, alpha: Discs) -> Trial {
        let attempts = board.moves().map(|square| {
            self.scratch.near.forget();
            self.account();
            let succeeds = -self.near_end(board.play(square), opposite(alpha)) > alpha;
            Attempt { square, succeeds, nodes: self.nodes as u32 }
        });
        Trial { board, attempts: attempts.collect() }
    }
}
