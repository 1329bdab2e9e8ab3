//! Saving files, so that a crash leaves either the old contents or the new, and locking them.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytemuck::Pod;
use tempfile::NamedTempFile;

const TEMPORARY_PREFIX: &str = ".antumbra-";
const TEMPORARY_SUFFIX: &str = ".tmp";

const ERROR_SHARING_VIOLATION: i32 = 32;

/// Replaces the file at `path` with whatever `write` writes, or leaves it as it was.
pub fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let path = target(path)?;
    remove_abandoned(folder(&path));
    let mut file = temporary_beside(&path)?;
    // A file that its owner has made private stays so.
    #[cfg(unix)]
    if let Ok(old) = fs::metadata(&path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    let mut out = BufWriter::new(file.as_file());
    write(&mut out)?;
    sync(out.into_inner().map_err(io::IntoInnerError::into_error)?)?;
    replace(file.path(), &path)?;
    file.disable_cleanup(true);
    // The rename lasts through a power cut only once its folder is synced too.
    #[cfg(unix)]
    if let Err(error) = File::open(folder(&path)).and_then(|folder| folder.sync_all()) {
        log::info!("{} is saved, but its folder cannot be synced: {error}", path.display());
    }
    Ok(())
}

/// Waits until no other process holds the lock of `path`, and holds it until the result is dropped.
///
/// The lock is on `PATH.lock`, because each save replaces the file itself.
pub fn lock(path: &Path) -> io::Result<File> {
    let name = lock_path(path)?;
    // Windows cannot lock through a handle that only appends.
    let lock = File::options().write(true).create(true).truncate(false).open(name)?;
    where_supported(lock.lock()).map(|()| lock)
}

/// Where the lock of `path` is. A link shares the lock of the file that it leads to.
pub fn lock_path(path: &Path) -> io::Result<PathBuf> {
    Ok(target(path)?.with_added_extension("lock"))
}

/// Waits for a file's contents to reach the disk.
pub fn sync(file: &File) -> io::Result<()> {
    where_supported(file.sync_all())
}

/// Network drives may lack locks, and under macOS its full sync. Writing matters more than either.
fn where_supported(result: io::Result<()>) -> io::Result<()> {
    let codes: &[i32] = match std::env::consts::OS {
        // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED
        "windows" => &[1, 50],
        // ENOTTY and ENOTSUP
        "macos" => &[25, 45],
        _ => &[],
    };
    result.or_else(|error| {
        let is_listed = error.raw_os_error().is_some_and(|code| codes.contains(&code));
        if is_listed || error.kind() == ErrorKind::Unsupported { Ok(()) } else { Err(error) }
    })
}

/// Opens a file as its only writer; `None` if it has one already. Others can still read it.
/// The system drops the claim however the process ends.
#[cfg(not(windows))]
pub fn claim(path: &Path, options: &mut OpenOptions) -> io::Result<Option<File>> {
    let file = options.write(true).open(path)?;
    // On a file system with no locks, writing matters more than locking.
    Ok((!matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))).then_some(file))
}

/// Opens a file as its only writer; `None` if it has one already. Others can still read it,
/// which a lock would forbid on Windows.
#[cfg(windows)]
pub fn claim(path: &Path, options: &mut OpenOptions) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    match options.write(true).share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}

/// Saves a magic string, a version, `body` and the body's CRC-32. The body comes in runs, so it
/// need not fit in memory.
pub fn save_with_checksum<T: Pod>(
    path: &Path,
    magic: &[u8],
    version: u32,
    body: impl IntoIterator<Item = io::Result<impl AsRef<[T]>>>,
) -> io::Result<()> {
    save(path, |out| {
        out.write_all(&[magic, &version.to_le_bytes()].concat())?;
        let mut hasher = crc32fast::Hasher::new();
        for run in body {
            let run = run?;
            let bytes = bytemuck::cast_slice(run.as_ref());
            hasher.update(bytes);
            out.write_all(bytes)?;
        }
        out.write_all(&hasher.finalize().to_le_bytes())
    })
}

/// Opens a file from [`save_with_checksum`] that should be of this `kind`, in a version from 1 to `latest`.
pub fn open_checked(path: &Path, magic: &[u8], latest: u32, kind: &str) -> io::Result<CheckedFile> {
    let (mut file, mut header) = (open(path)?, Vec::new());
    Read::take(&mut file, (magic.len() + size_of::<u32>()) as u64).read_to_end(&mut header)?;
    let version = header.strip_prefix(magic).and_then(|rest| rest.try_into().ok());
    let version = version.ok_or_else(|| io::Error::other(format!("it is not {kind}")))?;
    let version = u32::from_le_bytes(version);
    check_version(version.into(), latest.into())?;
    let len = file.metadata()?.len().saturating_sub((header.len() + size_of::<u32>()) as u64);
    Ok(CheckedFile { version, len, file, hasher: crc32fast::Hasher::new() })
}

/// Fails unless a format's version is from 1 to `latest`.
pub fn check_version(version: i64, latest: i64) -> io::Result<()> {
    let known = match latest {
        _ if (1..=latest).contains(&version) => return Ok(()),
        1 => "version 1".to_owned(),
        _ => format!("versions 1 to {latest}"),
    };
    let why = format!("its format is version {version}, and this release reads only {known}");
    Err(io::Error::other(why))
}

/// A file whose body is being read. Nothing in it is to be trusted before [`CheckedFile::finish`].
pub struct CheckedFile {
    pub version: u32,
    /// The bytes of its body.
    pub len: u64,
    file: File,
    hasher: crc32fast::Hasher,
}

