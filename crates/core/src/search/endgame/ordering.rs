//! Ordering the moves of an ending, so that the cheapest refutation comes first.

use crate::board::{Bitboard, Board, Eval};
use crate::eval::Layers;
use crate::eval::costs::patterns;
use crate::search::control::Searched;
use crate::search::moves::{Candidate, Hints, MoveList, sort};
use crate::search::selectivity::Draft;
use crate::search::worker::Worker;

/// Each reply that a move allows makes its search dearer, which is worth this much of its score.
const REPLY_COST: Eval = Eval::whole(1).percent(200);
/// A reply in a corner is worth this much more.
const CORNER_COST: Eval = Eval::whole(1).percent(50);
/// An empty square beside the mover's discs may become a reply later.
const FRONTIER_COST: Eval = Eval::whole(1).percent(25);
/// The worth of one step of the model that orders smaller endings.
const PATTERN_COST: Eval = Eval::from_units(8);
/// Each stable disc brings a stability cutoff nearer.
const STABLE_SAVING: Eval = Eval::whole(1).percent(38);
/// A move that leads the bound by this much will probably beat it, so more counts for less.
const SAFE_LEAD: Eval = Eval::whole(3);
/// A move that trails the bound by more than this is not worth a closer look.
const REACH: Eval = Eval::whole(10);

impl<K: Layers> Worker<'_, K> {
    /// Lists `moves` in no order, and asks for their table entries.
    #[inline(always)]
    pub(in crate::search) fn list_ending(
        &self,
        list: &mut MoveList,
        board: Board,
        moves: Bitboard,
    ) {
        for square in moves {
            let next = self.kernel.play(board, square);
            self.shared.table.prefetch(self.kernel, next);
            list.push(Candidate::new(square, next));
        }
    }

    /// Sorts moves by their chance of beating `alpha`, against the cost of searching them.
    #[inline(always)]
    pub(in crate::search) fn order_ending(
        &mut self,
        list: &mut MoveList,
        alpha: Eval,
        hints: Hints,
    ) -> Searched<()> {
        if list.len() < 2 {
            return Ok(());
        }
        // Below 20 empties, a search for each move costs more than it saves.
        let look = (list[0].next.empties().len() as u32).saturating_sub(16) / 3;
        for candidate in list.iter_mut() {
            let mut lead = -self.leaf(candidate.next) - alpha;
            if look > 0 && lead > -REACH {
                let (low, high) = (alpha - REACH, alpha + REACH + REACH);
                lead = -self.principal(candidate.next, -high, -low, Draft::midgame(look))? - alpha;
            }
            let worth = lead.min(SAFE_LEAD + (lead - SAFE_LEAD).percent(65));
            candidate.merit = worth - self.cost(candidate.next) + hints.bonus(candidate.square);
        }
        sort(list);
        Ok(())
    }

    /// How dear `next` will be to search, as the score that it is worth giving up to avoid that.
    #[inline(always)]
    fn cost(&self, next: Board) -> Eval {
        let replies = self.kernel.moves(next);
        let learned = self.shared.network.costs().of_patterns(patterns(next, replies).each_ref());
        let frontier = (next.opponent.neighbours() & next.empties()).len();
        let stable = self.shared.stability.of_opponent(next).len();
        REPLY_COST.times(replies.len() as i32)
            + CORNER_COST.times((replies & Bitboard::CORNERS).len() as i32)
            + FRONTIER_COST.times(frontier as i32)
            + PATTERN_COST.times(learned.0.into())
            - STABLE_SAVING.times(stable as i32)
    }
}
