//! `antumbra gtp`.

use super::options::EngineArgs;
use super::serve::{self, ServeArgs};
use crate::protocol::Protocol;

/// Speak GTP on the standard streams, for Quarry, GoGui and match scripts
#[derive(clap::Args)]
pub(super) struct GtpArgs {
    #[command(flatten)]
    serve: ServeArgs,
}

pub(super) fn run(args: &GtpArgs, before: ServeArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    serve::run(Protocol::Gtp, args.serve.or(before), engine, serve::stdin_lines())
}
