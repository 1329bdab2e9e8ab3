//! Fitting the search's parameters by SPSA.

mod run;
mod spsa;
mod trial;

pub use run::Tuning;
pub use spsa::Spsa;
pub use trial::Objective;
