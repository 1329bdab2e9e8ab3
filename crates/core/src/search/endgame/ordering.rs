//! Ordering the moves of an ending, so that the cheapest refutation comes first.

use super::tiers::{DEEP_EMPTIES, min_deep_empties};
use crate::board::{Bitboard, Board, Eval};
use crate::eval::Layers;
use crate::eval::ordering_model::patterns;
use crate::search::control::SearchResult;
use crate::search::move_list::{MoveList, ScoredMove, TtMoves, sort};
use crate::search::params::SearchParams;
use crate::search::selectivity::{Draft, Selectivity};
use crate::search::worker::Worker;

/// A move that is not evaluated is taken to lose this much.
const ASSUMED_LOSS: Eval = Eval::whole(8);

impl<K: Layers> Worker<'_, K> {
    /// Lists `moves` in no order, and asks for the table entries that their searches will probe.
    #[inline(always)]
    pub(in crate::search) fn list_endgame_moves(
        &self,
        list: &mut MoveList,
        board: Board,
        moves: Bitboard,
        selectivity: Selectivity,
    ) {
        for square in moves {
            let next = self.kernel.play(board, square);
            if board.empties().len() as u32 > min_deep_empties(selectivity) {
                self.shared.tt.prefetch(self.kernel, next);
            }
            list.push(ScoredMove::new(square, next));
        }
    }

    /// Sorts moves of `board` by their chance of beating `alpha`, against the cost of searching them.
    #[inline(always)]
    pub(in crate::search) fn order_endgame_moves(
        &mut self,
        list: &mut MoveList,
        board: Board,
        alpha: Eval,
        tt_moves: TtMoves,
    ) -> SearchResult<()> {
        if list.len() < 2 {
            return Ok(());
        }
        for mv in list.iter_mut() {
            mv.order_score = tt_moves.bonus(mv.square) - self.cost(mv.next);
        }
        sort(list);
        // Where the first move should fail high, one that is too dear to come first needs no evaluation.
        let (params, lead) = (self.params(), self.predict(board).score - alpha);
        let (most, mut best) = (worth(params, lead + params.lazy_margin()), None);
        for mv in list.iter_mut() {
            let is_outranked = lead > Eval::ZERO && Some(mv.order_score + most) < best;
            let lead = if is_outranked { lead - ASSUMED_LOSS } else { self.lead(mv.next, alpha)? };
            mv.order_score = mv.order_score + worth(params, lead);
            best = best.max(Some(mv.order_score));
        }
        sort(list);
        Ok(())
    }

    /// How far above `alpha` the move to `next` scores, by its static evaluation or an ordering search.
    #[inline(always)]
    fn lead(&mut self, next: Board, alpha: Eval) -> SearchResult<Eval> {
        let (lead, margin) = (-self.leaf(next).score - alpha, self.params().ordering_margin());
        let depth =
            (next.empties().len() as u32).saturating_sub(self.params().ordering_empties()) / 3;
        if depth == 0 || lead <= -margin {
            return Ok(lead);
        }
        let (low, high) = (alpha - margin, alpha + margin + margin);
        Ok(-self.pv_search(next, -high, -low, Draft::midgame(depth))? - alpha)
    }

    /// How dear `next` will be to search, as the score that it is worth giving up to avoid that.
    #[inline(always)]
    fn cost(&self, next: Board) -> Eval {
        let (params, replies, empties) = (self.params(), self.kernel.moves(next), next.empties());
        let learned =
            self.shared.network.ordering_model().of_patterns(patterns(next, replies).each_ref());
        let frontier = (next.opponent.neighbours() & empties).len();
        let reply_cost = params.reply_cost()
            + params.reply_cost_per_empty().times(empties.len() as i32 - DEEP_EMPTIES as i32);
        reply_cost.times(replies.len() as i32)
            + params.frontier_cost().times(frontier as i32)
            + params.pattern_cost().times(learned.0.into())
            + params.disc_cost().times(next.opponent.len() as i32)
    }
}

/// What a `lead` over the bound adds to an ordering score.
#[inline(always)]
fn worth(params: &SearchParams, lead: Eval) -> Eval {
    lead.min(params.safe_lead() + (lead - params.safe_lead()).percent(params.excess_lead_share()))
}
