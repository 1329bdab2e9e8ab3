//! Going on past bad games and files.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::bail;

use super::stream::Origin;
use antumbra_core::record;
use antumbra_study::wording::count;

/// The errors that are printed for one file. Any more are only counted.
const MAX_PRINTED: u64 = 100;

/// Reports bad games and files as they are met, so that they do not stop the others.
#[derive(Default)]
pub(crate) struct InputErrors {
    bad: u64,
    good: u64,
    /// The file of the latest error, and how many it has had.
    file: String,
    bad_in_file: u64,
}

/// A failure whose cause is the last thing on standard error already.
#[derive(Debug, thiserror::Error)]
#[error("bad input")]
pub(crate) struct AlreadyReported;

impl InputErrors {
    /// The value, or `None` once the error is reported.
    pub(crate) fn check<T>(&mut self, result: Result<T, impl Into<anyhow::Error>>) -> Option<T> {
        self.good += u64::from(result.is_ok());
        result.map_err(|error| self.report(&error.into())).ok()
    }

    pub(crate) fn report(&mut self, error: &anyhow::Error) {
        let of_record = error.downcast_ref().and_then(record::Error::file);
        let file = of_record.or(error.downcast_ref().map(|it: &Origin| it.source.name()));
        if file != Some(&self.file) {
            self.end_file();
            self.file = file.unwrap_or_default().to_owned();
        }
        (self.bad, self.bad_in_file) = (self.bad + 1, self.bad_in_file + 1);
        if self.bad_in_file <= MAX_PRINTED {
            print(format_args!("{error:#}"));
        }
    }

    fn end_file(&mut self) {
        let hidden = std::mem::take(&mut self.bad_in_file).saturating_sub(MAX_PRINTED);
        if hidden > 0 {
            let (file, more) = (record::printable(&self.file), count(hidden, "more error"));
            print(format_args!("{file}: {more}, not shown"));
        }
    }

    pub(crate) fn has_only_errors(&self) -> bool {
        self.bad > 0 && self.good == 0
    }

    /// Fails if anything was reported, which makes the exit status 1.
    pub(crate) fn finish(mut self) -> anyhow::Result<()> {
        self.end_file();
        match self.bad {
            0 => Ok(()),
            1 if self.good == 0 => Err(AlreadyReported.into()),
            1 => bail!("1 game or file could not be read"),
            count => bail!("{count} games or files could not be read"),
        }
    }
}

fn print(error: impl Display) {
    // If stderr has gone, the exit status still tells.
    let _ = writeln!(io::stderr(), "error: {error}");
}
