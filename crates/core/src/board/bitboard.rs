//! Sets of squares.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::square::Square;

/// A set of squares: bit 0 is a1, bit 7 is h1 and bit 63 is h8. It iterates in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bitboard(pub u64);

/// Every square outside columns a and h, where a sideways shift would wrap round.
pub(super) const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;

impl Bitboard {
    /// No square.
    pub const EMPTY: Bitboard = Bitboard(0);
    /// The four corners.
    #[doc(hidden)]
    pub const CORNERS: Bitboard = Bitboard(0x8100_0000_0000_0081);
    /// The outer ring of squares, corners included.
    #[doc(hidden)]
    pub const EDGES: Bitboard = Bitboard(0xff81_8181_8181_81ff);

    pub(super) const COLUMN_A: Bitboard = Bitboard(0x0101_0101_0101_0101);

    /// Whether the set holds no square.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many squares the set holds.
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds `square`.
    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 & square.bit().0 != 0
    }

    /// The first square, in the order a1, b1, … h8.
    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(Square::wrapping(self.0.trailing_zeros())) }
    }

    /// The first square of a set that is known to have one; a1 otherwise.
    #[inline(always)]
    pub(crate) const fn lowest(self) -> Square {
        Square::wrapping(self.0.trailing_zeros())
    }

    /// One column as a byte, with row 1 in the lowest bit.
    #[inline(always)]
    pub(super) const fn column(self, column: usize) -> u8 {
        ((self.0 >> column & Bitboard::COLUMN_A.0).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    }

    /// The squares that touch a square of this set, by a side or a corner.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn neighbours(self) -> Bitboard {
        let beside =
            (self.0 << 1 & !0x0101_0101_0101_0101) | (self.0 >> 1 & !0x8080_8080_8080_8080);
        let band = self.0 | beside;
        Bitboard(beside | band << 8 | band >> 8)
    }
}

impl Square {
    /// The squares that touch this one.
    #[inline(always)]
    #[doc(hidden)]
    pub fn neighbours(self) -> Bitboard {
        static NEIGHBOURS: [Bitboard; 64] = {
            let (mut table, mut at) = ([Bitboard::EMPTY; 64], 0);
            while at < 64 {
                table[at] = Square::ALL[at].bit().neighbours();
                at += 1;
            }
            table
        };
        NEIGHBOURS[self.index()]
    }

    /// The set that holds this square alone.
    #[inline(always)]
    pub const fn bit(self) -> Bitboard {
        Bitboard(1 << self as u8)
    }
}

impl Iterator for Bitboard {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.first()?;
        self.0 &= self.0 - 1;
        Some(square)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (Bitboard::len(*self), Some(Bitboard::len(*self)))
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Bitboard {
        squares.into_iter().fold(Bitboard::EMPTY, |set, square| set | square.bit())
    }
}

macro_rules! set_operator {
    ($name:ident $method:ident, $assign_name:ident $assign_method:ident) => {
        impl $name for Bitboard {
            type Output = Bitboard;

            #[inline(always)]
            fn $method(self, other: Bitboard) -> Bitboard {
                Bitboard(self.0.$method(other.0))
            }
        }

        impl $assign_name for Bitboard {
            #[inline(always)]
            fn $assign_method(&mut self, other: Bitboard) {
                self.0.$assign_method(other.0);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign);
set_operator!(BitOr bitor, BitOrAssign bitor_assign);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign);

impl Not for Bitboard {
    type Output = Bitboard;

    #[inline(always)]
    fn not(self) -> Bitboard {
        Bitboard(!self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_do_not_wrap_round_the_board() {
        for square in Square::ALL {
            let distance = |other: &Square| {
                square.row().abs_diff(other.row()).max(square.column().abs_diff(other.column()))
            };
            let touching = Square::ALL.into_iter().filter(|other| distance(other) == 1).collect();
            assert_eq!(square.bit().neighbours(), touching, "{square}");
        }
    }
}
