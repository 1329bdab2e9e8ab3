//! Failures to write standard output.

use std::io;

/// Lets work that goes to a file carry on when nobody reads its commentary any more.
pub(crate) fn ignore_broken_pipe(written: io::Result<()>) -> io::Result<()> {
    written.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

/// A failure to write a file comes with the file's name, so a bare one is the output's.
pub(crate) fn with_output_context(error: anyhow::Error) -> anyhow::Error {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    let bare = error.chain().next().and_then(|cause| cause.downcast_ref::<io::Error>());
    match bare.map(io::Error::kind) {
        Some(StorageFull | QuotaExceeded | FileTooLarge) => {
            error.context("cannot write the output")
        }
        _ => error,
    }
}

/// A closed pipe, as under `| head`, is a normal end.
pub(crate) fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
