//! The layers in WebAssembly's 128-bit vectors. A block is two vectors: the two sides of its products.

use std::arch::wasm32::*;

use bytemuck::{cast, cast_ref};

use super::interface::Layers;
use crate::board::kernel::Simd128;
use crate::eval::byte_products::byte_products;
use crate::eval::parameters::{
    ACTIVATIONS, Accumulator, Group, HIDDEN, HiddenWeights, LANE_MAX, ONE,
};
use crate::eval::shapes::BLOCKS;

impl Layers for Simd128 {
    type Accumulator = [[v128; 2]; BLOCKS];

    #[inline(always)]
    fn add_group(self, sums: &mut Self::Accumulator, block: usize, group: &Group) {
        let ([a, b], [more_a, more_b]) = (sums[block], cast::<_, [v128; 2]>(*group));
        sums[block] = [i8x16_add_sat(a, more_a), i8x16_add_sat(b, more_b)];
    }

    #[inline(always)]
    fn activate(self, accumulator: &Accumulator) -> [u8; ACTIVATIONS] {
        let activations = |sides: [v128; 2]| {
            let [a, b] =
                sides.map(|side| i8x16_min(i8x16_max(side, i8x16_splat(0)), i8x16_splat(LANE_MAX)));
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
    fn hidden_layer(
        self,
        activations: &[u8; ACTIVATIONS],
        weights: &HiddenWeights,
    ) -> [i32; HIDDEN] {
        cast(byte_products::<{ ACTIVATIONS / 4 }, { HIDDEN / 4 }>(
            cast_ref(activations),
            cast_ref(weights),
        ))
    }
}
