//! `antumbra api`.

use std::io::{self, Write};
use std::path::Path;

use super::options::EngineArgs;
use super::serve;
use crate::input;
use crate::protocol::ControllerInput;
use crate::protocol::api::ApiServer;

/// Answer JSON requests on the standard streams, one a line
///
/// For example: {"id": 1, "op": "move", "position": "f5d6", "level": 8}. --level, --nodes and
/// --move-time are the limits of a request that gives none.
#[derive(clap::Args)]
pub(super) struct ApiArgs {
    /// Print the JSON Schema of the requests and answers
    #[arg(long)]
    schema: bool,
}

pub(super) fn run(args: &ApiArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    match args.schema {
        true => Ok(writeln!(io::stdout(), "{:#}", antumbra_study::api::schema())?),
        false => serve(engine, serve::stdin_lines()),
    }
}

pub(super) fn serve(engine: &EngineArgs, input: impl ControllerInput) -> anyhow::Result<()> {
    let (options, limits) = (engine.options_with_book()?.0, engine.query());
    ApiServer { options, limits, is_batch: !input::is_interactive(Path::new("-")) }.serve(input)
}
