//! The evaluation: a small network over pattern embeddings.
//!
//! Each pattern on the board picks a row of lanes from a table. The rows are summed and clipped,
//! and a head for the phase of the game turns the sum into a score.

pub mod costs;
pub mod features;
mod layers;
mod network;
pub mod shapes;
mod spread;
pub mod weights;

pub use layers::{Layers, source};
pub use network::Network;
pub use spread::Spread;
pub use weights::Weights;
pub use weights::WeightsError;
