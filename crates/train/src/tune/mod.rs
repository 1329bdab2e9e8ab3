//! Fitting the search's parameters by SPSA.

mod run;
mod score_error;
mod spsa;
mod trial;

pub use run::Tuning;
pub use score_error::LabelledPositions;
pub use spsa::Spsa;
pub use trial::Objective;
