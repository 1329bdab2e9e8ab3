//! Everything that makes the weights: self-play, labelling, fitting, calibration and gating.
//! It also tunes the search's parameters.
//!
//! This crate serves `antumbra train`, and its interface may change in any release.
#![doc(hidden)]

// The layers, from the bottom up. A module imports only from those listed before it.
pub mod progress;

pub mod files;

pub mod sample;

pub mod positions;

pub mod target;

pub mod corpus;

pub mod datagen;

pub mod output;

pub mod selfplay;

pub mod accuracy;

pub mod validation;

pub mod calibrate;

pub mod fit;

pub mod start;

pub mod ordering;

pub mod rounds;

pub mod tune;
