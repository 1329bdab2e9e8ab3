//! `Board`: the two bitboards, relative to the side to move.

use super::bitboard::Bitboard;
use super::score::Discs;
use super::square::Square;
use super::symmetry::Symmetry;

/// A position without its colours, which is all that a search needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub struct Board {
    #[doc(hidden)]
    pub mover: Bitboard,
    #[doc(hidden)]
    pub opponent: Bitboard,
}

impl Board {
    /// Odd multipliers that spread each side's discs over a word.
    pub(crate) const HASH_MULTIPLIERS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd6e8_feb8_6659_fd93];

    #[inline(always)]
    #[doc(hidden)]
    pub fn empties(self) -> Bitboard {
        !(self.mover | self.opponent)
    }

    /// The board after a move on `square` that turns `flips`.
    #[inline(always)]
    pub(crate) fn apply(self, square: Square, flips: Bitboard) -> Board {
        Board { mover: self.opponent ^ flips, opponent: self.mover ^ flips ^ square.bit() }
    }

    /// The same discs with the other side to move.
    #[inline(always)]
    #[doc(hidden)]
    pub fn pass(self) -> Board {
        Board { mover: self.opponent, opponent: self.mover }
    }

    /// The mover's score if the game ended here, with the empties going to the winner.
    #[inline(always)]
    pub(crate) fn final_score(self) -> Discs {
        let lead = self.mover.len() as i32 - self.opponent.len() as i32;
        Discs::of(lead + lead.signum() * self.empties().len() as i32)
    }

    #[doc(hidden)]
    pub fn transformed(self, symmetry: Symmetry) -> Board {
        Board { mover: symmetry.bitboard(self.mover), opponent: symmetry.bitboard(self.opponent) }
    }

    /// The smallest of the eight images of this board, and a symmetry that leads to it.
    #[doc(hidden)]
    pub fn canonical(self) -> (Board, Symmetry) {
        let (movers, opponents) = (self.mover.images(), self.opponent.images());
        let image = |at: usize| Board { mover: movers[at], opponent: opponents[at] };
        let least = (1..8).fold(0, |least, at| if image(at) < image(least) { at } else { least });
        (image(least), Symmetry::ALL[least])
    }

    /// A hash with every bit well mixed, the same on every platform.
    #[inline(always)]
    #[doc(hidden)]
    pub fn hash_key(self) -> u64 {
        let fold = |discs: u64, odd: u64| {
            let product = u128::from(discs) * u128::from(odd);
            (product >> 64) as u64 ^ product as u64
        };
        fold(self.mover.0, Board::HASH_MULTIPLIERS[0])
            ^ fold(self.opponent.0, Board::HASH_MULTIPLIERS[1])
    }

    /// This board's place in a hash table of `len` slots.
    #[inline(always)]
    pub(crate) fn slot(self, len: usize) -> usize {
        ((u128::from(self.hash_key()) * len as u128) >> 64) as usize
    }
}
