//! The evaluation: a small network over pattern embeddings.
//!
//! Each pattern on the board picks a row of lanes from a table. The rows are summed and clipped,
//! and a head for the phase of the game turns the sum into a score.

pub(crate) mod costs;
pub(crate) mod features;
mod layers;
mod network;
pub(crate) mod shapes;
mod spread;
pub(crate) mod weights;

pub(crate) use layers::{Layers, source};
pub(crate) use network::Network;
pub(crate) use spread::Spread;
pub(crate) use weights::Weights;
pub use weights::WeightsError;
