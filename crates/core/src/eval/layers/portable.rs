//! The layers in plain code.

use super::interface::Layers;
use crate::board::kernel::Portable;
use crate::eval::blocks::Strip;
use crate::eval::parameters::{
    ACTIVATIONS, Accumulator, Activations, BLOCK_LANES, Group, HIDDEN, HiddenWeights, LANE_MAX,
    LANE_ZERO, ONE,
};

impl Layers for Portable {
    type Sums = Accumulator;

    /// Inlined for every pattern, these loops are unrolled into bytes, and never vectorised.
    #[inline(never)]
    fn add_strip(self, sums: &mut Accumulator, strip: Strip, groups: &[Group; 2]) {
        for (block, group) in [strip.outer, strip.inner].into_iter().zip(groups) {
            for (sum, &lane) in sums[block].iter_mut().zip(group) {
                *sum = sum.wrapping_add_signed(lane);
            }
        }
    }

    fn activate(self, accumulator: &Accumulator) -> Activations {
        bytemuck::cast(accumulator.map(|block| {
            let clipped = block.map(|lane| i16::from(lane.saturating_sub(LANE_ZERO).min(LANE_MAX)));
            let product = |at: usize| clipped[at] * clipped[BLOCK_LANES / 2 + at];
            std::array::from_fn::<u8, { BLOCK_LANES / 4 }, _>(|at| {
                ((product(2 * at) + product(2 * at + 1) + ONE as i16 / 2) >> ONE.ilog2()) as u8
            })
        }))
    }

    fn hidden_layer(self, activations: &Activations, weights: &HiddenWeights) -> [i32; HIDDEN] {
        dense_layer(activations, weights)
    }

    fn dot_product(self, activations: &Activations, weights: &[i8; ACTIVATIONS]) -> i32 {
        activations.iter().zip(weights).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
    }
}

/// For each unit, the sum of `activations * weights`. The weights lie by four activations, then by unit.
pub(in crate::eval) fn dense_layer<const UNITS: usize>(
    activations: &Activations,
    weights: &[[[i8; 4]; UNITS]; ACTIVATIONS / 4],
) -> [i32; UNITS] {
    // Reducing each unit's four products only at the end lets the compiler use vectors.
    let mut sums = [[0_i32; 4]; UNITS];
    for (quad, weights) in activations.as_chunks::<4>().0.iter().zip(weights) {
        for (sums, weights) in sums.iter_mut().zip(weights) {
            for at in 0..4 {
                sums[at] += i32::from(i16::from(quad[at]) * i16::from(weights[at]));
            }
        }
    }
    sums.map(|sums| sums.iter().sum())
}
