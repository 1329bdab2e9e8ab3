//! The layers in AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::interface::{LANE_MAX, LaneBias, V1Layers, for_each_symmetry, source};
use crate::board::kernel::Avx2;
use crate::eval::v1::features::V1Features;
use crate::eval::v1::parameters::V1Rows;
use crate::eval::v1::parameters::{HIDDEN, LANES, V1Head, V1Row};
use crate::eval::v1::shapes::SLOTS;

impl V1Layers for Avx2 {
    #[inline(always)]
    fn accumulate(self, rows: &V1Rows, features: &V1Features, bias: &LaneBias) -> [u8; LANES] {
        let [mut even, mut odd]: [[__m256i; 4]; 2] = cast(*bias);
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            for_each_symmetry!(SYMMETRY => {
                let mut sum = cast::<V1Row, [__m256i; 4]>(rows.0[features.row(SYMMETRY, 0)]);
                for slot in 1..SLOTS {
                    let row = cast::<V1Row, [__m256i; 4]>(rows.0[features.row(SYMMETRY, slot)]);
                    for pair in 0..4 {
                        sum[pair] = _mm256_adds_epi8(sum[pair], row[pair]);
                    }
                }
                // A symmetry keeps each pair of groups together, though it may swap the two.
                for pair in 0..4 {
                    let from = source(SYMMETRY, 2 * pair);
                    let moved = match from % 2 {
                        0 => sum[from / 2],
                        _ => _mm256_permute4x64_epi64::<0b01_00_11_10>(sum[from / 2]),
                    };
                    let low = _mm256_maddubs_epi16(_mm256_set1_epi16(1), moved);
                    even[pair] = _mm256_add_epi16(even[pair], low);
                    odd[pair] = _mm256_add_epi16(odd[pair], _mm256_srai_epi16::<8>(moved));
                }
            });
            let (zero, top) = (_mm256_setzero_si256(), _mm256_set1_epi16(LANE_MAX));
            for pair in 0..4 {
                let plain = _mm256_min_epi16(_mm256_max_epi16(even[pair], zero), top);
                let root = _mm256_min_epi16(_mm256_max_epi16(odd[pair], zero), top);
                let squared = _mm256_srli_epi16::<7>(_mm256_mullo_epi16(root, root));
                even[pair] = _mm256_or_si256(plain, _mm256_slli_epi16::<8>(squared));
            }
        }
        cast(even)
    }

    #[inline(always)]
    fn hidden(self, lanes: &[u8; LANES], head: &V1Head) -> [i32; HIDDEN] {
        // Read from memory, a broadcast costs no shuffle.
        let quads: [i32; LANES / 4] = cast(*lanes);
        let quads = std::hint::black_box(&quads);
        let weights: &[[__m256i; 4]; LANES / 4] = cast_ref(&head.hidden);
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            let mut sums = [_mm256_setzero_si256(); 4];
            for (&quad, weights) in quads.iter().zip(weights) {
                let quad = _mm256_set1_epi32(quad);
                for (sum, &weights) in sums.iter_mut().zip(weights) {
                    let pairs = _mm256_maddubs_epi16(quad, weights);
                    *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
                }
            }
            cast(sums)
        }
    }
}
