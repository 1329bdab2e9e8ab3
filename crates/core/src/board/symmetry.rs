//! The eight symmetries of the board.

use super::bitboard::Bitboard;
use super::square::{Move, Square};

/// A rotation or a reflection of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symmetry(u8);

// A symmetry takes these steps, in this order, where its number has their bit.
const REVERSE_COLUMNS: u8 = 1;
const REVERSE_ROWS: u8 = 2;
const TRANSPOSE: u8 = 4;

impl Symmetry {
    /// The symmetry that moves nothing.
    pub const IDENTITY: Symmetry = Symmetry(0);
    /// All eight, the identity first.
    pub const ALL: [Symmetry; 8] = [
        Symmetry(0),
        Symmetry(1),
        Symmetry(2),
        Symmetry(3),
        Symmetry(4),
        Symmetry(5),
        Symmetry(6),
        Symmetry(7),
    ];

    /// The place of this symmetry in [`Symmetry::ALL`].
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        (self.0 % 8) as usize
    }

    /// Whether this symmetry turns the board over, rather than only round.
    pub(crate) const fn is_reflection(self) -> bool {
        self.0.count_ones() % 2 == 1
    }

    /// The symmetry that applies `first`, then this one.
    #[inline(always)]
    pub(crate) const fn after(self, first: Symmetry) -> Symmetry {
        // Columns and rows have changed places if `first` transposed.
        let crossed = self.0 & TRANSPOSE | (self.0 & 1) << 1 | (self.0 & 2) >> 1;
        Symmetry(first.0 ^ if first.0 & TRANSPOSE == 0 { self.0 } else { crossed })
    }

    /// The symmetry that undoes this one.
    pub const fn inverse(self) -> Symmetry {
        self.after(self).after(self)
    }

    /// Where `square` goes.
    pub const fn square(self, square: Square) -> Square {
        Square::wrapping(self.bitboard(square.bit()).0.trailing_zeros())
    }

    /// What `mv` becomes.
    #[doc(hidden)]
    pub fn of_move(self, mv: Move) -> Move {
        mv.square().map_or(mv, |square| self.square(square).into())
    }

    /// Where the squares of `set` go.
    pub(crate) const fn bitboard(self, set: Bitboard) -> Bitboard {
        let mut bits = set.0;
        if self.0 & REVERSE_COLUMNS != 0 {
            bits = bits.reverse_bits().swap_bytes();
        }
        if self.0 & REVERSE_ROWS != 0 {
            bits = bits.swap_bytes();
        }
        if self.0 & TRANSPOSE != 0 { Bitboard(bits).transposed() } else { Bitboard(bits) }
    }
}

impl Bitboard {
    /// The set under each of [`Symmetry::ALL`], which share one transposition.
    #[inline(always)]
    pub(super) fn images(self) -> [Bitboard; 8] {
        let (plain, crossed) = (self.0, self.transposed().0);
        let (turned, crossed_turned) = (plain.reverse_bits(), crossed.reverse_bits());
        [
            Bitboard(plain),
            Bitboard(turned.swap_bytes()),
            Bitboard(plain.swap_bytes()),
            Bitboard(turned),
            Bitboard(crossed),
            Bitboard(crossed.swap_bytes()),
            Bitboard(crossed_turned.swap_bytes()),
            Bitboard(crossed_turned),
        ]
    }

    /// The set with its rows and columns exchanged.
    #[inline(always)]
    pub(crate) const fn transposed(self) -> Bitboard {
        let bits = exchange(self.0, 0x00aa_00aa_00aa_00aa, 7);
        let bits = exchange(bits, 0x0000_cccc_0000_cccc, 14);
        Bitboard(exchange(bits, 0x0000_0000_f0f0_f0f0, 28))
    }
}

/// Exchanges each bit of `mask` with the bit `distance` above it.
#[inline(always)]
const fn exchange(bits: u64, mask: u64, distance: u32) -> u64 {
    let differ = (bits ^ bits >> distance) & mask;
    bits ^ differ ^ differ << distance
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_has_the_eight_expected_images() {
        use Square::*;
        assert_eq!(Symmetry::ALL.map(|s| s.square(B1)), [B1, G1, B8, G8, A2, A7, H2, H7]);
    }

    #[test]
    fn the_images_of_a_set_come_in_the_order_of_the_symmetries() {
        for set in Square::ALL.map(Square::bit) {
            assert_eq!(set.images(), Symmetry::ALL.map(|symmetry| symmetry.bitboard(set)));
        }
    }

    #[test]
    fn composition_and_inverse_agree_with_moving_squares() {
        for first in Symmetry::ALL {
            assert_eq!(first.inverse().after(first), Symmetry::IDENTITY);
            for second in Symmetry::ALL {
                for square in Square::ALL {
                    let stepwise = second.square(first.square(square));
                    assert_eq!(second.after(first).square(square), stepwise);
                }
            }
        }
    }
}
