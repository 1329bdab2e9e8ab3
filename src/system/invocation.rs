//! How the command was started.

use std::ffi::OsString;
use std::path::PathBuf;

/// How the command was started. Under Python, the process's own path and arguments are the
/// interpreter's.
pub struct Invocation {
    /// The file that starts it, if that is known.
    pub program: Option<PathBuf>,
    /// Its name, and then its arguments.
    pub words: Vec<OsString>,
}
