//! The layers in AVX-512, with VNNI. A strip is one vector, and each has a register of its own.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::avx512_features;
use super::interface::Layers;
use crate::board::kernel::Avx512;
use crate::board::{Bitboard, Board};
use crate::eval::blocks::{BLOCKS, Strip};
use crate::eval::features::{Features, Indexer};
use crate::eval::parameters::{
    ACTIVATIONS, Accumulator, Activations, Group, HIDDEN, HiddenWeights, LANE_MAX, LANE_ZERO, ONE,
};

const QUADRANTS: usize = BLOCKS / 4;

impl Layers for Avx512 {
    #[inline(always)]
    fn as_avx512(self) -> Option<Avx512> {
        Some(self)
    }

    /// The strips that run across, which lie as in an [`Accumulator`], and then those that run down.
    type Sums = [[__m512i; BLOCKS / 2]; 2];

    #[inline(always)]
    fn features(self, _: &Indexer, board: Board, moves: Bitboard, replies: Bitboard) -> Features {
        avx512_features::features(self, board, moves, replies)
    }

    #[inline(always)]
    fn begin_sums(self, bias: &Accumulator) -> Self::Sums {
        [cast(*bias), bytemuck::Zeroable::zeroed()]
    }

    #[inline(always)]
    fn add_strip(self, sums: &mut Self::Sums, strip: Strip, groups: &[Group; 2]) {
        let sum = match strip.inner - strip.outer {
            1 => &mut sums[0][strip.outer / 2],
            _ => &mut sums[1][strip.outer / 2 + strip.outer % 2],
        };
        // SAFETY: `self` proves that the CPU has AVX-512 BW.
        *sum = unsafe { _mm512_add_epi8(*sum, cast(*groups)) };
    }

    #[inline(always)]
    fn finish_sums(self, sums: Self::Sums) -> Accumulator {
        let [mut across, down]: [[[__m512i; 2]; QUADRANTS]; 2] = cast(sums);
        for ([first, second], [left, right]) in across.iter_mut().zip(down) {
            // SAFETY: `self` proves that the CPU has AVX-512 F and BW.
            unsafe {
                *first = _mm512_add_epi8(*first, _mm512_shuffle_i64x2::<0x44>(left, right));
                *second = _mm512_add_epi8(*second, _mm512_shuffle_i64x2::<0xee>(left, right));
            }
        }
        cast(across)
    }

    #[inline(always)]
    fn activate(self, accumulator: &Accumulator) -> Activations {
        let [a, b, c, d]: [[__m512i; 2]; QUADRANTS] = cast(*accumulator);
        // SAFETY: `self` proves that the CPU has AVX-512 F and BW.
        unsafe {
            // Packing interleaves its arguments, eight bytes at a time.
            let order = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);
            let top = _mm512_packus_epi16(products(self, a), products(self, b));
            let bottom = _mm512_packus_epi16(products(self, c), products(self, d));
            cast([_mm512_permutexvar_epi64(order, top), _mm512_permutexvar_epi64(order, bottom)])
        }
    }

    #[inline(always)]
    fn hidden_layer(self, activations: &Activations, weights: &HiddenWeights) -> [i32; HIDDEN] {
        let quads = activations.as_chunks::<4>().0;
        // SAFETY: `self` proves that the CPU has AVX-512 F and VNNI.
        unsafe {
            // Four chains of sums hide the latency of the dot product.
            let mut sums = [_mm512_setzero_si512(); 4];
            for (quads, weights) in quads.as_chunks::<4>().0.iter().zip(weights.as_chunks::<4>().0)
            {
                for chain in 0..4 {
                    let quad = _mm512_set1_epi32(cast(quads[chain]));
                    sums[chain] = _mm512_dpbusd_epi32(sums[chain], quad, cast(weights[chain]));
                }
            }
            let [a, b, c, d] = sums;
            cast(_mm512_add_epi32(_mm512_add_epi32(a, b), _mm512_add_epi32(c, d)))
        }
    }

    #[inline(always)]
    fn dot_product(self, activations: &Activations, weights: &[i8; ACTIVATIONS]) -> i32 {
        let [activations, weights]: [[__m512i; 2]; 2] = [cast(*activations), cast(*weights)];
        // SAFETY: `self` proves that the CPU has AVX-512 F and VNNI.
        unsafe {
            let sums = _mm512_dpbusd_epi32(_mm512_setzero_si512(), activations[0], weights[0]);
            _mm512_reduce_add_epi32(_mm512_dpbusd_epi32(sums, activations[1], weights[1]))
        }
    }
}

/// The activations of a quadrant, in 16 bits.
#[inline(always)]
fn products(_: Avx512, [first, second]: [__m512i; 2]) -> __m512i {
    // SAFETY: the first argument proves that the CPU has AVX-512 F and BW.
    unsafe {
        let (zero, top) = (_mm512_set1_epi8(LANE_ZERO as i8), _mm512_set1_epi8(LANE_MAX as i8));
        let a = _mm512_subs_epu8(_mm512_shuffle_i64x2::<0x88>(first, second), zero);
        let b = _mm512_subs_epu8(_mm512_shuffle_i64x2::<0xdd>(first, second), zero);
        let pairs = _mm512_maddubs_epi16(_mm512_min_epu8(a, top), _mm512_min_epu8(b, top));
        _mm512_mulhrs_epi16(pairs, _mm512_set1_epi16(((1 << 15) / ONE) as i16))
    }
}
