//! What every instruction set provides to the search.

use crate::board::bitboard::Bitboard;
use crate::board::relative_board::Board;
use crate::board::square::Square;

/// The board operations of one instruction set. Holding a value proves that the CPU has it.
pub trait Kernel: Copy + Send + Sync + 'static {
    /// How many boards are best worked on side by side, one in each lane of a vector.
    const LANES: usize = 1;

    /// Runs `body` as a function of its own, compiled for this instruction set.
    ///
    /// The other methods are fast only when inlined into such a body, so the closure and all
    /// that lies between must be `#[inline(always)]`.
    #[inline(always)]
    fn call<R>(self, body: impl FnOnce() -> R) -> R {
        self.call_with(
            (),
            (),
            (),
            (),
            #[inline(always)]
            |(), (), (), ()| body(),
        )
    }

    /// As `call`, with arguments. They travel in registers, where a closure's captures do not.
    fn call_with<A, B, C, D, R>(
        self,
        a: A,
        b: B,
        c: C,
        d: D,
        body: impl FnOnce(A, B, C, D) -> R,
    ) -> R;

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
