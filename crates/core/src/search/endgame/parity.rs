//! Parity: the regions in which the mover can expect the last move.

use crate::board::{Bitboard, Square};

const QUADRANTS: [Bitboard; 4] = [
    Bitboard(0x0000_0000_0f0f_0f0f),
    Bitboard(0x0000_0000_f0f0_f0f0),
    Bitboard(0x0f0f_0f0f_0000_0000),
    Bitboard(0xf0f0_f0f0_0000_0000),
];

/// The quadrants with an odd number of empties. Whoever plays there first tends to play last.
#[inline(always)]
pub(super) fn odd_quadrants(empties: Bitboard) -> Bitboard {
    let mut odd = 0;
    for quadrant in QUADRANTS {
        odd |= quadrant.0 * ((quadrant & empties).len() as u64 % 2);
    }
    Bitboard(odd)
}

#[inline(always)]
pub(super) fn quadrant_of(square: Square) -> Bitboard {
    Bitboard(QUADRANTS[0].0 << (square.index() & 0b100_100))
}

/// The empties that touch no other. Nobody can answer a move there nearby.
#[inline(always)]
pub(super) fn lone_squares(empties: Bitboard) -> Bitboard {
    empties & !empties.neighbours()
}
