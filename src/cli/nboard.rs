//! `antumbra nboard`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, bail};

use super::EngineArgs;
use super::serve::{self, ServeArgs};
use crate::protocol::Protocol;
use antumbra_core::engine::Engine;

/// Speak the protocol of the NBoard GUI on the standard streams
#[derive(clap::Args)]
pub(super) struct Args {
    /// Print what to enter in NBoard's "Add engine" dialog, with the other options given here
    #[arg(long)]
    setup: bool,
    #[command(flatten)]
    serve: ServeArgs,
}

pub(super) fn run(args: &Args, before: ServeArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    if args.setup {
        return print_setup(engine);
    }
    serve::run(Protocol::NBoard, args.serve.or(before), engine, serve::stdin_lines())
}

/// NBoard splits the command at white space and looks for its first word in the directory, so
/// the directory carries any spaces in the program's path.
fn print_setup(engine: &EngineArgs) -> anyhow::Result<()> {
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
    // Inside NBoard, a failure to start would be hard to see.
    Engine::new(&engine.options_with_book()?.0)?;
    let level = engine.level.filter(|level| level.is_named()).map(|level| level.to_string());
    let mut level = level.unwrap_or_default();
    level.get_mut(..1).map(str::make_ascii_uppercase);

    let mut out = io::stdout().lock();
    writeln!(out, "Name:              Antumbra{level}")?;
    writeln!(out, "Working directory: {directory}")?;
    writeln!(out, "Command:           {}", words.join(" "))?;
    Ok(())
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
