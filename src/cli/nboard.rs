//! `antumbra nboard`.

use std::io::{self, Write};

use super::options::EngineArgs;
use super::serve::{self, ServeArgs};
use crate::protocol::{Protocol, nboard_setup};
use crate::system::invocation::Invocation;
use antumbra_core::engine::Engine;

/// Speak the protocol of the NBoard GUI on the standard streams
#[derive(clap::Args)]
pub(super) struct NboardArgs {
    /// Print what to enter in NBoard's "Add engine" dialog, with the other options given here
    #[arg(long)]
    setup: bool,
    #[command(flatten)]
    serve: ServeArgs,
}

pub(super) fn run(
    args: &NboardArgs,
    before: ServeArgs,
    engine: &EngineArgs,
    invocation: &Invocation,
) -> anyhow::Result<()> {
    if args.setup {
        let fields = nboard_setup(invocation, engine.level)?;
        // Inside NBoard, a failure to start would be hard to see.
        Engine::new(&engine.options_with_book()?.0)?;
        return Ok(writeln!(io::stdout(), "{fields}")?);
    }
    serve::run(Protocol::NBoard, args.serve.or(before), engine, serve::stdin_lines())
}
