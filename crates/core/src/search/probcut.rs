//! Multi-ProbCut: ending a search early, when a cheaper look leaves little doubt of its answer.

use super::control::Searched;
use super::worker::Worker;
use crate::board::{Board, Eval};
use crate::eval::Layers;

/// A prediction of a `deep` search from a `shallow` one, or from the evaluation alone at 0.
#[derive(Clone, Copy)]
pub(super) struct Forecast {
    pub(super) shallow: u32,
    pub(super) deep: u32,
    /// How far beyond the bound the prediction must lie, in hundredths of its usual error.
    pub(super) caution: i32,
    /// The same for the evaluation, whose errors have longer tails than a search's.
    pub(super) standing_caution: i32,
}

impl<K: Layers> Worker<'_, K> {
    #[inline(always)]
    fn margin(&self, empties: u32, alpha: Eval, forecast: Forecast) -> Eval {
        let Forecast { shallow, deep, caution, .. } = forecast;
        let margin = self.shared.network.spread.between(empties, shallow, deep).percent(caution);
        // Errors grow with the size of the score, to about double at a wipe-out.
        margin.percent(100 + 100 * alpha.units().abs() / Eval::MAX.units())
    }

    /// How far from `alpha` an evaluation must be to stand in for a search.
    #[inline(always)]
    pub(super) fn standing_margin(&self, empties: u32, alpha: Eval, forecast: Forecast) -> Eval {
        self.margin(
            empties,
            alpha,
            Forecast { shallow: 0, caution: forecast.standing_caution, ..forecast },
        )
    }

    /// The likely answer to whether the score is above `alpha`, if it is likely enough.
    #[inline(always)]
    pub(super) fn prob_cut(
        &mut self,
        board: Board,
        alpha: Eval,
        forecast: Forecast,
    ) -> Searched<Option<Eval>> {
        let (empties, standing) = (board.empties().len() as u32, self.evaluate(board));
        let cut = beyond(standing, alpha, self.standing_margin(empties, alpha, forecast));
        if cut.is_some() || forecast.shallow == 0 {
            return Ok(cut);
        }
        // Only the side that the evaluation favours is worth testing.
        let margin = self.margin(empties, alpha, forecast);
        let (bound, answer) = match standing > alpha {
            true => (alpha + margin, alpha + Eval::UNIT),
            false => (alpha - margin, alpha),
        };
        let holds = bound.abs() < Eval::MAX
            && (self.midgame(board, bound, forecast.shallow)? > bound) == (standing > alpha);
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
