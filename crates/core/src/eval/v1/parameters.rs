//! The parameters of a version 1 file, as they lie in it.

use bytemuck::{Pod, Zeroable};

use super::shapes::{STORED_ROWS, TABLE_ROWS};
use crate::eval::probcut_model::ProbCutModel;

/// A row has a group of lanes for each symmetry.
pub(crate) const GROUP: usize = 16;
pub(crate) const LANES: usize = 8 * GROUP;
pub(crate) const HIDDEN: usize = 32;
/// Positions share a head with those that have about as many empties.
pub(crate) const EMPTIES_PER_HEAD: usize = 4;
pub(crate) const HEADS: usize = 64 / EMPTIES_PER_HEAD;

/// What 1.0 is in a lane, and in a weight of the hidden layer.
pub(crate) const LANE_ONE: i32 = 128;

pub(crate) type V1Row = [[i8; GROUP]; 8];

/// A row for every pattern, mirror images included.
#[derive(Zeroable)]
#[repr(C, align(128))]
pub struct V1Rows(pub(super) [V1Row; TABLE_ROWS]);

/// The layers after the accumulator, for one phase of the game.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct V1Head {
    /// By empties within the phase; the even lanes, then the odd ones.
    pub(crate) lane_bias: [[[i16; LANES / 2]; 2]; EMPTIES_PER_HEAD],
    /// By four lanes, then by hidden unit: the order in which byte dot products want them.
    pub(crate) hidden: [[[i8; 4]; HIDDEN]; LANES / 4],
    /// By empties within the phase.
    pub(crate) hidden_bias: [[i32; HIDDEN]; EMPTIES_PER_HEAD],
    /// The output's weights for each hidden unit: as it is, clipped, and clipped and squared.
    pub(crate) output: [[i32; HIDDEN]; 3],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct V1Parameters {
    pub(crate) heads: [V1Head; HEADS],
    pub(crate) rows: [V1Row; STORED_ROWS],
    pub(crate) probcut: ProbCutModel,
    reserved: [u8; 128 - size_of::<ProbCutModel>()],
}
