//! Cutting one hard solve into jobs for many machines, and merging their results into a proof.
//!
//! [`split`] guesses the proof by selective searches, and lists what is still open at its leaves.
//! A [`ProofTree`] backs up the results. Where a guess was wrong, the next split goes another way.

mod job;
mod splitter;
#[cfg(test)]
mod tests;
mod tree;

pub use job::{ProofError, ProofJob};
pub use splitter::split;
pub use tree::ProofTree;
