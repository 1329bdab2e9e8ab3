//! What every instruction set provides to the network.

use bytemuck::Pod;

use crate::board::kernel::Kernel;
use crate::eval::parameters::{ACTIVATIONS, Accumulator, Group, HIDDEN, HiddenWeights};
use crate::eval::v1::V1Layers;

/// A kernel that can also run the network. The portable one defines the results.
pub trait Layers: Kernel + V1Layers {
    /// The bytes of an [`Accumulator`], as vectors.
    type Accumulator: Pod;

    /// Adds `group` to one block, in saturating bytes.
    fn add_group(self, sums: &mut Self::Accumulator, block: usize, group: &Group);

    /// Clips each lane to `0..=63`. With `a` and `b` the halves of a block, its activation `j` is
    /// `(a[2j] * b[2j] + a[2j + 1] * b[2j + 1] + 32) / 64`.
    fn activate(self, accumulator: &Accumulator) -> [u8; ACTIVATIONS];

    /// The weighted sum of the activations, for each hidden unit.
    fn hidden_layer(
        self,
        activations: &[u8; ACTIVATIONS],
        weights: &HiddenWeights,
    ) -> [i32; HIDDEN];
}
