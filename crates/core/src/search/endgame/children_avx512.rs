//! What ranks the children of a small ending, for eight at once.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::fastest_first::{move_terms, reply_terms};
use crate::board::Bitboard;
use crate::board::kernel::Avx512;
use crate::eval::ordering_model::{SHAPES, Sides};

/// `stride * cost + lane` by fastest first, or `u16::MAX` in a lane with no move; and the least of them.
#[inline(always)]
pub(super) fn heuristic_ranks(
    _: Avx512,
    [played, replies]: [&[u64; 8]; 2],
    empties: Bitboard,
    stride: u16,
) -> ([u16; 8], u16) {
    let [played, replies]: [__m512i; 2] = cast([*played, *replies]);
    // SAFETY: an `Avx512` proves that the CPU has these features.
    unsafe {
        let mut ranks = _mm512_mask_blend_epi64(
            _mm512_test_epi64_mask(played, played),
            _mm512_set1_epi64(1 << 16),
            cast([0_u64, 1, 2, 3, 4, 5, 6, 7]),
        );
        for (set, weight) in move_terms(empties) {
            let is_in = _mm512_test_epi64_mask(played, cast([set.0; 8]));
            ranks = _mm512_mask_add_epi64(
                ranks,
                is_in,
                ranks,
                _mm512_set1_epi64((stride * weight).into()),
            );
        }
        for (set, weight) in reply_terms(empties) {
            let counts = _mm512_popcnt_epi64(_mm512_and_si512(replies, cast([set.0; 8])));
            let costs = _mm512_mul_epu32(counts, _mm512_set1_epi64((stride * weight).into()));
            ranks = _mm512_add_epi64(ranks, costs);
        }
        let ranks = _mm512_cvtusepi64_epi16(ranks);
        (cast(ranks), _mm_cvtsi128_si32(_mm_minpos_epu16(ranks)) as u16)
    }
}

/// As `ordering_model::patterns`, by shape and then by lane.
#[inline(always)]
pub(super) fn patterns(_: Avx512, children: [[u64; 8]; 3]) -> [[Sides; 8]; SHAPES] {
    let [movers, opponents, replies]: [__m512i; 3] = cast(children);
    // SAFETY: an `Avx512` proves that the CPU has these features.
    unsafe {
        let empties = _mm512_xor_si512(_mm512_or_si512(movers, opponents), cast([u64::MAX; 8]));
        let (low, high) = (_mm512_or_si512(movers, replies), empties);
        // GFNI transposes a board that it takes as a matrix of bits, with the last row first.
        let identity = cast([0x8040_2010_0804_0201_u64; 8]);
        let upside_down = cast([[0x0001_0203_0405_0607_u64, 0x0809_0a0b_0c0d_0e0f]; 4]);
        let low_columns =
            _mm512_gf2p8affine_epi64_epi8::<0>(identity, _mm512_shuffle_epi8(low, upside_down));
        let high_columns =
            _mm512_gf2p8affine_epi64_epi8::<0>(identity, _mm512_shuffle_epi8(high, upside_down));
        let mut lines: [__m512i; 2] =
            cast([const { line_bytes(0, 7) }, const { line_bytes(1, 6) }]);
        for line in &mut lines {
            let rows = _mm512_permutex2var_epi8(low, *line, high);
            let columns = _mm512_permutex2var_epi8(low_columns, *line, high_columns);
            *line = _mm512_mask_blend_epi16(0x6666_6666, rows, columns);
        }
        // 0xca takes the second operand's bits where the first has one, and else the third's.
        let ([outer, inner], halves) = (lines, _mm512_set1_epi8(0x0f));
        let lefts = _mm512_ternarylogic_epi64::<0xca>(halves, outer, _mm512_slli_epi64::<4>(inner));
        let rights =
            _mm512_ternarylogic_epi64::<0xca>(halves, _mm512_srli_epi64::<4>(outer), inner);
        cast([outer, lefts, rights])
    }
}

/// The permutation that gives each lane its rows `near, far, near, far`, each as a byte of each of two vectors.
const fn line_bytes(near: u8, far: u8) -> [u8; 64] {
    let (mut bytes, mut at) = ([0; 64], 0);
    while at < bytes.len() {
        bytes[at] = (at / 8 * 8 + at % 2 * 64) as u8 + [near, far][at / 2 % 2];
        at += 1;
    }
    bytes
}
