//! What every instruction set provides to the search.

use super::lanes::{self, Lanes};
use crate::board::bitboard::Bitboard;
use crate::board::relative_board::Board;
use crate::board::square::Square;

/// What `outlined!` may use, beyond the instructions that every CPU of the target has.
pub enum TargetFeatures {
    Baseline,
    Avx2,
    Avx512,
}

/// `outlined!` trusts a kernel's `FEATURES`, so only this module may define kernels.
pub trait Sealed {}

/// The board operations of one instruction set. Holding a value proves that the CPU has it.
pub trait Kernel: Sealed + Copy + Send + Sync + 'static {
    const FEATURES: TargetFeatures = TargetFeatures::Baseline;
    /// The boards that it works on side by side.
    type Lanes: Lanes;

    /// The squares that the mover may play.
    fn moves(self, board: Board) -> Bitboard;

    /// The discs turned by a move on the empty `square`; none if the move is illegal.
    fn flips(self, board: Board, square: Square) -> Bitboard;

    /// Takes a move for each lane from the legal `moves`, and returns their squares and their flips.
    /// A lane that finds no move has neither.
    fn flips_of_each(self, board: Board, moves: &mut Bitboard) -> [Self::Lanes; 2];

    /// The squares that the mover of each lane may play.
    #[inline(always)]
    fn moves_of_each(self, mover: Self::Lanes, opponent: Self::Lanes) -> Self::Lanes {
        lanes::moves(mover, opponent)
    }

    /// Asks for the cache line at `address`, which need not be valid.
    #[inline(always)]
    fn prefetch<T>(self, _address: *const T) {}

    /// Adds `part` to `sum`, place by place. `N` is a multiple of 8, and no sum overflows.
    #[inline(always)]
    fn add_indexes<const N: usize>(self, sum: &mut [u16; N], part: &[u16; N]) {
        for (sum, part) in sum.as_chunks_mut::<4>().0.iter_mut().zip(part.as_chunks::<4>().0) {
            let [words, more]: [u64; 2] = bytemuck::cast([*sum, *part]);
            *sum = bytemuck::cast(words + more);
        }
    }

    /// The board after a legal move.
    #[inline(always)]
    fn play(self, board: Board, square: Square) -> Board {
        board.apply(square, self.flips(board, square))
    }
}

/// The items of a [`Kernel`] whose vectors are too narrow to gain by holding several boards.
macro_rules! one_lane {
    () => {
        type Lanes = u64;

        #[inline(always)]
        fn flips_of_each(self, board: Board, moves: &mut Bitboard) -> [u64; 2] {
            moves.next().map_or([0; 2], |square| [square.bit().0, self.flips(board, square).0])
        }

        #[inline(always)]
        fn moves_of_each(self, mover: u64, opponent: u64) -> u64 {
            self.moves(Board { mover: Bitboard(mover), opponent: Bitboard(opponent) }).0
        }
    };
}
pub(super) use one_lane;
