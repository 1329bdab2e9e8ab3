//! The AVX2 kernel: one 64-bit lane for each of the four lines through a square.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::avx2_lanes::{FourLanes, flips_of_each};
use super::interface::{Kernel, Sealed, TargetFeatures};
use super::rays::rays;
use crate::board::bitboard::Bitboard;
use crate::board::bitboard::INNER_COLUMNS;
use crate::board::relative_board::Board;
use crate::board::square::Square;

/// Proof that the CPU has AVX2 and the bit instructions that came with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Avx2> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        found.then_some(Avx2(()))
    }

    /// The union of the four lanes.
    #[inline(always)]
    pub(super) fn union(self, lanes: __m256i) -> Bitboard {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            let halves =
                _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
            Bitboard(
                _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as u64
            )
        }
    }
}

const STEPS: [u64; 4] = [1, 8, 9, 7];

impl Sealed for Avx2 {}

impl Kernel for Avx2 {
    const FEATURES: TargetFeatures = TargetFeatures::Avx2;
    type Lanes = FourLanes;

    #[inline(always)]
    fn moves(self, board: Board) -> Bitboard {
        // SAFETY: `self` proves that the CPU has AVX2.
        let ends = unsafe {
            let step: __m256i = cast(STEPS);
            let stride = _mm256_add_epi64(step, step);
            let mover = _mm256_set1_epi64x(board.mover.0 as i64);
            let passable = _mm256_and_si256(
                _mm256_set1_epi64x(board.opponent.0 as i64),
                cast([INNER_COLUMNS, u64::MAX, INNER_COLUMNS, INNER_COLUMNS]),
            );
            let mut up = _mm256_and_si256(passable, _mm256_sllv_epi64(mover, step));
            let mut down = _mm256_and_si256(passable, _mm256_srlv_epi64(mover, step));
            up = _mm256_or_si256(up, _mm256_and_si256(passable, _mm256_sllv_epi64(up, step)));
            down = _mm256_or_si256(down, _mm256_and_si256(passable, _mm256_srlv_epi64(down, step)));
            let pairs_up = _mm256_and_si256(passable, _mm256_sllv_epi64(passable, step));
            let pairs_down = _mm256_srlv_epi64(pairs_up, step);
            for _ in 0..2 {
                up = _mm256_or_si256(up, _mm256_and_si256(pairs_up, _mm256_sllv_epi64(up, stride)));
                let further = _mm256_and_si256(pairs_down, _mm256_srlv_epi64(down, stride));
                down = _mm256_or_si256(down, further);
            }
            _mm256_or_si256(_mm256_sllv_epi64(up, step), _mm256_srlv_epi64(down, step))
        };
        self.union(ends) & board.empties()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        let rays = rays(square);
        // SAFETY: `self` proves that the CPU has AVX2.
        self.union(unsafe {
            let mover = _mm256_set1_epi64x(board.mover.0 as i64);
            let opponent = _mm256_set1_epi64x(board.opponent.0 as i64);

            // Upwards, subtracting one marks every bit as far as the first that ends the run.
            let ray: __m256i = cast(rays.up);
            let stops = _mm256_andnot_si256(opponent, ray);
            let below = _mm256_add_epi64(stops, _mm256_set1_epi64x(-1));
            let reach = _mm256_and_si256(_mm256_xor_si256(stops, below), ray);
            let run = _mm256_andnot_si256(mover, reach);
            let up = _mm256_andnot_si256(_mm256_cmpeq_epi64(run, reach), run);

            // Downwards, the mover's nearest disc hides all beyond it. The run is sound if that
            // disc is nearer, so higher, than any empty square that is left.
            let ray: __m256i = cast(rays.down);
            let anchors = _mm256_and_si256(mover, ray);
            let (mut hidden, mut stride) = (anchors, cast(STEPS));
            for _ in 0..3 {
                hidden = _mm256_or_si256(hidden, _mm256_srlv_epi64(hidden, stride));
                stride = _mm256_add_epi64(stride, stride);
            }
            let run = _mm256_andnot_si256(hidden, ray);
            let sound = _mm256_cmpgt_epi64(anchors, _mm256_andnot_si256(opponent, run));
            _mm256_or_si256(up, _mm256_and_si256(run, sound))
        })
    }

    #[inline(always)]
    fn add_indexes<const N: usize>(self, sum: &mut [u16; N], part: &[u16; N]) {
        let ((wide, narrow), (wide_part, narrow_part)) =
            (sum.as_chunks_mut::<16>(), part.as_chunks::<16>());
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            for (sum, &part) in wide.iter_mut().zip(wide_part) {
                *sum = cast(_mm256_add_epi16(cast(*sum), cast(part)));
            }
            if let (Some(sum), Some(&part)) =
                (narrow.first_chunk_mut::<8>(), narrow_part.first_chunk::<8>())
            {
                *sum = cast(_mm_add_epi16(cast(*sum), cast(part)));
            }
        }
    }

    #[inline(always)]
    fn flips_of_each(self, board: Board, moves: &mut Bitboard) -> [FourLanes; 2] {
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { flips_of_each(board, moves) }
    }

    #[inline(always)]
    fn prefetch<T>(self, address: *const T) {
        // SAFETY: a prefetch never faults, and every x86-64 CPU has it.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }
}
