//! What ranks the children of a small ending, for four at once.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::fastest_first::{move_terms, reply_terms};
use crate::board::Bitboard;
use crate::board::kernel::{Avx2, BITS_OF_NIBBLE};

/// `stride * cost + lane` by fastest first in `count` lanes, and `u16::MAX` in the rest; and the least of them.
#[inline(always)]
pub(super) fn heuristic_ranks(
    kernel: Avx2,
    [played, replies]: [&[u64; 8]; 2],
    count: usize,
    empties: Bitboard,
    stride: u16,
) -> ([u16; 8], u16) {
    let [played, replies]: [[__m256i; 2]; 2] = cast([*played, *replies]);
    let low = heuristic_costs(kernel, played[0], replies[0], empties);
    let high =
        if count > 4 { heuristic_costs(kernel, played[1], replies[1], empties) } else { low };
    let lanes = cast([0_u16, 1, 2, 3, 4, 5, 6, 7]);
    // SAFETY: `kernel` proves that the CPU has AVX2.
    unsafe {
        let marks = _mm_or_si128(lanes, _mm_cmpgt_epi16(lanes, _mm_set1_epi16(count as i16 - 1)));
        let costs = _mm_mullo_epi16(_mm_packus_epi32(low, high), _mm_set1_epi16(stride as i16));
        let ranks = _mm_or_si128(costs, marks);
        (cast(ranks), _mm_cvtsi128_si32(_mm_minpos_epu16(ranks)) as u16)
    }
}

/// The cost of each lane's move by fastest first, in 32 bits. No byte's share of it overflows.
#[inline(always)]
fn heuristic_costs(_: Avx2, played: __m256i, replies: __m256i, empties: Bitboard) -> __m128i {
    // SAFETY: an `Avx2` proves that the CPU has AVX2.
    unsafe {
        let (zero, nibbles) = (_mm256_setzero_si256(), _mm256_set1_epi8(0x0f));
        let mut bytes = zero;
        for (set, weight) in move_terms(empties) {
            let is_in = _mm256_cmpeq_epi64(_mm256_and_si256(played, cast([!set.0; 4])), zero);
            bytes =
                _mm256_add_epi8(bytes, _mm256_and_si256(is_in, _mm256_set1_epi64x(weight.into())));
        }
        for (set, weight) in reply_terms(empties) {
            let costs = _mm256_mullo_epi16(cast(BITS_OF_NIBBLE), _mm256_set1_epi16(weight as i16));
            let squares = _mm256_and_si256(replies, cast([set.0; 4]));
            for half in [squares, _mm256_srli_epi64::<4>(squares)] {
                bytes = _mm256_add_epi8(
                    bytes,
                    _mm256_shuffle_epi8(costs, _mm256_and_si256(half, nibbles)),
                );
            }
        }
        let costs = _mm256_sad_epu8(bytes, zero);
        _mm_packus_epi32(_mm256_castsi256_si128(costs), _mm256_extracti128_si256::<1>(costs))
    }
}
