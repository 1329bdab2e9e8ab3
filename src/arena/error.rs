//! Why a match cannot start or go on.

use std::io;
use std::path::{Path, PathBuf};

use antumbra_core::engine::EngineError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ArenaError {
    #[error("{name} cannot play: {cause}")]
    Start { name: String, cause: String },
    #[error("the match was interrupted")]
    Interrupted,
    #[error("cannot start a thread")]
    Thread(#[source] io::Error),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error(transparent)]
    Record(#[from] antumbra_core::record::Error),
    #[error("{0}")]
    Merge(&'static str),
}

impl ArenaError {
    pub(super) fn in_file(path: &Path) -> impl Fn(io::Error) -> ArenaError {
        |error| ArenaError::File { path: path.to_owned(), cause: error.to_string() }
    }
}
