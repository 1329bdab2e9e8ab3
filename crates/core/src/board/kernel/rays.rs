//! The squares seen from each square, in each direction.

use crate::board::square::Square;

/// The rays from one square, for steps of 1, 8, 9 and 7 bits. They fill one cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Rays {
    /// Towards higher bits.
    pub(super) up: [u64; 4],
    /// Towards lower bits.
    pub(super) down: [u64; 4],
}

#[inline(always)]
pub(super) fn rays(square: Square) -> &'static Rays {
    &RAYS[square.index()]
}

/// The two whole diagonals through a square, without the square.
#[inline(always)]
pub(in crate::board) fn diagonals(square: Square) -> [u64; 2] {
    let Rays { up, down } = rays(square);
    [up[2] | down[2], up[3] | down[3]]
}

static RAYS: [Rays; 64] = {
    let steps = [(1, 0), (0, 1), (1, 1), (-1, 1)];
    let mut table = [Rays { up: [0; 4], down: [0; 4] }; 64];
    let mut at = 0;
    while at < 64 * 4 {
        let (square, direction) = (Square::ALL[at / 4], at % 4);
        let (across, down) = steps[direction];
        table[at / 4].up[direction] = ray(square, across, down);
        table[at / 4].down[direction] = ray(square, -across, -down);
        at += 1;
    }
    table
};

const fn ray(from: Square, across: isize, down: isize) -> u64 {
    let column = from.column().wrapping_add_signed(across);
    match Square::at(column, from.row().wrapping_add_signed(down)) {
        Some(next) => next.bit().0 | ray(next, across, down),
        None => 0,
    }
}
