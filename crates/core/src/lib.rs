//! The rules, formats, search and books of the Antumbra Othello engine.
//!
//! Use these modules through the `antumbra` crate. What is hidden from the docs serves the other
//! crates of the workspace, and may change in any release.

// The layers, from the bottom up. A module imports only from those listed before it.
#[doc(hidden)]
pub mod memory;
#[doc(hidden)]
pub mod shard;
mod stopwatch;
#[cfg(feature = "fs")]
#[doc(hidden)]
pub mod storage;

pub mod board;

pub mod game;

#[doc(hidden)]
pub mod eval;

#[doc(hidden)]
pub mod search;

#[cfg(feature = "threads")]
#[doc(hidden)]
pub mod pool;

pub mod record;

pub mod book;

pub mod engine;
