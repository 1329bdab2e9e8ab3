//! The patterns' indexes in AVX-512, with no table: the board's 64 digits are one vector of bytes,
//! a permutation gathers a few for each of 16 patterns, and Horner's rule sums them.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{Zeroable, cast};

use crate::board::kernel::Avx512;
use crate::board::{Bitboard, Board};
use crate::eval::features::{DISC_LANES, Features, INDEX_LANES, lane_of};
use crate::eval::shapes::{PATTERNS, SHAPES};

const VECTORS: usize = INDEX_LANES / 16;
const MAX_STEPS: usize = 3;

/// The digits that one step reads. Their place values must fit in a signed byte.
const fn digits_per_step(radix: usize) -> usize {
    if radix == 3 { 4 } else { 3 }
}

/// By vector and then by step, from the lowest digits: the squares to gather, and their place values.
const STEPS: [[[[u8; 64]; 2]; MAX_STEPS]; VECTORS] = {
    let (mut steps, mut at) = ([[[[0; 64]; 2]; MAX_STEPS]; VECTORS], 0);
    while at < PATTERNS.len() {
        let (shape, lane, mut place) = (&SHAPES[PATTERNS[at].shape], lane_of(at), 0);
        let (radix, digits) = (shape.alphabet.radix(), digits_per_step(shape.alphabet.radix()));
        while place < shape.squares.len() {
            let [squares, values] = &mut steps[lane / 16][place / digits];
            let byte = lane % 16 * 4 + place % digits;
            squares[byte] = PATTERNS[at].symmetry.square(shape.squares[place]) as u8;
            values[byte] = radix.pow((place % digits) as u32) as u8;
            place += 1;
        }
        at += 1;
    }
    steps
};

#[inline(always)]
pub(super) fn features(
    kernel: Avx512,
    board: Board,
    moves: Bitboard,
    replies: Bitboard,
) -> Features {
    // SAFETY: `kernel` proves that the CPU has AVX-512 F and BW.
    unsafe {
        let [one, two, four] = [_mm512_set1_epi8(1), _mm512_set1_epi8(2), _mm512_set1_epi8(4)];
        let filled = !board.empties().0;
        let discs = _mm512_mask_mov_epi8(_mm512_maskz_mov_epi8(filled, one), board.opponent.0, two);
        let joint = _mm512_mask_mov_epi8(_mm512_maskz_mov_epi8(replies.0, two), filled, four);
        let joint = _mm512_mask_add_epi8(joint, (moves | board.opponent).0, joint, one);
        let digits = [discs, joint];
        let order = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);
        let packed = [
            _mm512_packus_epi32(indexes::<0>(kernel, digits), indexes::<1>(kernel, digits)),
            _mm512_packus_epi32(indexes::<2>(kernel, digits), indexes::<3>(kernel, digits)),
            _mm512_packus_epi32(indexes::<4>(kernel, digits), indexes::<5>(kernel, digits)),
        ];
        // Packing interleaves its arguments, eight bytes at a time.
        cast([
            _mm512_permutexvar_epi64(order, packed[0]),
            _mm512_permutexvar_epi64(order, packed[1]),
            _mm512_permutexvar_epi64(order, packed[2]),
        ])
    }
}

/// The 16 indexes of one vector, in 32 bits.
#[inline(always)]
fn indexes<const VECTOR: usize>(_: Avx512, [discs, joint]: [__m512i; 2]) -> __m512i {
    let (digits, radix) = if 16 * VECTOR < DISC_LANES { (discs, 3) } else { (joint, 6) };
    // The first pattern of a vector is its longest.
    let count = const {
        let mut count = 0;
        while count < MAX_STEPS && STEPS[VECTOR][count][1][0] != 0 {
            count += 1;
        }
        count
    };
    let mut sums = __m512i::zeroed();
    for (at, &[squares, values]) in const { &STEPS[VECTOR] }[..count].iter().rev().enumerate() {
        // SAFETY: the first argument proves that the CPU has AVX-512 F, BW, VBMI and VNNI.
        unsafe {
            let shift = _mm512_set1_epi32(i32::pow(radix as i32, digits_per_step(radix) as u32));
            let higher = if at == 0 { sums } else { _mm512_madd_epi16(sums, shift) };
            let gathered = _mm512_permutexvar_epi8(cast(squares), digits);
            sums = _mm512_dpbusd_epi32(higher, gathered, cast(values));
        }
    }
    sums
}
