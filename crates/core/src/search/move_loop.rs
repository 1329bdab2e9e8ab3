//! The null-window move loop that the midgame, the endgame and PVS share.

use super::control::SearchResult;
use super::move_list::{MoveLoop, ScoredMove};
use super::selectivity::Draft;
use super::worker::{Worker, opponent_alpha};
use crate::board::{Eval, Square};
use crate::eval::Layers;

impl<K: Layers> Worker<'_, K> {
    /// Adds to what has been `found`, by searching `moves` in order until one scores above
    /// `alpha`. `draft` is their parent's.
    ///
    /// Young brothers wait: the node is split only after some move has failed low, since the
    /// first one usually fails high.
    #[inline(always)]
    pub(super) fn search_moves(
        &mut self,
        mut found: MoveLoop,
        moves: &[ScoredMove],
        alpha: Eval,
        draft: Draft,
    ) -> SearchResult<MoveLoop> {
        let is_shared = self.shared.split_points.threads() > 1;
        for (at, mv) in moves.iter().enumerate() {
            if is_shared
                && !found.refuted.is_empty()
                && at + 1 < moves.len()
                && self.is_worth_splitting(mv, draft)
            {
                return self.split(found, &moves[at..], alpha, draft);
            }
            found.update(mv.square, self.search_move(mv, alpha, draft)?, alpha);
            if found.score > alpha {
                break;
            }
        }
        Ok(found)
    }

    /// As `search_moves`, for the moves after the PV move, which has set `alpha`.
    #[inline(always)]
    pub(super) fn search_other_moves(
        &mut self,
        pv_move: Square,
        moves: &[ScoredMove],
        alpha: Eval,
        draft: Draft,
    ) -> SearchResult<MoveLoop> {
        self.search_moves(
            MoveLoop { refuted: pv_move.bit(), ..MoveLoop::EMPTY },
            moves,
            alpha,
            draft,
        )
    }

    /// Searches one move with a null window. A reduced move (LMR) is searched again at full depth
    /// if it beats `alpha`.
    #[inline(always)]
    pub(super) fn search_move(
        &mut self,
        mv: &ScoredMove,
        alpha: Eval,
        draft: Draft,
    ) -> SearchResult<Eval> {
        if mv.reduction > 0 {
            let depth = draft.depth - 1 - u32::from(mv.reduction);
            let score = -self.midgame(mv.next, opponent_alpha(alpha), depth)?;
            if score <= alpha {
                return Ok(score);
            }
        }
        Ok(-self.null_window_search(mv.next, opponent_alpha(alpha), draft.next())?)
    }

    /// A split costs a fraction of a microsecond, so its moves should take tens of them. The
    /// smallest such nodes are many, and are split only for a thread that is waiting.
    #[inline(always)]
    fn is_worth_splitting(&self, mv: &ScoredMove, draft: Draft) -> bool {
        let to_the_end = draft.next().reaches_end(mv.next);
        let (least, always) = if to_the_end { (14, 18) } else { (5, 9) };
        draft.depth >= always || draft.depth >= least && self.shared.split_points.has_idle_thread()
    }
}
