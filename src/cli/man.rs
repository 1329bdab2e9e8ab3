//! `antumbra man`.

use std::fs;
use std::io;
use std::path::PathBuf;

use anyhow::Context;
use clap_mangen::Man;

/// Print the man page, or write one for every command
#[derive(clap::Args)]
pub(super) struct ManArgs {
    /// Write all the pages into this folder, such as ~/.cargo/share/man/man1
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

pub(super) fn run(args: &ManArgs, program: clap::Command) -> anyhow::Result<()> {
    // The main page would refer to a page for `help`, which is never written.
    let program = program.disable_help_subcommand(true);
    match &args.out {
        None => Ok(Man::new(program).render(&mut io::stdout().lock())?),
        Some(folder) => fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(program, folder))
            .with_context(|| format!("cannot write the pages in {}", folder.display())),
    }
}
