//! The validation set, whose labels do not depend on a shallow search, and a network's error on it.

mod report;
mod set;

pub use report::ValidationReport;
pub use set::{built_in, make};
