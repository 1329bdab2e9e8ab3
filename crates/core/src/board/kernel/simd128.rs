//! The kernel for WebAssembly's 128-bit vectors. One lane holds the board and the other the board
//! upside down, so that one upward sweep covers two directions. Rows are left to integer code.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::interface::{Kernel, Sealed, one_lane};
use super::lanes::run_ends;
use super::portable::{flips_down, flips_up};
use super::rays::rays;
use crate::board::bitboard::{Bitboard, INNER_COLUMNS};
use crate::board::relative_board::Board;
use crate::board::square::Square;

/// A module that is built with these vectors does not load without them, so they need no detection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd128;

#[inline(always)]
fn both_ways(set: Bitboard) -> v128 {
    let lanes = u64x2_splat(set.0);
    u8x16_shuffle::<0, 1, 2, 3, 4, 5, 6, 7, 7, 6, 5, 4, 3, 2, 1, 0>(lanes, lanes)
}

#[inline(always)]
fn merged(lanes: v128) -> u64 {
    let upright =
        u8x16_shuffle::<15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0>(lanes, lanes);
    u64x2_extract_lane::<0>(v128_or(lanes, upright))
}

impl Sealed for Simd128 {}

impl Kernel for Simd128 {
    one_lane!();

    #[inline(always)]
    fn moves(self, board: Board) -> Bitboard {
        let (mover, opponent) = (both_ways(board.mover), both_ways(board.opponent));
        let inner = v128_and(opponent, u64x2_splat(INNER_COLUMNS));
        let mut ends = u64x2_splat(0);
        for (passable, step) in [(opponent, 8), (inner, 9), (inner, 7)] {
            let mut run = v128_and(passable, u64x2_shl(mover, step));
            run = v128_or(run, v128_and(passable, u64x2_shl(run, step)));
            let pairs = v128_and(passable, u64x2_shl(passable, step));
            for _ in 0..2 {
                run = v128_or(run, v128_and(pairs, u64x2_shl(run, 2 * step)));
            }
            ends = v128_or(ends, u64x2_shl(run, step));
        }
        Bitboard(merged(ends) | run_ends(board.mover.0, board.opponent.0 & INNER_COLUMNS, 1))
            & board.empties()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        let (mover, opponent) = (both_ways(board.mover), both_ways(board.opponent));
        let (upright, turned) = (rays(square), rays(Square::wrapping(square as u32 ^ 56)));
        let (mut flips, zero) = (u64x2_splat(0), u64x2_splat(0));
        for direction in 1..4 {
            let ray: v128 = cast([upright.up[direction], turned.up[direction]]);
            let stops = v128_andnot(ray, opponent);
            let anchor = v128_and(v128_and(stops, i64x2_neg(stops)), mover);
            let below = v128_andnot(i64x2_add(anchor, i64x2_splat(-1)), i64x2_eq(anchor, zero));
            flips = v128_or(flips, v128_and(below, ray));
        }
        Bitboard(
            merged(flips) | flips_up(board, upright.up[0]) | flips_down(board, upright.down[0]),
        )
    }
}
