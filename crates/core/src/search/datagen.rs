//! The plain searches that make training data.

use arrayvec::ArrayVec;

use super::blend::Blend;
use super::endgame::OrderingSample;
use super::move_list::TtMoves;
use super::policy_pruning::{LikelyMove, largest_pv_gap};
use super::selectivity::{Draft, Selectivity};
use super::worker::{Worker, opponent_alpha};
use crate::board::kernel::outlined;
use crate::board::{Board, Discs, Eval, Square};
use crate::eval::{Layers, Prediction};

/// The scores of some of a position's moves.
pub type MoveScores = ArrayVec<Eval, 64>;

const NO_STOP: &str = "nothing stops this search";

/// Small searches by the million.
pub trait DatagenSearch {
    /// The static evaluation and its uncertainty.
    fn predict(&mut self, board: Board) -> Prediction;

    /// The best move and its score, to the end if `depth` reaches it. The mover must have a move.
    fn best(&mut self, board: Board, depth: u32, guess: Eval) -> (Square, Eval);

    /// The scores above `floor` of the moves other than `best`. `depth` is less than the empties.
    fn rivals(&mut self, board: Board, best: Square, depth: u32, floor: Eval) -> MoveScores;

    /// How far a search to `depth` tends to be from the truth.
    fn sigma(&mut self, board: Board, depth: u32) -> Eval;

    /// The nodes searched so far.
    fn nodes(&mut self) -> u64;

    /// Samples of the choices in a proof that the result of `board` is, or is not, above `alpha`.
    fn ordering_samples(&mut self, board: Board, alpha: Discs) -> Vec<OrderingSample>;
}

impl<K: Layers> DatagenSearch for Worker<'_, K> {
    fn predict(&mut self, board: Board) -> Prediction {
        Worker::predict(self, board)
    }

    fn best(&mut self, board: Board, depth: u32, guess: Eval) -> (Square, Eval) {
        let empties = board.empties().len() as u32;
        let draft = match depth < empties {
            true => Draft::midgame(depth.max(2)),
            false => Draft::ending(board, Selectivity::Exact),
        };
        let score = match depth < empties {
            true => self.pv_search(board, -Eval::INFINITY, Eval::INFINITY, draft),
            false => self.aspiration_search(board, guess, draft),
        };
        let tt_move = TtMoves::of(self.shared.tt.probe(board)).best();
        (tt_move.unwrap_or(board.moves().lowest()), score.expect(NO_STOP))
    }

    fn rivals(&mut self, board: Board, best: Square, depth: u32, floor: Eval) -> MoveScores {
        // They are blended as the best move's score is, so that the gaps between them hold.
        let blend = Blend::at(self.params(), depth, self.predict(board).score);
        let (draft, floor) = (Draft::midgame(depth - 1), blend.inner_alpha(floor.max(-Eval::MAX)));
        let (limit, alpha) = (largest_pv_gap(self.params(), board, depth), opponent_alpha(floor));
        outlined!(self.kernel, || {
            let mut scores = MoveScores::new();
            for LikelyMove { square, next, .. } in
                self.likely_moves(board, self.kernel.moves(board), limit)
            {
                if square != best && self.midgame(next, alpha, draft.depth).expect(NO_STOP) <= alpha
                {
                    let score = self.pv_search(next, -Eval::INFINITY, -floor, draft);
                    scores.extend(
                        Some(-score.expect(NO_STOP))
                            .filter(|&score| score > floor)
                            .map(|score| blend.apply(score)),
                    );
                }
            }
            scores
        })
    }

    fn sigma(&mut self, board: Board, depth: u32) -> Eval {
        let empties = board.empties().len() as u32;
        self.predict(board)
            .uncertainty
            .scale(self.shared.network.sigmas.get(empties, depth, empties))
    }

    fn nodes(&mut self) -> u64 {
        self.flush_nodes();
        self.shared.control.nodes()
    }

    fn ordering_samples(&mut self, board: Board, alpha: Discs) -> Vec<OrderingSample> {
        self.sample_ordering(board, alpha)
    }
}
