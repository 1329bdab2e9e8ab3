//! The deep endgame: the shared table, ETC, ProbCut, ordering by the network, and threads.

use super::stability_cutoff::has_stability_cutoff;
use super::tiers::min_deep_empties;
use super::window::{STEP, opponent_alpha};
use crate::board::kernel::outlined;
use crate::board::{Bitboard, Board, Discs, Eval};
use crate::eval::Layers;
use crate::search::control::SearchResult;
use crate::search::counters::{Attempt, Tier};
use crate::search::move_list::{MoveList, MoveLoop, TtMoves};
use crate::search::probcut::ProbCutParams;
use crate::search::selectivity::{Draft, Selectivity};
use crate::search::tt::TtEntry;

use crate::search::worker::{self, Worker};

impl<K: Layers> Worker<'_, K> {
    /// A fail-soft null-window search to the end of the game. `alpha` is even.
    #[inline(always)]
    pub(in crate::search) fn endgame(
        &mut self,
        board: Board,
        alpha: Discs,
        selectivity: Selectivity,
    ) -> SearchResult<Discs> {
        if board.empties().len() as u32 >= min_deep_empties(selectivity) {
            self.deep_endgame(board, alpha, selectivity)
        } else {
            Ok(self.shallow_endgame(board, alpha))
        }
    }

    #[inline(always)]
    fn deep_endgame(
        &mut self,
        board: Board,
        alpha: Discs,
        selectivity: Selectivity,
    ) -> SearchResult<Discs> {
        let (_tier, this) = (self.counters.enter(Tier::Deep), self);
        outlined!(this.kernel, |this, board, alpha, selectivity| this.deep_node(
            board,
            alpha,
            selectivity
        ))
    }

    #[inline(always)]
    fn deep_node(
        &mut self,
        board: Board,
        alpha: Discs,
        selectivity: Selectivity,
    ) -> SearchResult<Discs> {
        self.count_node();
        self.poll()?;
        let moves = self.kernel.moves(board);
        if moves.is_empty() {
            return match self.kernel.moves(board.pass()) {
                Bitboard::EMPTY => Ok(board.final_score()),
                _ => Ok(-self.deep_endgame(board.pass(), opponent_alpha(alpha), selectivity)?),
            };
        }
        let draft = Draft::ending(board, selectivity);
        let entry = self.shared.tt.probe(board);
        let cutoff = entry.and_then(|entry| entry.cutoff(alpha.into(), draft));
        if let Some(score) = self.counters.counted(Attempt::TtCutoff, cutoff) {
            return Ok(score.even_floor());
        }
        if has_stability_cutoff(self.kernel, self.params(), self.counters, board, moves, alpha) {
            return Ok(alpha + STEP);
        }
        if let Some(score) = self.endgame_probcut(board, alpha, draft)? {
            return Ok(score);
        }

        // A midgame search's move was chosen with no thought of what it costs to prove.
        let tt_moves = TtMoves::of(entry.filter(|entry| entry.draft.depth >= draft.depth));
        let MoveLoop { score, square, refuted } =
            self.search_deep_moves(board, moves, alpha.into(), draft, tt_moves)?;
        if score > alpha.into() {
            self.counters.count(Attempt::FirstMove, refuted.is_empty());
        }
        let window = (alpha.into(), (alpha + STEP).into());
        self.shared.tt.store(board, TtEntry::new(score, window, draft, square));
        Ok(score.even_floor())
    }

    #[inline(always)]
    fn search_deep_moves(
        &mut self,
        board: Board,
        moves: Bitboard,
        alpha: Eval,
        draft: Draft,
        tt_moves: TtMoves,
    ) -> SearchResult<MoveLoop> {
        let (mut list, mut found) = (MoveList::new(), MoveLoop::EMPTY);
        self.list_endgame_moves(&mut list, board, moves, draft.selectivity);
        // Enhanced transposition cutoff (ETC): a move may be decided without being searched.
        if draft.depth > min_deep_empties(draft.selectivity) {
            for mv in &list {
                let known = self.shared.tt.probe(mv.next);
                if let Some(score) = known
                    .and_then(|entry| entry.cutoff(worker::opponent_alpha(alpha), draft.next()))
                {
                    found.update(mv.square, -score, alpha);
                }
            }
        }
        // The table's move usually ends the search, which saves ordering the others.
        if let Some(square) =
            tt_moves.best().filter(|&at| found.score <= alpha && !found.refuted.contains(at))
        {
            let next = self.kernel.play(board, square);
            let score =
                -self.null_window_search(next, worker::opponent_alpha(alpha), draft.next())?;
            found.update(square, score, alpha);
        }
        if found.score > alpha {
            return Ok(found);
        }
        list.retain(|mv| !found.refuted.contains(mv.square));
        self.order_endgame_moves(&mut list, board, alpha, tt_moves)?;
        self.search_moves(found, &list, alpha, draft)
    }

    #[inline(always)]
    fn endgame_probcut(
        &mut self,
        board: Board,
        alpha: Discs,
        draft: Draft,
    ) -> SearchResult<Option<Discs>> {
        let Some(t) = draft.selectivity.probcut_t() else { return Ok(None) };
        let params = ProbCutParams {
            shallow: draft.depth.saturating_sub(10) * 2 / 5,
            deep: draft.depth,
            t,
            static_t: t + 60,
            least_lead: 0,
        };
        // Final scores are even, so the line between the two answers lies a disc above alpha.
        let line = Eval::from(alpha) + Eval::whole(1);
        let prediction = self.predict(board);
        let predicted = self.probcut(board, prediction, line, params)?;
        self.counters.count(Attempt::ProbCut, predicted.is_some());
        Ok(predicted.map(|score| if score > line { alpha + STEP } else { alpha }))
    }
}
