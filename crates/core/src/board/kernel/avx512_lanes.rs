//! Eight moves at once, one in each lane of an AVX-512 vector.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::avx512::Avx512;
use crate::board::bitboard::{Bitboard, INNER_COLUMNS};
use crate::board::relative_board::Board;
use crate::board::square::Square;

/// The rays from a1 towards higher bits, for steps of 1, 8, 9 and 7. Shifted to another square, a
/// ray may wrap round, but a run stops at the side of the board first.
const RAYS: [u64; 4] = [0xfe, 0x0101_0101_0101_0100, 0x8040_2010_0804_0200, 0x0002_0408_1020_4080];

/// The truth tables of three operands, from which that of any logic on them follows.
const A: i32 = 0xf0;
const B: i32 = 0xcc;
const C: i32 = 0xaa;

#[inline(always)]
fn splat(bits: u64) -> __m512i {
    cast([bits; 8])
}

/// The positions after up to eight moves.
pub(crate) struct Expansion {
    /// The square of the move. A lane with no move has none, and the rest of it means nothing.
    pub(crate) played: __m512i,
    pub(crate) movers: __m512i,
    pub(crate) opponents: __m512i,
    pub(crate) replies: __m512i,
}

impl Avx512 {
    /// Plays each of the first eight of `moves`, which must be legal.
    #[inline(always)]
    pub(crate) fn expand(self, board: Board, moves: Bitboard) -> Expansion {
        let (mover, opponent) = (splat(board.mover.0), splat(board.opponent.0));
        let indexes = const {
            let (mut indexes, mut at) = ([0_u8; 64], 0);
            while at < Square::ALL.len() {
                (indexes[at], at) = (at as u8, at + 1);
            }
            indexes
        };
        // SAFETY: `self` proves that the CPU has these features.
        unsafe {
            // A lane with no move gets square 64, which shifts every bit away.
            let squares = _mm512_mask_compress_epi8(_mm512_set1_epi8(64), moves.0, cast(indexes));
            let squares = _mm512_cvtepu8_epi64(_mm512_castsi512_si128(squares));
            let (played, flips) = (
                _mm512_sllv_epi64(splat(1), squares),
                self.flips_of_each(mover, opponent, squares),
            );
            let movers = _mm512_xor_si512(opponent, flips);
            let opponents = _mm512_ternarylogic_epi64::<{ A ^ B ^ C }>(mover, flips, played);
            let replies = self.moves_of_each(movers, opponents);
            Expansion { played, movers, opponents, replies }
        }
    }

    /// Carries and counts of zeros find the end of each run, in half the steps of a Kogge-Stone fill.
    #[inline(always)]
    fn flips_of_each(self, mover: __m512i, opponent: __m512i, squares: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has these features.
        unsafe {
            let inner = _mm512_and_si512(opponent, splat(INNER_COLUMNS));
            let from_h8 = _mm512_xor_si512(squares, splat(63));
            let mut lines = [inner, opponent, inner, inner];
            for (line, upwards) in lines.iter_mut().zip(RAYS) {
                let passable = *line;
                // The extra low bit shows the compiler that the shift is in range.
                let ray = _mm512_srlv_epi64(splat(upwards.reverse_bits()), from_h8);
                let stops = _mm512_ternarylogic_epi64::<{ !A & B | C }>(passable, ray, splat(1));
                let end = _mm512_srlv_epi64(splat(1 << 63), _mm512_lzcnt_epi64(stops));
                let anchor = _mm512_ternarylogic_epi64::<{ A & B & C }>(end, mover, ray);
                let above = _mm512_sub_epi64(splat(0), anchor);
                let down = _mm512_ternarylogic_epi64::<{ A & B & C }>(above, passable, ray);

                let ray = _mm512_sllv_epi64(splat(upwards), squares);
                let stops = _mm512_andnot_si512(passable, ray);
                let below = _mm512_sub_epi64(stops, splat(1));
                let reach = _mm512_ternarylogic_epi64::<{ (A ^ B) & C }>(stops, below, ray);
                let anchored = _mm512_test_epi64_mask(reach, mover);
                *line = _mm512_mask_ternarylogic_epi64::<{ A | B & C }>(
                    down, anchored, reach, passable,
                );
            }
            _mm512_or_si512(
                _mm512_or_si512(lines[0], lines[1]),
                _mm512_or_si512(lines[2], lines[3]),
            )
        }
    }

    #[inline(always)]
    fn moves_of_each(self, mover: __m512i, opponent: __m512i) -> __m512i {
        macro_rules! ends {
            ($passable:expr, $step:literal) => {
                _mm512_or_si512(
                    ends!($passable, $step, _mm512_slli_epi64),
                    ends!($passable, $step, _mm512_srli_epi64),
                )
            };
            ($passable:expr, $step:literal, $shift:ident) => {{
                let pairs = _mm512_and_si512($passable, $shift::<$step>($passable));
                let mut run = _mm512_and_si512($passable, $shift::<$step>(mover));
                run = _mm512_ternarylogic_epi64::<{ A | B & C }>(
                    run,
                    $passable,
                    $shift::<$step>(run),
                );
                for _ in 0..2 {
                    run = _mm512_ternarylogic_epi64::<{ A | B & C }>(
                        run,
                        pairs,
                        $shift::<{ 2 * $step }>(run),
                    );
                }
                $shift::<$step>(run)
            }};
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe {
            let inner = _mm512_and_si512(opponent, splat(INNER_COLUMNS));
            let straight = _mm512_or_si512(ends!(inner, 1), ends!(opponent, 8));
            let ends = _mm512_or_si512(straight, _mm512_or_si512(ends!(inner, 9), ends!(inner, 7)));
            _mm512_andnot_si512(_mm512_or_si512(mover, opponent), ends)
        }
    }
}
