//! Four moves at once, one in each lane of an AVX2 vector.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::lanes::{Lanes, RAYS, lane_operators, runs};
use crate::board::bitboard::{Bitboard, INNER_COLUMNS};
use crate::board::relative_board::Board;

/// The table of a population count by shuffles, for each half of a vector.
pub const BITS_OF_NIBBLE: [[u8; 16]; 2] = [[0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]; 2];

#[derive(Clone, Copy)]
pub struct FourLanes(__m256i);

lane_operators!(
    FourLanes,
    _mm256_and_si256,
    _mm256_or_si256,
    _mm256_xor_si256,
    _mm256_sll_epi64,
    _mm256_srl_epi64
);

impl Lanes for FourLanes {
    const COUNT: usize = 4;

    #[inline(always)]
    fn wrapping_sub(self, other: FourLanes) -> FourLanes {
        // SAFETY: only an `Avx2` makes such lanes, and it proves that the CPU has their features.
        FourLanes(unsafe { _mm256_sub_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn wrapping_add(self, bits: u64) -> FourLanes {
        self.wrapping_sub(FourLanes(cast([bits.wrapping_neg(); 4])))
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words.as_chunks_mut::<4>().0[0] = cast(self.0);
    }

    #[inline(always)]
    fn any_has_more(self, count: i32) -> bool {
        const NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let bits_of_nibble = cast(BITS_OF_NIBBLE);
        // SAFETY: only an `Avx2` makes such lanes, and it proves that the CPU has AVX2.
        unsafe {
            let low = _mm256_shuffle_epi8(bits_of_nibble, (self & NIBBLES).0);
            let high = _mm256_shuffle_epi8(bits_of_nibble, (self >> 4 & NIBBLES).0);
            let counts = _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256());
            _mm256_movemask_epi8(_mm256_cmpgt_epi64(counts, _mm256_set1_epi64x(count.into()))) != 0
        }
    }
}

impl FourLanes {
    /// `bits << places`, lane by lane.
    #[inline(always)]
    fn shifted(bits: u64, places: FourLanes) -> FourLanes {
        // SAFETY: only an `Avx2` makes such lanes, and it proves that the CPU has AVX2.
        FourLanes(unsafe { _mm256_sllv_epi64(cast([bits; 4]), places.0) })
    }

    /// The lanes in which `test` has any bit.
    #[inline(always)]
    fn only_where(self, test: FourLanes) -> FourLanes {
        // SAFETY: only an `Avx2` makes such lanes, and it proves that the CPU has AVX2.
        self & !FourLanes(unsafe { _mm256_cmpeq_epi64(test.0, _mm256_setzero_si256()) })
    }

    #[inline(always)]
    fn upside_down(self) -> FourLanes {
        let order = cast([[0x0001_0203_0405_0607_u64, 0x0809_0a0b_0c0d_0e0f]; 2]);
        // SAFETY: only an `Avx2` makes such lanes, and it proves that the CPU has AVX2.
        FourLanes(unsafe { _mm256_shuffle_epi8(self.0, order) })
    }
}

/// As `Kernel::flips_of_each`. A borrow runs only upwards, so three directions are found upside down.
///
/// # Safety
///
/// The CPU must have the features of `Avx2`.
#[inline(always)]
pub(super) unsafe fn flips_of_each(board: Board, moves: &mut Bitboard) -> [FourLanes; 2] {
    // A lane with no move gets square 64, which shifts every bit away.
    let mut squares = [0_u64; 4];
    for square in &mut squares {
        (*square, moves.0) = (moves.0.trailing_zeros().into(), moves.0 & moves.0.wrapping_sub(1));
    }
    let (squares, mover, opponent) = (FourLanes(cast(squares)), board.mover.0, board.opponent.0);
    let played = FourLanes::shifted(1, squares);
    let inner = FourLanes(cast([opponent & INNER_COLUMNS; 4]));
    let (_, west) = runs(played, inner, 1);
    let across = west.only_where(west & mover << 1)
        | flips_up(squares, RAYS[0], mover, opponent & INNER_COLUMNS);
    let down = flips_to_higher_rows(squares ^ 56, mover.swap_bytes(), opponent.swap_bytes());
    [played, across | flips_to_higher_rows(squares, mover, opponent) | down.upside_down()]
}

#[inline(always)]
fn flips_to_higher_rows(squares: FourLanes, mover: u64, opponent: u64) -> FourLanes {
    flips_up(squares, RAYS[1], mover, opponent)
        | flips_up(squares, RAYS[2], mover, opponent & INNER_COLUMNS)
        | flips_up(squares, RAYS[3], mover, opponent & INNER_COLUMNS)
}

/// Subtracting one marks every bit as far as the first that ends the run.
#[inline(always)]
fn flips_up(squares: FourLanes, ray: u64, mover: u64, passable: u64) -> FourLanes {
    let ray = FourLanes::shifted(ray, squares);
    let stops = ray & !passable;
    let reach = (stops ^ stops.wrapping_add(u64::MAX)) & ray;
    (reach & passable).only_where(reach & mover)
}
