//! The folder for the user's settings and games.

use std::path::PathBuf;

use etcetera::BaseStrategy;

/// `ANTUMBRA_HOME`, or else the platform's data folder. It need not exist yet.
pub(crate) fn folder() -> Option<PathBuf> {
    match std::env::var_os("ANTUMBRA_HOME") {
        Some(folder) if !folder.is_empty() => Some(folder.into()),
        _ => Some(
            etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("antumbra"),
        ),
    }
}
