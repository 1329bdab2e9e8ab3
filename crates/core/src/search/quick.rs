//! The plain searches that make training data.

use super::Trial;
use super::moves::Hints;
use super::selectivity::{Draft, Selectivity};
use super::worker::Worker;
use crate::board::{Board, Discs, Eval, Square};
use crate::eval::Layers;

/// Small searches by the million.
pub trait Quick {
    /// The score with no look-ahead.
    fn standing(&mut self, board: Board) -> Eval;

    /// The best move and its score, to the end if `depth` reaches it. The mover must have a move.
    fn best(&mut self, board: Board, depth: u32, guess: Eval) -> (Square, Eval);

    /// Samples of the choices in a proof that the result of `board` is, or is not, above `alpha`.
    fn trials(&mut self, board: Board, alpha: Discs) -> Vec<Trial>;
}

impl<K: Layers> Quick for Worker<'_, K> {
    fn standing(&mut self, board: Board) -> Eval {
        self.evaluate(board)
    }

    fn best(&mut self, board: Board, depth: u32, guess: Eval) -> (Square, Eval) {
        let empties = board.empties().len() as u32;
        let draft = match depth < empties {
            true => Draft::midgame(depth.max(2)),
            false => Draft { depth: empties, selectivity: Selectivity::Exact },
        };
        let score = match depth < empties {
            true => self.principal(board, -Eval::INFINITY, Eval::INFINITY, draft),
            false => self.aspire(board, guess, draft),
        };
        let remembered = Hints::of(self.shared.table.probe(board)).best();
        (remembered.unwrap_or(board.moves().lowest()), score.expect("nothing stops this search"))
    }

    fn trials(&mut self, board: Board, alpha: Discs) -> Vec<Trial> {
        self.run_trials(board, alpha)
    }
}
