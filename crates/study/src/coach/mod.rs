//! The coach: why one move is worse than another, in a player's words.

mod features;
mod reason;
mod remark;
#[cfg(test)]
mod tests;

pub use reason::Reason;
pub use remark::{Comparison, Explanation, Remark};
pub(crate) use remark::{query, remark};
