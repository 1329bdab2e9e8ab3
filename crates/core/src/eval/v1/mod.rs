//! The network of version 1 weights: 64 patterns, all summed into one accumulator of 128 lanes.

mod features;
mod layers;
mod nnue;
mod parameters;
mod shapes;

pub use layers::V1Layers;
pub(super) use nnue::V1Nnue;
pub use parameters::V1Parameters;
