//! `antumbra completions`.

use std::io::{self, Write};

use clap_complete::Shell;

/// Print a script that completes commands and options in a shell
#[derive(clap::Args)]
pub(super) struct CompletionsArgs {
    /// The shell that will read the script
    shell: Shell,
}

pub(super) fn run(args: &CompletionsArgs, mut program: clap::Command) -> anyhow::Result<()> {
    let name = program.get_name().to_owned();
    // The generator panics if a write fails, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, name, &mut script);
    Ok(io::stdout().write_all(&script)?)
}
