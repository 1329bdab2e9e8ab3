//! The TOML files in the home folder, and what becomes of a damaged one.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use antumbra_core::{record, storage};
use antumbra_study::stored::{self, StoredError};
use serde::de::DeserializeOwned;

/// Far more than any of these files needs.
const SIZE_LIMIT: u64 = 16 << 20;

/// Why a file cannot be used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadError {
    /// Its contents are wrong, so it is to be set aside.
    #[error("it is damaged ({0})")]
    Damaged(String),
    /// It may be sound, so it is to be left alone.
    #[error("{0}")]
    Unreadable(String),
}

impl From<StoredError> for ReadError {
    fn from(error: StoredError) -> ReadError {
        match error {
            StoredError::Damaged(why) => ReadError::Damaged(why),
            newer @ StoredError::Newer(_) => ReadError::Unreadable(newer.to_string()),
        }
    }
}

impl ReadError {
    /// Sets a damaged file aside, and says what happened.
    pub(crate) fn quarantine(&self, path: &Path) -> String {
        let name = path.display();
        match self {
            ReadError::Unreadable(why) => {
                format!("{name} cannot be read ({why}). It is left as it is.")
            }
            ReadError::Damaged(why) => match set_aside(path) {
                Ok(new) => {
                    format!("{name} is damaged ({why}). It is set aside as {}.", new.display())
                }
                Err(_) => format!("{name} is damaged ({why}). It is left as it is."),
            },
        }
    }
}

/// Reads a file whose format has reached `version`; `None` if there is no such file.
pub(crate) fn read<T: DeserializeOwned>(path: &Path, version: i64) -> Result<Option<T>, ReadError> {
    let unreadable = |error: io::Error| ReadError::Unreadable(error.to_string());
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => {
            return Err(ReadError::Unreadable("it is not a file".into()));
        }
        Ok(found) if found.len() > SIZE_LIMIT => {
            return Err(ReadError::Damaged("it is too large".into()));
        }
        Ok(_) => {}
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        Err(error) => return Err(unreadable(error)),
    }
    let mut bytes = Vec::new();
    File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)).map_err(unreadable)?;
    let text = record::decode(&bytes).replace("\r\n", "\n").replace('\r', "\n");
    Ok(Some(stored::from_toml(stored::table(&text)?, version)?))
}

/// Saves a file, making its folder first.
pub(crate) fn write(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    storage::save(path, |out| out.write_all(text.as_bytes()))
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut aside = path.with_added_extension("damaged");
    for copy in 2.. {
        if aside.symlink_metadata().is_err() {
            break;
        }
        aside = path.with_added_extension(format!("damaged-{copy}"));
    }
    fs::rename(path, &aside)?;
    Ok(aside)
}
