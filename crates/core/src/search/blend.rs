//! Near the leaves, a node's score is a weighted mean of its search and its static evaluation.
//!
//! The two err differently, and the greatest of several errors is too high, so a blend beats either.

use super::params::SearchParams;
use crate::board::Eval;
use crate::eval::{Prediction, Uncertainty};

const WHOLE: i32 = 64;

#[derive(Clone, Copy)]
pub(super) struct Blend {
    static_eval: Eval,
    /// That of the static evaluation, in 64ths.
    share: i32,
}

impl Blend {
    pub(super) const NONE: Blend = Blend { static_eval: Eval::ZERO, share: 0 };

    /// For a node at a `depth` of 2 or more.
    #[inline(always)]
    pub(super) fn at(params: &SearchParams, depth: u32, static_eval: Eval) -> Blend {
        let share = match depth {
            ..=2 => params.static_share_2(),
            3 | 4 => params.static_share_3(),
            _ => 0,
        };
        Blend { static_eval, share }
    }

    /// For one move of a frontier node. The less uncertain of the two evaluations counts for more.
    #[inline(always)]
    pub(super) fn at_frontier(
        params: &SearchParams,
        parent: Prediction,
        child: Uncertainty,
    ) -> Blend {
        let (child, own) = (i32::from(child.0), i32::from(parent.uncertainty.0));
        let shift = params.frontier_uncertainty_share() * (child - own) / (child + own);
        let share = (params.frontier_static_share() + shift).clamp(0, WHOLE - 4);
        Blend { static_eval: parent.score, share }
    }

    /// The node's score, if its search gives `score`. A wipe-out stays one.
    #[inline(always)]
    pub(super) fn apply(self, score: Eval) -> Eval {
        let sum = score.times(WHOLE - self.share) + self.static_eval.times(self.share);
        if score.abs() < Eval::MAX {
            Eval::from_units(sum.units().div_euclid(WHOLE))
        } else {
            score
        }
    }

    /// The search's own alpha: the greatest score that blends to at most `alpha`.
    #[inline(always)]
    pub(super) fn inner_alpha(self, alpha: Eval) -> Eval {
        if self.share == 0 || !(-Eval::MAX..Eval::MAX).contains(&alpha) {
            return alpha;
        }
        let sum =
            (alpha + Eval::UNIT).times(WHOLE) - Eval::UNIT - self.static_eval.times(self.share);
        Eval::from_units(sum.units().div_euclid(WHOLE - self.share))
            .clamp(-Eval::MAX, Eval::MAX - Eval::UNIT)
    }

    /// The search's own beta: the least score that blends to at least `beta`.
    #[inline(always)]
    pub(super) fn inner_beta(self, beta: Eval) -> Eval {
        self.inner_alpha(beta - Eval::UNIT) + Eval::UNIT
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::board::testing::seeded;

    #[test]
    fn a_score_beats_the_inner_alpha_just_when_its_blend_beats_alpha() {
        let (mut rng, most) = (seeded(3), Eval::MAX.units());
        for _ in 0..2000 {
            let static_eval = Eval::from_units(rng.random_range(1 - most..most));
            let blend = Blend { static_eval, share: rng.random_range(0..WHOLE) };
            let any = Eval::from_units(rng.random_range(-most..most));
            for alpha in [any, -Eval::INFINITY, -Eval::MAX, Eval::MAX - Eval::UNIT, Eval::MAX] {
                let inner = blend.inner_alpha(alpha);
                for score in [inner, inner + Eval::UNIT, -Eval::MAX, Eval::MAX] {
                    assert_eq!(blend.apply(score) > alpha, score > inner, "{alpha:?} {score:?}");
                }
            }
        }
    }
}
