//! What every instruction set provides to the search.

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
    /// How many boards the compiler can best work on side by side, one in each lane of a vector.
    const LANES: usize = 1;

    /// The squares that the mover may play.
    fn moves(self, board: Board) -> Bitboard;

    /// The discs turned by a move on the empty `square`; none if the move is illegal.
    fn flips(self, board: Board, square: Square) -> Bitboard;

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
