//! Fitting the network to labelled positions.
//!
//! The weights are kept in floats, but the forward pass reads their rounded copies, so the fit is
//! quantisation-aware. The gradient passes straight through the rounding.

mod backward;
mod floats;
mod head;
mod model;
mod quantise;
mod run;
mod step;
mod table;
#[cfg(test)]
mod tests;

pub use model::{CHECKPOINT_MAGIC, Model};
pub use run::Fit;
