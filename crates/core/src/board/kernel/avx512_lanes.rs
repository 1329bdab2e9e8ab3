//! Eight moves at once, one in each lane of an AVX-512 vector.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::lanes::{Lanes, RAYS, lane_operators};
use crate::board::bitboard::{Bitboard, INNER_COLUMNS};
use crate::board::relative_board::Board;
use crate::board::square::Square;

/// The truth tables of three operands, from which that of any logic on them follows.
const A: i32 = 0xf0;
const B: i32 = 0xcc;
const C: i32 = 0xaa;

#[inline(always)]
fn splat(bits: u64) -> __m512i {
    cast([bits; 8])
}

#[derive(Clone, Copy)]
pub struct EightLanes(__m512i);

lane_operators!(
    EightLanes,
    _mm512_and_si512,
    _mm512_or_si512,
    _mm512_xor_si512,
    _mm512_sll_epi64,
    _mm512_srl_epi64
);

impl Lanes for EightLanes {
    const COUNT: usize = 8;

    #[inline(always)]
    fn wrapping_sub(self, other: EightLanes) -> EightLanes {
        // SAFETY: only an `Avx512` makes such lanes, and it proves that the CPU has their features.
        EightLanes(unsafe { _mm512_sub_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn wrapping_add(self, bits: u64) -> EightLanes {
        self.wrapping_sub(EightLanes(cast([bits.wrapping_neg(); 8])))
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words.as_chunks_mut::<8>().0[0] = cast(self.0);
    }

    #[inline(always)]
    fn any_has_more(self, count: i32) -> bool {
        // SAFETY: only an `Avx512` makes such lanes, and it proves that the CPU has these features.
        unsafe {
            _mm512_cmpgt_epi64_mask(_mm512_popcnt_epi64(self.0), _mm512_set1_epi64(count.into()))
                != 0
        }
    }
}

/// As `Kernel::flips_of_each`.
///
/// # Safety
///
/// The CPU must have the features of `Avx512`.
#[inline(always)]
pub(super) unsafe fn flips_of_each(board: Board, moves: &mut Bitboard) -> [EightLanes; 2] {
    let indexes = const {
        let (mut indexes, mut at) = ([0_u8; 64], 0);
        while at < Square::ALL.len() {
            (indexes[at], at) = (at as u8, at + 1);
        }
        indexes
    };
    // SAFETY: the caller vouches that the CPU has these features.
    unsafe {
        // A lane with no move gets square 64, which shifts every bit away.
        let squares = _mm512_mask_compress_epi8(_mm512_set1_epi8(64), moves.0, cast(indexes));
        let squares = _mm512_cvtepu8_epi64(_mm512_castsi512_si128(squares));
        moves.0 = _pdep_u64(u64::MAX << 8, moves.0);
        let flips = flips_at(splat(board.mover.0), splat(board.opponent.0), squares);
        [EightLanes(_mm512_sllv_epi64(splat(1), squares)), EightLanes(flips)]
    }
}

/// Carries and counts of zeros find the end of each run, in half the steps of a Kogge-Stone fill.
#[inline(always)]
unsafe fn flips_at(mover: __m512i, opponent: __m512i, squares: __m512i) -> __m512i {
    // SAFETY: the caller vouches that the CPU has these features.
    unsafe {
        let inner = _mm512_and_si512(opponent, splat(INNER_COLUMNS));
        let from_h8 = _mm512_xor_si512(squares, splat(63));
        let mut lines = [inner, opponent, inner, inner];
        for (line, upwards) in lines.iter_mut().zip(RAYS) {
            let passable = *line;
            let ray = _mm512_srlv_epi64(splat(upwards.reverse_bits()), from_h8);
            let stops = _mm512_andnot_si512(passable, ray);
            // A rotation needs no test of its range. With no stop it gives h8, which is on no such ray.
            let end = _mm512_rorv_epi64(splat(1 << 63), _mm512_lzcnt_epi64(stops));
            let anchor = _mm512_ternarylogic_epi64::<{ A & B & C }>(end, mover, ray);
            let above = _mm512_sub_epi64(splat(0), anchor);
            let down = _mm512_ternarylogic_epi64::<{ A & B & C }>(above, passable, ray);

            let ray = _mm512_sllv_epi64(splat(upwards), squares);
            let stops = _mm512_andnot_si512(passable, ray);
            let below = _mm512_sub_epi64(stops, splat(1));
            let reach = _mm512_ternarylogic_epi64::<{ (A ^ B) & C }>(stops, below, ray);
            let anchored = _mm512_test_epi64_mask(reach, mover);
            *line =
                _mm512_mask_ternarylogic_epi64::<{ A | B & C }>(down, anchored, reach, passable);
        }
        _mm512_or_si512(_mm512_or_si512(lines[0], lines[1]), _mm512_or_si512(lines[2], lines[3]))
    }
}
