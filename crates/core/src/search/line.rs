//! Working out the line of play behind a score.

use super::control::Searched;
use super::moves::{Hints, MoveList};
use super::selectivity::{Draft, Selectivity};
use super::split::Scouted;
use super::worker::{Worker, opposite};
use crate::board::{Board, Discs, Eval, Move, Square};
use crate::eval::Layers;

impl<K: Layers> Worker<'_, K> {
    /// Adds up to `depth` moves that the table remembers.
    pub(super) fn extend_expected(&self, pv: &mut Vec<Move>, mut board: Board, depth: u32) {
        for _ in 0..depth {
            let passes = board.moves().is_empty();
            board = if passes { board.pass() } else { board };
            let Some(square) = Hints::of(self.shared.table.probe(board)).best() else {
                return;
            };
            pv.extend(passes.then_some(Move::Pass).into_iter().chain([Move::Play(square)]));
            board = board.play(square);
        }
    }

    /// Adds perfect play from `board`, whose result is `score`, until the game or the search ends.
    ///
    /// The table may have lost the line, so each move is proven again; mostly that is one look-up.
    pub(super) fn extend_proven(&mut self, pv: &mut Vec<Move>, mut board: Board, mut score: Discs) {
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

    fn move_that_keeps(&mut self, board: Board, score: Discs) -> Searched<Square> {
        let alpha = Eval::from(score - Discs::of(2));
        let draft = Draft { depth: board.empties().len() as u32, selectivity: Selectivity::Exact };
        let (hints, mut list) = (Hints::of(self.shared.table.probe(board)), MoveList::new());
        self.kernel.call(
            #[inline(always)]
            || {
                if let Some(square) = hints.best()
                    && -self.probe(board.play(square), opposite(alpha), draft.next())? > alpha
                {
                    return Ok(square);
                }
                self.list_ending(&mut list, board, board.moves());
                self.order_ending(&mut list, alpha, hints)?;
                Ok(self.scout_after(Scouted::NOTHING, &list, alpha, draft)?.square)
            },
        )
    }
}
