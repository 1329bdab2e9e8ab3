//! The midgame null-window search: transposition table, Multi-ProbCut, policy pruning, move ordering and LMR.

use super::control::SearchResult;
use super::counters::{Attempt, Tier};
use super::lmr::late_move_reduction;
use super::move_list::{MoveList, MoveLoop, ScoredMove, TtMoves, sort};
use super::params::SearchParams;
use super::policy_pruning::largest_gap;
use super::probcut::{ProbCutParams, beyond};
use super::selectivity::Draft;
use super::tt::TtEntry;
use super::worker::{Worker, opponent_alpha};
use crate::board::kernel::outlined;
use crate::board::{Bitboard, Board, Eval};
use crate::eval::{Layers, LogitGap, Prediction};

impl<K: Layers> Worker<'_, K> {
    /// A fail-soft null-window search at `alpha`. `depth` is less than the empties.
    #[inline(always)]
    pub(super) fn midgame(&mut self, board: Board, alpha: Eval, depth: u32) -> SearchResult<Eval> {
        if depth == 0 {
            return Ok(self.leaf(board).score);
        }
        let (_tier, this) = (self.counters.enter(Tier::Midgame), self);
        outlined!(this.kernel, |this, board, alpha, depth| this.midgame_node(board, alpha, depth))
    }

    #[inline(always)]
    fn midgame_node(&mut self, board: Board, alpha: Eval, depth: u32) -> SearchResult<Eval> {
        self.count_node();
        let moves = self.kernel.moves(board);
        if moves.is_empty() {
            return match self.kernel.moves(board.pass()) {
                Bitboard::EMPTY => Ok(board.final_score().into()),
                _ => Ok(-self.midgame(board.pass(), opponent_alpha(alpha), depth)?),
            };
        }
        if depth == 1 {
            return Ok(self.frontier_node(board, moves, alpha));
        }
        self.poll()?;
        let draft = Draft::midgame(depth);
        let cutoff = self.shared.tt.probe(board).and_then(|entry| entry.cutoff(alpha, draft));
        if let Some(score) = self.counters.counted(Attempt::TtCutoff, cutoff) {
            return Ok(score);
        }
        let prediction = self.predict(board);
        let cutoff =
            self.probcut(board, prediction, alpha, probcut_params(self.params(), depth))?;
        if let Some(score) = self.counters.counted(Attempt::ProbCut, cutoff) {
            return Ok(score);
        }
        let MoveLoop { score, square, refuted } =
            self.search_midgame_moves(board, moves, prediction, alpha, draft)?;
        if score > alpha {
            self.counters.count(Attempt::FirstMove, refuted.is_empty());
        }
        self.shared
            .tt
            .store(board, TtEntry::new(score, (alpha, alpha + Eval::UNIT), draft, square));
        Ok(score)
    }

    #[inline(always)]
    fn search_midgame_moves(
        &mut self,
        board: Board,
        moves: Bitboard,
        Prediction { score: static_eval, uncertainty }: Prediction,
        alpha: Eval,
        draft: Draft,
    ) -> SearchResult<MoveLoop> {
        // ProbCut's search may have left a move in the table. That one usually ends the search,
        // which saves evaluating the others.
        let tt_moves = TtMoves::of(self.shared.tt.probe(board));
        let mut found = MoveLoop::EMPTY;
        if let Some(square) = tt_moves.best() {
            let score = -self.midgame(
                self.kernel.play(board, square),
                opponent_alpha(alpha),
                draft.depth - 1,
            )?;
            found.update(square, score, alpha);
        }
        if found.score > alpha {
            return Ok(found);
        }
        // A child that its own static ProbCut would cut ends this node before the rest are evaluated.
        let empties = board.empties().len() as u32;
        let margin = self.static_probcut_margin(
            empties - 1,
            alpha,
            probcut_params(self.params(), draft.depth - 1),
        );
        let sigma = self.shared.network.sigmas.get(empties, 0, draft.depth);
        let limit = largest_gap(
            self.params(),
            board,
            draft.depth,
            static_eval - alpha,
            uncertainty.scale(sigma),
        );
        let mut list = MoveList::new();
        for (square, gap) in self.policy(board, moves) {
            if gap > limit {
                break;
            }
            if found.refuted.contains(square) {
                continue;
            }
            let next = self.kernel.play(board, square);
            let mv = ScoredMove::evaluated(square, next, self.leaf(next));
            let (score, margin) = (mv.order_score, mv.uncertainty.scale(margin));
            if score > alpha + margin {
                found.update(square, score - margin, alpha);
                return Ok(found);
            }
            if score > alpha && draft.depth <= self.params().eager_depth() {
                found.update(square, self.search_move(&mv, alpha, draft)?, alpha);
                if found.score > alpha {
                    return Ok(found);
                }
            } else {
                list.push(mv);
            }
        }
        self.order_midgame_moves(&mut list, alpha, draft.depth, sigma, tt_moves)?;
        self.search_moves(found, &list, alpha, draft)
    }

    /// Depth 1: futility pruning on both sides of `alpha`, and then the best `frontier_score`.
    #[inline(always)]
    fn frontier_node(&mut self, board: Board, moves: Bitboard, alpha: Eval) -> Eval {
        let Prediction { score: static_eval, uncertainty } = self.predict(board);
        let sigma =
            uncertainty.scale(self.shared.network.sigmas.get(board.empties().len() as u32, 0, 1));
        if let Some(score) =
            beyond(static_eval, alpha, sigma.percent(self.params().frontier_probcut_t()))
        {
            return score;
        }
        let limit = largest_gap(self.params(), board, 1, static_eval - alpha, sigma);
        self.best_frontier_score(board, moves, static_eval, alpha, limit)
    }

    /// The best `frontier_score` of the moves up to `limit`, or the first that is above `enough`.
    #[inline(always)]
    pub(super) fn best_frontier_score(
        &mut self,
        board: Board,
        moves: Bitboard,
        static_eval: Eval,
        enough: Eval,
        limit: LogitGap,
    ) -> Eval {
        let mut best = -Eval::INFINITY;
        for (square, gap) in self.policy(board, moves) {
            if gap > limit {
                break;
            }
            let next = self.kernel.play(board, square);
            best =
                best.max(frontier_score(self.params(), next, -self.leaf(next).score, static_eval));
            if best > enough {
                break;
            }
        }
        best
    }

    /// Sorts evaluated moves, after a shallow search of each if `depth` is large, and sets their LMR.
    /// `sigma` is that of a static evaluation of uncertainty 1, against a search to `depth`.
    #[inline(always)]
    pub(super) fn order_midgame_moves(
        &mut self,
        list: &mut MoveList,
        alpha: Eval,
        depth: u32,
        sigma: Eval,
        tt_moves: TtMoves,
    ) -> SearchResult<()> {
        if list.is_empty() {
            return Ok(());
        }
        let ordering_depth = depth.saturating_sub(self.params().ordering_start()) / 3;
        for mv in list.iter_mut() {
            if depth > 2 {
                self.shared.tt.prefetch(self.kernel, mv.next);
            }
            let sigma = mv.uncertainty.scale(sigma);
            if ordering_depth > 0
                && mv.order_score + sigma.percent(self.params().ordering_t()) > alpha
            {
                mv.order_score = -self.pv_search(
                    mv.next,
                    -Eval::INFINITY,
                    Eval::INFINITY,
                    Draft::midgame(ordering_depth),
                )?;
            }
            mv.reduction =
                late_move_reduction(self.params(), alpha - mv.order_score, sigma, depth) as u8;
            let replies = self.kernel.moves(mv.next).len() as i32;
            mv.order_score = mv.order_score - self.params().mobility_penalty().times(replies)
                + tt_moves.bonus(mv.square);
        }
        sort(list);
        list[0].reduction = 0;
        Ok(())
    }
}

/// What the move to `next`, which evaluates to `score`, is worth at a frontier node:
/// a weighted mean of that and `static_eval`, unless it ends the game.
///
/// The two err differently, and the greatest of several errors is too high, so a blend beats either.
#[inline(always)]
fn frontier_score(params: &SearchParams, next: Board, score: Eval, static_eval: Eval) -> Eval {
    // A result is an even number of discs, as few estimates are.
    if Eval::from(score.even_floor()) == score && next.is_over() {
        return score;
    }
    let share = params.frontier_static_share();
    Eval::from_units((score.times(64 - share) + static_eval.times(share)).units().div_euclid(64))
}

/// ProbCut's shallow search is about two fifths as deep, and ends with the same side to move.
#[inline(always)]
fn probcut_params(params: &SearchParams, depth: u32) -> ProbCutParams {
    let shallow = if depth < 5 { 0 } else { depth / 5 * 2 + depth % 2 };
    ProbCutParams {
        shallow,
        deep: depth,
        t: params.probcut_t(),
        static_t: params.static_probcut_t(),
    }
}
