//! The static evaluation: an NNUE-style network over pattern features.
//!
//! Each pattern on the board picks a row of weights. The rows are summed into the accumulator,
//! which is clipped, and a head for the phase of the game turns it into a score.
//! `docs/evaluation.md` has the shapes and the reasons.

pub mod features;
mod layers;
mod network;
mod nnue;
pub mod ordering_model;
mod probcut_model;
pub mod shapes;
pub mod weights;

pub use layers::{Layers, source};
pub use network::Network;
pub use nnue::Nnue;
pub use probcut_model::ProbCutModel;
pub use weights::{Weights, WeightsError};
