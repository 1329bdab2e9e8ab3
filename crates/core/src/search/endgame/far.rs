//! The top tier: the shared table, ProbCut, ordering by the network, and threads.

use super::{STEP, opposite};
use crate::board::{Bitboard, Board, Discs, Eval};
use crate::eval::Layers;
use crate::search::control::Searched;
use crate::search::moves::{Hints, MoveList};
use crate::search::probcut::Forecast;
use crate::search::selectivity::{Draft, Selectivity};
use crate::search::split::Scouted;
use crate::search::table::Entry;

use crate::search::worker::{self, Worker};

impl<K: Layers> Worker<'_, K> {
    #[inline(always)]
    pub(super) fn far_from_end(
        &mut self,
        board: Board,
        alpha: Discs,
        selectivity: Selectivity,
    ) -> Searched<Discs> {
        self.kernel.call_with(
            self,
            board,
            alpha,
            selectivity,
            #[inline(always)]
            |this, board, alpha, selectivity| this.far_node(board, alpha, selectivity),
        )
    }

    #[inline(always)]
    fn far_node(
        &mut self,
        board: Board,
        alpha: Discs,
        selectivity: Selectivity,
    ) -> Searched<Discs> {
        self.nodes += 1;
        self.poll()?;
        let moves = self.kernel.moves(board);
        if moves.is_empty() {
            return match self.kernel.moves(board.pass()) {
                Bitboard::EMPTY => Ok(board.final_score()),
                _ => Ok(-self.far_from_end(board.pass(), opposite(alpha), selectivity)?),
            };
        }
        let draft = Draft { depth: board.empties().len() as u32, selectivity };
        let entry = self.shared.table.probe(board);
        if let Some(score) = entry.and_then(|entry| entry.settles(alpha.into(), draft)) {
            return Ok(score.even_floor());
        }
        if let Some(score) = self.stability_cut(board, alpha) {
            return Ok(score);
        }
        if let Some(score) = self.predict_ending(board, alpha, draft)? {
            return Ok(score);
        }

        // A midgame search's move was chosen with no thought of what it costs to prove.
        let hints = Hints::of(entry.filter(|entry| entry.draft.depth >= draft.depth));
        let Scouted { score, square, .. } =
            self.search_far_moves(board, moves, alpha.into(), draft, hints)?;
        let window = (alpha.into(), (alpha + STEP).into());
        self.shared.table.store(board, Entry::new(score, window, draft, square));
        Ok(score.even_floor())
    }

    #[inline(always)]
    fn search_far_moves(
        &mut self,
        board: Board,
        moves: Bitboard,
        alpha: Eval,
        draft: Draft,
        hints: Hints,
    ) -> Searched<Scouted> {
        let (mut list, mut found) = (MoveList::new(), Scouted::NOTHING);
        self.list_ending(&mut list, board, moves);
        // Enhanced transposition cutoff: a move may be settled without being searched.
        if draft.next().depth >= least_empties(draft.selectivity) {
            for candidate in &list {
                let known = self.shared.table.probe(candidate.next);
                if let Some(score) =
                    known.and_then(|entry| entry.settles(worker::opposite(alpha), draft.next()))
                {
                    found.note(candidate.square, -score, alpha);
                }
            }
        }
        // The table's move usually ends the search, which saves ordering the others.
        if let Some(square) =
            hints.best().filter(|&at| found.score <= alpha && !found.refuted.contains(at))
        {
            let next = self.kernel.play(board, square);
            let score = -self.probe(next, worker::opposite(alpha), draft.next())?;
            found.note(square, score, alpha);
        }
        if found.score > alpha {
            return Ok(found);
        }
        list.retain(|candidate| !found.refuted.contains(candidate.square));
        self.order_ending(&mut list, alpha, hints)?;
        self.scout_after(found, &list, alpha, draft)
    }

    #[inline(always)]
    fn predict_ending(
        &mut self,
        board: Board,
        alpha: Discs,
        draft: Draft,
    ) -> Searched<Option<Discs>> {
        let Some(caution) = draft.selectivity.caution() else { return Ok(None) };
        let forecast = Forecast {
            shallow: draft.depth.saturating_sub(10) * 2 / 5,
            deep: draft.depth,
            caution,
            standing_caution: caution + 10,
        };
        // Final scores are even, so the line between the two answers lies a disc above alpha.
        let line = Eval::from(alpha) + Eval::whole(1);
        let predicted = self.prob_cut(board, line, forecast)?;
        Ok(predicted.map(|score| if score > line { alpha + STEP } else { alpha }))
    }
}

/// Where this tier begins. ProbCut pays for the network's time sooner than ordering alone does.
#[inline(always)]
pub(super) fn least_empties(selectivity: Selectivity) -> u32 {
    if selectivity == Selectivity::Exact { 14 } else { 10 }
}
