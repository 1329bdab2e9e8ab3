//! Finding and reading WTHOR's name files, which lie in the folder or the archive of the games.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::text::printable;
use super::wthor::{EVENT_BYTES, HEADER_BYTES, PLAYER_BYTES, WthorNames};
use super::zip::ZipArchive;

/// The names for the file of games at `games`, if it has a path.
pub(super) fn beside(games: Option<&Path>) -> WthorNames {
    let Some(games) = games.filter(|_| cfg!(feature = "fs")) else { return WthorNames::default() };
    let folder = games.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let files = Vec::from_iter(entries.map(|entry| entry.path()));
    let is_file = |path: &&PathBuf| path.is_file();
    read_both(|extension| {
        let path = name_file(games, files.iter().filter(has(extension)).filter(is_file))?;
        Some((path, std::fs::File::open(path)))
    })
}

/// The names for a member of the archive at `path`: from the archive, or else from beside it.
pub(super) fn in_zip(archive: &ZipArchive, games: &Path, path: Option<&Path>) -> WthorNames {
    let names = read_both(|extension| {
        let paths = archive.members.iter().map(|member| &member.path);
        let path = name_file(games, paths.filter(has(extension)))?;
        Some((path, archive.read(archive.members.iter().find(|member| member.path == *path)?)))
    });
    if names.players.is_empty() { beside(path) } else { names }
}

fn has(extension: &str) -> impl Fn(&&PathBuf) -> bool {
    move |path| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Games are worth reading without their names, so a missing or broken file is no error.
fn read_both<'a, R: Read>(
    open: impl Fn(&str) -> Option<(&'a PathBuf, io::Result<R>)>,
) -> WthorNames {
    let [players, events] =
        [("jou", PLAYER_BYTES), ("trn", EVENT_BYTES)].map(|(extension, width)| {
            let mut bytes = Vec::new();
            let Some((path, file)) = open(extension) else { return bytes };
            // Games refer to names by 16-bit indices.
            let limit = (HEADER_BYTES + (width << 16)) as u64;
            let read = file.and_then(|file| file.take(limit).read_to_end(&mut bytes));
            let count = bytes.get(8..10).map(|n| usize::from(u16::from_le_bytes([n[0], n[1]])));
            let name = path.to_string_lossy();
            if let Err(error) = read {
                log::warn!("{}: {error}", printable(&name));
            } else if count.is_none_or(|count| HEADER_BYTES + count * width > bytes.len()) {
                log::warn!("{}: the file is cut short, so names are missing", printable(&name));
            }
            bytes
        });
    WthorNames { players, events, encoding: None }
}

/// The name file that shares the most of its name with `games`, or the official or only one.
fn name_file<'a>(games: &Path, found: impl Iterator<Item = &'a PathBuf>) -> Option<&'a PathBuf> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut found = Vec::from_iter(found);
    found.sort();
    let own = stem(games);
    let prefixes = found.iter().filter(|path| own.starts_with(&stem(path)));
    let official = || found.iter().find(|path| ["wthor", "wth"].contains(&stem(path).as_str()));
    let only = found.first().filter(|_| found.len() == 1);
    prefixes.max_by_key(|path| stem(path).len()).or_else(official).or(only).copied()
}
