//! Arguments that stand for games: a file, a folder, `-`, or the moves or the board themselves.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use crate::play;
use crate::record::{self, Format, Reader, Record, printable};

/// The games of one argument.
pub(super) type Games = Reader<Box<dyn Read + Send>>;

/// Opens a file, standard input for `-`, or the argument itself if it is a game and no file's name.
pub(super) fn games(argument: impl AsRef<OsStr>) -> anyhow::Result<Games> {
    let path = Path::new(argument.as_ref());
    if path == "-" {
        return Ok(Games::new(Box::new(io::stdin())).with_name("stdin"));
    }
    if let Some(record) = play::saved_game(path) {
        return Ok(Games::new(Box::new(Cursor::new(Format::Ggf.text(&record)))).with_path(path));
    }
    match (File::open(path), typed(path)) {
        (Ok(file), _) => Ok(Games::new(Box::new(file)).with_path(path)),
        (Err(_), Some(text)) => Ok(Games::new(Box::new(Cursor::new(text))).with_name("argument")),
        (Err(error), None) => Err(error).context(format!("cannot open {}", shown(path))),
    }
}

/// The one game or position that an argument stands for. An empty one, or `start`, is the start.
pub(super) fn position(argument: impl AsRef<OsStr>) -> anyhow::Result<Record> {
    let path = Path::new(argument.as_ref());
    let text = record::decode(argument.as_ref().as_encoded_bytes());
    if text.trim().is_empty() || text.eq_ignore_ascii_case("start") {
        Ok(Record::default())
    } else if path == "-" || path.exists() || has_extension(path) {
        Ok(games(path)?.only()?)
    } else {
        Ok(record::parse(text.as_bytes())?)
    }
}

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
        let holds_games =
            || path.extension().map_or_else(has_text, known) || play::saved_game(&path).is_some();
        // Links to folders are not followed, since they may form a loop.
        if entry.file_type()?.is_dir() {
            collect(&path, files)?;
        } else if path.is_file() && holds_games() {
            files.push(path);
        }
    }
    Ok(())
}

/// The argument as the text of a game, unless it looks more like the name of a missing file.
fn typed(path: &Path) -> Option<String> {
    let text = record::decode(path.as_os_str().as_encoded_bytes());
    let in_folder = path.parent().is_some_and(Path::is_dir);
    (!has_extension(path) && !in_folder && record::resembles_game(&text)).then(|| text.into_owned())
}

fn has_extension(path: &Path) -> bool {
    let extension = path.extension().and_then(OsStr::to_str).unwrap_or_default();
    let is_word = extension.bytes().all(|b| b.is_ascii_alphabetic());
    (3..=5).contains(&extension.len())
        && is_word
        && !extension.eq_ignore_ascii_case("pass")
        && !extension.bytes().all(|b| b"XOBWxobw".contains(&b))
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

/// Makes board strings safe from the parser of options, so that no command has to allow values
/// that begin with a hyphen. A board gets a space in front, and takes in a side to move that was
/// left outside its quotes.
pub(super) fn protect_boards(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments = arguments.peekable();
    let mut protected = Vec::new();
    while let Some(argument) = arguments.next() {
        let text = argument.to_str().unwrap_or_default();
        let head = text.bytes().take(16).filter(|b| b"-.*XOxoBWbw01 ".contains(b)).count();
        if head < 13 || text.len() < 40 || !text.starts_with('-') && text.len() != 64 {
            protected.push(argument);
            continue;
        }
        let is_side = |next: &OsString| {
            ["X", "O", "*", "B", "W"].iter().any(|s| next.eq_ignore_ascii_case(s))
        };
        let side = arguments.next_if(|next| text.len() == 64 && is_side(next)).unwrap_or_default();
        protected.push(format!(" {text} {}", side.display()).trim_end().into());
    }
    protected
}

/// Reports bad games and files as they are met, so that they do not stop the others.
#[derive(Default)]
pub(super) struct Faults {
    bad: u64,
    good: u64,
}

/// A failure whose cause is the last thing on standard error already.
#[derive(Debug, thiserror::Error)]
#[error("bad input")]
pub(super) struct Reported;

impl Faults {
    /// The value, or `None` once the error is on standard error.
    pub(super) fn check<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        self.good += u64::from(result.is_ok());
        result.map_err(|error| self.report(error)).ok()
    }

    pub(super) fn report(&mut self, error: impl Display) {
        self.bad += 1;
        // If stderr has gone, the exit status still tells.
        let _ = writeln!(io::stderr(), "error: {error:#}");
    }

    /// Fails if anything was reported, which makes the exit status 1.
    pub(super) fn finish(self) -> anyhow::Result<()> {
        match self.bad {
            0 => Ok(()),
            1 if self.good == 0 => Err(Reported.into()),
            1 => bail!("1 game or file could not be read"),
            count => bail!("{count} games or files could not be read"),
        }
    }
}
