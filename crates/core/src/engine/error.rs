//! Why an engine could not be made.

use std::io;
use std::path::PathBuf;

use crate::eval::WeightsError;

/// Why an engine could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The system will not give the memory.
    #[error("cannot allocate a table of {megabytes} MB, with the network")]
    Memory {
        /// The size of the table that was asked for.
        megabytes: usize,
        /// The system's answer.
        source: io::Error,
    },
    /// The weights file was refused.
    #[error("cannot use the weights in {}", path.display())]
    Weights {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        source: WeightsError,
    },
}
