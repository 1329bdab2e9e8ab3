//! Tests that drive the real binary through its standard streams.

#[cfg(unix)]
mod browser;
mod reports;
mod support;

mod convert;
mod matches;
#[cfg(unix)]
mod page;
mod review;
mod solve;
mod usage;
