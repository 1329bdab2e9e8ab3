//! Results as people read them: tables, graphs and pages.

pub(crate) mod review;
