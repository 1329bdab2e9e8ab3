//! The places of the accumulator: the board's 16 blocks of 2x2 squares, and the strips that pair them.
//!
//! Blocks are numbered by quadrant, and within each from the corner inwards:
//!
//! ```text
//!  0  1 |  5  4
//!  2  3 |  7  6
//! ------+------
//! 10 11 | 15 14
//!  8  9 | 13 12
//! ```

use crate::board::Square;

pub const BLOCKS: usize = 16;

pub(super) const fn block_of(square: Square) -> usize {
    /// Whether a row or column is one of the middle four.
    const fn is_inner(line: usize) -> usize {
        (line >= 2 && line < 6) as usize
    }
    let (row, column) = (square.row(), square.column());
    8 * (row / 4) + 4 * (column / 4) + 2 * is_inner(row) + is_inner(column)
}

/// Two neighbouring blocks of one quadrant, the outer one first. Every symmetry maps strips to
/// strips and keeps that order, so a 64-byte vector of a row never has to be shuffled.
#[derive(Clone, Copy)]
pub struct Strip {
    pub(super) outer: usize,
    pub(super) inner: usize,
}

impl Strip {
    pub(super) const fn new(outer: usize, inner: usize) -> Strip {
        assert!(outer < inner && matches!(outer ^ inner, 1 | 2), "these blocks are no strip");
        Strip { outer, inner }
    }
}
