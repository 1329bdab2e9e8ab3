//! What every instruction set provides to the network.

use crate::board::Symmetry;
use crate::board::kernel::Kernel;
use crate::eval::v1::features::V1Features;
use crate::eval::v1::parameters::V1Rows;
use crate::eval::v1::parameters::{HIDDEN, LANES, V1Head};

/// The even lanes' biases, then the odd lanes'.
pub type LaneBias = [[i16; LANES / 2]; 2];

/// The greatest value of a lane. Below 128, pairs of byte products cannot overflow 16 bits.
pub(super) const LANE_MAX: i16 = 127;

/// A kernel that can also run the network. The portable one defines the results.
pub trait V1Layers: Kernel {
    /// Fills the accumulator: sums the rows of each symmetry in saturating bytes, moves their groups as that symmetry
    /// does, and adds the eight sums to the bias. Then it clips, and squares the odd lanes.
    fn accumulate(self, rows: &V1Rows, features: &V1Features, bias: &LaneBias) -> [u8; LANES];

    /// The weighted sum of the lanes, for each hidden unit.
    fn hidden(self, lanes: &[u8; LANES], head: &V1Head) -> [i32; HIDDEN];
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
pub(super) use for_each_symmetry;

/// The group of a row that `symmetry` moves to place `group`.
pub(crate) const fn source(symmetry: Symmetry, group: usize) -> usize {
    symmetry.inverse().after(Symmetry::ALL[group]).index()
}
