//! `antumbra gtp`.

use super::EngineArgs;
use super::serve::{self, ServeArgs};
use crate::protocol::Protocol;

/// Speak GTP on the standard streams, for Quarry, GoGui and match scripts
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    serve: ServeArgs,
}

pub(super) fn run(args: &Args, before: ServeArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    serve::run(Protocol::Gtp, args.serve.or(before), engine, serve::stdin_lines())
}
