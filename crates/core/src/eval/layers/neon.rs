//! The layers in NEON. A block is two vectors: the two sides of its products.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::{cast, cast_ref};

use super::interface::Layers;
use crate::board::kernel::Neon;
use crate::eval::blocks::{BLOCKS, Strip};
use crate::eval::parameters::{
    ACTIVATIONS, Accumulator, Activations, Group, HIDDEN, HiddenWeights, LANE_MAX, LANE_ZERO, ONE,
};

impl Layers for Neon {
    type Sums = [[uint8x16_t; 2]; BLOCKS];

    #[inline(always)]
    fn add_strip(self, sums: &mut Self::Sums, strip: Strip, groups: &[Group; 2]) {
        let groups: [[uint8x16_t; 2]; 2] = cast(*groups);
        for (block, [a, b]) in [strip.outer, strip.inner].into_iter().zip(groups) {
            // SAFETY: `self` proves that the CPU has NEON.
            sums[block] = unsafe { [vaddq_u8(sums[block][0], a), vaddq_u8(sums[block][1], b)] };
        }
    }

    #[inline(always)]
    fn activate(self, accumulator: &Accumulator) -> Activations {
        let blocks: Self::Sums = cast(*accumulator);
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe {
            let (zero, top) = (vdupq_n_u8(LANE_ZERO), vdupq_n_u8(LANE_MAX));
            let mut activations = [vdup_n_u8(0); BLOCKS];
            for (activations, [a, b]) in activations.iter_mut().zip(blocks) {
                let (a, b) = (vminq_u8(vqsubq_u8(a, zero), top), vminq_u8(vqsubq_u8(b, zero), top));
                let pairs =
                    vpaddq_u16(vmull_u8(vget_low_u8(a), vget_low_u8(b)), vmull_high_u8(a, b));
                *activations = vrshrn_n_u16::<{ ONE.ilog2() as i32 }>(pairs);
            }
            cast(activations)
        }
    }

    #[inline(always)]
    fn hidden_layer(self, activations: &Activations, weights: &HiddenWeights) -> [i32; HIDDEN] {
        // The activations come as pairs of quads, and each vector of weights is two units by one quad.
        let quads: [[i32; 2]; ACTIVATIONS / 8] = cast(*activations);
        let weights: &[[[int8x8_t; HIDDEN / 2]; 2]; ACTIVATIONS / 8] = cast_ref(weights);
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe {
            // Each vector holds two partial sums for each of two units.
            let mut sums = [vdupq_n_s32(0); HIDDEN / 2];
            for (quads, [first_weights, second_weights]) in quads.iter().zip(weights) {
                let first = vreinterpret_s8_s32(vdup_n_s32(quads[0]));
                let second = vreinterpret_s8_s32(vdup_n_s32(quads[1]));
                for at in 0..HIDDEN / 2 {
                    let pairs =
                        vmlal_s8(vmull_s8(first, first_weights[at]), second, second_weights[at]);
                    sums[at] = vpadalq_s16(sums[at], pairs);
                }
            }
            let mut units = [vdupq_n_s32(0); HIDDEN / 4];
            for (at, units) in units.iter_mut().enumerate() {
                *units = vpaddq_s32(sums[2 * at], sums[2 * at + 1]);
            }
            cast(units)
        }
    }

    #[inline(always)]
    fn dot_product(self, activations: &Activations, weights: &[i8; ACTIVATIONS]) -> i32 {
        let [activations, weights]: [[int8x16_t; 8]; 2] = [cast(*activations), cast(*weights)];
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe {
            let mut sums = vdupq_n_s32(0);
            for (a, b) in activations.into_iter().zip(weights) {
                let low = vmull_s8(vget_low_s8(a), vget_low_s8(b));
                sums = vpadalq_s16(sums, vmlal_high_s8(low, a, b));
            }
            vaddvq_s32(sums)
        }
    }
}
