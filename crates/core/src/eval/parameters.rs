//! The network's parameters, as they lie in a weights file.

use bytemuck::{Pod, Zeroable};

use super::blocks::BLOCKS;
use super::probcut_model::ProbCutModel;
use super::shapes::STORED_GROUPS;
use crate::board::Square;

/// Names the shapes and sizes in a file. Any change to those needs a new name.
pub const ARCHITECTURE: [u8; 16] = *b"strips-16x32-16b";

/// The lanes of one block's accumulator.
pub const BLOCK_LANES: usize = 32;
/// Each activation is made of four lanes.
pub const ACTIVATIONS: usize = BLOCKS * BLOCK_LANES / 4;
pub const HIDDEN: usize = 16;
/// Positions share a head with those that have about as many empties.
pub const EMPTIES_PER_HEAD: usize = 4;
pub const HEADS: usize = 64 / EMPTIES_PER_HEAD;

/// What 1.0 is in a lane, in an activation, and in a weight of the hidden layer.
pub const ONE: i32 = 64;
/// What 0.0 is in a lane. Sums wrap, so there is as much room below the clipped range as above it.
pub const LANE_ZERO: u8 = 96;
/// Lanes are clipped to this. So an activation is below 128, and a pair of byte products fits 16 bits.
pub const LANE_MAX: u8 = 63;
/// What 1.0 is in a logit of the policy.
pub const LOGIT_ONE: i32 = ONE * ONE / 2;

/// What one row adds to the lanes of one block.
pub type Group = [i8; BLOCK_LANES];
/// The first layer's sums, block by block.
pub type Accumulator = [[u8; BLOCK_LANES]; BLOCKS];
/// What the hidden layer, the uncertainty and the policy read.
pub type Activations = [u8; ACTIVATIONS];
/// By four activations, then by hidden unit: the order in which byte dot products want them.
pub type HiddenWeights = [[[i8; 4]; HIDDEN]; ACTIVATIONS / 4];

/// The biases and the dense layers for one phase of the game.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head {
    /// By empties within the phase.
    pub accumulator_bias: [Accumulator; EMPTIES_PER_HEAD],
    pub hidden: HiddenWeights,
    /// By empties within the phase.
    pub hidden_bias: [[i32; HIDDEN]; EMPTIES_PER_HEAD],
    /// The output's weights for each hidden unit: as it is, clipped, and clipped and squared.
    pub output: [[i32; HIDDEN]; 3],
    /// For each square, the weights of its move's logit.
    pub policy: [[i8; ACTIVATIONS]; Square::ALL.len()],
    pub policy_bias: [i32; Square::ALL.len()],
    pub uncertainty: [i8; ACTIVATIONS],
    /// By empties within the phase.
    pub uncertainty_bias: [i32; EMPTIES_PER_HEAD],
    padding: [i32; 16 - EMPTIES_PER_HEAD],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Parameters {
    pub architecture: [u8; 16],
    /// How many positions it has been fitted to, which paces the weight decay of further fits.
    pub positions_seen: u64,
    pub probcut: ProbCutModel,
    reserved: [u8; 104 - size_of::<ProbCutModel>()],
    pub heads: [Head; HEADS],
    /// Shape by shape, the rows of `Shape::index_pairs`.
    pub groups: [Group; STORED_GROUPS],
}
