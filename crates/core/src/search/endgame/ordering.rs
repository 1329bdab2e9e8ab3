//! Ordering the moves of an ending, so that the cheapest refutation comes first.

use crate::board::{Bitboard, Board, Eval};
use crate::eval::Layers;
use crate::eval::ordering_model::patterns;
use crate::search::control::SearchResult;
use crate::search::move_list::{MoveList, ScoredMove, TtMoves, sort};
use crate::search::selectivity::Draft;
use crate::search::worker::Worker;

/// Fastest first: the ordering score that a move loses for each reply that it allows.
const MOBILITY_PENALTY: Eval = Eval::whole(1).percent(200);
/// A reply in a corner costs this much more.
const CORNER_MOBILITY_PENALTY: Eval = Eval::whole(1).percent(50);
/// Potential mobility: an empty square beside the mover's discs may become a reply later.
const POTENTIAL_MOBILITY_PENALTY: Eval = Eval::whole(1).percent(25);
/// The worth of one step of the model that orders smaller endings.
const PATTERN_PENALTY: Eval = Eval::from_units(8);
/// Each stable disc brings a stability cutoff nearer.
const STABILITY_BONUS: Eval = Eval::whole(1).percent(38);
/// A move that leads the bound by this much will probably beat it, so more counts for less.
const SAFE_LEAD: Eval = Eval::whole(3);
/// A move that trails the bound by more than this is not worth an ordering search.
const SEARCH_MARGIN: Eval = Eval::whole(10);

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
        // Below 20 empties, a search for each move costs more than it saves.
        let ordering_depth = (list[0].next.empties().len() as u32).saturating_sub(16) / 3;
        for mv in list.iter_mut() {
            let mut lead = -self.leaf(mv.next).score - alpha;
            if ordering_depth > 0 && lead > -SEARCH_MARGIN {
                let (low, high) = (alpha - SEARCH_MARGIN, alpha + SEARCH_MARGIN + SEARCH_MARGIN);
                lead =
                    -self.pv_search(mv.next, -high, -low, Draft::midgame(ordering_depth))? - alpha;
            }
            let worth = lead.min(SAFE_LEAD + (lead - SAFE_LEAD).percent(65));
            mv.order_score = worth - self.cost(mv.next) + tt_moves.bonus(mv.square);
        }
        sort(list);
        Ok(())
    }

    /// How dear `next` will be to search, as the score that it is worth giving up to avoid that.
    #[inline(always)]
    fn cost(&self, next: Board) -> Eval {
        let replies = self.kernel.moves(next);
        let learned =
            self.shared.network.ordering_model().of_patterns(patterns(next, replies).each_ref());
        let frontier = (next.opponent.neighbours() & next.empties()).len();
        let stable = self.shared.stability.of_opponent(next).len();
        MOBILITY_PENALTY.times(replies.len() as i32)
            + CORNER_MOBILITY_PENALTY.times((replies & Bitboard::CORNERS).len() as i32)
            + POTENTIAL_MOBILITY_PENALTY.times(frontier as i32)
            + PATTERN_PENALTY.times(learned.0.into())
            - STABILITY_BONUS.times(stable as i32)
    }
}
