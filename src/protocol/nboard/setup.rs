//! What to enter in NBoard's "Add engine" dialog.

use std::io;
use std::path::Path;

use anyhow::{Context, bail};

use crate::system::invocation::Invocation;
use antumbra_core::engine::Level;

/// The dialog's three fields, for the options that this process was given.
///
/// NBoard splits the command at white space and looks for its first word in the directory, so
/// the directory carries any spaces in the program's path.
pub(crate) fn nboard_setup(
    invocation: &Invocation,
    level: Option<Level>,
) -> anyhow::Result<String> {
    let program = invocation.program.as_ref().context("cannot find this program's own path")?;
    let folder = program.parent().unwrap_or(Path::new("."));
    let directory = folder.display().to_string();
    if directory.contains(';') {
        bail!("NBoard cannot take the semicolon in {directory}; move the program elsewhere");
    }
    let mut words = vec![program.file_name().unwrap_or_default().to_string_lossy().into_owned()];
    words.extend(arguments(invocation, folder)?);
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

/// This run's arguments, less `--setup`, and with paths that hold in `folder`.
fn arguments(invocation: &Invocation, folder: &Path) -> io::Result<Vec<String>> {
    const FILE_OPTIONS: [&str; 3] = ["--book", "--log-file", "--weights"];
    let mut words: Vec<String> = Vec::new();
    for word in invocation.words.iter().skip(1).filter(|&word| word != "--setup") {
        let word = word.to_string_lossy();
        let joined = word.split_once('=').filter(|(option, _)| FILE_OPTIONS.contains(option));
        words.extend(joined.map(|(option, _)| option.to_owned()));
        let value = joined.map_or(&*word, |(_, value)| value);
        words.push(match words.last() {
            Some(option) if FILE_OPTIONS.contains(&option.as_str()) => {
                path_from(folder, &std::path::absolute(value)?)
            }
            _ => value.to_owned(),
        });
    }
    Ok(words)
}

/// The whole path or, if that has a space, the way there from `folder`. On Windows the space is
/// often in the user's name, which both paths share.
fn path_from(folder: &Path, path: &Path) -> String {
    let has_space = |path: &Path| path.to_string_lossy().contains(char::is_whitespace);
    let is_same_drive = path.components().next() == folder.components().next();
    let relative = pathdiff::diff_paths(path, folder).filter(|_| has_space(path) && is_same_drive);
    relative.as_deref().filter(|way| !has_space(way)).unwrap_or(path).display().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_space_that_the_program_shares_stays_out_of_the_command() {
        let home = std::path::absolute("Ann Lee").unwrap();
        let (folder, book) = (home.join("bin"), home.join("my.book"));
        assert_eq!(Path::new(&path_from(&folder, &book)), Path::new("..").join("my.book"));
        let spaced = home.join("my book");
        assert_eq!(Path::new(&path_from(&folder, &spaced)), spaced);
    }
}
