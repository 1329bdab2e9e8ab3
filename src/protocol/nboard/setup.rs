//! What to enter in NBoard's "Add engine" dialog.

use std::io;
use std::path::Path;

use anyhow::{Context, bail};

use antumbra_core::engine::Level;

/// The dialog's three fields, for the options that this process was given.
///
/// NBoard splits the command at white space and looks for its first word in the directory, so
/// the directory carries any spaces in the program's path.
pub(crate) fn nboard_setup(level: Option<Level>) -> anyhow::Result<String> {
    let program = std::env::current_exe().context("cannot find this program's own path")?;
    let directory = program.parent().unwrap_or(Path::new(".")).display().to_string();
    if directory.contains(';') {
        bail!("NBoard cannot take the semicolon in {directory}; move the program elsewhere");
    }
    let mut words = vec![program.file_name().unwrap_or_default().to_string_lossy().into_owned()];
    words.extend(arguments()?);
    if let Some(word) = words.iter().find(|word| word.contains(char::is_whitespace)) {
        bail!("NBoard would split \"{word}\" at its space; choose a name without one");
    }
    let level = level.filter(|level| level.is_named()).map(|level| level.to_string());
    let mut level = level.unwrap_or_default();
    level.get_mut(..1).map(str::make_ascii_uppercase);

    let fields = [
        format!("Name:              Antumbra{level}"),
        format!("Working directory: {directory}"),
        format!("Command:           {}", words.join(" ")),
    ];
    Ok(fields.join("\n"))
}

/// This run's arguments, less `--setup`, and with paths that hold in another directory.
fn arguments() -> io::Result<Vec<String>> {
    const FILE_OPTIONS: [&str; 3] = ["--book", "--log-file", "--weights"];
    let mut words: Vec<String> = Vec::new();
    for word in std::env::args_os().skip(1).filter(|word| word != "--setup") {
        let word = word.to_string_lossy();
        let joined = word.split_once('=').filter(|(option, _)| FILE_OPTIONS.contains(option));
        words.extend(joined.map(|(option, _)| option.to_owned()));
        let value = joined.map_or(&*word, |(_, value)| value);
        words.push(match words.last() {
            Some(option) if FILE_OPTIONS.contains(&option.as_str()) => {
                std::path::absolute(value)?.display().to_string()
            }
            _ => value.to_owned(),
        });
    }
    Ok(words)
}
