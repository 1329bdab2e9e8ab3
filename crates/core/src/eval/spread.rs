//! How far a shallow search tends to be from a deeper one.

use bytemuck::{Pod, Zeroable};

use crate::board::Eval;

/// A model of the evaluation's error, fitted to one set of weights.
///
/// A position holds some doubt, which depends on its empties. Each ply of search resolves part of
/// what is left, and two searches differ by the part that the deeper one resolves alone.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Spread {
    /// The doubt, in discs, at 0, 4, … 64 empties.
    pub doubt: [f32; 17],
    /// The depth that resolves half the variance, far from the end.
    pub half_depth: f32,
    /// The share of the variance left that is mere noise, which differs between any two depths.
    pub noise: f32,
}

impl Spread {
    /// A cautious guess, for weights that have not been calibrated.
    pub const GUESS: Spread = Spread { doubt: [6.0; 17], half_depth: 6.0, noise: 0.1 };

    /// Whether every margin that it gives is a number, and not a negative one.
    pub(super) fn is_sound(&self) -> bool {
        self.doubt.iter().all(|doubt| (0.0..=128.0).contains(doubt))
            && (0.5..=64.0).contains(&self.half_depth)
            && (0.0..=1.0).contains(&self.noise)
    }

    /// The standard deviation of the difference between searches to two depths.
    #[inline(always)]
    pub fn between(&self, empties: u32, shallow: u32, deep: u32) -> Eval {
        let knot = (empties as usize / 4).min(15);
        let (low, high) = (self.doubt[knot], self.doubt[knot + 1]);
        let doubt = low + (high - low) * (empties % 4) as f32 / 4.0;
        let discs = doubt * self.share(empties, shallow, deep);
        Eval::from_units(((discs * Eval::UNITS_PER_DISC as f32) as i16).into())
    }

    /// The same deviation, as a share of the doubt.
    #[inline(always)]
    pub fn share(&self, empties: u32, shallow: u32, deep: u32) -> f32 {
        let left = |depth: u32| {
            let unseen = empties.saturating_sub(depth) as f32;
            unseen * self.half_depth / (empties as f32 * (self.half_depth + depth as f32))
        };
        (left(shallow) - left(deep) * (1.0 - self.noise)).sqrt()
    }
}
