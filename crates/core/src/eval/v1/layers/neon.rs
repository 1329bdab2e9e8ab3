//! The layers in NEON.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::{cast, cast_ref};

use super::interface::{LANE_MAX, LaneBias, V1Layers, for_each_symmetry, source};
use crate::board::kernel::Neon;
use crate::eval::v1::features::V1Features;
use crate::eval::v1::parameters::V1Rows;
use crate::eval::v1::parameters::{HIDDEN, LANES, V1Head, V1Row};
use crate::eval::v1::shapes::SLOTS;

impl V1Layers for Neon {
    #[inline(always)]
    fn accumulate(self, rows: &V1Rows, features: &V1Features, bias: &LaneBias) -> [u8; LANES] {
        let [mut even, mut odd]: [[int16x8_t; 8]; 2] = cast(*bias);
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe {
            for_each_symmetry!(SYMMETRY => {
                let mut sum = cast::<V1Row, [int8x16_t; 8]>(rows.0[features.row(SYMMETRY, 0)]);
                for slot in 1..SLOTS {
                    let row = cast::<V1Row, [int8x16_t; 8]>(rows.0[features.row(SYMMETRY, slot)]);
                    for group in 0..8 {
                        sum[group] = vqaddq_s8(sum[group], row[group]);
                    }
                }
                for group in 0..8 {
                    let moved = vreinterpretq_s16_s8(sum[source(SYMMETRY, group)]);
                    even[group] = vsraq_n_s16::<8>(even[group], vshlq_n_s16::<8>(moved));
                    odd[group] = vsraq_n_s16::<8>(odd[group], moved);
                }
            });
            let (zero, top) = (vdupq_n_s16(0), vdupq_n_s16(LANE_MAX));
            for group in 0..8 {
                let plain = vminq_s16(vmaxq_s16(even[group], zero), top);
                let root = vminq_s16(vmaxq_s16(odd[group], zero), top);
                even[group] = vsliq_n_s16::<8>(plain, vshrq_n_s16::<7>(vmulq_s16(root, root)));
            }
        }
        cast(even)
    }

    #[inline(always)]
    fn hidden(self, lanes: &[u8; LANES], head: &V1Head) -> [i32; HIDDEN] {
        let quads: [[i32; 2]; LANES / 8] = cast(*lanes);
        let weights: &[[[int8x8_t; HIDDEN / 2]; 2]; LANES / 8] = cast_ref(&head.hidden);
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
}
