//! Multi-ProbCut: a shallow search predicts a deep one, and cuts it off if the answer is clear.
//!
//! ```text
//! margin = t * sigma(empties, shallow, deep) * uncertainty
//! ```
//!
//! The node fails high if the shallow score is above `alpha + margin`, and fails low if it is at
//! most `alpha - margin`. The static evaluation is tried first, as a search to depth 0. `sigma`
//! comes from [`ProbCutModel`](crate::eval::ProbCutModel), and `uncertainty` from the network.

use super::control::SearchResult;
use super::worker::Worker;
use crate::board::{Board, Eval};
use crate::eval::{Layers, Prediction};

/// A prediction of a `deep` search from a `shallow` one, or from the evaluation alone at 0.
#[derive(Clone, Copy)]
pub(super) struct ProbCutParams {
    pub(super) shallow: u32,
    pub(super) deep: u32,
    /// The margin, in hundredths of sigma.
    pub(super) t: i32,
    /// The same for the static evaluation, whose errors have longer tails than a search's.
    pub(super) static_t: i32,
    /// The shallow search is tried only if the static evaluation clears this many hundredths of its margin.
    pub(super) least_lead: i32,
}

impl<K: Layers> Worker<'_, K> {
    /// How far from alpha an evaluation of uncertainty 1 must be to stand in for a search.
    #[inline(always)]
    pub(super) fn static_probcut_margin(&self, empties: u32, params: ProbCutParams) -> Eval {
        self.shared.network.sigmas.get(empties, 0, params.deep).percent(params.static_t)
    }

    /// The likely answer to whether the score is above `alpha`, if it is likely enough.
    #[inline(always)]
    pub(super) fn probcut(
        &mut self,
        board: Board,
        Prediction { score: static_eval, uncertainty }: Prediction,
        alpha: Eval,
        params: ProbCutParams,
    ) -> SearchResult<Option<Eval>> {
        let empties = board.empties().len() as u32;
        let margin = uncertainty.scale(self.static_probcut_margin(empties, params));
        let cut = beyond(static_eval, alpha, margin);
        if cut.is_some() || params.shallow == 0 {
            return Ok(cut);
        }
        let sigma = self.shared.network.sigmas.get(empties, params.shallow, params.deep);
        let margin = uncertainty.scale(sigma.percent(params.t));
        if (static_eval - alpha).abs() < margin.percent(params.least_lead) {
            return Ok(None);
        }
        // Only the side that the evaluation favours is worth testing.
        let (bound, answer) = match static_eval > alpha {
            true => (alpha + margin, alpha + Eval::UNIT),
            false => (alpha - margin, alpha),
        };
        let holds = bound.abs() < Eval::MAX
            && (self.midgame(board, bound, params.shallow)? > bound) == (static_eval > alpha);
        Ok(holds.then_some(answer))
    }
}

/// A bound on the same side of `alpha` as `score`, if that is further from it than `margin`.
#[inline(always)]
pub(super) fn beyond(score: Eval, alpha: Eval, margin: Eval) -> Option<Eval> {
    if score - margin > alpha {
        Some(score - margin)
    } else {
        (score + margin <= alpha).then_some(score + margin)
    }
}
