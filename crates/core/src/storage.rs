//! Saving files, so that a crash leaves either the old contents or the new.

use std::fs;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Replaces the file at `path` with whatever `write` writes, or leaves it as it was.
pub fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let path = target(path)?;
    let file = temporary_beside(&path)?;
    // A file that its owner has made private stays so.
    #[cfg(unix)]
    if let Ok(old) = fs::metadata(&path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    let mut out = BufWriter::new(file.as_file());
    write(&mut out)?;
    out.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?;
    file.persist(&path)?;
    // The rename lasts through a power cut only once its folder is synced too.
    #[cfg(unix)]
    if let Err(error) = fs::File::open(folder(&path)).and_then(|folder| folder.sync_all()) {
        log::info!("{} is saved, but its folder cannot be synced: {error}", path.display());
    }
    Ok(())
}

/// Saves a magic string, a version, `body` and the body's CRC-32.
pub fn save_with_checksum(path: &Path, magic: &[u8], version: u32, body: &[u8]) -> io::Result<()> {
    let parts = [magic, &version.to_le_bytes(), body, &crc32fast::hash(body).to_le_bytes()];
    save(path, |out| parts.iter().try_for_each(|part| out.write_all(part)))
}

/// Fails if `path` could not be saved to, so that long work is not done in vain.
pub fn check(path: &Path) -> io::Result<()> {
    temporary_beside(&target(path)?).map(drop)
}

/// Like [`check`], but an old file must be empty or pass `is_of_kind`, which gets its first bytes
/// and its size. So a slip among the arguments destroys nothing. Returns those bytes.
pub fn check_kind(
    path: &Path,
    kind: &str,
    is_of_kind: impl FnOnce(&[u8], u64) -> bool,
) -> io::Result<Vec<u8>> {
    if path == "-" {
        return Err(io::Error::other("name a file, not the standard output"));
    }
    check(path)?;
    let start = if path.exists() { start_of(path)? } else { Vec::new() };
    if !start.is_empty() && !is_of_kind(&start, path.metadata()?.len()) {
        return Err(io::Error::other(format!("it exists, and is not {kind}")));
    }
    Ok(start)
}

/// Opens a stored file. A named pipe or a terminal is refused, since it could wait for ever. The
/// nameless pipe of a shell's `<(...)` is not: it has a writer.
pub fn open(path: &Path) -> io::Result<fs::File> {
    match path.canonicalize() {
        Ok(named) if !named.is_file() => Err(io::Error::other("it is not an ordinary file")),
        _ => fs::File::open(path),
    }
}

/// Enough of a file to tell its kind.
pub fn start_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    fs::File::open(path)?.take(256).read_to_end(&mut start)?;
    Ok(start)
}

/// The file that a save to `path` replaces. A rename would destroy a link or a device, and ignore
/// a file's protection.
pub(crate) fn target(path: &Path) -> io::Result<PathBuf> {
    match path.metadata() {
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(found) if found.permissions().readonly() => {
            Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"))
        }
        _ => Ok(path.canonicalize().unwrap_or_else(|_| path.to_owned())),
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let builder = &mut tempfile::Builder::new();
    // Temporary files are private by default, but this one becomes an ordinary file.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    builder.tempfile_in(folder(path)).map_err(|error| {
        // The name of the temporary file would only puzzle.
        let text = error.to_string();
        let cause = text.split(" at path ").next().unwrap_or_default();
        let is_missing = error.kind() == ErrorKind::NotFound;
        io::Error::new(error.kind(), if is_missing { "there is no such folder" } else { cause })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_save_keeps_the_old_file_and_leaves_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        save(&path, |out| out.write_all(b"old")).unwrap();
        let failed = save(&path, |out| out.write_all(b"new").and(Err(io::Error::other("full"))));
        assert!(failed.is_err());
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_followed_and_neither_a_device_nor_a_protected_file_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link, socket] = ["file", "link", "socket"].map(|name| folder.path().join(name));
        fs::write(&file, "old").unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        save(&link, |out| out.write_all(b"new")).unwrap();
        assert!(link.is_symlink() && fs::read(&file).unwrap() == b"new");

        let _special = std::os::unix::net::UnixListener::bind(&socket).unwrap();
        let protected = std::os::unix::fs::PermissionsExt::from_mode(0o444);
        fs::set_permissions(&file, protected).unwrap();
        for (path, cause) in [
            (socket, "it is not an ordinary file"),
            (link, "it is read-only"),
            (folder.path().join("lost/file"), "there is no such folder"),
        ] {
            assert_eq!(check(&path).unwrap_err().to_string(), cause);
            assert_eq!(save(&path, |_| Ok(())).unwrap_err().to_string(), cause);
        }
        assert_eq!(fs::read(&file).unwrap(), b"new");
    }

    #[cfg(unix)]
    #[test]
    fn a_private_file_stays_private() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("diary");
        save(&path, |out| out.write_all(b"old")).unwrap();
        std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o600)).unwrap();
        save(&path, |out| out.write_all(b"new")).unwrap();
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
