//! The two wide layers of the network, once for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;

use super::features::Features;
use super::network::Rows;
use super::weights::{HIDDEN, Head, LANES};
use crate::board::kernel::Kernel;

/// The even lanes' biases, then the odd lanes'.
type LaneBias = [[i16; LANES / 2]; 2];

/// The greatest value of a lane. Below 128, pairs of byte products cannot overflow 16 bits.
const LANE_MAX: i16 = 127;

/// A kernel that can also run the network. The portable one defines the results.
pub trait Layers: Kernel {
    /// Adds `part` to `sum`, place by place. `N` is a multiple of 8, and no sum overflows.
    #[inline(always)]
    fn add_indexes<const N: usize>(self, sum: &mut [u16; N], part: &[u16; N]) {
        for (sum, part) in sum.as_chunks_mut::<4>().0.iter_mut().zip(part.as_chunks::<4>().0) {
            let [words, more]: [u64; 2] = bytemuck::cast([*sum, *part]);
            *sum = bytemuck::cast(words + more);
        }
    }

    /// Sums the rows of each symmetry in saturating bytes, moves their groups as that symmetry
    /// does, and adds the eight sums to the bias. Then it clips, and squares the odd lanes.
    fn lanes(self, rows: &Rows, features: &Features, bias: &LaneBias) -> [u8; LANES];

    /// The weighted sum of the lanes, for each hidden unit.
    fn hidden(self, lanes: &[u8; LANES], head: &Head) -> [i32; HIDDEN];
}

/// Repeats a block for each symmetry, as a constant, so that its shuffles are constants too.
macro_rules! for_each_symmetry {
    ($symmetry:ident => $body:block) => {
        for_each_symmetry!($symmetry => $body, 0 1 2 3 4 5 6 7)
    };
    ($symmetry:ident => $body:block, $($at:literal)*) => {$({
        const $symmetry: $crate::board::Symmetry = $crate::board::Symmetry::ALL[$at];
        $body
    })*};
}
use for_each_symmetry;

/// The group of a row that `symmetry` moves to place `group`.
pub const fn source(symmetry: crate::board::Symmetry, group: usize) -> usize {
    symmetry.inverse().after(crate::board::Symmetry::ALL[group]).index()
}
