//! The layers in AVX-512, with VNNI.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::interface::{LANE_MAX, LaneBias, V1Layers, for_each_symmetry, source};
use crate::board::Symmetry;
use crate::board::kernel::Avx512;
use crate::eval::v1::features::V1Features;
use crate::eval::v1::parameters::V1Rows;
use crate::eval::v1::parameters::{HIDDEN, LANES, V1Head, V1Row};
use crate::eval::v1::shapes::SLOTS;

/// For one half of a row, where each of its 64-bit words comes from.
const fn sources(symmetry: Symmetry, half: usize) -> [u64; 8] {
    let (mut words, mut at) = ([0; 8], 0);
    while at < 8 {
        words[at] = (2 * source(symmetry, 4 * half + at / 2) + at % 2) as u64;
        at += 1;
    }
    words
}

impl V1Layers for Avx512 {
    #[inline(always)]
    fn accumulate(self, rows: &V1Rows, features: &V1Features, bias: &LaneBias) -> [u8; LANES] {
        let [mut even, mut odd]: [[__m512i; 2]; 2] = cast(*bias);
        // SAFETY: `self` proves that the CPU has AVX-512 F and BW.
        unsafe {
            for_each_symmetry!(SYMMETRY => {
                let mut sum = cast::<V1Row, [__m512i; 2]>(rows.0[features.row(SYMMETRY, 0)]);
                for slot in 1..SLOTS {
                    let row = cast::<V1Row, [__m512i; 2]>(rows.0[features.row(SYMMETRY, slot)]);
                    sum = [_mm512_adds_epi8(sum[0], row[0]), _mm512_adds_epi8(sum[1], row[1])];
                }
                let sources: [__m512i; 2] = cast(const { [sources(SYMMETRY, 0), sources(SYMMETRY, 1)] });
                for half in 0..2 {
                    let moved = _mm512_permutex2var_epi64(sum[0], sources[half], sum[1]);
                    let low = _mm512_maddubs_epi16(_mm512_set1_epi16(1), moved);
                    even[half] = _mm512_add_epi16(even[half], low);
                    odd[half] = _mm512_add_epi16(odd[half], _mm512_srai_epi16::<8>(moved));
                }
            });
            let (zero, top) = (_mm512_setzero_si512(), _mm512_set1_epi16(LANE_MAX));
            for half in 0..2 {
                let plain = _mm512_min_epi16(_mm512_max_epi16(even[half], zero), top);
                let root = _mm512_min_epi16(_mm512_max_epi16(odd[half], zero), top);
                // Twice the square has the square over 128 in its high byte.
                let squared = _mm512_mullo_epi16(root, _mm512_add_epi16(root, root));
                even[half] = _mm512_mask_blend_epi8(0xaaaa_aaaa_aaaa_aaaa, plain, squared);
            }
        }
        cast(even)
    }

    #[inline(always)]
    fn hidden(self, lanes: &[u8; LANES], head: &V1Head) -> [i32; HIDDEN] {
        // Read from memory, a broadcast costs no shuffle.
        let quads: [i32; LANES / 4] = cast(*lanes);
        let quads = std::hint::black_box(&quads);
        let weights: &[[__m512i; 2]; LANES / 4] = cast_ref(&head.hidden);
        // SAFETY: `self` proves that the CPU has AVX-512 F and VNNI.
        unsafe {
            // Four chains of sums hide the latency of the dot product.
            let mut sums = [[_mm512_setzero_si512(); 4]; 2];
            for first in (0..LANES / 4).step_by(4) {
                for chain in 0..4 {
                    let quad = _mm512_set1_epi32(quads[first + chain]);
                    for (sums, &weights) in sums.iter_mut().zip(&weights[first + chain]) {
                        sums[chain] = _mm512_dpbusd_epi32(sums[chain], quad, weights);
                    }
                }
            }
            for [a, b, c, d] in &mut sums {
                *a = _mm512_add_epi32(_mm512_add_epi32(*a, *b), _mm512_add_epi32(*c, *d));
            }
            cast([sums[0][0], sums[1][0]])
        }
    }
}
