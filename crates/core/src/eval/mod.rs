//! The static evaluation: an NNUE-style network over pattern features.
//!
//! Each pattern on the board picks a row of weights, and adds it to the accumulators of the 2x2
//! blocks that it feeds. A head for the phase of the game turns those into a score, its uncertainty
//! and a policy. `docs/evaluation.md` has the shapes and the reasons.

pub mod accumulator;
pub mod blocks;
mod evaluator;
pub mod features;
mod layers;
mod network;
mod nnue;
pub mod ordering_model;
pub mod output;
pub mod parameters;
mod policy;
mod prediction;
mod probcut_model;
pub mod shapes;
#[cfg(test)]
mod tests;
mod v1;
pub mod weights;

pub(crate) use evaluator::Evaluator;
pub use layers::Layers;
pub(crate) use network::LazyNetwork;
pub use network::Network;
pub(crate) use policy::{LogitGap, Policy};
pub use prediction::{Prediction, Uncertainty};
pub use probcut_model::ProbCutModel;
pub use weights::{Weights, WeightsError};
