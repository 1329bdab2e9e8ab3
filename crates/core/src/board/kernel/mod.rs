//! Move generation and flipping, once for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod rays;
mod simd;

pub use crate::with_kernel;
#[cfg(target_arch = "aarch64")]
pub(crate) use neon::Neon;
#[doc(hidden)]
pub use portable::{Portable, swept_flips};
pub(super) use rays::diagonals;
#[doc(hidden)]
pub use simd::Path;
pub use simd::{Simd, SimdError};
#[cfg(target_arch = "x86_64")]
#[doc(hidden)]
pub use {avx2::Avx2, avx512::Avx512};

use super::{Bitboard, Board, Square};

/// The board operations of one instruction set. Holding a value proves that the CPU has it.
#[doc(hidden)]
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

    /// The board after a legal move.
    #[inline(always)]
    fn play(self, board: Board, square: Square) -> Board {
        board.apply(square, self.flips(board, square))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::{scattered, seeded};

    /// Walks from the square, one step at a time.
    fn naive_flips(board: Board, square: Square) -> Bitboard {
        let mut flips = Bitboard::EMPTY;
        for (across, down) in (-1..=1).flat_map(|across| (-1..=1).map(move |down| (across, down))) {
            let step = |from: &Square| {
                let column = from.column().checked_add_signed(across)?;
                Square::at(column, from.row().checked_add_signed(down)?)
            };
            let ray = || std::iter::successors(step(&square), step);
            let run: Bitboard = ray().take_while(|&at| board.opponent.contains(at)).collect();
            if ray().nth(run.len()).is_some_and(|end| board.mover.contains(end)) {
                flips |= run;
            }
        }
        flips
    }

    #[test]
    fn every_path_agrees_with_a_naive_walk() {
        let mut rng = seeded(2);
        for round in 0..3000 {
            let board = scattered(&mut rng, 1 + round % 48);
            let legal = board.empties().filter(|&at| !naive_flips(board, at).is_empty()).collect();
            for square in board.empties() {
                assert_eq!(swept_flips(board, square.bit()), naive_flips(board, square));
            }
            for simd in Simd::available() {
                assert_eq!(with_kernel!(simd, k => k.moves(board)), legal, "{simd} {board:?}");
                for square in board.empties() {
                    let flips = with_kernel!(simd, k => k.flips(board, square));
                    assert_eq!(flips, naive_flips(board, square), "{simd} {board:?} {square}");
                }
            }
        }
    }
}
