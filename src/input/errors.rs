//! Going on past bad games and files.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::bail;

/// Reports bad games and files as they are met, so that they do not stop the others.
#[derive(Default)]
pub(crate) struct InputErrors {
    bad: u64,
    good: u64,
}

/// A failure whose cause is the last thing on standard error already.
#[derive(Debug, thiserror::Error)]
#[error("bad input")]
pub(crate) struct AlreadyReported;

impl InputErrors {
    /// The value, or `None` once the error is on standard error.
    pub(crate) fn check<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        self.good += u64::from(result.is_ok());
        result.map_err(|error| self.report(error)).ok()
    }

    pub(crate) fn report(&mut self, error: impl Display) {
        self.bad += 1;
        // If stderr has gone, the exit status still tells.
        let _ = writeln!(io::stderr(), "error: {error:#}");
    }

    /// Fails if anything was reported, which makes the exit status 1.
    pub(crate) fn finish(self) -> anyhow::Result<()> {
        match self.bad {
            0 => Ok(()),
            1 if self.good == 0 => Err(AlreadyReported.into()),
            1 => bail!("1 game or file could not be read"),
            count => bail!("{count} games or files could not be read"),
        }
    }
}
