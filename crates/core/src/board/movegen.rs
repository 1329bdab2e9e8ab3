//! Move generation for code outside the hot loops, on the portable kernel.

use super::bitboard::Bitboard;
use super::kernel::{Kernel, Portable};
use super::relative_board::Board;
use super::square::{Move, Square};

impl Board {
    /// The legal squares. Hot loops ask their own [`Kernel`] instead.
    #[doc(hidden)]
    pub fn moves(self) -> Bitboard {
        Portable.moves(self)
    }

    /// The board after a legal move. Hot loops ask their own [`Kernel`] instead.
    #[doc(hidden)]
    pub fn play(self, square: Square) -> Board {
        Portable.play(self, square)
    }

    /// The squares in order, or a pass if that is forced.
    pub(crate) fn legal_moves(self) -> impl Iterator<Item = Move> {
        self.moves().map(Move::Play).chain(self.must_pass().then_some(Move::Pass))
    }

    /// The board after a legal move or pass.
    pub(crate) fn after(self, mv: Move) -> Board {
        mv.square().map_or(self.pass(), |square| self.play(square))
    }

    #[doc(hidden)]
    pub fn must_pass(self) -> bool {
        self.moves().is_empty() && !self.pass().moves().is_empty()
    }

    pub(crate) fn is_over(self) -> bool {
        self.moves().is_empty() && self.pass().moves().is_empty()
    }
}
