//! The NEON kernel. One lane holds the board and the other the board turned half round,
//! so that one upward sweep covers two opposite directions.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::cast;

use super::interface::{Kernel, Sealed, one_lane};
use super::rays::rays;
use crate::board::bitboard::Bitboard;
use crate::board::bitboard::INNER_COLUMNS;
use crate::board::relative_board::Board;
use crate::board::square::Square;

/// Proof that the CPU has NEON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon(());

impl Neon {
    pub(super) fn detect() -> Option<Neon> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Neon(()))
    }
}

#[inline(always)]
fn both_ways(set: Bitboard) -> uint64x2_t {
    cast([set.0, set.0.reverse_bits()])
}

#[inline(always)]
fn merged(lanes: uint64x2_t) -> Bitboard {
    let [upright, turned]: [u64; 2] = cast(lanes);
    Bitboard(upright | turned.reverse_bits())
}

impl Sealed for Neon {}

impl Kernel for Neon {
    one_lane!();

    #[inline(always)]
    fn moves(self, board: Board) -> Bitboard {
        let (mover, opponent) = (both_ways(board.mover), both_ways(board.opponent));
        // SAFETY: `self` proves that the CPU has NEON.
        let ends = unsafe {
            let inner = vandq_u64(opponent, vdupq_n_u64(INNER_COLUMNS));
            // Along a row, a carry runs through the discs by itself.
            let mut ends =
                vbicq_u64(vaddq_u64(inner, vandq_u64(inner, vshlq_n_u64::<1>(mover))), inner);
            for (passable, step) in [(opponent, 8), (inner, 9), (inner, 7)] {
                let (step, stride) = (vdupq_n_s64(step), vdupq_n_s64(2 * step));
                let mut run = vandq_u64(passable, vshlq_u64(mover, step));
                run = vorrq_u64(run, vandq_u64(passable, vshlq_u64(run, step)));
                let pairs = vandq_u64(passable, vshlq_u64(passable, step));
                for _ in 0..2 {
                    run = vorrq_u64(run, vandq_u64(pairs, vshlq_u64(run, stride)));
                }
                ends = vorrq_u64(ends, vshlq_u64(run, step));
            }
            ends
        };
        merged(ends) & board.empties()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        let (mover, opponent) = (both_ways(board.mover), both_ways(board.opponent));
        let (upright, turned) = (rays(square), rays(Square::wrapping(63 - square as u32)));
        // SAFETY: `self` proves that the CPU has NEON.
        merged(unsafe {
            let (mut flips, one) = (vdupq_n_u64(0), vdupq_n_u64(1));
            for direction in 0..4 {
                let ray: uint64x2_t = cast([upright.up[direction], turned.up[direction]]);
                let stops = vbicq_u64(ray, opponent);
                let anchor = vandq_u64(vbicq_u64(stops, vsubq_u64(stops, one)), mover);
                flips = vorrq_u64(flips, vandq_u64(vqsubq_u64(anchor, one), ray));
            }
            flips
        })
    }
}
