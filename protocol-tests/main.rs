//! Tests that drive the real binary through its standard streams.

#[cfg(unix)]
mod browser;
mod dialogue;
mod reports;
mod support;

mod api;
mod book;
mod convert;
mod explore;
mod gtp;
#[cfg(target_os = "linux")]
mod hardship;
mod installing;
mod layers;
mod levels;
mod long_solves;
mod matches;
mod nboard;
#[cfg(unix)]
mod page;
mod play;
#[cfg(target_os = "linux")]
mod resources;
mod review;
mod sessions;
#[cfg(unix)]
mod signals;
mod solve;
mod storm;
mod training;
mod usage;
