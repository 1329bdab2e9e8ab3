//! The layers in WebAssembly's 128-bit vectors. A block is two vectors: the two sides of its products.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::interface::Layers;
use crate::board::kernel::Simd128;
use crate::eval::blocks::{BLOCKS, Strip};
use crate::eval::parameters::{
    ACTIVATIONS, Accumulator, Activations, Group, HIDDEN, HiddenWeights, LANE_MAX, LANE_ZERO, ONE,
};

impl Layers for Simd128 {
    type Sums = [[v128; 2]; BLOCKS];

    #[inline(always)]
    fn add_strip(self, sums: &mut Self::Sums, strip: Strip, groups: &[Group; 2]) {
        let groups: [[v128; 2]; 2] = cast(*groups);
        for (block, [a, b]) in [strip.outer, strip.inner].into_iter().zip(groups) {
            sums[block] = [u8x16_add(sums[block][0], a), u8x16_add(sums[block][1], b)];
        }
    }

    #[inline(always)]
    fn activate(self, accumulator: &Accumulator) -> Activations {
        let activations = |sides: [v128; 2]| {
            let [a, b] = sides.map(|side| {
                u8x16_min(u8x16_sub_sat(side, u8x16_splat(LANE_ZERO)), u8x16_splat(LANE_MAX))
            });
            let even = i16x8_mul(v128_and(a, u16x8_splat(0xff)), v128_and(b, u16x8_splat(0xff)));
            let sums = i16x8_add(even, i16x8_mul(u16x8_shr(a, 8), u16x8_shr(b, 8)));
            u16x8_shr(i16x8_add(sums, i16x8_splat(ONE as i16 / 2)), ONE.ilog2())
        };
        let pairs: [[[v128; 2]; 2]; BLOCKS / 2] = cast(*accumulator);
        cast(
            pairs
                .map(|[first, second]| u8x16_narrow_i16x8(activations(first), activations(second))),
        )
    }

    #[inline(always)]
    fn hidden_layer(self, activations: &Activations, weights: &HiddenWeights) -> [i32; HIDDEN] {
        // There is no dot product of bytes. A weight is read as the high byte of 16 bits, which
        // needs no sign extension, so the sums come out 256 times too large.
        let mut sums = [i32x4_splat(0); HIDDEN / 4];
        for (&quad, &weights) in activations.as_chunks().0.iter().zip(weights) {
            let quad = u32x4_splat(u32::from_le_bytes(quad));
            let (even, odd) = (v128_and(quad, u16x8_splat(0xff)), u16x8_shr(quad, 8));
            for (sum, weights) in sums.iter_mut().zip(cast::<_, [v128; HIDDEN / 4]>(weights)) {
                let low = i32x4_dot_i16x8(i16x8_shl(weights, 8), even);
                let high = i32x4_dot_i16x8(v128_and(weights, u16x8_splat(0xff00)), odd);
                *sum = i32x4_add(*sum, i32x4_add(low, high));
            }
        }
        cast(sums.map(|sum| i32x4_shr(sum, 8)))
    }

    #[inline(always)]
    fn dot_product(self, activations: &Activations, weights: &[i8; ACTIVATIONS]) -> i32 {
        let [activations, weights]: [[v128; 8]; 2] = [cast(*activations), cast(*weights)];
        let mut sums = i32x4_splat(0);
        for (a, b) in activations.into_iter().zip(weights) {
            let pairs = i16x8_add(i16x8_extmul_low_i8x16(a, b), i16x8_extmul_high_i8x16(a, b));
            sums = i32x4_add(sums, i32x4_extadd_pairwise_i16x8(pairs));
        }
        cast::<_, [i32; 4]>(sums).into_iter().sum()
    }
}
