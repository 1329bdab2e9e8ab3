//! What the network says of a position: its static evaluation, and how far off that is likely to be.

use super::parameters::ONE;
use crate::board::Eval;

/// The mean error that the network expects of a static evaluation, in 64ths of [`Uncertainty::DISCS`].
///
/// Every margin of the search grows with it, so a quiet position is cut off sooner than a sharp one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Uncertainty(pub(crate) u8);

impl Uncertainty {
    /// The mean error at an uncertainty of 1.
    pub const DISCS: f32 = 3.0;
    pub const ONE: Uncertainty = Uncertainty(ONE as u8);
    /// No margin shrinks to nothing, whatever the weights.
    const LEAST: i32 = ONE / 8;

    /// From a weighted sum of the activations.
    #[inline(always)]
    pub(super) fn from_sum(sum: i32) -> Uncertainty {
        Uncertainty((sum >> ONE.ilog2()).clamp(Uncertainty::LEAST, u8::MAX.into()) as u8)
    }

    pub fn factor(self) -> f32 {
        f32::from(self.0) / ONE as f32
    }

    /// `sigma * factor`.
    #[inline(always)]
    pub fn scale(self, sigma: Eval) -> Eval {
        Eval::from_units((sigma.units() * i32::from(self.0)) >> ONE.ilog2())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prediction {
    /// The static evaluation.
    pub score: Eval,
    pub uncertainty: Uncertainty,
}

impl Prediction {
    /// For a score that does not come with an uncertainty.
    #[inline(always)]
    pub(super) fn plain(score: Eval) -> Prediction {
        Prediction { score, uncertainty: Uncertainty::ONE }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sigma_is_scaled_by_an_eighth_to_nearly_four() {
        let scaled = [i32::MIN, ONE * ONE / 2, ONE * ONE, i32::MAX]
            .map(|sum| Uncertainty::from_sum(sum).scale(Eval::whole(8)).discs());
        assert_eq!(scaled, [1.0, 4.0, 8.0, 31.875]);
    }
}
