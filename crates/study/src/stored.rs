//! The TOML of stored files.

use antumbra_core::record::clean;

/// A stored file's keys. Full-width signs belong to a comment, unless they keep it from being read.
pub fn table(text: &str) -> Result<toml::Table, toml::de::Error> {
    text.parse().or_else(|error| clean(text).parse().map_err(|_| error))
}
