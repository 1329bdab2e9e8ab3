//! Principal variation search (PVS): a full window for the first move, a null window for the rest.

use super::blend::Blend;
use super::control::SearchResult;
use super::counters::Tier;
use super::move_list::{MoveList, ScoredMove, TtMoves};
use super::policy_pruning::largest_pv_gap;
use super::selectivity::Draft;
use super::tt::TtEntry;
use super::worker::Worker;
use crate::board::kernel::outlined;
use crate::board::{Board, Eval, Square};
use crate::eval::Layers;

impl<K: Layers> Worker<'_, K> {
    /// The score, if it lies strictly between `alpha` and `beta`; otherwise a bound beyond them.
    pub(super) fn pv_search(
        &mut self,
        board: Board,
        alpha: Eval,
        beta: Eval,
        draft: Draft,
    ) -> SearchResult<Eval> {
        let (_tier, this) = (self.counters.enter(Tier::Pv), self);
        outlined!(this.kernel, |this, board, alpha, beta, draft| this
            .pv_node(board, alpha, beta, draft))
    }

    #[inline(always)]
    fn pv_node(
        &mut self,
        board: Board,
        alpha: Eval,
        beta: Eval,
        draft: Draft,
    ) -> SearchResult<Eval> {
        let moves = self.kernel.moves(board);
        self.count_node();
        if moves.is_empty() {
            return match self.kernel.moves(board.pass()).is_empty() {
                true => Ok(board.final_score().into()),
                false => Ok(-self.pv_search(board.pass(), -beta, -alpha, draft)?),
            };
        }
        if draft.depth == 0 {
            return Ok(self.predict(board).score);
        }
        let to_the_end = draft.reaches_end(board);
        if draft.depth == 1 && !to_the_end {
            let (prediction, limit) =
                (self.predict(board), largest_pv_gap(self.params(), board, 1));
            return Ok(self.best_frontier_score(board, moves, prediction, Eval::INFINITY, limit));
        }
        self.poll()?;
        let entry = self.shared.tt.probe(board);
        if let Some(TtEntry { lower, upper, .. }) =
            entry.filter(|entry| to_the_end && entry.draft >= draft)
        {
            if lower >= beta || lower == upper {
                return Ok(lower);
            }
            if upper <= alpha {
                return Ok(upper);
            }
        }

        let blend = match to_the_end {
            true => Blend::NONE,
            false => Blend::at(self.params(), draft.depth, self.predict(board).score),
        };
        let window = (alpha, beta);
        let (alpha, beta) = (blend.inner_alpha(alpha), blend.inner_beta(beta));
        let (tt_moves, mut list) = (TtMoves::of(entry), MoveList::new());
        if to_the_end {
            self.list_endgame_moves(&mut list, board, moves, draft.selectivity);
            self.order_endgame_moves(&mut list, board, alpha, tt_moves)?;
        } else {
            let limit = largest_pv_gap(self.params(), board, draft.depth);
            for (square, gap) in self.policy(board, moves).moves() {
                if gap <= limit || tt_moves.best() == Some(square) {
                    let next = self.kernel.play(board, square);
                    self.shared.tt.prefetch(self.kernel, next);
                    list.push(ScoredMove::evaluated(square, next, self.leaf(next)));
                }
            }
            let empties = board.empties().len() as u32;
            let sigma = self.shared.network.sigmas.get(empties, 0, draft.depth);
            self.order_midgame_moves(&mut list, alpha, draft.depth, sigma, tt_moves)?;
        }
        let (score, square) = self.search_pv_moves(&mut list, alpha, beta, draft)?;
        let score = blend.apply(score);
        self.shared.tt.store(board, TtEntry::new(score, window, draft, square));
        Ok(score)
    }

    /// Scores the first move, and re-searches only those that fail high on a null window.
    #[inline(always)]
    fn search_pv_moves(
        &mut self,
        list: &mut MoveList,
        alpha: Eval,
        beta: Eval,
        draft: Draft,
    ) -> SearchResult<(Eval, Square)> {
        let mut pv_move = list.remove(0);
        let (mut best, mut best_square) = (-Eval::INFINITY, pv_move.square);
        loop {
            let score = -self.pv_search(pv_move.next, -beta, -alpha.max(best), draft.next())?;
            if score > best {
                (best, best_square) = (score, pv_move.square);
            }
            if best >= beta {
                break;
            }
            let found = self.search_other_moves(best_square, list, alpha.max(best), draft)?;
            let needs_research = found.score > alpha.max(best) && found.score < beta;
            let Some(at) =
                list.iter().position(|other| needs_research && other.square == found.square)
            else {
                if found.score > best {
                    (best, best_square) = (found.score, found.square);
                }
                break;
            };
            pv_move = list.remove(at);
            list.retain(|other| !found.refuted.contains(other.square));
        }
        Ok((best, best_square))
    }
}
