//! Arguments that stand for games: a file, `-`, or the moves or the board themselves.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use anyhow::{Context, ensure};
use same_file::Handle;

use crate::terminal;
use antumbra_core::board::Position;
use antumbra_core::record::{self, Format, Reader, Record};
use antumbra_study::wording::shown;

const START: &str = "start";

/// The games of one argument.
pub(crate) type Games = Reader<Box<dyn Read + Send>>;

/// Opens a file, standard input for `-`, or the argument itself if it is a game and no file's name.
pub(crate) fn games(argument: impl AsRef<OsStr>) -> anyhow::Result<Games> {
    let path = Path::new(argument.as_ref());
    ensure!(!is_output(path), "cannot read {}: the output is going to it", shown(path));
    if path == "-" {
        return Ok(Games::new(Box::new(io::stdin())).with_name("stdin"));
    }
    let cannot_open = || format!("cannot open {}", shown(path));
    if let Some(record) = terminal::saved_game(path).with_context(cannot_open)? {
        // PGN is the format that keeps both the passes and the mark of dealt moves.
        return Ok(Games::new(Box::new(Cursor::new(Format::Pgn.text(&record)))).with_path(path));
    }
    match (File::open(path), as_game_text(path)) {
        (Ok(file), _) => Ok(Games::new(Box::new(file)).with_path(path)),
        (Err(_), Some(text)) => Ok(Games::new(Box::new(Cursor::new(text))).with_name("argument")),
        (Err(error), None) => Err(error).with_context(cannot_open),
    }
}

/// Whether a standard stream is being written to this file. Reading it might never end.
pub(super) fn is_output(path: &Path) -> bool {
    let streams = || [Handle::stdout(), Handle::stderr()].into_iter().flatten();
    let is_file = |input: &Handle| input.as_file().metadata().is_ok_and(|it| it.is_file());
    let input = match path == "-" {
        true => Handle::stdin().ok().filter(is_file),
        // Opening a named pipe would wait for its writer.
        false => path.is_file().then(|| Handle::from_path(path).ok()).flatten(),
    };
    input.is_some_and(|input| streams().any(|stream| stream == input))
}

/// The one game or position that an argument stands for. An empty one, or `start`, is the start.
pub(crate) fn position(argument: impl AsRef<OsStr>) -> anyhow::Result<Record> {
    let path = Path::new(argument.as_ref());
    let text = record::decode(argument.as_ref().as_encoded_bytes());
    if text.trim().is_empty() || text.eq_ignore_ascii_case(START) {
        Ok(Record::default())
    } else if path == "-" || names_a_file(path) {
        Ok(games(path)?.only()?)
    } else {
        Ok(record::parse(text.as_bytes())?)
    }
}

/// The argument as the text of a game, unless it looks more like the name of a missing file.
fn as_game_text(path: &Path) -> Option<String> {
    let text = record::decode(path.as_os_str().as_encoded_bytes());
    if text.eq_ignore_ascii_case(START) {
        return Some(Position::START.to_string());
    }
    let in_folder = path.parent().is_some_and(Path::is_dir);
    (!has_extension(path) && !in_folder && record::resembles_game(&text)).then(|| text.into_owned())
}

/// Whether the argument is a file or a folder, or is meant as one.
pub(crate) fn names_a_file(path: &Path) -> bool {
    path.exists() || has_extension(path)
}

/// Whether the argument ends like a file's name, rather than like moves or a board with a `.`.
fn has_extension(path: &Path) -> bool {
    let extension = path.extension().and_then(OsStr::to_str).unwrap_or_default();
    let is_word = extension.bytes().all(|b| b.is_ascii_alphabetic());
    (3..=5).contains(&extension.len())
        && is_word
        && !extension.eq_ignore_ascii_case("pass")
        && !extension.bytes().all(|b| b"XOBWxobw".contains(&b))
}
