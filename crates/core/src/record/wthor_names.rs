//! Finding and reading WTHOR's name files, which lie in the folder of the games.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::text::printable;
use super::wthor::{EVENT_BYTES, HEADER_BYTES, PLAYER_BYTES, WthorNames};

/// The names for the file of games at `games`.
pub(super) fn beside(games: &Path) -> WthorNames {
    WthorNames {
        players: read(games, "jou", PLAYER_BYTES),
        events: read(games, "trn", EVENT_BYTES),
    }
}

/// Games are worth reading without their names, so a missing or broken file is no error.
fn read(games: &Path, extension: &str, width: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    let Some(path) = name_file(games, extension) else { return bytes };
    // Games refer to names by 16-bit indices.
    let limit = (HEADER_BYTES + (width << 16)) as u64;
    let read = File::open(&path).and_then(|file| file.take(limit).read_to_end(&mut bytes));
    let count = bytes.get(8..10).map(|n| usize::from(u16::from_le_bytes([n[0], n[1]])));
    let name = path.to_string_lossy();
    if let Err(error) = read {
        log::warn!("{}: {error}", printable(&name));
    } else if count.is_none_or(|count| HEADER_BYTES + count * width > bytes.len()) {
        log::warn!("{}: the file is cut short, so names are missing", printable(&name));
    }
    bytes
}

/// The name file that shares the most of its name with `games`, or the official or only one.
fn name_file(games: &Path, extension: &str) -> Option<PathBuf> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let folder = games.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let mut found: Vec<PathBuf> = fs::read_dir(folder)
        .ok()?
        .filter_map(|entry| Some(entry.ok()?.path()))
        .filter(|path| path.extension().is_some_and(|e| e.eq_ignore_ascii_case(extension)))
        .filter(|path| path.is_file())
        .collect();
    found.sort();
    let own = stem(games);
    let prefixes = found.iter().filter(|path| own.starts_with(&stem(path)));
    let official = || found.iter().find(|path| ["wthor", "wth"].contains(&stem(path).as_str()));
    let only = found.first().filter(|_| found.len() == 1);
    prefixes.max_by_key(|path| stem(path).len()).or_else(official).or(only).cloned()
}
