//! The midgame null-window search: transposition table, ProbCut, pruning of moves, ordering and LMR.

use super::blend::Blend;
use super::control::SearchResult;
use super::counters::{Attempt, Tier};
use super::lmr::late_move_reduction;
use super::move_list::{MoveList, MoveLoop, ScoredMove, TtMoves, sort};
use super::params::SearchParams;
use super::policy_pruning::{LikelyMove, largest_gap};
use super::probcut::ProbCutParams;
use super::selectivity::Draft;
use super::tt::TtEntry;
use super::worker::{Worker, opponent_alpha};
use crate::board::kernel::outlined;
use crate::board::{Bitboard, Board, Eval};
use crate::eval::{Layers, LogitGap, Prediction};

/// A shallower search takes less time than the table's misses in the cache would.
const MIN_TT_DEPTH: u32 = 3;

/// Near a wipe-out every evaluation is alike and no margin fits below the limit, so nothing is
/// pruned. A search with such a bound stops at `SATURATED_DEPTH`, and leaves the rest to the solver.
const SATURATED: Eval = Eval::whole(60);
const SATURATED_DEPTH: u32 = 5;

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
        self.data.prefetch(self.kernel, board);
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
        let depth = if alpha.abs() < SATURATED { depth } else { depth.min(SATURATED_DEPTH) };
        let mut entry = if depth >= MIN_TT_DEPTH { self.shared.tt.probe(board) } else { None };
        let cutoff = entry.and_then(|entry| entry.cutoff(alpha, Draft::midgame(depth)));
        if let Some(score) = self.counters.counted(Attempt::TtCutoff, cutoff) {
            return Ok(score);
        }
        let prediction = self.predict(board);
        let probcut = probcut_params(self.params(), depth);
        let cutoff = self.probcut(board, prediction, alpha, probcut)?;
        if let Some(score) = self.counters.counted(Attempt::ProbCut, cutoff) {
            return Ok(score);
        }
        // Internal iterative reduction (IIR): a node that no earlier search met is unlikely to matter.
        let is_reduced = entry.is_none() && depth >= self.params().iir_depth();
        let draft = Draft::midgame(depth - u32::from(is_reduced));
        if probcut.shallow > 0 {
            // ProbCut's search may have left a move in the table.
            entry = self.shared.tt.probe(board);
        }
        let blend = Blend::at(self.params(), depth, prediction.score);
        let MoveLoop { score, square, refuted } = self.search_midgame_moves(
            board,
            moves,
            prediction,
            blend.inner_alpha(alpha),
            draft,
            TtMoves::of(entry),
        )?;
        let score = blend.apply(score);
        if score > alpha {
            self.counters.count(Attempt::FirstMove, refuted.is_empty());
        }
        if depth >= MIN_TT_DEPTH {
            self.shared
                .tt
                .store(board, TtEntry::new(score, (alpha, alpha + Eval::UNIT), draft, square));
        }
        Ok(score)
    }

    #[inline(always)]
    fn search_midgame_moves(
        &mut self,
        board: Board,
        moves: Bitboard,
        prediction: Prediction,
        alpha: Eval,
        draft: Draft,
        tt_moves: TtMoves,
    ) -> SearchResult<MoveLoop> {
        // The table's move usually ends the search, which saves evaluating the others.
        let mut found = MoveLoop::EMPTY;
        if let Some(square) = tt_moves.best() {
            let next = self.kernel.play(board, square);
            found.update(
                square,
                -self.midgame(next, opponent_alpha(alpha), draft.depth - 1)?,
                alpha,
            );
        }
        if found.score > alpha {
            return Ok(found);
        }
        let (params, depth, empties) = (self.params(), draft.depth, board.empties().len() as u32);
        let sigma = self.shared.network.sigmas.get(empties, 0, depth);
        let futility_margin =
            sigma.percent(params.futility_t() + params.futility_t_per_ply() * depth as i32);
        let probcut_margin =
            self.static_probcut_margin(empties - 1, probcut_params(params, depth - 1));
        let limit = largest_gap(
            params,
            board,
            depth,
            prediction.score - alpha,
            prediction.uncertainty.scale(sigma),
        );
        let mut list = MoveList::new();
        for &LikelyMove { square, next, gap } in &self.likely_moves(board, moves, limit) {
            if found.refuted.contains(square) {
                continue;
            }
            if depth > MIN_TT_DEPTH {
                self.shared.tt.prefetch(self.kernel, next);
            }
            let mv = ScoredMove::evaluated(square, next, self.leaf(next));
            let most = mv.order_score + mv.uncertainty.scale(futility_margin);
            let least = mv.order_score - mv.uncertainty.scale(probcut_margin);
            if most <= alpha && gap > LogitGap(0) {
                // Futility pruning, which spares the policy's first choice.
                found.update(square, most, alpha);
            } else if least > alpha {
                // The child's own static ProbCut would cut it.
                found.update(square, least, alpha);
            } else if mv.order_score > alpha && depth <= params.eager_depth() {
                found.update(square, self.search_move(&mv, alpha, draft)?, alpha);
            } else {
                list.push(mv);
            }
            if found.score > alpha {
                return Ok(found);
            }
        }
        self.order_midgame_moves(&mut list, alpha, depth, sigma, tt_moves)?;
        self.search_moves(found, &list, alpha, draft)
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
        if list.len() < 2 {
            return Ok(());
        }
        let ordering_depth = depth.saturating_sub(self.params().ordering_start()) / 3;
        for mv in list.iter_mut() {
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

/// ProbCut's shallow search is about half as deep, and ends with the same side to move.
#[inline(always)]
fn probcut_params(params: &SearchParams, depth: u32) -> ProbCutParams {
    ProbCutParams {
        shallow: if depth < params.probcut_depth() { 0 } else { depth / 4 * 2 + depth % 2 },
        deep: depth,
        t: params.probcut_t(),
        static_t: params.static_probcut_t() + params.static_probcut_t_per_ply() * depth as i32,
        least_lead: params.probcut_lead(),
    }
}
