//! The layers in plain code.

use super::interface::Layers;
use crate::board::kernel::Portable;
use crate::eval::parameters::{
    ACTIVATIONS, Accumulator, BLOCK_LANES, Group, HIDDEN, HiddenWeights, LANE_MAX, ONE,
};

impl Layers for Portable {
    type Accumulator = Accumulator;

    #[inline(always)]
    fn add_group(self, sums: &mut Accumulator, block: usize, group: &Group) {
        for (sum, &lane) in sums[block].iter_mut().zip(group) {
            *sum = sum.saturating_add(lane);
        }
    }

    fn activate(self, accumulator: &Accumulator) -> [u8; ACTIVATIONS] {
        bytemuck::cast(accumulator.map(|block| {
            let clipped = block.map(|lane| i16::from(lane.clamp(0, LANE_MAX)));
            let product = |at: usize| clipped[at] * clipped[BLOCK_LANES / 2 + at];
            std::array::from_fn::<u8, { BLOCK_LANES / 4 }, _>(|at| {
                ((product(2 * at) + product(2 * at + 1) + ONE as i16 / 2) >> ONE.ilog2()) as u8
            })
        }))
    }

    fn hidden_layer(
        self,
        activations: &[u8; ACTIVATIONS],
        weights: &HiddenWeights,
    ) -> [i32; HIDDEN] {
        // Reducing each unit's four products only at the end lets the compiler use vectors.
        let mut sums = [[0_i32; 4]; HIDDEN];
        for (quad, weights) in activations.as_chunks::<4>().0.iter().zip(weights) {
            for (sums, weights) in sums.iter_mut().zip(weights) {
                for at in 0..4 {
                    sums[at] += i32::from(i16::from(quad[at]) * i16::from(weights[at]));
                }
            }
        }
        sums.map(|sums| sums.iter().sum())
    }
}
