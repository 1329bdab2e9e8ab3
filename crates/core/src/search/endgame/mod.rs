//! The endgame null-window search, in three tiers by the number of empties: `deep`, `shallow`
//! and `last`.

pub(super) mod children;
#[cfg(target_arch = "x86_64")]
mod children_avx2;
#[cfg(target_arch = "x86_64")]
mod children_avx512;
mod deep;
mod fastest_first;
mod last;
mod ordering;
mod ordering_samples;
mod parity;
mod shallow;
pub(super) mod shallow_tt;
pub(super) mod stability_cutoff;
pub(super) mod tiers;
pub(super) mod window;

pub use ordering_samples::{MoveCost, OrderingSample};
