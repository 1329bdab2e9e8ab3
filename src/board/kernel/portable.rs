//! The kernel for any CPU, in plain integer code.

use super::Kernel;
use super::rays::rays;
use crate::board::bitboard::INNER_COLUMNS;
use crate::board::{Bitboard, Board, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Portable;

impl Kernel for Portable {
    #[inline(never)]
    fn call_with<A, B, C, D, R>(
        self,
        a: A,
        b: B,
        c: C,
        d: D,
        body: impl FnOnce(A, B, C, D) -> R,
    ) -> R {
        body(a, b, c, d)
    }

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
        let (mover, opponent) = (board.mover.0, board.opponent.0);
        let rays = rays(square);
        let mut flips = 0;
        for ray in rays.up {
            let stops = ray & !opponent;
            let anchor = stops & stops.wrapping_neg() & mover;
            flips |= anchor.saturating_sub(1) & ray;
        }
        for ray in rays.down {
            // The extra low bit keeps the shift in range. Where it matters, `ray` masks it off.
            let anchor = (1 << (ray & !opponent | 1).ilog2()) & mover & ray;
            flips |= (anchor << 1).wrapping_neg() & ray;
        }
        Bitboard(flips)
    }
}

/// The squares just past each run of `passable` squares that starts beside `from`, both ways.
#[inline(always)]
fn run_ends(from: u64, passable: u64, step: u32) -> u64 {
    let (mut up, mut down) = (passable & from << step, passable & from >> step);
    up |= passable & up << step;
    down |= passable & down >> step;
    let pairs = passable & passable << step;
    for _ in 0..2 {
        up |= pairs & up << (2 * step);
        down |= pairs >> step & down >> (2 * step);
    }
    up << step | down >> step
}
