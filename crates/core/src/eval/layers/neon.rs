//! The layers in NEON. A block is two vectors: the two sides of its products.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::{cast, cast_ref};

use super::interface::Layers;
use crate::board::kernel::Neon;
use crate::eval::parameters::{
    ACTIVATIONS, Accumulator, Group, HIDDEN, HiddenWeights, LANE_MAX, ONE,
};
use crate::eval::shapes::BLOCKS;

impl Layers for Neon {
    type Accumulator = [[int8x16_t; 2]; BLOCKS];

    #[inline(always)]
    fn add_group(self, sums: &mut Self::Accumulator, block: usize, group: &Group) {
        let ([a, b], [more_a, more_b]) = (sums[block], cast::<_, [int8x16_t; 2]>(*group));
        // SAFETY: `self` proves that the CPU has NEON.
        sums[block] = unsafe { [vqaddq_s8(a, more_a), vqaddq_s8(b, more_b)] };
    }

    #[inline(always)]
    fn activate(self, accumulator: &Accumulator) -> [u8; ACTIVATIONS] {
        let blocks: Self::Accumulator = cast(*accumulator);
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe {
            let (zero, top) = (vdupq_n_s8(0), vdupq_n_s8(LANE_MAX));
            let mut activations = [vdup_n_s8(0); BLOCKS];
            for (activations, [a, b]) in activations.iter_mut().zip(blocks) {
                let (a, b) = (vminq_s8(vmaxq_s8(a, zero), top), vminq_s8(vmaxq_s8(b, zero), top));
                let pairs =
                    vpaddq_s16(vmull_s8(vget_low_s8(a), vget_low_s8(b)), vmull_high_s8(a, b));
                *activations = vrshrn_n_s16::<{ ONE.ilog2() as i32 }>(pairs);
            }
            cast(activations)
        }
    }

    #[inline(always)]
    fn hidden_layer(
        self,
        activations: &[u8; ACTIVATIONS],
        weights: &HiddenWeights,
    ) -> [i32; HIDDEN] {
        cast(self.byte_products::<{ ACTIVATIONS / 8 }, { HIDDEN / 2 }, { HIDDEN / 4 }>(
            cast(*activations),
            cast_ref(weights),
        ))
    }
}

impl Neon {
    /// A dense layer: for each unit, the sum of `activations * weights`. The activations come as
    /// pairs of quads, and each vector of weights is two units by one quad.
    #[inline(always)]
    pub(in crate::eval) fn byte_products<
        const PAIRS: usize,
        const HALF: usize,
        const QUARTER: usize,
    >(
        self,
        quads: [[i32; 2]; PAIRS],
        weights: &[[[int8x8_t; HALF]; 2]; PAIRS],
    ) -> [int32x4_t; QUARTER] {
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe {
            // Each vector holds two partial sums for each of two units.
            let mut sums = [vdupq_n_s32(0); HALF];
            for (quads, [first_weights, second_weights]) in quads.iter().zip(weights) {
                let first = vreinterpret_s8_s32(vdup_n_s32(quads[0]));
                let second = vreinterpret_s8_s32(vdup_n_s32(quads[1]));
                for at in 0..HALF {
                    let pairs =
                        vmlal_s8(vmull_s8(first, first_weights[at]), second, second_weights[at]);
                    sums[at] = vpadalq_s16(sums[at], pairs);
                }
            }
            let mut units = [vdupq_n_s32(0); QUARTER];
            for (at, units) in units.iter_mut().enumerate() {
                *units = vpaddq_s32(sums[2 * at], sums[2 * at + 1]);
            }
            units
        }
    }
}
