//! Ordering the moves of an ending, so that the cheapest refutation comes first.

use crate::board::{Bitboard, Board, Eval, Square};
use crate::eval::Layers;
use crate::search::control::Searched;
use crate::search::moves::{Candidate, MoveList, sort};
use crate::search::selectivity::Draft;
use crate::search::worker::Worker;

impl<K: Layers> Worker<'_, K> {
    /// Ranks each move by the cost of searching it, over its chance of beating `alpha`.
    #[inline(always)]
    pub(super) fn order_ending(
        &mut self,
        list: &mut MoveList,
        alpha: Eval,
        hints: [Option<Square>; 2],
    ) -> Searched<()> {
        if list.len() < 2 {
            return Ok(());
        }
        let empties = list[0].next.empties().len() as u32;
        let look = empties.saturating_sub(14) * 34 / 100;
        for candidate in list.iter_mut() {
            let mut score = -self.leaf(candidate.next);
            if look > 0 && score + Eval::whole(10) > alpha {
                let reach = Eval::whole(10);
                score = -self.principal(
                    candidate.next,
                    -alpha - reach - reach,
                    reach - alpha,
                    Draft::midgame(look),
                )?;
            }
            let replies = self.kernel.moves(candidate.next);
            let replies = (replies.len() + (replies & Bitboard::CORNERS).len()) as i32;
            let lead = (score - alpha).units();
            let sure = 6 * 128;
            let worth = if lead > sure { sure + (lead - sure) * 40 / 100 } else { lead };
            candidate.rank = replies * 160 - worth;
            if hints.contains(&Some(candidate.square)) {
                candidate.rank -= if hints[0] == Some(candidate.square) { 1 << 20 } else { 256 };
            }
        }
        sort(list);
        Ok(())
    }

    /// Lists `moves` for a node of the best line.
    #[inline(always)]
    pub(in crate::search) fn order_principal_ending(
        &mut self,
        list: &mut MoveList,
        board: Board,
        moves: Bitboard,
        alpha: Eval,
        hints: [Option<Square>; 2],
    ) -> Searched<()> {
        for square in moves {
            list.push(Candidate::new(square, self.kernel.play(board, square)));
        }
        self.order_ending(list, alpha, hints)
    }
}
