//! What every instruction set provides to the network.

use bytemuck::Pod;

use crate::board::kernel::Kernel;
use crate::board::{Bitboard, Board};
use crate::eval::blocks::Strip;
use crate::eval::features::{Features, Indexer};
use crate::eval::parameters::{
    ACTIVATIONS, Accumulator, Activations, Group, HIDDEN, HiddenWeights,
};

/// A kernel that can also run the network. The portable one defines the results.
pub trait Layers: Kernel {
    /// Itself, if it is the kernel that the solver has special code for.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn as_avx512(self) -> Option<crate::board::kernel::Avx512> {
        None
    }

    /// The same for AVX2.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn as_avx2(self) -> Option<crate::board::kernel::Avx2> {
        None
    }

    /// An [`Accumulator`] that is being summed, in vectors. Its bytes wrap, so any order will do.
    type Sums: Pod;

    /// `moves` are the mover's legal squares, and `replies` the opponent's.
    #[inline(always)]
    fn features(
        self,
        indexer: &Indexer,
        board: Board,
        moves: Bitboard,
        replies: Bitboard,
    ) -> Features {
        indexer.features(self, board, moves, replies)
    }

    #[inline(always)]
    fn begin_sums(self, bias: &Accumulator) -> Self::Sums {
        bytemuck::cast(*bias)
    }

    /// Adds a group to each block of `strip`.
    fn add_strip(self, sums: &mut Self::Sums, strip: Strip, groups: &[Group; 2]);

    #[inline(always)]
    fn finish_sums(self, sums: Self::Sums) -> Accumulator {
        bytemuck::cast(sums)
    }

    /// Takes `LANE_ZERO` from each lane, and clips it to `0..=63`. With `a` and `b` the halves of a
    /// block, its activation `j` is `(a[2j] * b[2j] + a[2j + 1] * b[2j + 1] + 32) / 64`.
    fn activate(self, accumulator: &Accumulator) -> Activations;

    /// The weighted sum of the activations, for each hidden unit.
    fn hidden_layer(self, activations: &Activations, weights: &HiddenWeights) -> [i32; HIDDEN];

    /// One weighted sum of the activations.
    fn dot_product(self, activations: &Activations, weights: &[i8; ACTIVATIONS]) -> i32;
}
