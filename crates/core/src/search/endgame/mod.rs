//! The endgame null-window search, in three tiers by the number of empties: `deep`, `shallow`
//! and `last`.

mod children;
mod deep;
mod last;
mod ordering;
mod ordering_samples;
mod parity;
mod shallow;
mod shallow_tt;
mod stability_cutoff;
mod tiers;
mod window;

pub(super) use children::Children;
pub use ordering_samples::{MoveCost, OrderingSample};
pub(super) use shallow_tt::ShallowTt;
pub(super) use tiers::DEEP_EMPTIES;
