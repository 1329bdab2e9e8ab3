//! Move generation and flipping, once for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx2_lanes;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "x86_64")]
mod avx512_lanes;
mod interface;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod outline;
mod portable;
mod rays;
mod simd;
#[cfg(target_feature = "simd128")]
mod simd128;

pub use crate::{outlined, with_kernel};
pub use interface::{Kernel, TargetFeatures};
pub use lanes::Lanes;
#[cfg(target_arch = "aarch64")]
pub use neon::Neon;
pub use portable::Portable;
pub(super) use rays::diagonals;
pub use simd::Isa;
pub use simd::{Simd, SimdError};
#[cfg(target_feature = "simd128")]
pub(crate) use simd128::Simd128;
#[cfg(target_arch = "x86_64")]
pub use {avx2::Avx2, avx2_lanes::BITS_OF_NIBBLE, avx512::Avx512};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::{scattered, seeded};
    use crate::board::{Bitboard, Board, Square};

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
