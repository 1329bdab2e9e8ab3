//! The plain searches that make training data.

use super::endgame::OrderingSample;
use super::move_list::TtMoves;
use super::selectivity::{Draft, Selectivity};
use super::worker::Worker;
use crate::board::{Board, Discs, Eval, Square};
use crate::eval::Layers;

/// Small searches by the million.
pub trait DatagenSearch {
    /// The static evaluation.
    fn static_eval(&mut self, board: Board) -> Eval;

    /// The best move and its score, to the end if `depth` reaches it. The mover must have a move.
    fn best(&mut self, board: Board, depth: u32, guess: Eval) -> (Square, Eval);

    /// The nodes searched so far.
    fn nodes(&mut self) -> u64;

    /// Samples of the choices in a proof that the result of `board` is, or is not, above `alpha`.
    fn ordering_samples(&mut self, board: Board, alpha: Discs) -> Vec<OrderingSample>;
}

impl<K: Layers> DatagenSearch for Worker<'_, K> {
    fn static_eval(&mut self, board: Board) -> Eval {
        Worker::static_eval(self, board)
    }

    fn best(&mut self, board: Board, depth: u32, guess: Eval) -> (Square, Eval) {
        let empties = board.empties().len() as u32;
        let draft = match depth < empties {
            true => Draft::midgame(depth.max(2)),
            false => Draft { depth: empties, selectivity: Selectivity::Exact },
        };
        let score = match depth < empties {
            true => self.pv_search(board, -Eval::INFINITY, Eval::INFINITY, draft),
            false => self.aspiration_search(board, guess, draft),
        };
        let tt_move = TtMoves::of(self.shared.tt.probe(board)).best();
        (tt_move.unwrap_or(board.moves().lowest()), score.expect("nothing stops this search"))
    }

    fn nodes(&mut self) -> u64 {
        self.flush_nodes();
        self.shared.control.nodes()
    }

    fn ordering_samples(&mut self, board: Board, alpha: Discs) -> Vec<OrderingSample> {
        self.sample_ordering(board, alpha)
    }
}
