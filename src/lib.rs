//! Antumbra, an Othello engine.
//!
//! [`board`] has squares, positions and scores, [`game`] has the history of a game, [`book`] has
//! opening books, and [`engine`] chooses moves, analyses and solves.
// Some internals serve only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// The layers, from the bottom up. A module imports only from those listed before it.
#[cfg(feature = "cli")]
mod home;
mod lines;
mod memory;
mod storage;

pub mod board;

pub mod game;

mod eval;

mod search;

pub mod record;

pub mod book;

pub mod engine;

#[cfg(feature = "cli")]
mod batch;
#[cfg(feature = "cli")]
mod interrupt;
#[cfg(feature = "cli")]
mod json;

#[cfg(feature = "cli")]
mod review;

#[cfg(feature = "cli")]
mod arena;

#[cfg(feature = "cli")]
mod train;

#[cfg(feature = "cli")]
mod play;

#[cfg(feature = "cli")]
mod protocol;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
