//! Arguments that stand for games: a file, `-`, or the moves or the board themselves.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use anyhow::{Context, ensure};
use same_file::Handle;

use antumbra_core::record::{self, Encoding, Reader, Record};
use antumbra_study::games;
use antumbra_study::wording::shown;

/// The games of one argument.
pub(crate) type Games = Reader<Box<dyn Read + Send>>;

/// Opens a file, standard input for `-`, or the argument itself if it is a game and no file's name.
pub(crate) fn games(
    argument: impl AsRef<OsStr>,
    encoding: Option<Encoding>,
) -> anyhow::Result<Games> {
    let path = Path::new(argument.as_ref());
    ensure!(!is_output(path), "cannot read {}: the output is going to it", shown(path));
    let read = |input: Box<dyn Read + Send>| games::reader(input);
    if path == "-" {
        return Ok(read(Box::new(io::stdin())).with_encoding(encoding).with_name("stdin"));
    }
    match (File::open(path), as_game_text(path)) {
        (Ok(file), _) => Ok(read(Box::new(file)).with_encoding(encoding).with_path(path)),
        (Err(_), Some(text)) => Ok(read(Box::new(Cursor::new(text))).with_name("argument")),
        (Err(error), None) => Err(error).with_context(|| format!("cannot open {}", shown(path))),
    }
}

/// Whether a program or a person may be writing it, and waiting for each answer.
pub(crate) fn is_interactive(path: &Path) -> bool {
    if path == "-" { !Handle::stdin().is_ok_and(|stdin| is_file(&stdin)) } else { !path.is_file() }
}

fn is_file(stream: &Handle) -> bool {
    stream.as_file().metadata().is_ok_and(|it| it.is_file())
}

/// Whether a standard stream is being written to this file. Reading it might never end.
pub(super) fn is_output(path: &Path) -> bool {
    let streams = || [Handle::stdout(), Handle::stderr()].into_iter().flatten();
    let input = match path == "-" {
        true => Handle::stdin().ok().filter(is_file),
        // Opening a named pipe would wait for its writer.
        false => path.is_file().then(|| Handle::from_path(path).ok()).flatten(),
    };
    input.is_some_and(|input| streams().any(|stream| stream == input))
}

/// The one game or position that an argument stands for. An empty one, or `start`, is the start.
pub(crate) fn position(
    argument: impl AsRef<OsStr>,
    encoding: Option<Encoding>,
) -> anyhow::Result<Record> {
    let path = Path::new(argument.as_ref());
    let text = record::decode(argument.as_ref().as_encoded_bytes());
    let is_name = games::named(&text).is_some() && !path.is_file();
    if path == "-" || names_a_file(path) && !is_name {
        Ok(games(path, encoding)?.only()?)
    } else {
        Ok(games::parse(&text)?)
    }
}

/// The argument as the text of a game, unless it looks more like the name of a missing file.
fn as_game_text(path: &Path) -> Option<String> {
    let text = record::decode(path.as_os_str().as_encoded_bytes());
    if let Some(moves) = games::named_transcript(&text) {
        return Some(moves);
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
