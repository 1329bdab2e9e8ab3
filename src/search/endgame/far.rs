//! The top tier: the shared table, ProbCut, ordering by the network, and threads.

use super::{STEP, opposite};
use crate::board::{Bitboard, Board, Discs, Eval, Square};
use crate::eval::Layers;
use crate::search::control::Searched;
use crate::search::moves::{Candidate, MoveList};
use crate::search::selectivity::{Draft, Selectivity};
use crate::search::table::Entry;
use crate::search::worker::Worker;

impl<K: Layers> Worker<'_, K> {
    #[inline(always)]
    pub(super) fn far_from_end(
        &mut self,
        board: Board,
        alpha: Discs,
        selectivity: Selectivity,
    ) -> Searched<Discs> {
        self.kernel.call(
            #[inline(always)]
            move || self.far_node(board, alpha, selectivity),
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
        if selectivity != Selectivity::Exact
            && let Some(score) = self.predict_ending(board, alpha, draft)?
        {
            return Ok(score);
        }

        let hints = entry.map_or([None; 2], |entry| entry.moves);
        let (score, square) = self.search_far_moves(board, moves, alpha.into(), draft, hints)?;
        let window = (alpha.into(), (alpha + STEP).into());
        self.shared.table.store(board, Entry::new(score, window, draft, square));
        Ok(score.even_floor())
    }

    /// The best bound among `moves`, and the move that has it.
    #[inline(always)]
    fn search_far_moves(
        &mut self,
        board: Board,
        moves: Bitboard,
        alpha: Eval,
        draft: Draft,
        hints: [Option<Square>; 2],
    ) -> Searched<(Eval, Square)> {
        let mut list = MoveList::new();
        for square in moves {
            let next = self.kernel.play(board, square);
            self.shared.table.prefetch(self.kernel, next);
            list.push(Candidate::new(square, next));
        }
        let mut best = (-Eval::INFINITY, Square::A1);
        if draft.depth >= 13 {
            // Enhanced transposition cutoff: a move may be settled without being searched.
            let mut at = 0;
            while let Some(&Candidate { next, square, .. }) = list.get(at) {
                let known = self.shared.table.probe(next);
                match known.and_then(|entry| entry.settles(-alpha - Eval::UNIT, draft.next())) {
                    Some(score) if -score > alpha => return Ok((-score, square)),
                    Some(score) => best = best.max((-score, list.swap_remove(at).square)),
                    None => at += 1,
                }
            }
        }
        // The table's move usually ends the search, which saves ordering the others.
        let hinted = list.iter().position(|candidate| Some(candidate.square) == hints[0]);
        if let Some(at) = hinted {
            let found = self.scout(&[list.swap_remove(at)], alpha, draft)?;
            best = best.max((found.score, found.square));
            if found.score > alpha {
                return Ok(best);
            }
        }
        self.order_ending(&mut list, alpha, hints)?;
        let found = match hinted {
            Some(_) => self.scout(&list, alpha, draft)?,
            None => self.scout_eldest_first(&list, alpha, draft)?,
        };
        Ok(best.max((found.score, found.square)))
    }

    #[inline(always)]
    fn predict_ending(
        &mut self,
        board: Board,
        alpha: Discs,
        draft: Draft,
    ) -> Searched<Option<Discs>> {
        let shallow = draft.depth.saturating_sub(10) * 40 / 100;
        // Final scores are even, so the line between the two answers lies a disc above alpha.
        let line = Eval::from(alpha) + Eval::whole(1);
        let margin = |deviation| draft.selectivity.margin(deviation);
        let predicted = self.prob_cut(board, line, shallow, draft.depth, margin)?;
        Ok(predicted.map(|score| if score > line { alpha + STEP } else { alpha }))
    }
}
