//! ProbCut's sigma: how far a shallow search tends to be from a deeper one.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};

use crate::board::Eval;

/// The error of searches, fitted to one set of weights by `antumbra train calibrate`.
///
/// With `e` empties, a search to depth `d` leaves this share of the static evaluation's variance:
///
/// ```text
/// left(d) = (e - d) / e * half_depth / (half_depth + d)
/// sigma(shallow, deep) = static_sigma(e) * sqrt(left(shallow) - left(deep) * (1 - noise))
/// ```
///
/// A position's own sigma is that times its [`Uncertainty`](super::Uncertainty).
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ProbCutModel {
    /// The standard error of the static evaluation, in discs, at 0, 4, … 64 empties and an
    /// uncertainty of 1.
    pub static_sigma: [f32; 17],
    /// The depth that halves the variance, far from the end.
    pub half_depth: f32,
    /// The share of the remaining variance that is independent between any two depths.
    pub noise: f32,
}

impl ProbCutModel {
    /// A cautious guess, for weights that have not been calibrated.
    pub const UNCALIBRATED: ProbCutModel =
        ProbCutModel { static_sigma: [6.0; 17], half_depth: 6.0, noise: 0.1 };

    /// Whether every margin that it gives is a number, and not a negative one.
    pub(super) fn is_sound(&self) -> bool {
        self.static_sigma.iter().all(|static_sigma| (0.0..=128.0).contains(static_sigma))
            && (0.5..=64.0).contains(&self.half_depth)
            && (0.0..=1.0).contains(&self.noise)
    }

    /// The standard deviation of the difference between searches to two depths.
    pub fn sigma(&self, empties: u32, shallow: u32, deep: u32) -> Eval {
        let knot = (empties as usize / 4).min(15);
        let (low, high) = (self.static_sigma[knot], self.static_sigma[knot + 1]);
        let static_sigma = low + (high - low) * (empties % 4) as f32 / 4.0;
        let discs = static_sigma * self.sigma_ratio(empties, shallow, deep);
        Eval::from_units(((discs * Eval::UNITS_PER_DISC as f32) as i16).into())
    }

    /// `sigma / static_sigma`.
    pub fn sigma_ratio(&self, empties: u32, shallow: u32, deep: u32) -> f32 {
        let left = |depth: u32| {
            let unseen = empties.saturating_sub(depth) as f32;
            unseen * self.half_depth / (empties as f32 * (self.half_depth + depth as f32))
        };
        (left(shallow) - left(deep) * (1.0 - self.noise)).sqrt()
    }
}

/// A [`ProbCutModel`] for the search, with a table of the sigmas that every node needs.
pub(crate) struct Sigmas {
    pub(super) model: ProbCutModel,
    /// Those of the static evaluation, by empties and then by depth.
    table: [[i16; 64]; 64],
}

impl Sigmas {
    pub(super) fn new(model: ProbCutModel) -> Sigmas {
        let sigma = |empties, depth| model.sigma(empties as u32, 0, depth as u32).units() as i16;
        Sigmas { model, table: from_fn(|empties| from_fn(|depth| sigma(empties, depth))) }
    }

    /// As [`ProbCutModel::sigma`], for a position with a move.
    #[inline(always)]
    pub(crate) fn get(&self, empties: u32, shallow: u32, deep: u32) -> Eval {
        match shallow {
            0 => Eval::from_units(self.table[empties as usize % 64][deep as usize % 64].into()),
            _ => self.model.sigma(empties, shallow, deep),
        }
    }
}
