//! What the Antumbra Othello engine does for a person who plays or studies, with no I/O of its own.
//!
//! Use these modules through the `antumbra` crate. What is hidden from the docs serves the other
//! crates of the workspace, and may change in any release.

// The layers, from the bottom up. A module imports only from those listed before it.
#[doc(hidden)]
pub mod wording;

#[doc(hidden)]
pub mod stored;

#[doc(hidden)]
pub mod json;

#[doc(hidden)]
pub mod results;

#[doc(hidden)]
pub mod players;

#[doc(hidden)]
pub mod book_listing;

#[doc(hidden)]
pub mod book_json;

#[doc(hidden)]
pub mod expected_scores;

#[doc(hidden)]
pub mod solve;

#[doc(hidden)]
pub mod proof;

pub mod review;

#[doc(hidden)]
pub mod ladder;

#[doc(hidden)]
pub mod settings;

#[doc(hidden)]
pub mod filter;

#[doc(hidden)]
pub mod explore;

#[doc(hidden)]
pub mod stats;

#[doc(hidden)]
pub mod coach;

#[doc(hidden)]
pub mod progress;

#[doc(hidden)]
pub mod lessons;

#[doc(hidden)]
pub mod session;

#[doc(hidden)]
pub mod games;

#[doc(hidden)]
pub mod api;
