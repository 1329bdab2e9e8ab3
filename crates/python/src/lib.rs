//! `antumbra._native`. The Python package around it gives the results their types.

// The layers, from the bottom up. A module imports only from those listed before it.
mod errors;

mod interrupt;

mod svg;

mod board;

mod games;

mod batch;

mod engine;

use pyo3::prelude::*;

/// The native part of the package.
#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use antumbra::cli::{self, Invocation};
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch::{legal_masks, planes},
        board::Board,
        engine::{NativeBook, NativeEngine},
        games::GameReader,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line, and returns its exit status.
    #[pyfunction]
    fn run_command(py: Python, program: Option<PathBuf>, words: Vec<OsString>) -> u8 {
        py.detach(|| cli::run_as(Invocation { program, words }))
    }
}
