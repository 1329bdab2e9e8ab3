//! The network of version 1 weights: 64 patterns, all summed into one accumulator of 128 lanes.
//! It is kept so that such files give the scores that they gave, and is not tuned for speed.

mod accumulator;
mod features;
mod nnue;
mod parameters;
mod shapes;

pub(super) use nnue::V1Nnue;
pub use parameters::V1Parameters;
