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
        cast(self.byte_products::<{ LANES / 8 }, { HIDDEN / 2 }, { HIDDEN / 4 }>(
            cast(*lanes),
            cast_ref(&head.hidden),
        ))
    }
}
