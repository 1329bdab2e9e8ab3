//! Frontier nodes: those at depth 1, whose children are only evaluated.

use super::blend::Blend;
use super::policy_pruning::largest_gap;
use super::probcut::beyond;
use super::worker::Worker;
use crate::board::{Bitboard, Board, Eval};
use crate::eval::{Layers, LogitGap, Prediction};

impl<K: Layers> Worker<'_, K> {
    /// A null-window search: static ProbCut on both sides of `alpha`, and then the likely moves.
    #[inline(always)]
    pub(super) fn frontier_node(&mut self, board: Board, moves: Bitboard, alpha: Eval) -> Eval {
        let prediction = self.predict(board);
        let sigma = self.shared.network.sigmas.get(board.empties().len() as u32, 0, 1);
        let sigma = prediction.uncertainty.scale(sigma);
        if let Some(score) =
            beyond(prediction.score, alpha, sigma.percent(self.params().frontier_probcut_t()))
        {
            return score;
        }
        let limit = largest_gap(self.params(), board, 1, prediction.score - alpha, sigma);
        self.best_frontier_score(board, moves, prediction, alpha, limit)
    }

    /// The best score of the moves up to `limit`, or the first that is above `enough`.
    #[inline(always)]
    pub(super) fn best_frontier_score(
        &mut self,
        board: Board,
        moves: Bitboard,
        prediction: Prediction,
        enough: Eval,
        limit: LogitGap,
    ) -> Eval {
        let mut best = -Eval::INFINITY;
        for mv in &self.likely_moves(board, moves, limit) {
            best = best.max(self.frontier_score(mv.next, prediction));
            if best > enough {
                break;
            }
        }
        best
    }

    /// What the move to `next` is worth: a blend of the two evaluations, unless it ends the game.
    #[inline(always)]
    fn frontier_score(&mut self, next: Board, parent: Prediction) -> Eval {
        let Prediction { score, uncertainty } = self.leaf(next);
        // A result is an even number of discs, as few estimates are.
        if Eval::from(score.even_floor()) == score && next.is_over() {
            return -score;
        }
        Blend::at_frontier(self.params(), parent, uncertainty).apply(-score)
    }
}
