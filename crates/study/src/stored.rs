//! What the stored files share: their TOML, and their versions.

use antumbra_core::record::clean;
use serde::de::DeserializeOwned;

/// Why stored contents cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum StoredError {
    #[error("it is damaged ({0})")]
    Damaged(String),
    #[error("its format, version {0}, needs a newer Antumbra")]
    Newer(i64),
}

/// A stored file's keys. Full-width signs belong to a comment, unless they keep it from being read.
pub fn table(text: &str) -> Result<toml::Table, StoredError> {
    text.parse().or_else(|error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        let damaged = |_| StoredError::Damaged(format!("line {line}: {}", error.message()));
        clean(text).parse().map_err(damaged)
    })
}

/// The version is checked first, since a later format may have other keys.
pub fn from_toml<T: DeserializeOwned>(table: toml::Table, latest: i64) -> Result<T, StoredError> {
    check_version(table.get("version").and_then(toml::Value::as_integer), latest)?;
    table.try_into().map_err(|error: toml::de::Error| StoredError::Damaged(error.message().into()))
}

/// As [`from_toml`], for what a browser stores.
pub fn from_json<T: DeserializeOwned>(
    value: serde_json::Value,
    latest: i64,
) -> Result<T, StoredError> {
    check_version(value["version"].as_i64(), latest)?;
    serde_json::from_value(value).map_err(|error| StoredError::Damaged(error.to_string()))
}

fn check_version(version: Option<i64>, latest: i64) -> Result<(), StoredError> {
    version.filter(|&it| it > latest).map_or(Ok(()), |later| Err(StoredError::Newer(later)))
}