impl CheckedFile {
    /// Fills `bytes` with the next part of the body.
    pub fn read(&mut self, bytes: &mut [u8]) -> io::Result<()> {
        self.file.read_exact(bytes)?;
        self.hasher.update(bytes);
        Ok(())
    }

    /// Once the whole body is read, checks and returns its CRC-32.
    pub fn finish(mut self) -> io::Result<u32> {
        let (mut stored, checksum) = (Vec::new(), self.hasher.finalize());
        self.file.read_to_end(&mut stored)?;
        let is_sound = stored == checksum.to_le_bytes();
        is_sound.then_some(checksum).ok_or(io::Error::other("it is damaged: its checksum is wrong"))
    }

    /// The whole body, checked.
    pub fn read_all(mut self) -> io::Result<Vec<u8>> {
        let mut body = Vec::new();
        Read::take(&mut self.file, self.len).read_to_end(&mut body)?;
        self.hasher.update(&body);
        self.finish().map(|_| body)
    }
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
    File::open(path)?.take(256).read_to_end(&mut start)?;
    Ok(start)
}

/// The file that a save to `path` replaces. A rename would destroy a link or a device, and ignore
/// a file's protection.
fn target(path: &Path) -> io::Result<PathBuf> {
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

/// A new file, which stays claimed so that it is not taken for abandoned.
fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let create = |name: &Path| {
        // Another writer may remove it before the claim. This error asks for another name.
        let file = claim(name, File::options().create_new(true))?.filter(|_| name.exists());
        file.ok_or(ErrorKind::AlreadyExists.into())
    };
    let builder = &mut tempfile::Builder::new();
    builder.prefix(TEMPORARY_PREFIX).suffix(TEMPORARY_SUFFIX);
    builder.make_in(folder(path), create).map_err(|error| match error.kind() {
        ErrorKind::NotFound => io::Error::new(ErrorKind::NotFound, "there is no such folder"),
        _ => error,
    })
}

/// Removes the temporary files of writers that were killed in mid-save.
fn remove_abandoned(folder: &Path) {
    let is_temporary = |entry: &fs::DirEntry| {
        let name = entry.file_name().into_string().unwrap_or_default();
        name.starts_with(TEMPORARY_PREFIX)
            && name.ends_with(TEMPORARY_SUFFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_temporary) {
        // Where locks do not work, a claim does not show that the writer has gone.
        if let Ok(Some(claimed)) = claim(&entry.path(), &mut File::options())
            && (cfg!(windows) || claimed.try_lock().is_ok())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Renames `new` over `old`, even while `old` is being read, as a large book always is.
fn replace(new: &Path, old: &Path) -> io::Result<()> {
    let is_in_use = |error: &io::Error| {
        error.kind() == ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(ERROR_SHARING_VIOLATION)
    };
    // A virus scanner or an indexer may hold either file for a moment.
    let mut waits = (0..10).map(|doublings| Duration::from_millis(1 << doublings));
    loop {
        let error = match fs::rename(new, old) {
            Err(error) if cfg!(windows) && is_in_use(&error) => error,
            renamed => return renamed,
        };
        if replace_in_two_steps(new, old).is_ok() {
            return Ok(());
        }
        std::thread::sleep(waits.next().ok_or(error)?);
    }
}

/// On Windows only NTFS can replace an open file. FAT and network drives can still rename one.
fn replace_in_two_steps(new: &Path, old: &Path) -> io::Result<()> {
    // Not a temporary file's name: after a crash, it may be the only copy.
    let unique = new.file_stem().unwrap_or_default().to_string_lossy();
    let aside = old.with_added_extension(unique.replace(TEMPORARY_PREFIX, "old-"));
    fs::rename(old, &aside)?;
    fs::rename(new, old).inspect_err(|_| _ = fs::rename(&aside, old))?;
    let _ = fs::remove_file(&aside);
    Ok(())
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

    #[test]
    fn a_save_clears_abandoned_temporary_files_and_no_others() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        let live = temporary_beside(&path).unwrap();
        let abandoned = temporary_beside(&path).unwrap().into_temp_path();
        let strangers = [".tmpAbC123", "notes.tmp"].map(|name| folder.path().join(name));
        strangers.iter().for_each(|stranger| fs::write(stranger, "").unwrap());
        assert!(abandoned.exists());
        save(&path, |out| out.write_all(b"new")).unwrap();
        assert!(!abandoned.exists() && live.path().exists());
        assert!(strangers.iter().all(|stranger| stranger.exists()));
    }

    #[test]
    fn a_file_is_replaced_under_its_readers_who_keep_what_they_opened() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("book");
        let readers = ["first", "second", "third"].map(|text| {
            save(&path, |out| out.write_all(text.as_bytes())).unwrap();
            (File::open(&path).unwrap(), text)
        });
        for (reader, text) in readers {
            assert_eq!(io::read_to_string(reader).unwrap(), text);
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(windows)]
    #[test]
    fn a_save_waits_for_a_scanner_to_let_go() {
        use std::os::windows::fs::OpenOptionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("book");
        fs::write(&path, "old").unwrap();
        let scanner = File::options().read(true).share_mode(1).open(&path).unwrap();
        assert!(save(&path, |out| out.write_all(b"refused")).is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        let scan = move || {
            std::thread::sleep(Duration::from_millis(20));
            drop(scanner);
        };
        let write = |out: &mut dyn Write| {
            std::thread::spawn(scan);
            out.write_all(b"new")
        };
        save(&path, write).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_claimed_file_has_one_writer_and_can_be_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        let take = || claim(&path, File::options().create(true)).unwrap();
        let mut writer = take().unwrap();
        writer.write_all(b"game").unwrap();
        assert!(take().is_none());
        assert_eq!(fs::read(&path).unwrap(), b"game");
        drop(writer);
        assert!(take().is_some());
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
