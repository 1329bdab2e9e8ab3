//! The kernel for any CPU, in plain integer code.

use super::interface::{Kernel, Sealed};
use super::rays::rays;
use crate::board::bitboard::Bitboard;
use crate::board::bitboard::INNER_COLUMNS;
use crate::board::relative_board::Board;
use crate::board::square::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

impl Sealed for Portable {}

impl Kernel for Portable {
    #[inline(always)]
    fn moves(self, board: Board) -> Bitboard {
        let (mover, opponent) = (board.mover.0, board.opponent.0);
        let inner = opponent & INNER_COLUMNS;
        let ends = run_ends(mover, inner, 1)
            | run_ends(mover, opponent, 8)
            | run_ends(mover, inner, 9)
            | run_ends(mover, inner, 7);
        Bitboard(ends) & board.empties()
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

/// Kogge-Stone fill: the discs turned by a move on `played`, which holds one empty square or none.
///
/// It is slower than [`Kernel::flips`], but needs no table, so a loop over moves can be vectorised.
#[inline(always)]
pub fn kogge_stone_flips(board: Board, played: Bitboard) -> Bitboard {
    let (mover, opponent) = (board.mover.0, board.opponent.0);
    let inner = opponent & INNER_COLUMNS;
    let mut flips = 0;
    for (passable, step) in [(inner, 1), (opponent, 8), (inner, 9), (inner, 7)] {
        let (up, down) = runs(played.0, passable, step);
        flips |= if up & mover >> step == 0 { 0 } else { up };
        flips |= if down & mover << step == 0 { 0 } else { down };
    }
    Bitboard(flips)
}

/// The squares just past each of the `runs`.
#[inline(always)]
pub(super) fn run_ends(from: u64, passable: u64, step: u32) -> u64 {
    let (up, down) = runs(from, passable, step);
    up << step | down >> step
}

/// The runs of `passable` squares that start beside `from`, upwards and downwards.
#[inline(always)]
fn runs(from: u64, passable: u64, step: u32) -> (u64, u64) {
    let (mut up, mut down) = (passable & from << step, passable & from >> step);
    up |= passable & up << step;
    down |= passable & down >> step;
    let pairs = passable & passable << step;
    for _ in 0..2 {
        up |= pairs & up << (2 * step);
        down |= pairs >> step & down >> (2 * step);
    }
    (up, down)
}
