//! Ordering the moves of an ending, so that the cheapest refutation comes first.

use crate::board::{Bitboard, Board, Eval};
use crate::eval::Layers;
use crate::eval::ordering_model::patterns;
use crate::search::control::SearchResult;
use crate::search::move_list::{MoveList, ScoredMove, TtMoves, sort};
use crate::search::selectivity::Draft;
use crate::search::worker::Worker;

impl<K: Layers> Worker<'_, K> {
    /// Lists `moves` in no order, and asks for their table entries.
    #[inline(always)]
    pub(in crate::search) fn list_endgame_moves(
        &self,
        list: &mut MoveList,
        board: Board,
        moves: Bitboard,
    ) {
        for square in moves {
            let next = self.kernel.play(board, square);
            self.shared.tt.prefetch(self.kernel, next);
            list.push(ScoredMove::new(square, next));
        }
    }

    /// Sorts moves by their chance of beating `alpha`, against the cost of searching them.
    #[inline(always)]
    pub(in crate::search) fn order_endgame_moves(
        &mut self,
        list: &mut MoveList,
        alpha: Eval,
        tt_moves: TtMoves,
    ) -> SearchResult<()> {
        if list.len() < 2 {
            return Ok(());
        }
        let params = self.params();
        let (safe_lead, margin) = (params.safe_lead(), params.ordering_margin());
        let ordering_depth =
            (list[0].next.empties().len() as u32).saturating_sub(params.ordering_empties()) / 3;
        for mv in list.iter_mut() {
            let mut lead = -self.leaf(mv.next).score - alpha;
            if ordering_depth > 0 && lead > -margin {
                let (low, high) = (alpha - margin, alpha + margin + margin);
                lead =
                    -self.pv_search(mv.next, -high, -low, Draft::midgame(ordering_depth))? - alpha;
            }
            let worth =
                lead.min(safe_lead + (lead - safe_lead).percent(params.excess_lead_share()));
            mv.order_score = worth - self.cost(mv.next) + tt_moves.bonus(mv.square);
        }
        sort(list);
        Ok(())
    }

    /// How dear `next` will be to search, as the score that it is worth giving up to avoid that.
    #[inline(always)]
    fn cost(&self, next: Board) -> Eval {
        let (params, replies) = (self.params(), self.kernel.moves(next));
        let learned =
            self.shared.network.ordering_model().of_patterns(patterns(next, replies).each_ref());
        let frontier = (next.opponent.neighbours() & next.empties()).len();
        let stable = self.shared.stability.of_opponent(next).len();
        params.reply_cost().times(replies.len() as i32)
            + params.corner_reply_cost().times((replies & Bitboard::CORNERS).len() as i32)
            + params.frontier_cost().times(frontier as i32)
            + params.pattern_cost().times(learned.0.into())
            - params.stability_bonus().times(stable as i32)
    }
}
