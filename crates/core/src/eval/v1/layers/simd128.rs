//! The layers in WebAssembly's 128-bit vectors.

use std::arch::wasm32::*;

use bytemuck::{cast, cast_ref};

use super::interface::{LANE_MAX, LaneBias, V1Layers, for_each_symmetry, source};
use crate::board::kernel::Simd128;
use crate::eval::byte_products::byte_products;
use crate::eval::v1::features::V1Features;
use crate::eval::v1::parameters::{HIDDEN, LANES, V1Head, V1Row, V1Rows};
use crate::eval::v1::shapes::SLOTS;

impl V1Layers for Simd128 {
    #[inline(always)]
    fn accumulate(self, rows: &V1Rows, features: &V1Features, bias: &LaneBias) -> [u8; LANES] {
        let [mut even, mut odd]: [[v128; 8]; 2] = cast(*bias);
        for_each_symmetry!(SYMMETRY => {
            let mut sum = cast::<V1Row, [v128; 8]>(rows.0[features.row(SYMMETRY, 0)]);
            for slot in 1..SLOTS {
                let row = cast::<V1Row, [v128; 8]>(rows.0[features.row(SYMMETRY, slot)]);
                for group in 0..8 {
                    sum[group] = i8x16_add_sat(sum[group], row[group]);
                }
            }
            for group in 0..8 {
                let moved = sum[source(SYMMETRY, group)];
                even[group] = i16x8_add(even[group], i16x8_shr(i16x8_shl(moved, 8), 8));
                odd[group] = i16x8_add(odd[group], i16x8_shr(moved, 8));
            }
        });
        let clip = |lanes| i16x8_min(i16x8_max(lanes, i16x8_splat(0)), i16x8_splat(LANE_MAX));
        for group in 0..8 {
            let root = clip(odd[group]);
            even[group] =
                v128_or(clip(even[group]), i16x8_shl(i16x8_shr(i16x8_mul(root, root), 7), 8));
        }
        cast(even)
    }

    #[inline(always)]
    fn hidden(self, lanes: &[u8; LANES], head: &V1Head) -> [i32; HIDDEN] {
        cast(byte_products::<{ LANES / 4 }, { HIDDEN / 4 }>(
            cast_ref(lanes),
            cast_ref(&head.hidden),
        ))
    }
}
