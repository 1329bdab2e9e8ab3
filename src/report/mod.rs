//! Results as people read them: tables, graphs and pages.

pub(crate) mod analysis;
pub(crate) mod book;
pub(crate) mod explore;
mod lines;
pub(crate) mod progress;
pub(crate) mod review;
pub(crate) mod solve;
pub(crate) mod solve_totals;
pub(crate) mod stats;
pub(crate) mod style;
