//! The principal variation (PV): the line of play behind a score.

use super::control::SearchResult;
use super::endgame::window::STEP;
use super::move_list::{MoveList, MoveLoop, TtMoves};
use super::selectivity::{Draft, Selectivity};
use super::worker::{Worker, opponent_alpha};
use crate::board::kernel::outlined;
use crate::board::{Board, Discs, Eval, Move, Square};
use crate::eval::Layers;

impl<K: Layers> Worker<'_, K> {
    /// Adds up to `depth` moves that the table remembers.
    pub(super) fn extend_pv_from_tt(&self, pv: &mut Vec<Move>, mut board: Board, depth: u32) {
        for _ in 0..depth {
            let passes = board.moves().is_empty();
            board = if passes { board.pass() } else { board };
            let Some(square) = TtMoves::of(self.shared.tt.probe(board)).best() else {
                return;
            };
            pv.extend(passes.then_some(Move::Pass).into_iter().chain([Move::Play(square)]));
            board = board.play(square);
        }
    }

    /// Adds perfect play from `board`, whose result is `score`, until the game or the search ends.
    ///
    /// The table may have lost the line, so each move is proven again; mostly that is one probe.
    pub(super) fn extend_proven_pv(
        &mut self,
        pv: &mut Vec<Move>,
        mut board: Board,
        mut score: Discs,
    ) {
        loop {
            if !board.moves().is_empty() {
                let Ok(square) = self.move_that_keeps(board, score) else { return };
                pv.push(Move::Play(square));
                board = board.play(square);
            } else if board.must_pass() {
                pv.push(Move::Pass);
                board = board.pass();
            } else {
                return;
            }
            score = -score;
        }
    }

    fn move_that_keeps(&mut self, board: Board, score: Discs) -> SearchResult<Square> {
        let alpha = Eval::from(score - STEP);
        let draft = Draft::ending(board, Selectivity::Exact);
        let (tt_moves, mut list) = (TtMoves::of(self.shared.tt.probe(board)), MoveList::new());
        outlined!(self.kernel, || {
            if let Some(square) = tt_moves.best()
                && -self.null_window_search(
                    board.play(square),
                    opponent_alpha(alpha),
                    draft.next(),
                )? > alpha
            {
                return Ok(square);
            }
            self.list_endgame_moves(&mut list, board, board.moves(), Selectivity::Exact);
            self.order_endgame_moves(&mut list, board, alpha, tt_moves)?;
            Ok(self.search_moves(MoveLoop::EMPTY, &list, alpha, draft)?.square)
        })
    }
}
