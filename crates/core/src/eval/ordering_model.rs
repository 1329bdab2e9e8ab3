//! Move ordering for small endings: a linear pattern model of the nodes that a refutation takes.
//!
//! It sees the two outer lines of each side of the board, where a square is the mover's, the
//! opponent's, a legal move or merely empty. It is fitted to node counts, not to scores.

use bytemuck::{Pod, Zeroable};

use crate::board::{Bitboard, Board};

/// An edge, and the block of two by four squares at each of its ends.
pub const SHAPES: usize = 3;
pub const PATTERNS: usize = 1 << 16;
/// More legal moves than this count as this many.
pub const MAX_MOBILITY: usize = 15;

/// Only differences between costs mean anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost(pub(crate) u16);

impl Cost {
    /// No cost needs more bits than this.
    pub(crate) const BITS: u32 = 12;
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct OrderingModel {
    pub patterns: [[u8; PATTERNS]; SHAPES],
    /// By the number of legal moves, at twice the weight of a pattern.
    pub mobility: [u8; MAX_MOBILITY + 1],
}

const _: () = assert!((4 * SHAPES + 2) * (u8::MAX as usize) < 1 << Cost::BITS);

impl OrderingModel {
    pub fn built_in() -> &'static OrderingModel {
        bytemuck::from_bytes(antumbra_weights::ORDERING)
    }

    /// The cost of showing that the mover, who can play `moves`, falls short.
    #[inline(always)]
    pub fn of(&self, patterns: [&Sides; SHAPES], moves: Bitboard) -> Cost {
        let mobility = u16::from(self.mobility[moves.len().min(MAX_MOBILITY)]);
        Cost(2 * mobility + self.of_patterns(patterns).0)
    }

    /// The part of that cost that does not come from the number of moves.
    #[inline(always)]
    pub(crate) fn of_patterns(&self, patterns: [&Sides; SHAPES]) -> Cost {
        let mut sum = 0_u32;
        for (costs, sides) in self.patterns.iter().zip(patterns) {
            for &index in sides.indexes() {
                sum += u32::from(costs[usize::from(index)]);
            }
        }
        Cost(sum as u16)
    }
}

/// The patterns of one shape on the four sides of the board.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Sides(u64);

impl Sides {
    #[inline(always)]
    pub fn indexes(&self) -> &[u16; 4] {
        bytemuck::cast_ref(&self.0)
    }
}

/// The patterns of each shape. It only shifts and masks, so a loop over boards can be vectorised.
#[inline(always)]
pub fn patterns(board: Board, moves: Bitboard) -> [Sides; SHAPES] {
    const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    const ENDS: u64 = 0xffff_0000_0000_ffff;
    // With the empties in the high byte, the common patterns of an ending share cache lines.
    let (low, high) = (board.mover | moves, board.empties());
    let rows = end_rows(low, high);
    let columns = end_rows(low.transposed(), high.transposed());
    let outer = rows[0] & ENDS | (columns[0] & ENDS).rotate_left(32);
    let inner = rows[1] & ENDS | (columns[1] & ENDS).rotate_left(32);
    [
        Sides(outer),
        Sides(outer & LOW_HALVES | (inner & LOW_HALVES) << 4),
        Sides(outer >> 4 & LOW_HALVES | inner & !LOW_HALVES),
    ]
}

/// Rows 1 and 8, and then rows 2 and 7, each as a byte of each set, at the ends of a word.
#[inline(always)]
fn end_rows(low: Bitboard, high: Bitboard) -> [u64; 2] {
    const EVEN: u64 = 0x00ff_00ff_00ff_00ff;
    const TOP: u64 = 0xffff_ffff;
    let (even, odd) = (low.0 & EVEN | (high.0 & EVEN) << 8, low.0 >> 8 & EVEN | high.0 & !EVEN);
    [even & TOP | odd & !TOP, odd & TOP | even & !TOP]
}
