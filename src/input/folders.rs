//! Folders among the arguments.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use walkdir::{DirEntry, WalkDir};

use super::argument::is_output;
use crate::saves;
use antumbra_core::record::{self, EXTENSIONS};
use antumbra_study::wording::shown;

/// The arguments, with each folder replaced by the files of games in it and below it, by name.
pub(crate) fn expand_folders(arguments: &[impl AsRef<Path>]) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let arguments: Vec<&Path> = arguments.iter().map(AsRef::as_ref).collect();
    if let Some(game) = unquoted_game(&arguments) {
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
fn unquoted_game(arguments: &[&Path]) -> Option<String> {
    let is_piece = |word: &&Path| word.as_os_str().len() <= 4 && *word != "-" && !word.exists();
    let words: Vec<_> = arguments.iter().map(|word| word.to_string_lossy()).collect();
    Some(words.join(" "))
        .filter(|text| arguments.iter().all(is_piece) && record::resembles_game(text))
}

/// Links to folders are not followed, since they may form a loop.
fn collect(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    let is_visible = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(is_visible) {
        match entry {
            Ok(entry) => files.extend(Some(entry.into_path()).filter(|path| is_game_file(path))),
            Err(error) => match error.path().filter(|&path| path != folder) {
                // Opening it will fail too, and be reported in its turn.
                Some(unreadable) => files.push(unreadable.to_owned()),
                None => return error.into_io_error().map_or(Ok(()), Err),
            },
        }
    }
    Ok(())
}

fn is_game_file(path: &Path) -> bool {
    let known = |found: &OsStr| EXTENSIONS.iter().any(|name| found.eq_ignore_ascii_case(name));
    // An empty file with no extension is a lock or a marker.
    let has_text = || path.metadata().is_ok_and(|file| file.len() > 0);
    path.is_file()
        && (path.extension().map_or_else(has_text, known) || is_save(path))
        && !is_output(path)
}

/// A damaged save counts, so that it is reported. Other TOML files do not.
fn is_save(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().as_encoded_bytes();
    saves::saved_game(path).map_or(stem.iter().all(u8::is_ascii_digit), |game| game.is_some())
}
