//! The AVX-512 kernel, for Ice Lake, Zen 4 and later.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::avx2::Avx2;
use super::avx512_lanes::{EightLanes, flips_of_each};
use super::interface::{Kernel, Sealed, TargetFeatures};
use super::rays::rays;
use crate::board::bitboard::Bitboard;
use crate::board::relative_board::Board;
use crate::board::square::Square;

/// Proof that the CPU has AVX-512, with its byte permutations, byte dot products, vector bit counts and GFNI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub(super) fn detect() -> Option<Avx512> {
        let found = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vpopcntdq")
            && is_x86_feature_detected!("gfni");
        Avx2::detect().filter(|_| found).map(Avx512)
    }

    #[inline(always)]
    pub(crate) fn narrower(self) -> Avx2 {
        self.0
    }
}

impl Sealed for Avx512 {}

impl Kernel for Avx512 {
    const FEATURES: TargetFeatures = TargetFeatures::Avx512;
    type Lanes = EightLanes;

    #[inline(always)]
    fn add_indexes<const N: usize>(self, sum: &mut [u16; N], part: &[u16; N]) {
        self.narrower().add_indexes(sum, part);
    }

    /// The compiler fuses the logic of the AVX2 code into three-input instructions.
    #[inline(always)]
    fn moves(self, board: Board) -> Bitboard {
        self.0.moves(board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        let rays = rays(square);
        // SAFETY: `self` proves that the CPU has AVX-512 F, CD and VL.
        self.0.union(unsafe {
            let mover = _mm256_set1_epi64x(board.mover.0 as i64);
            let opponent = _mm256_set1_epi64x(board.opponent.0 as i64);
            let ones = _mm256_set1_epi64x(-1);

            // Downwards, counting zeros finds the square that ends the run, or else h8, which `ray` masks off.
            let ray: __m256i = cast(rays.down);
            let stops = _mm256_andnot_si256(opponent, ray);
            let end = _mm256_rorv_epi64(_mm256_set1_epi64x(i64::MIN), _mm256_lzcnt_epi64(stops));
            let anchor = _mm256_and_si256(end, _mm256_and_si256(mover, ray));
            let above = _mm256_sub_epi64(_mm256_setzero_si256(), anchor);
            let down = _mm256_and_si256(above, _mm256_and_si256(opponent, ray));

            // Upwards, subtracting one marks every bit as far as the first that ends the run.
            let ray: __m256i = cast(rays.up);
            let stops = _mm256_andnot_si256(opponent, ray);
            let reach =
                _mm256_and_si256(_mm256_xor_si256(stops, _mm256_add_epi64(stops, ones)), ray);
            let anchored = _mm256_test_epi64_mask(reach, mover);
            // 0xf8 is `down | reach & opponent`.
            _mm256_mask_ternarylogic_epi64::<0xf8>(down, anchored, reach, opponent)
        })
    }

    #[inline(always)]
    fn flips_of_each(self, board: Board, moves: &mut Bitboard) -> [EightLanes; 2] {
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { flips_of_each(board, moves) }
    }

    #[inline(always)]
    fn prefetch<T>(self, address: *const T) {
        self.0.prefetch(address);
    }
}
