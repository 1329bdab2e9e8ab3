//! Folders among the arguments.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, bail};

use super::input;
use crate::terminal;
use antumbra_core::record;
use antumbra_study::wording::shown;

/// The arguments, with each folder replaced by the files of games in it and below it, by name.
pub(super) fn expand(arguments: &[impl AsRef<Path>]) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let arguments: Vec<&Path> = arguments.iter().map(AsRef::as_ref).collect();
    if let Some(game) = joined(&arguments) {
        return Ok(vec![game.into()]);
    }
    for path in arguments {
        let before = files.len();
        if path != "-" && path.is_dir() {
            collect(path, &mut files).with_context(|| format!("cannot list {}", shown(path)))?;
        } else {
            files.push(path.to_owned());
        }
        if files.len() == before {
            bail!("the folder {} holds no file of games ({})", shown(path), EXTENSIONS.join(", "));
        }
    }
    Ok(files)
}

/// Moves that were typed with spaces and no quotes are one game, not a file each.
fn joined(arguments: &[&Path]) -> Option<String> {
    let is_piece = |word: &&Path| word.as_os_str().len() <= 4 && *word != "-" && !word.exists();
    let words: Vec<_> = arguments.iter().map(|word| word.to_string_lossy()).collect();
    Some(words.join(" "))
        .filter(|text| arguments.iter().all(is_piece) && record::resembles_game(text))
}

const EXTENSIONS: [&str; 11] =
    ["txt", "ggf", "pgn", "sgf", "obf", "scr", "wtb", "json", "jsonl", "csv", "tsv"];

fn collect(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        let known = |found: &OsStr| EXTENSIONS.iter().any(|name| found.eq_ignore_ascii_case(name));
        // An empty file with no extension is a lock or a marker.
        let has_text = || path.metadata().is_ok_and(|file| file.len() > 0);
        let holds_games = || path.extension().map_or_else(has_text, known) || is_save(&path);
        // Links to folders are not followed, since they may form a loop.
        if entry.file_type()?.is_dir() {
            // Opening it will fail too, and be reported in its turn.
            collect(&path, files).unwrap_or_else(|_| files.push(path));
        } else if path.is_file() && holds_games() && !input::is_output(&path) {
            files.push(path);
        }
    }
    Ok(())
}

/// A damaged save counts, so that it is reported. Other TOML files do not.
fn is_save(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().as_encoded_bytes();
    terminal::saved_game(path).map_or(stem.iter().all(u8::is_ascii_digit), |game| game.is_some())
}
