//! The kernel for any CPU, in plain integer code.

use super::interface::{Kernel, Sealed, one_lane};
use super::lanes;
use super::rays::rays;
use crate::board::bitboard::Bitboard;
use crate::board::relative_board::Board;
use crate::board::square::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

impl Sealed for Portable {}

impl Kernel for Portable {
    one_lane!();

    #[inline(always)]
    fn moves(self, board: Board) -> Bitboard {
        Bitboard(lanes::moves(board.mover.0, board.opponent.0))
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        let rays = rays(square);
        let mut flips = 0;
        for ray in rays.up {
            flips |= flips_up(board, ray);
        }
        for ray in rays.down {
            flips |= flips_down(board, ray);
        }
        Bitboard(flips)
    }
}

/// The discs turned along a ray towards higher bits.
#[inline(always)]
pub(super) fn flips_up(board: Board, ray: u64) -> u64 {
    let stops = ray & !board.opponent.0;
    let anchor = stops & stops.wrapping_neg() & board.mover.0;
    anchor.saturating_sub(1) & ray
}

/// The discs turned along a ray towards lower bits.
#[inline(always)]
pub(super) fn flips_down(board: Board, ray: u64) -> u64 {
    // The extra low bit keeps the shift in range. Where it matters, `ray` masks it off.
    let anchor = (1 << (ray & !board.opponent.0 | 1).ilog2()) & board.mover.0 & ray;
    (anchor << 1).wrapping_neg() & ray
}
